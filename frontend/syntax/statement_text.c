/* Maps between the text of a statement and the source. */
#include "frontend/syntax/statement_text.h"

#include <string.h>

uint32_t statement_offset(const StatementText *statement, size_t index)
{
    int low = 0;
    for (int high = statement->pieces.count; high - low > 1;) {
        int middle = (low + high) / 2;
        if (statement->pieces.items[middle].index <= index)
            low = middle;
        else
            high = middle;
    }
    const TextPiece *piece = &statement->pieces.items[low];
    return piece->offset + (uint32_t)(index - piece->index);
}

size_t statement_index(const StatementText *statement, uint32_t offset)
{
    const TextPiece *piece = &VECTOR_LAST(&statement->pieces);
    while (piece->offset > offset)
        piece--;
    return piece->index + (offset - piece->offset);
}

StatementText statement_text_copy(Arena *arena, const StatementText *statement)
{
    int count = statement->pieces.count;
    return (StatementText){
        arena_copy(arena, statement->text, statement->length + 2),
        statement->length,
        {arena_copy(arena, statement->pieces.items, (size_t)count * sizeof(TextPiece)), count, count},
        statement->length + 2};
}

static void lengthen(Arena *arena, StatementText *statement, size_t size)
{
    size_t length = statement->length + size;
    if (length + 2 > statement->capacity) {
        statement->capacity = 2 * (length + 2);
        char *larger = arena_alloc(arena, statement->capacity);
        statement->text = statement->length ? memcpy(larger, statement->text, statement->length) : larger;
    }
    statement->length = length;
    statement->text[length] = statement->text[length + 1] = '\0';
}

void statement_append(Arena *arena, StatementText *statement, const char *bytes, size_t size, uint32_t offset)
{
    size_t index = statement->length;
    const TextPiece *last = statement->pieces.count ? &VECTOR_LAST(&statement->pieces) : NULL;
    if (!last || last->offset + (index - last->index) != offset)
        VECTOR_PUSH(arena, &statement->pieces, (TextPiece){index, offset});
    lengthen(arena, statement, size);
    memcpy(statement->text + index, bytes, size);
}

/* The blank ends the piece before it. */
void statement_add_blank(Arena *arena, StatementText *statement, size_t index)
{
    size_t rest = statement->length - index;
    lengthen(arena, statement, 1);
    memmove(statement->text + index + 1, statement->text + index, rest);
    statement->text[index] = ' ';
    if (!rest)
        return;
    TextPiece following = {index + 1, statement_offset(statement, index)};
    int place = statement->pieces.count;
    for (; place > 0 && statement->pieces.items[place - 1].index >= index; place--)
        statement->pieces.items[place - 1].index++;
    if (place < statement->pieces.count && statement->pieces.items[place].index == following.index)
        return;
    VECTOR_PUSH(arena, &statement->pieces, following);
    TextPiece *pieces = statement->pieces.items;
    memmove(pieces + place + 1, pieces + place, (size_t)(statement->pieces.count - 1 - place) * sizeof *pieces);
    pieces[place] = following;
}
