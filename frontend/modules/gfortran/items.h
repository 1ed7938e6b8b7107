/* The text of a gfortran module file: nested lists of words, numbers and strings. */
#pragma once

#include "support/vector.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum { ITEM_MISSING, ITEM_LIST, ITEM_WORD, ITEM_NUMBER, ITEM_STRING } ItemKind;

typedef struct Item {
    ItemKind kind;
    int count; /* of a list's items, or of the bytes of any other's text */
    union {
        const struct Item *items;
        const char *text; /* not terminated; a string keeps its escapes and doubled quotes */
    };
} Item;

/* All that follows the first line, as one list. False if it is not well formed. */
bool parse_items(Arena *arena, const char *text, size_t size, Item *all);

/* None of these fails. What is absent, or of another kind, reads as missing, empty or zero. */
const Item *item_at(const Item *list, int index);
int item_count(const Item *list);
int64_t item_number(const Item *item);
const char *item_text(Arena *arena, const Item *item);
bool item_is(const Item *item, const char *text);
bool item_has(const Item *list, const char *word);
