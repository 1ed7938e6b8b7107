/* The text of a `declare`: a type's spelling and, for a derived type, the layout that a debugger needs. The head of
 * lower/debug_types.c gives the notation. */
#include "frontend/irgen/expr/static_data.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Beyond this a component's type is only named, or the text could double with each level of nesting. */
enum { LONGEST_NESTED_LAYOUT = 4096 };

static void write_component(Generator *g, FILE *stream, const Symbol *component)
{
    const char *type = type_with_layout(g, component->type);
    if (strlen(type) > LONGEST_NESTED_LAYOUT)
        type = type_spelling(g->arena, without_polymorphism(component->type));
    fprintf(stream, "%s@%" PRId64 ":%s", component->name, component->offset, type);
    if (has_descriptor(component))
        fprintf(stream, "*%d", component->rank);
    if (has_length_apart(component))
        fprintf(stream, "+%" PRId64, symbol_length_offset(component));
    for (int d = 0; d < component->rank && !has_descriptor(component); d++) {
        int64_t lower = 1;
        expr_integer_value(component->bounds[d].lower, &lower);
        fprintf(stream, "[%" PRId64 ":%" PRId64 "]", lower, lower + symbol_extent(component, d) - 1);
    }
    fputc(';', stream);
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
            write_component(g, stream, record->components.items[i]);
    fputc('}', stream);
    fclose(stream);
    text = arena_string(g->arena, buffer, size);
    free(buffer);
    pointer_map_put(g->arena, &g->file->layouts, record, (void *)text);
    return text;
}
