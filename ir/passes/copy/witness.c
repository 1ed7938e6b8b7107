/* Finds a small example of a hazard, and tells it in the programmer's names and subscripts. */
#include "ir/passes/copy/plan.h"

#include <inttypes.h>
#include <isl/id.h>
#include <isl/point.h>
#include <isl/space.h>
#include <isl/val.h>
#include <string.h>

enum { LARGEST_NATURAL_VALUE = 6, NATURAL_EXTENT = 4, MOST_ACCESSES_CHECKED = 16 };

/* Narrows the set if something remains. Takes both. */
static isl_set *prefer(isl_set *set, isl_set *narrower)
{
    bool remains = isl_set_is_empty(narrower) == isl_bool_false;
    isl_set_free(remains ? set : narrower);
    return remains ? narrower : set;
}

static IrValue *parameter_at(isl_set *set, int position)
{
    isl_id *id = isl_set_get_dim_id(set, isl_dim_param, (unsigned)position);
    IrValue *value = isl_id_get_user(id);
    isl_id_free(id);
    return value;
}

static bool is_lower_bound(const IrValue *value)
{
    return value && ir_defined_by(value, OP_REF_LOWER);
}

/* Fixes one coordinate at the first of some natural values that it can take. */
static isl_set *settle(isl_set *set, enum isl_dim_type type, int position, int favourite)
{
    for (int step = 0; step <= LARGEST_NATURAL_VALUE; step++) {
        int value = (favourite + step) % (LARGEST_NATURAL_VALUE + 1);
        isl_set *fixed = isl_set_fix_si(isl_set_copy(set), type, (unsigned)position, value);
        if (isl_set_is_empty(fixed) == isl_bool_false)
            return prefer(set, fixed);
        isl_set_free(fixed);
    }
    return set;
}

static isl_point *natural_point(isl_set *set, int rank)
{
    for (int d = 0; d < 2 * rank; d++)
        set = prefer(set, isl_set_lower_bound_si(isl_set_copy(set), isl_dim_set, (unsigned)d, 0));
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < isl_set_dim(set, isl_dim_param); i++)
            if (is_lower_bound(parameter_at(set, i)) == (pass == 0))
                set = settle(set, isl_dim_param, i, pass == 0 ? 1 : NATURAL_EXTENT);
    for (int d = 0; d < 2 * rank; d++)
        set = settle(set, isl_dim_set, d, 0);
    return isl_set_sample_point(set);
}

static int64_t coordinate(isl_point *point, enum isl_dim_type type, int position)
{
    isl_val *value = isl_point_get_coordinate_val(point, type, position);
    int64_t number = isl_val_get_num_si(value);
    isl_val_free(value);
    return number;
}

/* The pairs of an element that is lost and the element whose new value needs it, both as subscripts. */
static isl_set *lost_and_reader(Analysis *analysis, Conflict *conflict, Order order)
{
    isl_map *pairs = hazard_pairs(analysis, conflict, order);
    isl_map *updates = access_map(analysis, conflict->write);
    if (level_of(analysis->statement, conflict->read->op) != level_of(analysis->statement, conflict->write->op)) {
        isl_map_free(updates);
        updates = access_map(analysis, conflict->read);
    }
    pairs = isl_map_apply_range(isl_map_apply_domain(pairs, access_map(analysis, conflict->write)), updates);
    if (order.level) {
        isl_map *same = isl_map_identity(isl_map_get_space(pairs));
        isl_map *different = isl_map_subtract(isl_map_copy(pairs), same);
        return isl_set_flatten(prefer(isl_map_wrap(pairs), isl_map_wrap(different)));
    }
    return isl_set_flatten(isl_map_wrap(pairs));
}

/* Empty if the op that made the ref does not say. */
static IrShape stated_shape(IrValue *ref)
{
    if (ir_defined_by(ref, OP_BUFFER_ALLOC) || ir_defined_by(ref, OP_ALLOCATE))
        return ir_requested_shape(ref->op);
    IrShape shape = {0};
    for (int d = 0; ir_defined_by(ref, OP_ARRAY_REF) && d < ref->type.rank; d++) {
        shape.lowers[d] = ir_operand(ref->op, 2 + 3 * d);
        shape.extents[d] = ir_operand(ref->op, 3 + 3 * d);
    }
    return shape;
}

static isl_set *keep_in_bounds(Analysis *analysis, isl_set *examples, AccessList accesses)
{
    for (int i = 0; i < accesses.count && i < MOST_ACCESSES_CHECKED; i++) {
        const Access *access = accesses.items[i];
        if (!access->ref || !is_invariant(analysis->statement, access->ref))
            continue;
        IrShape shape = stated_shape(access->ref);
        for (int d = 0; d < access->ref->type.rank; d++)
            if (!shape.extents[d])
                shape.extents[d] = existing_extent(analysis->statement, access->ref, d);
        isl_set *valid = in_bounds_parameters(analysis, access, access_map(analysis, access), shape.extents);
        examples = isl_set_coalesce(isl_set_intersect_params(examples, valid));
    }
    return examples;
}

/* The analysis knows only the range of a shift count. An example needs one that the shift really gives. */
static isl_set *keep_true_remainders(Affine *affine, isl_set *examples)
{
    isl_set *original = isl_set_copy(examples);
    for (int i = 0; i < isl_set_dim(original, isl_dim_param); i++) {
        IrValue *remainder = parameter_at(original, i);
        if (!remainder || !ir_defined_by(remainder, OP_MODULO))
            continue;
        isl_set *possible = isl_set_complement(affine_universe(affine));
        for (int period = -1; period <= 1; period++) {
            isl_pw_aff *start =
                isl_pw_aff_mul(affine_value(affine, ir_operand(remainder->op, 1)), affine_constant(affine, period));
            isl_pw_aff *rest = isl_pw_aff_sub(affine_value(affine, ir_operand(remainder->op, 0)), start);
            possible = isl_set_union(possible, isl_pw_aff_eq_set(affine_value(affine, remainder), rest));
        }
        examples = isl_set_coalesce(isl_set_intersect_params(examples, possible));
    }
    isl_set_free(original);
    return examples;
}

/* A lower bound that is not constant is taken to be 1, unless the example has given it a value. */
static int64_t lower_bound_in(isl_point *point, isl_set *space, IrValue *ref, int dimension)
{
    IrValue *lower = stated_shape(ref).lowers[dimension];
    for (int i = 0; i < isl_set_dim(space, isl_dim_param); i++) {
        IrValue *value = parameter_at(space, i);
        if (value == lower || (is_lower_bound(value) && value->op->immediate == dimension &&
                               positions_owner(ir_operand(value->op, 0)) == positions_owner(ref)))
            return coordinate(point, isl_dim_param, i);
    }
    return lower && lower->kind == VALUE_INTEGER ? lower->integer : 1;
}

static const char *subscripts_text(Arena *arena, isl_point *point, isl_set *space, IrValue *ref, int first)
{
    const char *text = "";
    for (int d = 0; d < ref->type.rank; d++)
        text = arena_format(arena, "%s%s%" PRId64, text, d > 0 ? "," : "",
                            coordinate(point, isl_dim_set, first + d) + lower_bound_in(point, space, ref, d));
    return text;
}

static const char *sizes_text(Arena *arena, isl_point *point, isl_set *set)
{
    const char *text = "";
    for (int i = 0; i < isl_set_dim(set, isl_dim_param); i++) {
        IrValue *value = parameter_at(set, i);
        const char *name = value_text(arena, value);
        int64_t number = coordinate(point, isl_dim_param, i);
        if (name && !(is_lower_bound(value) && number == 1) &&
            isl_set_involves_dims(set, isl_dim_param, (unsigned)i, 1) == isl_bool_true)
            text = arena_format(arena, "%s%s%s = %" PRId64 ", ", text, *text ? "" : "for ", name, number);
    }
    return text;
}

const char *find_witness(Analysis *analysis, Conflict *conflict, Order order, const char *array)
{
    Arena *arena = analysis->arena;
    IrValue *ref = conflict->write->ref;
    if (ref->type.rank == 0)
        return NULL;
    isl_set *examples = lost_and_reader(analysis, conflict, order);
    examples = keep_true_remainders(analysis->affine, examples);
    examples = keep_in_bounds(analysis, examples, analysis->statement->writes);
    examples = keep_in_bounds(analysis, examples, analysis->statement->reads);
    isl_point *point = natural_point(isl_set_copy(examples), ref->type.rank);
    const char *text = NULL;
    if (isl_point_is_void(point) == isl_bool_false) {
        const char *lost = subscripts_text(arena, point, examples, ref, 0);
        const char *reader = subscripts_text(arena, point, examples, ref, ref->type.rank);
        bool is_certain = is_affine_access(analysis, conflict->write) && is_affine_access(analysis, conflict->read);
        text = arena_format(arena, "%s%s(%s) %s overwritten before %s%s", sizes_text(arena, point, examples), array,
                            lost, is_certain ? "is" : "may be",
                            strcmp(lost, reader) != 0 ? arena_format(arena, "%s(%s) reads it", array, reader)
                                                      : "it is read",
                            is_certain ? "" : " (the subscripts are known only at run time)");
    }
    isl_point_free(point);
    isl_set_free(examples);
    return text;
}
