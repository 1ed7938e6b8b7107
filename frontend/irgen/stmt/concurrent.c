/* The order of the loops of a DO CONCURRENT: the index that moves first subscripts goes innermost. */
#include "frontend/irgen/stmt/statements.h"

static bool is_index(const Expr *expr, const Symbol *index)
{
    return expr->kind == EXPR_VARIABLE && expr->symbol == index;
}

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
