/* Finds where a keyword or a label ends in a statement that has lost its blanks, from what the grammar expects there.
 * The blank goes into the statement's text, which is then good free form, as module files need. */
#include "frontend/syntax/grammar.h"

#include <ctype.h>
#include <string.h>

static void break_token(Parser *parser, int length)
{
    StatementText *text = &parser->reader->statement;
    size_t start = (size_t)(parser->token->spelling - text->text);
    parser->tokens.count = (int)(parser->token - parser->tokens.items);
    int index = parser->tokens.count;
    statement_add_blank(parser->arena, text, start + (size_t)length);
    scanner_split(parser->scanner, text, start, &parser->tokens);
    parser->token = &parser->tokens.items[index];
}

static const OpenConstruct *innermost(const Parser *parser)
{
    return parser->nesting->open.count ? &VECTOR_LAST(&parser->nesting->open) : NULL;
}

static int nesting_change(const Token *token)
{
    int kind = token->kind;
    return (kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_OPEN_CONSTRUCTOR) -
           (kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET || kind == TOKEN_CLOSE_CONSTRUCTOR);
}

/* DO10I=1,5 is a loop, and DO10I=1.5 an assignment. */
static bool starts_counted_loop(const Token *token)
{
    if (strncmp(token->text, "do", strlen("do")) != 0 || token[1].kind != TOKEN_EQUALS)
        return false;
    for (int depth = 0; token->kind != TOKEN_YYEOF; depth += nesting_change(token++))
        if (depth == 0 && token->kind == TOKEN_COMMA)
            return true;
    return false;
}

void break_false_assignment(Parser *parser)
{
    const OpenConstruct *open = innermost(parser);
    const Token *token = parser->token;
    if (starts_counted_loop(token) && grammar_accepts(parser, TOKEN_DO))
        break_token(parser, strlen("do"));
    else if (open && open->construct == CONSTRUCT_ENUM)
        break_after_keyword(parser, TOKEN_YYEOF);
}

/* REALFUNCTIONF(N) declares an array, unless a procedure can begin here. */
static bool continues_heading(const Parser *parser)
{
    const OpenConstruct *open = innermost(parser);
    const Token *token = parser->token;
    const char *keyword = strstr(token->text, "function");
    bool may_begin = !open || open->after_contains || open->construct == CONSTRUCT_INTERFACE;
    return may_begin && keyword && isalpha((unsigned char)keyword[strlen("function")]) &&
           token[1].kind == TOKEN_OPEN_PAREN && (token[2].kind == TOKEN_NAME || token[2].kind == TOKEN_CLOSE_PAREN);
}

void break_after_keyword(Parser *parser, int previous_kind)
{
    int length = keyword_prefix_length(parser);
    if (length == 0 || length == parser->token->length)
        return;
    bool follows_prefix = previous_kind == TOKEN_MODULE && innermost(parser);
    if (!grammar_accepts(parser, TOKEN_NAME) || follows_prefix ||
        (grammar_accepts(parser, TOKEN_FUNCTION) && continues_heading(parser)))
        break_token(parser, length);
}

void break_after_digits(Parser *parser)
{
    const Token *token = parser->token;
    int length = token->kind == TOKEN_LITERAL ? (int)strspn(token->spelling, "0123456789") : 0;
    if (length && isalpha((unsigned char)token->spelling[length]) && !grammar_accepts(parser, TOKEN_LITERAL) &&
        grammar_accepts(parser, TOKEN_DIGITS))
        break_token(parser, length);
}
