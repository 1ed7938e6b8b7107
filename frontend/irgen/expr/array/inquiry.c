/* SIZE, SHAPE, LBOUND, UBOUND and IS_CONTIGUOUS. They evaluate no more of their argument than its shape needs. */
#include "frontend/irgen/expr/array/intrinsics.h"
#include "frontend/irgen/expr/dynamic_type.h"

static bool has_constant_shape(const Expr *expr)
{
    for (int d = 0; d < expr->rank; d++)
        if (expr->extents[d] == UNKNOWN_EXTENT)
            return false;
    return true;
}

/* All but the element size. F2018 16.9.109: an empty dimension starts at 1. */
static IrShape gen_bounds(Generator *g, const Expr *expr)
{
    IrShape shape = {.rank = expr->rank};
    bool is_whole = expr_whole_symbol(expr) || expr->kind == EXPR_CONSTANT;
    if (expr->rank == 0 || (!is_whole && has_constant_shape(expr))) {
        for (int d = 0; d < expr->rank; d++)
            shape.extents[d] = ir_index(g->b, expr->extents[d]);
    } else {
        Array array = *measured(g, prepare_stream(g, part_with_shape(expr)));
        array.type = without_polymorphism(array.type); /* which may have no dynamic type to give it a size */
        shape = shape_of(g, &array);
    }
    IrValue *one = ir_index(g->b, 1);
    for (int d = 0; d < shape.rank; d++) {
        IrValue *is_empty = ir_binary(g->b, OP_EQ, shape.extents[d], ir_index(g->b, 0));
        shape.lowers[d] = is_whole ? ir_select(g->b, is_empty, one, shape.lowers[d]) : one;
    }
    return shape;
}

IrShape gen_shape(Generator *g, const Expr *expr)
{
    if ((has_varying_length(expr) || expr->type.is_polymorphic) && !expr_whole_symbol(expr)) {
        IrShape shape = shape_of(g, measured(g, prepare_stream(g, expr)));
        for (int d = 0; d < shape.rank; d++)
            shape.lowers[d] = ir_index(g->b, 1);
        return shape;
    }
    IrShape shape = gen_bounds(g, expr);
    if (expr->type.is_polymorphic)
        shape.element_size = element_size(g, expr->type, gen_dynamic_type(g, expr));
    else if (!has_varying_length(expr))
        shape.element_size = ir_index(g->b, type_size(expr->type));
    else if (expr->rank == 0)
        shape.element_size = element_size(g, expr->type, gen_length(g, expr));
    return shape;
}

static IrValue *to_result_kind(Generator *g, const Expr *call, IrValue *index)
{
    return ir_convert(g->b, index, stored_type(call->type), IR_FLAG(EXACT));
}

/* One value for each dimension, or the one that DIM asks for. */
static Array *dimensions_result(Generator *g, const Expr *call, IrValue *const *values, int rank)
{
    if (call->rank == 0) {
        bool lacks_last = is_assumed_size(first_argument(call)) && call->intrinsic.row->id != INTRINSIC_LBOUND;
        int known = lacks_last && rank > 1 ? rank - 1 : rank;
        IrValue *value = pick_dimension(g, values, known, gen_dimension(g, call, known));
        return scalar_array(g, (Value){.scalar = to_result_kind(g, call, value)}, call->type);
    }
    IrValueList scalars = {0};
    for (int d = 0; d < rank; d++)
        VECTOR_PUSH(g->arena, &scalars, to_result_kind(g, call, values[d]));
    return array_of_scalars(g, scalars, call->type);
}

Array *prepare_size(Generator *g, const Expr *call)
{
    IrShape shape = gen_bounds(g, first_argument(call));
    const Expr *dim = intrinsic_argument(call, "dim");
    if (dim && !may_be_null(dim))
        return dimensions_result(g, call, shape.extents, shape.rank);
    IrValue *size = ir_element_count(g->b, &shape);
    if (dim) {
        IrValue *extent = pick_dimension(g, shape.extents, shape.rank, gen_dimension(g, call, shape.rank));
        size = ir_select(g->b, prepare_optional(g, dim)->is_absent, size, extent);
    }
    return scalar_array(g, (Value){.scalar = to_result_kind(g, call, size)}, call->type);
}

Array *prepare_shape(Generator *g, const Expr *call)
{
    IrShape shape = gen_bounds(g, first_argument(call));
    return dimensions_result(g, call, shape.extents, shape.rank);
}

Array *prepare_bound(Generator *g, const Expr *call)
{
    IrShape shape = gen_bounds(g, first_argument(call));
    for (int d = 0; call->intrinsic.row->id == INTRINSIC_UBOUND && d < shape.rank; d++)
        shape.lowers[d] = ir_add(g->b, ir_add_constant(g->b, shape.lowers[d], -1), shape.extents[d]);
    return dimensions_result(g, call, shape.lowers, shape.rank);
}

Array *prepare_is_contiguous(Generator *g, const Expr *call)
{
    const Expr *array = first_argument(call);
    IrValue *is_contiguous = ir_bool(g->b, !expr_has_vector_subscript(array));
    if (is_designator(array) && !expr_has_vector_subscript(array))
        is_contiguous = ir_is_contiguous(g->b, gen_array(g, array, NULL));
    return scalar_array(g, (Value){.scalar = is_contiguous}, call->type);
}
