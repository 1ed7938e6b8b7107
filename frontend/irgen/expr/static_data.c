/* Static variables and constants, as globals with their initial bytes. No code runs to initialise them. */
#include "frontend/irgen/expr/static_data.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/function.h"
#include "frontend/irgen/expr/variable.h"
#include "frontend/tree/presets.h"

#include <stdlib.h>
#include <string.h>

/* An address among the initial bytes. A later one overrides an earlier one at its offset, also if it is null. */
typedef struct {
    IrRelocation relocation;
    int order;
} InitialAddress;

typedef struct {
    Generator *g;
    IrGlobal *global;
    VECTOR(InitialAddress) addresses;
} Image;

/* A part of a static variable that constant subscripts select. */
typedef struct {
    IrValue *address;
    int64_t offset, element_size;
    int rank;
    SituDimension dimensions[MAX_RANK];
} StaticPart;

static void write_value(Image *image, int64_t offset, const Symbol *pointer, const Expr *value);

bool needs_storage(const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_PROCEDURE)
        return symbol_has(symbol, ATTR_POINTER);
    return symbol->kind == SYMBOL_VARIABLE && !symbol_has(symbol, ATTR_INDEX | ATTR_ASSOCIATE_NAME);
}

/* ---- Bytes */

/* A global has no bytes until one of them is not zero. */
static void write_bytes(Image *image, int64_t offset, const void *data, int64_t size)
{
    const char *bytes = data;
    for (int64_t i = 0; i < size && !image->global->bytes; i++)
        if (bytes[i] != 0)
            image->global->bytes = arena_alloc(image->g->arena, (size_t)image->global->size);
    if (image->global->bytes && size > 0)
        memcpy((char *)image->global->bytes + offset, bytes, (size_t)size);
}

static void write_address(Image *image, int64_t offset, IrValue *address, int64_t addend)
{
    if (address || image->addresses.count > 0)
        VECTOR_PUSH(image->g->arena, &image->addresses,
                    (InitialAddress){{offset, address, addend}, image->addresses.count});
}

static int compare_addresses(const void *left_item, const void *right_item)
{
    const InitialAddress *left = left_item, *right = right_item;
    if (left->relocation.offset != right->relocation.offset)
        return left->relocation.offset < right->relocation.offset ? -1 : 1;
    return left->order - right->order;
}

static void finish_image(Image *image)
{
    const InitialAddress *items = image->addresses.items;
    int count = image->addresses.count;
    if (count > 0)
        qsort(image->addresses.items, (size_t)count, sizeof *items, compare_addresses);
    for (int i = 0; i < count; i++) {
        bool is_overridden = i + 1 < count && items[i + 1].relocation.offset == items[i].relocation.offset;
        if (items[i].relocation.address && !is_overridden)
            VECTOR_PUSH(image->g->arena, &image->global->relocations, items[i].relocation);
    }
}

/* ---- Initial targets */

static int64_t constant_or(const Expr *expr, int64_t otherwise)
{
    int64_t value;
    return expr_integer_value(expr, &value) ? value : otherwise;
}

static void add_dimensions(StaticPart *part, const Symbol *symbol)
{
    part->element_size = type_size(symbol->type);
    int64_t stride = part->element_size;
    for (int d = 0; d < symbol->rank; d++) {
        int64_t extent = symbol_extent(symbol, d);
        part->dimensions[part->rank++] = (SituDimension){constant_or(symbol->bounds[d].lower, 1), extent, stride};
        stride *= extent;
    }
}

static void apply_subscripts(StaticPart *part, const Subscript *items, int count)
{
    int start = part->rank - count;
    part->rank = start;
    for (int i = 0; i < count; i++) {
        SituDimension whole = part->dimensions[start + i];
        int64_t first = constant_or(items[i].kind == SUBSCRIPT_SCALAR ? items[i].value : items[i].first, whole.lower);
        part->offset += (first - whole.lower) * whole.stride;
        if (items[i].kind == SUBSCRIPT_SCALAR)
            continue;
        int64_t step = constant_or(items[i].step, 1);
        int64_t extent = (constant_or(items[i].last, whole.lower + whole.extent - 1) - first + step) / step;
        part->dimensions[part->rank++] = (SituDimension){1, extent > 0 ? extent : 0, whole.stride * step};
    }
}

static StaticPart static_part(Generator *g, const Expr *designator)
{
    if (designator->kind == EXPR_VARIABLE) {
        const Symbol *symbol = designator->symbol;
        StaticPart part = {static_global(g, symbol)->address, .offset = symbol->storage ? symbol->offset : 0};
        add_dimensions(&part, symbol);
        return part;
    }
    StaticPart part = static_part(g, expr_base(designator));
    if (designator->kind == EXPR_SUBSCRIPT) {
        apply_subscripts(&part, designator->subscript.items, designator->subscript.count);
        return part;
    }
    for (int d = 0; d < part.rank; d++)
        part.dimensions[d].lower = 1;
    if (designator->kind == EXPR_COMPONENT) {
        part.offset += designator->component.symbol->offset;
        add_dimensions(&part, designator->component.symbol);
        return part;
    }
    part.element_size = type_size(designator->type);
    if (designator->kind == EXPR_SUBSTRING)
        part.offset += constant_or(designator->substring.first, 1) - 1;
    else if (designator->complex_part.is_imaginary)
        part.offset += part.element_size;
    return part;
}

static void write_dynamic_type(Image *image, int64_t offset, Type type, int64_t size)
{
    int64_t number = intrinsic_type_number(type, size);
    if (type.derived)
        write_address(image, offset, type_descriptor(image->g, type.derived), 0);
    else
        write_bytes(image, offset, &number, sizeof number);
}

static void write_target(Image *image, int64_t offset, const Symbol *pointer, const Expr *target)
{
    StaticPart part = static_part(image->g, target);
    write_address(image, offset, part.address, part.offset);
    if (pointer && has_length_apart(pointer))
        write_bytes(image, offset + symbol_length_offset(pointer), &part.element_size, sizeof(int64_t));
    if (pointer && pointer->type.is_polymorphic)
        write_dynamic_type(image, offset + symbol_type_offset(pointer), target->type, part.element_size);
    if (part.rank == 0)
        return;
    write_bytes(image, offset + descriptor_field_offset(FIELD_ELEMENT_SIZE, 0), &part.element_size, sizeof(int64_t));
    write_bytes(image, offset + descriptor_field_offset(FIELD_RANK, 0), &part.rank, descriptor_field_size(FIELD_RANK));
    write_bytes(image, offset + descriptor_field_offset(FIELD_LOWER, 0), part.dimensions,
                part.rank * (int64_t)sizeof(SituDimension));
}

/* ---- Values */

/* Once a copy of a value has left the image blank, so would the other copies, of which there may be billions. */
static bool needs_copy(const Image *image, int64_t index, int64_t count)
{
    bool is_blank = !image->global->bytes && image->addresses.count == 0;
    return index < count && (index == 0 || !is_blank);
}

static void write_component(Image *image, int64_t record_offset, const Symbol *component, const Expr *value)
{
    int64_t offset = record_offset + component->offset, size = type_size(component->type);
    bool is_broadcast = value->kind == EXPR_CONSTANT && value->rank < component->rank && size > 0;
    int64_t count = is_broadcast ? symbol_storage_size(component) / size : 1;
    for (int64_t i = 0; needs_copy(image, i, count); i++)
        write_value(image, offset + i * size, component, value);
}

static void write_scalar(Image *image, int64_t offset, Type type, Scalar scalar)
{
    switch (type.category) {
    case TYPE_CHARACTER:
        write_bytes(image, offset, scalar.string, type.length);
        break;
    case TYPE_DERIVED:
        for (int i = 0; i < type.derived->components.count; i++)
            if (scalar.structure->values.items[i])
                write_component(image, offset, type.derived->components.items[i], scalar.structure->values.items[i]);
        break;
    default: {
        char bytes[LARGEST_NUMBER_SIZE] = {0};
        store_number(type, scalar, bytes);
        write_bytes(image, offset, bytes, type_size(type));
    }
    }
}

/* `pointer` is what is being initialised, if that is known. It matters only to an initial target. */
static void write_value(Image *image, int64_t offset, const Symbol *pointer, const Expr *value)
{
    if (value->kind == EXPR_CONSTANT) {
        int64_t count = expr_element_count(value), size = type_size(value->type);
        for (int64_t i = 0; i < count; i++)
            write_scalar(image, offset + i * size, value->type, value->constant.elements[i]);
    } else if (value->kind == EXPR_STRUCTURE) {
        write_scalar(image, offset, value->type, (Scalar){.structure = (Expr *)value});
    } else if (value->kind == EXPR_NULL) {
        write_address(image, offset, NULL, 0);
    } else if (value->kind == EXPR_PROCEDURE) {
        write_address(image, offset, procedure_address(image->g, value->symbol->procedure), 0);
    } else {
        write_target(image, offset, pointer, value);
    }
}

/* The default values of a variable or component that lies at `offset`. */
static void write_defaults(Image *image, int64_t offset, const Symbol *symbol)
{
    if (symbol->type.category != TYPE_DERIVED || !symbol->type.derived->has_default_value || has_descriptor(symbol))
        return;
    const DerivedType *record = symbol->type.derived;
    int64_t count = record->size > 0 ? symbol_storage_size(symbol) / record->size : 0;
    for (int64_t copy = 0; needs_copy(image, copy, count); copy++, offset += record->size) {
        for (int i = 0; i < record->components.count; i++) {
            const Symbol *component = record->components.items[i];
            if (component->value)
                write_component(image, offset, component, component->value);
            else
                write_defaults(image, offset + component->offset, component);
        }
    }
}

/* As in other compilers, the rest of a string is blank if DATA gives a part of it. */
static void blank_partial_strings(Image *image, int64_t offset, const Symbol *symbol)
{
    int64_t length = is_string(symbol->type) && !has_descriptor(symbol) && !symbol->storage ? symbol->type.length : 0;
    Scalar blanks = {0};
    Expr text = {.kind = EXPR_CONSTANT, .type = symbol->type, .constant.elements = &blanks};
    for (int i = 0; length > 0 && i < symbol->initializers.count; i++) {
        const Initializer *part = &symbol->initializers.items[i];
        if (part->value->type.length == length)
            continue;
        if (!blanks.string)
            blanks.string = memset(arena_alloc(image->g->arena, (size_t)length), ' ', (size_t)length);
        write_value(image, offset + part->offset / length * length, symbol, &text);
    }
}

static void write_variable(Image *image, int64_t offset, const Symbol *symbol)
{
    write_defaults(image, offset, symbol);
    blank_partial_strings(image, offset, symbol);
    for (int i = 0; i < symbol->initializers.count; i++) {
        const Initializer *initializer = &symbol->initializers.items[i];
        const Expr *value = initializer->value;
        int64_t size = value->kind == EXPR_CONSTANT ? type_size(value->type) * expr_element_count(value) : 0;
        for (int64_t copy = 0; needs_copy(image, copy, initializer->count); copy++)
            write_value(image, offset + initializer->offset + copy * size, symbol, value);
    }
}

static void write_preset(Image *image, const Symbol *symbol)
{
    Generator *g = image->g;
    const char *bytes = takes_preset(symbol) ? preset_bytes(g->arena, &g->options->presets, symbol->type) : NULL;
    int64_t size = is_string(symbol->type) ? 1 : type_size(symbol->type);
    if (!bytes || symbol->initializers.count)
        return;
    int64_t count = symbol_storage_size(symbol) / size;
    Expr text = {.kind = EXPR_CONSTANT, .type = character_type(size), .constant.elements = &(Scalar){.string = bytes}};
    for (int64_t copy = 0; needs_copy(image, copy, count); copy++)
        write_value(image, copy * size, symbol, &text);
}

/* ---- Globals */

/* What a module's procedures save must be linkable, since their bodies are inlined in other files. */
static IrFlags linkage_of(const Symbol *symbol)
{
    if (symbol->storage && symbol->storage->is_common)
        return IR_FLAG(COMMON);
    if (symbol->scope->is_imported)
        return IR_FLAG(IMPORTED);
    if (symbol_has(symbol, ATTR_BIND_C)) /* C may define it too */
        return IR_FLAG(COMMON);
    return enclosing_module(symbol->scope) ? 0 : IR_FLAG(INTERNAL);
}

/* The entries of a procedure each have a symbol for one variable. */
static bool is_shared_by_entries(const Symbol *symbol)
{
    const Procedure *owner = symbol->scope->procedure;
    return owner && (owner->host ? owner->host : owner)->has_entries;
}

static IrGlobal *find_or_make_global(Generator *g, const Symbol *symbol, const char *name, int64_t size)
{
    IrFlags linkage = linkage_of(symbol);
    IrValue *known = ir_find_symbol(g->module, name);
    if (known && known->kind == VALUE_GLOBAL && (linkage != IR_FLAG(INTERNAL) || is_shared_by_entries(symbol))) {
        if (linkage != IR_FLAG(IMPORTED))
            known->global->flags = (known->global->flags & ~IR_FLAG(IMPORTED)) | linkage;
        if (known->global->size < size && !known->global->bytes) /* two modules may describe one variable of C */
            known->global->size = size;
        return known->global;
    }
    return ir_global_new(g->module, known ? ir_fresh_name(g->module, name) : name, size, linkage);
}

IrGlobal *static_global(Generator *g, const Symbol *symbol)
{
    const SharedStorage *storage = symbol->storage;
    const void *key = storage ? (const void *)storage : symbol;
    IrGlobal *global = pointer_map_get(&g->file->statics, key);
    if (global)
        return global;
    global = storage ? find_or_make_global(g, symbol, storage->link_name, storage->size)
                     : find_or_make_global(g, symbol, symbol->link_name, symbol_storage_size(symbol));
    global->flags |= storage ? shared_storage_flags(storage) : symbol_flags(symbol);
    global->flags |= symbol_is_threadprivate(symbol) ? IR_FLAG(THREAD_LOCAL) : 0;
    pointer_map_put(g->arena, &g->file->statics, key, global);
    bool is_written = (global->bytes || global->relocations.count) && !(global->flags & IR_FLAG(COMMON));
    if (symbol->scope->is_imported || is_written)
        return global;

    Image image = {.g = g, .global = global};
    write_preset(&image, symbol);
    if (!storage)
        write_variable(&image, 0, symbol);
    for (int i = 0; storage && i < storage->members.count; i++)
        write_variable(&image, storage->members.items[i]->offset, storage->members.items[i]);
    finish_image(&image);
    return global;
}

IrValue *constant_address(Generator *g, const Expr *constant)
{
    IrGlobal content = {.size = type_size(constant->type) * expr_element_count(constant)};
    bool is_worth_keeping = constant->rank > 0 && content.size > 0;
    IrValue *address = is_worth_keeping ? pointer_map_get(&g->file->constants, constant) : NULL;
    if (address)
        return address;
    content.bytes = arena_alloc(g->arena, (size_t)content.size + 1);
    Image image = {.g = g, .global = &content};
    write_value(&image, 0, NULL, constant);
    finish_image(&image);
    if (content.relocations.count == 0) {
        address = ir_constant_bytes(g->module, content.bytes, content.size);
    } else {
        IrFlags flags = IR_FLAG(INTERNAL) | IR_FLAG(READONLY);
        IrGlobal *global = ir_global_new(g->module, ir_fresh_name(g->module, "constant"), content.size, flags);
        global->bytes = content.bytes;
        global->relocations = content.relocations;
        address = global->address;
    }
    if (is_worth_keeping)
        pointer_map_put(g->arena, &g->file->constants, constant, address);
    return address;
}
