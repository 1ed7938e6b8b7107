/* The saved slice rung: when only a thin part of the array is overwritten too early, that part is copied first. */
#include "ir/passes/copy/plan/plan.h"

#include <isl/local_space.h>
#include <isl/space.h>

enum { MOST_SLICES = 32, LARGEST_CAPACITY = 16 };

/* Which of a level's iterations read from the copy. Fewer bounds make simpler loops. */
typedef struct {
    bool has_first, has_last;
} Span;

static const Span spans[] = {{false, false}, {true, false}, {false, true}, {true, true}};

static bool can_redirect(const Statement *statement, const Plan *plan, const Conflict *conflict)
{
    /* A copy of a record would share what it owns with an element that a modify may free. */
    bool may_dangle = conflict->read->location.with_owned && statement->modifies_deeply;
    /* The slice is copied even if the read never happens, so it has to be cut to the array's real extents. */
    return conflict->kind == SAME_ARRAY && element_op(conflict->read) && !is_assumed_size(conflict->read->ref) &&
           is_invariant(statement, conflict->read->ref) && !may_dangle && plan->slices.count < MOST_SLICES;
}

/* Keeps the iterations whose index at `depth` compares so with `bound`. */
static isl_set *bounded(isl_set *iterations, int depth, isl_set *(*compare)(isl_pw_aff *, isl_pw_aff *),
                        isl_pw_aff *bound)
{
    isl_space *space = isl_set_get_space(iterations);
    isl_pw_aff *index =
        isl_pw_aff_var_on_domain(isl_local_space_from_space(isl_space_copy(space)), isl_dim_set, (unsigned)depth);
    return isl_set_intersect(iterations, compare(index, isl_pw_aff_insert_domain(bound, space)));
}

typedef struct {
    Analysis *analysis;
    const Access *read;
    const Level *level;
    isl_set *late; /* the iterations that would read too late */
} Rescue;

static isl_pw_aff *late_bound(const Rescue *rescue, isl_pw_aff *(*extreme)(isl_set *, int))
{
    return extreme(isl_set_copy(rescue->late), rescue->level->depth);
}

static isl_set *elements_read(const Rescue *rescue, Span span)
{
    isl_map *access = access_map(rescue->analysis, rescue->read);
    isl_set *iterations = isl_map_domain(isl_map_copy(access));
    if (span.has_first)
        iterations = bounded(iterations, rescue->level->depth, isl_pw_aff_ge_set, late_bound(rescue, isl_set_dim_min));
    if (span.has_last)
        iterations = bounded(iterations, rescue->level->depth, isl_pw_aff_le_set, late_bound(rescue, isl_set_dim_max));
    return isl_set_coalesce(isl_set_apply(iterations, access));
}

static const Formula *formula_or(const Rescue *rescue, isl_pw_aff *function, isl_pw_aff *otherwise)
{
    Analysis *analysis = rescue->analysis;
    return formula_of_function(analysis->affine, function, otherwise, access_context(analysis, rescue->read));
}

static bool describe_span(const Rescue *rescue, Span span, SavedSlice *slice)
{
    Affine *affine = rescue->analysis->affine;
    if (span.has_first) {
        isl_pw_aff *extent = affine_value(affine, rescue->level->extent);
        slice->first = formula_or(rescue, late_bound(rescue, isl_set_dim_min), extent);
    }
    if (span.has_last)
        slice->last = formula_or(rescue, late_bound(rescue, isl_set_dim_max), affine_constant(affine, -1));
    return span.has_first == (slice->first != NULL) && span.has_last == (slice->last != NULL);
}

/* Takes the elements. */
static bool add_slice(const Rescue *rescue, Plan *plan, Span span, isl_set *elements)
{
    Affine *affine = rescue->analysis->affine;
    SavedSlice slice = {.read = rescue->read, .level = rescue->level};
    bool is_described = isl_set_is_bounded(elements) == isl_bool_true && describe_span(rescue, span, &slice);
    for (int d = 0; is_described && d < rescue->read->ref->type.rank; d++) {
        isl_pw_aff *start = isl_set_dim_min(isl_set_copy(elements), d);
        isl_pw_aff *end = isl_pw_aff_add(isl_set_dim_max(isl_set_copy(elements), d), affine_constant(affine, 1));
        slice.counts[d] = formula_or(rescue, isl_pw_aff_sub(end, isl_pw_aff_copy(start)), affine_constant(affine, 0));
        slice.starts[d] = formula_or(rescue, start, affine_constant(affine, 0));
        double length = box_volume(only_dimension(isl_set_copy(elements), d));
        slice.capacities[d] = length <= LARGEST_CAPACITY ? (int64_t)length : 0;
        is_described = slice.counts[d] && slice.starts[d];
    }
    isl_set_free(elements);
    if (is_described)
        VECTOR_PUSH(rescue->analysis->arena, &plan->slices, slice);
    return is_described;
}

static bool can_bound(const Rescue *rescue, Span span)
{
    if (!span.has_first && !span.has_last)
        return true;
    return rescue->level && is_invariant(rescue->analysis->statement, rescue->level->extent);
}

static double updates_made(Analysis *analysis)
{
    double count = 0;
    for (int i = 0; i < analysis->statement->writes.count; i++)
        count += box_volume(isl_map_domain(access_map(analysis, analysis->statement->writes.items[i])));
    return count;
}

static const Level *outermost_level(const Level *level)
{
    while (level && level->parent)
        level = level->parent;
    return level;
}

static bool save_hazard(Analysis *analysis, Plan *plan, Conflict *conflict, Order order, double updates)
{
    if (!can_redirect(analysis->statement, plan, conflict))
        return false;
    const Level *level = order.level ? order.level : outermost_level(level_of(analysis->statement, conflict->read->op));
    Rescue rescue = {analysis, conflict->read, level, isl_map_range(hazard_pairs(analysis, conflict, order))};
    bool is_saved = false;
    for (int i = 0; i < COUNT_OF(spans) && !is_saved && can_bound(&rescue, spans[i]); i++) {
        isl_set *elements = elements_read(&rescue, spans[i]);
        /* What one loop of a constructor writes and a later one reads is never more than the two have in common. */
        bool is_overlap = !order.level && i == COUNT_OF(spans) - 1 && is_affine_access(analysis, conflict->read);
        if (is_overlap || 2 * box_volume(isl_set_copy(elements)) < updates)
            is_saved = add_slice(&rescue, plan, spans[i], elements);
        else
            isl_set_free(elements);
    }
    isl_set_free(rescue.late);
    return is_saved;
}

bool plan_saved_slices(Analysis *analysis, Plan *plan, ConflictList hazards, Order order)
{
    for (int i = 0; i < hazards.count; i++)
        if (hazards.items[i]->kind != SAME_ARRAY || hazards.items[i]->distances)
            return false;
    int slices_before = plan->slices.count;
    double updates = updates_made(analysis);
    for (int i = 0; i < hazards.count; i++) {
        if (!save_hazard(analysis, plan, hazards.items[i], order, updates)) {
            plan->slices.count = slices_before;
            return false;
        }
    }
    return true;
}

bool save_from(Analysis *analysis, Plan *plan, Conflict *conflict, const Level *level, isl_map *pairs)
{
    Rescue rescue = {analysis, conflict->read, level, isl_map_range(pairs)};
    Span span = {.has_first = true};
    bool is_saved = can_redirect(analysis->statement, plan, conflict) && can_bound(&rescue, span) &&
                    add_slice(&rescue, plan, span, elements_read(&rescue, span));
    isl_set_free(rescue.late);
    return is_saved;
}
