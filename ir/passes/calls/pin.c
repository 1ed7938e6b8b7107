/* pin-arithmetic: in a function that uses the floating-point flags or modes, keeps each operation where the program has
 * it. Its operands and results go through calls that give back their argument, but count as output: so it is not
 * folded, moved, merged, run ahead of its guard or dropped, and no other pass needs to know. Procedures are called
 * through such an address, so their operations stay inside the call.
 * A function that is `fenv` and `ieee` makes the `ieee` functions that it refers to `fenv` too; one that `halts`, all
 * that it refers to.
 *
 * Requires: IR as the frontend makes it, since nothing may have moved yet.  Preserves: everything. */
#include "ir/analysis/effects.h"
#include "ir/builder.h"
#include "ir/passes/passes.h"
#include "ir/spelling.h"

static bool is_floating(const IrValue *value)
{
    return ir_is_real(value->type) || ir_is_complex(value->type);
}

static IrValue *pin(IrBuilder *b, IrValue *value)
{
    const char *name = arena_format(b->module->arena, "pin.%s", type_kind_spelling(value->type.kind));
    IrValue *known = ir_find_symbol(b->module, name);
    IrFunction *identity =
        known ? known->function : ir_function_new(b->module, name, IR_FLAG(ISOLATED) | IR_FLAG(IO) | IR_FLAG(IDENTITY));
    if (!known) {
        VECTOR_PUSH(b->module->arena, &identity->parameters, (IrParameter){.type = value->type});
        VECTOR_PUSH(b->module->arena, &identity->results, value->type);
    }
    return ir_result(ir_call(b, identity, &value, 1));
}

/* The steps of an array loop's reduction must stay in view. Its elements and its result are pinned. */
static bool is_carried_by_array_loop(const IrValue *value)
{
    return value->kind == VALUE_ARGUMENT && value->region->parent && value->region->parent->opcode == OP_ARRAY_LOOP;
}

static bool pin_operands(IrOp *op)
{
    IrBuilder b = ir_builder_before(op);
    bool is_step = false;
    for (int i = 0; i < op->operands.count; i++) {
        IrValue *operand = ir_operand(op, i);
        if (is_floating(operand) && is_carried_by_array_loop(operand))
            is_step = true;
        else if (is_floating(operand) || op->opcode == OP_CONVERT)
            ir_set_operand(op, i, pin(&b, operand));
    }
    return is_step;
}

static void pin_result(IrValue *result)
{
    IrBuilder b = ir_builder_after(result->op);
    IrValue *pinned = pin(&b, result);
    ir_replace_uses(result, pinned);
    ir_set_operand(pinned->op, 0, result);
}

static bool is_runtime_call(const IrOp *op)
{
    return op->opcode == OP_CALL && op->callee->flags & (IR_FLAG(ISOLATED) | IR_FLAG(NORETURN));
}

/* A bitcast is here since LLVM turns a test of the bits into a comparison, which signals. */
static bool computes_with_reals(const IrOp *op)
{
    bool only_selects = op->opcode == OP_SELECT || ir_has_trait(op, IR_PARTS);
    bool is_pure_call = is_runtime_call(op) && !(op->callee->flags & IR_FLAG(IO));
    if (op->results.count != 1 || only_selects || !(is_pure_call || ir_has_trait(op, IR_PURE)) ||
        ir_has_trait(op, IR_SUBSCRIPTED))
        return false;
    return is_floating(ir_result(op)) || (op->operands.count && is_floating(ir_operand(op, 0)));
}

static IrOp *call_through_pin(IrOp *call)
{
    IrBuilder b = ir_builder_before(call);
    IrValue **arguments = ARENA_ARRAY(b.module->arena, IrValue *, call->operands.count);
    for (int i = 0; i < call->operands.count; i++)
        arguments[i] = ir_operand(call, i);
    IrOp *indirect =
        ir_call_indirect(&b, call->callee, pin(&b, call->callee->address), arguments, call->operands.count);
    for (int i = 0; i < call->results.count; i++)
        ir_replace_uses(call->results.items[i], indirect->results.items[i]);
    ir_erase_op(call);
    return indirect;
}

static void pin_op(IrOp *op)
{
    if (computes_with_reals(op)) {
        if (!pin_operands(op))
            pin_result(ir_result(op));
        return;
    }
    if (op->opcode == OP_CALL && !is_runtime_call(op) && !(op->callee->flags & IR_FLAG(LAUNCHED)))
        op = call_through_pin(op);
    for (int i = 0; i < op->results.count && (op->opcode == OP_ARRAY_LOOP || op->opcode == OP_CALL_INDIRECT); i++)
        if (is_floating(op->results.items[i]))
            pin_result(op->results.items[i]);
}

typedef struct {
    Arena *arena;
    IrFlags given, needed; /* what the callees get, and what they must have for that */
    IrFunctionList reached;
} Spread;

static bool has_all(const IrFunction *function, IrFlags flags)
{
    return (function->flags & flags) == flags;
}

/* An imported function is not inlined here, so its own object decides. */
static void spread_to(Spread *spread, const IrValue *address)
{
    IrFunction *function = address->kind == VALUE_FUNCTION ? address->function : NULL;
    if (!function || !function->body || function->flags & IR_FLAG(IMPORTED) || !has_all(function, spread->needed) ||
        has_all(function, spread->given))
        return;
    function->flags |= spread->given;
    VECTOR_PUSH(spread->arena, &spread->reached, function);
}

static void spread_to_callees(const IrModule *module, Spread spread)
{
    for (int i = 0; i < module->functions.count; i++)
        if (module->functions.items[i]->body && has_all(module->functions.items[i], spread.given))
            VECTOR_PUSH(spread.arena, &spread.reached, module->functions.items[i]);
    for (int next = 0; next < spread.reached.count; next++) {
        IR_EACH_NESTED_OP (op, spread.reached.items[next]->body) {
            if (op->callee)
                spread_to(&spread, op->callee->address);
            for (int i = 0; i < op->operands.count; i++)
                spread_to(&spread, ir_operand(op, i));
        }
    }
}

void run_pin_arithmetic(IrModule *module, const IrPassOptions *options)
{
    (void)options;
    Arena scratch = {0};
    spread_to_callees(module, (Spread){&scratch, .given = IR_FLAG(FENV) | IR_FLAG(HALTS)});
    spread_to_callees(module, (Spread){&scratch, .given = IR_FLAG(FENV) | IR_FLAG(IEEE), .needed = IR_FLAG(IEEE)});
    for (int i = 0; i < module->functions.count; i++) {
        const IrFunction *function = module->functions.items[i];
        if (!function->body || !(function->flags & IR_FLAG(FENV)))
            continue;
        IrOpList ops = ir_collect_ops(&scratch, function->body);
        for (int j = 0; j < ops.count; j++)
            pin_op(ops.items[j]);
    }
    arena_release(&scratch);
}
