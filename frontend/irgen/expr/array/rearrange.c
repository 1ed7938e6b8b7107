/* TRANSPOSE, SPREAD and RESHAPE: the same elements at other positions. */
#include "frontend/irgen/expr/array/intrinsics.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/dynamic_type.h"

typedef struct {
    Array array;
    const Array *source;
    IrValue *dimension; /* that SPREAD adds */
} View;

static View *new_view(Generator *g, const Array *source, int rank, ElementFunction *element)
{
    View *view = ARENA_NEW(g->arena, View);
    *view = (View){.array = array_like(source, rank, element), .source = source};
    return view;
}

static Value transposed_element(Generator *g, const Array *array, IrValue *const *positions)
{
    return element_at(g, ((const View *)array)->source, (IrValue *[]){positions[1], positions[0]});
}

Array *prepare_transpose(Generator *g, const Expr *call)
{
    View *view = new_view(g, prepare_operand(g, first_argument(call)), 2, transposed_element);
    view->array.extents[0] = view->source->extents[1];
    view->array.extents[1] = view->source->extents[0];
    return &view->array;
}

static Value spread_element(Generator *g, const Array *array, IrValue *const *positions)
{
    const View *view = (const View *)array;
    IrValue *in_source[MAX_RANK];
    remove_dimension(g, positions, array->rank, view->dimension, in_source);
    return element_at(g, view->source, in_source);
}

Array *prepare_spread(Generator *g, const Expr *call)
{
    View *view = new_view(g, prepare_reused(g, first_argument(call)), call->rank, spread_element);
    view->dimension = gen_dimension(g, call, call->rank);
    IrValue *copies = ir_not_negative(g->b, gen_index(g, intrinsic_argument(call, "ncopies")));
    insert_dimension(g, view->source->extents, call->rank, view->dimension, copies, view->array.extents);
    return &view->array;
}

/* ---- RESHAPE */

typedef struct {
    Array array;
    Array *source, *pad;
    IrValue *source_size, *pad_size;
    IrValue *strides[MAX_RANK]; /* in elements of the source */
} Reshape;

static Value element_in_order(Generator *g, const Array *array, IrValue *linear)
{
    IrValue *positions[MAX_RANK];
    split_position(g, linear, array->extents, array->rank, positions);
    return element_at(g, array, positions);
}

static Value reshaped_element(Generator *g, const Array *array, IrValue *const *positions)
{
    const Reshape *reshape = (const Reshape *)array;
    IrValue *linear = ir_index(g->b, 0);
    for (int d = 0; d < array->rank; d++)
        linear = ir_add(g->b, linear, ir_mul(g->b, positions[d], reshape->strides[d]));
    if (!reshape->pad)
        return element_in_order(g, reshape->source, linear);
    Choice choice = begin_choice(g, ir_binary(g->b, OP_LT, linear, reshape->source_size), array->type);
    choose_otherwise(g, &choice, element_in_order(g, reshape->source, linear));
    IrValue *in_pad = ir_binary(g->b, OP_REM, ir_sub(g->b, linear, reshape->source_size), reshape->pad_size);
    return end_choice(g, &choice, element_in_order(g, reshape->pad, in_pad), array->length);
}

/* The elements of SHAPE or ORDER, as i64. If the argument is absent, `values` stay as they are. */
static void read_vector(Generator *g, const Expr *expr, int count, bool is_optional, IrValue **values)
{
    if (expr && expr->kind == EXPR_CONSTANT) {
        for (int i = 0; i < count; i++)
            values[i] = ir_index(g->b, expr->constant.elements[i].integer);
        return;
    }
    const Array *vector = is_optional ? prepare_optional(g, expr) : prepare_operand(g, expr);
    for (int i = 0; vector && i < count; i++) {
        Value fallback = {.scalar = is_optional ? ir_convert(g->b, values[i], stored_type(vector->type), 0) : NULL};
        Value element = element_or(g, vector, (IrValue *[]){ir_index(g->b, i)}, fallback);
        values[i] = ir_to_index(g->b, value_scalar(g, element, vector->type));
    }
}

/* ORDER(1) is the dimension that varies fastest. */
static void find_strides(Generator *g, Reshape *reshape, const Expr *order_expr)
{
    const Array *array = &reshape->array;
    IrValue *order[MAX_RANK];
    IrValue *one = ir_index(g->b, 1), *zero = ir_index(g->b, 0);
    for (int d = 0; d < array->rank; d++) {
        order[d] = ir_index(g->b, d + 1);
        reshape->strides[d] = zero;
    }
    read_vector(g, order_expr, array->rank, true, order);
    IrValue *stride = one;
    for (int k = 0; k < array->rank; k++) {
        check_range(g, order[k], one, ir_index(g->b, array->rank), "ORDER of reshape has %ld, outside %ld:%ld");
        for (int earlier = 0; g->options->check_bounds && earlier < k; earlier++)
            gen_failure_if(g, ir_binary(g->b, OP_EQ, order[earlier], order[k]), "ORDER of reshape repeats %ld",
                           &order[k], 1);
        for (int d = 0; d < array->rank; d++) {
            IrValue *is_next = ir_binary(g->b, OP_EQ, order[k], ir_index(g->b, d + 1));
            reshape->strides[d] = ir_select(g->b, is_next, stride, reshape->strides[d]);
        }
        stride =
            ir_mul(g->b, stride, pick_dimension(g, array->extents, array->rank, ir_add_constant(g->b, order[k], -1)));
    }
}

/* The source's own storage, under new extents: no position needs dividing. */
static Array *view_of_dense_source(Generator *g, const Reshape *reshape, bool is_permuted)
{
    IrShape shape = shape_of(g, &reshape->array);
    IrValue *strides[MAX_RANK];
    for (int d = 0; d < shape.rank; d++)
        strides[d] = ir_mul(g->b, reshape->strides[d], shape.element_size);
    IrValue *base = ir_ref_base(g->b, ref_of(g, reshape->source));
    IrValue *view = ir_array_ref(g->b, base, &shape, is_permuted ? strides : NULL);
    return array_in(g, with_dynamic_type(g, view, reshape->array.type, reshape->array.dynamic_type),
                    reshape->array.type);
}

static void check_source_size(Generator *g, const Reshape *reshape)
{
    if (!g->options->check_bounds)
        return;
    IrValue *needed = size_of(g, &reshape->array);
    if (reshape->pad) {
        IrValue *has_no_pad = ir_binary(g->b, OP_EQ, reshape->pad_size, ir_index(g->b, 0));
        if (reshape->pad->is_absent)
            has_no_pad = ir_binary(g->b, OP_OR, has_no_pad, reshape->pad->is_absent);
        needed = ir_select(g->b, has_no_pad, needed, ir_index(g->b, 0));
    }
    check_at_least(g, reshape->source_size, needed, "SOURCE of reshape has %ld elements, but the shape needs %ld");
}

Array *prepare_reshape(Generator *g, const Expr *call)
{
    const Expr *source = first_argument(call), *order = intrinsic_argument(call, "order");
    Reshape *reshape = ARENA_NEW(g->arena, Reshape);
    Array *array = &reshape->array;
    reshape->source = prepare_operand(g, source);
    reshape->source_size = size_of(g, reshape->source);
    *array = array_like(reshape->source, call->rank, reshaped_element);
    read_vector(g, intrinsic_argument(call, "shape"), call->rank, false, array->extents);
    for (int d = 0; d < call->rank; d++) {
        check_at_least(g, array->extents[d], ir_index(g->b, 0), "SHAPE of reshape has %ld, which is less than %ld");
        array->extents[d] = ir_not_negative(g->b, array->extents[d]);
    }
    reshape->pad = addressable(g, prepare_optional(g, intrinsic_argument(call, "pad")));
    if (reshape->pad) {
        reshape->source = addressable(g, reshape->source);
        reshape->pad_size = size_of(g, reshape->pad);
        array->is_costly |= reshape->pad->is_costly;
    }
    check_lengths(g, reshape->source, reshape->pad, "SOURCE and PAD of reshape");
    find_strides(g, reshape, order);
    check_source_size(g, reshape);
    const Storage *storage = reshape->source->storage;
    bool is_dense = storage && !storage->is_volatile && (storage->is_temporary || expr_is_simply_contiguous(source));
    /* A vector needs no division anyway, and its own positions are easier to analyse than a second view of it. */
    return is_dense && !reshape->pad && source->rank > 1 ? view_of_dense_source(g, reshape, order) : array;
}
