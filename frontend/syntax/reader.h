/* The reader of free-form source: drops comments, joins continuation lines, splits at semicolons, expands INCLUDE
 * lines and records the preprocessor's line markers. */
#pragma once

#include "frontend/options.h"
#include "frontend/syntax/statement_text.h"
#include "support/diagnostics.h"

enum { FIXED_FORM_MARK_COLUMN = 6 };

typedef struct OpenFile OpenFile;

typedef struct {
    Arena *arena;
    Diagnostics *diags;
    const FrontendOptions *options;
    VECTOR(OpenFile *) files; /* the main file, then those being included */
    int include_count;
    StatementText statement;
    bool has_stopped; /* reading on would only give more errors */
} Reader;

/* Reading goes on in this file, unless it is not text that situ can read: that is reported. */
void reader_enter(Reader *reader, SourceFile *file);

void reader_refuse_fixed_form(Reader *reader, SourceRange range);

/* NULL at the end of the main file. The text is valid until the next statement is read. */
StatementText *reader_next(Reader *reader);
