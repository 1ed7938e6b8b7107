/* The rules of GNU's intrinsics that their rows cannot express, and those of them that stand for something standard. */
#include "frontend/semantics/intrinsics/check.h"

static bool check_bitwise_or_logical(Sema *sema, Expr *call)
{
    Expr **operands = call->intrinsic.arguments.items;
    for (int i = 0; i < 2; i++)
        if (operands[1 - i]->type.category == TYPE_INTEGER)
            operands[i] = type_boz(sema, operands[i], operands[1 - i]->type);
    if (operands[0]->type.category != operands[1]->type.category || operands[0]->type.category == TYPE_BOZ)
        return reject(sema, call->range, "the arguments of '%s' must both be integer or both be logical",
                      call->intrinsic.row->name);
    call->type = common_type(operands[0]->type, operands[1]->type);
    return true;
}

static bool check_handler(Sema *sema, const Expr *call)
{
    TypeCategory category = intrinsic_argument(call, "handler")->type.category;
    return category == TYPE_PROCEDURE || category == TYPE_INTEGER ||
           refuse_intrinsic_argument(sema, call, 1, "must be a procedure or an integer");
}

bool check_gnu_rules(Sema *sema, Expr *call)
{
    Expr **arguments = call->intrinsic.arguments.items;
    switch (call->intrinsic.row->id) {
    case INTRINSIC_AND:
    case INTRINSIC_OR:
    case INTRINSIC_XOR:
        return check_bitwise_or_logical(sema, call);
    case INTRINSIC_ALARM:
    case INTRINSIC_SIGNAL:
    case INTRINSIC_CALL_SIGNAL:
        return check_handler(sema, call);
    case INTRINSIC_TOKENIZE:
        return is_whole_with(arguments[2], ATTR_ALLOCATABLE) ||
               refuse_intrinsic_argument(sema, call, 2, "must be allocatable");
    case INTRINSIC_COMPLEX:
        if (arguments[0]->type.category == TYPE_REAL || arguments[1]->type.category == TYPE_REAL)
            call->type.kind = common_type(arguments[0]->type, arguments[1]->type).kind;
        return true;
    default:
        return true;
    }
}

static Expr *with_converted_pair(Sema *sema, const Expr *call, IntrinsicId id, Type type)
{
    Expr *const *arguments = call->intrinsic.arguments.items;
    Operands pair = {{make_conversion(sema, arguments[0], type), make_conversion(sema, arguments[1], type)}};
    return make_intrinsic(sema, id, call->type, call->range, pair);
}

static Expr *bitwise_or_logical(Sema *sema, const Expr *call, IntrinsicId bitwise, Operator logical)
{
    Expr *const *arguments = call->intrinsic.arguments.items;
    return call->type.category == TYPE_LOGICAL ? make_binary(sema, logical, arguments[0], arguments[1], call->range)
                                               : with_converted_pair(sema, call, bitwise, call->type);
}

static Expr *cotangent(Sema *sema, const Expr *call, Expr *angle)
{
    Expr *tangent = make_intrinsic(sema, INTRINSIC_TAN, call->type, call->range, (Operands){{angle}});
    return make_binary(sema, OPERATOR_DIVIDE, make_integer(sema, 1, 4, call->range), tangent, call->range);
}

/* By the complement, so that a right angle gives exactly zero. */
static Expr *cotangent_of_degrees(Sema *sema, const Expr *call, Expr *angle)
{
    enum { RIGHT_ANGLE = 90 };
    Type wide = common_type(call->type, intrinsic_type(TYPE_REAL, 8));
    Expr *complement = make_binary(sema, OPERATOR_SUBTRACT, make_integer(sema, RIGHT_ANGLE, 4, call->range),
                                   make_conversion(sema, angle, wide), call->range);
    return make_conversion(sema, make_intrinsic(sema, INTRINSIC_TAND, wide, call->range, (Operands){{complement}}),
                           call->type);
}

/* Wide enough for a product with 180 to be exact. */
static Type wider_real(Type type)
{
    return intrinsic_type(TYPE_REAL, type.kind == 4 ? 8 : WIDEST_KIND);
}

static Expr *of_half_turns(Sema *sema, const Expr *call, IntrinsicId of_degrees)
{
    enum { HALF_TURN = 180 };
    Type wide = wider_real(call->type);
    Expr *turns = make_conversion(sema, call->intrinsic.arguments.items[0], wide);
    Expr *angle =
        make_binary(sema, OPERATOR_MULTIPLY, turns, make_integer(sema, HALF_TURN, 4, call->range), call->range);
    return make_conversion(sema, make_intrinsic(sema, of_degrees, wide, call->range, (Operands){{angle}}), call->type);
}

static Expr *in_half_turns(Sema *sema, const Expr *call, IntrinsicId in_radians)
{
    Type wide = wider_real(call->type);
    Operands operands = {0};
    for (int i = 0; i < call->intrinsic.arguments.count; i++)
        operands.items[i] = make_conversion(sema, call->intrinsic.arguments.items[i], wide);
    Expr *angle = make_intrinsic(sema, in_radians, wide, call->range, operands);
    Expr *pi = make_scalar(sema, wide, real_scalar(wide.kind, QUAD_PI), call->range);
    return make_conversion(sema, make_binary(sema, OPERATOR_DIVIDE, angle, pi, call->range), call->type);
}

Expr *rewrite_gnu_intrinsic(Sema *sema, Expr *call)
{
    Expr *const *arguments = call->intrinsic.arguments.items;
    switch (call->intrinsic.row->id) {
    case INTRINSIC_AND:
        return bitwise_or_logical(sema, call, INTRINSIC_IAND, OPERATOR_AND);
    case INTRINSIC_OR:
        return bitwise_or_logical(sema, call, INTRINSIC_IOR, OPERATOR_OR);
    case INTRINSIC_XOR:
        return bitwise_or_logical(sema, call, INTRINSIC_IEOR, OPERATOR_NEQV);
    case INTRINSIC_COMPLEX:
        return with_converted_pair(sema, call, INTRINSIC_CMPLX, intrinsic_type(TYPE_REAL, call->type.kind));
    case INTRINSIC_COTAN:
        return cotangent(sema, call, arguments[0]);
    case INTRINSIC_COTAND:
        return cotangent_of_degrees(sema, call, arguments[0]);
    case INTRINSIC_COSPI:
        return of_half_turns(sema, call, INTRINSIC_COSD);
    case INTRINSIC_SINPI:
        return of_half_turns(sema, call, INTRINSIC_SIND);
    case INTRINSIC_TANPI:
        return of_half_turns(sema, call, INTRINSIC_TAND);
    case INTRINSIC_ACOSPI:
        return in_half_turns(sema, call, INTRINSIC_ACOS);
    case INTRINSIC_ASINPI:
        return in_half_turns(sema, call, INTRINSIC_ASIN);
    case INTRINSIC_ATANPI:
        return in_half_turns(sema, call, INTRINSIC_ATAN);
    case INTRINSIC_ATAN2PI:
        return in_half_turns(sema, call, INTRINSIC_ATAN2);
    case INTRINSIC_SELECTED_LOGICAL_KIND:
        return expand_selected_logical_kind(sema, call);
    case INTRINSIC_TOKENIZE:
        return expand_tokenize(sema, call);
    case INTRINSIC_F_C_STRING:
        return expand_f_c_string(sema, call);
    case INTRINSIC_INT2:
    case INTRINSIC_INT8:
    case INTRINSIC_LONG:
        call->intrinsic.row = intrinsic_row(INTRINSIC_INT);
        return rewrite_intrinsic(sema, call);
    default:
        return complete_expr(sema, call);
    }
}
