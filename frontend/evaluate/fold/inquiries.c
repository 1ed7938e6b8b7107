/* Folding of inquiry functions, which need the properties of their arguments but not the values; and of kinds. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/evaluate/shapes.h"

#include <float.h>
#include <string.h>
#include <strings.h>

static Expr *answer(Sema *sema, Expr *call, Int128 value)
{
    Fault fault = FAULT_NONE;
    Scalar result = checked_integer(value, call->type.kind, &fault);
    return fault ? report_fault(sema, call, fault) : make_scalar(sema, call->type, result, call->range);
}

static Expr *answer_real(Sema *sema, const Expr *call, Quad value)
{
    return make_scalar(sema, call->type, real_scalar(call->type.kind, value), call->range);
}

static Expr *answer_text(Sema *sema, const Expr *call, const char *text)
{
    return make_string(sema, text, (int64_t)strlen(text), call->range);
}

/* F2018 16.9.109: an empty dimension has the bounds 1 and 0, whatever was declared. */
static bool known_bound(IntrinsicId id, const Expr *array, int dimension, int64_t *value)
{
    int64_t extent = array->extents[dimension];
    if (id == INTRINSIC_SHAPE || id == INTRINSIC_SIZE || extent == 0) {
        *value = id == INTRINSIC_LBOUND ? 1 : extent;
        return extent != UNKNOWN_EXTENT;
    }
    if (!constant_lower_bound(array, dimension, value))
        return false;
    if (id == INTRINSIC_UBOUND) {
        *value += extent - 1;
        return extent != UNKNOWN_EXTENT;
    }
    return extent != UNKNOWN_EXTENT || *value == 1 || (is_whole_assumed_size(array) && dimension == array->rank - 1);
}

static Expr *fold_bounds(Sema *sema, Expr *call, const Expr *array)
{
    IntrinsicId id = call->intrinsic.row->id;
    int64_t value = expr_element_count(array);
    if (intrinsic_argument(call, "dim")) {
        int dimension = constant_dimension(call);
        return dimension >= 0 && known_bound(id, array, dimension, &value) ? answer(sema, call, value) : call;
    }
    if (id == INTRINSIC_SIZE)
        return value == UNKNOWN_EXTENT ? call : answer(sema, call, value);
    Fault fault = FAULT_NONE;
    Scalar *elements = NULL;
    Expr *result = new_constant(sema, call, &elements);
    for (int d = 0; d < array->rank; d++) {
        if (!known_bound(id, array, d, &value))
            return call;
        elements[d] = checked_integer(value, call->type.kind, &fault);
    }
    return fault ? report_fault(sema, call, fault) : result;
}

/* Those that change what a program means. */
static const char *options_text(Sema *sema)
{
    const FrontendOptions *options = sema->options;
    const char *text = arena_format(sema->arena, "%s%s%s", options->default_integer_8 ? " -fdefault-integer-8" : "",
                                    options->default_real_8 ? " -fdefault-real-8" : "",
                                    options->strict_floating_point ? " -ffp-model=strict" : "");
    return *text ? text + 1 : text;
}

static Expr *fold_property(Sema *sema, Expr *call, const Expr *object)
{
    Type type = object->type;
    switch (call->intrinsic.row->id) {
    case INTRINSIC_LBOUND:
    case INTRINSIC_SHAPE:
    case INTRINSIC_SIZE:
    case INTRINSIC_UBOUND:
        return fold_bounds(sema, call, object);
    case INTRINSIC_IS_CONTIGUOUS:
        return expr_is_simply_contiguous(object) ? answer(sema, call, true) : call;
    case INTRINSIC_LEN:
        return has_constant_length(type) ? answer(sema, call, type.length) : call;
    case INTRINSIC_RANK:
        return answer(sema, call, object->rank);
    case INTRINSIC_KIND:
        return answer(sema, call, type.kind);
    case INTRINSIC_BIT_SIZE:
        return answer(sema, call, INT64_C(8) * type.kind);
    case INTRINSIC_RADIX:
        return answer(sema, call, FLT_RADIX);
    case INTRINSIC_DIGITS:
        return answer(sema, call, type.category == TYPE_INTEGER ? 8 * type.kind - 1 : real_model(type.kind)->digits);
    case INTRINSIC_RANGE:
        return answer(sema, call,
                      type.category == TYPE_INTEGER ? integer_range(type.kind) : real_model(type.kind)->range);
    case INTRINSIC_PRECISION:
        return answer(sema, call, real_model(type.kind)->precision);
    case INTRINSIC_MINEXPONENT:
        return answer(sema, call, real_model(type.kind)->min_exponent);
    case INTRINSIC_MAXEXPONENT:
        return answer(sema, call, real_model(type.kind)->max_exponent);
    case INTRINSIC_EPSILON:
        return answer_real(sema, call, real_epsilon(type.kind));
    case INTRINSIC_TINY:
        return answer_real(sema, call, smallest_normal_real(type.kind));
    case INTRINSIC_HUGE:
        return type.category == TYPE_REAL ? answer_real(sema, call, largest_real(type.kind))
                                          : answer(sema, call, largest_integer(type.kind));
    default:
        return call;
    }
}

Expr *fold_inquiry(Sema *sema, Expr *call)
{
    switch (call->intrinsic.row->id) {
    case INTRINSIC_COMPILER_OPTIONS:
        return answer_text(sema, call, options_text(sema));
    case INTRINSIC_COMPILER_VERSION:
        return answer_text(sema, call, "situ");
    case INTRINSIC_NEW_LINE:
        return answer_text(sema, call, "\n");
    default:
        return fold_property(sema, call, call->intrinsic.arguments.items[0]);
    }
}

static Int128 integer_or(const Expr *expr, int64_t absent)
{
    return expr ? expr->constant.elements->integer : absent;
}

Expr *fold_kind_selection(Sema *sema, Expr *call)
{
    Expr *const *arguments = call->intrinsic.arguments.items;
    if (call->intrinsic.row->id == INTRINSIC_SELECTED_INT_KIND)
        return answer(sema, call, select_integer_kind(integer_or(arguments[0], 0)));
    if (call->intrinsic.row->id == INTRINSIC_SELECTED_REAL_KIND)
        return answer(sema, call,
                      select_real_kind(integer_or(arguments[0], 0), integer_or(arguments[1], 0),
                                       integer_or(arguments[2], FLT_RADIX)));
    const char *text = arguments[0]->constant.elements->string;
    const char *name = arena_string(sema->arena, text, (size_t)trimmed_length(text, arguments[0]->type.length));
    return answer(sema, call, strcasecmp(name, "ascii") == 0 || strcasecmp(name, "default") == 0 ? 1 : -1);
}
