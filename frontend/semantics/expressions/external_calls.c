/* Calls through implicit interfaces, held against the external procedures that the same file defines. */
#include "frontend/semantics/expressions/expressions.h"

static bool has_simple_result(const Symbol *result)
{
    return result->rank == 0 && !symbol_has(result, ATTR_POINTER | ATTR_ALLOCATABLE) &&
           !(result->type.category == TYPE_CHARACTER && result->type.length_kind == LENGTH_COMPUTED);
}

/* F2018 15.4.2.2, where it decides how the call is made. NULL if an implicit interface will do. */
static const char *need_for_interface(Sema *sema, const Procedure *procedure)
{
    static const struct {
        unsigned attribute;
        const char *name;
    } attributes[] = {{ATTR_ALLOCATABLE, "allocatable"},
                      {ATTR_POINTER, "a pointer"},
                      {ATTR_OPTIONAL, "optional"},
                      {ATTR_VALUE, "passed by value"}};
    for (int i = 0; i < procedure->dummies.count; i++) {
        const Symbol *dummy = procedure->dummies.items[i];
        for (int k = 0; k < COUNT_OF(attributes); k++)
            if (symbol_has(dummy, attributes[k].attribute))
                return arena_format(sema->arena, "its argument '%s' is %s", dummy->name, attributes[k].name);
        if (dummy->shape_kind == SHAPE_ASSUMED)
            return arena_format(sema->arena, "its argument '%s' has an assumed shape", dummy->name);
    }
    if (procedure->result && !has_simple_result(procedure->result))
        return "its result is not a plain scalar";
    return procedure->is_elemental ? "it is elemental" : NULL;
}

static bool check_result(Sema *sema, const Expr *call, const Procedure *definition)
{
    const Symbol *result = definition->result;
    if (!result != (call->type.category == TYPE_NONE))
        return reject(sema, call->range, "'%s' is a %s, not a %s", definition->name, result ? "function" : "subroutine",
                      result ? "subroutine" : "function");
    if (!result || result->type.category == TYPE_INVALID || types_match(result->type, call->type))
        return true;
    return reject(sema, call->range, "'%s' gives %s, but is declared here as %s", definition->name,
                  type_spelling(sema->arena, result->type), spell_type(sema, call));
}

static bool check_arguments(Sema *sema, const Expr *call, const Procedure *definition)
{
    CallSite site = {.range = call->range};
    for (int i = 0; i < call->call.arguments.count; i++) {
        Expr *value = call->call.arguments.items[i];
        VECTOR_PUSH(sema->arena, &site.actuals, (Actual){.value = value, .range = value->range});
    }
    return pass_to_explicit_interface(sema, definition, &site, &(ExprList){0});
}

static void check_external_call(Sema *sema, const Expr *call, const Procedure *definition)
{
    const char *need = need_for_interface(sema, definition);
    Sema caller = *sema;
    caller.scope = call->call.callee->symbol->scope;
    if (sema->options->allow_argument_mismatch)
        caller.diags = NULL;
    if (need)
        reject(sema, call->range, "'%s' needs an explicit interface: %s", definition->name, need);
    else if (check_result(&caller, call, definition) && check_arguments(&caller, call, definition))
        return;
    else if (!caller.diags)
        diag_warning(sema->diags, call->range, "this call does not match the definition of '%s'", definition->name);
    diag_note(sema->diags, definition->range, "'%s' is defined here", definition->name);
}

void check_external_calls(Sema *sema, const ProcedureList *procedures, const ExprList *calls)
{
    StringMap definitions = {0};
    for (int i = 0; i < procedures->count; i++)
        if (procedures->items[i]->kind == PROCEDURE_EXTERNAL)
            string_map_put(sema->arena, &definitions, procedures->items[i]->link_name, procedures->items[i]);
    for (int i = 0; i < calls->count; i++) {
        const Expr *callee = calls->items[i]->call.callee;
        const Procedure *definition = string_map_get(&definitions, callee->type.interface->link_name);
        if (definition && !callee->type.interface->argument_forms)
            check_external_call(sema, calls->items[i], definition);
    }
}
