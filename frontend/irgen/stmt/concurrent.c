/* What the text of a DO CONCURRENT says about its loops. F2018 11.1.7.5 lets iterations share a variable as long as
 * each defines it before reading it. So they are independent only if no two of them write the same place. */
#include "frontend/irgen/stmt/statements.h"

/* Where in a designator the index stands: which part, counted from the variable, and which subscript of it. */
typedef struct {
    int depth, dimension;
} Place;

typedef struct {
    Arena *arena;
    const Symbol *index;
    PointerMap inner_scopes; /* whose variables are new in each iteration */
    PointerMap places;       /* of the index in the writes so far, by variable */
    bool writes_through_pointer;
    int written_variable_count;
} Separation;

static bool block_is_separated(Separation *separation, const Block *block);

static bool is_index(const Expr *expr, const Symbol *index)
{
    return expr->kind == EXPR_VARIABLE && expr->symbol == index;
}

/* Returns the designator's depth. The dimension stays negative unless the index is a subscript. */
static int find_index(const Expr *designator, const Symbol *index, Place *place)
{
    if (!expr_base(designator))
        return 0;
    int depth = find_index(expr_base(designator), index, place) + 1;
    for (int d = 0; designator->kind == EXPR_SUBSCRIPT && d < designator->subscript.count; d++) {
        const Subscript *item = &designator->subscript.items[d];
        if (place->dimension < 0 && item->kind == SUBSCRIPT_SCALAR && is_index(item->value, index))
            *place = (Place){depth, d};
    }
    return depth;
}

static bool is_private(const Separation *separation, const Symbol *variable)
{
    return pointer_map_get(&separation->inner_scopes, variable->scope) && !symbol_is_static(variable);
}

static bool has_pointer_component(const Expr *designator)
{
    for (; designator; designator = expr_base(designator))
        if (designator->kind == EXPR_COMPONENT && symbol_has(designator->component.symbol, ATTR_POINTER))
            return true;
    return false;
}

static bool write_is_separated(Separation *separation, const Expr *target)
{
    const Symbol *variable = expr_root_symbol(target);
    if (!variable || has_pointer_component(target))
        return false;
    bool is_alias = symbol_has(variable, ATTR_POINTER | ATTR_ASSOCIATE_NAME) || variable->storage;
    if (is_private(separation, variable))
        return !is_alias;
    Place place = {.dimension = -1};
    find_index(target, separation->index, &place);
    if (place.dimension < 0)
        return false;
    const Place *earlier = pointer_map_get(&separation->places, variable);
    if (earlier)
        return earlier->depth == place.depth && earlier->dimension == place.dimension;
    pointer_map_put(separation->arena, &separation->places, variable,
                    arena_copy(separation->arena, &place, sizeof place));
    separation->writes_through_pointer |= is_alias;
    return ++separation->written_variable_count == 1 || !separation->writes_through_pointer;
}

static bool scope_is_separated(Separation *separation, const Scope *scope, const Block *body)
{
    if (scope)
        pointer_map_put(separation->arena, &separation->inner_scopes, scope, separation);
    return block_is_separated(separation, body);
}

static bool statement_is_separated(Separation *separation, const Stmt *stmt)
{
    switch (stmt->kind) {
    case STMT_ASSIGN:
        return write_is_separated(separation, stmt->assign.target);
    case STMT_IF:
    case STMT_SELECT_CASE:
    case STMT_WHERE:
        for (int i = 0; i < stmt->choice.branches.count; i++)
            if (!block_is_separated(separation, &stmt->choice.branches.items[i].body))
                return false;
        return true;
    case STMT_DO:
        return (!stmt->loop.control.variable || is_private(separation, stmt->loop.control.variable)) &&
               block_is_separated(separation, &stmt->loop.body);
    case STMT_DO_CONCURRENT:
    case STMT_FORALL:
        return scope_is_separated(separation, stmt->concurrent.locals, &stmt->concurrent.body);
    case STMT_BLOCK:
    case STMT_ASSOCIATE:
        return scope_is_separated(separation, stmt->block.scope, &stmt->block.body);
    case STMT_EXIT:
    case STMT_CYCLE:
    case STMT_CONTINUE:
        return true;
    default:
        return false;
    }
}

static bool block_is_separated(Separation *separation, const Block *block)
{
    for (int i = 0; i < block->count; i++)
        if (!statement_is_separated(separation, block->items[i]))
            return false;
    return true;
}

bool index_separates_writes(Arena *arena, const Stmt *loop, const Symbol *index)
{
    return statement_is_separated(&(Separation){.arena = arena, .index = index}, loop);
}

/* ---- The order of the nest */

typedef struct {
    const Stmt *loop;
    int control;          /* negative until one is found */
    bool is_in_subscript; /* in a first one */
} ControlSearch;

static bool find_first_subscript(const Expr *expr, void *data)
{
    ControlSearch *search = data;
    for (int i = 0; search->is_in_subscript && search->control < 0 && i < search->loop->concurrent.controls.count; i++)
        if (is_index(expr, search->loop->concurrent.controls.items[i].variable))
            search->control = i;
    if (expr->kind == EXPR_SUBSCRIPT && !search->is_in_subscript) {
        search->is_in_subscript = true;
        expr_walk(expr->subscript.items[0].value, find_first_subscript, search);
        search->is_in_subscript = false;
    }
    return search->control < 0;
}

/* Targets first, since stores cost more than loads. */
static void search_block(ControlSearch *search, const Block *block, bool in_targets)
{
    for (int i = 0; i < block->count && search->control < 0; i++) {
        const Stmt *stmt = block->items[i];
        if (stmt->kind == STMT_ASSIGN)
            expr_walk(in_targets ? stmt->assign.target : stmt->assign.value, find_first_subscript, search);
        else if (stmt->kind == STMT_DO)
            search_block(search, &stmt->loop.body, in_targets);
        else if (stmt->kind == STMT_BLOCK || stmt->kind == STMT_ASSOCIATE)
            search_block(search, &stmt->block.body, in_targets);
        for (int j = 0; stmt->kind == STMT_IF && j < stmt->choice.branches.count; j++)
            search_block(search, &stmt->choice.branches.items[j].body, in_targets);
    }
}

int innermost_control(const Stmt *loop)
{
    ControlSearch search = {.loop = loop, .control = -1};
    search_block(&search, &loop->concurrent.body, true);
    search_block(&search, &loop->concurrent.body, false);
    return search.control >= 0 ? search.control : loop->concurrent.controls.count - 1;
}
