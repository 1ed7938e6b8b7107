/* What to say about a statement that does not parse, and what to make of it afterwards. */
#include "frontend/syntax/constructs.h"
#include "frontend/syntax/grammar.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_QUOTE = 40, MOST_ALTERNATIVES = 3 };

/* What a message can ask for, from the most telling. After an entry that covers the rest, others would be noise. */
static const struct {
    int token;
    const char *description;
    bool covers_rest;
} EXPECTATIONS[] = {
    {TOKEN_NOT, "an expression", true},
    {TOKEN_LITERAL, "an operand", true},
    {TOKEN_THEN, "THEN or a statement", true},
    {TOKEN_CALL, "a statement", true},
    {TOKEN_ASSIGNS, "an assignment", true},
    {TOKEN_NOPASS, "an attribute", true},
    {TOKEN_DIRECTION, "IN, OUT or INOUT", true},
    {TOKEN_NONE, "NONE or a type", true},
    {TOKEN_CLOSE_PAREN, "')'", true},
    {TOKEN_CLOSE_BRACKET, "']'", true},
    {TOKEN_CLOSE_CONSTRUCTOR, "'/)'", true},
    {TOKEN_YYEOF, "the end of the statement", true},
    {TOKEN_NAME, "a name", false},
    {TOKEN_DIGITS, "a label", false},
    {TOKEN_COLONS, "'::'", false},
    {TOKEN_COMMA, "','", true},
    {TOKEN_EQUALS, "'='", true},
    {TOKEN_ARROW, "'=>'", true},
    {TOKEN_COLON, "':'", true},
    {TOKEN_OPEN_PAREN, "'('", false},
    {TOKEN_FORMAT_TEXT, "'('", false},
    {TOKEN_SLASH, "'/'", false},
    {TOKEN_FUNCTION, "FUNCTION or SUBROUTINE", false},
};

/* NULL if nothing helpful can be said. */
static const char *describe_expected(Parser *parser)
{
    const char *text = NULL;
    for (int i = 0, found = 0; i < COUNT_OF(EXPECTATIONS) && found < MOST_ALTERNATIVES; i++) {
        if (!grammar_accepts(parser, EXPECTATIONS[i].token))
            continue;
        const char *description = EXPECTATIONS[i].description;
        text = found++ ? arena_format(parser->arena, "%s or %s", text, description) : description;
        if (EXPECTATIONS[i].covers_rest)
            break;
    }
    return text;
}

/* A comment marked in column 1, or a continuation marked in column 6. */
static bool looks_like_fixed_form(const Parser *parser)
{
    const Token *first = parser->tokens.items;
    SourcePosition position = source_position(parser->diags->sources, first->range.start);
    char mark = (char)tolower((unsigned char)*first->spelling);
    if (position.column == 1)
        return parser->token == first && first->length <= 2 && (mark == '*' || (mark == 'c' && first->length == 1));
    if (position.column != FIXED_FORM_MARK_COLUMN)
        return false;
    bool was_read_as_label = first->kind == TOKEN_DIGITS && first->length == 1;
    if (was_read_as_label)
        return parser->token == first + 1 && parser->token->kind != TOKEN_NAME && parser->token->kind != TOKEN_YYEOF;
    return parser->token == first && strchr("$*+&", mark);
}

static void report_stray_character(Parser *parser, const Token *token)
{
    unsigned char character = (unsigned char)*token->spelling;
    if (character == '\'' || character == '"')
        diag_error(parser->diags, token->range, "this string has no closing %c", character);
    else if (character == '&' && parser->options->fixed_form)
        diag_error(parser->diags, token->range, "in fixed form, only a mark in column 6 continues a statement");
    else if (character == '&')
        diag_error(parser->diags, token->range, "'&' continues a statement only at the end of a line");
    else if (character == '.')
        diag_error(parser->diags, token->range,
                   "stray '.': an operator has one on each side, and a component follows '%%'");
    else if (character == '_')
        diag_error(parser->diags, token->range, "a name must start with a letter");
    else if (!isascii(character))
        diag_error(parser->diags, token->range, "a non-ASCII character is allowed only in a comment or a string");
    else if (isprint(character))
        diag_error(parser->diags, token->range, "'%c' is allowed only in a comment or a string", character);
    else
        diag_error(parser->diags, token->range, "stray control character (code %d)", character);
}

static bool has_balanced_parens(const Parser *parser)
{
    int depth = 0;
    for (int i = 0; i < parser->tokens.count && depth >= 0; i++) {
        int kind = parser->tokens.items[i].kind;
        depth += (kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_CONTROLS) - (kind == TOKEN_CLOSE_PAREN);
    }
    return depth == 0;
}

static const Token *first_stray_character(const Parser *parser)
{
    for (const Token *token = parser->token; token->kind != TOKEN_YYEOF; token++)
        if (token->kind == TOKEN_STRAY)
            return token;
    return NULL;
}

void report_syntax_error(Parser *parser)
{
    const Token *token = parser->token, *stray = first_stray_character(parser);
    const char *expected = describe_expected(parser);
    int length = token->length < LONGEST_QUOTE ? token->length : LONGEST_QUOTE;
    bool at_start = token->kind == TOKEN_NAME && grammar_accepts(parser, TOKEN_ASSIGNS);
    if (!parser->options->fixed_form && looks_like_fixed_form(parser)) {
        diag_error(parser->diags, token->range, "this looks like fixed form; name the file .f or pass -ffixed-form");
        parser->reader->has_stopped = true;
    } else if (stray) {
        report_stray_character(parser, stray);
    } else if (at_start && !has_balanced_parens(parser)) {
        diag_error(parser->diags, token->range, "the parentheses of this statement do not balance");
    } else if (at_start) {
        diag_error(parser->diags, token->range, "expected %s, but '%.*s' is no keyword here and is not assigned to",
                   expected, length, token->spelling);
    } else if (token->kind == TOKEN_YYEOF) {
        diag_error(parser->diags, token->range, "expected %s before the end of the statement",
                   expected ? expected : "more");
    } else if (expected) {
        diag_error(parser->diags, token->range, "expected %s before '%.*s'", expected, length, token->spelling);
    } else {
        diag_error(parser->diags, token->range, "unexpected '%.*s'", length, token->spelling);
    }
}

void report_too_deep(Parser *parser, SourceRange range)
{
    if (!parser->is_too_deep)
        diag_error(parser->diags, range, "this expression is too long or too deeply nested; split the statement");
    parser->is_too_deep = true;
}

/* The construct that a keyword surely begins; CONSTRUCT_ANY_UNIT if none. */
static Construct construct_begun_by(const Token *token, const Token *last)
{
    switch (token->kind) {
    case TOKEN_PROGRAM:
        return CONSTRUCT_PROGRAM;
    case TOKEN_SUBROUTINE:
        return CONSTRUCT_SUBROUTINE;
    case TOKEN_FUNCTION:
        return CONSTRUCT_FUNCTION;
    case TOKEN_INTERFACE:
        return CONSTRUCT_INTERFACE;
    case TOKEN_DO:
        return CONSTRUCT_DO;
    case TOKEN_SELECT_CASE:
    case TOKEN_SELECT_TYPE:
        return CONSTRUCT_SELECT;
    case TOKEN_ASSOCIATE:
        return CONSTRUCT_ASSOCIATE;
    case TOKEN_IF:
        return last->text && !strcmp(last->text, "then") ? CONSTRUCT_IF : CONSTRUCT_ANY_UNIT;
    default:
        return CONSTRUCT_ANY_UNIT;
    }
}

void guess_damaged_statement(Parser *parser)
{
    parser->statement = (Statement){.last_label = parser->statement.last_label, .is_damaged = true};
    const Token *last = &VECTOR_LAST(&parser->tokens) - 1;
    for (const Token *token = parser->tokens.items; token <= parser->token; token++) {
        Construct construct = construct_begun_by(token, last);
        if (construct != CONSTRUCT_ANY_UNIT)
            set_construct(parser, build_stmt(parser, construct_info(construct)->kind, token->range), NULL);
        else if (token->kind == TOKEN_END_NAMED || token->kind == TOKEN_END_INTERFACE)
            set_end(parser, token, (SyntaxName){0});
        else if (token->kind == TOKEN_CASE || token->kind == TOKEN_IS)
            set_arm(parser, CONSTRUCT_SELECT, NO_EXPRS, (SyntaxName){0});
    }
}
