/* One hash table, with open addressing and linear probing, behind both kinds of map. */
#include "support/map.h"

#include "support/checksum.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

struct MapEntry {
    const void *key;
    void *value;
    uint64_t hash;
};

static uint64_t hash_string(const char *text)
{
    return checksum_of(text, strlen(text));
}

static uint64_t hash_pointer(const void *pointer)
{
    return ((uintptr_t)pointer * 0x9e3779b97f4a7c15U) >> 24;
}

/* The entry that holds the key, or the empty one where it belongs. */
static MapEntry *find(const MapTable *table, const void *key, uint64_t hash, bool by_content)
{
    for (size_t slot = hash;; slot++) {
        MapEntry *entry = &table->entries[slot & (table->capacity - 1)];
        if (!entry->key || entry->key == key || (by_content && entry->hash == hash && !strcmp(entry->key, key)))
            return entry;
    }
}

static void grow(Arena *arena, MapTable *table)
{
    MapTable old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 16;
    table->entries = ARENA_ARRAY(arena, MapEntry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key)
            *find(table, old.entries[i].key, old.entries[i].hash, false) = old.entries[i];
}

static void put(Arena *arena, MapTable *table, MapEntry new_entry, bool by_content)
{
    if (2 * table->count >= table->capacity)
        grow(arena, table);
    MapEntry *entry = find(table, new_entry.key, new_entry.hash, by_content);
    table->count += !entry->key;
    *entry = new_entry;
}

void *string_map_get(const StringMap *map, const char *key)
{
    return map->table.count ? find(&map->table, key, hash_string(key), true)->value : NULL;
}

void string_map_put(Arena *arena, StringMap *map, const char *key, void *value)
{
    put(arena, &map->table, (MapEntry){key, value, hash_string(key)}, true);
}

void *pointer_map_get(const PointerMap *map, const void *key)
{
    return map->table.count ? find(&map->table, key, hash_pointer(key), false)->value : NULL;
}

void pointer_map_put(Arena *arena, PointerMap *map, const void *key, void *value)
{
    put(arena, &map->table, (MapEntry){key, value, hash_pointer(key)}, false);
}

bool pointer_map_add(Arena *arena, PointerMap *map, const void *key)
{
    if (pointer_map_get(map, key))
        return false;
    pointer_map_put(arena, map, key, (void *)key);
    return true;
}

void *pointer_map_entry(Arena *arena, PointerMap *map, const void *key, size_t size)
{
    void *value = pointer_map_get(map, key);
    if (!value)
        pointer_map_put(arena, map, key, value = arena_alloc(arena, size));
    return value;
}
