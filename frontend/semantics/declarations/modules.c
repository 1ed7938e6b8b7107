/* Modules: checking those of this file, and loading the others from their .mod files, each at most once. */
#include "frontend/module_file.h"
#include "frontend/semantics/declarations/declarations.h"

typedef struct {
    Scope *scope; /* NULL while it is being checked, or if it could not be loaded */
    bool is_open;
} ModuleEntry;

static ModuleEntry *open_module(Sema *sema, const char *name)
{
    ModuleEntry *entry = ARENA_NEW(sema->arena, ModuleEntry);
    entry->is_open = true;
    string_map_put(sema->arena, &sema->file->modules, name, entry);
    return entry;
}

Scope *check_module_scope(Sema *sema, const SyntaxStmt *unit, const FrontendOptions *options, bool is_imported)
{
    Scope *module = scope_new(sema, SCOPE_MODULE, unit->unit.name.text, NULL);
    module->is_imported = is_imported;
    module->state->options = options;
    module->state->unit = unit;
    module->state->qualified_name = arena_format(sema->arena, "__%s_MOD_", module->name);

    Sema inner = sema_for_scope(sema, module);
    collect_uses(&inner, &unit->unit.body);
    collect_specification(&inner, &unit->unit.body);
    declare_contained_procedures(&inner, &module->procedures);
    finish_specification(&inner);
    finish_scope(&inner);
    publish_module_names(&inner);
    VECTOR_PUSH(sema->arena, &sema->file->checked.modules, module);
    for (int i = 0; i < module->procedures.count; i++)
        check_procedure(&inner, module->procedures.items[i], !is_imported || sema->file->options->import_bodies);
    return module;
}

void check_module(Sema *sema, const SyntaxStmt *unit)
{
    int earlier_errors = sema->diags->error_count;
    ModuleEntry *entry = open_module(sema, unit->unit.name.text);
    *entry = (ModuleEntry){.scope = check_module_scope(sema, unit, sema->options, false)};
    if (sema->diags->error_count == earlier_errors)
        module_file_write(sema->arena, sema->diags, sema->options, unit);
}

static Scope *import_module(Sema *sema, const ModuleFile *file, SyntaxName name)
{
    ModuleEntry *entry = open_module(sema, name.text);
    const FrontendOptions *options = arena_copy(sema->arena, &file->options, sizeof file->options);
    int earlier_errors = sema->diags->error_count;
    bool hid_warnings = sema->diags->hide_warnings;
    sema->diags->hide_warnings = true;
    *entry = (ModuleEntry){.scope = check_module_scope(sema, file->module, options, true)};
    sema->diags->hide_warnings = hid_warnings;
    if (sema->diags->error_count > earlier_errors)
        diag_note(sema->diags, name.range,
                  "while reading '%s'; if it is out of date or damaged, compile module '%s' again", file->path,
                  name.text);
    return entry->scope;
}

/* F2018 14.2.2: a module of the program takes precedence over an intrinsic module of the same name. */
Scope *find_module(Sema *sema, const SyntaxStmt *use)
{
    SyntaxName name = use->use.module;
    if (use->use.is_intrinsic) {
        Scope *module = find_intrinsic_module(sema, name.text);
        if (!module)
            diag_error(sema->diags, name.range, "there is no intrinsic module '%s'", name.text);
        return module;
    }
    const ModuleEntry *entry = string_map_get(&sema->file->modules, name.text);
    if (entry && entry->is_open)
        diag_error(sema->diags, name.range, "module '%s' uses itself", name.text);
    if (entry)
        return entry->scope;

    ModuleFile file = module_file_read(sema->arena, sema->diags, sema->file->options, name);
    if (file.module)
        return import_module(sema, &file, name);
    Scope *module = file.path || use->use.is_non_intrinsic ? NULL : find_intrinsic_module(sema, name.text);
    if (module)
        return module;
    if (!file.path)
        diag_error(sema->diags, name.range,
                   "cannot find module '%s': compile it first, or name the folder of %s.mod with -I", name.text,
                   name.text);
    open_module(sema, name.text)->is_open = false;
    return NULL;
}
