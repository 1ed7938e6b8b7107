/* unroll-short: writes out an inner loop of a few constant trips, so that the loop around it is innermost, and can be
 * split and vectorised. A cold branch that only computes with such loops, as NORM2's rescaling does, becomes an
 * ordinary one, which vector code can run for every lane.
 * Requires: simplified IR with no array statements.  Preserves: the order of everything. */
#include "ir/rewrite/loop_pass.h"

/* A loop along contiguous elements soon fills vectors of its own. One across them never does. */
enum { MOST_TRIPS = 4, MOST_STRIDED_TRIPS = 16, MOST_OPS_AFTERWARDS = 400, LARGEST_COLD_BRANCH = 32 };

static bool only_strides_widely(const IrOp *loop)
{
    bool has_wide = false;
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        StrideKind kind = op->opcode == OP_ELEMENT ? stride_in(loop, op) : STRIDE_NONE;
        if (kind == STRIDE_UNIT)
            return false;
        has_wide |= kind == STRIDE_WIDE;
    }
    return has_wide;
}

static bool is_short_computation(const IrOp *branch)
{
    IR_EACH_NESTED_OP (op, branch->regions[0]) {
        bool is_short_loop = op->opcode == OP_DO && is_innermost_loop(op) && constant_trips(op) != UNKNOWN_TRIPS &&
                             constant_trips(op) <= MOST_TRIPS;
        if (!is_short_loop && op->opcode != OP_LOAD && !ir_has_trait(op, IR_PURE | IR_DEBUG | IR_TERMINATOR))
            return false;
    }
    return contains_any(branch, IR_LOOP) && op_count(branch) <= LARGEST_COLD_BRANCH;
}

static bool warm_short_branches(const IrOp *loop)
{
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

static bool unroll_short(Arena *scratch, IrOp *loop, const IrPassOptions *options)
{
    (void)scratch;
    bool changed = !options->traps && warm_short_branches(loop);
    int64_t trips = constant_trips(loop);
    if (trips == UNKNOWN_TRIPS || trips > MOST_STRIDED_TRIPS || !ir_parent(loop) || ir_parent(loop)->opcode != OP_DO ||
        contains_any(loop, IR_LOOP | IR_CALLS | IR_ALLOCATES | IR_JUMPS) ||
        trips * op_count(loop) > MOST_OPS_AFTERWARDS || (trips > MOST_TRIPS && !only_strides_widely(loop)))
        return changed;
    unroll_loop(loop);
    return true;
}

void run_unroll_short(IrModule *module, const IrPassOptions *options)
{
    transform_loops(module, options, unroll_short);
}
