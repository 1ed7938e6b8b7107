#include "frontend/tree/presets.h"

#include <string.h>

/* Sign, exponent and leading bits of the fraction, as the top 32 bits of each format. Kind 10 spells out its one. */
static uint32_t leading_bits(RealPreset preset, int kind)
{
    uint32_t infinity = kind == 4 ? 0x7F800000 : kind == 8 ? 0x7FF00000 : kind == 10 ? 0x7FFF8000 : 0x7FFF0000;
    uint32_t quiet = (infinity & -infinity) >> 1;
    switch (preset) {
    case PRESET_INFINITY:
        return infinity;
    case PRESET_NEGATIVE_INFINITY:
        return infinity | 1U << 31;
    case PRESET_NAN:
        return infinity | quiet;
    case PRESET_SIGNALLING_NAN:
        return infinity | quiet >> 1;
    default:
        return 0;
    }
}

static bool write_preset(const Presets *presets, Type type, char *bytes);

static bool write_components(const Presets *presets, const DerivedType *record, char *bytes)
{
    bool has_any = false;
    for (int i = 0; i < record->components.count; i++) {
        const Symbol *component = record->components.items[i];
        int64_t step = component->type.category == TYPE_CHARACTER ? 1 : type_size(component->type);
        for (int64_t at = 0; takes_preset(component) && step > 0 && at < symbol_storage_size(component); at += step)
            has_any |= write_preset(presets, component->type, bytes + component->offset + at);
    }
    return has_any;
}

static bool write_preset(const Presets *presets, Type type, char *bytes)
{
    uint32_t bits = leading_bits(presets->real, type.kind);
    __int128 integer = presets->integer;
    switch (type.category) {
    case TYPE_INTEGER:
        memcpy(bytes, &integer, (size_t)type.kind);
        return presets->has_integer;
    case TYPE_COMPLEX:
        memcpy(bytes + type_size(type) / 2 + type.kind - sizeof bits, &bits, sizeof bits);
        /* fall through */
    case TYPE_REAL:
        memcpy(bytes + type.kind - sizeof bits, &bits, sizeof bits);
        return presets->real != PRESET_NONE;
    case TYPE_LOGICAL:
        *bytes = (char)presets->logical;
        return presets->has_logical;
    case TYPE_CHARACTER:
        *bytes = (char)presets->character;
        return presets->has_character;
    case TYPE_DERIVED:
        return presets->covers_components && write_components(presets, type.derived, bytes);
    default:
        return false;
    }
}

const char *preset_bytes(Arena *arena, const Presets *presets, Type type)
{
    bool has_any = presets->real || presets->has_integer || presets->has_logical || presets->has_character;
    int64_t size = type.category == TYPE_CHARACTER ? 1 : type_size(type);
    if (!has_any || size <= 0 || (type.category == TYPE_DERIVED && !presets->covers_components))
        return NULL;
    char *bytes = arena_alloc(arena, (size_t)size);
    return write_preset(presets, type, bytes) ? bytes : NULL;
}

bool takes_preset(const Symbol *symbol)
{
    return (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_COMPONENT) && !symbol->storage &&
           !symbol_has(symbol, ATTR_ALLOCATABLE | ATTR_POINTER);
}
