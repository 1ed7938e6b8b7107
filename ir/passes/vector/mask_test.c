/* Finds the test of a masked loop, and copies it. */
#include "ir/passes/vector/mask_test.h"

IrRegion *working_side(const IrOp *branch)
{
    return branch->regions[ir_is_empty(branch->regions[0])];
}

static IrOp *final_branch(const IrOp *loop, const IrRegion *region)
{
    IrOp *branch = region->last->previous;
    if (!branch || branch->opcode != OP_IF || branch->flags ||
        ir_is_empty(branch->regions[0]) == ir_is_empty(branch->regions[1]))
        return NULL;
    const IrOp *idle = branch->regions[ir_is_empty(branch->regions[1])]->last;
    for (int i = 0; i < loop->results.count; i++) {
        IrValue *next = ir_loop_next(loop, i);
        while (ir_defined_by(next, OP_IF) && next->op != branch && ir_op_contains(next->op, branch))
            next = ir_operand(working_side(next->op)->last, next->index);
        if (ir_defined_by(next, OP_IF) != branch || ir_operand(idle, next->index) != ir_loop_carried(loop, i))
            return NULL;
    }
    return branch;
}

/* The test does not need what it stores in the storage of one trip, unless it loads that again. */
static bool fills_own_storage(const IrOp *loop, const IrOp *op)
{
    if (op->opcode == OP_STORE)
        return !op->flags && is_storage_inside(ir_operand(op, 1), loop);
    bool gives_address =
        op->opcode == OP_BUFFER_ALLOC || op->opcode == OP_LOCAL || op->opcode == OP_ELEMENT || op->opcode == OP_OFFSET;
    return gives_address && is_storage_inside(ir_result(op), loop);
}

bool extend_test(Arena *scratch, MaskTest *test)
{
    const IrRegion *region = test->branches.count ? working_side(VECTOR_LAST(&test->branches)) : test->loop->regions[0];
    IrOp *branch = final_branch(test->loop, region);
    if (!branch)
        return false;
    for (IrOp *op = region->first; op != branch; op = op->next)
        if (!ir_has_trait(op, IR_DEBUG) && !fills_own_storage(test->loop, op))
            VECTOR_PUSH(scratch, &test->ops, op);
    VECTOR_PUSH(scratch, &test->branches, branch);
    return true;
}

static bool needs_its_turn(const IrOp *op, const IrOp *loop)
{
    for (int i = 0; i < op->operands.count; i++) {
        IrValue *operand = ir_operand(op, i);
        bool is_carried = operand->kind == VALUE_ARGUMENT && operand->region->parent == loop && operand->index;
        if (is_carried || (ir_is_address(operand->type) && is_storage_inside(operand, loop)))
            return true;
    }
    return false;
}

bool is_fixed_in_advance(const MaskTest *test, const Effects *effects)
{
    for (int i = 0; i < test->ops.count; i++) {
        const IrOp *op = test->ops.items[i];
        if (needs_its_turn(op, test->loop) ||
            (op->opcode == OP_LOAD ? effects_may_write(effects, in_any_trip(loaded_location(op), test->loop))
                                   : !ir_has_trait(op, IR_PURE)))
            return false;
    }
    for (int i = 0; i < test->branches.count; i++)
        if (needs_its_turn(test->branches.items[i], test->loop))
            return false;
    return !effects->does_io && !effects->moves_ownership;
}

IrValue *clone_test(IrBuilder *b, Arena *scratch, const MaskTest *test, IrValue *index)
{
    IrMapping mapping = {.arena = scratch};
    ir_map(&mapping, ir_loop_index(test->loop, 0), index);
    for (int i = 0; i < test->ops.count; i++)
        ir_clone_op(b, test->ops.items[i], &mapping);
    IrValue *passes = ir_bool(b, true);
    for (int i = test->branches.count - 1; i >= 0; i--) {
        const IrOp *branch = test->branches.items[i];
        IrValue *condition = ir_mapped(&mapping, ir_operand(branch, 0));
        condition = ir_is_empty(branch->regions[0]) ? ir_not(b, condition) : condition;
        passes = ir_select(b, condition, passes, ir_bool(b, false));
    }
    return passes;
}
