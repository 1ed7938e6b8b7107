/* The swap rung: a reversal along any dimensions, or a transposition, pairs the iterations of a loop. If every conflict
 * is between partners, both can be computed and then both stored. */
#include "ir/passes/copy/plan/plan.h"

#include <isl/local_space.h>
#include <isl/space.h>

typedef struct {
    Analysis *analysis;
    const Level *levels; /* of one loop, from the first that may be paired */
    int count;
    Pairing *pairings;
} Partners;

static isl_pw_aff *index_in(isl_map *pairs, enum isl_dim_type side, const Level *level)
{
    int position = level->depth + (side == isl_dim_out ? isl_map_dim(pairs, isl_dim_in) : 0);
    return isl_pw_aff_var_on_domain(isl_local_space_from_space(isl_space_wrap(isl_map_get_space(pairs))), isl_dim_set,
                                    (unsigned)position);
}

static const Level *transposed_with(const Partners *partners, int place)
{
    int other = 0;
    while (other == place || partners->pairings[other] != PAIR_TRANSPOSED)
        other++;
    return &partners->levels[other];
}

/* The index at one level of the partner of the update's iteration. */
static isl_pw_aff *partner_index(const Partners *partners, isl_map *pairs, int place)
{
    const Level *level = &partners->levels[place];
    if (partners->pairings[place] != PAIR_MIRRORED)
        return index_in(pairs, isl_dim_in,
                        partners->pairings[place] == PAIR_SAME ? level : transposed_with(partners, place));
    Affine *affine = partners->analysis->affine;
    isl_pw_aff *last = isl_pw_aff_sub(affine_value(affine, level->extent), affine_constant(affine, 1));
    last = isl_pw_aff_insert_domain(last, isl_space_wrap(isl_map_get_space(pairs)));
    return isl_pw_aff_sub(last, index_in(pairs, isl_dim_in, level));
}

/* Takes the pairs. */
static bool are_all_partners(const Partners *partners, isl_map *pairs)
{
    isl_map *same = isl_map_copy(pairs);
    for (int place = 0; place < partners->count; place++)
        same =
            isl_map_equate(same, isl_dim_in, partners->levels[place].depth, isl_dim_out, partners->levels[place].depth);
    pairs = isl_map_subtract(pairs, same);
    bool all = true;
    for (int place = 0; place < partners->count && all; place++) {
        isl_pw_aff *index = index_in(pairs, isl_dim_out, &partners->levels[place]);
        isl_set *strangers = isl_pw_aff_ne_set(index, partner_index(partners, pairs, place));
        all = is_proved_empty(isl_set_intersect(strangers, isl_map_wrap(isl_map_copy(pairs))));
    }
    isl_map_free(pairs);
    return all;
}

static bool pairs_every_conflict(const Partners *partners, ConflictList conflicts)
{
    for (int i = 0; i < conflicts.count; i++)
        if (!are_all_partners(partners,
                              conflict_pairs(partners->analysis, conflicts.items[i], partners->levels->depth)))
            return false;
    return true;
}

static bool crosses_level(const Partners *partners, ConflictList conflicts, int depth)
{
    for (int i = 0; i < conflicts.count; i++) {
        isl_map *pairs = conflict_pairs(partners->analysis, conflicts.items[i], partners->levels->depth);
        isl_map *same = isl_map_equate(isl_map_copy(pairs), isl_dim_in, depth, isl_dim_out, depth);
        if (!is_proved_unrelated(isl_map_subtract(pairs, same)))
            return true;
    }
    return false;
}

/* Every iteration must have a partner, whether or not it updates anything. */
static bool are_equally_long(Analysis *analysis, const Level *first, const Level *second)
{
    Affine *affine = analysis->affine;
    isl_set *unequal = isl_pw_aff_ne_set(affine_value(affine, first->extent), affine_value(affine, second->extent));
    if (analysis->guarded)
        unequal = isl_set_intersect(unequal, isl_set_copy(analysis->guarded));
    return is_proved_empty(affine_restrict(affine, unequal, first->loop->regions[0]->first));
}

static bool find_pairing(Partners *partners, ConflictList conflicts)
{
    int crossed = 0, last = 0;
    for (int place = 0; place < partners->count; place++) {
        if (crosses_level(partners, conflicts, partners->levels[place].depth)) {
            partners->pairings[place] = PAIR_MIRRORED;
            crossed++;
            last = place;
        }
    }
    if (partners->pairings[0] != PAIR_MIRRORED)
        return false;
    if (pairs_every_conflict(partners, conflicts))
        return true;
    partners->pairings[0] = partners->pairings[last] = PAIR_TRANSPOSED;
    return crossed == 2 && are_equally_long(partners->analysis, partners->levels, &partners->levels[last]) &&
           pairs_every_conflict(partners, conflicts);
}

/* Iterations that only meet themselves need no partner; a constant distance has none. */
static bool select_crossing(Analysis *analysis, ConflictList conflicts, const Level *level, ConflictList *crossing)
{
    for (int i = 0; i < conflicts.count; i++) {
        Conflict *conflict = conflicts.items[i];
        if (!level_contains(level, conflict->common))
            continue;
        if (conflict->kind != SAME_ARRAY)
            return false;
        if (!conflict->distances)
            VECTOR_PUSH(analysis->arena, crossing, conflict);
        for (const Level *inner = conflict->common; conflict->distances && inner != level->parent;
             inner = inner->parent)
            if (has_hazard(analysis, conflict, (Order){inner, ASCENDING}) ||
                has_hazard(analysis, conflict, (Order){inner, DESCENDING}))
                return false;
    }
    return true;
}

bool plan_swap(Analysis *analysis, Plan *plan, ConflictList conflicts, const Level *level)
{
    const Statement *statement = analysis->statement;
    const Level *innermost = level_at(statement, level->loop, ir_loop_index_count(level->loop) - 1);
    bool has_inner_loops = innermost->number + 1 < statement->levels.count &&
                           statement->levels.items[innermost->number + 1]->parent == innermost;
    ConflictList crossing = {0};
    if (has_inner_loops || statement->has_side_effects || statement->carries_scalars ||
        level->loop->flags & IR_FLAG(ORDERED) || !select_crossing(analysis, conflicts, level, &crossing))
        return false;
    int count = innermost->depth - level->depth + 1;
    Partners partners = {analysis, level, count, ARENA_ARRAY(analysis->arena, Pairing, count)};
    if (!find_pairing(&partners, crossing))
        return false;
    plan->levels[level->number].traversal = RUN_SWAPPED;
    for (int place = 0; place < count; place++)
        plan->levels[level->number + place].pairing = partners.pairings[place];
    return true;
}
