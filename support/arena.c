/* An arena is a list of zeroed chunks, of which only the newest is allocated from. */
#include "support/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CHUNK_SIZE = 1 << 12, LARGEST_CHUNK_SIZE = 1 << 20 };

struct ArenaChunk {
    ArenaChunk *previous;
    size_t size;
    alignas(max_align_t) char bytes[];
};

/* Chunks double, so that the many short-lived scratch arenas stay cheap. */
static void add_chunk(Arena *arena, size_t needed)
{
    size_t size = arena->chunks ? 2 * arena->chunks->size : FIRST_CHUNK_SIZE;
    if (size > LARGEST_CHUNK_SIZE)
        size = LARGEST_CHUNK_SIZE;
    if (size < needed)
        size = needed;
    ArenaChunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk) {
        fputs("situ: error: out of memory\n", stderr);
        exit(1);
    }
    chunk->previous = arena->chunks;
    chunk->size = size;
    arena->chunks = chunk;
    arena->next = chunk->bytes;
    arena->end = chunk->bytes + size;
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->chunks || size > (size_t)(arena->end - arena->next))
        add_chunk(arena, size);
    void *memory = arena->next;
    arena->next += size;
    return memory;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

void arena_release(Arena *arena)
{
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->previous;
        free(chunk);
    }
    *arena = (Arena){0};
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    va_end(measured);
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}
