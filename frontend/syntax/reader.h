/* The reader of source: drops comments, joins continuation lines, splits at semicolons, expands INCLUDE
 * lines and records the preprocessor's line markers. */
#pragma once

#include "frontend/options.h"
#include "frontend/syntax/statement_text.h"
#include "support/diagnostics.h"

enum { FIXED_FORM_MARK_COLUMN = 6 };

/* Control-Z ends some files that were saved under DOS. */
#define READER_BLANKS " \t\r\f\v\x1a"

typedef struct {
    SourceFile *source;
    const char *next;
    const char *after_semicolon; /* where the next statement starts, if that is within a line */
} OpenFile;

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

/* NULL at the end of the main file. The text is valid until the next statement is read. */
StatementText *reader_next(Reader *reader);

/* For the readers of both forms. */
const char *next_line(const char *text);
SourceRange range_at(const OpenFile *file, const char *text);
void read_directive(Reader *reader, OpenFile *file, const char *hash);

/* sentinels.c. `text` is the start of a line or, in free form, its first character that is not blank. */
int conditional_sentinel_width(const FrontendOptions *options, const char *text); /* 0 if there is none */
int attribute_sentinel_width(const FrontendOptions *options, const char *text);   /* likewise */
bool starts_openmp_directive(const FrontendOptions *options, const char *text);
bool join_openmp_directive(Reader *reader, OpenFile *file); /* at file->next. Gives true */

/* fixed_form.c. False at the end of the file. */
bool join_fixed_statement(Reader *reader, OpenFile *file);
