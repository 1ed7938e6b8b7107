/* accumulate: an innermost loop that updates one element in every trip carries it instead, when its bounds show that
 * its other accesses to the array are elsewhere: f(i) and f(j), for j > i. LLVM does not see that.
 * Requires: simplified IR with no array statements.  Preserves: the order of the arithmetic. */
#include "ir/analysis/dependence.h"
#include "ir/rewrite/loop_pass.h"
#include "ir/rewrite/ranges.h"

enum { MOST_ACCESSES = 200 };

static bool is_elsewhere(const Access *access, const IrOp *element)
{
    for (int d = 0; access->ref == ir_operand(element, 0) && d < access->ref->type.rank; d++) {
        IrValue *one = access->positions[d].value;
        IrValue *other = ir_operand(element, 1 + d);
        if (differs_by_at_least(one, other, 1) || differs_by_at_least(other, one, 1))
            return true;
    }
    return false;
}

static bool is_plain_access_to(const IrOp *op, const IrValue *address, IrType type)
{
    const IrValue *value = op->opcode == OP_LOAD ? ir_result(op) : op->opcode == OP_STORE ? ir_operand(op, 0) : NULL;
    return value && ir_last_operand(op) == address && value->type.kind == type.kind;
}

static bool can_carry(const IrOp *loop, const Effects *effects, const IrOp *store)
{
    IrValue *address = ir_operand(store, 1);
    IrType type = ir_operand(store, 0)->type;
    if (!ir_defined_by(address, OP_ELEMENT) || ir_is_defined_inside(address, loop) || type.kind >= IR_PTR)
        return false;
    for (int i = 0; i < effects->accesses.count; i++) {
        const Access *access = &effects->accesses.items[i];
        if (is_plain_access_to(access->op, address, type)
                ? access->op->region != store->region
                : may_alias(access->location, whole_location(ir_operand(address->op, 0))) &&
                      !is_elsewhere(access, address->op))
            return false;
    }
    return true;
}

static void carry_element(IrOp *loop, IrValue *address, IrType type)
{
    IrRegion *body = loop->regions[0];
    IrBuilder b = ir_builder_before(loop);
    ir_add_operand(loop, ir_load(&b, address, type, 0));
    IrValue *current = ir_add_argument(body, type);
    IR_EACH_OP (op, body) {
        if (!is_plain_access_to(op, address, type))
            continue;
        if (op->opcode == OP_STORE)
            current = ir_operand(op, 0);
        replace_op(op, &current);
    }
    ir_add_operand(body->last, current);
    b = ir_builder_after(loop);
    ir_store(&b, ir_add_result(loop, type), address);
}

/* The element need not exist if there are no trips. */
static void guard_by_trips(Arena *scratch, IrOp *loop)
{
    IrBuilder b = ir_builder_before(loop);
    IrValueList first = first_carried(scratch, loop);
    IrOp *branch = ir_begin_if(&b, ir_binary(&b, OP_LT, ir_do_first(loop), ir_do_end(loop)));
    ir_else(&b, branch, first.items, first.count);
    ir_end(&b, branch, first.items, first.count);
    move_into_branch(loop, branch, 0);
    for (int i = 0; i < first.count; i++)
        branch->results.items[i]->type = loop->results.items[i]->type;
}

static bool accumulate(Arena *scratch, IrOp *loop, const IrPassOptions *options)
{
    if ((loop->flags & IR_FLAG(INDEPENDENT)) || options->traps || contains_any(loop, IR_LOOP | IR_CALLS | IR_JUMPS))
        return false;
    Effects effects = effects_of(scratch, loop);
    if (effects.does_io || effects.accesses.count > MOST_ACCESSES)
        return false;
    IrOpList stores = {0};
    IR_EACH_OP (op, loop->regions[0])
        if (op->opcode == OP_STORE && can_carry(loop, &effects, op))
            VECTOR_PUSH(scratch, &stores, op);
    if (!stores.count)
        return false;
    guard_by_trips(scratch, loop);
    for (int i = 0; i < stores.count; i++)
        if (stores.items[i]->region) /* or it went with another store to the element */
            carry_element(loop, ir_operand(stores.items[i], 1), ir_operand(stores.items[i], 0)->type);
    if (is_independent(scratch, loop))
        loop->flags |= IR_FLAG(INDEPENDENT);
    return true;
}

void run_accumulate(IrModule *module, const IrPassOptions *options)
{
    transform_loops(module, options, accumulate);
}
