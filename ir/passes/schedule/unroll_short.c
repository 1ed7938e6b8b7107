/* unroll-short: writes out an inner loop of a few constant trips, so that the loop around it is innermost, and can be
 * split and vectorised. A cold branch that only computes with such loops, as NORM2's rescaling does, becomes an
 * ordinary one, which vector code can run for every lane.
 * Preserves: the order of everything. */
#include "ir/rewrite/loop_pass.h"

enum { LARGEST_COLD_BRANCH = 32 };

static bool is_short_computation(const IrOp *branch)
{
    IR_EACH_NESTED_OP (op, branch->regions[0]) {
        bool is_short_loop = op->opcode == OP_DO && is_innermost_loop(op) && should_unroll(op, UNROLL_FOR_VECTORS);
        if (!is_short_loop && op->opcode != OP_LOAD && !ir_has_trait(op, IR_PURE | IR_DEBUG | IR_TERMINATOR))
            return false;
    }
    return contains_any(branch, IR_LOOP) && op_count(branch) <= LARGEST_COLD_BRANCH;
}

bool warm_short_branches(Arena *scratch, IrOp *loop)
{
    (void)scratch;
    bool changed = false;
    IR_EACH_OP (branch, loop->regions[0]) {
        if (branch->opcode != OP_IF || !(branch->flags & IR_FLAG(COLD)) || !is_short_computation(branch))
            continue;
        IR_EACH_OP (op, branch->regions[0])
            if (op->opcode == OP_DO)
                unroll_loop(op);
        branch->flags &= ~IR_FLAG(COLD);
        changed = true;
    }
    return changed;
}

bool unroll_short(Arena *scratch, IrOp *loop)
{
    (void)scratch;
    if (!ir_parent(loop) || ir_parent(loop)->opcode != OP_DO ||
        contains_any(loop, IR_LOOP | IR_CALLS | IR_ALLOCATES | IR_JUMPS) || !should_unroll(loop, UNROLL_FOR_VECTORS))
        return false;
    unroll_loop(loop);
    return true;
}
