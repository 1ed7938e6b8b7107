/* Modules. Those of this file are checked whole. Of one from a module file, the statements are read when one of its
 * names is first wanted, a symbol is settled when it is looked up, and a body is checked when it is called. */
#include "frontend/semantics/declarations/declarations.h"

#include <string.h>

/* What one file takes from others: calls this deep, and this many statements of their bodies. */
enum { DEEPEST_IMPORTED_CALL = 6, MOST_IMPORTED_STATEMENTS = 6000 };

typedef struct {
    Scope *scope; /* NULL while it is being checked, or if it could not be loaded */
    bool is_open;
    bool rests_on_missing; /* it is missing, or uses one that is */
} ModuleEntry;

static ModuleEntry *enter_module(Sema *sema, const char *name)
{
    ModuleEntry *entry = ARENA_NEW(sema->arena, ModuleEntry);
    string_map_put(sema->arena, &sema->file->modules, name, entry);
    return entry;
}

/* In a link name, '@' would begin a symbol's version. */
static const char *link_prefix(Arena *arena, const char *identifier)
{
    char *prefix = arena_format(arena, "__%s_MOD_", identifier), *separator = strchr(prefix, '@');
    if (separator)
        *separator = '.';
    return prefix;
}

Scope *module_new(Sema *sema, const char *name, const FrontendOptions *options, bool is_imported)
{
    Scope *module = scope_new(sema, SCOPE_MODULE, name, NULL);
    module->is_imported = is_imported;
    module->state->options = options;
    module->state->qualified_name = link_prefix(sema->arena, name);
    module->state->is_checked_whole = true;
    return module;
}

void check_module_statements(Sema *sema, Scope *module, const SyntaxStmt *unit)
{
    Sema inner = sema_for_scope(sema, module);
    module->state->unit = unit;
    if (unit->unit.parent.text)
        attach_to_parent(&inner, module, unit->unit.parent);
    module->state->is_private_by_default |=
        inner.options->modules_are_private && !module->is_imported && !unit->unit.parent.text;
    collect_uses(&inner, &unit->unit.body);
    collect_specification(&inner, &unit->unit.body);
    declare_contained_procedures(&inner, &module->procedures);
    if (!module->state->is_checked_whole)
        return;
    finish_specification(&inner);
    finish_scope(&inner);
}

void check_module(Sema *sema, const SyntaxStmt *unit)
{
    int earlier_errors = sema->diags->error_count;
    ModuleEntry *entry = enter_module(sema, unit->unit.identifier);
    entry->is_open = true;
    Scope *module = module_new(sema, unit->unit.identifier, sema->options, false);
    Sema inner = sema_for_scope(sema, module);
    check_module_statements(sema, module, unit);
    publish_declared_names(&inner);
    VECTOR_PUSH(sema->arena, &sema->file->checked.modules, module);
    for (int i = 0; i < module->procedures.count; i++)
        check_procedure(&inner, module->procedures.items[i]);
    *entry = (ModuleEntry){.scope = module, .rests_on_missing = sema->diags->hides_all};
    if (sema->diags->error_count == earlier_errors)
        sema->file->library->write(sema, module);
}

void load_module(Sema *sema, Scope *module)
{
    if (module->state->unit || module->state->lacks_statements || module->state->build_symbol)
        return;
    const SyntaxStmt *unit = sema->file->library->read_interface(sema, module);
    if (!unit) {
        module->state->lacks_statements = module->state->lacks_module = true;
        return;
    }
    /* The lookup may come from the middle of a type of another module, which these cannot contain. */
    FileState *file = sema->file;
    int open_types = file->open_types;
    SymbolList deferred = file->deferred;
    file->open_types = 0;
    file->deferred = (SymbolList){0};
    check_module_statements(sema, module, unit);
    file->open_types = open_types;
    file->deferred = deferred;
}

/* F2018 14.2.2: a module of the program takes precedence over an intrinsic module of the same name. */
static Scope *find_named_module(Sema *sema, SyntaxName name, bool may_be_intrinsic)
{
    if (sema->scope->is_imported)
        return sema->file->library->open_for(sema, enclosing_module(sema->scope), name.text);
    const ModuleEntry *entry = string_map_get(&sema->file->modules, name.text);
    if (entry && entry->is_open)
        diag_error(sema->diags, name.range, "module '%s' uses itself", name.text);
    sema->diags->hides_all |= entry && entry->rests_on_missing;
    if (entry)
        return entry->scope;

    bool has_file = false, was_hiding = sema->diags->hides_all;
    sema->diags->hides_all = false;
    Scope *module = sema->file->library->open(sema, name, &has_file);
    Scope *intrinsic = has_file || !may_be_intrinsic ? NULL : find_intrinsic_module(sema, name.text);
    if (intrinsic) {
        sema->diags->hides_all = was_hiding;
        return intrinsic;
    }
    if (!has_file && strchr(name.text, '@'))
        diag_error(sema->diags, name.range,
                   "cannot find the parent submodule: compile it first, or name the folder of %s.smod with -I",
                   name.text);
    else if (!has_file)
        diag_error(sema->diags, name.range,
                   "cannot find module '%s': compile it first, or name the folder of %s.mod with -I", name.text,
                   name.text);
    /* Any other error in this program unit may follow from what the module would have declared. */
    sema->diags->hides_all = was_hiding || !module;
    *enter_module(sema, name.text) = (ModuleEntry){.scope = module, .rests_on_missing = !module};
    return module;
}

Scope *find_module(Sema *sema, const SyntaxStmt *use)
{
    SyntaxName name = use->use.module;
    if (!use->use.is_intrinsic)
        return find_named_module(sema, name, !use->use.is_non_intrinsic);
    Scope *module = find_intrinsic_module(sema, name.text);
    if (!module)
        diag_error(sema->diags, name.range, "there is no intrinsic module '%s'", name.text);
    return module;
}

Scope *find_parent_module(Sema *sema, SyntaxName identifier)
{
    return find_named_module(sema, identifier, false);
}

/* Gives how many statements it has. */
static int import_body(Sema *sema, Procedure *procedure)
{
    Sema module = sema_for_scope(sema, procedure->scope->host);
    const SyntaxStmt *unit = sema->file->library->read_body(&module, procedure);
    if (!unit)
        return 0;
    procedure->definition = procedure_new(&module, unit, PROCEDURE_MODULE);
    procedure->definition->stamp = procedure->stamp;
    check_procedure(&module, procedure->definition);
    return unit->last_text - unit->first_text + 1;
}

typedef struct {
    PointerMap tried;
    int statements;
} Imports;

static void import_once(Sema *sema, Imports *imports, Procedure *callee)
{
    if (!callee || callee->kind != PROCEDURE_MODULE || !callee->scope->is_imported ||
        imports->statements >= MOST_IMPORTED_STATEMENTS || pointer_map_get(&imports->tried, callee))
        return;
    pointer_map_put(sema->arena, &imports->tried, callee, callee);
    imports->statements += import_body(sema, callee);
}

/* What the binding stands for in each extension that this file knows. */
static void import_overridings(Sema *sema, Imports *imports, const Expr *callee)
{
    for (int i = 0; i < sema->file->bound_types.count; i++) {
        const DerivedType *type = sema->file->bound_types.items[i];
        if (!type_extends(type, callee->binding.declared))
            continue;
        const SpecificBinding *binding = type->bindings.items[callee->binding.specific->slot];
        if (!binding->is_deferred)
            import_once(sema, imports, binding->procedure->procedure);
    }
}

static void import_final_subroutines(Sema *sema, Imports *imports)
{
    for (int i = 0; i < sema->file->bound_types.count; i++)
        for (int j = 0; j < sema->file->bound_types.items[i]->finals.count; j++)
            import_once(sema, imports, sema->file->bound_types.items[i]->finals.items[j]->procedure);
}

/* Checking a body adds its own calls to the list, so those nearest to this file come first. */
void import_called_bodies(Sema *sema)
{
    const ExprList *calls = &sema->file->calls;
    Imports imports = {0};
    int next = 0;
    for (int depth = 0; depth < DEEPEST_IMPORTED_CALL; depth++) {
        for (int end = calls->count; next < end; next++) {
            const Expr *call = calls->items[next];
            if (call->call.callee->kind == EXPR_BINDING)
                import_overridings(sema, &imports, call->call.callee);
            else
                import_once(sema, &imports, called_procedure(call));
        }
        import_final_subroutines(sema, &imports);
    }
}
