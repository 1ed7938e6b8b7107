/* Link names. Two definitions of one are reported here, or they would surface in the assembler or the linker. */
#include "frontend/semantics/declarations/declarations.h"

#include <string.h>

const char *external_link_name(Sema *sema, const char *name)
{
    const FrontendOptions *options = sema->file->options;
    bool takes_two = options->adds_second_underscore && strchr(name, '_');
    return arena_format(sema->arena, "%s%s", name, options->omits_underscore ? "" : takes_two ? "__" : "_");
}

typedef struct {
    const char *name;
    SourceRange range;
    bool is_data;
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
        const char *link_name = procedure->kind == PROCEDURE_MAIN ? "main" : procedure->link_name;
        if (procedure->kind != PROCEDURE_INTERNAL)
            define(sema, definitions, link_name, (Definition){procedure->name, procedure->range, false});
    }
}

static void define_module(Sema *sema, StringMap *definitions, const Scope *module)
{
    define_procedures(sema, definitions, &module->procedures);
    for (int i = 0; i < module->symbols.count; i++) {
        const Symbol *symbol = module->symbols.items[i];
        if (symbol->link_name && symbol_has(symbol, ATTR_BIND_C))
            define(sema, definitions, symbol->link_name, (Definition){symbol->name, symbol->range, true});
    }
}

static void refer(Sema *sema, StringMap *definitions, const Procedure *procedure, SourceRange range)
{
    const Definition *known = procedure->link_name ? string_map_get(definitions, procedure->link_name) : NULL;
    if (known && known->is_data)
        define(sema, definitions, procedure->link_name, (Definition){procedure->name, range, false});
}

/* A procedure that is called or passed cannot have the name of a COMMON block or a variable. */
static void check_references(Sema *sema, StringMap *definitions)
{
    const FileState *file = sema->file;
    for (int i = 0; i < file->calls.count; i++) {
        const Expr *call = file->calls.items[i];
        if (called_procedure(call))
            refer(sema, definitions, called_procedure(call), call->range);
        for (int j = 0; j < call->call.arguments.count; j++) {
            const Expr *actual = call->call.arguments.items[j];
            if (actual && actual->kind == EXPR_PROCEDURE && !symbol_has(actual->symbol, ATTR_DUMMY))
                refer(sema, definitions, actual->symbol->procedure, actual->range);
        }
    }
}

void check_link_names(Sema *sema)
{
    const FileState *file = sema->file;
    StringMap definitions = {0}, common_blocks = {0};
    for (int i = 0; i < file->checked.modules.count; i++)
        define_module(sema, &definitions, file->checked.modules.items[i]);
    define_procedures(sema, &definitions, &file->checked.procedures);
    for (int i = 0; i < file->common_blocks.count; i++) {
        CommonBlock *block = file->common_blocks.items[i];
        const char *link_name = block->storage.link_name;
        if (block->name.text && !string_map_get(&common_blocks, link_name))
            define(sema, &definitions, link_name, (Definition){block->name.text, block->name.range, true});
        string_map_put(sema->arena, &common_blocks, link_name, block);
    }
    check_references(sema, &definitions);
}
