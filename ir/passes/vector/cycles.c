/* cycles: `if (c) cycle` becomes a branch around the rest of the trip, which the passes on masks understand.
 * Preserves: the order of everything. */
#include "ir/rewrite/loop_pass.h"

static bool only_leaves(const IrOp *op, const IrOp *scope)
{
    return op->opcode == OP_IF && op->region == scope->regions[0] && !op->results.count && !op->flags &&
           op->regions[0]->first->opcode == OP_LEAVE && op->regions[0]->first->target == scope &&
           ir_is_empty(op->regions[1]);
}

static IrOp *branch_around_rest(Arena *scratch, IrOp *branch)
{
    const IrOp *leave = branch->regions[0]->first;
    IrOp *yield = branch->region->last;
    IrBuilder b = ir_builder_before(branch);
    IrValueList skipped = {0}, finished = {0};
    for (int i = 0; i < leave->operands.count; i++) {
        VECTOR_PUSH(scratch, &skipped, ir_operand(leave, i));
        VECTOR_PUSH(scratch, &finished, ir_operand(yield, i));
    }
    IrOp *around = ir_begin_if(&b, ir_operand(branch, 0));
    ir_else(&b, around, skipped.items, skipped.count);
    while (branch->next != yield)
        ir_move_op(branch->next, b.region, NULL);
    ir_end(&b, around, finished.items, finished.count);
    for (int i = 0; i < finished.count; i++)
        ir_set_operand(yield, i, around->results.items[i]);
    ir_erase_op(branch);
    return around;
}

bool branch_around_cycles(Arena *scratch, IrOp *loop)
{
    enum { MOST_CYCLES = 8 };
    IrOp *scope = loop->regions[0]->last->previous;
    if (!scope || scope->opcode != OP_SCOPE)
        return false;
    IrRegion *body = scope->regions[0];
    int cycles = 0;
    IR_EACH_NESTED_OP (op, body)
        if (op->opcode == OP_LEAVE && op->target == scope &&
            (!only_leaves(ir_parent(op), scope) || op->previous || ++cycles > MOST_CYCLES))
            return false;
    for (IrOp *op = body->last; op; op = op->previous)
        if (only_leaves(op, scope))
            op = branch_around_rest(scratch, op);
    replace_with_region(scope, body);
    return true;
}
