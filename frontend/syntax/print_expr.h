/* Prints the pieces of a statement, for print.c. */
#pragma once

#include "frontend/syntax/tree.h"

#include <stdio.h>

void print_after(FILE *stream, const char *lead, const SyntaxExpr *expr); /* nothing for NULL */
void print_list(FILE *stream, const char *open, const SyntaxExprList *list, const char *close);
void print_arguments(FILE *stream, const SyntaxExprList *list);
void print_name(FILE *stream, const char *lead, SyntaxName name);
void print_names(FILE *stream, const char *open, const SyntaxNameList *names, const char *close);
void print_type(FILE *stream, const char *lead, const SyntaxType *type, const char *trail);
void print_control(FILE *stream, const char *lead, const SyntaxLoopControl *control);
