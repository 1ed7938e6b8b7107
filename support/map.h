/* Hash maps in an arena. A zeroed map is empty; a missing key gives NULL. Keys are not copied.
 * There is no iteration: order that depends on addresses would make the output vary between runs. */
#pragma once

#include "support/arena.h"

#include <stdbool.h>

typedef struct MapEntry MapEntry;

typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} MapTable;

typedef struct {
    MapTable table;
} StringMap;

typedef struct {
    MapTable table;
} PointerMap;

void *string_map_get(const StringMap *map, const char *key);
void string_map_put(Arena *arena, StringMap *map, const char *key, void *value);

void *pointer_map_get(const PointerMap *map, const void *key);
void pointer_map_put(Arena *arena, PointerMap *map, const void *key, void *value);

/* For a map that serves as a set. False if the key was there already. */
bool pointer_map_add(Arena *arena, PointerMap *map, const void *key);

/* The key's value, which is first made `size` zero bytes if there is none. */
void *pointer_map_entry(Arena *arena, PointerMap *map, const void *key, size_t size);
