/* Functions that semantic analysis adds to the program: for intrinsics passed as arguments, and statement functions. */
#include "frontend/semantics/expressions/expressions.h"

Procedure *begin_made_up_function(Sema *sema, const char *name, SourceRange range)
{
    Procedure *function = ARENA_NEW(sema->arena, Procedure);
    *function = (Procedure){
        .kind = PROCEDURE_INTERNAL,
        .name = name,
        .link_name = arena_format(sema->arena, "%s.%u", name, range.start),
        .range = range,
        .scope = scope_enter_construct(sema),
        .has_explicit_interface = true,
        .has_body = true,
    };
    scope_leave(sema);
    function->scope->kind = SCOPE_PROCEDURE;
    function->scope->name = name;
    function->scope->procedure = function;
    return function;
}

static Symbol *add_variable(Sema *sema, const Procedure *function, const char *name, Type type, unsigned attributes)
{
    Symbol *symbol = ARENA_NEW(sema->arena, Symbol);
    *symbol = (Symbol){.kind = SYMBOL_VARIABLE,
                       .name = name,
                       .range = function->range,
                       .scope = function->scope,
                       .attributes = attributes,
                       .type = type};
    VECTOR_PUSH(sema->arena, &function->scope->symbols, symbol);
    return symbol;
}

Expr *add_made_up_dummy(Sema *sema, Procedure *function, const char *name, Type type)
{
    Symbol *dummy = add_variable(sema, function, name, type, ATTR_DUMMY | ATTR_INTENT_IN);
    VECTOR_PUSH(sema->arena, &function->dummies, dummy);
    return make_variable(sema, dummy, function->range);
}

void finish_made_up_function(Sema *sema, Procedure *function, Expr *value)
{
    function->result = add_variable(sema, function, function->name, value->type, ATTR_RESULT);
    function->is_pure = !find_impure_call(value);
    Stmt *assignment = ARENA_NEW(sema->arena, Stmt);
    *assignment = (Stmt){.kind = STMT_ASSIGN, .range = function->range};
    assignment->assign.target = make_variable(sema, function->result, function->range);
    assignment->assign.value = value;
    VECTOR_PUSH(sema->arena, &function->body, assignment);
}

Expr *made_up_reference(Sema *sema, Procedure *function, SourceRange range)
{
    Type type = {.category = TYPE_PROCEDURE, .interface = function};
    Expr *reference = new_expr(sema, EXPR_PROCEDURE, type, range);
    reference->symbol = ARENA_NEW(sema->arena, Symbol);
    *reference->symbol = (Symbol){.kind = SYMBOL_PROCEDURE,
                                  .name = function->name,
                                  .range = function->range,
                                  .scope = function->scope->host,
                                  .type = type,
                                  .procedure = function};
    return reference;
}
