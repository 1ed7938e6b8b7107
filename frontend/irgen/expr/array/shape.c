/* Extents and positions: conformance, and dimensions that are chosen by a DIM argument.
 * A DIM that is known only at run time becomes selects; the builder folds those of a constant one. */
#include "frontend/irgen/expr/array/intrinsics.h"

IrValue *common_extent(Generator *g, IrValue *left, IrValue *right)
{
    if (!left || !right || left == right)
        return left ? left : right;
    if (!g->options->check_bounds)
        ir_assume(g->b, ir_binary(g->b, OP_EQ, left, right));
    return ir_is_constant(right) && !ir_is_constant(left) ? right : left;
}

void conform(Generator *g, Array *left, Array *right)
{
    if (!right || right->rank == 0 || (right->is_absent && !g->options->check_bounds))
        return;
    if (!left->extents[0] && !left->origin)
        left->origin = right->origin;
    for (int d = 0; d < left->rank; d++) {
        IrValue *extent = right->extents[d];
        if (right->is_absent)
            extent = ir_select(g->b, right->is_absent, left->extents[d], extent);
        check_extents(g, (Extent){left->extents[d], d, left->origin}, (Extent){extent, d, right->origin});
        left->extents[d] = common_extent(g, left->extents[d], extent);
    }
}

IrShape shape_of(Generator *g, const Array *array)
{
    IrShape shape = {.rank = array->rank, .element_size = element_size(g, array->type, array->length)};
    const Storage *storage = array->converted ? array->converted : array->storage;
    bool has_bounds = storage && storage->is_whole && !storage->is_temporary;
    for (int d = 0; d < array->rank; d++) {
        shape.extents[d] = array->extents[d];
        shape.lowers[d] = has_bounds ? ir_ref_lower(g->b, storage->whole, d) : NULL;
    }
    return shape;
}

IrValue *size_of(Generator *g, const Array *array)
{
    IrValue *size = ir_index(g->b, 1);
    for (int d = 0; d < array->rank; d++)
        size = ir_mul(g->b, size, array->extents[d]);
    return size;
}

IrValue *gen_dimension(Generator *g, const Expr *call, int rank)
{
    IrValue *one = ir_index(g->b, 1);
    IrValue *dim = gen_optional_scalar(g, intrinsic_argument(call, "dim"), one);
    check_range(g, dim, one, ir_index(g->b, rank),
                arena_format(g->arena, "DIM of %s is %%ld, outside %%ld:%%ld", call->intrinsic.row->name));
    return rank == 1 ? ir_index(g->b, 0) : ir_add_constant(g->b, dim, -1);
}

/* select(dimension <op> constant, if_true, if_false) */
static IrValue *select_by(Generator *g, IrValue *dimension, IrOpcode comparison, int constant, IrValue *if_true,
                          IrValue *if_false)
{
    return ir_select(g->b, ir_binary(g->b, comparison, dimension, ir_index(g->b, constant)), if_true, if_false);
}

IrValue *pick_dimension(Generator *g, IrValue *const *values, int rank, IrValue *dimension)
{
    IrValue *picked = values[rank - 1];
    for (int d = rank - 2; d >= 0; d--)
        picked = select_by(g, dimension, OP_EQ, d, values[d], picked);
    return picked;
}

void remove_dimension(Generator *g, IrValue *const *values, int rank, IrValue *dimension, IrValue **shorter)
{
    for (int d = 0; d < rank - 1; d++)
        shorter[d] = select_by(g, dimension, OP_GT, d, values[d], values[d + 1]);
}

void insert_dimension(Generator *g, IrValue *const *values, int rank, IrValue *dimension, IrValue *inserted,
                      IrValue **longer)
{
    for (int d = 0; d < rank; d++) {
        longer[d] = inserted;
        if (d < rank - 1)
            longer[d] = select_by(g, dimension, OP_GT, d, values[d], longer[d]);
        if (d > 0)
            longer[d] = select_by(g, dimension, OP_LT, d, values[d - 1], longer[d]);
    }
}

void split_position(Generator *g, IrValue *linear, IrValue *const *extents, int rank, IrValue **positions)
{
    for (int d = 0; d < rank - 1; d++) {
        positions[d] = ir_binary(g->b, OP_REM, linear, extents[d]);
        linear = ir_binary(g->b, OP_DIV, linear, extents[d]);
    }
    positions[rank - 1] = linear;
}

typedef struct {
    Array array;
    const Array *source;
    IrValue *dimension;
    IrValue *const *across;
} Line;

static Value line_element(Generator *g, const Array *array, IrValue *const *positions)
{
    const Line *line = (const Line *)array;
    IrValue *in_source[MAX_RANK];
    insert_dimension(g, line->across, line->source->rank, line->dimension, positions[0], in_source);
    return element_at(g, line->source, in_source);
}

Array *line_of(Generator *g, Array *array, IrValue *dimension, IrValue *const *across)
{
    if (!array || array->rank <= 1)
        return array;
    Line *line = ARENA_NEW(g->arena, Line);
    *line = (Line){array_like(array, 1, line_element), array, dimension, across};
    line->array.extents[0] = pick_dimension(g, array->extents, array->rank, dimension);
    line->array.is_absent = array->is_absent;
    return &line->array;
}
