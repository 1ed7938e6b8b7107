/* Accesses and conflicts as isl maps, and the measures that the rungs take of them. */
#include "ir/passes/copy/plan/conflict.h"

#include <isl/id.h>
#include <isl/ilp.h>
#include <isl/space.h>
#include <isl/val.h>

static const double UNBOUNDED_LENGTH = 1e12;

Affine *analysis_affine(Analysis *analysis)
{
    if (!analysis->affine)
        analysis->affine = affine_new(analysis->arena);
    return analysis->affine;
}

static isl_map *keep(Analysis *analysis, isl_map *map)
{
    VECTOR_PUSH(analysis->arena, &analysis->owned, map);
    return map;
}

static isl_map *within_guards(const Analysis *analysis, isl_map *map)
{
    return analysis->guarded ? isl_map_intersect_params(map, isl_set_copy(analysis->guarded)) : map;
}

isl_set *without_variants(const Statement *statement, isl_set *set)
{
    for (int i = isl_set_dim(set, isl_dim_param) - 1; i >= 0; i--)
        if (!parameter_at(set, i) || !is_invariant(statement, parameter_at(set, i)))
            set = isl_set_project_out(set, isl_dim_param, (unsigned)i, 1);
    return set;
}

static isl_map *move_parameter(isl_map *map, isl_id *id, enum isl_dim_type to, int position)
{
    int from = isl_map_find_dim_by_id(map, isl_dim_param, id);
    isl_id_free(id);
    if (from < 0)
        return isl_map_free(map);
    map = isl_map_move_dims(map, to, (unsigned)position, isl_dim_param, (unsigned)from, 1);
    return isl_map_reset_tuple_id(map, to);
}

static isl_id *position_id(Affine *affine, int dimension)
{
    return isl_id_alloc(affine->isl, arena_format(affine->arena, "position%d", dimension), NULL);
}

static isl_map *model_access(Analysis *analysis, const Access *access)
{
    Affine *affine = analysis_affine(analysis);
    const Level *innermost = level_of(analysis->statement, access->op);
    int rank = access->ref->type.rank;
    isl_set *set = affine_universe(affine);
    for (const Level *level = innermost; level; level = level->parent)
        set = isl_set_intersect(set, isl_pw_aff_domain(affine_value(affine, level->index)));
    for (int d = 0; d < rank; d++) {
        isl_pw_aff *position = isl_pw_aff_param_on_domain_id(affine_universe(affine), position_id(affine, d));
        set = isl_set_intersect(set, isl_pw_aff_eq_set(position, affine_value(affine, access->positions[d].value)));
    }
    isl_map *map = isl_map_from_range(isl_set_from_params(affine_restrict(affine, set, access->op)));
    for (const Level *level = innermost; level; level = level->parent)
        map = move_parameter(map, affine_id(affine, level->index), isl_dim_in, 0);
    for (int d = 0; d < rank; d++)
        map = move_parameter(map, position_id(affine, d), isl_dim_out, d);
    return isl_map_coalesce(isl_set_unwrap(without_variants(analysis->statement, isl_map_wrap(map))));
}

/* ---- Bounds */

static bool has_unknown_lower_bound(isl_map *map)
{
    isl_set *parameters = isl_set_universe(isl_space_params(isl_map_get_space(map)));
    bool found = false;
    for (int i = 0; i < isl_set_dim(parameters, isl_dim_param) && !found; i++)
        found = parameter_at(parameters, i) && ir_defined_by(parameter_at(parameters, i), OP_REF_LOWER);
    isl_set_free(parameters);
    return found;
}

static bool runs_in_every_iteration(const Statement *statement, const IrOp *op)
{
    for (const Level *level = level_of(statement, op); level; level = level->parent)
        if (!is_invariant(statement, level->extent))
            return false;
    for (; op->region != statement->merge->region; op = ir_parent(op))
        if (ir_parent(op)->opcode != OP_ARRAY_LOOP)
            return false;
    return !statement->effects.may_stop && !statement->effects.jumps;
}

isl_set *in_bounds_parameters(Analysis *analysis, const Access *access, isl_map *map, IrValue *const *extents)
{
    isl_set *valid = affine_universe(analysis->affine);
    bool is_certain =
        runs_in_every_iteration(analysis->statement, access->op) && isl_map_is_single_valued(map) == isl_bool_true;
    for (int d = 0; is_certain && d < access->ref->type.rank; d++) {
        isl_set *positions = only_dimension(isl_map_range(isl_map_copy(map)), d);
        isl_pw_aff *lowest = isl_set_dim_min(isl_set_copy(positions), 0);
        valid = isl_set_subtract(valid, isl_pw_aff_lt_set(lowest, affine_constant(analysis->affine, 0)));
        if (extents[d]) {
            isl_pw_aff *highest = isl_set_dim_max(isl_set_copy(positions), 0);
            valid = isl_set_subtract(valid, isl_pw_aff_ge_set(highest, affine_value(analysis->affine, extents[d])));
        }
        isl_set_free(positions);
    }
    isl_map_free(map);
    return isl_set_coalesce(valid);
}

/* Staying inside the array says much about a lower bound that is not known: in h = h(size(h):1:-1) it must be 1.
 * Declared extents are not trusted, since old programs overrun them. Takes the map. */
static isl_map *assume_in_bounds(Analysis *analysis, const Access *access, isl_map *map)
{
    if (!has_unknown_lower_bound(map))
        return map;
    IrValue *extents[IR_MAX_RANK];
    for (int d = 0; d < access->ref->type.rank; d++)
        extents[d] = existing_extent(analysis->statement, access->ref, d);
    isl_set *valid = in_bounds_parameters(analysis, access, isl_map_copy(map), extents);
    return isl_map_coalesce(isl_map_intersect_params(map, valid));
}

/* ---- Conflicts */

isl_map *access_map(Analysis *analysis, const Access *access)
{
    isl_map *map = pointer_map_get(&analysis->access_maps, access);
    if (!map) {
        map = keep(analysis, assume_in_bounds(analysis, access, model_access(analysis, access)));
        pointer_map_put(analysis->arena, &analysis->access_maps, access, map);
    }
    return within_guards(analysis, isl_map_copy(map));
}

isl_set *access_context(Analysis *analysis, const Access *access)
{
    return isl_set_coalesce(isl_set_remove_divs(isl_map_params(access_map(analysis, access))));
}

bool is_affine_access(Analysis *analysis, const Access *access)
{
    isl_map *map = access_map(analysis, access);
    bool is_function = isl_map_is_single_valued(map) == isl_bool_true;
    isl_map_free(map);
    return is_function;
}

isl_map *conflict_pairs(Analysis *analysis, Conflict *conflict, int depth)
{
    if (!conflict->relation) {
        isl_set *guarded = analysis->guarded;
        analysis->guarded = NULL;
        isl_map *readers = isl_map_reverse(access_map(analysis, conflict->read));
        conflict->relation = keep(analysis, isl_map_apply_range(access_map(analysis, conflict->write), readers));
        analysis->guarded = guarded;
    }
    isl_map *pairs = within_guards(analysis, isl_map_copy(conflict->relation));
    for (int outer = 0; outer < depth; outer++)
        pairs = isl_map_equate(pairs, isl_dim_in, outer, isl_dim_out, outer);
    return pairs;
}

isl_map *hazard_pairs(Analysis *analysis, Conflict *conflict, Order order)
{
    if (!order.level)
        return conflict_pairs(analysis, conflict, level_count(conflict->common));
    int depth = order.level->depth;
    isl_map *pairs = conflict_pairs(analysis, conflict, depth);
    return order.direction == ASCENDING ? isl_map_order_lt(pairs, isl_dim_in, depth, isl_dim_out, depth)
                                        : isl_map_order_gt(pairs, isl_dim_in, depth, isl_dim_out, depth);
}

/* ---- Measures */

bool is_proved_unrelated(isl_map *map)
{
    return is_proved_empty(isl_map_wrap(map));
}

isl_set *only_dimension(isl_set *set, int dimension)
{
    int count = isl_set_dim(set, isl_dim_set);
    if (count < 0)
        return isl_set_free(set);
    set = isl_set_project_out(set, isl_dim_set, (unsigned)dimension + 1, (unsigned)(count - dimension - 1));
    return isl_set_project_out(set, isl_dim_set, 0, (unsigned)dimension);
}

bool find_greatest(isl_set *set, int64_t *greatest)
{
    /* This is over all values of the parameters. Projecting them out first can take minutes. */
    isl_val *value = isl_set_dim_max_val(set, 0);
    bool is_empty = isl_val_is_nan(value) == isl_bool_true;
    bool found = isl_val_is_int(value) == isl_bool_true && isl_val_cmp_si(value, INT64_MAX / 4) < 0;
    *greatest = found ? isl_val_get_num_si(value) : 0;
    isl_val_free(value);
    return found || is_empty;
}

double box_volume(isl_set *set)
{
    double volume = set ? 1 : __builtin_inf();
    for (int d = 0; d < isl_set_dim(set, isl_dim_set); d++) {
        isl_set *side = only_dimension(isl_set_copy(set), d);
        isl_set *gaps = isl_map_deltas(isl_map_from_domain_and_range(isl_set_copy(side), side));
        int64_t longest;
        volume *= find_greatest(gaps, &longest) ? (double)longest + 1 : UNBOUNDED_LENGTH;
    }
    isl_set_free(set);
    return volume;
}
