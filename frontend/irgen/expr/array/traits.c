/* Questions about expressions that decide how an array is generated. */
#include "frontend/irgen/expr/array/intrinsics.h"

bool is_elemental_operation(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_PARENS:
    case EXPR_CONVERT:
        return true;
    case EXPR_CALL:
        return expr->call.callee->type.interface->is_elemental;
    case EXPR_INTRINSIC:
        return expr->intrinsic.row->class == INTRINSIC_ELEMENTAL;
    default:
        return false;
    }
}

bool has_varying_length(const Expr *expr)
{
    return is_string(expr->type) && expr->type.length_kind != LENGTH_CONSTANT;
}

bool has_finalizable_results(const Expr *expr)
{
    return expr->kind == EXPR_CALL && is_finalizable(expr->type);
}

bool is_costly_operation(const Expr *expr)
{
    if (expr->kind == EXPR_INTRINSIC) {
        const Intrinsic *row = expr->intrinsic.row;
        bool is_mathematical = row->id >= INTRINSIC_ACOS && row->id <= INTRINSIC_TANH;
        bool is_complex_magnitude = row->id == INTRINSIC_ABS && first_argument(expr)->type.category == TYPE_COMPLEX;
        return is_mathematical || is_complex_magnitude || row->class == INTRINSIC_TRANSFORMATIONAL;
    }
    if (expr->kind == EXPR_BINARY && expr->operation.op == OPERATOR_POWER) {
        int64_t exponent;
        return !expr_integer_value(expr->operation.right, &exponent);
    }
    return expr->kind == EXPR_CALL;
}

bool is_inquiry(const Expr *expr)
{
    return expr->kind == EXPR_INTRINSIC && expr->intrinsic.row->class == INTRINSIC_INQUIRY;
}

static bool ends_with_inquiry(const Expr *expr)
{
    while (expr->kind == EXPR_PARENS || expr->kind == EXPR_UNARY || expr->kind == EXPR_BINARY)
        expr = expr->kind == EXPR_PARENS ? expr->operand : expr->operation.right;
    return is_inquiry(expr);
}

bool reads_all_operands(const Expr *expr)
{
    if (expr->kind == EXPR_INTRINSIC)
        return !is_inquiry(expr) && expr->intrinsic.row->id != INTRINSIC_MERGE &&
               expr->intrinsic.row->id != INTRINSIC_TRANSFER;
    if (expr->kind == EXPR_BINARY && (expr->operation.op == OPERATOR_AND || expr->operation.op == OPERATOR_OR))
        return !ends_with_inquiry(expr->operation.left);
    return expr->kind == EXPR_SUBSCRIPT || (is_elemental_operation(expr) && expr->kind != EXPR_CALL);
}

typedef struct {
    bool (*test)(const Expr *part);
    const Symbol *variable;
    bool found;
} Query;

static bool visit_part(const Expr *part, void *context)
{
    Query *query = context;
    query->found |= query->test ? query->test(part) : part->kind == EXPR_VARIABLE && part->symbol == query->variable;
    return !query->found;
}

bool expr_contains(const Expr *expr, bool (*test)(const Expr *part))
{
    Query query = {.test = test};
    expr_walk(expr, visit_part, &query);
    return query.found;
}

bool expr_mentions(const Expr *expr, const Symbol *variable)
{
    Query query = {.variable = variable};
    expr_walk(expr, visit_part, &query);
    return query.found;
}
