/* Compares subscripts by their form. */
#include "frontend/semantics/warnings/warnings.h"

static const Expr *bare(const Expr *expr)
{
    while (expr && (expr->kind == EXPR_PARENS || expr->kind == EXPR_CONVERT) &&
           expr->operand->type.category == TYPE_INTEGER)
        expr = expr->operand;
    return expr;
}

/* Either may be NULL. */
static bool are_same_values(const Expr *left, const Expr *right)
{
    left = bare(left);
    right = bare(right);
    int64_t one, other;
    if (!left || !right || left->kind != right->kind)
        return left == right;
    if (expr_integer_value(left, &one) && expr_integer_value(right, &other))
        return one == other;
    if (left->kind == EXPR_BINARY)
        return left->operation.op == right->operation.op &&
               are_same_values(left->operation.left, right->operation.left) &&
               are_same_values(left->operation.right, right->operation.right);
    return expr_is_same_variable(left, right);
}

bool is_same_subscript(const Subscript *one, const Subscript *other)
{
    return one->kind == other->kind && are_same_values(one->value, other->value) &&
           are_same_values(one->first, other->first) && are_same_values(one->last, other->last) &&
           are_same_values(one->step, other->step);
}

static bool is_small_constant(const Expr *expr, int64_t *value)
{
    return expr_integer_value(expr, value) && *value == (int32_t)*value;
}

bool is_index_plus_constant(const Expr *expr, const Symbol *index, int64_t *offset)
{
    expr = bare(expr);
    *offset = 0;
    if (!expr || expr->kind != EXPR_BINARY)
        return expr && expr->kind == EXPR_VARIABLE && expr->symbol == index;
    Operator op = expr->operation.op;
    const Expr *left = expr->operation.left, *right = expr->operation.right;
    int64_t term = 0;
    bool is_sum =
        (op == OPERATOR_ADD && is_small_constant(left, &term) && is_index_plus_constant(right, index, offset)) ||
        ((op == OPERATOR_ADD || op == OPERATOR_SUBTRACT) && is_small_constant(right, &term) &&
         is_index_plus_constant(left, index, offset));
    *offset += op == OPERATOR_SUBTRACT ? -term : term;
    return is_sum;
}
