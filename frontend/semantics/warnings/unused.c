/* Names that are declared and never mentioned again. */
#include "frontend/semantics/warnings/warnings.h"

static bool is_seen_by_other_files(const Scope *scope, const Symbol *symbol)
{
    if (symbol_has(symbol, ATTR_BIND_C) || symbol->storage || scope->kind == SCOPE_BLOCK_DATA)
        return true;
    if (scope->kind != SCOPE_MODULE)
        return false;
    const ScopeState *state = scope->state;
    const Access *access = string_map_get(&state->access, symbol->name);
    return state->has_separate_procedures || state->unit->unit.parent.text ||
           !(access ? access->is_private : state->is_private_by_default);
}

/* An included file serves many scopes. */
static bool is_included(const Sema *sema, const Scope *scope, const Symbol *symbol)
{
    const SyntaxStmt *unit = (scope->procedure ? scope->procedure->scope : scope)->state->unit;
    const SourceManager *sources = sema->diags->sources;
    return source_position(sources, symbol->range.start).path != source_position(sources, unit->range.start).path;
}

/* Its declaration alone has an effect. */
static bool is_finalized(const Symbol *variable)
{
    return variable->type.category == TYPE_DERIVED && variable->type.derived->is_finalizable;
}

/* A module may list a name only to pass it on. */
static void warn_of_listed_names(Sema *sema, const Scope *scope)
{
    const ScopeState *state = scope->state;
    for (int i = 0; scope->kind != SCOPE_MODULE && i < state->listed_names.count; i++) {
        const char *name = state->listed_names.items[i];
        const ListedName *item = string_map_get(&state->listed, name);
        const Symbol *symbol = item->symbol;
        if (!item->is_mentioned && !item->use->is_whole && symbol &&
            (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_CONSTANT))
            diag_warn(sema->diags, symbol->kind == SYMBOL_VARIABLE ? WARN_UNUSED_VARIABLE : WARN_UNUSED_PARAMETER,
                      item->remote.range, "'%s' is taken from module '%s', but never used", name, item->use->name);
    }
}

static void warn_of_name(Sema *sema, const Symbol *symbol)
{
    const Procedure *procedure = symbol->kind == SYMBOL_PROCEDURE ? symbol->procedure : NULL;
    if (symbol_has(symbol, ATTR_DUMMY))
        diag_warn(sema->diags, WARN_UNUSED_DUMMY_ARGUMENT, symbol->range, "the argument '%s' is never used",
                  symbol->name);
    else if (symbol->kind == SYMBOL_VARIABLE && !symbol_has(symbol, ATTR_RESULT) && !is_finalized(symbol) &&
             !symbol->declaration->is_cray_pointer)
        diag_warn(sema->diags, WARN_UNUSED_VARIABLE, symbol->range, "the variable '%s' is never used", symbol->name);
    else if (symbol->kind == SYMBOL_CONSTANT && !symbol->declaration->is_enumerator)
        diag_warn(sema->diags, WARN_UNUSED_PARAMETER, symbol->range, "the constant '%s' is never used", symbol->name);
    else if (procedure && procedure->has_body && !procedure->is_bind_c && procedure->scope->host == symbol->scope)
        diag_warn(sema->diags, WARN_UNUSED_FUNCTION, symbol->range, "the procedure '%s' is never used", symbol->name);
}

void warn_of_unused_names(Sema *sema, const Scope *scope)
{
    warn_of_listed_names(sema, scope);
    for (int i = 0; i < scope->state->declared.count; i++) {
        const Symbol *symbol = scope->state->declared.items[i];
        if (!symbol->declaration->is_mentioned && !is_seen_by_other_files(scope, symbol) &&
            !is_included(sema, scope, symbol))
            warn_of_name(sema, symbol);
    }
}
