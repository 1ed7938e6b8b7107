/* jam: a sum that must keep its order waits for each addition in turn. If an independent loop holds one with cheap
 * terms, such as a dot product for each column, several trips run together, so that their additions overlap. Preserves:
 * the order of the operations on each sum and each element. */
#include "ir/analysis/dependence.h"
#include "ir/analysis/reductions.h"
#include "ir/rewrite/loop_pass.h"

/* Shorter sums overlap in the processor anyway. Costlier terms hide the wait, and gain more from vectors. */
enum { TRIPS_TOGETHER = 4, SHORTEST_SUM = 16, COSTLIEST_TRIP = 8, LARGEST_BODY = 100 };

static bool has_fewer_trips(const IrOp *loop, int64_t limit)
{
    return constant_trips(loop) != UNKNOWN_TRIPS && constant_trips(loop) < limit;
}

static bool waits_for_its_sum(Arena *scratch, const IrOp *loop)
{
    if (loop->results.count != 1 || !ir_is_real(ir_result(loop)->type) || ir_is_wide(ir_result(loop)->type) ||
        loop->flags & IR_FLAG(COLD) || contains_any(loop, IR_LOOP | IR_WRITES) || has_fewer_trips(loop, SHORTEST_SUM))
        return false;
    int cost = 0;
    IR_EACH_NESTED_OP (op, loop->regions[0])
        cost += op_cost(op);
    Reduction sum = find_reduction(scratch, loop, 0);
    return cost <= COSTLIEST_TRIP && sum.opcode == OP_ADD && !sum.may_regroup;
}

bool jam_ordered_sums(Arena *scratch, IrOp *outer)
{
    IrOp *inner = outer->regions[0]->first;
    while (inner && !inner->regions[0])
        inner = inner->next;
    if (!inner || inner->opcode != OP_DO || outer->results.count || outer->flags & ~IR_FLAG(INDEPENDENT) ||
        !has_invariant_bounds(inner, outer) || !waits_for_its_sum(scratch, inner) ||
        has_fewer_trips(outer, TRIPS_TOGETHER) || contains_any(outer, IR_CALLS | IR_JUMPS | IR_ALLOCATES) ||
        op_count(outer) > LARGEST_BODY || !is_independent(scratch, outer))
        return false;
    /* Vector code would only take each lane out again to add it. */
    unroll_and_jam(scratch, outer, inner, TRIPS_TOGETHER)->flags |= IR_FLAG(COLD);
    return true;
}
