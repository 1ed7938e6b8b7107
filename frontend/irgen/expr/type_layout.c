/* The text of a `declare`: a type's spelling and, for a derived type, the layout that a debugger needs. The head of
 * lower/debug_types.c gives the notation. */
#include "frontend/irgen/expr/static_data.h"
#include "support/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Beyond this a component's type is only named, or the text could double with each level of nesting. */
enum { LONGEST_NESTED_LAYOUT = 4096 };

const char *entity_with_layout(Generator *g, const Symbol *symbol)
{
    Text text = {.arena = g->arena};
    const char *type = type_with_layout(g, symbol->type);
    if (strlen(type) > LONGEST_NESTED_LAYOUT)
        type = type_spelling(g->arena, without_polymorphism(symbol->type));
    text_add(&text, "%s@%" PRId64 ":%s", symbol->name, symbol->offset, type);
    if (has_descriptor(symbol))
        text_add(&text, "*%d", symbol->rank);
    if (has_length_apart(symbol))
        text_add(&text, "+%" PRId64, symbol_length_offset(symbol));
    for (int d = 0; d < symbol->rank && !has_descriptor(symbol); d++) {
        int64_t lower = 1;
        expr_integer_value(symbol->bounds[d].lower, &lower);
        text_add(&text, "[%" PRId64 ":%" PRId64 "]", lower, lower + symbol_extent(symbol, d) - 1);
    }
    text_add(&text, ";");
    return text.bytes;
}

const char *type_with_layout(Generator *g, Type type)
{
    if (type.category != TYPE_DERIVED)
        return type_spelling(g->arena, type);
    type = without_polymorphism(type);
    const DerivedType *record = type.derived;
    const char *text = pointer_map_get(&g->file->layouts, record);
    if (text)
        return text;
    /* Inside itself, a type is only named. */
    text = type_spelling(g->arena, type);
    pointer_map_put(g->arena, &g->file->layouts, record, (void *)text);

    char *buffer = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&buffer, &size);
    if (!stream)
        internal_error("out of memory");
    fprintf(stream, "%s{%" PRId64 ";", text, record->size);
    for (int i = 0; i < record->components.count; i++)
        if (record->components.items[i]->type.category != TYPE_PROCEDURE)
            fputs(entity_with_layout(g, record->components.items[i]), stream);
    fputc('}', stream);
    fclose(stream);
    text = arena_string(g->arena, buffer, size);
    free(buffer);
    pointer_map_put(g->arena, &g->file->layouts, record, (void *)text);
    return text;
}
