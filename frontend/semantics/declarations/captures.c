/* Finds the host's variables that each internal procedure needs, directly or through what it mentions. */
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/openmp/directives.h"

void note_mention(Sema *sema, Symbol *symbol)
{
    note_use_in_region(sema, symbol);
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

/* Which of the host's names lead to which: a procedure, statement function, generic or namelist uses other names. */
typedef struct {
    Arena scratch;
    PointerMap users; /* a SymbolList for each symbol */
    Symbol *user;     /* whose uses are being recorded */
} UseGraph;

static void add_use(UseGraph *graph, const Symbol *used)
{
    SymbolList *users = pointer_map_get(&graph->users, used);
    if (!users) {
        users = ARENA_NEW(&graph->scratch, SymbolList);
        pointer_map_put(&graph->scratch, &graph->users, used, users);
    }
    VECTOR_PUSH(&graph->scratch, users, graph->user);
}

static void add_uses(UseGraph *graph, const SymbolList *used)
{
    for (int i = 0; i < used->count; i++)
        add_use(graph, used->items[i]);
}

static bool add_uses_in(const Expr *expr, void *graph)
{
    if (expr->kind == EXPR_VARIABLE || expr->kind == EXPR_PROCEDURE)
        add_use(graph, expr->symbol);
    return true;
}

static void record_uses(UseGraph *graph, Symbol *user)
{
    graph->user = user;
    add_uses(graph, &user->members);
    if (user->kind == SYMBOL_STATEMENT_FUNCTION)
        expr_walk(user->value, add_uses_in, graph);
    if (user->kind == SYMBOL_PROCEDURE && user->procedure->scope)
        add_uses(graph, &user->procedure->scope->state->mentioned);
}

static bool needs_capture(const Symbol *symbol)
{
    bool has_storage = symbol->kind == SYMBOL_VARIABLE ||
                       (symbol->kind == SYMBOL_PROCEDURE && symbol_has(symbol, ATTR_DUMMY | ATTR_POINTER));
    return has_storage && !symbol->cray_pointer && !symbol_is_static(symbol);
}

/* Searching from each variable to its users visits only procedures that capture it. */
static void capture_in_users(Sema *sema, UseGraph *graph, PointerMap *last_reached_by, Symbol *variable)
{
    SymbolList pending = {0};
    VECTOR_PUSH(&graph->scratch, &pending, variable);
    while (pending.count > 0) {
        const SymbolList *users = pointer_map_get(&graph->users, VECTOR_POP(&pending));
        for (int i = 0; users && i < users->count; i++) {
            Symbol *user = users->items[i];
            if (pointer_map_get(last_reached_by, user) == variable)
                continue;
            pointer_map_put(&graph->scratch, last_reached_by, user, variable);
            VECTOR_PUSH(&graph->scratch, &pending, user);
            if (user->procedure && user->procedure->host)
                VECTOR_PUSH(sema->arena, &user->procedure->captured, variable);
        }
    }
}

void find_captures(Sema *sema, Procedure *host)
{
    if (host->internals.count == 0)
        return;
    const SymbolList *symbols = &host->scope->symbols;
    UseGraph graph = {0};
    PointerMap last_reached_by = {0};
    for (int i = 0; i < symbols->count; i++)
        record_uses(&graph, symbols->items[i]);
    for (int i = 0; i < symbols->count; i++)
        if (needs_capture(symbols->items[i]))
            capture_in_users(sema, &graph, &last_reached_by, symbols->items[i]);
    arena_release(&graph.scratch);
}
