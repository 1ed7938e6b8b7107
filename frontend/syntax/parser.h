/* The state of the statement parser, shared by the grammar, the keyword resolver and error recovery. */
#pragma once

#include "frontend/syntax/nesting.h"
#include "frontend/syntax/token.h"
#include "support/map.h"

typedef struct {
    Arena *arena;
    Diagnostics *diags;
    const FrontendOptions *options;
    Reader *reader;
    Scanner *scanner;
    const Nesting *nesting;
    struct fortran_pstate *bison;
    StringMap *keywords;
    TokenList tokens;
    Token *token; /* the one being pushed */
    Statement statement;
    bool is_too_deep; /* has been reported for this statement */
} Parser;

/* parse.c, directive.c. Each sets parser->statement: from the tokens, and from the reader's text. */
void parse_statement(Parser *parser);
void parse_directive(Parser *parser);

/* grammar.y */
bool grammar_accepts(Parser *parser, int token_kind);
void grammar_restart(Parser *parser);

/* keywords.c */
void keywords_init(Parser *parser);
/* Retags the word at parser->token if it starts a keyword here. Returns how many words that takes. */
int resolve_keyword(Parser *parser);
/* The length of the longest keyword that may come here and that the word starts with, or 0. */
int keyword_prefix_length(Parser *parser);

/* word_breaks.c. Each may cut parser->token short, and scan the rest of the statement again. */
void break_false_assignment(Parser *parser); /* a statement that only looks like one without its blanks */
void break_after_keyword(Parser *parser, int previous_kind);
void break_after_digits(Parser *parser); /* REAL*8D1 */

/* syntax_error.c */
void report_syntax_error(Parser *parser);
void report_too_deep(Parser *parser, SourceRange range);
/* Guesses the role of a statement with an error, so that its END or its beginning causes no second error. */
void guess_damaged_statement(Parser *parser);
