/* CSHIFT and EOSHIFT. A scalar count is normalised before the loop, so that positions are piecewise affine. */
#include "frontend/irgen/expr/array/intrinsics.h"

typedef struct {
    Array array;
    const Array *source;
    IrValue *dimension, *extent;
    const Array *counts; /* one for each line, or NULL */
    IrValue *count;      /* otherwise */
    bool is_circular;
    bool hides_bounds; /* what is dropped must be in bounds too, and no access shows where it lies */
    const Array *boundary;
    Value default_boundary;
} Shift;

/* A circular count becomes 0..n-1. Any other is clamped to -n..n, where adding a position cannot overflow. */
static IrValue *normalized_count(Generator *g, const Shift *shift, IrValue *count)
{
    if (shift->is_circular)
        return ir_binary(g->b, OP_MODULO, count, ir_binary(g->b, OP_MAX, shift->extent, ir_index(g->b, 1)));
    if (count->kind == VALUE_INTEGER && count->integer == (int32_t)count->integer)
        return count;
    count = ir_binary(g->b, OP_MIN, count, shift->extent);
    return ir_binary(g->b, OP_MAX, count, ir_unary(g->b, OP_NEG, shift->extent));
}

/* The position along the dimension that an element comes from, before it wraps or falls off. */
static IrValue *shifted_position(Generator *g, const Shift *shift, IrValue *const *positions, IrValue **across)
{
    int rank = shift->array.rank;
    remove_dimension(g, positions, rank, shift->dimension, across);
    IrValue *count = shift->counts ? normalized_count(g, shift, index_at(g, shift->counts, across)) : shift->count;
    return ir_add(g->b, pick_dimension(g, positions, rank, shift->dimension), count);
}

static Value source_element(Generator *g, const Shift *shift, IrValue *const *across, IrValue *along)
{
    IrValue *positions[MAX_RANK];
    insert_dimension(g, across, shift->array.rank, shift->dimension, along, positions);
    return element_at(g, shift->source, positions);
}

static Value circular_element(Generator *g, const Array *array, IrValue *const *positions)
{
    const Shift *shift = (const Shift *)array;
    IrValue *across[MAX_RANK];
    IrValue *along = shifted_position(g, shift, positions, across);
    IrValue *is_inside = ir_binary(g->b, OP_LT, along, shift->extent);
    return source_element(g, shift, across, ir_select(g->b, is_inside, along, ir_sub(g->b, along, shift->extent)));
}

static Value end_off_element(Generator *g, const Array *array, IrValue *const *positions)
{
    const Shift *shift = (const Shift *)array;
    IrValue *across[MAX_RANK];
    IrValue *along = shifted_position(g, shift, positions, across);
    /* A constant count can leave at one end only. */
    bool is_constant = shift->count && shift->count->kind == VALUE_INTEGER;
    IrValue *is_inside = ir_bool(g->b, true);
    if (!is_constant || shift->count->integer < 0)
        is_inside = ir_binary(g->b, OP_GE, along, ir_index(g->b, 0));
    if (!is_constant || shift->count->integer > 0)
        is_inside = ir_binary(g->b, OP_AND, is_inside, ir_binary(g->b, OP_LT, along, shift->extent));
    Choice choice = begin_choice(g, is_inside, array->type);
    if (shift->hides_bounds)
        choice.nest.levels.items[0].op->name = "eoshift";
    choose_otherwise(g, &choice, source_element(g, shift, across, along));
    return end_choice(g, &choice, element_or(g, shift->boundary, across, shift->default_boundary), array->length);
}

/* SHIFT and BOUNDARY have one element for each line that is shifted. */
static void conform_to_lines(Generator *g, const Shift *shift, Array *argument)
{
    Array lines = {.rank = shift->array.rank - 1};
    remove_dimension(g, shift->array.extents, shift->array.rank, shift->dimension, lines.extents);
    conform(g, &lines, argument);
}

static Shift *prepare_shift(Generator *g, const Expr *call, const Array *source, bool is_circular)
{
    Shift *shift = ARENA_NEW(g->arena, Shift);
    shift->array = array_like(source, source->rank, is_circular ? circular_element : end_off_element);
    shift->source = source;
    shift->is_circular = is_circular;
    for (int d = 0; d < source->rank; d++)
        shift->array.extents[d] = source->extents[d];
    Array *counts = prepare_reused(g, intrinsic_argument(call, "shift"));
    shift->dimension = gen_dimension(g, call, source->rank);
    shift->extent = pick_dimension(g, source->extents, source->rank, shift->dimension);
    conform_to_lines(g, shift, counts);
    if (counts->rank > 0)
        shift->counts = counts;
    else
        shift->count = normalized_count(g, shift, index_at(g, counts, NULL));
    return shift;
}

Array *prepare_cshift(Generator *g, const Expr *call)
{
    return &prepare_shift(g, call, prepare_operand(g, first_argument(call)), true)->array;
}

/* Zero, false or blanks. Records have none, so their boundary is always present. */
static Value default_boundary(Generator *g, const Array *array)
{
    if (array->type.category == TYPE_DERIVED)
        return (Value){.address = null_address(g)};
    if (!is_string(array->type))
        return (Value){.scalar = zero_of(g, array->type)};
    Value blanks = temporary_string(g, array->length, "the boundary of eoshift");
    ir_fill(g->b, blanks.address, ' ', array->length);
    return blanks;
}

Array *prepare_eoshift(Generator *g, const Expr *call)
{
    Shift *shift = prepare_shift(g, call, addressable(g, prepare_operand(g, first_argument(call))), false);
    Array *boundary = addressable(g, prepare_optional(g, intrinsic_argument(call, "boundary")));
    if (boundary && boundary->is_costly)
        boundary = materialize(g, boundary, "the boundary of eoshift");
    conform_to_lines(g, shift, boundary);
    check_lengths(g, shift->source, boundary, "ARRAY and BOUNDARY of eoshift");
    shift->boundary = boundary;
    shift->hides_bounds = !expr_whole_symbol(first_argument(call));
    if (!boundary || boundary->is_absent)
        shift->default_boundary = default_boundary(g, &shift->array);
    return &shift->array;
}
