/* An intrinsic that is an actual argument or a pointer target becomes a small procedure that calls it (F2018 16.8). */
#include "frontend/semantics/intrinsics/check.h"

/* The type of the arguments of the specific function of this name, or TYPE_NONE if there is none. */
static Type argument_type(const Sema *sema, const Intrinsic *named)
{
    const Intrinsic *row = intrinsic_row(named->id);
    unsigned rules = row->arguments[0].rules;
    Type none = {.category = TYPE_NONE};
    if (named->id == INTRINSIC_LEN || named->id == INTRINSIC_INDEX)
        return (Type){.category = TYPE_CHARACTER, .kind = 1, .length_kind = LENGTH_ASSUMED};
    if (row->class != INTRINSIC_ELEMENTAL || (rules & (ARG_BOZ | ARG_CHARACTER)))
        return none;
    if (named->specific && named->specific->is_double)
        return intrinsic_type(named->specific->argument, sema->double_precision_kind);
    if (named->specific)
        return named->specific->argument == TYPE_NONE ? none : default_type(sema, named->specific->argument);
    if (named->id == INTRINSIC_MOD)
        return default_type(sema, TYPE_INTEGER);
    if (rules & (ARG_REAL | ARG_COMPLEX))
        return default_type(sema, (rules & ARG_REAL) ? TYPE_REAL : TYPE_COMPLEX);
    return none;
}

static Symbol *add_variable(Sema *sema, Scope *scope, const char *name, Type type, unsigned attributes)
{
    Symbol *symbol = ARENA_NEW(sema->arena, Symbol);
    *symbol = (Symbol){.kind = SYMBOL_VARIABLE, .name = name, .scope = scope, .attributes = attributes, .type = type};
    symbol->range = scope->procedure->range;
    VECTOR_PUSH(sema->arena, &scope->symbols, symbol);
    return symbol;
}

static Procedure *new_wrapper(Sema *sema, const char *name, SourceRange range)
{
    Procedure *procedure = ARENA_NEW(sema->arena, Procedure);
    Scope *scope = ARENA_NEW(sema->arena, Scope);
    *scope = (Scope){.kind = SCOPE_PROCEDURE, .name = name, .procedure = procedure};
    *procedure = (Procedure){.kind = PROCEDURE_INTERNAL, .name = name, .range = range, .scope = scope};
    procedure->has_explicit_interface = procedure->is_pure = procedure->has_body = procedure->address_is_taken = true;
    return procedure;
}

Expr *make_intrinsic_wrapper(Sema *sema, const Intrinsic *named, SourceRange range)
{
    Type type = argument_type(sema, named);
    if (type.category == TYPE_NONE)
        return expr_error(sema, range, "the intrinsic '%s' can only be called", named->name);
    Procedure *procedure = new_wrapper(sema, named->name, range);
    CallSite site = {.range = range};
    const IntrinsicArgument *arguments = intrinsic_row(named->id)->arguments;
    for (; arguments->keyword && !(arguments->rules & ARG_OPTIONAL); arguments++) {
        Symbol *dummy = add_variable(sema, procedure->scope, arguments->keyword, type, ATTR_DUMMY | ATTR_INTENT_IN);
        VECTOR_PUSH(sema->arena, &procedure->dummies, dummy);
        VECTOR_PUSH(sema->arena, &site.actuals, (Actual){.value = make_variable(sema, dummy, range), .range = range});
    }
    Expr *value = check_intrinsic_call(sema, named, &site);
    if (is_invalid(value))
        return value;
    procedure->result = add_variable(sema, procedure->scope, named->name, value->type, ATTR_RESULT);
    Stmt assignment = {.kind = STMT_ASSIGN, .range = range};
    assignment.assign.target = make_variable(sema, procedure->result, range);
    assignment.assign.value = value;
    VECTOR_PUSH(sema->arena, &procedure->body, arena_copy(sema->arena, &assignment, sizeof assignment));
    sema_add_procedure(sema, procedure);

    Expr *reference = new_expr(sema, EXPR_PROCEDURE, (Type){.category = TYPE_PROCEDURE, .interface = procedure}, range);
    Symbol symbol = {.kind = SYMBOL_PROCEDURE, .name = named->name, .range = range, .scope = sema->scope};
    symbol.type = reference->type;
    symbol.procedure = procedure;
    reference->symbol = arena_copy(sema->arena, &symbol, sizeof symbol);
    return reference;
}
