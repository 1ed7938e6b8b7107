/* Climbs the rungs. Each loop, from the outermost, takes the cheapest traversal that leaves it no hazard. Its choice is
 * free of the others', because a loop matters only to the iterations that agree on all the loops around it. */
#include "ir/passes/copy/plan/plan.h"

enum { MOST_VERSIONS = 4, MOST_VERSIONED_OPS = 1200 };

Plan *plan_new(const Analysis *analysis, Rung rung)
{
    Plan *plan = ARENA_NEW(analysis->arena, Plan);
    plan->rung = rung;
    plan->levels = ARENA_ARRAY(analysis->arena, LevelPlan, analysis->statement->levels.count + 1);
    return plan;
}

Plan *plan_temporary(const Analysis *analysis, Conflict *cause, Order order)
{
    Plan *plan = plan_new(analysis, RUNG_TEMPORARY);
    plan->buffers_all = true;
    plan->cause = cause;
    plan->cause_order = order;
    return plan;
}

static bool is_wholly_saved(const Plan *plan, const Access *read)
{
    for (int i = 0; i < plan->slices.count; i++)
        if (plan->slices.items[i].read == read && !plan->slices.items[i].first && !plan->slices.items[i].last)
            return true;
    return false;
}

ConflictList hazards_in(Analysis *analysis, const Plan *plan, ConflictList conflicts, Order order)
{
    ConflictList hazards = {0};
    for (int i = 0; i < conflicts.count; i++)
        if (!is_wholly_saved(plan, conflicts.items[i]->read) && has_hazard(analysis, conflicts.items[i], order))
            VECTOR_PUSH(analysis->arena, &hazards, conflicts.items[i]);
    return hazards;
}

static void climb(Plan *plan, Rung rung, ConflictList hazards, Order order)
{
    if (rung <= plan->rung)
        return;
    plan->rung = rung;
    plan->cause = hazards.items[0];
    plan->cause_order = order;
}

/* Is the level one that holds back its stores, or inside one? Then nothing in it is a hazard. */
static bool is_delayed(const Plan *plan, const Level *level)
{
    for (; level; level = level->parent)
        if (plan->levels[level->number].traversal > RUN_DESCENDING)
            return true;
    return false;
}

static bool may_descend(const Level *level)
{
    return !(level->loop->flags & IR_FLAG(ORDERED));
}

typedef struct {
    Analysis *analysis;
    ConflictList conflicts;
    Plan *plan;
    int versions;
    Rung highest; /* anything above it becomes a temporary */
} Ladder;

/* The rungs for a loop that has hazards in both directions. Returns a plan that replaces the ladder's, or NULL. */
static Plan *plan_stuck_level(Ladder *ladder, const Level *level, ConflictList upward, ConflictList downward)
{
    Analysis *analysis = ladder->analysis;
    Plan *plan = ladder->plan;
    Order up = {level, ASCENDING}, down = {level, DESCENDING};
    Plan *guarded = plan_value_guard(analysis, ladder->conflicts, level, false, ladder->versions);
    if (guarded)
        return guarded;
    if (plan_swap(analysis, plan, ladder->conflicts, level)) {
        climb(plan, RUNG_SWAP, upward, up);
    } else if (plan_saved_slices(analysis, plan, upward, up)) {
        climb(plan, RUNG_SAVED_SLICE, upward, up);
    } else if (may_descend(level) && plan_saved_slices(analysis, plan, downward, down)) {
        plan->levels[level->number].traversal = RUN_DESCENDING;
        climb(plan, RUNG_SAVED_SLICE, downward, down);
    } else if (plan_window(analysis, plan, upward, level)) {
        climb(plan, RUNG_WINDOW, upward, up);
    } else if (level->parent && !analysis->statement->carries_scalars) {
        plan->levels[level->number].traversal = RUN_BUFFERED;
        climb(plan, RUNG_WINDOW, upward, up);
    } else {
        guarded = plan_value_guard(analysis, ladder->conflicts, level, true, ladder->versions);
        return guarded ? guarded : plan_temporary(analysis, upward.items[0], up);
    }
    return NULL;
}

static Plan *plan_level(Ladder *ladder, const Level *level)
{
    Plan *plan = ladder->plan;
    Order up = {level, ASCENDING}, down = {level, DESCENDING};
    ConflictList upward = hazards_in(ladder->analysis, plan, ladder->conflicts, up);
    ConflictList downward = hazards_in(ladder->analysis, plan, ladder->conflicts, down);
    if (upward.count == 0 && downward.count == 0) {
        plan->levels[level->number].is_independent = true;
        return NULL;
    }
    if (ladder->highest == RUNG_IN_PLACE)
        return upward.count > 0 ? plan_temporary(ladder->analysis, upward.items[0], up)
                                : plan_temporary(ladder->analysis, downward.items[0], down);
    if (upward.count == 0) {
        climb(plan, RUNG_ORDERED, downward, down);
        return NULL;
    }
    if (downward.count == 0 && may_descend(level)) {
        plan->levels[level->number].traversal = RUN_DESCENDING;
        climb(plan, RUNG_ORDERED, upward, up);
        return NULL;
    }
    if (ladder->highest == RUNG_ORDERED)
        return plan_temporary(ladder->analysis, upward.items[0], up);
    Plan *replacement = plan_stuck_level(ladder, level, upward, downward);
    plan->levels[level->number].is_independent = !replacement && plan->slices.count > 0 &&
                                                 hazards_in(ladder->analysis, plan, upward, up).count == 0 &&
                                                 hazards_in(ladder->analysis, plan, downward, down).count == 0;
    return replacement;
}

/* What is left are reads that follow an update within one iteration, or in a later loop of the statement. */
static Plan *plan_sequence(Ladder *ladder)
{
    Plan *plan = ladder->plan;
    Order order = {0};
    ConflictList hazards = hazards_in(ladder->analysis, plan, ladder->conflicts, order);
    for (int i = 0; i < hazards.count; i++) {
        ConflictList hazard = {.items = &hazards.items[i], .count = 1};
        const Level *common = hazards.items[i]->common;
        if (is_delayed(plan, common))
            continue;
        if (common && !ladder->analysis->statement->carries_scalars)
            plan->levels[common->number].buffers_body = true;
        else if (ladder->highest > RUNG_ORDERED && plan_saved_slices(ladder->analysis, plan, hazard, order))
            climb(plan, RUNG_SAVED_SLICE, hazard, order);
        else
            return plan_temporary(ladder->analysis, hazards.items[i], order);
    }
    return NULL;
}

static Plan *climb_ladder(Analysis *analysis, ConflictList conflicts, int versions, Rung highest)
{
    Ladder ladder = {analysis, conflicts, plan_new(analysis, RUNG_IN_PLACE), versions, highest};
    Plan *replacement = NULL;
    for (int i = 0; i < analysis->statement->levels.count && !replacement; i++)
        if (!is_delayed(ladder.plan, analysis->statement->levels.items[i]))
            replacement = plan_level(&ladder, analysis->statement->levels.items[i]);
    if (!replacement)
        replacement = plan_sequence(&ladder);
    return replacement ? replacement : ladder.plan;
}

Plan *plan_conflicts(Analysis *analysis, ConflictList conflicts, int versions)
{
    Plan *plan = climb_ladder(analysis, conflicts, 1, RUNG_ORDERED);
    if (plan->rung != RUNG_TEMPORARY)
        return plan;
    plan = plan_address_guard(analysis, conflicts, versions);
    return plan ? plan : climb_ladder(analysis, conflicts, versions, RUNG_TEMPORARY);
}

static int version_budget(const Statement *statement)
{
    if (statement->values_escape)
        return 1;
    int affordable = MOST_VERSIONED_OPS / (statement->op_count + 1);
    return affordable > MOST_VERSIONS ? MOST_VERSIONS : affordable > 2 ? affordable : 2;
}

Plan *plan_statement(Analysis *analysis, const IrPassOptions *options)
{
    TemporaryPolicy policy = options->temporaries;
    if (policy == TEMPORARIES_ALWAYS || analysis->has_too_many)
        return plan_temporary(analysis, NULL, (Order){0});
    if (policy == TEMPORARIES_OVERLAP)
        return climb_ladder(analysis, analysis->conflicts, 1, RUNG_IN_PLACE);
    int versions = version_budget(analysis->statement);
    Plan *plan = plan_conflicts(analysis, analysis->conflicts, versions);
    plan->resizes = may_resize(analysis, plan);
    bool is_costly = plan->rung > RUNG_ORDERED && !plan->resizes;
    Plan *guarded = is_costly ? plan_fresh_guard(analysis, analysis->conflicts, versions) : NULL;
    if (!guarded && is_costly && versions > 2 && options->optimization_level > 0)
        guarded = plan_small_guard(analysis, plan);
    return plan_column_moves(analysis, guarded ? guarded : plan);
}
