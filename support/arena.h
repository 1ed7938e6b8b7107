/* Bump allocation: memory is zeroed, and released all at once. Running out of memory ends the process. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

/* A zeroed Arena is empty and ready for use. */
typedef struct Arena {
    ArenaChunk *chunks;
    char *next, *end;
} Arena;

void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
void arena_release(Arena *arena);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc((arena), sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc((arena), sizeof(Type) * (size_t)(count)))

/* These return NUL-terminated strings. */
char *arena_string(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vformat(Arena *arena, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));
