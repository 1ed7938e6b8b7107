/* Statement functions (F2018 15.6.4), which look like assignments until it is known that the name is not an array. */
#include "frontend/semantics/declarations/declarations.h"

#include <string.h>

static bool has_statement_function_form(const SyntaxStmt *stmt)
{
    const SyntaxExpr *head = stmt->kind == SYNTAX_ASSIGNMENT ? stmt->assignment.target : NULL;
    if (!head || head->kind != SYNTAX_APPLY || head->apply.base->kind != SYNTAX_NAME)
        return false;
    for (int i = 0; i < head->apply.arguments.count; i++)
        if (head->apply.arguments.items[i]->kind != SYNTAX_NAME)
            return false;
    return true;
}

static bool is_contained_procedure(const Scope *scope, const char *name)
{
    const SyntaxBlock *contained = &scope->state->unit->unit.contained;
    for (int i = 0; i < contained->count; i++)
        if (strcmp(contained->items[i]->unit.name.text, name) == 0)
            return true;
    return false;
}

bool collect_statement_function(Sema *sema, const SyntaxStmt *stmt)
{
    if (sema->scope->kind != SCOPE_PROCEDURE || !has_statement_function_form(stmt))
        return false;
    const SyntaxExpr *base = stmt->assignment.target->apply.base;
    const Symbol *known = find_symbol(sema, sema->scope, base->name);
    if (known && (known->declaration->dimensions.count > 0 || known->type.category == TYPE_INVALID))
        return false;
    bool is_local = known && known->scope == sema->scope;
    if (is_local ? known->kind != SYMBOL_UNKNOWN || known->attributes
                 : known && (known->kind == SYMBOL_PROCEDURE || known->kind == SYMBOL_GENERIC))
        return false;
    if (!known && is_contained_procedure(sema->scope, base->name))
        return false;
    Symbol *function = declare_local(sema, (SyntaxName){base->name, base->range});
    function->kind = SYMBOL_STATEMENT_FUNCTION;
    function->declaration->definition = stmt;
    return true;
}

/* A dummy has the type that its name has outside the statement. */
static Symbol *declare_dummy(Sema *sema, SyntaxName name)
{
    Symbol *outer = find_symbol(sema, sema->scope->host, name.text);
    if (outer)
        settle_symbol(sema, outer);
    Symbol *dummy = symbol_new(sema, SYMBOL_VARIABLE, name);
    dummy->attributes = ATTR_DUMMY | ATTR_INTENT_IN;
    bool is_data = outer && outer->type.category != TYPE_NONE && outer->type.category != TYPE_PROCEDURE;
    dummy->type = is_data ? outer->type : implicit_type(sema, name);
    scope_add(sema, dummy);
    return dummy;
}

void settle_statement_function(Sema *sema, Symbol *function)
{
    const SyntaxStmt *stmt = function->declaration->definition;
    const SyntaxExprList *dummies = &stmt->assignment.target->apply.arguments;
    function->declaration->progress = SETTLING_TYPE; /* it may not call itself */
    scope_enter_construct(sema);
    for (int i = 0; i < dummies->count; i++)
        VECTOR_PUSH(sema->arena, &function->members,
                    declare_dummy(sema, (SyntaxName){dummies->items[i]->name, dummies->items[i]->range}));
    Expr *value = check_expr(sema, stmt->assignment.value);
    scope_leave(sema);
    if (value->rank > 0)
        diag_error(sema->diags, value->range, "the statement function '%s' must have a scalar value", function->name);
    function->value = convert_for_assignment(sema, value, function->type);
}
