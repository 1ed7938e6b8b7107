/* Arrays in memory. A section is arithmetic on positions in the whole array, so that every access to one variable is in
 * one index space. */
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/array/storage.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/variable.h"

static int ref_rank(const Storage *storage)
{
    return storage->ref->type.rank;
}

/* ---- Elements */

static IrValue *position_of(Generator *g, const Storage *storage, int dimension, IrValue *subscript)
{
    return ir_sub(g->b, subscript, ir_ref_lower(g->b, storage->whole, dimension));
}

void storage_positions(Generator *g, const Array *array, IrValue *const *positions, IrValue **in_ref)
{
    const Storage *storage = array->storage;
    for (int d = 0; d < ref_rank(storage); d++) {
        const Selection *selection = &storage->selections[d];
        if (selection->vector) {
            in_ref[d] = position_of(g, storage, d, index_at(g, selection->vector, positions++));
            check_position(g, storage, d, in_ref[d]);
        } else if (selection->slice.count) {
            in_ref[d] = ir_add(g->b, ir_mul(g->b, *positions++, selection->slice.step), selection->slice.first);
        } else {
            in_ref[d] = selection->slice.first;
        }
    }
}

Value element_in_memory(Generator *g, const Array *array, IrValue *const *positions)
{
    IrValue *in_ref[MAX_RANK];
    storage_positions(g, array, positions, in_ref);
    return (Value){.address = ir_element(g->b, array->storage->ref, in_ref),
                   .length = array->length,
                   .is_volatile = array->storage->is_volatile};
}

static Value fetch_element(Generator *g, const Array *array, IrValue *const *positions)
{
    if (is_held_in_memory(array->type) || array->storage->is_volatile)
        return element_in_memory(g, array, positions);
    IrValue *in_ref[MAX_RANK];
    storage_positions(g, array, positions, in_ref);
    IrValue *stored = ir_fetch_element(g->b, array->storage->ref, in_ref, stored_type(array->type));
    return (Value){.scalar = from_stored(g, stored, array->type)};
}

IrValue *ref_of(Generator *g, const Array *array)
{
    const Storage *storage = array->storage;
    if (!storage || storage->is_whole)
        return storage ? storage->ref : NULL;
    IrSlice slices[MAX_RANK];
    for (int d = 0; d < ref_rank(storage); d++) {
        if (storage->selections[d].vector)
            return NULL;
        slices[d] = storage->selections[d].slice;
    }
    return with_type_of(g, ir_section(g->b, storage->ref, slices), storage->ref);
}

/* ---- Views of refs */

static IrSlice whole_dimension(Generator *g, IrValue *ref, int dimension)
{
    return (IrSlice){ir_index(g->b, 0), ir_ref_extent(g->b, ref, dimension), ir_index(g->b, 1)};
}

Storage *whole_storage(Generator *g, IrValue *ref)
{
    Storage *storage = ARENA_NEW(g->arena, Storage);
    *storage = (Storage){.whole = ref, .ref = ref, .is_whole = true};
    for (int d = 0; d < ref_rank(storage); d++)
        storage->selections[d].slice = whole_dimension(g, ref, d);
    return storage;
}

static Array *array_of_storage(Generator *g, const Storage *storage, Type type)
{
    Array *array = ARENA_NEW(g->arena, Array);
    *array = (Array){.type = type, .element = fetch_element, .storage = storage};
    array->length = is_string(type) && type.length_kind == LENGTH_CONSTANT ? ir_index(g->b, type.length)
                                                                           : length_or_type_of(g, storage->ref, type);
    for (int d = 0; d < ref_rank(storage); d++) {
        const Selection *selection = &storage->selections[d];
        if (selection->slice.count)
            array->extents[array->rank++] = selection->slice.count;
        array->is_costly |= selection->vector && selection->vector->is_costly;
    }
    return array;
}

Array *array_in(Generator *g, IrValue *ref, Type type)
{
    return array_of_storage(g, whole_storage(g, ref), type);
}

Array *temporary_in(Generator *g, IrValue *ref, Type type)
{
    Storage *storage = whole_storage(g, ref);
    storage->is_temporary = true;
    return array_of_storage(g, storage, type);
}

Array *layer_of(Generator *g, IrValue *ref, Type type, int rank, IrValue *const *positions)
{
    Storage *storage = whole_storage(g, ref);
    storage->is_whole = false;
    for (int d = rank; d < ref_rank(storage); d++)
        storage->selections[d].slice = (IrSlice){.first = positions[d - rank]};
    Array *layer = array_of_storage(g, storage, type);
    for (int d = 0; d < rank; d++)
        layer->extents[d] = NULL;
    return layer;
}

Array *with_fixed_subscripts(Generator *g, const Array *array)
{
    Storage *storage = arena_copy(g->arena, array->storage, sizeof *storage);
    for (int d = 0; d < ref_rank(storage); d++)
        if (storage->selections[d].vector)
            storage->selections[d].vector = materialize(g, storage->selections[d].vector, "the vector subscript");
    Array *fixed = arena_copy(g->arena, array, sizeof *fixed);
    fixed->storage = storage;
    return fixed;
}

/* ---- The part of each element that a designator names */

typedef struct {
    IrValue *offset, *size;
} Part;

/* Of an element of an array component, whose bounds are constant. */
static IrValue *element_offset(Generator *g, const Expr *element)
{
    const Expr *array = element->subscript.base;
    IrValue *ref = binding_at(g, array->component.symbol, null_address(g), declared_length(g, element->type)).ref;
    IrValue *offset = ir_index(g->b, 0);
    for (int d = 0; d < element->subscript.count; d++) {
        IrValue *subscript = gen_index(g, element->subscript.items[d].value);
        check_subscript(g, array, ref, d, subscript);
        IrValue *position = ir_sub(g->b, subscript, ir_ref_lower(g->b, ref, d));
        offset = ir_add(g->b, offset, ir_mul(g->b, position, ir_ref_stride(g->b, ref, d)));
    }
    return offset;
}

static Part substring_part(Generator *g, const Expr *expr, IrValue *length)
{
    IrValue *first = expr->substring.first ? gen_index(g, expr->substring.first) : ir_index(g->b, 1);
    IrValue *last = expr->substring.last ? gen_index(g, expr->substring.last) : length;
    check_substring(g, expr, first, last, length);
    return (Part){ir_add_constant(g->b, first, -1), substring_length(g, first, last)};
}

/* Where the designator's last step lies in what its base names, which has `size` bytes. */
static Part last_part(Generator *g, const Expr *expr, IrValue *size)
{
    switch (expr->kind) {
    case EXPR_COMPONENT:
        return (Part){ir_index(g->b, expr->component.symbol->offset),
                      ir_index(g->b, symbol_storage_size(expr->component.symbol))};
    case EXPR_SUBSCRIPT:
        return (Part){element_offset(g, expr), ir_index(g->b, type_size(expr->type))};
    case EXPR_SUBSTRING:
        return substring_part(g, expr, size);
    default:
        return (Part){ir_index(g->b, expr->complex_part.is_imaginary ? type_size(expr->type) : 0),
                      ir_index(g->b, type_size(expr->type))};
    }
}

static Part part_of_element(Generator *g, const Expr *expr, const Expr *pivot, IrValue *whole)
{
    if (expr == pivot)
        return (Part){ir_index(g->b, 0), ir_ref_element_size(g->b, whole)};
    Part base = part_of_element(g, expr_base(expr), pivot, whole);
    Part part = last_part(g, expr, base.size);
    return (Part){ir_add(g->b, base.offset, part.offset), part.size};
}

/* ---- Designators */

bool is_designator(const Expr *expr)
{
    return expr->kind == EXPR_CONSTANT || expr->kind == EXPR_VARIABLE || expr_base(expr) || expr_is_pointer_call(expr);
}

static const Expr *subscripted_array(const Expr *pivot)
{
    return pivot->kind == EXPR_SUBSCRIPT ? pivot->subscript.base : pivot;
}

Storage *locate_storage(Generator *g, const Expr *expr, const Expr *pivot)
{
    const Expr *whole = subscripted_array(pivot);
    Storage *storage =
        whole_storage(g, whole->kind == EXPR_CALL ? gen_array_function(g, whole) : gen_whole_array_or_null(g, whole));
    storage->variable = whole;
    storage->is_whole = expr == whole && whole->kind != EXPR_CALL;
    storage->is_volatile = is_volatile(expr);
    if (expr != pivot) {
        Part part = part_of_element(g, expr, pivot, storage->whole);
        storage->ref = ir_component(g->b, storage->whole, part.offset, part.size);
    }
    return storage;
}

static IrSlice triplet_slice(Generator *g, const Storage *storage, int dimension, const Subscript *triplet)
{
    IrSlice slice = whole_dimension(g, storage->whole, dimension);
    if (!triplet->first && !triplet->last && !triplet->step)
        return slice;
    IrValue *lower = ir_ref_lower(g->b, storage->whole, dimension);
    IrValue *first = triplet->first ? gen_index(g, triplet->first) : lower;
    IrValue *last =
        triplet->last ? gen_index(g, triplet->last) : ir_add_constant(g->b, ir_add(g->b, lower, slice.count), -1);
    if (triplet->step)
        slice.step = gen_index(g, triplet->step);
    check_stride(g, storage, dimension, slice.step);
    slice.first = ir_sub(g->b, first, lower);
    slice.count = gen_trip_count(g, first, last, slice.step);
    return slice;
}

static Selection prepare_selection(Generator *g, const Storage *storage, const Expr *pivot, int dimension)
{
    const Subscript *subscript = &pivot->subscript.items[dimension];
    if (subscript->kind == SUBSCRIPT_TRIPLET)
        return (Selection){.slice = triplet_slice(g, storage, dimension, subscript)};
    if (subscript->kind == SUBSCRIPT_SCALAR)
        return (Selection){.slice.first = position_of(g, storage, dimension, gen_index(g, subscript->value))};
    Array *vector = pivot->rank > 1 ? prepare_reused(g, subscript->value) : prepare_operand(g, subscript->value);
    return (Selection){.slice.count = vector->extents[0], .vector = vector};
}

/* The subscripts of an empty section name no element, so they may be anything. */
static void check_selections(Generator *g, const Array *section)
{
    const Storage *storage = section->storage;
    Nest nest = {0};
    nest_if(g, &nest, ir_binary(g->b, OP_GT, size_of(g, section), ir_index(g->b, 0)));
    for (int d = 0; d < ref_rank(storage); d++)
        if (!storage->selections[d].vector)
            check_slice(g, storage, d, storage->selections[d].slice);
    nest_close(g, &nest, 0);
}

Array *select_elements(Generator *g, Storage *storage, const Expr *expr, const Expr *pivot)
{
    check_defined(g, storage->variable, storage->whole);
    bool is_section = pivot->kind == EXPR_SUBSCRIPT;
    for (int d = 0; is_section && d < pivot->subscript.count; d++)
        storage->selections[d] = prepare_selection(g, storage, pivot, d);
    Array *section = array_of_storage(g, storage, expr->type);
    section->origin = expr;
    if (is_section && g->options->check_bounds)
        check_selections(g, section);
    return section;
}

Array *prepare_designator(Generator *g, const Expr *expr)
{
    const Expr *pivot = expr;
    while (expr_base(subscripted_array(pivot)) && !expr_whole_symbol(subscripted_array(pivot)))
        pivot = expr_base(pivot);
    Array *array = select_elements(g, locate_storage(g, expr, pivot), expr, pivot);
    for (int d = 0; d < expr->rank; d++)
        if (expr->extents[d] != UNKNOWN_EXTENT)
            array->extents[d] = ir_index(g->b, expr->extents[d]);
    return array;
}
