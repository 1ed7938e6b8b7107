/* The window rung: when reads trail updates by a bounded distance, the stores are held back that many iterations. Reads
 * that reach further, as those of a wrapped edge do, take a saved slice. */
#include "ir/passes/copy/plan/plan.h"

#include <isl/local_space.h>
#include <isl/space.h>

enum { MOST_SMALL_ITERATIONS = 1024 };

/* For each pair of iterations, how far the read is behind the update at one level. */
static isl_pw_aff *distance_within(isl_map *pairs, int depth)
{
    isl_local_space *space = isl_local_space_from_space(isl_space_wrap(isl_map_get_space(pairs)));
    unsigned read_index = (unsigned)(isl_map_dim(pairs, isl_dim_in) + depth);
    isl_pw_aff *read = isl_pw_aff_var_on_domain(isl_local_space_copy(space), isl_dim_set, read_index);
    isl_pw_aff *distance = isl_pw_aff_sub(read, isl_pw_aff_var_on_domain(space, isl_dim_set, (unsigned)depth));
    return isl_pw_aff_intersect_domain(distance, isl_map_wrap(pairs));
}

static isl_set *distances(isl_map *pairs, int depth)
{
    return isl_map_range(isl_map_from_pw_aff(distance_within(pairs, depth)));
}

static bool is_short(Analysis *analysis, const Conflict *conflict, const Level *level, int64_t distance)
{
    if (conflict->distances)
        return level->extent->kind != VALUE_INTEGER || distance < level->extent->integer - 1;
    isl_set *iterations = isl_map_domain(access_map(analysis, conflict->write));
    return 2 * (double)distance < box_volume(only_dimension(iterations, level->depth));
}

/* Is the read in one piece of a shift or of a constructor? Its distance may then be close to the whole extent. */
static bool is_piecewise(const Statement *statement, const Conflict *conflict)
{
    return !moves_linearly(statement, conflict->read) || conflict->read->op->region != conflict->write->op->region;
}

/* A distance of more than half the loop is the same as a short one in the other direction: few iterations are that far
 * from the start, and what they read is saved. Returns the other pairs, or NULL. Takes the pairs. */
static isl_map *save_distant(Analysis *analysis, Plan *plan, Conflict *conflict, const Level *level, isl_map *pairs)
{
    isl_pw_aff *distance = distance_within(isl_map_copy(pairs), level->depth);
    isl_pw_aff *extent =
        isl_pw_aff_insert_domain(affine_value(analysis->affine, level->extent), isl_pw_aff_get_domain_space(distance));
    isl_pw_aff *twice = isl_pw_aff_add(isl_pw_aff_copy(distance), distance);
    isl_map *distant = isl_set_unwrap(without_variants(analysis->statement, isl_pw_aff_gt_set(twice, extent)));
    pairs = isl_map_subtract(pairs, isl_map_copy(distant));
    if (is_proved_unrelated(isl_map_copy(distant))) {
        isl_map_free(distant);
        return pairs;
    }
    return save_from(analysis, plan, conflict, level, distant) ? pairs : isl_map_free(pairs);
}

/* For a distance that is the same in all iterations, but known only at run time. Takes the pairs. */
static const Formula *uniform_lag(Analysis *analysis, Plan *plan, Conflict *conflict, const Level *level,
                                  isl_map *pairs)
{
    isl_set *all = distances(isl_map_copy(pairs), level->depth);
    if (isl_set_is_singleton(all) != isl_bool_true || !is_invariant(analysis->statement, level->extent))
        pairs = isl_map_free(pairs);
    else if (is_piecewise(analysis->statement, conflict))
        pairs = save_distant(analysis, plan, conflict, level, pairs);
    isl_set_free(all);
    if (!pairs)
        return NULL;
    return formula_of_function(analysis->affine, isl_set_dim_max(distances(pairs, level->depth), 0),
                               affine_constant(analysis->affine, 0), access_context(analysis, conflict->read));
}

/* How long the stores must wait for this conflict's sake, or NULL. */
static const Formula *lag_for(Analysis *analysis, Plan *plan, Conflict *conflict, const Level *level)
{
    if (conflict->kind != SAME_ARRAY)
        return NULL;
    if (conflict->distances) {
        int64_t distance = conflict->distances[level->depth];
        return is_short(analysis, conflict, level, distance) ? formula_constant(analysis->arena, distance) : NULL;
    }
    Order order = {level, ASCENDING};
    int64_t greatest;
    if (find_greatest(distances(hazard_pairs(analysis, conflict, order), level->depth), &greatest) &&
        is_short(analysis, conflict, level, greatest))
        return formula_constant(analysis->arena, greatest);
    if (plan_saved_slices(analysis, plan, (ConflictList){.items = &conflict, .count = 1}, order))
        return formula_constant(analysis->arena, 0);
    return uniform_lag(analysis, plan, conflict, level, hazard_pairs(analysis, conflict, order));
}

/* The held values are kept by index, so the loops inside must have the same extents in every iteration. */
static bool is_rectangular_inside(const Statement *statement, const Level *level)
{
    for (int i = level->number + 1; i < statement->levels.count; i++) {
        const Level *inner = statement->levels.items[i];
        if (level_contains(level, inner) &&
            (ir_is_defined_inside(inner->extent, level->loop) || inner->depth - level->depth >= IR_MAX_RANK))
            return false;
    }
    return true;
}

bool plan_window(Analysis *analysis, Plan *plan, ConflictList hazards, const Level *level)
{
    const Statement *statement = analysis->statement;
    if (statement->carries_scalars || statement->effects.jumps || !is_rectangular_inside(statement, level))
        return false;
    int slices_before = plan->slices.count;
    const Formula *lag = formula_constant(analysis->arena, 0);
    for (int i = 0; i < hazards.count && lag; i++)
        lag = formula_op(analysis->arena, OP_MAX, lag, lag_for(analysis, plan, hazards.items[i], level));
    if (!lag) {
        plan->slices.count = slices_before;
        return false;
    }
    plan->levels[level->number].traversal = RUN_WINDOW;
    plan->levels[level->number].lag = lag;
    for (int i = slices_before; i < plan->slices.count; i++)
        plan->slices.items[i].serves_window = plan->slices.items[i].first || plan->slices.items[i].last;
    return true;
}

/* NULL unless the statement is one nest, whose extents are known before it starts. */
static const Formula *iterations_from(const Statement *statement, int first)
{
    const Formula *count = formula_constant(statement->arena, 1);
    for (int i = first; i < statement->levels.count; i++) {
        const Level *level = statement->levels.items[i];
        if (level->depth != i || !is_invariant(statement, level->extent))
            return NULL;
        count = formula_op(statement->arena, OP_MUL, count, formula_value(statement->arena, level->extent));
    }
    return count;
}

Plan *plan_small_guard(const Analysis *analysis, Plan *plan)
{
    const Statement *statement = analysis->statement;
    if (plan->guard || plan->rung != RUNG_WINDOW)
        return NULL;
    int window = 0;
    while (plan->levels[window].traversal <= RUN_DESCENDING)
        window++;
    const Formula *is_small = formula_op(analysis->arena, OP_LE, iterations_from(statement, window),
                                         formula_constant(analysis->arena, MOST_SMALL_ITERATIONS));
    if (!is_small || plan->levels[window].traversal != RUN_WINDOW)
        return NULL;
    Plan *small = plan_new(analysis, RUNG_WINDOW);
    for (int i = 0; i < statement->levels.count; i++)
        small->levels[i] = plan->levels[i];
    small->levels[window].traversal = RUN_BUFFERED;
    for (int i = 0; i < plan->slices.count; i++)
        if (!plan->slices.items[i].serves_window)
            VECTOR_PUSH(analysis->arena, &small->slices, plan->slices.items[i]);
    return plan_guarded(analysis, (Guard){GUARD_SMALL, is_small, .if_true = small, .if_false = plan});
}
