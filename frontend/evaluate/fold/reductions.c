/* Folding of reductions, searches and matrix products. Elements are taken in array element order. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/evaluate/shapes.h"

#include <math.h>
#include <string.h>

enum { MOST_PRODUCTS = 1 << 27 };

typedef struct {
    Sema *sema;
    const Expr *call, *array, *mask;
    IntrinsicId id;
    Lines lines;
    Fault fault;
} Reduction;

static bool is_selected(const Reduction *reduction, int64_t index)
{
    return !reduction->mask || element_at(reduction->mask, index).integer;
}

static Scalar identity(const Reduction *reduction)
{
    Type type = reduction->call->type;
    if (reduction->id != INTRINSIC_PRODUCT && reduction->id != INTRINSIC_ALL)
        return (Scalar){.integer = reduction->id == INTRINSIC_IALL ? -1 : 0};
    if (type.category == TYPE_COMPLEX)
        return complex_scalar(reduction->sema->arena, type.kind, 1, 0);
    return type.category == TYPE_REAL ? real_scalar(type.kind, 1) : (Scalar){.integer = 1};
}

static Scalar combine(Reduction *reduction, Operator op, Scalar left, Scalar right)
{
    return scalar_operate(reduction->sema->arena, op, reduction->call->type, left, right, &reduction->fault);
}

static Scalar accumulate(Reduction *reduction, Scalar total, Scalar value)
{
    switch (reduction->id) {
    case INTRINSIC_ALL:
    case INTRINSIC_IALL:
        return (Scalar){.integer = total.integer & value.integer};
    case INTRINSIC_ANY:
    case INTRINSIC_IANY:
        return (Scalar){.integer = total.integer | value.integer};
    case INTRINSIC_PARITY:
    case INTRINSIC_IPARITY:
        return (Scalar){.integer = total.integer ^ value.integer};
    case INTRINSIC_PRODUCT:
        return combine(reduction, OPERATOR_MULTIPLY, total, value);
    default:
        return combine(reduction, OPERATOR_ADD, total, value);
    }
}

static Scalar total_of(Reduction *reduction, int64_t line)
{
    Scalar total = identity(reduction);
    for (int64_t i = 0; i < reduction->lines.length; i++) {
        int64_t index = line_element(reduction->lines, line, i);
        if (is_selected(reduction, index))
            total = accumulate(reduction, total, element_at(reduction->array, index));
    }
    return total;
}

/* Scaled by the largest element's power of two, so that no square that matters leaves the range. */
static Scalar wide_norm_of(const Reduction *reduction, int64_t line)
{
    Quad largest = 0, sum = 0;
    for (int64_t i = 0; i < reduction->lines.length; i++) {
        Quad size = __builtin_fabsf128(element_at(reduction->array, line_element(reduction->lines, line, i)).wide_real);
        largest = size > largest ? size : largest;
    }
    int exponent = 0;
    frexpf128(largest, &exponent);
    for (int64_t i = 0; i < reduction->lines.length; i++) {
        Quad value = element_at(reduction->array, line_element(reduction->lines, line, i)).wide_real;
        value = scalblnf128(value, -exponent);
        sum += value * value;
    }
    return real_scalar(reduction->call->type.kind, scalblnf128(sqrtf128(sum), exponent));
}

/* The range of long double is wide enough for the square of any double. */
static Scalar norm_of(const Reduction *reduction, int64_t line)
{
    if (is_wide_floating(reduction->call->type))
        return wide_norm_of(reduction, line);
    long double sum = 0;
    for (int64_t i = 0; i < reduction->lines.length; i++) {
        long double value = element_at(reduction->array, line_element(reduction->lines, line, i)).real;
        sum += value * value;
    }
    return scalar_rounded(reduction->call->type, (Scalar){.real = (double)sqrtl(sum)});
}

/* Any number replaces a NaN, and a NaN replaces nothing. */
static bool replaces(Operator beats, bool takes_last, Type type, Scalar value, Scalar best)
{
    if (type.category == TYPE_REAL && scalar_compare(OPERATOR_NE, type, best, type, best))
        return scalar_compare(OPERATOR_EQ, type, value, type, value);
    return scalar_compare(beats, type, value, type, best) ||
           (takes_last && scalar_compare(OPERATOR_EQ, type, value, type, best));
}

/* The position in the line, from one, of the extreme or sought value; zero if there is none. */
static int64_t search(const Reduction *reduction, int64_t line)
{
    const Expr *sought = intrinsic_argument(reduction->call, "value");
    const Expr *back = intrinsic_argument(reduction->call, "back");
    bool seeks_largest = reduction->id == INTRINSIC_MAXLOC || reduction->id == INTRINSIC_MAXVAL;
    Type type = reduction->array->type;
    bool takes_last = back && element_at(back, 0).integer;
    Operator beats = seeks_largest ? OPERATOR_GT : OPERATOR_LT;
    int64_t found = 0;
    Scalar best = {0};
    for (int64_t i = 0; i < reduction->lines.length; i++) {
        int64_t index = line_element(reduction->lines, line, i);
        Scalar value = element_at(reduction->array, index);
        if (!is_selected(reduction, index))
            continue;
        if (sought ? scalar_compare(OPERATOR_EQ, type, value, sought->type, element_at(sought, 0)) &&
                         (takes_last || !found)
                   : !found || replaces(beats, takes_last, type, value, best)) {
            found = i + 1;
            best = value;
        }
    }
    return found;
}

static Scalar extreme_of(const Reduction *reduction, int64_t line)
{
    int64_t position = search(reduction, line);
    if (position)
        return element_at(reduction->array, line_element(reduction->lines, line, position - 1));
    bool seeks_largest = reduction->id == INTRINSIC_MAXVAL;
    Type type = reduction->call->type;
    if (type.category == TYPE_INTEGER)
        return (Scalar){.integer = seeks_largest ? -largest_integer(type.kind) - 1 : largest_integer(type.kind)};
    if (type.category == TYPE_REAL)
        return real_scalar(type.kind, seeks_largest ? -largest_real(type.kind) : largest_real(type.kind));
    char *text = arena_alloc(reduction->sema->arena, (size_t)type.length);
    return (Scalar){.string = memset(text, seeks_largest ? 0 : 0xff, (size_t)type.length)};
}

static bool gives_location(IntrinsicId id)
{
    return id == INTRINSIC_FINDLOC || id == INTRINSIC_MAXLOC || id == INTRINSIC_MINLOC;
}

static Scalar reduce_line(Reduction *reduction, int64_t line)
{
    if (gives_location(reduction->id))
        return checked_integer(search(reduction, line), reduction->call->type.kind, &reduction->fault);
    if (reduction->id == INTRINSIC_MAXVAL || reduction->id == INTRINSIC_MINVAL)
        return extreme_of(reduction, line);
    return reduction->id == INTRINSIC_NORM2 ? norm_of(reduction, line) : total_of(reduction, line);
}

static void fill_subscripts(Reduction *reduction, Scalar *result)
{
    int64_t rest = search(reduction, 0) - 1;
    for (int d = 0; rest >= 0 && d < reduction->array->rank; d++) {
        int64_t extent = reduction->array->extents[d];
        result[d] = checked_integer(rest % extent + 1, reduction->call->type.kind, &reduction->fault);
        rest /= extent;
    }
}

/* MATMUL and DOT_PRODUCT: a vector on the left is one row, and on the right one column. */
static void fill_product(Reduction *reduction, Scalar *result)
{
    const Expr *left = reduction->array;
    const Expr *right = reduction->call->intrinsic.arguments.items[1];
    Type type = reduction->call->type;
    bool is_logical = type.category == TYPE_LOGICAL;
    int64_t rows = left->rank == 2 ? left->extents[0] : 1;
    int64_t inner = right->extents[0];
    for (int64_t i = 0, count = expr_element_count(reduction->call); i < count; i++) {
        for (int64_t k = 0; k < inner; k++) {
            Scalar factor = element_at(left, i % rows + k * rows);
            if (reduction->id == INTRINSIC_DOT_PRODUCT && type.category == TYPE_COMPLEX)
                factor = scalar_conjugate(reduction->sema->arena, type, factor);
            Scalar term = combine(reduction, is_logical ? OPERATOR_AND : OPERATOR_MULTIPLY, factor,
                                  element_at(right, k + i / rows * inner));
            result[i] = combine(reduction, is_logical ? OPERATOR_OR : OPERATOR_ADD, result[i], term);
        }
    }
}

Expr *fold_reduction(Sema *sema, Expr *call)
{
    const Expr *array = call->intrinsic.arguments.items[0];
    int dimension = constant_dimension(call);
    Reduction reduction = {.sema = sema, .call = call, .array = array, .id = call->intrinsic.row->id};
    reduction.lines = lines_of(array, dimension);
    if (intrinsic_argument(call, "array"))
        reduction.mask = intrinsic_argument(call, "mask");
    if (reduction.id == INTRINSIC_MATMUL && !sema->needs_constant && expr_element_count(call) > SMALL_CONSTANT_ELEMENTS)
        return call; /* the work grows faster than the operands */
    if (reduction.id == INTRINSIC_MATMUL && expr_element_count(call) * array->extents[array->rank - 1] > MOST_PRODUCTS)
        return expr_error(sema, call->range, "this constant needs over %d multiplications", MOST_PRODUCTS);
    Scalar *elements = NULL;
    Expr *result = new_constant(sema, call, &elements);
    if (reduction.id == INTRINSIC_MATMUL || reduction.id == INTRINSIC_DOT_PRODUCT)
        fill_product(&reduction, elements);
    else if (gives_location(reduction.id) && dimension < 0)
        fill_subscripts(&reduction, elements);
    else
        for (int64_t line = 0; line < reduction.lines.count; line++)
            elements[line] = reduce_line(&reduction, line);
    return reduction.fault ? report_fault(sema, call, reduction.fault) : result;
}
