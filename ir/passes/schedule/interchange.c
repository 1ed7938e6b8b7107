/* interchange: puts the loop with unit strides innermost, as in SUM(a, DIM=2) or a matrix times a vector.
 * Preserves: the order of the operations on each element. */
#include "ir/rewrite/interchange.h"
#include "ir/rewrite/loop_pass.h"

enum { BYTES_PER_LANE = 64, FEWEST_LANES = 2 };

/* How many more of an innermost loop's accesses stride widely in it than across the lanes. */
static int strides_gained(const IrOp *outer, const IrOp *inner)
{
    int gain = 0;
    IR_EACH_NESTED_OP (op, inner->regions[0]) {
        const IrOp *element = accessed_element(op);
        if (element)
            gain += (stride_in(inner, element) == STRIDE_WIDE) - (stride_in(outer, element) == STRIDE_WIDE);
    }
    return gain;
}

bool put_unit_strides_inside(Arena *scratch, IrOp *loop)
{
    int64_t trips = constant_trips(loop);
    return (trips == UNKNOWN_TRIPS || trips >= FEWEST_LANES) &&
           interchange_loop(scratch, loop, cached_count(ir_module_of(loop), BYTES_PER_LANE), strides_gained);
}
