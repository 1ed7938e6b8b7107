/* fuse-repeats: once `locality` has moved a repeating loop inside the loop over columns, the statements that set up its
 * work arrays, and those that read the outcome, can join that loop. The work arrays then shrink to one column.
 * Requires: simplified IR after `locality`.  Preserves: the order of the operations on each element. */
#include "ir/analysis/effects.h"
#include "ir/passes/schedule/steps.h"
#include "ir/rewrite/simplify/simplify.h"
#include "ir/rewrite/uses.h"

static bool is_plain_independent(const IrOp *op)
{
    return op->opcode == OP_DO && op->flags == IR_FLAG(INDEPENDENT);
}

static bool is_repeated_within(const IrOp *op, const IrOp *outermost)
{
    for (op = ir_parent(op); op != outermost; op = ir_parent(op))
        if (op->opcode == OP_DO && !op->flags)
            return true;
    return false;
}

static bool holds_repetition(const IrOp *loop)
{
    IR_EACH_NESTED_OP (op, loop->regions[0])
        if (is_plain_independent(op) && is_repeated_within(op, loop))
            return true;
    return false;
}

/* Empty unless all that use the buffer are loops beside it, of which one holds a repetition. */
static IrOpList user_loops(Arena *arena, const IrOp *buffer)
{
    BufferUseList uses;
    IrOpList loops = {0};
    bool repeats = false;
    if (ir_result(buffer)->type.rank < 2 || !collect_buffer_uses(arena, buffer, &uses))
        return loops;
    for (int i = 0; i < uses.count; i++) {
        IrOp *loop = ir_ancestor_in(uses.items[i].op, buffer->region);
        if (!is_plain_independent(loop))
            return (IrOpList){0};
        if (loops.count && VECTOR_LAST(&loops) == loop)
            continue;
        VECTOR_PUSH(arena, &loops, loop);
        repeats |= holds_repetition(loop);
    }
    return repeats ? loops : (IrOpList){0};
}

static bool merge_users(Arena *scratch, IrOp *buffer)
{
    IrOpList loops = user_loops(scratch, buffer);
    int merged = 1;
    while (merged < loops.count && merge_pair(loops.items[0], loops.items[merged]))
        merged++;
    return merged > 1;
}

static bool fuse_repeats(IrFunction *function, const IrPassOptions *options)
{
    if (options->optimization_level < 2 || !transform_buffers(function, merge_users))
        return false;
    contract_private_buffers(function);
    return true;
}

void run_fuse_repeats(IrModule *module, const IrPassOptions *options)
{
    transform_functions(module, options, fuse_repeats);
}
