/* Finds the host's variables that each internal procedure needs, directly or through what it mentions. */
#include "frontend/semantics/declarations/declarations.h"

void note_mention(Sema *sema, Symbol *symbol)
{
    if (!symbol->scope || symbol->scope->kind != SCOPE_PROCEDURE || !scope_is_within(sema->scope, symbol->scope))
        return;
    for (Scope *scope = sema->scope; scope != symbol->scope; scope = scope->host) {
        ScopeState *state = scope->state;
        if (scope->kind != SCOPE_PROCEDURE || pointer_map_get(&state->is_mentioned, symbol))
            continue;
        pointer_map_put(sema->arena, &state->is_mentioned, symbol, symbol);
        VECTOR_PUSH(sema->arena, &state->mentioned, symbol);
    }
}

typedef struct {
    Arena scratch;
    const Scope *host;
    PointerMap seen;
    SymbolList reached;
} Search;

static void reach(Search *search, Symbol *symbol)
{
    if (symbol->scope != search->host || pointer_map_get(&search->seen, symbol))
        return;
    pointer_map_put(&search->scratch, &search->seen, symbol, symbol);
    VECTOR_PUSH(&search->scratch, &search->reached, symbol);
}

static void reach_all(Search *search, const SymbolList *symbols)
{
    for (int i = 0; i < symbols->count; i++)
        reach(search, symbols->items[i]);
}

static bool reach_names_in(const Expr *expr, void *search)
{
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_PROCEDURE)
        reach(search, expr->symbol);
    return true;
}

static bool needs_capture(const Symbol *symbol)
{
    bool has_storage = symbol->kind == SYMBOL_VARIABLE ||
                       (symbol->kind == SYMBOL_PROCEDURE && symbol_has(symbol, ATTR_DUMMY | ATTR_POINTER));
    return has_storage && !symbol_is_static(symbol);
}

static void find_captures_of(Sema *sema, Procedure *internal)
{
    Search search = {.host = internal->host->scope};
    reach_all(&search, &internal->scope->state->mentioned);
    for (int i = 0; i < search.reached.count; i++) {
        Symbol *symbol = search.reached.items[i];
        if (needs_capture(symbol))
            VECTOR_PUSH(sema->arena, &internal->captured, symbol);
        reach_all(&search, &symbol->members);
        if (symbol->kind == SYMBOL_STATEMENT_FUNCTION)
            expr_walk(symbol->value, reach_names_in, &search);
        if (symbol->kind == SYMBOL_PROCEDURE && symbol->procedure->scope)
            reach_all(&search, &symbol->procedure->scope->state->mentioned);
    }
    arena_release(&search.scratch);
}

void find_captures(Sema *sema, Procedure *host)
{
    for (int i = 0; i < host->internals.count; i++)
        find_captures_of(sema, host->internals.items[i]);
}
