/* The shapes and lengths of the results of intrinsics, as far as they are constant (F2018 16.9). */
#include "frontend/evaluate/shapes.h"

#include <inttypes.h>

static Expr *argument(const Expr *call, int position)
{
    return call->intrinsic.arguments.items[position];
}

bool refuse_intrinsic_argument(Sema *sema, const Expr *call, int position, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *reason = arena_vformat(sema->arena, format, arguments);
    va_end(arguments);
    const Intrinsic *row = call->intrinsic.row;
    const Expr *argument = call->intrinsic.arguments.items[position];
    const char *keyword =
        is_variadic(row) ? arena_format(sema->arena, "a%d", position + 1) : row->arguments[position].keyword;
    return reject(sema, (argument ? argument : call)->range, "argument '%s' of '%s' %s", keyword, row->name, reason);
}

int constant_dimension(const Expr *call)
{
    int64_t dim = 0;
    bool is_known = expr_integer_value(intrinsic_argument(call, "dim"), &dim);
    return is_known && dim >= 1 && dim <= MAX_RANK ? (int)dim - 1 : -1;
}

static bool check_dim(Sema *sema, const Expr *call)
{
    const Expr *dim = intrinsic_argument(call, "dim");
    int64_t value = 0;
    if (!expr_integer_value(dim, &value))
        return true;
    int rank = argument(call, 0)->rank + (call->intrinsic.row->id == INTRINSIC_SPREAD);
    return (value >= 1 && value <= rank) ||
           reject(sema, dim->range, "argument 'dim' of '%s' must be from 1 to %d, not %" PRId64,
                  call->intrinsic.row->name, rank, value);
}

static void set_vector(Sema *sema, Expr *call, int64_t extent)
{
    set_shape(sema, call, 1, &extent);
}

/* The shape of `array` without one dimension, which is -1 if it is not known. */
static void set_reduced_shape(Sema *sema, Expr *result, const Expr *array, int dimension)
{
    int64_t extents[MAX_RANK];
    for (int d = 0; d < array->rank - 1; d++)
        extents[d] = dimension < 0 ? UNKNOWN_EXTENT : array->extents[d + (d >= dimension)];
    set_shape(sema, result, array->rank - 1, extents);
}

/* SHIFT and BOUNDARY have one value, or one for each line that is shifted. */
static bool check_one_per_line(Sema *sema, const Expr *call, int position)
{
    const Expr *values = argument(call, position);
    if (!values || values->rank == 0)
        return true;
    Expr lines = {0};
    set_reduced_shape(sema, &lines, argument(call, 0), intrinsic_argument(call, "dim") ? constant_dimension(call) : 0);
    if (values->rank != lines.rank)
        return refuse_intrinsic_argument(sema, call, position, "must be a scalar%s%s", lines.rank ? " or " : "",
                                         lines.rank ? spell_rank(sema, lines.rank) : "");
    return check_conformable(sema, &lines, values, "an array and its shifts or boundary");
}

static bool check_inner_extents(Sema *sema, const Expr *call)
{
    const Expr *left = argument(call, 0);
    int64_t first = left->extents[left->rank - 1];
    int64_t second = argument(call, 1)->extents[0];
    return first == UNKNOWN_EXTENT || second == UNKNOWN_EXTENT || first == second ||
           reject(sema, call->range, "the inner extents of the arguments of '%s' differ: %" PRId64 " and %" PRId64,
                  call->intrinsic.row->name, first, second);
}

static bool derive_matmul(Sema *sema, Expr *call)
{
    const Expr *left = argument(call, 0);
    const Expr *right = argument(call, 1);
    if (left->rank > 2 || right->rank > 2 || left->rank + right->rank < 3)
        return reject(sema, call->range,
                      "'matmul' multiplies two matrices, or a matrix and a vector, not ranks %d and %d", left->rank,
                      right->rank);
    int64_t extents[] = {left->extents[0], right->extents[right->rank - 1]};
    set_shape(sema, call, left->rank + right->rank - 2, left->rank == 1 ? &extents[1] : extents);
    return check_inner_extents(sema, call);
}

/* UNKNOWN_EXTENT unless the mask is constant. A scalar mask stands for all of `array`. */
static int64_t count_true(const Expr *mask, const Expr *array)
{
    if (!is_constant(mask))
        return UNKNOWN_EXTENT;
    if (mask->rank == 0)
        return mask->constant.elements->integer ? expr_element_count(array) : 0;
    int64_t count = 0;
    for (int64_t i = expr_element_count(mask) - 1; i >= 0; i--)
        count += mask->constant.elements[i].integer;
    return count;
}

static bool check_enough_elements(Sema *sema, const Expr *call, int position, int64_t needed)
{
    int64_t given = expr_element_count(argument(call, position));
    return given == UNKNOWN_EXTENT || given >= needed ||
           refuse_intrinsic_argument(sema, call, position, "needs %" PRId64 " elements, but has %" PRId64, needed,
                                     given);
}

static bool derive_pack(Sema *sema, Expr *call)
{
    const Expr *vector = argument(call, 2);
    int64_t selected = count_true(argument(call, 1), argument(call, 0));
    set_vector(sema, call, vector ? vector->extents[0] : selected);
    return !vector || check_enough_elements(sema, call, 2, selected);
}

static bool check_order(Sema *sema, const Expr *call)
{
    const Expr *order = argument(call, 3);
    if (order && order->extents[0] != UNKNOWN_EXTENT && order->extents[0] != call->rank)
        return refuse_intrinsic_argument(sema, call, 3, "must have as many elements as 'shape'");
    unsigned seen = 0;
    for (int d = 0; is_constant(order) && d < call->rank; d++) {
        int64_t value = order->constant.elements[d].integer;
        if (value < 1 || value > call->rank || (seen >> value & 1))
            return refuse_intrinsic_argument(sema, call, 3, "must be a permutation of 1 to %d", call->rank);
        seen |= 1U << value;
    }
    return true;
}

static bool derive_reshape(Sema *sema, Expr *call)
{
    const Expr *shape = argument(call, 1);
    const Expr *pad = argument(call, 2);
    if (shape->extents[0] < 1 || shape->extents[0] > MAX_RANK)
        return refuse_intrinsic_argument(sema, call, 1, "must have a constant size from 1 to %d", MAX_RANK);
    int rank = (int)shape->extents[0];
    int64_t extents[MAX_RANK];
    for (int d = 0; d < rank; d++) {
        extents[d] = is_constant(shape) ? shape->constant.elements[d].integer : UNKNOWN_EXTENT;
        if (is_constant(shape) && extents[d] < 0)
            return refuse_intrinsic_argument(sema, call, 1, "cannot have a negative element");
    }
    set_shape(sema, call, rank, extents);
    bool is_padded = pad && expr_element_count(pad) != 0;
    return check_order(sema, call) && (is_padded || check_enough_elements(sema, call, 0, expr_element_count(call)));
}

/* A count that is negative gives none. */
static int64_t known_count(const Expr *count)
{
    int64_t value = 0;
    if (!expr_integer_value(count, &value))
        return UNKNOWN_EXTENT;
    return value < 0 ? 0 : value;
}

static bool derive_spread(Sema *sema, Expr *call)
{
    const Expr *source = argument(call, 0);
    if (source->rank == MAX_RANK)
        return refuse_intrinsic_argument(sema, call, 0, "must have a rank below %d", MAX_RANK);
    int dimension = constant_dimension(call);
    int64_t extents[MAX_RANK];
    for (int d = 0; dimension >= 0 && d <= source->rank; d++)
        extents[d] = d == dimension ? known_count(argument(call, 2)) : source->extents[d - (d > dimension)];
    set_shape(sema, call, source->rank + 1, dimension >= 0 ? extents : NULL);
    return true;
}

static void derive_transfer(Sema *sema, Expr *call)
{
    const Expr *source = argument(call, 0);
    if (call->type.category == TYPE_CHARACTER)
        set_known_length(call, known_length(argument(call, 1)));
    int64_t element = type_size(call->type);
    int64_t bytes = product_if_known(expr_element_count(source), type_size(source->type));
    if (argument(call, 2))
        set_vector(sema, call, known_count(argument(call, 2)));
    else if (argument(call, 1)->rank && (bytes == UNKNOWN_EXTENT || element < 0))
        set_vector(sema, call, UNKNOWN_EXTENT);
    else if (argument(call, 1)->rank)
        set_vector(sema, call, element && bytes ? (bytes - 1) / element + 1 : 0);
}

static bool derive_repeat(Sema *sema, Expr *call)
{
    int64_t copies = 0;
    if (expr_integer_value(argument(call, 1), &copies) && copies < 0)
        return refuse_intrinsic_argument(sema, call, 1, "cannot be negative");
    set_known_length(call, product_if_known(known_length(argument(call, 0)), known_count(argument(call, 1))));
    return true;
}

/* An absent operand does not count, so an optional one leaves the length open. */
static int64_t longest_length(const ExprList *operands)
{
    int64_t longest = 0;
    for (int i = 0; i < operands->count; i++) {
        int64_t length = known_length(operands->items[i]);
        if (length == UNKNOWN_EXTENT || is_whole_with(operands->items[i], ATTR_OPTIONAL))
            return UNKNOWN_EXTENT;
        longest = length > longest ? length : longest;
    }
    return longest;
}

static bool derive_elemental(Sema *sema, Expr *call)
{
    const Intrinsic *row = call->intrinsic.row;
    const ExprList *arguments = &call->intrinsic.arguments;
    if (call->type.category == TYPE_CHARACTER && (row->id == INTRINSIC_MAX || row->id == INTRINSIC_MIN))
        set_known_length(call, longest_length(arguments));
    const char *role = arena_format(sema->arena, "the arguments of '%s'", row->name);
    if (!set_elementwise_shape(sema, call, arguments->items, arguments->count, role))
        return false;
    int defined = defined_position(row);
    if (row->arguments[defined].rules & ARG_DEFINED && call->rank != argument(call, defined)->rank)
        return refuse_intrinsic_argument(sema, call, defined, "is changed, so it must be an array like the others");
    return true;
}

bool derive_intrinsic_shape(Sema *sema, Expr *call)
{
    const Intrinsic *row = call->intrinsic.row;
    if (call->intrinsic.arguments.count == 0 || !argument(call, 0))
        return true;
    const Expr *first = argument(call, 0);
    if (row->result == RESULT_LIKE_FIRST && call->type.category == TYPE_CHARACTER)
        set_known_length(call, known_length(first));
    if (row->class == INTRINSIC_ELEMENTAL || row->class == INTRINSIC_ELEMENTAL_SUBROUTINE)
        return derive_elemental(sema, call);
    if (!check_dim(sema, call))
        return false;
    bool has_dim = intrinsic_argument(call, "dim");
    switch (row->id) {
    case INTRINSIC_LBOUND:
    case INTRINSIC_SHAPE:
    case INTRINSIC_UBOUND:
        if (!has_dim)
            set_vector(sema, call, first->rank);
        return true;
    case INTRINSIC_SIZE:
        return true;
    case INTRINSIC_CSHIFT:
    case INTRINSIC_EOSHIFT:
        set_shape(sema, call, first->rank, first->extents);
        return check_one_per_line(sema, call, 1) && (row->id == INTRINSIC_CSHIFT || check_one_per_line(sema, call, 2));
    case INTRINSIC_DOT_PRODUCT:
        return check_inner_extents(sema, call);
    case INTRINSIC_MATMUL:
        return derive_matmul(sema, call);
    case INTRINSIC_PACK:
        return derive_pack(sema, call);
    case INTRINSIC_UNPACK:
        return set_elementwise_shape(sema, call, call->intrinsic.arguments.items + 1, 2, "a mask and its field") &&
               check_enough_elements(sema, call, 0, count_true(argument(call, 1), call));
    case INTRINSIC_RESHAPE:
        return derive_reshape(sema, call);
    case INTRINSIC_SPREAD:
        return derive_spread(sema, call);
    case INTRINSIC_TRANSFER:
        derive_transfer(sema, call);
        return true;
    case INTRINSIC_TRANSPOSE:
        set_shape(sema, call, 2, (const int64_t[]){first->extents[1], first->extents[0]});
        return true;
    case INTRINSIC_REPEAT:
        return derive_repeat(sema, call);
    case INTRINSIC_TRIM:
        set_known_length(call, UNKNOWN_EXTENT);
        return true;
    default: /* reductions, and what has no DIM and gives a scalar */
        if (has_dim)
            set_reduced_shape(sema, call, first, constant_dimension(call));
        else if (row->id == INTRINSIC_MAXLOC || row->id == INTRINSIC_MINLOC || row->id == INTRINSIC_FINDLOC)
            set_vector(sema, call, first->rank);
        return true;
    }
}
