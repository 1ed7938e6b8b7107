/* Evaluates array expressions into storage of their own. */
#include "frontend/irgen/expr/array/update.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/results.h"
#include "frontend/irgen/expr/values.h"

enum { FIRST_CAPACITY = 16 };

Value with_length(Generator *g, Value string, Type type, IrValue *length)
{
    if (!is_string(type) || string.length == length)
        return string;
    Value copy = temporary_string(g, length, "a padded string");
    construct_value(g, copy, string, type);
    return copy;
}

/* ---- Raw storage */

static void construct_element(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    (void)nest;
    const Array *target = self->data;
    construct_value(g, element_in_memory(g, target, positions), element, target->type);
}

static void construct_in_order(Generator *g, const Array *target, const Array *value, const Array *mask)
{
    Nest nest = {.is_ordered = true};
    consume_masked(g, &nest, target, value, mask, &(Consumer){construct_element, target});
}

void construct_elements(Generator *g, Array *target, Array *value, Array *mask)
{
    conform(g, target, value);
    if (value->is_impure || has_lifecycle(value->type))
        construct_in_order(g, target, value, mask);
    else
        run_assignment(g, &(Assignment){.target = target, .value = value, .mask = mask});
}

void construct_array(Generator *g, IrValue *ref, const Expr *value)
{
    Type type = value->type;
    type.length_kind = LENGTH_ASSUMED;
    Array *source = prepare_stream(g, value);
    construct_elements(g, array_in(g, ref, type), g->options->check_bounds ? measured(g, source) : source, NULL);
}

IrValue *construct_allocation(Generator *g, const Expr *value, IrValue *length, IrFlags flags, const char *name)
{
    Array *source = measured(g, prepare_stream(g, value));
    IrShape shape = shape_of(g, source);
    Type type = value->type;
    if (length) {
        shape.element_size = element_size(g, type, length);
        type.length_kind = LENGTH_ASSUMED;
    }
    IrValue *ref = with_dynamic_type(g, ir_allocate(g->b, &shape, flags, name), type, source->dynamic_type);
    construct_elements(g, array_in(g, ref, type), source, NULL);
    return ref;
}

/* ---- Vectors that grow */

static IrShape vector_shape(const GrowingVector *vector, IrValue *extent)
{
    return (IrShape){.rank = 1, .element_size = vector->element_size, .extents = {extent}};
}

static void resize_vector(Generator *g, Nest *nest, const GrowingVector *vector, IrValue *extent)
{
    IrShape shape = vector_shape(vector, extent);
    IrValue **ref = &nest->carried.items[vector->ref];
    *ref = ir_resize(g->b, *ref, &shape, IR_FLAG(TEMPORARY), vector->purpose);
}

GrowingVector begin_growing_vector(Generator *g, Nest *nest, IrValue *element_size, const char *purpose)
{
    GrowingVector vector = {.element_size = element_size, .purpose = purpose};
    IrShape shape = vector_shape(&vector, ir_index(g->b, FIRST_CAPACITY));
    vector.ref = nest_carry(g, nest, ir_allocate(g->b, &shape, IR_FLAG(TEMPORARY), purpose));
    vector.count = nest_carry(g, nest, ir_index(g->b, 0));
    return vector;
}

IrValue *append_element(Generator *g, Nest *nest, const GrowingVector *vector)
{
    IrValue *count = nest_advance(g, nest, vector->count);
    Nest growth = {0};
    GrowingVector alone = *vector;
    alone.ref = nest_carry(g, &growth, nest->carried.items[vector->ref]);
    nest_if(g, &growth, ir_binary(g->b, OP_EQ, count, ir_ref_extent(g->b, growth.carried.items[alone.ref], 0)));
    resize_vector(g, &growth, &alone, ir_add(g->b, count, count));
    nest_close(g, &growth, 0);
    nest->carried.items[vector->ref] = growth.carried.items[alone.ref];
    return ir_element(g->b, nest->carried.items[vector->ref], &count);
}

IrValue *end_growing_vector(Generator *g, Nest *nest, const GrowingVector *vector)
{
    resize_vector(g, nest, vector, nest->carried.items[vector->count]);
    defer_deallocate(g, nest->carried.items[vector->ref]);
    return nest->carried.items[vector->ref];
}

typedef struct {
    GrowingVector vector;
    const Array *stream;
} Collector;

static void collect_element(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    (void)positions;
    const Collector *collector = self->data;
    Value place = {.address = append_element(g, nest, &collector->vector), .length = collector->stream->length};
    construct_value(g, place, element, collector->stream->type);
}

static IrValue *collect_stream(Generator *g, const Array *stream, const char *purpose)
{
    Nest nest = {.is_ordered = true};
    Collector collector = {begin_growing_vector(g, &nest, element_size(g, stream->type, stream->length), purpose),
                           stream};
    consume(g, &nest, stream, &(Consumer){collect_element, &collector});
    return with_dynamic_type(g, end_growing_vector(g, &nest, &collector.vector), stream->type, stream->dynamic_type);
}

/* ---- Temporaries */

static Array *copy_scalar(Generator *g, Array *scalar, const char *purpose)
{
    if (!is_held_in_memory(scalar->type))
        return scalar;
    return scalar_array(g, temporary_copy(g, element_at(g, scalar, NULL), scalar->type, purpose), scalar->type);
}

static Array *temporary_like(Generator *g, const Array *array, const char *purpose)
{
    IrShape shape = shape_of(g, array);
    for (int d = 0; d < shape.rank; d++)
        shape.lowers[d] = NULL;
    IrValue *buffer = ir_buffer_alloc(g->b, &shape, IR_FLAG(TEMPORARY), purpose);
    return temporary_in(g, with_dynamic_type(g, buffer, array->type, array->dynamic_type), array->type);
}

static Array *evaluate_into_temporary(Generator *g, Array *array, bool is_in_order, const char *purpose)
{
    if (array->rank == 0)
        return copy_scalar(g, array, purpose);
    Array *temporary;
    if (!array->extents[0] && !array->measure) {
        temporary = temporary_in(g, collect_stream(g, array, purpose), array->type);
    } else {
        array = measured(g, array);
        temporary = temporary_like(g, array, purpose);
        if (is_in_order)
            construct_in_order(g, temporary, array, NULL);
        else
            construct_elements(g, temporary, array, NULL);
    }
    temporary->origin = array->origin;
    defer_destroy(g, temporary->storage->ref, array->type);
    return temporary;
}

static void move_result(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    (void)nest;
    const Array *target = self->data;
    hand_over_cleanup(element.owner);
    take_new_value(g, element_in_memory(g, target, positions).address, element.address, target->type, false);
}

Array *collect_results(Generator *g, Array *results, const char *purpose)
{
    Array *temporary = temporary_like(g, results, purpose);
    consume(g, &(Nest){.is_ordered = true}, results, &(Consumer){move_result, temporary});
    until_construct_ends(g, defer_finalize(g, temporary->storage->ref, results->type));
    return temporary;
}

Array *materialize(Generator *g, Array *array, const char *purpose)
{
    return array->storage && array->storage->is_temporary ? array : evaluate_into_temporary(g, array, false, purpose);
}

Array *materialize_in_order(Generator *g, Array *array, const char *purpose)
{
    return evaluate_into_temporary(g, array, true, purpose);
}

IrValue *materialized_ref(Generator *g, Array *array, const char *purpose)
{
    IrValue *ref = ref_of(g, array);
    return ref ? ref : ref_of(g, materialize(g, array, purpose));
}

IrValue *gen_array_or_null(Generator *g, const Expr *expr, const char *purpose)
{
    if (expr_is_pointer_call(expr))
        return gen_array_function(g, expr);
    if (expr_whole_symbol(expr))
        return gen_whole_array_or_null(g, expr);
    if (is_designator(expr))
        return materialized_ref(g, prepare_designator(g, expr), purpose);
    return gen_array_copy(g, expr, purpose);
}

IrValue *gen_array(Generator *g, const Expr *expr, const char *purpose)
{
    IrValue *ref = gen_array_or_null(g, expr, purpose);
    if (may_be_absent(expr))
        check_defined(g, expr, ref);
    return ref;
}

IrValue *gen_bounded_array(Generator *g, const Expr *expr, const char *purpose)
{
    IrValue *ref = gen_array(g, expr, purpose);
    return expr_is_pointer_call(expr) ? with_type_of(g, ir_rebound(g->b, ref, NULL), ref) : ref;
}

IrValue *gen_array_copy(Generator *g, const Expr *expr, const char *purpose)
{
    return ref_of(g, materialize(g, prepare_stream(g, expr), purpose));
}
