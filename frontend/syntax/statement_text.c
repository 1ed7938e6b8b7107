/* Maps between the text of a statement and the source. */
#include "frontend/syntax/statement_text.h"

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
        {arena_copy(arena, statement->pieces.items, (size_t)count * sizeof(TextPiece)), count, count}};
}
