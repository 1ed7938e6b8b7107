/* The type of a `declare`, for the debugger. The C API cannot make Fortran's strings and arrays, so each type is
 * written as LLVM's text and parsed.
 *
 * A type is spelled as in Fortran: "real(8)", "character(10)", "character(:)", "type(point)". A derived type is
 * described only if its layout follows: "{SIZE;NAME@OFFSET:TYPE SHAPE;...}", where SHAPE is nothing for a scalar,
 * "[LOWER:UPPER]" for each dimension of an array, or "*RANK" for a descriptor; "+OFFSET" after that says where a
 * string's length is, from the descriptor. */
#include "lower/lowering.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const char *next; /* the rest of the spelling */
} TypeReader;

static bool accept(TypeReader *reader, const char *prefix)
{
    if (strncmp(reader->next, prefix, strlen(prefix)) != 0)
        return false;
    reader->next += strlen(prefix);
    return true;
}

/* Both of these skip the character that ends the item. */
static const char *read_word(TypeReader *reader, const char *ends)
{
    size_t length = strcspn(reader->next, ends);
    const char *word = arena_string(reader->arena, reader->next, length);
    reader->next += length + (reader->next[length] != '\0');
    return word;
}

static int64_t read_number(TypeReader *reader, const char *ends)
{
    return strtoll(read_word(reader, ends), NULL, 10);
}

static const char *append_item(Arena *arena, const char *list, const char *item)
{
    return arena_format(arena, "%s%s%s", list, *list ? ", " : "", item);
}

/* ---- Storage that a descriptor describes */

static const char *field(Arena *arena, size_t offset)
{
    return arena_format(arena, "DW_OP_push_object_address, DW_OP_plus_uconst, %zu, DW_OP_deref", offset);
}

static const char *described_dimension(Arena *arena, int dimension)
{
    const char *lower = field(arena, descriptor_field_offset(FIELD_LOWER, dimension));
    return arena_format(arena,
                        "!DISubrange(lowerBound: !DIExpression(%s), stride: !DIExpression(%s), "
                        "upperBound: !DIExpression(%s, %s, DW_OP_plus, DW_OP_constu, 1, DW_OP_minus))",
                        lower, field(arena, descriptor_field_offset(FIELD_STRIDE, dimension)), lower,
                        field(arena, descriptor_field_offset(FIELD_EXTENT, dimension)));
}

/* `element` is NULL for a string whose length is in the descriptor. */
static const char *described_type(Arena *arena, const char *element, int rank, bool is_pointer, int64_t length_offset)
{
    const char *base = field(arena, descriptor_field_offset(FIELD_BASE, 0));
    if (!element && rank == 0)
        return arena_format(arena,
                            "!DIStringType(name: \"character(*)\", stringLocationExpression: !DIExpression(%s), "
                            "stringLengthExpression: !DIExpression(DW_OP_push_object_address, DW_OP_plus_uconst, %zu))",
                            base, (size_t)length_offset);
    if (!element)
        return NULL;
    if (rank == 0)
        return arena_format(arena, "!DIDerivedType(tag: DW_TAG_pointer_type, baseType: %s, size: 64)", element);
    const char *dimensions = "";
    for (int d = 0; d < rank; d++)
        dimensions = append_item(arena, dimensions, described_dimension(arena, d));
    return arena_format(arena,
                        "!DICompositeType(tag: DW_TAG_array_type, baseType: %s, elements: !{%s}, "
                        "dataLocation: !DIExpression(%s), %s: !DIExpression(%s))",
                        element, dimensions, base, is_pointer ? "associated" : "allocated", base);
}

/* ---- Types */

static const char *read_type(TypeReader *reader);

static const char *read_component_type(TypeReader *reader)
{
    Arena *arena = reader->arena;
    const char *element = read_type(reader), *dimensions = "";
    if (accept(reader, "*")) {
        char *after_rank = NULL;
        int rank = (int)strtol(read_word(reader, ";"), &after_rank, 10);
        return described_type(arena, element, rank, false,
                              *after_rank ? strtoll(after_rank, NULL, 10)
                                          : descriptor_field_offset(FIELD_ELEMENT_SIZE, 0));
    }
    while (accept(reader, "[")) {
        int64_t lower = read_number(reader, ":"), upper = read_number(reader, "]");
        dimensions = append_item(
            arena, dimensions,
            arena_format(arena, "!DISubrange(lowerBound: %" PRId64 ", upperBound: %" PRId64 ")", lower, upper));
    }
    accept(reader, ";");
    if (!element || !*dimensions)
        return element;
    return arena_format(arena, "!DICompositeType(tag: DW_TAG_array_type, baseType: %s, elements: !{%s})", element,
                        dimensions);
}

static const char *read_record(TypeReader *reader, const char *name)
{
    Arena *arena = reader->arena;
    if (!accept(reader, "{"))
        return arena_format(arena, "!DICompositeType(tag: DW_TAG_structure_type, name: \"%s\", flags: DIFlagFwdDecl)",
                            name);
    int64_t size = read_number(reader, ";");
    const char *members = "";
    while (*reader->next && !accept(reader, "}")) {
        const char *member = read_word(reader, "@");
        int64_t offset = read_number(reader, ":");
        const char *type = read_component_type(reader);
        if (type)
            members = append_item(
                arena, members,
                arena_format(arena,
                             "!DIDerivedType(tag: DW_TAG_member, name: \"%s\", baseType: %s, offset: %" PRId64 ")",
                             member, type, 8 * offset));
    }
    return arena_format(
        arena, "!DICompositeType(tag: DW_TAG_structure_type, name: \"%s\", size: %" PRId64 ", elements: !{%s})", name,
        8 * size, members);
}

/* Both wide reals have 16 bytes, and debuggers tell them apart by gfortran's names. */
static const char *wide_floating_type(Arena *arena, const char *category, int kind, int parts, const char *encoding)
{
    return arena_format(arena, "!DIBasicType(name: \"%s(kind=%d)\", size: %d, encoding: DW_ATE_%s)", category, kind,
                        8 * real_model(kind)->size * parts, encoding);
}

/* NULL for a string whose length is not constant. */
static const char *read_type(TypeReader *reader)
{
    static const struct {
        const char *name, *encoding;
        int parts;
    } categories[] = {
        {"integer", "signed", 1}, {"real", "float", 1}, {"complex", "complex_float", 2}, {"logical", "boolean", 1}};
    const char *category = read_word(reader, "("), *parameter = read_word(reader, ")");
    long long bits = 8 * strtoll(parameter, NULL, 10);
    if (strcmp(category, "type") == 0)
        return read_record(reader, parameter);
    for (int i = 0; i < COUNT_OF(categories); i++) {
        if (strcmp(category, categories[i].name) != 0)
            continue;
        if (bits > 64 && strstr(categories[i].encoding, "float"))
            return wide_floating_type(reader->arena, category, (int)bits / 8, categories[i].parts,
                                      categories[i].encoding);
        return arena_format(reader->arena, "!DIBasicType(name: \"%s(%s)\", size: %lld, encoding: DW_ATE_%s)", category,
                            parameter, bits * categories[i].parts, categories[i].encoding);
    }
    return bits > 0 ? arena_format(reader->arena, "!DIStringType(name: \"character(%s)\", size: %lld)", parameter, bits)
                    : NULL;
}

LLVMMetadataRef debug_type_named(Lowering *l, const char *spelling)
{
    LLVMMetadataRef type = string_map_get(&l->debug_types, spelling);
    if (type)
        return type;
    Arena scratch = {0};
    const char *text = read_component_type(&(TypeReader){&scratch, spelling});
    type = text ? parse_metadata(l, text) : NULL;
    string_map_put(l->arena, &l->debug_types, spelling, type);
    arena_release(&scratch);
    return type;
}

LLVMMetadataRef debug_type_of(Lowering *l, const IrOp *declare)
{
    IrType storage = ir_operand(declare, 0)->type;
    bool has_descriptor = storage.kind == IR_REF || (declare->flags & (IR_FLAG(ALLOCATABLE) | IR_FLAG(POINTER)));
    bool is_pointer = declare->flags & IR_FLAG(POINTER);
    int rank = storage.kind == IR_REF ? storage.rank : (int)declare->immediate;
    const char *key = arena_format(l->arena, "%s %d %d %d", declare->text, has_descriptor, is_pointer, rank);
    LLVMMetadataRef type = string_map_get(&l->debug_types, key);
    if (type)
        return type;
    Arena scratch = {0};
    const char *text = read_type(&(TypeReader){&scratch, declare->text});
    if (has_descriptor)
        text = described_type(&scratch, text, rank, is_pointer, descriptor_field_offset(FIELD_ELEMENT_SIZE, 0));
    if (text) {
        type = parse_metadata(l, text);
        string_map_put(l->arena, &l->debug_types, key, type);
    }
    arena_release(&scratch);
    return type;
}
