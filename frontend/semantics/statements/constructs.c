/* What all constructs share, and IF, WHERE, ASSOCIATE and BLOCK. */
#include "frontend/semantics/statements/statements.h"

#include <string.h>

/* The mask of the enclosing WHERE, to which everything inside must conform; or NULL. */
const Expr *enclosing_mask(const Body *body)
{
    const Construct *where = body->constructs;
    return where && where->stmt->kind == STMT_WHERE ? where->mask : NULL;
}

static Expr *check_mask(Body *body, const SyntaxExpr *syntax)
{
    Sema *sema = body->sema;
    Construct *where = body->constructs;
    Expr *mask = check_expr(sema, syntax);
    if (mask->type.category == TYPE_INVALID)
        return mask;
    if (mask->type.category != TYPE_LOGICAL || mask->rank == 0)
        diag_error(sema->diags, syntax->range, "the mask of a WHERE must be a logical array");
    else if (!where->mask || check_conformable(sema, where->mask, mask, "the masks of a WHERE"))
        where->mask = mask;
    return mask;
}

static void check_choice(Body *body, Stmt *stmt, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    for (int i = 0; i < syntax->choice.branches.count; i++) {
        SyntaxBranch arm = syntax->choice.branches.items[i];
        Branch branch = {.range = arm.range};
        if (arm.tests.count > 0 && stmt->kind == STMT_IF)
            branch.condition = check_scalar(sema, arm.tests.items[0], TYPE_LOGICAL, "the condition of an IF");
        else if (arm.tests.count > 0 && stmt->kind == STMT_WHERE)
            branch.condition = check_mask(body, arm.tests.items[0]);
        branch.body = check_block(body, &arm.body, 0);
        VECTOR_PUSH(sema->arena, &stmt->choice.branches, branch);
    }
    if (stmt->kind == STMT_SELECT_CASE)
        check_cases(sema, stmt, syntax);
}

/* F2018 11.1.3.3: the name is a TARGET if the selector is part of one, or of what a pointer points to. */
static unsigned inherited_attributes(const Expr *selector)
{
    if (!expr_is_variable(selector) || expr_has_vector_subscript(selector))
        return 0;
    unsigned attributes = 0;
    for (const Expr *part = selector; part;) {
        switch (part->kind) {
        case EXPR_COMPONENT:
            attributes |= part->component.symbol->attributes;
            part = part->component.base;
            break;
        case EXPR_SUBSCRIPT:
            part = part->subscript.base;
            break;
        case EXPR_SUBSTRING:
            part = part->substring.base;
            break;
        case EXPR_COMPLEX_PART:
            part = part->complex_part.base;
            break;
        default:
            attributes |= part->kind == EXPR_VARIABLE ? part->symbol->attributes : ATTR_POINTER;
            part = NULL;
        }
    }
    return (attributes & (ATTR_VOLATILE | ATTR_ASYNCHRONOUS)) |
           (attributes & (ATTR_TARGET | ATTR_POINTER) ? ATTR_TARGET : 0);
}

Symbol *declare_associate_name(Sema *sema, SyntaxName name, Expr *selector)
{
    Symbol *symbol = symbol_new(sema, SYMBOL_VARIABLE, name);
    symbol->attributes = ATTR_ASSOCIATE_NAME | inherited_attributes(selector);
    symbol->value = selector;
    symbol->type = selector->type;
    if (symbol->type.category == TYPE_CHARACTER && symbol->type.length_kind != LENGTH_CONSTANT) {
        symbol->type = character_type(0);
        symbol->type.length_kind = LENGTH_ASSUMED;
    }
    if (symbol->type.category == TYPE_BOZ)
        diag_error(sema->diags, selector->range, "a BOZ literal has no type to give to '%s'", name.text);
    symbol->rank = selector->rank;
    symbol->shape_kind = selector->rank > 0 ? SHAPE_DEFERRED : SHAPE_SCALAR;
    scope_add(sema, symbol);
    return symbol;
}

static void check_associate(Body *body, Stmt *stmt, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    const SyntaxExprList *associations = &syntax->block.associations;
    ExprList selectors = {0};
    for (int i = 0; i < associations->count; i++)
        VECTOR_PUSH(sema->arena, &selectors, check_expr(sema, associations->items[i]->keyword.value));
    stmt->block.scope = scope_enter_construct(sema);
    for (int i = 0; i < selectors.count; i++)
        declare_associate_name(sema, associations->items[i]->keyword.name, selectors.items[i]);
    stmt->block.body = check_block(body, &syntax->block.body, 0);
    scope_leave(sema);
}

static void check_block_construct(Body *body, Stmt *stmt, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    ScopeState *unit = sema->scope->procedure->scope->state;
    stmt->block.scope = scope_enter_construct(sema);
    ScopeState *state = stmt->block.scope->state;
    state->qualified_name = arena_format(sema->arena, "%s%d.", unit->qualified_name, ++unit->block_count);
    collect_uses(sema, &syntax->block.body);
    collect_specification(sema, &syntax->block.body);
    finish_specification(sema);
    stmt->block.body = check_block(body, &syntax->block.body, state->first_executable);
    finish_scope(sema);
    scope_leave(sema);
}

static const struct {
    StmtKind kind;
    void (*check)(Body *body, Stmt *stmt, const SyntaxStmt *syntax);
} CONSTRUCTS[] = {
    [SYNTAX_IF] = {STMT_IF, check_choice},
    [SYNTAX_SELECT_CASE] = {STMT_SELECT_CASE, check_choice},
    [SYNTAX_SELECT_TYPE] = {STMT_ASSOCIATE, check_select_type},
    [SYNTAX_SELECT_RANK] = {STMT_IF, check_select_rank},
    [SYNTAX_WHERE] = {STMT_WHERE, check_choice},
    [SYNTAX_DO] = {STMT_DO, check_do},
    [SYNTAX_DO_CONCURRENT] = {STMT_DO_CONCURRENT, check_concurrent},
    [SYNTAX_FORALL] = {STMT_FORALL, check_concurrent},
    [SYNTAX_ASSOCIATE] = {STMT_ASSOCIATE, check_associate},
    [SYNTAX_BLOCK] = {STMT_BLOCK, check_block_construct},
};

static void check_construct_name(const Body *body, SyntaxName name)
{
    for (const Construct *outer = body->constructs; name.text && outer; outer = outer->outer)
        if (outer->name && strcmp(outer->name, name.text) == 0)
            diag_error(body->sema->diags, name.range, "an enclosing construct is already named '%s'", name.text);
}

void check_construct(Body *body, const SyntaxStmt *syntax)
{
    check_construct_name(body, syntax->construct_name);
    Stmt *stmt = add_statement(body, CONSTRUCTS[syntax->kind].kind, syntax->range);
    Construct *construct = ARENA_NEW(body->sema->arena, Construct);
    *construct = (Construct){stmt, syntax->construct_name.text, enclosing_mask(body), .outer = body->constructs};
    body->constructs = construct;
    CONSTRUCTS[syntax->kind].check(body, stmt, syntax);
    body->constructs = construct->outer;
}
