/* Main programs, subprograms and interface bodies. An interface is settled when a caller first needs it, which may be
 * long before the body is checked. */
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/statements/statements.h"

#include <string.h>

static const char *default_link_name(Sema *sema, const Procedure *procedure, const SyntaxStmt *unit)
{
    if (is_separate_procedure(unit))
        return arena_format(sema->arena, "%s%s", ancestor_module(sema->scope)->state->qualified_name, procedure->name);
    if (procedure->kind == PROCEDURE_MAIN)
        return "MAIN__";
    if (procedure->kind == PROCEDURE_MODULE || procedure->kind == PROCEDURE_INTERNAL)
        return arena_format(sema->arena, "%s%s", sema->scope->state->qualified_name, procedure->name);
    return external_link_name(sema, procedure->name);
}

Procedure *procedure_new(Sema *sema, const SyntaxStmt *unit, ProcedureKind kind)
{
    const SyntaxAttributeList *prefixes = &unit->unit.attributes;
    Procedure *procedure = ARENA_NEW(sema->arena, Procedure);
    *procedure = (Procedure){
        .kind = kind,
        .name = unit->unit.name.text ? unit->unit.name.text : "main",
        .range = unit->unit.name.text ? unit->unit.name.range : unit->range,
        .has_explicit_interface = true,
        .is_pure = find_attribute(prefixes, SYNTAX_ATTR_PURE) != NULL,
        .is_elemental = find_attribute(prefixes, SYNTAX_ATTR_ELEMENTAL) != NULL,
        .is_recursive = find_attribute(prefixes, SYNTAX_ATTR_RECURSIVE) != NULL,
        .is_bind_c = find_attribute(prefixes, SYNTAX_ATTR_BIND) != NULL,
        .host = kind == PROCEDURE_INTERNAL ? sema->scope->procedure : NULL,
    };
    bool is_impure = find_attribute(prefixes, SYNTAX_ATTR_IMPURE) != NULL;
    if (is_impure && procedure->is_pure)
        diag_error(sema->diags, procedure->range, "'%s' cannot be both PURE and IMPURE", procedure->name);
    procedure->is_pure |= procedure->is_elemental && !is_impure;
    if (procedure->host && procedure->host->is_pure && !procedure->is_pure)
        diag_error(sema->diags, procedure->range, "'%s' is inside a pure procedure, so it must be pure too",
                   procedure->name);
    procedure->link_name = default_link_name(sema, procedure, unit);

    Scope *scope = scope_new(sema, SCOPE_PROCEDURE, procedure->name, sema->scope);
    scope->procedure = procedure;
    scope->state->unit = unit;
    scope->state->is_interface_body = kind == PROCEDURE_INTERFACE;
    scope->state->qualified_name = arena_format(sema->arena, "%s.", procedure->link_name);
    procedure->scope = scope;
    procedure->has_entries = unit->unit.headings.count > 0;
    if (procedure->has_entries)
        scope->state->qualified_name =
            arena_format(sema->arena, "%s%s.", sema->scope ? sema->scope->state->qualified_name : "",
                         unit->unit.headings.items[0]->unit.name.text);
    return procedure;
}

void declare_contained_procedures(Sema *sema, ProcedureList *procedures)
{
    const SyntaxBlock *contained = &sema->scope->state->unit->unit.contained;
    ProcedureKind kind = sema->scope->kind == SCOPE_MODULE ? PROCEDURE_MODULE : PROCEDURE_INTERNAL;
    for (int i = 0; i < contained->count; i++) {
        const SyntaxStmt *unit = contained->items[i];
        if (sema->scope->procedure && sema->scope->procedure->host) {
            diag_error(sema->diags, unit->range, "an internal procedure cannot contain procedures");
            return;
        }
        if (is_separate_procedure(unit)) {
            Procedure *definition = define_separate_procedure(sema, unit);
            if (definition)
                VECTOR_PUSH(sema->arena, procedures, definition);
            continue;
        }
        Symbol *symbol = declare_new(sema, SYMBOL_PROCEDURE, unit->unit.name);
        symbol->procedure = procedure_new(sema, unit, kind);
        symbol->procedure->scope->state->is_only_interface = kind == PROCEDURE_MODULE && sema->scope->is_imported;
        VECTOR_PUSH(sema->arena, procedures, symbol->procedure);
    }
}

static void declare_dummies(Sema *sema, Procedure *procedure, const SyntaxNameList *names)
{
    for (int i = 0; i < names->count; i++) {
        Symbol *dummy = declare_new(sema, SYMBOL_UNKNOWN, names->items[i]);
        dummy->attributes = ATTR_DUMMY;
        VECTOR_PUSH(sema->arena, &procedure->dummies, dummy);
    }
}

/* The procedure's own name hides one that a module provides, which is often its own interface. */
static Symbol *declare_own_name(Sema *sema, SyntaxName name)
{
    Symbol *symbol = symbol_new(sema, SYMBOL_UNKNOWN, name);
    if (string_map_get(&sema->scope->names, name.text))
        diag_error(sema->diags, name.range, "'%s' is also the name of a dummy argument", name.text);
    else
        string_map_put(sema->arena, &sema->scope->names, name.text, symbol);
    return symbol;
}

static void declare_result(Sema *sema, Procedure *procedure, const SyntaxStmt *unit)
{
    SyntaxName name = unit->unit.result_name;
    if (name.text && strcmp(name.text, procedure->name) == 0)
        diag_error(sema->diags, name.range, "RESULT must differ from the name of the function");
    Symbol *result = declare_own_name(sema, name.text ? name : unit->unit.name);
    result->attributes = ATTR_RESULT;
    result->declaration->type = unit->unit.result_type;
    VECTOR_PUSH(sema->arena, &sema->scope->state->declared, result);
    procedure->result = result;
}

/* Nothing outside an external procedure declares it, but it may call itself. */
static void declare_for_recursion(Sema *sema, Procedure *procedure)
{
    if (procedure->kind != PROCEDURE_EXTERNAL || find_symbol(sema, sema->scope, procedure->name))
        return;
    Symbol *symbol = declare_own_name(sema, (SyntaxName){procedure->name, procedure->range});
    symbol->kind = SYMBOL_PROCEDURE;
    symbol->procedure = procedure;
    symbol->type = (Type){.category = TYPE_PROCEDURE, .interface = procedure};
    symbol->declaration->progress = SETTLED;
}

static void collect_procedure(Sema *sema, Procedure *procedure)
{
    const SyntaxStmt *unit = sema->scope->state->unit;
    collect_uses(sema, &unit->unit.body);
    if (unit->unit.inherits_interface)
        inherit_interface(sema, procedure);
    declare_dummies(sema, procedure, &unit->unit.dummies);
    if (unit->kind == SYNTAX_FUNCTION)
        declare_result(sema, procedure, unit);
    declare_alternate_returns(sema, procedure, unit->unit.alternate_returns);
    declare_other_entries(sema, unit);
    collect_specification(sema, &unit->unit.body);
    declare_contained_procedures(sema, &procedure->internals);
    declare_for_recursion(sema, procedure);

    const SyntaxAttribute *bind = find_attribute(&unit->unit.attributes, SYNTAX_ATTR_BIND);
    const char *label = bind && !procedure->host ? binding_label(sema, bind, procedure->name) : NULL;
    if (label)
        procedure->link_name = label;
}

void settle_interface(Sema *sema, Procedure *procedure)
{
    Scope *scope = procedure->scope;
    Sema inner = sema_for_scope(sema, scope);
    bool is_first_time = scope->state->unit && !scope->state->is_collected;
    if (is_first_time)
        collect_procedure(&inner, procedure);
    for (int i = 0; i < procedure->dummies.count; i++)
        settle_symbol(&inner, procedure->dummies.items[i]);
    if (procedure->result)
        settle_symbol(&inner, procedure->result);
    if (is_first_time && procedure->kind == PROCEDURE_INTERFACE)
        VECTOR_PUSH(sema->arena, &scope->host->state->interface_bodies, scope);
    /* A caller evaluates the result's bounds, which may be in COMMON. */
    if (is_first_time && scope->state->is_only_interface && scope->state->common_blocks.count)
        finish_specification(&inner);
}

static void check_subprogram(Sema *sema, Procedure *procedure)
{
    settle_interface(sema, procedure);
    if (procedure->has_body) /* one that was made up has its body already */
        return;
    procedure->scope->state->has_interface = true;
    procedure->scope->state->interface_symbol_count = procedure->scope->symbols.count;
    Sema inner = sema_for_scope(sema, procedure->scope);
    finish_specification(&inner);
    if (procedure->scope->state->separate_interface)
        compare_with_separate_interface(sema, procedure);
    procedure->has_body = true;
    join_entry_results(&inner, procedure);
    VECTOR_PUSH(sema->arena, &sema->file->bodies, procedure);
    procedure->body = check_procedure_body(&inner, &procedure->scope->state->unit->unit.body);
    for (int i = 0; i < procedure->internals.count; i++)
        check_procedure(&inner, procedure->internals.items[i]);
    finish_scope(&inner);
    find_captures(&inner, procedure);
}

/* What there is to say about the statements of an entry has been said about its procedure. */
void check_procedure(Sema *sema, Procedure *procedure)
{
    const SyntaxStmt *unit = procedure->scope->state->unit;
    bool is_entry = unit && unit->unit.start, hid_warnings = sema->diags->hide_warnings;
    sema->diags->hide_warnings |= is_entry;
    if (!is_entry || !sema->diags->error_count)
        check_subprogram(sema, procedure);
    note_access_to_ieee_modules(sema, procedure);
    sema->diags->hide_warnings = hid_warnings;
}
