/* Submodules and separate module procedures (F2018 14.2.3, 15.6.2.5). A submodule is a module whose host is its parent.
 * A separate procedure is known by its interface body alone, so no user depends on where or how it is defined. */
#include "frontend/semantics/declarations/declarations.h"

#include <string.h>

bool is_separate_procedure(const SyntaxStmt *unit)
{
    return unit->unit.inherits_interface || find_attribute(&unit->unit.attributes, SYNTAX_ATTR_MODULE);
}

const Scope *ancestor_module(const Scope *scope)
{
    while (scope->host)
        scope = scope->host;
    return scope;
}

void attach_to_parent(Sema *sema, Scope *submodule, SyntaxName parent_name)
{
    Scope *parent = find_parent_module(sema, parent_name);
    if (parent && parent->state->build_symbol) {
        diag_unsupported(sema->diags, parent_name.range, "a submodule of a module that gfortran compiled");
        parent = NULL;
    }
    if (parent)
        load_module(sema, parent);
    submodule->host = parent;
    submodule->state->lacks_module |= !parent || parent->state->lacks_module;
    if (parent)
        VECTOR_PUSH(sema->arena, &submodule->state->modules_within, parent);
}

void note_separate_interface(Sema *sema, Procedure *interface, bool is_abstract)
{
    if (sema->scope->kind != SCOPE_MODULE || is_abstract)
        diag_error(
            sema->diags, interface->range,
            "'%s' has the prefix MODULE, so it belongs in an interface block of a module, and not an abstract one",
            interface->name);
    interface->scope->state->imports_all = true;
    sema->scope->state->has_separate_procedures = true;
}

/* Only this module or submodule and its ancestors can have declared it. */
static Symbol *find_separate_interface(const Scope *scope, const char *name)
{
    for (; scope; scope = scope->host) {
        Symbol *symbol = string_map_get(&scope->names, name);
        if (symbol && symbol->kind == SYMBOL_GENERIC)
            symbol = symbol->hidden;
        const Procedure *procedure = symbol ? symbol->procedure : NULL;
        if (procedure && procedure->kind == PROCEDURE_INTERFACE && procedure->scope &&
            procedure->scope->procedure == procedure && is_separate_procedure(procedure->scope->state->unit))
            return symbol;
    }
    return NULL;
}

Procedure *define_separate_procedure(Sema *sema, const SyntaxStmt *unit)
{
    SyntaxName name = unit->unit.name;
    Symbol *declared = sema->scope->kind == SCOPE_MODULE ? find_separate_interface(sema->scope, name.text) : NULL;
    if (!declared) {
        if (!sema->scope->state->lacks_module)
            diag_error(sema->diags, name.range,
                       "'%s' needs an interface body with the prefix MODULE, in this module or an ancestor", name.text);
        return NULL;
    }
    Procedure *procedure = procedure_new(sema, unit, PROCEDURE_MODULE);
    procedure->scope->state->separate_interface = declared;
    if (unit->unit.inherits_interface) {
        const Procedure *interface = declared->procedure;
        procedure->is_pure = interface->is_pure;
        procedure->is_elemental = interface->is_elemental;
        procedure->is_recursive = interface->is_recursive;
        procedure->is_bind_c = interface->is_bind_c;
    }
    return procedure;
}

/* The interface body is checked again where it stands, and its dummies and result then move to the definition. */
void inherit_interface(Sema *sema, Procedure *procedure)
{
    const Scope *declared = procedure->scope->state->separate_interface->procedure->scope;
    Sema module = sema_for_scope(sema, declared->host);
    Procedure *model = procedure_new(&module, declared->state->unit, PROCEDURE_INTERFACE);
    model->scope->state->imports_all = true;
    settle_interface(sema, model);
    (void)VECTOR_POP(&declared->host->state->interface_bodies);
    Sema inside = sema_for_scope(sema, model->scope);
    finish_specification(&inside);
    for (int i = 0; i < model->scope->symbols.count; i++) {
        Symbol *symbol = model->scope->symbols.items[i];
        if (!symbol_has(symbol, ATTR_DUMMY | ATTR_RESULT))
            continue;
        symbol->scope = procedure->scope;
        scope_add(sema, symbol);
    }
    procedure->dummies = model->dummies;
    procedure->result = model->result;
    procedure->link_name = model->link_name;
}

static bool differ_in_length(Type left, Type right)
{
    return left.length_kind != right.length_kind ||
           (left.length_kind == LENGTH_CONSTANT && left.length != right.length);
}

/* What a pointer to the procedure would overlook, but its callers rely on. */
static const char *detail_difference(const Symbol *defined, const Symbol *declared)
{
    if (defined->type.category == TYPE_INVALID || declared->type.category == TYPE_INVALID)
        return NULL;
    if ((defined->attributes ^ declared->attributes) & ATTR_CONTIGUOUS)
        return "CONTIGUOUS attribute";
    if (differ_in_length(defined->type, declared->type))
        return "length";
    for (int i = 0; i < defined->rank; i++) {
        int64_t extent = symbol_extent(defined, i), other = symbol_extent(declared, i);
        if (extent != UNKNOWN_EXTENT && other != UNKNOWN_EXTENT && extent != other)
            return "shape";
    }
    return NULL;
}

/* F2018 C1549 to C1551. */
static const char *definition_difference(Sema *sema, const Procedure *defined, const Procedure *declared)
{
    const char *reason = procedure_difference(sema, defined, declared);
    if (reason)
        return reason;
    if (defined->is_elemental != declared->is_elemental)
        return "only one of them is ELEMENTAL";
    if (defined->is_bind_c != declared->is_bind_c || strcmp(defined->link_name, declared->link_name) != 0)
        return "their BIND attributes differ";
    for (int i = 0; i < defined->dummies.count; i++) {
        const Symbol *dummy = defined->dummies.items[i], *model = declared->dummies.items[i];
        const char *what = strcmp(dummy->name, model->name) != 0 ? "name" : detail_difference(dummy, model);
        if (what)
            return arena_format(sema->arena, "the %s of argument '%s' differs", what, dummy->name);
    }
    const char *what = defined->result ? detail_difference(defined->result, declared->result) : NULL;
    return what ? arena_format(sema->arena, "the %s of its result differs", what) : NULL;
}

void compare_with_separate_interface(Sema *sema, const Procedure *procedure)
{
    Symbol *declared = procedure->scope->state->separate_interface;
    settle_symbol(sema, declared);
    const char *reason = definition_difference(sema, procedure, declared->procedure);
    if (reason)
        diag_error(sema->diags, procedure->range, "'%s' does not match its interface in '%s': %s", procedure->name,
                   declared->scope->name, reason);
}
