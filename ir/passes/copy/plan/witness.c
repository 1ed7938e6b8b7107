/* Finds a small example of a hazard, and tells it in the programmer's names and subscripts. */
#include "ir/passes/copy/plan/plan.h"
#include "ir/passes/copy/plan/trial.h"

#include <inttypes.h>
#include <isl/id.h>
#include <isl/point.h>
#include <isl/space.h>
#include <isl/val.h>
#include <string.h>

enum { MOST_ACCESSES_CHECKED = 16, MOST_UNKNOWNS = 32, MOST_ATTEMPTS = 300, NATURAL_VALUES = 10 };

/* What each kind of coordinate is tried as, in turn. */
static const int natural_sizes[NATURAL_VALUES] = {4, 5, 6, 0, 1, 2, 3, -1, -2, -3};
static const int natural_lower_bounds[NATURAL_VALUES] = {1, 2, 3, 4, 5, 6, 0, -1, -2, -3};

typedef struct {
    Analysis *analysis;
    IrValue *array;      /* with the bounds that the text uses */
    bool is_write_exact; /* else isl does not keep the two elements inside the array */
    AccessList accesses; /* those that must stay in bounds */
    IrValueList unknowns;
    Trial trial;
    int attempts_left;
} WitnessSearch;

/* Narrows the set if something remains. Takes both. */
static isl_set *prefer(isl_set *set, isl_set *narrower)
{
    bool remains = isl_set_is_empty(narrower) == isl_bool_false;
    isl_set_free(remains ? set : narrower);
    return remains ? narrower : set;
}

static bool is_lower_bound(const IrValue *value)
{
    return ir_defined_by(value, OP_REF_LOWER);
}

static int64_t coordinate(isl_point *point, enum isl_dim_type type, int position)
{
    isl_val *value = isl_point_get_coordinate_val(point, type, position);
    int64_t number = isl_val_get_num_si(value);
    isl_val_free(value);
    return number;
}

/* ---- The candidates */

/* The pairs of an element that is lost and the element whose new value needs it, both as positions. */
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

/* A bound or an extent is NULL if no value stands for it. */
static IrShape known_shape(const Statement *statement, IrValue *ref)
{
    if (ir_defined_by(ref, OP_BUFFER_ALLOC) || ir_defined_by(ref, OP_ALLOCATE) || ir_defined_by(ref, OP_ARRAY_REF))
        return ir_requested_shape(ref->op);
    IrShape shape = {0};
    for (int d = 0; d < ref->type.rank; d++) {
        shape.lowers[d] = ir_defined_by(ref, OP_REBOUND) ? ir_operand(ref->op, 1 + d) : NULL;
        shape.extents[d] = existing_extent(statement, ref, d);
    }
    return shape;
}

static isl_set *keep_in_bounds(WitnessSearch *search, isl_set *examples, AccessList accesses)
{
    Analysis *analysis = search->analysis;
    for (int i = 0; i < accesses.count && i < MOST_ACCESSES_CHECKED; i++) {
        const Access *access = accesses.items[i];
        if (!access->ref || !is_invariant(analysis->statement, access->ref))
            continue;
        IrShape shape = known_shape(analysis->statement, access->ref);
        isl_set *valid = in_bounds_parameters(analysis, access, access_map(analysis, access), shape.extents);
        examples = isl_set_coalesce(isl_set_intersect_params(examples, valid));
        VECTOR_PUSH(analysis->arena, &search->accesses, access);
    }
    return examples;
}

/* The text could not name a count, as of PACK's mask, and nothing says which counts are possible. */
static bool has_unnamed_count(IrValueList unknowns)
{
    for (int i = 0; i < unknowns.count; i++)
        if (ir_defined_by(unknowns.items[i], OP_DO) && !unknowns.items[i]->name)
            return true;
    return false;
}

/* Makes a parameter of all that the example depends on, also through arithmetic that isl does not follow. */
static isl_set *find_unknowns(WitnessSearch *search, isl_set *examples)
{
    const Statement *statement = search->analysis->statement;
    IrValueList found = {0};
    for (int i = 0; i < isl_set_dim(examples, isl_dim_param); i++)
        if (isl_set_involves_dims(examples, isl_dim_param, (unsigned)i, 1) == isl_bool_true)
            add_unknowns(statement, &found, parameter_at(examples, i));
    for (int i = 0; i < search->accesses.count; i++)
        for (int d = 0; d < search->accesses.items[i]->ref->type.rank; d++)
            add_unknowns(statement, &found, search->accesses.items[i]->positions[d].value);
    IrShape shape = known_shape(statement, search->array);
    for (int d = 0; d < search->array->type.rank; d++)
        if (shape.lowers[d])
            add_unknowns(statement, &found, shape.lowers[d]);
    if (found.count > MOST_UNKNOWNS || has_unnamed_count(found))
        return isl_set_free(examples);
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < found.count; i++)
            if (is_lower_bound(found.items[i]) == (pass == 0))
                VECTOR_PUSH(statement->arena, &search->unknowns, found.items[i]);
    for (int i = 0; i < found.count; i++)
        examples = isl_set_intersect_params(examples,
                                            isl_pw_aff_domain(affine_value(search->analysis->affine, found.items[i])));
    return examples;
}

/* ---- Choosing one. These take the set, and give NULL if no example is left. */

static isl_set *fix_parameter(isl_set *set, int position, int64_t number)
{
    if (!set)
        return NULL;
    set = isl_set_fix_val(set, isl_dim_param, (unsigned)position, isl_val_int_from_si(isl_set_get_ctx(set), number));
    return isl_set_is_empty(set) == isl_bool_false ? set : isl_set_free(set);
}

static isl_set *within_array(const WitnessSearch *search, isl_set *set)
{
    IrShape shape = known_shape(search->trial.statement, search->array);
    int rank = search->array->type.rank;
    for (int d = 0; set && d < 2 * rank; d++) {
        int64_t extent;
        set = isl_set_lower_bound_si(set, isl_dim_set, (unsigned)d, 0);
        if (shape.extents[d % rank] && trial_value(&search->trial, shape.extents[d % rank], &extent))
            set = isl_set_upper_bound_val(set, isl_dim_set, (unsigned)d,
                                          isl_val_int_from_si(search->analysis->affine->isl, extent - 1));
    }
    return isl_set_is_empty(set) == isl_bool_false ? set : isl_set_free(set);
}

/* Of a remainder or a product, isl knows at most the range. */
static isl_set *confirm(WitnessSearch *search, isl_set *set)
{
    if (!search->is_write_exact)
        set = within_array(search, set);
    for (int i = 0; set && i < isl_set_dim(set, isl_dim_param); i++) {
        int64_t number;
        if (trial_value(&search->trial, parameter_at(set, i), &number))
            set = fix_parameter(set, i, number);
    }
    for (int i = 0; set && i < search->accesses.count; i++) {
        const Access *access = search->accesses.items[i];
        if (strays_in_trial(&search->trial, access, known_shape(search->trial.statement, access->ref).extents))
            set = isl_set_free(set);
    }
    return set;
}

static int64_t sample_parameter(isl_set *set, int position)
{
    isl_point *point = isl_set_sample_point(isl_set_copy(set));
    int64_t number = coordinate(point, isl_dim_param, position);
    isl_point_free(point);
    return number;
}

/* A variable may have been loaded twice, and the text can give it only one value. */
static const Binding *namesake(const WitnessSearch *search, int index)
{
    Arena *arena = search->analysis->arena;
    const char *name = value_text(arena, search->unknowns.items[index]);
    for (int i = 0; name && i < index; i++) {
        const char *other = value_text(arena, search->unknowns.items[i]);
        if (other && strcmp(name, other) == 0)
            return &search->trial.bindings.items[i];
    }
    return NULL;
}

/* Tries the natural values for the next unknown, and then any that isl allows. */
static isl_set *bind_unknowns(WitnessSearch *search, isl_set *set)
{
    Trial *trial = &search->trial;
    if (!set || trial->bindings.count == search->unknowns.count)
        return confirm(search, set);
    IrValue *unknown = search->unknowns.items[trial->bindings.count];
    isl_id *id = affine_id(search->analysis->affine, unknown);
    int position = isl_set_find_dim_by_id(set, isl_dim_param, id);
    isl_id_free(id);
    const int *natural = is_lower_bound(unknown) ? natural_lower_bounds : natural_sizes;
    isl_set *found = NULL;
    for (int i = 0; i <= NATURAL_VALUES && !found && position >= 0 && search->attempts_left-- > 0; i++) {
        int64_t number = i < NATURAL_VALUES ? natural[i] : sample_parameter(set, position);
        const Binding *earlier = namesake(search, trial->bindings.count);
        if (earlier && earlier->number != number)
            continue;
        VECTOR_PUSH(search->analysis->arena, &trial->bindings, (Binding){unknown, number});
        found = bind_unknowns(search, fix_parameter(isl_set_copy(set), position, number));
        trial->bindings.count -= !found;
    }
    isl_set_free(set);
    return found;
}

/* The first elements that will do. */
static isl_point *first_point(isl_set *set)
{
    for (int d = 0; d < isl_set_dim(set, isl_dim_set); d++)
        set = prefer(set, isl_set_lower_bound_si(isl_set_copy(set), isl_dim_set, (unsigned)d, 0));
    return isl_set_sample_point(isl_set_is_bounded(set) == isl_bool_true ? isl_set_lexmin(set) : set);
}

/* ---- The text */

/* A lower bound that nothing depends on is taken to be 1. */
static int64_t lower_bound_in(const Trial *trial, IrValue *ref, int dimension)
{
    const IrValue *lower = known_shape(trial->statement, ref).lowers[dimension];
    for (int i = 0; !lower && i < trial->bindings.count; i++) {
        const IrValue *value = trial->bindings.items[i].value;
        if (is_lower_bound(value) && value->op->immediate == dimension &&
            positions_owner(ir_operand(value->op, 0)) == positions_owner(ref))
            lower = value;
    }
    int64_t number;
    return lower && trial_value(trial, lower, &number) ? number : 1;
}

static const char *subscripts_text(const Trial *trial, isl_point *point, IrValue *ref, int first)
{
    const char *text = "";
    for (int d = 0; d < ref->type.rank; d++)
        text = arena_format(trial->statement->arena, "%s%s%" PRId64, text, d > 0 ? "," : "",
                            coordinate(point, isl_dim_set, first + d) + lower_bound_in(trial, ref, d));
    return text;
}

static const char *sizes_text(const WitnessSearch *search)
{
    Arena *arena = search->analysis->arena;
    const char *text = "";
    for (int i = 0; i < search->unknowns.count; i++) {
        const char *name = value_text(arena, search->unknowns.items[i]);
        int64_t number = search->trial.bindings.items[i].number;
        if (name && !namesake(search, i) && !(is_lower_bound(search->unknowns.items[i]) && number == 1))
            text = arena_format(arena, "%s%s%s = %" PRId64 ", ", text, *text ? "" : "for ", name, number);
    }
    return text;
}

/* The view that has the bounds which the programmer gave the array. What a reallocation loses has the old ones. */
static IrValue *declared_view(IrValue *ref, const char *array)
{
    if (ir_defined_by(ref, OP_FIT))
        return ir_operand(ref->op, 0);
    IR_EACH_USE (use, ref) {
        if (use->user->opcode != OP_REBOUND)
            continue;
        IR_EACH_USE (mention, ir_result(use->user))
            if (mention->user->opcode == OP_DECLARE && mention->user->name && strcmp(mention->user->name, array) == 0)
                return ir_result(use->user);
    }
    return ref;
}

static const char *witness_text(const WitnessSearch *search, isl_point *point, const char *array, bool is_certain)
{
    IrValue *ref = search->array;
    Arena *arena = search->analysis->arena;
    const char *lost = subscripts_text(&search->trial, point, ref, 0);
    const char *reader = subscripts_text(&search->trial, point, ref, ref->type.rank);
    return arena_format(
        arena, "%s%s(%s) %s overwritten before %s%s", sizes_text(search), array, lost, is_certain ? "is" : "may be",
        strcmp(lost, reader) != 0 ? arena_format(arena, "%s(%s) reads it", array, reader) : "it is read",
        is_certain ? "" : " (the subscripts are known only at run time)");
}

/* Where isl does not follow a subscript, any element is a fair example only if data can lead there. A counter, as of
 * PACK, cannot go everywhere. */
static bool may_be_anywhere(WitnessSearch *search, const Access *access)
{
    return !search->analysis->statement->carries_scalars && depends_on_data(&search->trial, access);
}

/* The elements that EOSHIFT drops from a section must be in bounds too, but no access shows where they lie. The
 * frontend names the `if` of such a shift. */
static bool drops_elements(const Statement *statement)
{
    for (int i = 0; i < statement->levels.count; i++)
        IR_EACH_NESTED_OP (op, statement->levels.items[i]->loop->regions[0])
            if (op->opcode == OP_IF && op->name)
                return true;
    return false;
}

const char *find_witness(Analysis *analysis, Conflict *conflict, Order order, const char *array)
{
    IrValue *ref = declared_view(conflict->write->ref, array);
    if (ref->type.rank == 0 || drops_elements(analysis->statement))
        return NULL;
    WitnessSearch search = {analysis, ref, .trial = {analysis->statement}, .attempts_left = MOST_ATTEMPTS};
    isl_set *examples = lost_and_reader(analysis, conflict, order);
    search.is_write_exact = is_affine_access(analysis, conflict->write);
    bool is_read_exact = is_affine_access(analysis, conflict->read);
    examples = keep_in_bounds(&search, examples, analysis->statement->writes);
    examples = keep_in_bounds(&search, examples, analysis->statement->reads);
    isl_point *point = first_point(bind_unknowns(&search, find_unknowns(&search, examples)));
    bool is_fair = isl_point_is_void(point) == isl_bool_false &&
                   (search.is_write_exact || may_be_anywhere(&search, conflict->write)) &&
                   (is_read_exact || may_be_anywhere(&search, conflict->read));
    const char *text = is_fair ? witness_text(&search, point, array, search.is_write_exact && is_read_exact) : NULL;
    isl_point_free(point);
    return isl_ctx_last_error(analysis->affine->isl) == isl_error_quota ? NULL : text;
}
