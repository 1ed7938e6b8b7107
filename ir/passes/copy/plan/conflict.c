/* Pairs a statement's updates with the reads that may meet them. Alias analysis, identical positions and constant
 * distances settle nearly all pairs here, without isl. */
#include "ir/passes/copy/plan/conflict.h"

#include "ir/analysis/steps.h"

enum { MOST_PAIRS = 20000 };

/* ---- Positions as linear forms */

/* The innermost level whose index moves the position, or NULL. The strays are the other terms that vary. */
static const Level *moving_level(const Statement *statement, const Level *level, IrValue *position, Track *track)
{
    LinearForm form = linear_form(position);
    while (level && !linear_coefficient(&form, level->index))
        level = level->parent;
    *track = track_of(form, level ? level->index : NULL, NULL);
    for (int i = 0; i < track->rest.count; i++)
        track->stray_count += !is_invariant(statement, track->rest.terms[i].value);
    return level;
}

static bool has_identical_positions(const Access *write, const Access *read)
{
    for (int d = 0; d < write->ref->type.rank; d++) {
        int64_t difference;
        if (!constant_difference(write->positions[d].value, read->positions[d].value, &difference) || difference != 0)
            return false;
    }
    return true;
}

/* No two updates write one element, so an element that is read on the way to its own update is touched in no other
 * iteration. A read outside the update's mask may also run in iterations that update nothing. */
static bool reads_own_element(const Access *write, const Access *read)
{
    return ir_ancestor_in(read->op, write->op->region) && has_identical_positions(write, read);
}

static bool is_beyond_extent(const Level *level, int64_t distance)
{
    return level->extent->kind == VALUE_INTEGER &&
           (distance >= level->extent->integer || -distance >= level->extent->integer);
}

static Stepper stepper_of(const Statement *statement, const Access *access, int dimension)
{
    return (Stepper){access->positions[dimension].value, ir_ancestor_in(access->op, statement->merge->region)};
}

/* False if the two never meet. Otherwise sets the distances, if they are constant. */
static bool compare_positions(const Statement *statement, Conflict *conflict)
{
    int depth = level_count(conflict->common), known = 0;
    int64_t *distances = ARENA_ARRAY(statement->arena, int64_t, depth + 1);
    bool *is_known = ARENA_ARRAY(statement->arena, bool, depth + 1);
    bool is_exact = true;
    for (int d = 0; d < conflict->write->ref->type.rank; d++) {
        IrValue *written = conflict->write->positions[d].value, *read = conflict->read->positions[d].value;
        Track track;
        const Level *level = moving_level(statement, conflict->common, written, &track);
        int64_t difference;
        if (track.stray_count && step_between_each_other(stepper_of(statement, conflict->write, d),
                                                         stepper_of(statement, conflict->read, d)))
            return false;
        if (track.stray_count || !constant_difference(written, read, &difference)) {
            is_exact = false;
        } else if (!level) {
            if (difference != 0)
                return false;
        } else {
            int64_t distance = difference / track.slope;
            int at = level->depth;
            if (difference % track.slope != 0 || is_beyond_extent(level, distance) ||
                (is_known[at] && distances[at] != distance))
                return false;
            known += !is_known[at];
            is_known[at] = true;
            distances[at] = distance;
        }
    }
    bool is_still = true;
    for (int at = 0; at < depth; at++)
        is_still &= distances[at] == 0;
    if (known == depth && (is_exact || (is_still && depth > 0)))
        conflict->distances = distances;
    return true;
}

/* ---- Pairs */

static ConflictKind classify(const Access *write, const Access *read)
{
    if (read->ref && positions_owner(read->ref) == positions_owner(write->ref))
        return SAME_ARRAY;
    IrValue *base = read->location.base;
    return base->type.kind == IR_REF && positions_owner(base) == positions_owner(write->ref) ? ANY_ELEMENT
                                                                                             : MAY_OVERLAP;
}

static void add_conflict(Analysis *analysis, ConflictKind kind, const Access *write, const Access *read)
{
    const Statement *statement = analysis->statement;
    Conflict conflict = {kind, write, read,
                         .common = common_level(level_of(statement, write->op), level_of(statement, read->op))};
    if (kind == SAME_ARRAY && reads_own_element(write, read))
        conflict.distances = ARENA_ARRAY(analysis->arena, int64_t, level_count(conflict.common) + 1);
    else if (kind == SAME_ARRAY && !compare_positions(statement, &conflict))
        return;
    VECTOR_PUSH(analysis->arena, &analysis->conflicts, arena_copy(analysis->arena, &conflict, sizeof conflict));
}

static bool is_over_limit(Analysis *analysis, int *pairs)
{
    *pairs += analysis->statement->writes.count;
    analysis->has_too_many = *pairs > MOST_PAIRS;
    return analysis->has_too_many;
}

Analysis *analysis_new(const Statement *statement)
{
    Analysis *analysis = ARENA_NEW(statement->arena, Analysis);
    *analysis = (Analysis){.arena = statement->arena, .statement = statement};
    Location target = whole_location(statement->target);
    target.with_owned = statement->has_modify;
    int pairs = 0;
    for (int r = 0; r < statement->reads.count; r++) {
        const Access *read = statement->reads.items[r];
        if (!may_alias(target, read->location))
            continue;
        if (is_over_limit(analysis, &pairs))
            return analysis;
        for (int w = 0; w < statement->writes.count; w++)
            if (may_alias(statement->writes.items[w]->location, read->location))
                add_conflict(analysis, classify(statement->writes.items[w], read), statement->writes.items[w], read);
    }
    for (int c = 0; c < statement->hidden_calls.count; c++) {
        if (!call_may_reach(statement->hidden_calls.items[c], target, false))
            continue;
        if (is_over_limit(analysis, &pairs))
            return analysis;
        Access *read = ARENA_NEW(analysis->arena, Access);
        read->op = statement->hidden_calls.items[c];
        for (int w = 0; w < statement->writes.count; w++)
            add_conflict(analysis, HIDDEN_READ, statement->writes.items[w], read);
    }
    return analysis;
}

void analysis_free(Analysis *analysis)
{
    for (int i = 0; i < analysis->owned.count; i++)
        isl_map_free(analysis->owned.items[i]);
    if (analysis->affine)
        affine_free(analysis->affine);
}

/* ---- Hazards */

/* Can the read come after the update, in one iteration of the loops around both? A modify reads while it writes. */
static bool may_follow(const IrOp *read, const IrOp *write)
{
    for (;; write = ir_parent(write)) {
        const IrOp *beside = ir_ancestor_in(read, write->region);
        if (beside == write)
            return read == write;
        if (beside)
            return ir_op_precedes(write, beside);
    }
}

bool has_hazard(Analysis *analysis, Conflict *conflict, Order order)
{
    if (order.level ? !level_contains(order.level, conflict->common)
                    : !may_follow(conflict->read->op, conflict->write->op))
        return false;
    if (conflict->kind != SAME_ARRAY)
        return !order.level || !ir_is_integer_constant(order.level->extent, 1);
    if (!conflict->distances)
        return !is_proved_unrelated(hazard_pairs(analysis, conflict, order));
    int outer = order.level ? order.level->depth : level_count(conflict->common);
    for (int depth = 0; depth < outer; depth++)
        if (conflict->distances[depth] != 0)
            return false;
    return !order.level || conflict->distances[outer] * order.direction > 0;
}
