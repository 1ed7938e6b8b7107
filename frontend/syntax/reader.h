/* The reader of free-form source: drops comments, joins continuation lines, splits at semicolons, expands INCLUDE
 * lines and records the preprocessor's line markers. */
#pragma once

#include "frontend/options.h"
#include "support/diagnostics.h"

enum { FIXED_FORM_MARK_COLUMN = 6 };

/* From `index` on, a statement's text is that of the source from `offset` on. */
typedef struct {
    size_t index;
    uint32_t offset;
} TextPiece;

/* Valid until the next statement is read. */
typedef struct {
    char *text; /* ends with two NULs, as flex needs */
    size_t length;
    VECTOR(TextPiece) pieces;
} StatementText;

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

/* NULL at the end of the main file. */
StatementText *reader_next(Reader *reader);

/* Where a byte of a statement stands in the source. */
uint32_t statement_offset(const StatementText *statement, size_t index);
