/* The state of the statement parser, shared by the grammar, the keyword resolver and error recovery. */
#pragma once

#include "frontend/syntax/statement.h"
#include "frontend/syntax/token.h"
#include "support/map.h"

typedef struct {
    Arena *arena;
    Diagnostics *diags;
    const FrontendOptions *options;
    Reader *reader;
    struct fortran_pstate *bison;
    StringMap *keywords;
    TokenList tokens;
    Token *token; /* the one being pushed */
    Statement statement;
    bool is_too_deep; /* has been reported for this statement */
} Parser;

/* grammar.y */
bool grammar_accepts(Parser *parser, int token_kind);
void grammar_restart(Parser *parser);

/* keywords.c */
void keywords_init(Parser *parser);
/* Retags the word at parser->token if it starts a keyword here. Returns how many words that takes. */
int resolve_keyword(Parser *parser);

/* syntax_error.c */
void report_syntax_error(Parser *parser);
void report_too_deep(Parser *parser, SourceRange range);
/* Guesses the role of a statement with an error, so that its END or its beginning causes no second error. */
void guess_damaged_statement(Parser *parser);
