/* Constructors for the language of FORTRAN 77 and before, and for the extensions of its time. */
#include "frontend/syntax/build.h"

#include <stdlib.h>
#include <string.h>

SyntaxType *build_byte_type(Parser *parser, SourceRange range)
{
    SyntaxType *type = build_type(parser, SYNTAX_TYPE_INTEGER, range);
    type->star = build_expr(parser, SYNTAX_INTEGER, range);
    type->star->literal.text = "1";
    type->star->literal.length = 1;
    return type;
}

/* Blanks that ended the statement have been dropped, but count. */
void read_hollerith(Parser *parser, SyntaxExpr *literal, const Token *token)
{
    enum { MOST_DROPPED_BLANKS = 132 };
    char *letter = NULL;
    size_t count = strtoul(token->spelling, &letter, 10),
           given = (size_t)(token->spelling + token->length - letter - 1);
    if (count == 0 || count > given + MOST_DROPPED_BLANKS) {
        diag_error(parser->diags, token->range,
                   "a Hollerith constant needs as many characters as its count, at least 1");
        count = given;
    }
    char *text = memset(arena_alloc(parser->arena, count + 1), ' ', count);
    literal->literal.text = memcpy(text, letter + 1, given);
    literal->literal.length = count;
}

SyntaxExpr *build_label_argument(Parser *parser, SourceRange range, int label)
{
    SyntaxExpr *argument = build_expr(parser, SYNTAX_LABEL, range);
    argument->label = label;
    return argument;
}

SyntaxStmt *build_branching_call(Parser *parser, SyntaxStmt *stmt)
{
    SyntaxExpr *call = stmt->expr;
    SyntaxStmt *branch = build_stmt(parser, SYNTAX_BRANCHING_CALL, stmt->range);
    if (call->kind != SYNTAX_APPLY)
        return stmt;
    SyntaxExprList *arguments = &call->apply.arguments;
    int kept = 0;
    for (int i = 0; i < arguments->count; i++) {
        if (arguments->items[i]->kind == SYNTAX_LABEL)
            VECTOR_PUSH(parser->arena, &branch->jump.labels, arguments->items[i]->label);
        else
            arguments->items[kept++] = arguments->items[i];
    }
    arguments->count = kept;
    branch->jump.selector = call;
    return branch->jump.labels.count ? branch : stmt;
}

void set_dummies(Parser *parser, SyntaxStmt *heading, SyntaxNameList dummies)
{
    for (int i = 0; i < dummies.count; i++) {
        if (dummies.items[i].text)
            VECTOR_PUSH(parser->arena, &heading->unit.dummies, dummies.items[i]);
        else
            heading->unit.alternate_returns++;
    }
    if (heading->kind == SYNTAX_FUNCTION && heading->unit.alternate_returns)
        diag_error(parser->diags, heading->unit.name.range, "a function cannot have alternate returns");
}

SyntaxExpr *build_argument_function(Parser *parser, SourceRange range, SyntaxName name, SyntaxExpr *operand)
{
    if (!strcmp(name.text, "loc"))
        return build_apply(parser, range, build_name(parser, name), list_of(parser, operand));
    if (strcmp(name.text, "val") != 0 && strcmp(name.text, "ref") != 0)
        diag_error(parser->diags, name.range, "expected %%VAL, %%REF or %%LOC");
    return build_keyword(parser, (SyntaxName){arena_format(parser->arena, "%%%s", name.text), range}, operand);
}

SyntaxStmt *build_assigned(Parser *parser, SyntaxStmt *labels, SyntaxStmtKind kind, SourceRange range, SyntaxName name)
{
    return build_branch_on(parser, labels ? labels : build_stmt(parser, kind, range), kind, range,
                           build_name(parser, name));
}

void add_slashed_values(Parser *parser, SyntaxEntity *entity, SyntaxDataSet *values)
{
    values->objects = list_of(parser, build_name(parser, entity->name));
    entity->data = build_stmt(parser, SYNTAX_DATA, entity->name.range);
    VECTOR_PUSH(parser->arena, &entity->data->data, *values);
}
