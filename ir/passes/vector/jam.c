/* jam: a sum that must keep its order waits for each addition in turn. If a loop holds one with cheap terms, such as a
 * dot product for each column, several trips run theirs together, so that their additions overlap. So do trips that
 * each add a column to one array, which is then loaded and stored once for them all.
 * Preserves: the order of the operations on each sum and each element. */
#include "ir/analysis/dependence.h"
#include "ir/analysis/reductions.h"
#include "ir/rewrite/loop_pass.h"

enum { TRIPS_TOGETHER = 4, COSTLIEST_UPDATE = 12, LARGEST_BODY = 150 };

typedef struct {
    const IrOp *inner;
    bool is_needed;
} Start;

static void note_dependence(const IrOp *first, const IrOp *second, void *context)
{
    Start *start = context;
    const IrRegion *body = start->inner->region;
    start->is_needed |= !ir_op_precedes(start->inner, ir_ancestor_in(first, body)) ||
                        !ir_op_precedes(start->inner, ir_ancestor_in(second, body));
}

/* May a trip run up to the end of `inner` before those ahead of it have finished? */
static bool can_start_early(Arena *scratch, IrOp *outer, const IrOp *inner)
{
    Stage stage = stage_of(scratch, outer);
    if (stage.effects.does_io || stage.effects.may_stop || stage.effects.jumps || stage.effects.hidden.count)
        return false;
    IR_EACH_NESTED_OP (op, outer->regions[0])
        if (ir_has_trait(op, IR_ALLOCATES | IR_FREES) && op->opcode != OP_LOCAL)
            return false;
    Start start = {inner, false};
    return each_carried_pair(&stage, note_dependence, &start) && !start.is_needed;
}

bool jam_ordered_sums(Arena *scratch, IrOp *outer)
{
    IrOp *inner = outer->regions[0]->first;
    while (inner && !inner->regions[0])
        inner = inner->next;
    if (!inner || inner->opcode != OP_DO || outer->flags & ~IR_FLAG(INDEPENDENT) ||
        !has_invariant_bounds(inner, outer) || !carries_only_after(outer, inner) ||
        !waits_for_its_sum(scratch, inner) || has_fewer_trips(outer, TRIPS_TOGETHER) ||
        op_count(outer) > LARGEST_BODY || !can_start_early(scratch, outer, inner))
        return false;
    /* Vector code would only take each lane out again to add it. */
    unroll_and_jam(scratch, outer, inner, TRIPS_TOGETHER)->flags |= IR_FLAG(COLD);
    return true;
}

static bool moves_only_with(const IrOp *element, const IrOp *inner, const IrOp *outer)
{
    for (int i = 1; i < element->operands.count; i++)
        if (track_of(linear_form(ir_operand(element, i)), ir_loop_index(inner, 0), outer).stray_count)
            return false;
    return !ir_is_defined_inside(ir_operand(element, 0), outer);
}

/* Each trip adds a column to the same elements, as in a matrix times a vector. */
static bool updates_one_column(const IrOp *outer, const IrOp *inner)
{
    int cost = 0, stores = 0, columns = 0;
    IR_EACH_OP (op, inner->regions[0]) {
        const IrOp *element = accessed_element(op);
        cost += op_cost(op);
        if (op->opcode == OP_STORE && !(element && moves_only_with(element, inner, outer)))
            return false;
        stores += op->opcode == OP_STORE;
        columns += op->opcode == OP_LOAD && element && !moves_only_with(element, inner, outer);
        if (op->regions[0] || (element && stride_in(inner, element) == STRIDE_WIDE))
            return false;
    }
    return stores == 1 && columns && cost <= COSTLIEST_UPDATE;
}

bool jam_updates(Arena *scratch, IrOp *outer)
{
    IrOp *inner = outer->regions[0]->last->previous;
    if (!inner || inner->opcode != OP_DO || inner->flags != IR_FLAG(INDEPENDENT) || inner->results.count ||
        outer->results.count || outer->flags || !has_invariant_bounds(inner, outer) ||
        has_fewer_trips(inner, SHORTEST_SUM) || has_fewer_trips(outer, TRIPS_TOGETHER) ||
        contains_any(outer, IR_CALLS | IR_JUMPS | IR_ALLOCATES) || op_count(outer) > LARGEST_BODY ||
        !updates_one_column(outer, inner))
        return false;
    Effects before = {.arena = scratch}, updates = effects_of(scratch, inner);
    for (IrOp *op = inner->previous; op; op = op->previous) {
        if (op->regions[0])
            return false;
        effects_add(&before, op);
    }
    if (effects_are_observable(&before) || updates.does_io || effects_conflict(&before, &updates) ||
        !are_inner_loops_independent(scratch, (IrOp *[]){outer, inner}, 2))
        return false;
    unroll_and_jam(scratch, outer, inner, TRIPS_TOGETHER);
    return true;
}
