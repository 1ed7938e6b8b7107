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

bool known_subscript(const Expr *array, int dimension, const Subscript *item, Triplet *values)
{
    *values = (Triplet){.step = 1, .count = 1};
    if (item->kind == SUBSCRIPT_TRIPLET)
        return known_triplet(array, dimension, item, values);
    return item->kind == SUBSCRIPT_SCALAR && expr_integer_value(item->value, &values->first);
}

static bool is_small(AffineForm form)
{
    return form.scale == (int32_t)form.scale && form.offset == (int32_t)form.offset;
}

static AffineForm scaled(AffineForm form, int64_t factor)
{
    return (AffineForm){form.base, form.scale * factor, form.offset * factor};
}

AffineForm affine_form(const Expr *expr)
{
    expr = bare(expr);
    AffineForm whole = {.base = expr, .scale = 1}, result = {0};
    if (!expr || expr_integer_value(expr, &result.offset))
        return is_small(result) ? result : whole;
    if (expr->kind != EXPR_BINARY || expr->type.category != TYPE_INTEGER)
        return whole;
    Operator op = expr->operation.op;
    AffineForm left = affine_form(expr->operation.left), right = affine_form(expr->operation.right);
    if ((left.base && right.base) || (op != OPERATOR_ADD && op != OPERATOR_SUBTRACT && op != OPERATOR_MULTIPLY))
        return whole;
    right = scaled(right, op == OPERATOR_SUBTRACT ? -1 : 1);
    AffineForm varying = left.base ? left : right;
    if (op == OPERATOR_MULTIPLY)
        result = scaled(varying, left.base ? right.offset : left.offset);
    else
        result = (AffineForm){varying.base, varying.scale, left.offset + right.offset};
    return is_small(result) ? result : whole;
}

bool is_affine_in(AffineForm form, const Symbol *index)
{
    return form.base && form.scale && form.base->kind == EXPR_VARIABLE && form.base->symbol == index;
}

bool differ_by_constant(AffineForm one, AffineForm other)
{
    return one.scale == other.scale && are_same_values(one.base, other.base);
}
