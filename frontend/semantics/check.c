/* Semantic analysis of a file, one program unit after another. */
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/limits.h"
#include "frontend/semantics/warnings/warnings.h"

void sema_add_procedure(Sema *sema, Procedure *procedure)
{
    VECTOR_PUSH(sema->arena, &sema->file->checked.procedures, procedure);
}

void sema_note_call(Sema *sema, Expr *call)
{
    const Procedure *interface = call->call.callee->type.interface;
    VECTOR_PUSH(sema->arena, &sema->file->calls, call);
    if (!interface->has_explicit_interface && interface->link_name && !sema->scope->is_imported)
        VECTOR_PUSH(sema->arena, &sema->file->external_calls, call);
}

/* False if another unit of the file has the name. There can be only one main program, whatever its name. */
static bool claim_global_name(Sema *sema, SyntaxStmt *unit)
{
    bool is_main = unit->kind == SYNTAX_PROGRAM;
    const char *own_name = unit->kind == SYNTAX_MODULE ? unit->unit.identifier : unit->unit.name.text;
    const char *name = is_main ? "the main program" : own_name ? own_name : "BLOCK DATA";
    if (find_attribute(&unit->unit.attributes, SYNTAX_ATTR_BIND))
        return true;
    const SyntaxStmt *earlier = string_map_get(&sema->file->global_names, name);
    if (earlier) {
        diag_error(sema->diags, unit->range, is_main ? "%s is defined twice" : "'%s' is defined twice", name);
        diag_note(sema->diags, earlier->range, "the first definition is here");
        return false;
    }
    string_map_put(sema->arena, &sema->file->global_names, name, unit);
    return true;
}

static void check_block_data(Sema *sema, const SyntaxStmt *unit)
{
    Scope *scope = scope_new(sema, SCOPE_BLOCK_DATA, unit->unit.name.text ? unit->unit.name.text : "", NULL);
    scope->state->unit = unit;
    scope->state->qualified_name = arena_format(sema->arena, "%s_.", scope->name);
    Sema inner = sema_for_scope(sema, scope);
    collect_uses(&inner, &unit->unit.body);
    collect_specification(&inner, &unit->unit.body);
    finish_specification(&inner);
    finish_scope(&inner);
    VECTOR_PUSH(sema->arena, &sema->file->checked.modules, scope);
}

static void check_unit(Sema *sema, const SyntaxStmt *unit)
{
    if (unit->kind == SYNTAX_MODULE) {
        check_module(sema, unit);
    } else if (unit->kind == SYNTAX_BLOCK_DATA) {
        check_block_data(sema, unit);
    } else if (is_separate_procedure(unit)) {
        diag_error(sema->diags, unit->range, "a procedure with the prefix MODULE belongs in a module or a submodule");
    } else {
        Procedure *procedure =
            procedure_new(sema, unit, unit->kind == SYNTAX_PROGRAM ? PROCEDURE_MAIN : PROCEDURE_EXTERNAL);
        sema_add_procedure(sema, procedure);
        check_procedure(sema, procedure);
    }
}

CheckedFile check_file(Arena *arena, Diagnostics *diags, const FrontendOptions *options, ModuleLibrary *library,
                       const SyntaxBlock *units)
{
    FileState file = {.options = options, .library = library};
    Sema sema = {.arena = arena, .diags = diags, .options = options, .folded_elements = &(int64_t){0}, .file = &file};
    for (int i = 0; i < units->count; i++) {
        if (claim_global_name(&sema, units->items[i]))
            check_unit(&sema, units->items[i]);
        diags->hides_all = false;
    }
    reject_extensions_in(&sema, units);
    if (diags->error_count == diags->fatal_warning_count)
        warn_of_file(&sema);
    if (options->shares_bodies && !diags->error_count)
        import_called_bodies(&sema);
    if (!diags->error_count)
        settle_all_bindings(&sema);
    if (!diags->error_count)
        settle_lifetimes(&sema);
    unify_common_sizes(&sema);
    check_link_names(&sema);
    check_conventions(&sema);
    check_mpi_calls(&sema, &file.calls);
    check_external_calls(&sema, &file.checked.procedures, &file.external_calls);
    return file.checked;
}
