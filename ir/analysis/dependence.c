/* Compares the accesses of two stages pair by pair, by the linear forms of their positions. */
#include "ir/analysis/bounds.h"
#include "ir/analysis/pairs.h"
#include "ir/analysis/steps.h"

enum { MOST_ACCESS_PAIRS = 40000, DEEPEST_CHOICE = 3 };

Stage stage_of(Arena *arena, IrOp *op)
{
    return (Stage){op, op->opcode == OP_DO ? ir_loop_index(op, 0) : NULL, effects_of(arena, op)};
}

static Track track_along(Touch touch, int dimension)
{
    return track_of(linear_form(touch.access->positions[dimension].value), touch.stage->index, touch.stage->op);
}

static Stepper stepper_along(Touch touch, int dimension)
{
    return (Stepper){touch.access->positions[dimension].value, touch.stage->op};
}

static bool has_positions(Touch touch)
{
    return touch.access->ref && !ir_is_defined_inside(touch.access->ref, touch.stage->op);
}

bool find_track(const Stage *stage, const Access *access, int dimension, Track *track)
{
    Touch touch = {stage, access};
    return has_positions(touch) && !(*track = track_along(touch, dimension)).stray_count;
}

/* How many positions of the two can be compared. */
static int common_rank(Touch first, Touch second)
{
    bool is_one_array = first.access->ref == second.access->ref && has_positions(first) && has_positions(second);
    return is_one_array ? first.access->ref->type.rank : 0;
}

/* ---- Whether two accesses meet */

/* The lowest or the highest position, in a loop that has trips. */
static bool end_of_track(const IrOp *loop, const Track *track, bool is_highest, LinearForm *position)
{
    *position = track->rest;
    if (!track->slope)
        return true;
    bool is_last = is_highest == (track->slope > 0);
    IrValue *bound = is_last ? ir_do_end(loop) : ir_do_first(loop);
    const IrOp *clamp = is_last ? ir_defined_by(bound, OP_MAX) : NULL;
    LinearForm index = linear_form(clamp && ir_operand(clamp, 1) == ir_do_first(loop) ? ir_operand(clamp, 0) : bound);
    return !__builtin_sub_overflow(index.constant, is_last, &index.constant) &&
           linear_add(position, &index, track->slope);
}

static bool stays_below(Touch first, const Track *lower, Touch second, const Track *higher)
{
    LinearForm top, gap;
    return end_of_track(first.stage->op, lower, true, &top) && end_of_track(second.stage->op, higher, false, &gap) &&
           linear_add(&gap, &top, -1) && is_at_least(gap, 1);
}

/* Strays on both sides would cancel, although they belong to different iterations. */
static bool touches_meet(Touch first, Touch second)
{
    if (!may_alias(in_any_trip(first.access->location, first.stage->op), second.access->location))
        return false;
    for (int d = common_rank(first, second) - 1; d >= 0; d--) {
        Track one = track_along(first, d), other = track_along(second, d);
        if ((!one.stray_count || !other.stray_count) &&
            (stays_below(first, &one, second, &other) || stays_below(second, &other, first, &one)))
            return false;
        if (one.stray_count && step_between_each_other(stepper_along(first, d), stepper_along(second, d)))
            return false;
    }
    return true;
}

bool may_meet(const Stage *stage, const Access *first, const Access *second)
{
    return touches_meet((Touch){stage, first}, (Touch){stage, second});
}

bool each_pair(const Stage *earlier, const Stage *later, PairVisitor *visit, void *context)
{
    if ((int64_t)earlier->effects.accesses.count * later->effects.accesses.count > MOST_ACCESS_PAIRS ||
        earlier->effects.does_io || later->effects.does_io || later->effects.may_stop ||
        !only_accesses_conflict(&earlier->effects, &later->effects))
        return false;
    for (int i = 0; i < earlier->effects.accesses.count; i++) {
        for (int j = 0; j < later->effects.accesses.count; j++) {
            Touch first = {earlier, &earlier->effects.accesses.items[i]},
                  second = {later, &later->effects.accesses.items[j]};
            if ((first.access->is_write || second.access->is_write) && touches_meet(first, second) &&
                !visit(first, second, context))
                return false;
        }
    }
    return true;
}

/* ---- Constant distances */

static bool without_stray(const Track *track, LinearForm *rest)
{
    *rest = track->rest;
    return linear_add(rest, &(LinearForm){.count = 1, .terms = {track->stray}}, -1);
}

/* The rest, less a lane that stays within one step, as in width * strip + lane. False if it has other strays. */
static bool start_of_step(const Track *track, LinearForm *start)
{
    *start = track->rest;
    LinearForm lane = {.count = 1, .terms = {track->stray}}, negated = {0};
    return !track->stray_count ||
           (track->stray_count == 1 && track->slope > 1 && linear_add(&negated, &lane, -1) && is_at_least(lane, 0) &&
            is_at_least(negated, 1 - track->slope) && without_stray(track, start));
}

/* What one dimension says holds wherever the two meet. Positions that interleave never do, so they count as 0. */
bool find_steps(Touch earlier, Touch later, int64_t *steps)
{
    bool is_known = false;
    for (int d = common_rank(earlier, later) - 1; d >= 0 && !(is_known && !*steps); d--) {
        Track one = track_along(earlier, d), other = track_along(later, d);
        if (one.stray_count && step_together(stepper_along(earlier, d), earlier.stage->index, stepper_along(later, d),
                                             later.stage->index)) {
            *steps = 0;
            return true;
        }
        LinearForm gap, start;
        if (!one.slope || one.slope != other.slope || !start_of_step(&one, &gap) || !start_of_step(&other, &start) ||
            !linear_add(&gap, &start, -1) || gap.count || gap.constant == INT64_MIN)
            continue;
        bool interleaves = gap.constant % one.slope;
        if (!interleaves || !(one.stray_count || other.stray_count)) {
            *steps = interleaves ? 0 : gap.constant / one.slope;
            is_known = true;
        }
    }
    return is_known;
}

bool are_in_step(Touch earlier, Touch later, void *unused)
{
    (void)unused;
    int64_t steps = 0;
    return find_steps(earlier, later, &steps) && !steps;
}

bool may_fuse(const Stage *earlier, const Stage *later)
{
    return each_pair(earlier, later, are_in_step, NULL);
}

static bool keeps_own_position(const Stage *stage, const IrValue *buffer, int dimension)
{
    Track first = {0}, track;
    for (int i = 0; i < stage->effects.accesses.count; i++) {
        const Access *access = &stage->effects.accesses.items[i];
        if (storage_root(access->location.base) != buffer)
            continue;
        if (access->ref != buffer || !find_track(stage, access, dimension, &track) || !track.slope)
            return false;
        first = first.slope ? first : track;
        if (track.slope != first.slope || !linear_add(&track.rest, &first.rest, -1) || track.rest.count ||
            track.rest.constant)
            return false;
    }
    return first.slope;
}

int private_dimension(const Stage *stage, const IrValue *buffer)
{
    int dimension = buffer->type.rank - 1;
    while (dimension >= 0 && !keeps_own_position(stage, buffer, dimension))
        dimension--;
    return dimension;
}

/* ---- Distances that are known at run time */

typedef struct {
    DistanceVisitor *visit;
    void *context;
    Touch earlier, later;
    VECTOR(Distance) found; /* for this pair */
} Measurement;

/* The index of a stage that runs once is 0, so any slope is true of it. */
static bool runs_once(const Stage *stage)
{
    return !stage->index ||
           (ir_is_integer_constant(ir_do_first(stage->op), 0) && ir_is_integer_constant(ir_do_end(stage->op), 1));
}

/* 0 if they have none. */
static int64_t common_slope(const Measurement *m, int64_t earlier, int64_t later)
{
    if (runs_once(m->earlier.stage))
        return runs_once(m->later.stage) ? 1 : later;
    return runs_once(m->later.stage) || earlier == later ? earlier : 0;
}

/* A shifted position is a choice between two, either of which may be the one. */
static bool measure_position(Measurement *m, LinearForm position, const Track *later, int depth)
{
    const Stage *stage = m->earlier.stage;
    Track track = track_of(position, stage->index, stage->op);
    if (track.stray_count) {
        const IrOp *choice = depth < DEEPEST_CHOICE ? ir_defined_by(track.stray.value, OP_SELECT) : NULL;
        if (!choice || !linear_add(&position, &(LinearForm){.count = 1, .terms = {track.stray}}, -1))
            return false;
        for (int side = 1; side <= 2; side++) {
            LinearForm chosen = position, alternative = linear_form(ir_operand(choice, side));
            if (!linear_add(&chosen, &alternative, track.stray.coefficient) ||
                !measure_position(m, chosen, later, depth + 1))
                return false;
        }
        return true;
    }
    int64_t slope = common_slope(m, track.slope, later->slope), sign = slope < 0 ? -1 : 1;
    Distance distance = {m->earlier.access, m->later.access, .wraps = depth > 0};
    if (!slope || __builtin_mul_overflow(slope, sign, &distance.pace) ||
        !linear_add(&distance.gap, &track.rest, sign) || !linear_add(&distance.gap, &later->rest, -sign))
        return false;
    VECTOR_PUSH(stage->effects.arena, &m->found, distance);
    return true;
}

static bool measure_element(Measurement *m, const IrValue *ref, const IrUse *positions)
{
    int before = m->found.count;
    for (int d = ref == m->later.access->ref ? ref->type.rank - 1 : -1; d >= 0; d--) {
        Track track;
        if (find_track(m->later.stage, m->later.access, d, &track) &&
            measure_position(m, linear_form(positions[d].value), &track, 0))
            return true;
        m->found.count = before;
    }
    return false;
}

/* A load may choose between an element and its copy in a saved slice. */
static bool measure_address(Measurement *m, IrValue *address, int64_t size, int depth)
{
    if (!may_alias(in_any_trip((Location){.base = address, .size = size}, m->earlier.stage->op),
                   m->later.access->location))
        return true;
    if (ir_defined_by(address, OP_SELECT) && depth < DEEPEST_CHOICE)
        return measure_address(m, ir_operand(address->op, 1), size, depth + 1) &&
               measure_address(m, ir_operand(address->op, 2), size, depth + 1);
    const IrOp *element = ir_defined_by(address, OP_ELEMENT);
    return element && size <= ir_operand(element, 0)->type.element_size &&
           measure_element(m, ir_operand(element, 0), element->operands.items + 1);
}

static bool measure_pair(Touch earlier, Touch later, void *context)
{
    Measurement *m = context;
    const Access *access = earlier.access;
    m->earlier = earlier;
    m->later = later;
    m->found.count = 0;
    bool is_known = access->ref ? measure_element(m, access->ref, access->positions)
                                : access->op->opcode == OP_LOAD &&
                                      measure_address(m, ir_operand(access->op, 0), ir_access_size(access->op), 0);
    for (int i = 0; is_known && i < m->found.count; i++)
        if (!m->visit(&m->found.items[i], m->context))
            return false;
    return is_known || m->visit(&(Distance){.earlier = access, .later = later.access}, m->context);
}

bool each_distance(const Stage *earlier, const Stage *later, DistanceVisitor *visit, void *context)
{
    return each_pair(earlier, later, measure_pair, &(Measurement){.visit = visit, .context = context});
}
