/* Faults that would otherwise surface in the linker, or at run time: two definitions of one link name, and a call with
 * an implicit interface that cannot suit the procedure's definition in the same file. */
#include "frontend/semantics/declarations/declarations.h"

typedef struct {
    const char *name;
    SourceRange range;
    const Procedure *procedure; /* or NULL for storage */
} Definition;

static void define(Sema *sema, StringMap *definitions, const char *link_name, Definition definition)
{
    const Definition *earlier = string_map_get(definitions, link_name);
    if (!earlier) {
        string_map_put(sema->arena, definitions, link_name, arena_copy(sema->arena, &definition, sizeof definition));
        return;
    }
    diag_error(sema->diags, definition.range, "'%s' has the same global name as '%s'", definition.name, earlier->name);
    diag_note(sema->diags, earlier->range, "'%s' is defined here", earlier->name);
}

static void define_procedures(Sema *sema, StringMap *definitions, const ProcedureList *procedures)
{
    for (int i = 0; i < procedures->count; i++) {
        const Procedure *procedure = procedures->items[i];
        if (procedure->kind != PROCEDURE_INTERNAL)
            define(sema, definitions, procedure->link_name, (Definition){procedure->name, procedure->range, procedure});
    }
}

static void define_module(Sema *sema, StringMap *definitions, const Scope *module)
{
    define_procedures(sema, definitions, &module->procedures);
    for (int i = 0; i < module->symbols.count; i++) {
        const Symbol *symbol = module->symbols.items[i];
        if (symbol->link_name && symbol_has(symbol, ATTR_BIND_C))
            define(sema, definitions, symbol->link_name, (Definition){symbol->name, symbol->range, NULL});
    }
}

/* F2018 15.4.2.2. */
static bool needs_explicit_interface(const Procedure *procedure)
{
    for (int i = 0; i < procedure->dummies.count; i++) {
        const Symbol *dummy = procedure->dummies.items[i];
        if (dummy->shape_kind == SHAPE_ASSUMED || symbol_has(dummy, ATTR_ALLOCATABLE | ATTR_POINTER | ATTR_VALUE))
            return true;
    }
    const Symbol *result = procedure->result;
    return result && (result->rank > 0 || symbol_has(result, ATTR_ALLOCATABLE | ATTR_POINTER));
}

static void check_implicit_interface(Sema *sema, const Symbol *symbol, const Procedure *definition)
{
    Sema caller = sema_for_scope(sema, symbol->scope);
    CallForm form = how_name_is_called(&caller, symbol->name);
    const Symbol *assumed = symbol->procedure->result, *actual = definition->result;
    if ((assumed && assumed->type.category == TYPE_INVALID) || (actual && actual->type.category == TYPE_INVALID))
        return;
    if (symbol->procedure->has_explicit_interface || (form != CALLED_AS_FUNCTION && form != CALLED_AS_SUBROUTINE))
        return;
    if (needs_explicit_interface(definition))
        diag_error(sema->diags, symbol->range,
                   "'%s' needs an explicit interface: put it in a module, or declare it in an interface block",
                   symbol->name);
    else if (assumed && actual && !types_match(assumed->type, actual->type))
        diag_error(sema->diags, symbol->range, "'%s' is taken to return %s here, but it returns %s", symbol->name,
                   type_spelling(sema->arena, assumed->type), type_spelling(sema->arena, actual->type));
    else if (!assumed != !actual)
        diag_error(sema->diags, symbol->range, "'%s' is a %s, not a %s", symbol->name,
                   actual ? "function" : "subroutine", actual ? "subroutine" : "function");
    else
        return;
    diag_note(sema->diags, definition->range, "'%s' is defined here", symbol->name);
}

void check_link_names(Sema *sema)
{
    const FileState *file = sema->file;
    StringMap definitions = {0}, common_blocks = {0};
    for (int i = 0; i < file->checked.modules.count; i++)
        if (!file->checked.modules.items[i]->is_imported)
            define_module(sema, &definitions, file->checked.modules.items[i]);
    define_procedures(sema, &definitions, &file->checked.procedures);
    for (int i = 0; i < file->common_blocks.count; i++) {
        CommonBlock *block = file->common_blocks.items[i];
        const char *link_name = block->storage.link_name;
        if (block->name.text && !string_map_get(&common_blocks, link_name))
            define(sema, &definitions, link_name, (Definition){block->name.text, block->name.range, NULL});
        string_map_put(sema->arena, &common_blocks, link_name, block);
    }
    for (int i = 0; i < file->implicit_externals.count && !sema->options->allow_argument_mismatch; i++) {
        const Symbol *symbol = file->implicit_externals.items[i];
        const Definition *definition = string_map_get(&definitions, symbol->procedure->link_name);
        if (definition && definition->procedure)
            check_implicit_interface(sema, symbol, definition->procedure);
    }
}
