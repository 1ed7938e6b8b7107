/* Constructors of expressions. They keep track of depth, since later phases recurse over the tree. */
#include "frontend/syntax/build.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Over twice what `+1+1...` reaches on 256 lines of 132 characters. */
enum { DEEPEST_EXPRESSION = 40000 };

/* A nest of loops costs far more than a nest of operators: each loop carries the indices of those inside it. */
enum { LEVELS_OF_IMPLIED_DO = 100 };

SyntaxExprList list_of(Parser *parser, SyntaxExpr *only)
{
    SyntaxExprList list = {0};
    VECTOR_PUSH(parser->arena, &list, only);
    return list;
}

SyntaxExpr *build_expr(Parser *parser, SyntaxExprKind kind, SourceRange range)
{
    SyntaxExpr *expr = ARENA_NEW(parser->arena, SyntaxExpr);
    expr->kind = kind;
    expr->range = range;
    return expr;
}

static SyntaxExpr *adopt(Parser *parser, SyntaxExpr *parent, SyntaxExpr *child)
{
    if (child && child->depth >= parent->depth)
        parent->depth = child->depth + 1;
    if (parent->depth > DEEPEST_EXPRESSION)
        report_too_deep(parser, parent->range);
    return child;
}

static SyntaxExprList adopt_all(Parser *parser, SyntaxExpr *parent, SyntaxExprList children)
{
    for (int i = 0; i < children.count; i++)
        adopt(parser, parent, children.items[i]);
    return children;
}

static void set_text(Parser *parser, SyntaxExpr *literal, const char *text, size_t length)
{
    literal->literal.text = lower_case_copy(parser->arena, text, length);
    literal->literal.length = length;
}

static SyntaxExpr *kind_parameter(Parser *parser, SourceRange range, const char *text, const char *end)
{
    size_t length = (size_t)(end - text);
    if (!isdigit((unsigned char)*text))
        return build_name(parser, (SyntaxName){lower_case_copy(parser->arena, text, length), range});
    SyntaxExpr *digits = build_expr(parser, SYNTAX_INTEGER, range);
    set_text(parser, digits, text, length);
    return digits;
}

char read_character(const Parser *parser, const char **text)
{
    static const char LETTERS[] = "abfnrtv\\0", MEANINGS[] = "\a\b\f\n\r\t\v\\\0";
    const char *next = (*text)++;
    if (*next != '\\' || !next[1] || !parser->options->backslash_escapes)
        return *next;
    const char *found = strchr(LETTERS, next[1]);
    if (found) {
        ++*text;
        return MEANINGS[found - LETTERS];
    }
    size_t digits = next[1] == 'x' ? 2 : next[1] == 'u' ? 4 : next[1] == 'U' ? 8 : 0;
    if (!digits || strspn(next + 2, "0123456789abcdefABCDEF") < digits)
        return *next;
    *text += 1 + digits;
    unsigned long code = strtoul(arena_string(parser->arena, next + 2, digits), NULL, 16);
    if (code > UCHAR_MAX)
        diag_unsupported(parser->diags, parser->token->range, "an escape for a character above 255");
    return (char)code;
}

static void read_string(Parser *parser, SyntaxExpr *string, const Token *token)
{
    const char *close = token->spelling + token->length - 1;
    const char *open = strchr(token->spelling, *close);
    if (open != token->spelling)
        string->literal.kind = kind_parameter(parser, token->range, token->spelling, open - 1);
    char *value = arena_alloc(parser->arena, (size_t)(close - open));
    size_t length = 0;
    for (const char *next = open + 1; next < close;) {
        next += *next == *close;
        value[length++] = read_character(parser, &next);
    }
    string->literal.text = value;
    string->literal.length = length;
}

static void read_boz(Parser *parser, SyntaxExpr *boz, const Token *token)
{
    size_t digits = (size_t)token->length - strlen("z''");
    bool has_prefix = isalpha((unsigned char)*token->spelling);
    char *text = lower_case_copy(parser->arena, token->spelling + has_prefix, digits + 1);
    char base = (char)tolower((unsigned char)token->spelling[has_prefix ? 0 : token->length - 1]);
    text[0] = (char)(base == 'x' ? 'z' : base);
    const char *allowed = text[0] == 'b' ? "01" : text[0] == 'o' ? "01234567" : "0123456789abcdef";
    if (!digits || strspn(text + 1, allowed) != digits)
        diag_error(parser->diags, token->range, "the digits of this constant must be among %s", allowed);
    boz->literal.text = text;
    boz->literal.length = digits + 1;
}

static void read_number_or_logical(Parser *parser, SyntaxExpr *literal, const Token *token)
{
    const char *end = token->spelling + token->length;
    const char *underscore = memchr(token->spelling, '_', (size_t)token->length);
    if (underscore)
        literal->literal.kind = kind_parameter(parser, token->range, underscore + 1, end);
    size_t length = (size_t)((underscore ? underscore : end) - token->spelling);
    size_t dots = literal->kind == SYNTAX_LOGICAL;
    set_text(parser, literal, token->spelling + dots, length - 2 * dots);
}

SyntaxExpr *build_literal(Parser *parser, const Token *token)
{
    SyntaxExpr *literal = build_expr(parser, token->value, token->range);
    if (literal->kind == SYNTAX_STRING)
        read_string(parser, literal, token);
    else if (literal->kind == SYNTAX_HOLLERITH)
        read_hollerith(parser, literal, token);
    else if (literal->kind == SYNTAX_BOZ)
        read_boz(parser, literal, token);
    else
        read_number_or_logical(parser, literal, token);
    return literal;
}

SyntaxExpr *build_name(Parser *parser, SyntaxName name)
{
    SyntaxExpr *expr = build_expr(parser, SYNTAX_NAME, name.range);
    expr->name = name.text;
    return expr;
}

SyntaxExpr *build_apply(Parser *parser, SourceRange range, SyntaxExpr *base, SyntaxExprList arguments)
{
    SyntaxExpr *expr = build_expr(parser, SYNTAX_APPLY, range);
    expr->apply.base = adopt(parser, expr, base);
    expr->apply.arguments = adopt_all(parser, expr, arguments);
    return expr;
}

SyntaxExpr *build_member(Parser *parser, SyntaxExpr *base, SyntaxName name)
{
    SyntaxExpr *expr = build_expr(parser, SYNTAX_MEMBER, source_span(base->range, name.range));
    expr->member.base = adopt(parser, expr, base);
    expr->member.name = name;
    return expr;
}

SyntaxExpr *build_operation(Parser *parser, SyntaxExpr *left, const Token *op, SyntaxExpr *right)
{
    SourceRange range = source_span(left ? left->range : op->range, right->range);
    SyntaxExpr *expr = build_expr(parser, left ? SYNTAX_BINARY : SYNTAX_UNARY, range);
    expr->operation.op = op->value;
    expr->operation.defined_name = op->text;
    expr->operation.left = adopt(parser, expr, left);
    expr->operation.right = adopt(parser, expr, right);
    return expr;
}

SyntaxExpr *build_parens(Parser *parser, SourceRange range, SyntaxExprList items)
{
    if (items.count > 2)
        diag_error(parser->diags, range,
                   "parentheses hold one expression or a complex constant; an array is [a, b, c]");
    SyntaxExpr *expr = build_expr(parser, SYNTAX_PARENS, range);
    expr->items = adopt_all(parser, expr, items);
    return expr;
}

SyntaxExpr *build_implied_do(Parser *parser, SourceRange range, SyntaxExprList items, const SyntaxLoopControl *control)
{
    SyntaxExpr *expr = build_expr(parser, SYNTAX_IMPLIED_DO, range);
    expr->implied_do.items = adopt_all(parser, expr, items);
    expr->implied_do.control = *control;
    expr->depth += LEVELS_OF_IMPLIED_DO - 1;
    adopt(parser, expr, control->first);
    adopt(parser, expr, control->last);
    adopt(parser, expr, control->step);
    return expr;
}

SyntaxExpr *build_constructor(Parser *parser, SourceRange range, SyntaxType *type, SyntaxExprList items)
{
    SyntaxExpr *expr = build_expr(parser, SYNTAX_CONSTRUCTOR, range);
    expr->constructor.type = type;
    expr->constructor.items = adopt_all(parser, expr, items);
    if (type) {
        adopt_all(parser, expr, type->selectors);
        adopt(parser, expr, type->star);
    }
    return expr;
}

SyntaxExpr *build_keyword(Parser *parser, SyntaxName name, SyntaxExpr *value)
{
    SyntaxExpr *expr = build_expr(parser, SYNTAX_KEYWORD, source_span(name.range, value->range));
    expr->keyword.name = name;
    expr->keyword.value = adopt(parser, expr, value);
    return expr;
}

SyntaxExpr *build_triplet(Parser *parser, SourceRange range, SyntaxExpr *first, SyntaxExpr *last, SyntaxExpr *step)
{
    SyntaxExpr *expr = build_expr(parser, SYNTAX_RANGE, range);
    expr->triplet.first = adopt(parser, expr, first);
    expr->triplet.last = adopt(parser, expr, last);
    expr->triplet.step = adopt(parser, expr, step);
    return expr;
}

SyntaxLoopControl *build_control(Parser *parser, SyntaxName variable, SyntaxExpr *first, SyntaxExpr *last,
                                 SyntaxExpr *step)
{
    SyntaxLoopControl control = {variable, first, last, step, .type = NULL};
    return arena_copy(parser->arena, &control, sizeof control);
}
