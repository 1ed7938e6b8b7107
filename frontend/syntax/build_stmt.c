/* Constructors of executable statements. */
#include "frontend/syntax/grammar.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_LABEL = 99999, LABELS_OF_ARITHMETIC_IF = 3 };

int build_label(Parser *parser, const Token *digits)
{
    long label = strtol(digits->spelling, NULL, 10);
    if (label >= 1 && label <= LARGEST_LABEL)
        return (int)label;
    diag_error(parser->diags, digits->range, "a label must be between 1 and %d", LARGEST_LABEL);
    return 0;
}

SyntaxStmt *build_stmt(Parser *parser, SyntaxStmtKind kind, SourceRange range)
{
    SyntaxStmt *stmt = ARENA_NEW(parser->arena, SyntaxStmt);
    stmt->kind = kind;
    stmt->range = range;
    return stmt;
}

SyntaxStmt *build_with_arguments(Parser *parser, SyntaxStmtKind kind, SourceRange range, SyntaxExprList arguments)
{
    SyntaxStmt *stmt = build_stmt(parser, kind, range);
    stmt->arguments = arguments;
    return stmt;
}

SyntaxStmt *build_with_names(Parser *parser, SyntaxStmtKind kind, SourceRange range, SyntaxNameList names)
{
    SyntaxStmt *stmt = build_stmt(parser, kind, range);
    stmt->names = names;
    return stmt;
}

SyntaxStmt *build_assignment(Parser *parser, SyntaxStmtKind kind, SyntaxExpr *target, SyntaxExpr *value)
{
    SyntaxStmt *stmt = build_stmt(parser, kind, source_span(target->range, value->range));
    stmt->assignment.target = target;
    stmt->assignment.value = value;
    return stmt;
}

SyntaxStmt *build_call(Parser *parser, SourceRange range, SyntaxExpr *call)
{
    if (call->kind == SYNTAX_APPLY && call->apply.base->kind == SYNTAX_APPLY)
        diag_error(parser->diags, call->range, "a CALL takes one list of arguments");
    SyntaxStmt *stmt = build_stmt(parser, SYNTAX_CALL, range);
    stmt->expr = call;
    return stmt;
}

SyntaxStmt *build_allocate(Parser *parser, SourceRange range, SyntaxType *type, SyntaxExprList arguments)
{
    SyntaxStmt *stmt = build_stmt(parser, SYNTAX_ALLOCATE, range);
    stmt->allocate.type = type;
    stmt->allocate.arguments = arguments;
    return stmt;
}

SyntaxStmt *build_stop(Parser *parser, const Token *verb, SourceRange range, SyntaxExpr *code, SyntaxExpr *quiet)
{
    SyntaxStmt *stmt = build_stmt(parser, verb->value, range);
    if (code)
        VECTOR_PUSH(parser->arena, &stmt->arguments, code);
    if (quiet && (quiet->kind != SYNTAX_KEYWORD || strcmp(quiet->keyword.name.text, "quiet") != 0))
        diag_error(parser->diags, quiet->range, "only QUIET= can follow the stop code");
    else if (quiet)
        VECTOR_PUSH(parser->arena, &stmt->arguments, quiet);
    return stmt;
}

SyntaxStmt *build_leave(Parser *parser, const Token *verb, SourceRange range, SyntaxName construct)
{
    SyntaxStmt *stmt = build_stmt(parser, verb->value, range);
    if (construct.text)
        VECTOR_PUSH(parser->arena, &stmt->names, construct);
    return stmt;
}

SyntaxStmt *build_go_to(Parser *parser, SourceRange range, int label)
{
    SyntaxStmt *stmt = build_stmt(parser, SYNTAX_GO_TO, range);
    VECTOR_PUSH(parser->arena, &stmt->jump.labels, label);
    return stmt;
}

SyntaxStmt *build_branch_on(Parser *parser, SyntaxStmt *labels, SyntaxStmtKind kind, SourceRange range,
                            SyntaxExpr *selector)
{
    if (kind == SYNTAX_ARITHMETIC_IF && labels->jump.labels.count != LABELS_OF_ARITHMETIC_IF)
        diag_error(parser->diags, range, "an arithmetic IF needs three labels");
    labels->kind = kind;
    labels->range = range;
    labels->jump.selector = selector;
    return labels;
}

SyntaxStmt *build_io(Parser *parser, const Token *verb, SourceRange range, SyntaxExprList controls,
                     SyntaxExprList items)
{
    SyntaxStmt *stmt = build_stmt(parser, verb->value, range);
    stmt->io.controls = controls;
    stmt->io.items = items;
    return stmt;
}

SyntaxStmt *build_default_unit_io(Parser *parser, const Token *verb, SourceRange range, SyntaxExpr *format,
                                  SyntaxExprList items)
{
    SyntaxExprList controls = list_of(parser, build_expr(parser, SYNTAX_STAR, verb->range));
    VECTOR_PUSH(parser->arena, &controls, format);
    return build_io(parser, verb, range, controls, items);
}

SyntaxStmt *build_format(Parser *parser, SourceRange range, const Token *text)
{
    if (parser->tokens.items[0].kind != TOKEN_DIGITS)
        diag_error(parser->diags, range, "a FORMAT statement needs a label");
    if (text->spelling[text->length - 1] != ')')
        diag_error(parser->diags, text->range, "a format must end with ')'");
    SyntaxStmt *stmt = build_stmt(parser, SYNTAX_FORMAT, range);
    char *format = arena_alloc(parser->arena, (size_t)text->length + 1);
    stmt->format = format;
    for (const char *next = text->spelling; next < text->spelling + text->length;)
        *format++ = read_character(parser, &next);
    return stmt;
}

SyntaxStmt *build_guarded(Parser *parser, SyntaxStmtKind kind, SourceRange range, SyntaxExpr *test, SyntaxStmt *action)
{
    SyntaxBranch branch = {.range = range, .tests = list_of(parser, test)};
    if (action)
        VECTOR_PUSH(parser->arena, &branch.body, action);
    SyntaxStmt *stmt = build_stmt(parser, kind, range);
    VECTOR_PUSH(parser->arena, &stmt->choice.branches, branch);
    return stmt;
}

SyntaxStmt *build_select(Parser *parser, SyntaxStmtKind kind, SourceRange range, SyntaxExpr *selector)
{
    SyntaxStmt *stmt = build_stmt(parser, kind, range);
    stmt->choice.selector = selector;
    return stmt;
}

SyntaxStmt *build_do(Parser *parser, SourceRange range, const SyntaxLoopControl *control, SyntaxExpr *condition)
{
    SyntaxStmt *stmt = build_stmt(parser, SYNTAX_DO, range);
    if (control)
        stmt->loop.control = *control;
    stmt->loop.condition = condition;
    return stmt;
}

SyntaxStmt *build_concurrent(Parser *parser, SyntaxType *index_type, const SyntaxLoopControl *first)
{
    SyntaxStmt *stmt = build_stmt(parser, SYNTAX_DO_CONCURRENT, first->variable.range);
    stmt->concurrent.index_type = index_type;
    VECTOR_PUSH(parser->arena, &stmt->concurrent.controls, *first);
    return stmt;
}

SyntaxStmt *build_forall(Parser *parser, SyntaxStmt *header, SourceRange range, SyntaxStmt *action)
{
    header->kind = SYNTAX_FORALL;
    header->range = range;
    if (action)
        VECTOR_PUSH(parser->arena, &header->concurrent.body, action);
    return header;
}

SyntaxStmt *build_block(Parser *parser, SyntaxStmtKind kind, SourceRange range, SyntaxExprList associations)
{
    SyntaxStmt *stmt = build_stmt(parser, kind, range);
    stmt->block.associations = associations;
    return stmt;
}

void add_locality(Parser *parser, SyntaxStmt *loop, Locality locality, SyntaxNameList names)
{
    SyntaxNameList *lists[] = {
        [LOCALITY_LOCAL] = &loop->concurrent.locals,
        [LOCALITY_LOCAL_INIT] = &loop->concurrent.initialised_locals,
        [LOCALITY_SHARED] = &loop->concurrent.shared,
        [LOCALITY_REDUCE] = &loop->concurrent.reduced,
    };
    for (int i = 0; i < names.count; i++)
        VECTOR_PUSH(parser->arena, lists[locality], names.items[i]);
}
