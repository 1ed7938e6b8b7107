/* locality and tile: both run all the trips of an outer loop on one strip of the nest inside it, then on the next.
 *
 * `locality` does so for a loop that repeats an array statement, when no value passes from one strip to another: the
 * strip stays in the cache. If the statement is masked and the same in every trip, a trip that stored nothing in a
 * strip is the last for that strip. Complex arrays are held meanwhile as two arrays of parts.
 * `tile` does so for a nest that goes along one array and across another, as TRANSPOSE does.
 * Requires: simplified IR with no array statements.  Preserves: the order of the operations on each element. */
#include "ir/analysis/dependence.h"
#include "ir/passes/loops/ranges.h"
#include "ir/passes/loops/strips.h"

/* Lanes in a strip: of a tile; of one that may end early; of one whose lanes hold loops; of any other. */
enum { TILE_WIDTH = 32, MASKED_WIDTH = 32, DEEP_WIDTH = 256, PLAIN_WIDTH = 1024 };
enum { LARGEST_BODY = 1000, MOST_HELD_ARRAYS = 8 };

typedef struct {
    const IrOp *element; /* one that stands for all of the array's */
    IrType type;
    bool is_written;
    LaneVariable variable;
} HeldArray;

typedef struct {
    Arena *arena;
    IrOp *loops[1 + IR_MAX_RANK]; /* the outer loop, then the nest */
    int count;
    bool ends_early;
    HeldArray held[MOST_HELD_ARRAYS];
    int held_count;
} Repetition;

static IrOp *outer_loop(const Repetition *r)
{
    return r->loops[0];
}

static IrOp *last_loop(const Repetition *r)
{
    return r->loops[r->count - 1];
}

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

static bool stays_in_one_strip(const Access *earlier, const Access *later, void *context)
{
    const Repetition *r = context;
    for (int i = 1; i < r->count; i++) {
        Stage stage = {.op = outer_loop(r), .index = ir_loop_index(r->loops[i], 0)};
        if (!moves_in_step(&stage, earlier, &stage, later))
            return false;
    }
    return true;
}

static bool strips_are_independent(Repetition *r)
{
    Stage stage = stage_of(r->arena, outer_loop(r));
    return each_dependence(&stage, &stage, stays_in_one_strip, r);
}

static bool is_revisited(const Repetition *r, const IrOp *element)
{
    return stride_in(outer_loop(r), element) == STRIDE_NONE && stride_in(last_loop(r), element) != STRIDE_NONE;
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
    return !ir_loop_index(outer_loop(r), 0)->uses;
}

/* ---- Complex arrays */

static bool is_same_element(const IrOp *first, const IrOp *second)
{
    int64_t difference = 0;
    for (int i = 1; i < first->operands.count && ir_operand(first, 0) == ir_operand(second, 0); i++)
        if (!constant_difference(ir_operand(first, i), ir_operand(second, i), &difference) || difference)
            return false;
    return ir_operand(first, 0) == ir_operand(second, 0);
}

static bool is_nest_index(const Repetition *r, const IrValue *value)
{
    for (int i = 1; i < r->count; i++)
        if (value == ir_loop_index(r->loops[i], 0))
            return true;
    return false;
}

static bool has_plain_positions(const Repetition *r, const IrOp *element)
{
    for (int i = 1; i < element->operands.count; i++) {
        LinearForm form = linear_form(ir_operand(element, i));
        for (int t = 0; t < form.count; t++)
            if (ir_is_defined_inside(form.terms[t].value, outer_loop(r)) && !is_nest_index(r, form.terms[t].value))
                return false;
    }
    return true;
}

static IrType accessed_type(const IrOp *access)
{
    return (access->opcode == OP_LOAD ? ir_result(access) : ir_operand(access, 0))->type;
}

static bool accesses_held(const IrOp *op, const HeldArray *held)
{
    const IrOp *element = accessed_element(op);
    return element && ir_last_operand(op) == ir_result(element) && accessed_type(op).kind == held->type.kind &&
           is_same_element(element, held->element);
}

/* It is copied in and out whatever the masks say, and nothing else may see it meanwhile. */
static bool can_hold(const Repetition *r, const Effects *effects, HeldArray *held)
{
    IrValue *ref = ir_operand(held->element, 0);
    if (!is_revisited(r, held->element) || !has_plain_positions(r, held->element) || !is_within_bounds(held->element))
        return false;
    for (int i = 0; i < effects->accesses.count; i++) {
        const Access *access = &effects->accesses.items[i];
        if (accesses_held(access->op, held))
            held->is_written |= access->is_write;
        else if (may_alias(access->location, whole_location(ref)))
            return false;
    }
    return !held->is_written || is_known_writable(ref);
}

static void choose_held_arrays(Repetition *r)
{
    IR_EACH_NESTED_OP (op, last_loop(r)->regions[0])
        if (op->opcode == OP_ASSUME) /* under a mask, it says nothing about the other lanes */
            return;
    Effects effects = effects_of(r->arena, outer_loop(r));
    IR_EACH_NESTED_OP (op, last_loop(r)->regions[0]) {
        if (!accessed_element(op) || !ir_is_complex(accessed_type(op)) || r->held_count == MOST_HELD_ARRAYS)
            continue;
        bool is_new = true;
        for (int i = 0; i < r->held_count; i++)
            is_new &= !accesses_held(op, &r->held[i]);
        HeldArray held = {.element = accessed_element(op), .type = accessed_type(op)};
        if (is_new && can_hold(r, &effects, &held))
            r->held[r->held_count++] = held;
    }
    if (r->held_count && !is_independent_unmasked(r->arena, outer_loop(r)))
        r->held_count = 0;
}

static IrValue *held_address(IrBuilder *b, const HeldArray *held, const IrMapping *indices)
{
    IrValue *positions[IR_MAX_RANK];
    for (int d = 0; d < held->element->operands.count - 1; d++) {
        LinearForm form = linear_form(ir_operand(held->element, 1 + d));
        for (int t = 0; t < form.count; t++)
            form.terms[t].value = ir_mapped(indices, form.terms[t].value);
        positions[d] = linear_build(b, &form);
    }
    return ir_element(b, ir_operand(held->element, 0), positions);
}

static void copy_held(IrBuilder *b, Repetition *r, const Strips *strips, IrMapping *mapping, bool is_back)
{
    IrValue *index;
    IrOp *lanes = begin_lanes(b, strips, NULL, 0, &index);
    IrValue *lane = ir_loop_index(lanes, 0);
    ir_map(mapping, ir_loop_index(last_loop(r), 0), index);
    for (HeldArray *held = r->held; held < r->held + r->held_count; held++) {
        IrValue *address = held_address(b, held, mapping);
        if (!is_back) {
            held->variable = new_lane_variable(strips, held->type);
            store_lane(b, &held->variable, lane, ir_load(b, address, held->type, 0));
        } else if (held->is_written) {
            ir_store(b, load_lane(b, &held->variable, lane), address);
        }
    }
    ir_end(b, lanes, NULL, 0);
}

/* The two lists are of the same ops, in the old body and in its copy. */
static void access_lanes_instead(const Repetition *r, IrOpList old_ops, IrOpList copies, IrValue *lane)
{
    for (int i = 0; i < old_ops.count; i++) {
        for (const HeldArray *held = r->held; held < r->held + r->held_count; held++) {
            if (!accesses_held(old_ops.items[i], held))
                continue;
            IrOp *access = copies.items[i + copies.count - old_ops.count];
            IrBuilder b = ir_builder_before(access);
            IrValue *loaded = access->opcode == OP_LOAD ? load_lane(&b, &held->variable, lane) : NULL;
            if (!loaded)
                store_lane(&b, &held->variable, lane, ir_operand(access, 0));
            replace_op(access, &loaded);
        }
    }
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
    IrOp *trips = ir_begin_do(b, ir_operand(outer, 0), ir_operand(outer, 1), NULL, 0);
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
    IrOp *opened[2 + IR_MAX_RANK] = {ir_begin_if(&b, ir_binary(&b, OP_LT, ir_operand(outer, 0), ir_operand(outer, 1)))};
    for (int i = 1; i < r->count - 1; i++) {
        opened[i] = ir_begin_do(&b, ir_operand(r->loops[i], 0), ir_operand(r->loops[i], 1), NULL, 0);
        ir_map(&mapping, ir_loop_index(r->loops[i], 0), ir_loop_index(opened[i], 0));
    }
    Strips strips = begin_strips(&b, last_loop(r), width, NULL, 0);
    opened[r->count - 1] = strips.loop;
    if (r->held_count)
        copy_held(&b, r, &strips, &mapping, false);
    emit_trips(&b, r, &strips, &mapping);
    if (r->held_count)
        copy_held(&b, r, &strips, &mapping, true);
    for (int i = r->count - 1; i >= 0; i--) {
        opened[i]->flags = i ? IR_FLAG(INDEPENDENT) : 0;
        ir_end(&b, opened[i], NULL, 0);
    }
    ir_erase_op(outer);
}

static bool is_plain_outer_loop(const IrOp *loop)
{
    return !loop->results.count && !(loop->flags & IR_FLAG(SLIDING)) && !is_innermost_loop(loop) &&
           !contains_any(loop, IR_CALLS | IR_JUMPS | IR_ALLOCATES | IR_FREES) && op_count(loop) <= LARGEST_BODY;
}

static bool fits_one_strip(const IrOp *loop, int64_t width)
{
    return constant_trips(loop) != UNKNOWN_TRIPS && constant_trips(loop) <= width;
}

static bool keep_strips_resident(Arena *scratch, IrOp *loop, const IrPassOptions *options)
{
    (void)options;
    Repetition r = {.arena = scratch, .loops = {loop}, .count = 1};
    for (IrOp *inner;
         r.count <= IR_MAX_RANK && (inner = nested_loop(&r, last_loop(&r))) && (inner->flags & IR_FLAG(INDEPENDENT));)
        r.loops[r.count++] = inner;
    if (r.count == 1 || !is_plain_outer_loop(loop) || !revisits_much(&r))
        return false;
    r.ends_early = writes_only_under_masks(&r);
    int64_t width = r.ends_early ? MASKED_WIDTH : is_innermost_loop(last_loop(&r)) ? PLAIN_WIDTH : DEEP_WIDTH;
    if ((!r.ends_early && fits_one_strip(last_loop(&r), r.count > 2 ? TILE_WIDTH : width)) ||
        !strips_are_independent(&r))
        return false;
    choose_held_arrays(&r);
    emit_strips(&r, r.held_count && width > DEEP_WIDTH ? DEEP_WIDTH : width);
    return true;
}

void run_locality(IrModule *module, const IrPassOptions *options)
{
    transform_loops(module, options, keep_strips_resident);
}

static bool tile(Arena *scratch, IrOp *loop, const IrPassOptions *options)
{
    (void)options;
    Repetition r = {.arena = scratch, .loops = {loop}, .count = 2};
    IrOp *inner = r.loops[1] = nested_loop(&r, loop);
    if (!inner || !is_innermost_loop(inner) || !is_plain_outer_loop(loop) || fits_one_strip(inner, TILE_WIDTH))
        return false;
    bool goes_across = false;
    IR_EACH_NESTED_OP (op, inner->regions[0])
        goes_across |=
            op->opcode == OP_ELEMENT && stride_in(inner, op) == STRIDE_WIDE && stride_in(loop, op) == STRIDE_UNIT;
    if (!goes_across || !is_independent(scratch, inner) ||
        !(is_independent(scratch, loop) || strips_are_independent(&r)))
        return false;
    emit_strips(&r, TILE_WIDTH);
    return true;
}

void run_tile(IrModule *module, const IrPassOptions *options)
{
    transform_loops(module, options, tile);
}
