/* The entry points of expression checking: dispatch on the syntax, and the demands that contexts make. */
#include "frontend/semantics/coarrays/coarrays.h"
#include "frontend/semantics/expressions/expressions.h"
#include "frontend/semantics/warnings/warnings.h"

static Expr *check_parentheses(Sema *sema, const SyntaxExpr *syntax)
{
    if (syntax->items.count == 2)
        return check_complex_literal(sema, syntax);
    if (syntax->items.count != 1)
        return expr_error(sema, syntax->range, "a list in parentheses is not an expression");
    Expr *operand = check_expr(sema, syntax->items.items[0]);
    return make_parens(sema, operand, syntax->range);
}

Expr *check_reference(Sema *sema, const SyntaxExpr *syntax)
{
    switch (syntax->kind) {
    case SYNTAX_INTEGER:
    case SYNTAX_REAL:
    case SYNTAX_LOGICAL:
    case SYNTAX_STRING:
    case SYNTAX_HOLLERITH:
    case SYNTAX_BOZ:
        return check_literal(sema, syntax);
    case SYNTAX_NAME: {
        SyntaxName name = {syntax->name, syntax->range};
        return check_name(sema, name, scope_lookup(sema, name));
    }
    case SYNTAX_APPLY:
        return check_apply(sema, syntax);
    case SYNTAX_COINDEXED:
        return check_coindexed(sema, syntax);
    case SYNTAX_MEMBER:
        return select_member(sema, check_object_of(sema, syntax), syntax, NULL);
    case SYNTAX_UNARY:
    case SYNTAX_BINARY:
        return check_operation(sema, syntax);
    case SYNTAX_PARENS:
        return check_parentheses(sema, syntax);
    case SYNTAX_CONSTRUCTOR:
        reject_newer_constructor(sema, syntax);
        return check_array_constructor(sema, syntax);
    case SYNTAX_IMPLIED_DO:
        return expr_error(sema, syntax->range, "an implied DO belongs in an array constructor, an I/O list or DATA");
    case SYNTAX_KEYWORD:
        return expr_error(sema, syntax->range, "'%s=' is not allowed here", syntax->keyword.name.text);
    case SYNTAX_RANGE:
        return expr_error(sema, syntax->range, "a range with ':' is not allowed here");
    case SYNTAX_DOTS:
        return expr_error(sema, syntax->range, "'..' is not allowed here");
    case SYNTAX_LABEL:
    case SYNTAX_STAR:
        break;
    }
    return expr_error(sema, syntax->range, "'*' is not allowed here");
}

Expr *require_value(Sema *sema, Expr *expr)
{
    if (expr->kind == EXPR_NULL)
        return expr_error(sema, expr->range, "NULL() has no value: it can only stand for a pointer");
    if (expr->type.category == TYPE_PROCEDURE) {
        const Symbol *symbol = expr->kind == EXPR_PROCEDURE ? expr->symbol : expr_whole_symbol(expr);
        return expr_error(sema, expr->range, "'%s' is a procedure, not a value; a call needs an argument list",
                          symbol ? symbol->name : "the result");
    }
    if (is_opaque_object(expr))
        return report_opaque_use(sema, expr->symbol, expr->range);
    if (is_whole_assumed_size(expr))
        return expr_error(sema, expr->range, "the assumed-size array '%s' needs an upper bound in its last dimension",
                          expr->symbol->name);
    return expr;
}

Expr *check_expr(Sema *sema, const SyntaxExpr *syntax)
{
    return require_value(sema, check_reference(sema, syntax));
}

Expr *check_scalar(Sema *sema, const SyntaxExpr *syntax, TypeCategory category, const char *role)
{
    return syntax ? require_scalar(sema, check_expr(sema, syntax), category, role) : NULL;
}

Expr *require_scalar(Sema *sema, Expr *expr, TypeCategory category, const char *role)
{
    static const char *const names[] = {
        [TYPE_INTEGER] = "integer", [TYPE_REAL] = "real",           [TYPE_COMPLEX] = "complex",
        [TYPE_LOGICAL] = "logical", [TYPE_CHARACTER] = "character", [TYPE_DERIVED] = "of derived type"};
    if (is_invalid(expr))
        return expr;
    if (expr->type.category != category)
        return expr_error(sema, expr->range, "%s must be %s, not %s", role, names[category], spell_type(sema, expr));
    if (expr->rank)
        return expr_error(sema, expr->range, "%s must be a scalar, not %s", role, spell_rank(sema, expr->rank));
    return expr;
}

static bool find_varying_part(const Expr *expr, void *context)
{
    const Expr **found = context;
    if (!*found &&
        ((expr->kind == EXPR_VARIABLE && !symbol_has(expr->symbol, ATTR_INDEX)) || expr->kind == EXPR_PROCEDURE))
        *found = expr;
    return !*found;
}

Expr *check_constant(Sema *sema, const SyntaxExpr *syntax, const char *role)
{
    bool needed_constant = sema->needs_constant;
    sema->needs_constant = true;
    Expr *expr = check_reference(sema, syntax);
    sema->needs_constant = needed_constant;
    if (is_invalid(expr) || is_constant(expr) || expr->kind == EXPR_NULL)
        return expr;
    const Expr *culprit = NULL;
    expr_walk(expr, find_varying_part, (void *)&culprit);
    if (!culprit)
        return expr_error(sema, expr->range, "%s must be a constant expression", role);
    return expr_error(sema, culprit->range, "%s must be a constant expression, but '%s' is %s", role,
                      culprit->symbol->name, culprit->kind == EXPR_VARIABLE ? "a variable" : "not an intrinsic");
}

bool check_integer_constant(Sema *sema, const SyntaxExpr *syntax, const char *role, int64_t *value)
{
    Expr *expr = check_constant(sema, syntax, role);
    if (is_invalid(expr))
        return false;
    return expr_integer_value(expr, value) || reject(sema, expr->range, "%s must be a scalar integer", role);
}
