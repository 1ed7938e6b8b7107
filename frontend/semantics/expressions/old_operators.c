/* Extensions of the logical operators: .XOR., and under -fdec their use on the bits of integers. */
#include "frontend/semantics/intrinsics/check.h"

#include <string.h>

static bool is_integer(const Expr *operand)
{
    return operand && operand->type.category == TYPE_INTEGER;
}

static bool is_logical(const Expr *operand)
{
    return operand->type.category == TYPE_LOGICAL;
}

static Expr *operate_on_bits(Sema *sema, Operator op, Expr *left, Expr *right, SourceRange range)
{
    if (op == OPERATOR_NOT)
        return make_intrinsic(sema, INTRINSIC_NOT, right->type, range, (Operands){{right}});
    Type type = intrinsic_type(TYPE_INTEGER, left->type.kind > right->type.kind ? left->type.kind : right->type.kind);
    IntrinsicId id = op == OPERATOR_AND ? INTRINSIC_IAND : op == OPERATOR_OR ? INTRINSIC_IOR : INTRINSIC_IEOR;
    Operands operands = {{make_conversion(sema, left, type), make_conversion(sema, right, type)}};
    Expr *bits = make_intrinsic(sema, id, type, range, operands);
    return op == OPERATOR_EQV && !is_invalid(bits) ? operate_on_bits(sema, OPERATOR_NOT, NULL, bits, range) : bits;
}

Expr *check_old_operation(Sema *sema, const SyntaxExpr *syntax, Expr *left, Expr *right)
{
    Operator op = syntax->operation.op;
    if (op == OPERATOR_DEFINED && left && !strcmp(syntax->operation.defined_name, ".xor."))
        op = OPERATOR_NEQV;
    if (op < OPERATOR_NOT || op > OPERATOR_NEQV || (left && !is_integer(left) && !is_logical(left)) ||
        (!is_integer(right) && !is_logical(right)))
        return NULL;
    if (!is_integer(left) && !is_integer(right))
        return left ? make_binary(sema, op, left, right, syntax->range) : NULL;
    return sema->options->has_dec_operators ? operate_on_bits(sema, op, left, right, syntax->range) : NULL;
}
