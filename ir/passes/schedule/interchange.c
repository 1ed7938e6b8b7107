/* interchange: puts the loop with unit strides innermost, as in SUM(a, DIM=2) or a matrix times a vector.
 * Preserves: the order of the operations on each element. */
#include "ir/rewrite/interchange.h"
#include "ir/rewrite/loop_pass.h"

enum { BYTES_PER_LANE = 64, FEWEST_LANES = 2, LONGEST_SHORT_STEP = 4 };

/* Such steps still use most of each cache line, as the loop over the pairs of an FFT does. */
static bool takes_short_steps(const IrOp *loop, const IrOp *element)
{
    int64_t slope = 0;
    for (int i = element->operands.count - 1; i > 0; i--)
        if (!slope_in(loop, ir_operand(element, i), &slope) || (slope && i > 1))
            return false;
    return slope >= -LONGEST_SHORT_STEP && slope <= LONGEST_SHORT_STEP;
}

/* How many more of an innermost loop's accesses stride widely in it than across the lanes. */
static int strides_gained(const IrOp *outer, const IrOp *inner)
{
    int gain = 0;
    IR_EACH_NESTED_OP (op, inner->regions[0]) {
        const IrOp *element = accessed_element(op);
        if (element)
            gain += (stride_in(inner, element) == STRIDE_WIDE && !takes_short_steps(inner, element)) -
                    (stride_in(outer, element) == STRIDE_WIDE);
    }
    return gain;
}

bool put_unit_strides_inside(Arena *scratch, IrOp *loop)
{
    return !has_fewer_trips(loop, FEWEST_LANES) &&
           interchange_loop(scratch, loop, cached_count(ir_module_of(loop), BYTES_PER_LANE), strides_gained);
}
