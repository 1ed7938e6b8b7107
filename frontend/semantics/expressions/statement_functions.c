/* References to statement functions (F2018 15.6.4). The body is expanded in place, unless that would repeat an argument
 * that is large or has side effects: the statement function then becomes an internal procedure. */
#include "frontend/semantics/expressions/expressions.h"

enum { LARGE_ARGUMENT_NODES = 64, MOST_BODY_NODES = 100000 };

static Expr *body_with(Sema *sema, const Symbol *function, const ExprList *arguments)
{
    Binding *bindings = NULL;
    for (int i = 0; i < arguments->count; i++) {
        const Symbol *dummy = function->members.items[i];
        Binding binding = {dummy, make_conversion(sema, arguments->items[i], dummy->type), bindings};
        bindings = arena_copy(sema->arena, &binding, sizeof binding);
    }
    Sema trial = *sema; /* `f(0)` with `f(n) = 1/n` is at fault only if it is executed */
    trial.diags = NULL;
    return make_conversion(sema, substitute_values(&trial, function->value, bindings), function->type);
}

typedef struct {
    const Symbol *dummy;
    int count;
} Uses;

static bool count_uses(const Expr *expr, void *context)
{
    Uses *uses = context;
    uses->count += expr->kind == EXPR_VARIABLE && expr->symbol == uses->dummy;
    return true;
}

static bool spend_node(const Expr *expr, void *budget)
{
    (void)expr;
    return --*(int *)budget > 0;
}

static bool has_nodes(const Expr *expr, int count)
{
    expr_walk(expr, spend_node, &count);
    return count <= 0;
}

static bool is_large(const Expr *expr)
{
    return has_nodes(expr, LARGE_ARGUMENT_NODES);
}

static bool has_side_effects(const Expr *expr)
{
    return find_impure_call(expr) != NULL;
}

static bool repeats_argument(const Symbol *function, const ExprList *arguments, bool (*is_of_concern)(const Expr *))
{
    for (int i = 0; i < arguments->count; i++) {
        Uses uses = {.dummy = function->members.items[i]};
        if (is_of_concern(arguments->items[i]))
            expr_walk(function->value, count_uses, &uses);
        if (uses.count > 1)
            return true;
    }
    return false;
}

static bool note_references(const Expr *expr, void *sema)
{
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_PROCEDURE)
        scope_note_reference(sema, expr->symbol);
    return true;
}

static Procedure *make_internal_procedure(Sema *sema, const Symbol *function)
{
    Sema inner = *sema;
    inner.scope = function->scope;
    Procedure *procedure = begin_made_up_function(&inner, function->name, function->range);
    ExprList dummies = {0};
    for (int i = 0; i < function->members.count; i++) {
        const Symbol *dummy = function->members.items[i];
        VECTOR_PUSH(sema->arena, &dummies, add_made_up_dummy(sema, procedure, dummy->name, dummy->type));
    }
    Expr *value = body_with(sema, function, &dummies);
    finish_made_up_function(sema, procedure, value);
    inner.scope = procedure->scope;
    expr_walk(value, note_references, &inner);
    procedure->host = function->scope->procedure;
    VECTOR_PUSH(sema->arena, &procedure->host->internals, procedure);
    return procedure;
}

Expr *check_statement_function_call(Sema *sema, Symbol *function, const CallSite *site)
{
    Procedure interface = {.name = function->name, .dummies = function->members};
    ExprList arguments = {0};
    if (site->is_subroutine)
        return expr_error(sema, site->range, "'%s' is a function, not a subroutine", function->name);
    if (!function->value || is_invalid(function->value) || function->value->rank ||
        !pass_to_explicit_interface(sema, &interface, site, &arguments))
        return invalid_expr(sema, site->range);
    if (has_nodes(function->value, MOST_BODY_NODES))
        return expr_error(sema, site->range, "'%s' expands to over %d operations; make it an ordinary function",
                          function->name, MOST_BODY_NODES);
    if (!check_purity(sema, function->name, !sema->pure_context || !has_side_effects(function->value), site->range))
        return invalid_expr(sema, site->range);
    bool may_be_procedure = !function->scope->procedure->host; /* an internal procedure cannot hold another */
    if (!(may_be_procedure && repeats_argument(function, &arguments, is_large)) &&
        !repeats_argument(function, &arguments, has_side_effects))
        return make_parens(sema, body_with(sema, function, &arguments), site->range);
    if (!may_be_procedure) {
        diag_unsupported(sema->diags, site->range,
                         "an impure function in an argument of an internal procedure's statement function");
        return invalid_expr(sema, site->range);
    }
    if (!function->procedure)
        function->procedure = make_internal_procedure(sema, function);
    return check_call(sema, made_up_reference(sema, function->procedure, site->range), site);
}
