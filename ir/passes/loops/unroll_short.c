/* unroll-short: writes out an inner loop of a few constant trips, so that the loop around it is innermost, and can be
 * split and vectorised.
 * Requires: simplified IR with no array statements.  Preserves: the order of everything. */
#include "ir/passes/loops/loop_pass.h"

/* A loop along contiguous elements soon fills vectors of its own. One across them never does. */
enum { MOST_TRIPS = 4, MOST_STRIDED_TRIPS = 16, MOST_OPS_AFTERWARDS = 400 };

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

static bool unroll_short(Arena *scratch, IrOp *loop, const IrPassOptions *options)
{
    (void)scratch;
    (void)options;
    int64_t trips = constant_trips(loop);
    if (trips == UNKNOWN_TRIPS || trips > MOST_STRIDED_TRIPS || !ir_parent(loop) || ir_parent(loop)->opcode != OP_DO ||
        contains_any(loop, IR_LOOP | IR_CALLS | IR_ALLOCATES | IR_JUMPS) ||
        trips * op_count(loop) > MOST_OPS_AFTERWARDS || (trips > MOST_TRIPS && !only_strides_widely(loop)))
        return false;
    unroll_loop(loop);
    return true;
}

void run_unroll_short(IrModule *module, const IrPassOptions *options)
{
    transform_loops(module, options, unroll_short);
}
