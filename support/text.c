/* Text that grows in an arena. */
#include "support/text.h"

#include <string.h>

void text_add_bytes(Text *text, const char *bytes, size_t size)
{
    if (text->size + size >= text->capacity) {
        text->capacity = 2 * (text->size + size) + 1;
        text->bytes = memcpy(arena_alloc(text->arena, text->capacity), text_string(text), text->size);
    }
    memcpy(text->bytes + text->size, bytes, size);
    text->size += size;
}

void text_add(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *piece = arena_vformat(text->arena, format, arguments);
    va_end(arguments);
    text_add_bytes(text, piece, strlen(piece));
}
