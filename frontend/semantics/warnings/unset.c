/* Variables that are read before anything can have set them, and results that nothing sets. The statements are taken
 * in the order of the text. What a loop sets counts as set wherever its first trip may not go. */
#include "frontend/semantics/warnings/warnings.h"

typedef struct {
    UseVisitor visitor;
    Sema *sema;
    Arena arena;
    const Procedure *procedure;
    PointerMap may_be_set;
    SymbolList order; /* in which they joined that map */
    bool looks_ahead, is_all_set, has_met_label;
    int depth_in_loops;
    const Block *loop; /* the body of the outermost one, until it has been looked through */
} UnsetSearch;

static bool is_output(const Symbol *symbol)
{
    return (symbol->attributes & (ATTR_INTENT_IN | ATTR_INTENT_OUT)) == ATTR_INTENT_OUT;
}

static bool starts_undefined(const UnsetSearch *search, const Symbol *symbol)
{
    const unsigned set_elsewhere =
        ATTR_TARGET | ATTR_VOLATILE | ATTR_ASYNCHRONOUS | ATTR_KEPT | ATTR_ASSOCIATE_NAME | ATTR_INDEX;
    return symbol->kind == SYMBOL_VARIABLE && symbol->scope->procedure == search->procedure &&
           !symbol_is_static(symbol) && !symbol->storage && !symbol->cray_pointer &&
           !symbol_has(symbol, set_elsewhere) && (!symbol_has(symbol, ATTR_DUMMY) || is_output(symbol)) &&
           symbol_storage_size(symbol) != 0;
}

/* The rest of a record that is only used whole is often of no interest. */
static bool lacks_default(const Symbol *symbol)
{
    return symbol_has(symbol, ATTR_ALLOCATABLE | ATTR_POINTER) || symbol->type.category != TYPE_DERIVED ||
           !(symbol->type.derived->has_default_value || symbol->type.is_polymorphic);
}

/* Whether the part that is named has no value at the start, if its variable is given none. */
static bool is_undefined_part(const Expr *designator)
{
    if (designator->kind == EXPR_VARIABLE)
        return lacks_default(designator->symbol);
    if (is_undefined_part(expr_base(designator)))
        return true;
    const Expr *base = expr_base(designator);
    return designator->kind == EXPR_COMPONENT && base->kind == EXPR_VARIABLE && !designator->component.symbol->value &&
           lacks_default(designator->component.symbol);
}

static void mark_as_set(UnsetSearch *search, Symbol *symbol)
{
    if (!pointer_map_get(&search->may_be_set, symbol))
        VECTOR_PUSH(&search->arena, &search->order, symbol);
    pointer_map_put(&search->arena, &search->may_be_set, symbol, symbol);
}

static bool is_unset(const UnsetSearch *search, const Symbol *symbol)
{
    return !search->is_all_set && !pointer_map_get(&search->may_be_set, symbol);
}

static void note_use(UseVisitor *visitor, const Expr *designator, UseKind kind)
{
    UnsetSearch *search = (UnsetSearch *)visitor;
    Symbol *symbol = expr_root_symbol(designator);
    if (kind == USE_READ && (search->looks_ahead || !is_unset(search, symbol) || !starts_undefined(search, symbol) ||
                             !is_undefined_part(designator)))
        return;
    if (kind == USE_READ)
        diag_warn(search->sema->diags, WARN_UNINITIALIZED, designator->range, "'%s' is read before it is %s",
                  symbol->name, symbol_has(symbol, ATTR_ALLOCATABLE) ? "allocated" : "set");
    mark_as_set(search, symbol);
}

static void search_block(UnsetSearch *search, const Block *block);

static void look_through(UnsetSearch *search, const Block *block)
{
    if (!block || search->looks_ahead)
        return;
    search->looks_ahead = true;
    search_block(search, block);
    search->looks_ahead = false;
}

/* A branch under a constant condition is often switched off on purpose. */
static bool has_constant_test(const Stmt *stmt)
{
    bool found = stmt->kind == STMT_SELECT_CASE && is_constant(stmt->choice.selector);
    for (int i = 0; stmt->kind == STMT_IF && i < stmt->choice.branches.count; i++)
        found |= is_constant(stmt->choice.branches.items[i].condition);
    return found;
}

static void search_within(UnsetSearch *search, const Stmt *stmt, const Block *inner)
{
    bool is_loop = stmt->kind == STMT_DO || stmt->kind == STMT_DO_CONCURRENT;
    const Block *outer = search->loop;
    if (stmt->kind != STMT_BLOCK && stmt->kind != STMT_ASSOCIATE && outer && !search->looks_ahead) {
        look_through(search, outer);
        outer = search->loop = NULL;
    }
    if (is_loop && !search->looks_ahead)
        search->loop = inner;
    if (has_constant_test(stmt) && !search->looks_ahead)
        look_through(search, inner);
    else
        search_block(search, inner);
    if (is_loop)
        search->loop = outer;
}

/* Outside loops, what one branch sets is still unset in the next. */
static void search_branches(UnsetSearch *search, const Stmt *stmt)
{
    bool are_exclusive =
        (stmt->kind == STMT_IF || stmt->kind == STMT_SELECT_CASE) && !search->depth_in_loops && !search->looks_ahead;
    BlockList inner = blocks_within(&search->arena, stmt);
    int first = search->order.count;
    search->depth_in_loops += stmt->kind == STMT_DO || stmt->kind == STMT_DO_CONCURRENT;
    for (int i = 0; i < inner.count; i++) {
        int from = search->order.count;
        search_within(search, stmt, inner.items[i]);
        for (int j = from; are_exclusive && !search->has_met_label && j < search->order.count; j++)
            pointer_map_put(&search->arena, &search->may_be_set, search->order.items[j], NULL);
    }
    search->depth_in_loops -= stmt->kind == STMT_DO || stmt->kind == STMT_DO_CONCURRENT;
    for (int j = first; are_exclusive && j < search->order.count; j++)
        pointer_map_put(&search->arena, &search->may_be_set, search->order.items[j], search->order.items[j]);
}

static void search_block(UnsetSearch *search, const Block *block)
{
    for (int i = 0; i < block->count; i++) {
        const Stmt *stmt = block->items[i];
        search->has_met_label |= stmt->is_backward_target;
        if (stmt->is_backward_target)
            look_through(search, &search->procedure->body);
        search->is_all_set |= !visit_uses(&search->visitor, stmt);
        search_branches(search, stmt);
    }
}

static bool has_statements(const Procedure *procedure, StmtKind kind)
{
    bool found = false;
    for (int i = 0; i < procedure->body.count; i++)
        found |= procedure->body.items[i]->kind == kind;
    return found;
}

static void warn_of_unset_outputs(const UnsetSearch *search)
{
    const Procedure *procedure = search->procedure;
    const Symbol *result = procedure->result;
    if (has_statements(procedure, STMT_STOP))
        return;
    if (result && is_unset(search, result) && starts_undefined(search, result) && lacks_default(result))
        diag_warn(search->sema->diags, WARN_RETURN_TYPE, procedure->range, "the result of '%s' is never set",
                  procedure->name);
    for (int i = 0; i < procedure->dummies.count; i++) {
        const Symbol *dummy = procedure->dummies.items[i];
        if (dummy->declaration->is_mentioned && is_unset(search, dummy) && starts_undefined(search, dummy) &&
            !symbol_has(dummy, ATTR_ALLOCATABLE | ATTR_POINTER) && dummy->type.category != TYPE_DERIVED)
            diag_warn(search->sema->diags, WARN_UNUSED_DUMMY_ARGUMENT, dummy->range,
                      "'%s' is INTENT(OUT), but is never set", dummy->name);
    }
}

void warn_of_unset_variables(Sema *sema, const Procedure *procedure)
{
    UnsetSearch search = {{note_use}, sema, .procedure = procedure};
    for (int i = 0; i < procedure->internals.count; i++)
        look_through(&search, &procedure->internals.items[i]->body);
    search_block(&search, &procedure->body);
    warn_of_unset_outputs(&search);
    arena_release(&search.arena);
}
