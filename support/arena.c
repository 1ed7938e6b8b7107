/* An arena is a list of zeroed chunks, of which only the newest is allocated from.
 * Under AddressSanitizer, all of a chunk but the bytes that were asked for is poisoned. */
#include "support/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { RED_ZONE_SIZE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { RED_ZONE_SIZE = 0 };
#endif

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
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
}

void *arena_alloc(Arena *arena, size_t size)
{
    size_t taken = (size + RED_ZONE_SIZE + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->chunks || taken > (size_t)(arena->end - arena->next))
        add_chunk(arena, taken);
    void *memory = arena->next;
    arena->next += taken;
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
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
