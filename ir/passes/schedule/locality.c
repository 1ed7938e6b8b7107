/* locality and tile: both run all the trips of an outer loop on one strip of the nest inside it, then on the next.
 *
 * `locality` does so for a loop that repeats an array statement, when no value passes from one strip to another: the
 * strip stays in the cache. If it stores only under masks that do not depend on the trip, a trip that stored nothing
 * in a strip is the last for that strip. Arrays that gain by it are held meanwhile in private lanes.
 * `tile` does so for a nest that goes along one array and across another, as TRANSPOSE does.
 * Preserves: the order of the operations on each element. */
#include "ir/analysis/dependence.h"
#include "ir/passes/schedule/repetition.h"

enum { TILE_WIDTH = 32, MASKED_WIDTH = 32 };           /* lanes in a tile, and in a strip that may end early */
enum { DEEP_LANE_BYTES = 128, PLAIN_LANE_BYTES = 32 }; /* the first is for lanes that hold loops or arrays */
enum { LARGEST_BODY = 1000, DEEPEST_USE = 6 };

/* ---- Finding the nest */

/* The loop that ends this one's body, if what precedes it could as well be repeated. */
static IrOp *nested_loop(const Repetition *r, const IrOp *loop)
{
    IrOp *inner = loop->regions[0]->last->previous;
    if (!inner || inner->opcode != OP_DO || inner->results.count || (inner->flags & IR_FLAG(COLD)) ||
        !has_invariant_bounds(inner, outer_loop(r)))
        return NULL;
    for (const IrOp *op = inner->previous; op; op = op->previous)
        if (!ir_has_trait(op, IR_PURE | IR_DEBUG) && op->opcode != OP_LOAD)
            return NULL;
    return inner;
}

/* A single column that is only read again is likely to be in the cache already. */
static bool revisits_much(const Repetition *r)
{
    bool is_deep = r->count > 2 || !is_innermost_loop(last_loop(r));
    IR_EACH_NESTED_OP (op, last_loop(r)->regions[0]) {
        const IrOp *element = accessed_element(op);
        if (element && is_revisited(r, element) &&
            (op->opcode == OP_STORE || (is_deep && ir_operand(element, 0)->type.rank > 1)))
            return true;
    }
    return false;
}

static bool is_masked_write(const IrOp *op)
{
    return op->opcode == OP_IF && contains_any(op, IR_WRITES);
}

/* Can the value matter only where a mask has held? */
static bool is_used_only_under_masks(const Repetition *r, const IrValue *value, int depth)
{
    IR_EACH_USE (use, value) {
        const IrOp *user = use->user, *branch = ir_ancestor_in(user, last_loop(r)->regions[0]);
        if (ir_has_trait(user, IR_DEBUG) ||
            (branch && is_masked_write(branch) && ir_ancestor_in(user, branch->regions[0])))
            continue;
        if (!depth || !(ir_has_trait(user, IR_PURE) || user->opcode == OP_LOAD) ||
            !is_used_only_under_masks(r, ir_result(user), depth - 1))
            return false;
    }
    return true;
}

/* Then a trip that stores nothing leaves the next to do exactly the same. */
static bool writes_only_under_masks(const Repetition *r)
{
    IR_EACH_OP (op, last_loop(r)->regions[0]) {
        if (!is_masked_write(op) && (ir_has_trait(op, IR_WRITES) || contains_any(op, IR_WRITES)))
            return false;
        if (op->opcode == OP_IF)
            IR_EACH_NESTED_OP (otherwise, op->regions[1])
                if (ir_has_trait(otherwise, IR_WRITES))
                    return false;
    }
    return is_used_only_under_masks(r, ir_loop_index(outer_loop(r), 0), DEEPEST_USE);
}

/* ---- The new nest */

static IrValue *any_mask_held(const Repetition *r, IrOp *lanes, const IrMapping *mapping)
{
    IrBuilder b = ir_builder_at_end(lanes->regions[0]);
    IrValue *any = ir_bool(&b, false);
    IR_EACH_OP (op, last_loop(r)->regions[0])
        if (is_masked_write(op))
            any = ir_binary(&b, OP_OR, any, ir_mapped(mapping, ir_operand(op, 0)));
    return carry_any(lanes, any);
}

static void emit_trips(IrBuilder *b, Repetition *r, const Strips *strips, IrMapping *mapping)
{
    const IrOp *outer = outer_loop(r);
    IrOp *scope = r->ends_early ? ir_begin_scope(b) : NULL;
    IrOp *trips = ir_begin_do(b, ir_do_first(outer), ir_do_end(outer), NULL, 0);
    ir_map(mapping, ir_loop_index(outer, 0), ir_loop_index(trips, 0));
    for (int i = 1; i < r->count; i++)
        for (const IrOp *op = r->loops[i]->region->first; op != r->loops[i]; op = op->next)
            ir_clone_op(b, op, mapping);
    IrValue *index;
    IrOp *lanes = begin_lanes(b, strips, NULL, 0, &index);
    clone_trip(b, last_loop(r), mapping, index, NULL);
    ir_end(b, lanes, NULL, 0);
    access_lanes_instead(r, ir_collect_ops(r->arena, last_loop(r)->regions[0]),
                         ir_collect_ops(r->arena, lanes->regions[0]), ir_loop_index(lanes, 0));
    if (scope) {
        IrValue *has_stored = any_mask_held(r, lanes, mapping);
        leave_if(b, ir_not(b, has_stored), scope, NULL, 0);
    }
    ir_end(b, trips, NULL, 0);
    if (scope)
        ir_end(b, scope, NULL, 0);
}

static void emit_strips(Repetition *r, int64_t width)
{
    IrOp *outer = outer_loop(r);
    IrBuilder b = ir_builder_before(outer);
    IrMapping mapping = {.arena = r->arena};
    IrOp *opened[2 + IR_MAX_RANK];
    for (int i = 0; i < r->count - 2; i++) {
        const IrOp *loop = r->loops[1 + i];
        opened[i] = ir_begin_do(&b, ir_do_first(loop), ir_do_end(loop), NULL, 0);
        ir_map(&mapping, ir_loop_index(loop, 0), ir_loop_index(opened[i], 0));
    }
    opened[r->count - 2] = ir_begin_if(&b, ir_binary(&b, OP_LT, ir_do_first(outer), ir_do_end(outer)));
    Strips strips = begin_strips(&b, last_loop(r), width, NULL, 0);
    opened[r->count - 1] = strips.loop;
    if (r->held_count)
        copy_held(&b, r, &strips, &mapping, false);
    emit_trips(&b, r, &strips, &mapping);
    if (r->held_count)
        copy_held(&b, r, &strips, &mapping, true);
    for (int i = r->count - 1; i >= 0; i--) {
        opened[i]->flags = opened[i]->opcode == OP_DO ? IR_FLAG(INDEPENDENT) : 0;
        ir_end(&b, opened[i], NULL, 0);
    }
    ir_erase_op(outer);
}

static bool is_plain_outer_loop(const IrOp *loop)
{
    return !loop->results.count && !(loop->flags & IR_FLAG(SLIDING)) && !is_innermost_loop(loop) &&
           !contains_any(loop, IR_CALLS | IR_JUMPS | IR_ALLOCATES | IR_FREES) && op_count(loop) <= LARGEST_BODY;
}

bool keep_strips_resident(Arena *scratch, IrOp *loop)
{
    Repetition r = {.arena = scratch, .loops = {loop}, .count = 1};
    for (IrOp *inner;
         r.count <= IR_MAX_RANK && (inner = nested_loop(&r, last_loop(&r))) && (inner->flags & IR_FLAG(INDEPENDENT));)
        r.loops[r.count++] = inner;
    if (r.count == 1 || !is_plain_outer_loop(loop) || !revisits_much(&r))
        return false;
    r.ends_early = writes_only_under_masks(&r);
    int64_t deep_width = cached_count(ir_module_of(loop), DEEP_LANE_BYTES);
    int64_t width = r.ends_early                       ? MASKED_WIDTH
                    : is_innermost_loop(last_loop(&r)) ? cached_count(ir_module_of(loop), PLAIN_LANE_BYTES)
                                                       : deep_width;
    if ((!r.ends_early && has_fewer_trips(last_loop(&r), 1 + (r.count > 2 ? TILE_WIDTH : width))) ||
        !are_inner_loops_independent(scratch, r.loops, r.count))
        return false;
    choose_held_arrays(&r);
    emit_strips(&r, r.held_count && width > deep_width ? deep_width : width);
    return true;
}

bool tile_transposition(Arena *scratch, IrOp *loop)
{
    Repetition r = {.arena = scratch, .loops = {loop}, .count = 2};
    IrOp *inner = r.loops[1] = nested_loop(&r, loop);
    if (!inner || !is_innermost_loop(inner) || !is_plain_outer_loop(loop) || has_fewer_trips(inner, 1 + TILE_WIDTH))
        return false;
    bool goes_across = false;
    IR_EACH_NESTED_OP (op, inner->regions[0])
        goes_across |=
            op->opcode == OP_ELEMENT && stride_in(inner, op) == STRIDE_WIDE && stride_in(loop, op) == STRIDE_UNIT;
    if (!goes_across || !is_independent(scratch, inner) ||
        !(is_independent(scratch, loop) || are_inner_loops_independent(scratch, r.loops, r.count)))
        return false;
    emit_strips(&r, TILE_WIDTH);
    return true;
}
