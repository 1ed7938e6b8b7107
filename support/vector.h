/* Growable arrays in an arena. A zeroed vector is empty. */
#pragma once

#include "support/arena.h"

#define VECTOR(Type)                                                                                                   \
    struct {                                                                                                           \
        Type *items;                                                                                                   \
        int count, capacity;                                                                                           \
    }

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* The item is evaluated first, so it may be a call that pushes onto the same vector. */
#define VECTOR_PUSH(arena, vector, ...)                                                                                \
    do {                                                                                                               \
        __typeof__(*(vector)->items) pushed_item = __VA_ARGS__;                                                        \
        (vector)->items =                                                                                              \
            vector_make_room((arena), (vector)->items, (vector)->count, &(vector)->capacity, sizeof pushed_item);      \
        (vector)->items[(vector)->count++] = pushed_item;                                                              \
    } while (0)

#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])
#define VECTOR_POP(vector) ((vector)->items[--(vector)->count])

void *vector_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_size);

typedef VECTOR(const char *) StringList;
