/* Tokens, and the scanner that makes them from one statement. */
#pragma once

#include "frontend/syntax/reader.h"

typedef struct {
    int kind;  /* a TOKEN_ constant of the grammar */
    int value; /* which one, where a kind stands for several: an Operator, a SyntaxExprKind, or see keywords.def */
    SourceRange range;
    const char *spelling; /* in the statement's text, so not terminated */
    int length;
    const char *text; /* a word or a dotted operator in lower case; for TOKEN_REFUSED, the feature */
} Token;

typedef VECTOR(Token) TokenList;

typedef struct Scanner Scanner;

Scanner *scanner_create(Arena *arena);
void scanner_destroy(Scanner *scanner);

/* Appends the tokens from `start` on. Every word is a TOKEN_NAME, and the last token is TOKEN_YYEOF. */
void scanner_split(Scanner *scanner, StatementText *statement, size_t start, TokenList *tokens);

char *lower_case_copy(Arena *arena, const char *text, size_t length);
