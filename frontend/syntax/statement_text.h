/* The text of one statement, joined and without comments, and where its pieces came from. */
#pragma once

#include "support/vector.h"

#include <stdint.h>

/* From `index` on, a statement's text is that of the source from `offset` on. */
typedef struct {
    size_t index;
    uint32_t offset;
} TextPiece;

typedef struct {
    char *text; /* ends with two NULs, as flex needs */
    size_t length;
    VECTOR(TextPiece) pieces;
    size_t capacity;
} StatementText;

/* Where a byte of a statement stands in the source, and the other way round. */
uint32_t statement_offset(const StatementText *statement, size_t index);
size_t statement_index(const StatementText *statement, uint32_t offset);

StatementText statement_text_copy(Arena *arena, const StatementText *statement);

/* These may move the text. The bytes stand at `offset` in the source. */
void statement_append(Arena *arena, StatementText *statement, const char *bytes, size_t size, uint32_t offset);
void statement_add_blank(Arena *arena, StatementText *statement, size_t index);
