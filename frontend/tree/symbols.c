/* What follows from a symbol's declaration: its lifetime, shape and size. */
#include "frontend/tree/symbols.h"

#include "frontend/tree/expr.h"

const Scope *enclosing_module(const Scope *scope)
{
    while (scope && scope->kind != SCOPE_MODULE)
        scope = scope->host;
    return scope;
}

void give_rank(Arena *arena, Symbol *symbol, int rank)
{
    bool is_deferred = symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE);
    symbol->rank = rank;
    symbol->shape_kind = rank == 0 ? SHAPE_SCALAR : is_deferred ? SHAPE_DEFERRED : SHAPE_ASSUMED;
    symbol->bounds = symbol->shape_kind == SHAPE_ASSUMED ? ARENA_ARRAY(arena, Bounds, rank) : NULL;
}

bool symbol_is_static(const Symbol *symbol)
{
    return symbol_has(symbol, ATTR_SAVE) || (symbol->storage && symbol->storage->link_name);
}

int64_t symbol_extent(const Symbol *symbol, int dimension)
{
    int64_t lower, upper, distance;
    if (!symbol->bounds || !expr_integer_value(symbol->bounds[dimension].lower, &lower) ||
        !expr_integer_value(symbol->bounds[dimension].upper, &upper))
        return UNKNOWN_EXTENT;
    if (upper < lower)
        return 0;
    return __builtin_sub_overflow(upper, lower, &distance) || distance == INT64_MAX ? INT64_MAX : distance + 1;
}

bool has_length_apart(const Symbol *symbol)
{
    return symbol->rank == 0 && !is_opaque(symbol) && symbol->type.category == TYPE_CHARACTER &&
           symbol->type.length_kind == LENGTH_DEFERRED && symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE);
}

int64_t symbol_length_offset(const Symbol *symbol)
{
    return symbol->kind == SYMBOL_COMPONENT ? symbol->length_offset - symbol->offset : (int64_t)sizeof(void *);
}

int64_t symbol_type_offset(const Symbol *symbol)
{
    Symbol plain = *symbol;
    plain.type = without_polymorphism(symbol->type);
    return symbol_storage_size(&plain);
}

int64_t symbol_storage_size(const Symbol *symbol)
{
    if (symbol->type.is_polymorphic && symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE))
        return symbol_type_offset(symbol) + (int64_t)sizeof(void *);
    if (has_length_apart(symbol) && symbol->kind != SYMBOL_COMPONENT)
        return sizeof(void *) + sizeof(int64_t);
    if (symbol->kind == SYMBOL_PROCEDURE || symbol->type.category == TYPE_PROCEDURE)
        return sizeof(void *);
    int64_t size = type_size(symbol->type);
    if (symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE) || symbol->shape_kind == SHAPE_ASSUMED)
        return descriptor_size(descriptor_form_of_rank(symbol->rank), symbol->rank);
    for (int i = 0; i < symbol->rank && size >= 0; i++) {
        int64_t extent = symbol_extent(symbol, i);
        if (extent == UNKNOWN_EXTENT || __builtin_mul_overflow(size, extent, &size))
            return -1;
    }
    return size;
}

int64_t symbol_alignment(const Symbol *symbol)
{
    return symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE) ? (int64_t)sizeof(void *) : type_alignment(symbol->type);
}
