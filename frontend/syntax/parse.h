/* Text to syntax tree. */
#pragma once

#include "frontend/options.h"
#include "frontend/syntax/tree.h"
#include "support/diagnostics.h"
#include "support/map.h"

/* The program units of a file. An error costs one statement; after any, the tree is not fit for checking. */
SyntaxBlock parse_file(Arena *arena, Diagnostics *diags, const FrontendOptions *options, SourceFile *file);

/* For many small files. `keywords` starts empty, and spares making that table for each. */
SyntaxBlock parse_one_of_many(Arena *arena, Diagnostics *diags, const FrontendOptions *options, SourceFile *file,
                              StringMap *keywords);

/* Reports a file that is binary, or encoded in a way that cannot be read. parse_file checks this too. */
bool check_is_text(Diagnostics *diags, const SourceFile *file);

/* For --emit=ast. */
void syntax_print(FILE *stream, const SyntaxBlock *units);
