/* Strings of either kind, as folding and the runtime both see them. A character takes `kind` bytes, in the machine's
 * order, and need not be aligned. Lengths and offsets are in bytes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

enum { UCS4_KIND = 4 };

typedef struct {
    const char *bytes;
    int64_t length;
    int kind;
} Characters;

/* Blanks follow the end. */
static inline uint32_t character_at(Characters text, int64_t offset)
{
    if (offset >= text.length)
        return ' ';
    uint32_t code = (unsigned char)text.bytes[offset];
    if (text.kind == UCS4_KIND)
        memcpy(&code, text.bytes + offset, sizeof code);
    return code;
}

/* Gives `bytes`. A code that is too large for the kind keeps its low bits. */
static inline char *fill_characters(char *bytes, int64_t length, int kind, uint32_t code)
{
    if (kind != UCS4_KIND)
        return memset(bytes, (unsigned char)code, (size_t)length);
    for (int64_t offset = 0; offset < length; offset += UCS4_KIND)
        memcpy(bytes + offset, &code, sizeof code);
    return bytes;
}

/* Assigns to a string of any kind and length. */
static inline char *assign_characters(char *bytes, int64_t length, int kind, Characters value)
{
    for (int64_t i = 0; i < length / kind; i++)
        fill_characters(bytes + i * kind, kind, kind, character_at(value, i * value.kind));
    return bytes;
}

/* F2018 10.1.5.5.1. Negative if `left` is less. */
static inline int compare_characters(Characters left, Characters right)
{
    for (int64_t offset = 0; offset < left.length || offset < right.length; offset += left.kind) {
        uint32_t first = character_at(left, offset), second = character_at(right, offset);
        if (first != second)
            return first < second ? -1 : 1;
    }
    return 0;
}

static inline int64_t trimmed_length(Characters text)
{
    while (text.length > 0 && character_at(text, text.length - text.kind) == ' ')
        text.length -= text.kind;
    return text.length;
}

/* ADJUSTL and ADJUSTR. */
static inline char *adjust_characters(char *result, Characters text, bool to_left)
{
    int64_t first = 0, end = trimmed_length(text);
    while (to_left && first < end && character_at(text, first) == ' ')
        first += text.kind;
    fill_characters(result, text.length, text.kind, ' ');
    memcpy(result + (to_left ? 0 : text.length - end), text.bytes + first, (size_t)(end - first));
    return result;
}

static inline bool holds_character(Characters set, uint32_t code)
{
    for (int64_t offset = 0; offset < set.length; offset += set.kind)
        if (character_at(set, offset) == code)
            return true;
    return false;
}

typedef enum { SEEK_SUBSTRING, SEEK_MEMBER, SEEK_STRANGER } CharacterSearch; /* INDEX, SCAN, VERIFY */

/* A position, which counts characters from 1; or 0. */
static inline int64_t find_characters(Characters text, Characters sought, CharacterSearch search, bool is_backward)
{
    int64_t last = text.length - (search == SEEK_SUBSTRING ? sought.length : text.kind);
    for (int64_t step = 0; step <= last; step += text.kind) {
        int64_t offset = is_backward ? last - step : step;
        if (search == SEEK_SUBSTRING ? memcmp(text.bytes + offset, sought.bytes, (size_t)sought.length) == 0
                                     : holds_character(sought, character_at(text, offset)) == (search == SEEK_MEMBER))
            return offset / text.kind + 1;
    }
    return 0;
}

static inline bool spells(Characters text, const char *word)
{
    size_t length = (size_t)trimmed_length(text);
    return text.kind == 1 && length == strlen(word) && strncasecmp(text.bytes, word, length) == 0;
}

static inline int select_character_kind(Characters name)
{
    if (spells(name, "iso_10646"))
        return UCS4_KIND;
    return spells(name, "ascii") || spells(name, "default") ? 1 : -1;
}
