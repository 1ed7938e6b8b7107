/* Text that grows in an arena. Zeroed but for the arena, it is empty. */
#pragma once

#include "support/arena.h"

typedef struct {
    Arena *arena;
    char *bytes;
    size_t size, capacity;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t size);
void text_add(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline const char *text_string(const Text *text)
{
    return text->bytes ? text->bytes : "";
}
