/* Source files and places in them. Every byte of every file has one offset, so a range needs no file. */
#pragma once

#include "support/vector.h"

#include <stdbool.h>
#include <stdint.h>

/* Half open. Offset 0 is in no file: a zeroed range means "nowhere". */
typedef struct {
    uint32_t start, end;
} SourceRange;

/* From the preprocessor: the line that starts at `offset` is `line` of `path`. */
typedef struct {
    uint32_t offset;
    const char *path;
    int line;
} LineMarker;

typedef struct {
    const char *path;
    const char *text; /* NUL-terminated */
    size_t size;
    uint32_t base;     /* the offset of text[0] */
    bool is_generated; /* situ wrote it: it gets no warnings, and is no prerequisite */
    VECTOR(uint32_t) line_starts;
    VECTOR(LineMarker) markers; /* by increasing offset */
} SourceFile;

typedef struct {
    Arena *arena;
    VECTOR(SourceFile *) files;
} SourceManager;

typedef struct {
    const char *path; /* NULL for nowhere */
    int line, column; /* from 1; the column counts bytes */
    const char *line_text;
    int line_length; /* without the line ending */
    bool is_generated;
} SourcePosition;

/* The text must outlive the manager. A leading UTF-8 byte order mark is dropped. */
SourceFile *source_add(SourceManager *sources, const char *path, const char *text, size_t size);

/* NULL, with errno set, if the file cannot be read. The path "-" is standard input. */
SourceFile *source_read(SourceManager *sources, const char *path);

SourcePosition source_position(const SourceManager *sources, uint32_t offset);

static inline SourceRange source_span(SourceRange first, SourceRange last)
{
    return (SourceRange){first.start, last.end};
}
