/* Blocks of statements, and the statements that transfer control. */
#include "frontend/semantics/statements/statements.h"
#include "frontend/semantics/coarrays/coarrays.h"

#include "frontend/semantics/openmp/directives.h"
#include "frontend/semantics/warnings/warnings.h"

#include <string.h>

Stmt *add_statement(Body *body, StmtKind kind, SourceRange range)
{
    Stmt *stmt = ARENA_NEW(body->sema->arena, Stmt);
    stmt->kind = kind;
    stmt->range = range;
    VECTOR_PUSH(body->sema->arena, body->block, stmt);
    return stmt;
}

const Construct *enclosing_construct(const Body *body, StmtKind kind)
{
    const Construct *construct = body->constructs;
    while (construct && construct->stmt->kind != kind)
        construct = construct->outer;
    return construct;
}

static bool is_loop(const Construct *construct)
{
    return construct->stmt->kind == STMT_DO || construct->stmt->kind == STMT_DO_CONCURRENT;
}

static void add_leave(Body *body, StmtKind kind, SourceRange range, Stmt *construct)
{
    Stmt *stmt = add_statement(body, kind, range);
    stmt->construct = construct;
    VECTOR_PUSH(body->sema->arena, &body->leaves, stmt);
}

static void check_exit_or_cycle(Body *body, const SyntaxStmt *syntax)
{
    Diagnostics *diags = body->sema->diags;
    bool is_exit = syntax->kind == SYNTAX_EXIT, leaves_concurrent = false;
    const char *word = is_exit ? "EXIT" : "CYCLE", *name = syntax->names.count > 0 ? syntax->names.items[0].text : NULL;
    const Construct *construct = body->constructs;
    for (; construct; construct = construct->outer) {
        if (name ? construct->name && strcmp(construct->name, name) == 0 : is_loop(construct))
            break;
        leaves_concurrent |= construct->stmt->kind == STMT_DO_CONCURRENT;
    }
    if (construct)
        check_stays_in_directive(body, construct, !is_exit, syntax->range);
    if (!construct && name)
        diag_error(diags, syntax->range, "this %s is not inside a construct named '%s'", word, name);
    else if (!construct)
        diag_error(diags, syntax->range, "this %s is not inside a loop", word);
    else if (!is_exit && !is_loop(construct))
        diag_error(diags, syntax->range, "CYCLE needs a loop, and '%s' is not one", name);
    else if (leaves_concurrent || (is_exit && construct->stmt->kind == STMT_DO_CONCURRENT))
        diag_error(diags, syntax->range, "%s cannot leave a DO CONCURRENT", word);
    else
        add_leave(body, is_exit ? STMT_EXIT : STMT_CYCLE, syntax->range, construct->stmt);
}

static Expr *check_arithmetic_selector(Sema *sema, const SyntaxExpr *syntax)
{
    Expr *value = check_expr(sema, syntax);
    TypeCategory category = value->type.category;
    if (category != TYPE_INVALID && (value->rank > 0 || (category != TYPE_INTEGER && category != TYPE_REAL)))
        diag_error(sema->diags, syntax->range, "an arithmetic IF needs a scalar integer or real");
    return value;
}

static void check_jump(Body *body, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    bool is_arithmetic = syntax->kind == SYNTAX_ARITHMETIC_IF;
    Stmt *stmt = add_statement(body, is_arithmetic ? STMT_ARITHMETIC_IF : STMT_GO_TO, syntax->range);
    if (is_arithmetic)
        stmt->jump.selector = check_arithmetic_selector(sema, syntax->jump.selector);
    else if (syntax->kind == SYNTAX_BRANCHING_CALL)
        stmt->jump.selector = check_branching_call(sema, syntax);
    else
        stmt->jump.selector = check_scalar(sema, syntax->jump.selector, TYPE_INTEGER, "the selector of a GO TO");
    int count = syntax->jump.labels.count;
    stmt->jump.targets = (Block){ARENA_ARRAY(sema->arena, Stmt *, count), count, count};
    for (int i = 0; i < count; i++)
        use_jump_label(body, syntax->jump.labels.items[i], syntax->range, &stmt->jump.targets.items[i]);
}

static void check_stop(Body *body, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    Stmt *stmt = add_statement(body, STMT_STOP, syntax->range);
    stmt->stop.is_error = syntax->kind == SYNTAX_ERROR_STOP;
    stmt->stop.is_pause = syntax->kind == SYNTAX_PAUSE;
    if (!stmt->stop.is_error && sema->pure_context)
        diag_error(sema->diags, syntax->range, "STOP is not allowed in %s; ERROR STOP is", sema->pure_context);
    else if (sema->pure_context)
        require_standard(sema, syntax->range, 2018, "ERROR STOP in a pure procedure");
    for (int i = 0; i < syntax->arguments.count; i++) {
        const SyntaxExpr *argument = syntax->arguments.items[i];
        if (argument->kind == SYNTAX_KEYWORD && strcmp(argument->keyword.name.text, "quiet") == 0) {
            stmt->stop.quiet = check_scalar(sema, argument->keyword.value, TYPE_LOGICAL, "QUIET=");
            continue;
        }
        Expr *code = stmt->stop.code = check_expr(sema, argument);
        TypeCategory category = code->type.category;
        if (category != TYPE_INVALID &&
            (i > 0 || code->rank > 0 || (category != TYPE_INTEGER && category != TYPE_CHARACTER)))
            diag_error(sema->diags, argument->range, "a stop code must be one scalar integer or string");
        else if (category != TYPE_INVALID && !is_constant(code))
            require_standard(sema, argument->range, 2018, "a stop code that is not constant");
    }
}

static void prepend(Arena *arena, Block *block, Stmt *stmt)
{
    VECTOR_PUSH(arena, block, stmt);
    memmove((void *)(block->items + 1), (const void *)block->items, (size_t)(block->count - 1) * sizeof(Stmt *));
    block->items[0] = stmt;
}

/* The procedure begins with a jump to its ENTRY. */
static void start_here(Body *body, SourceRange range)
{
    Arena *arena = body->sema->arena;
    Stmt *target = add_statement(body, STMT_CONTINUE, range), *jump = add_statement(body, STMT_GO_TO, range);
    target->is_forward_target = true;
    VECTOR_PUSH(arena, &jump->jump.targets, target);
    prepend(arena, body->block, VECTOR_POP(body->block));
}

/* F2018 10.2.3.1 and 10.2.4.1. */
static bool check_fits_construct(const Body *body, const SyntaxStmt *syntax)
{
    StmtKind outer = body->constructs ? body->constructs->stmt->kind : STMT_CONTINUE;
    SyntaxStmtKind kind = syntax->kind;
    if ((outer != STMT_WHERE && outer != STMT_FORALL) || kind == SYNTAX_ASSIGNMENT || kind == SYNTAX_WHERE)
        return true;
    if (outer == STMT_FORALL && (kind == SYNTAX_POINTER_ASSIGNMENT || kind == SYNTAX_FORALL))
        return true;
    if (kind != SYNTAX_CONTINUE || !syntax->label)
        diag_error(body->sema->diags, syntax->range, "only assignments are allowed inside %s",
                   outer == STMT_WHERE ? "WHERE" : "FORALL");
    return false;
}

/* The label has been dealt with. */
static void check_statement(Body *body, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    if (!check_fits_construct(body, syntax))
        return;
    switch (syntax->kind) {
    case SYNTAX_ASSIGNMENT:
        check_assignment(body, syntax);
        break;
    case SYNTAX_POINTER_ASSIGNMENT:
        check_pointer_assignment(body, syntax);
        break;
    case SYNTAX_CALL:
        if (check_image_subroutine(body, syntax))
            break;
        add_statement(body, STMT_CALL, syntax->range)->expr = check_subroutine_call(sema, syntax->expr);
        check_label_count(sema, VECTOR_LAST(body->block)->expr, 0);
        break;
    case SYNTAX_IF ... SYNTAX_BLOCK:
        check_construct(body, syntax);
        break;
    case SYNTAX_EXIT:
    case SYNTAX_CYCLE:
        check_exit_or_cycle(body, syntax);
        break;
    case SYNTAX_GO_TO:
    case SYNTAX_ARITHMETIC_IF:
    case SYNTAX_BRANCHING_CALL:
        check_jump(body, syntax);
        break;
    case SYNTAX_ASSIGN_LABEL:
        check_assign_label(body, syntax);
        break;
    case SYNTAX_ASSIGNED_GO_TO:
        check_assigned_go_to(body, syntax);
        break;
    case SYNTAX_ENTRY:
        if (syntax == sema->scope->state->unit->unit.start)
            start_here(body, syntax->range);
        break;
    case SYNTAX_RETURN:
        check_stays_in_directive(body, NULL, false, syntax->range);
        if (enclosing_construct(body, STMT_DO_CONCURRENT))
            diag_error(sema->diags, syntax->range, "RETURN cannot leave a DO CONCURRENT");
        if (syntax->expr)
            check_alternate_return(body, syntax->expr);
        add_statement(body, STMT_RETURN, syntax->range);
        break;
    case SYNTAX_STOP:
    case SYNTAX_ERROR_STOP:
    case SYNTAX_PAUSE:
        check_stop(body, syntax);
        break;
    case SYNTAX_ALLOCATE:
    case SYNTAX_DEALLOCATE:
        check_allocation(body, syntax);
        break;
    case SYNTAX_SYNC_ALL ... SYNTAX_END_TEAM:
        check_image_control(body, syntax);
        break;
    case SYNTAX_NULLIFY:
        check_nullify(body, syntax);
        break;
    case SYNTAX_READ ... SYNTAX_WAIT:
        check_io(body, syntax);
        break;
    case SYNTAX_DATA:
        check_data(sema, syntax);
        break;
    case SYNTAX_FORMAT:
        check_format_text(sema, syntax->format, (int64_t)strlen(syntax->format), syntax->range);
        break;
    case SYNTAX_CONTINUE:
    case SYNTAX_USE:
    case SYNTAX_IMPORT:
    case SYNTAX_IMPORT_ONLY:
        if (body->constructs && syntax->kind != SYNTAX_CONTINUE)
            diag_error(sema->diags, syntax->range, "a declaration cannot follow executable statements");
        break;
    default:
        diag_error(sema->diags, syntax->range, "a declaration cannot follow executable statements");
    }
}

/* Statements before `first` are declarations, of which only the labels matter here. */
Block check_block(Body *body, const SyntaxBlock *statements, int first)
{
    Block block = {0}, *outer_block = body->block;
    Extent *outer_extent = body->extent;
    body->block = &block;
    body->extent = ARENA_NEW(body->sema->arena, Extent);
    *body->extent =
        (Extent){body->position + 1, .owner = body->constructs ? body->constructs->stmt : NULL, .outer = outer_extent};
    for (int i = 0; i < statements->count; i++) {
        const SyntaxStmt *syntax = statements->items[i];
        body->position++;
        if (syntax->label)
            define_label(body, syntax);
        if (i >= first && syntax->kind == SYNTAX_DIRECTIVE && check_fits_construct(body, syntax))
            i = check_directive(body, statements, i);
        else if (i >= first && syntax->kind != SYNTAX_DIRECTIVE)
            check_statement(body, syntax);
    }
    body->extent->last = body->position;
    body->extent->last_statement = block.count ? VECTOR_LAST(&block) : NULL;
    body->block = outer_block;
    body->extent = outer_extent;
    return block;
}

Block check_procedure_body(Sema *sema, const SyntaxBlock *statements)
{
    Body body = {.sema = sema};
    Block block = check_block(&body, statements, sema->scope->state->first_executable);
    if (sema->scope->procedure->return_index) {
        body.block = &block;
        set_return_index(&body, make_integer(sema, 0, sema->default_integer_kind, sema->scope->procedure->range));
        prepend(sema->arena, &block, VECTOR_POP(&block));
    }
    complete_assigned_uses(&body);
    resolve_labels(&body);
    flatten_entered_constructs(&body, &block);
    return block;
}
