/* Looks back from a call for what an argument holds, and forward from a parameter for what it decides. */
#include "ir/passes/calls/constants.h"

#include "ir/analysis/effects.h"
#include "ir/analysis/loops.h"
#include "ir/builder.h"

enum { FURTHEST_STORE = 64, LONGEST_COUNT = 8 };

static IrValue *stored_before(Arena *arena, const IrOp *call, IrValue *address, IrType type)
{
    int distance = 0;
    for (IrOp *op = call->previous; op && distance < FURTHEST_STORE; op = op->previous, distance++) {
        if (op->opcode == OP_STORE && !op->flags && ir_operand(op, 1) == address)
            return ir_operand(op, 0)->type.kind == type.kind ? ir_operand(op, 0) : NULL;
        Effects effects = effects_of(arena, op);
        if (op->regions[0] || effects_may_write(&effects, whole_location(address)))
            break;
    }
    return NULL;
}

static IrValue *content_at(IrOp *call, IrValue *address, IrType type)
{
    if (address->kind == VALUE_GLOBAL && address->global->flags & IR_FLAG(READONLY)) {
        IrBuilder b = ir_builder_before(call);
        return ir_load(&b, address, type, 0);
    }
    Arena scratch = {0};
    IrValue *value = ir_defined_by(address, OP_LOCAL) && !may_be_target(address)
                         ? stored_before(&scratch, call, address, type)
                         : NULL;
    arena_release(&scratch);
    return value;
}

/* Old programs pass one variable as two arguments, and write it through the other. */
static bool is_passed_once(const IrOp *call, int index)
{
    for (int i = 0; i < call->operands.count; i++)
        if (i != index && ir_is_address(ir_operand(call, i)->type) &&
            effect_summary(call->callee)->writes_parameter[i] &&
            storage_root(ir_operand(call, i)) == ir_operand(call, index))
            return false;
    return true;
}

IrValue *constant_argument(IrOp *call, int index)
{
    const IrFunction *callee = call->callee;
    if (call->operands.count != callee->parameters.count)
        return NULL;
    const IrParameter *parameter = &callee->parameters.items[index];
    bool is_plain = parameter->type.kind == IR_PTR && ir_operand(call, index)->type.kind == IR_PTR &&
                    !(parameter->flags & ~IR_FLAG(READONLY)) &&
                    (parameter->size == sizeof(int32_t) || parameter->size == sizeof(int64_t));
    if (!is_plain || effect_summary(call->callee)->writes_parameter[index] || !is_passed_once(call, index))
        return NULL;
    IrValue *value = content_at(call, ir_operand(call, index), ir_integer_type(parameter->size));
    return value && value->kind == VALUE_INTEGER ? value : NULL;
}

static bool reaches_count(const IrValue *value, int depth)
{
    IR_EACH_USE (use, value) {
        const IrOp *user = use->user;
        if (ir_has_trait(user, IR_LOOP) && ir_use_index(use) < ir_loop_bound_count(user) && loop_depth(user))
            return true;
        bool passes_on =
            (user->opcode == OP_LOAD || ir_has_trait(user, IR_ARITHMETIC)) && ir_is_integer(ir_result(user)->type);
        if (depth && passes_on && reaches_count(ir_result(user), depth - 1))
            return true;
    }
    return false;
}

bool counts_inner_trips(const IrFunction *function, int index)
{
    return reaches_count(function->body->arguments.items[index], LONGEST_COUNT);
}

void fix_parameter(IrFunction *function, int index, IrValue *constant)
{
    IrValue *bytes = ir_constant_bytes(function->module, &constant->integer, ir_type_size(constant->type));
    IR_EACH_USE (use, function->body->arguments.items[index])
        if (use->user->opcode == OP_LOAD || use->user->opcode == OP_CALL)
            ir_set_operand(use->user, ir_use_index(use), bytes);
}
