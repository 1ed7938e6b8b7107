/* Text to syntax tree, one statement at a time: the reader joins it, the scanner splits it, this file classifies its
 * tokens and pushes them to the grammar, and the result is nested among the statements before it. */
#include "frontend/syntax/parse.h"

#include "frontend/syntax/grammar.h"
#include "frontend/syntax/nesting.h"

#include <string.h>

/* A designator followed by `=` or `=>`. */
static bool starts_assignment(const Token *token)
{
    int depth = 0;
    for (token++; token->kind != TOKEN_YYEOF; token++) {
        if (token->kind == TOKEN_OPEN_PAREN || token->kind == TOKEN_OPEN_BRACKET)
            depth++;
        else if (token->kind == TOKEN_CLOSE_PAREN || token->kind == TOKEN_CLOSE_BRACKET)
            depth--;
        else if (depth == 0 && token->kind == TOKEN_PERCENT && token[1].kind == TOKEN_NAME)
            token++;
        else if (depth == 0)
            return token->kind == TOKEN_EQUALS || token->kind == TOKEN_ARROW;
    }
    return false;
}

static int push_token(Parser *parser, int kind)
{
    FORTRAN_STYPE value = {.token = parser->token};
    SourceRange range = parser->token->range;
    return fortran_push_parse(parser->bison, kind, &value, &range, parser);
}

/* Returns how many tokens the word takes. */
static int classify_word(Parser *parser, int previous_kind)
{
    bool may_start_statement =
        previous_kind == TOKEN_YYEOF || previous_kind == TOKEN_DIGITS || previous_kind == TOKEN_CLOSE_PAREN;
    if (may_start_statement && parser->options->fixed_form)
        break_false_assignment(parser);
    Token *token = parser->token;
    if (may_start_statement && starts_assignment(token) && grammar_accepts(parser, TOKEN_ASSIGNS)) {
        push_token(parser, TOKEN_ASSIGNS);
        return 1;
    }
    if (may_start_statement && token[1].kind == TOKEN_COLON && grammar_accepts(parser, TOKEN_CONSTRUCT_NAME)) {
        token->kind = TOKEN_CONSTRUCT_NAME;
        return 1;
    }
    if (parser->options->fixed_form)
        break_after_keyword(parser, previous_kind);
    return resolve_keyword(parser);
}

static bool ends_old_length(Parser *parser)
{
    const Token *first = parser->tokens.items + (parser->tokens.items->kind == TOKEN_DIGITS);
    if (first->kind != TOKEN_BASE_TYPE || first->value != SYNTAX_TYPE_CHARACTER ||
        !grammar_accepts(parser, TOKEN_LENGTH_COMMA))
        return false;
    const Token *token = parser->token;
    while (token->kind != TOKEN_YYEOF && token->kind != TOKEN_COLONS)
        token++;
    return token->kind == TOKEN_YYEOF;
}

/* Settles what parser->token is, given what came before. Returns how many tokens it takes. */
static int classify_token(Parser *parser, int previous_kind)
{
    break_after_digits(parser);
    Token *token = parser->token, *end = &VECTOR_LAST(&parser->tokens);
    if (previous_kind == TOKEN_FORMAT && *token->spelling == '(') {
        token->kind = TOKEN_FORMAT_TEXT;
        token->length = (int)strlen(token->spelling);
        token->range.end = end->range.end;
        return (int)(end - token);
    }
    if (token->kind == TOKEN_OPEN_PAREN && (previous_kind == TOKEN_READ || previous_kind == TOKEN_POSITION) &&
        grammar_accepts(parser, TOKEN_OPEN_CONTROLS))
        token->kind = TOKEN_OPEN_CONTROLS;
    if (token->kind == TOKEN_COMMA && ends_old_length(parser))
        token->kind = TOKEN_LENGTH_COMMA;
    int taken = token->kind == TOKEN_NAME ? classify_word(parser, previous_kind) : 1;
    return parser->token->kind == TOKEN_REFUSED ? (int)(&VECTOR_LAST(&parser->tokens) - parser->token) : taken;
}

void parse_statement(Parser *parser)
{
    parser->statement = (Statement){0};
    parser->is_too_deep = false;
    parser->token = parser->tokens.items;
    grammar_restart(parser);
    int status = YYPUSH_MORE;
    for (int previous_kind = TOKEN_YYEOF; status == YYPUSH_MORE;) {
        int taken = classify_token(parser, previous_kind);
        previous_kind = parser->token->kind;
        status = push_token(parser, previous_kind);
        if (status == YYPUSH_MORE && previous_kind != TOKEN_YYEOF)
            parser->token += taken;
    }
    if (status != 0)
        guess_damaged_statement(parser);
    const Token *first = parser->tokens.items;
    if (first->kind == TOKEN_DIGITS)
        parser->statement.label = build_label(parser, first++);
    parser->statement.range = source_span(first->range, VECTOR_LAST(&parser->tokens).range);
}

SyntaxBlock parse_file(Arena *arena, Diagnostics *diags, const FrontendOptions *options, SourceFile *file)
{
    return parse_one_of_many(arena, diags, options, file, &(StringMap){0});
}

SyntaxBlock parse_one_of_many(Arena *arena, Diagnostics *diags, const FrontendOptions *options, SourceFile *file,
                              StringMap *keywords)
{
    Reader reader = {.arena = arena, .diags = diags, .options = options};
    Nesting nesting = {.arena = arena, .diags = diags};
    Parser parser = {.arena = arena,
                     .diags = diags,
                     .options = options,
                     .reader = &reader,
                     .scanner = scanner_create(arena),
                     .nesting = &nesting,
                     .keywords = keywords,
                     .bison = fortran_pstate_new()};
    if (!keywords->table.count)
        keywords_init(&parser);
    reader_enter(&reader, file);
    for (StatementText *text; !nesting.has_given_up && (text = reader_next(&reader));) {
        parser.tokens.count = 0;
        if (text->text[0] == '!') {
            parse_directive(&parser);
            if (!parser.statement.node)
                continue;
        } else {
            scanner_split(parser.scanner, text, 0, &parser.tokens);
            parse_statement(&parser);
        }
        nesting_add(&nesting, &parser.statement, text);
    }
    if (!nesting.has_given_up && !reader.has_stopped)
        nesting_finish(&nesting);
    scanner_destroy(parser.scanner);
    fortran_pstate_delete(parser.bison);
    return nesting.units;
}
