/* Expresses intrinsics through conversions, operators and each other, so that later phases meet fewer of them. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/semantics/intrinsics/check.h"

enum { IOSTAT_END = -1, IOSTAT_EOR = -2 };

static Expr *rewrite_cmplx(Sema *sema, const Expr *call, Expr *real, Expr *imaginary)
{
    Type part = intrinsic_type(TYPE_REAL, call->type.kind);
    Operands parts = {{make_conversion(sema, real, part), convert_unless_optional(sema, imaginary, part)}};
    return make_intrinsic(sema, INTRINSIC_CMPLX, call->type, call->range, parts);
}

/* The result is a value even where there is nothing to convert: `real(x)` is not the variable `x`. */
static Expr *rewrite_conversion(Sema *sema, const Expr *call, Expr *operand)
{
    Expr *value = make_conversion(sema, operand, call->type);
    if (value == operand)
        return make_parens(sema, value, call->range);
    value->range = call->range;
    return value;
}

/* In the wider kind, since a narrower integer might not keep the sign of B. */
static Expr *rewrite_sign(Sema *sema, const Expr *call, Expr *magnitude, Expr *sign)
{
    Type type = common_type(magnitude->type, sign->type);
    if (sema->options->ignores_sign_of_zero && type.category == TYPE_REAL) /* -0 + 0 is +0 */
        sign = make_binary(sema, OPERATOR_ADD, sign, make_integer(sema, 0, 1, sign->range), sign->range);
    Operands operands = {{make_conversion(sema, magnitude, type), make_conversion(sema, sign, type)}};
    return make_conversion(sema, make_intrinsic(sema, INTRINSIC_SIGN, type, call->range, operands), call->type);
}

/* In a wider kind where that is cheap, so that the result is rounded once: ASIND(0.5) is 30. */
static Expr *in_degrees(Sema *sema, const Expr *call, IntrinsicId in_radians)
{
    Type wide = intrinsic_type(TYPE_REAL, is_wide_floating(call->type) ? WIDEST_KIND : 8);
    Operands operands = {0};
    for (int i = 0; i < call->intrinsic.arguments.count; i++)
        operands.items[i] = make_conversion(sema, call->intrinsic.arguments.items[i], wide);
    Expr *angle = make_intrinsic(sema, in_radians, wide, call->range, operands);
    Expr *factor = make_scalar(sema, wide, real_scalar(wide.kind, 180 / QUAD_PI), call->range);
    return make_conversion(sema, make_binary(sema, OPERATOR_MULTIPLY, angle, factor, call->range), call->type);
}

static Expr *element_size(Sema *sema, const Expr *call, Expr *object)
{
    if (object->type.is_polymorphic)
        return make_intrinsic(sema, INTRINSIC_SIZEOF, call->type, call->range, (Operands){{object}});
    if (object->type.category == TYPE_CHARACTER)
        return make_intrinsic(sema, INTRINSIC_LEN, call->type, call->range, (Operands){{object}});
    return make_conversion(sema, make_integer(sema, type_size(object->type), 8, call->range), call->type);
}

static Expr *size_of(Sema *sema, Expr *array)
{
    if (array->rank == 0)
        return make_integer(sema, 1, 8, array->range);
    return make_intrinsic(sema, INTRINSIC_SIZE, intrinsic_type(TYPE_INTEGER, 8), array->range, (Operands){{array}});
}

Expr *reinterpret_elements(Sema *sema, Expr *source, Type type)
{
    if (is_invalid(source))
        return source;
    SourceRange range = source->range;
    const char *zeros = arena_alloc(sema->arena, (size_t)type_size(type));
    Expr *mold = make_scalar(sema, type, scalar_from_bytes(sema, type, zeros), range);
    Operands operands = {{source, mold, source->rank ? size_of(sema, source) : NULL}};
    Expr *result = make_intrinsic(sema, INTRINSIC_TRANSFER, type, range, operands);
    if (source->rank <= 1)
        return result;
    Expr *shape = make_intrinsic(sema, INTRINSIC_SHAPE, intrinsic_type(TYPE_INTEGER, 8), range, (Operands){{source}});
    return make_intrinsic(sema, INTRINSIC_RESHAPE, type, range, (Operands){{result, shape}});
}

Expr *make_bessel_sequence(Sema *sema, const Expr *call)
{
    Expr *const *arguments = call->intrinsic.arguments.items;
    Type integer = intrinsic_type(TYPE_INTEGER, 4);
    Symbol *order = ARENA_NEW(sema->arena, Symbol);
    *order = (Symbol){.kind = SYMBOL_VARIABLE, .name = "n", .scope = sema->scope, .attributes = ATTR_INDEX};
    order->type = integer;
    Expr *loop = new_expr(sema, EXPR_IMPLIED_DO, call->type, call->range);
    loop->implied_do.control =
        (LoopControl){order, make_conversion(sema, arguments[0], integer), make_conversion(sema, arguments[1], integer),
                      make_integer(sema, 1, integer.kind, call->range)};
    Operands operands = {{make_variable(sema, order, call->range), arguments[2]}};
    VECTOR_PUSH(sema->arena, &loop->implied_do.items,
                make_intrinsic(sema, call->intrinsic.row->id, call->type, call->range, operands));
    Expr *array = new_expr(sema, EXPR_ARRAY, call->type, call->range);
    VECTOR_PUSH(sema->arena, &array->array.items, loop);
    return complete_expr(sema, array);
}

Expr *rewrite_intrinsic(Sema *sema, Expr *call)
{
    ExprList *arguments = &call->intrinsic.arguments;
    Expr *first = arguments->count > 0 ? arguments->items[0] : NULL;
    Expr *second = arguments->count > 1 ? arguments->items[1] : NULL;
    SourceRange range = call->range;
    if (call->intrinsic.row->id == INTRINSIC_NULL)
        return make_null_like(sema, first ? first : call, range);
    if (is_ieee_procedure(call->intrinsic.row))
        return rewrite_ieee_procedure(sema, call);
    if (!first)
        return complete_expr(sema, call);
    switch (call->intrinsic.row->id) {
    case INTRINSIC_DBLE:
    case INTRINSIC_INT:
    case INTRINSIC_LOGICAL:
    case INTRINSIC_REAL:
        return rewrite_conversion(sema, call, first);
    case INTRINSIC_CMPLX:
    case INTRINSIC_DCMPLX:
        return second ? rewrite_cmplx(sema, call, first, second) : rewrite_conversion(sema, call, first);
    case INTRINSIC_DPROD:
        return make_binary(sema, OPERATOR_MULTIPLY, make_conversion(sema, first, call->type), second, range);
    case INTRINSIC_SIGN:
        return rewrite_sign(sema, call, first, second);
    case INTRINSIC_ACOSD:
        return in_degrees(sema, call, INTRINSIC_ACOS);
    case INTRINSIC_ASIND:
        return in_degrees(sema, call, INTRINSIC_ASIN);
    case INTRINSIC_ATAND:
        return in_degrees(sema, call, INTRINSIC_ATAN);
    case INTRINSIC_ATAN2D:
        return in_degrees(sema, call, INTRINSIC_ATAN2);
    case INTRINSIC_LGE:
        return make_binary(sema, OPERATOR_GE, first, second, range);
    case INTRINSIC_LGT:
        return make_binary(sema, OPERATOR_GT, first, second, range);
    case INTRINSIC_LLE:
        return make_binary(sema, OPERATOR_LE, first, second, range);
    case INTRINSIC_LLT:
        return make_binary(sema, OPERATOR_LT, first, second, range);
    case INTRINSIC_IS_IOSTAT_END:
        return make_binary(sema, OPERATOR_EQ, first, make_integer(sema, IOSTAT_END, 1, range), range);
    case INTRINSIC_IS_IOSTAT_EOR:
        return make_binary(sema, OPERATOR_EQ, first, make_integer(sema, IOSTAT_EOR, 1, range), range);
    case INTRINSIC_OUT_OF_RANGE:
        return expand_out_of_range(sema, call);
    case INTRINSIC_REDUCE:
        return expand_reduce(sema, call);
    case INTRINSIC_SIZEOF:
        return make_binary(sema, OPERATOR_MULTIPLY, element_size(sema, call, first), size_of(sema, first), range);
    case INTRINSIC_STORAGE_SIZE:
        return make_binary(sema, OPERATOR_MULTIPLY, element_size(sema, call, first), make_integer(sema, 8, 1, range),
                           range);
    default:
        return complete_expr(sema, call);
    }
}
