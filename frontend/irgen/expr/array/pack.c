/* PACK and UNPACK: streams, whose ordered loops count the true elements of the mask as they go. */
#include "frontend/irgen/expr/array/intrinsics.h"

typedef struct {
    Array array;
    Array *full; /* what is packed, or the field */
    Array *mask;
    Array *vector;
} Packing;

static Packing *new_packing(Generator *g, Array *full, Array *mask, Array *vector, int rank)
{
    Packing *packing = ARENA_NEW(g->arena, Packing);
    *packing = (Packing){array_like(full, rank, NULL), full, mask, vector};
    return packing;
}

static IrValue *count_selected(Generator *g, const Array *shape, const Array *mask)
{
    if (mask->rank == 0)
        return ir_select(g->b, scalar_at(g, mask, NULL), size_of(g, shape), ir_index(g->b, 0));
    return count_true(g, shape, mask, ir_type(IR_I64));
}

/* ---- PACK */

static IrValue *vector_size(Generator *g, const Array *vector, IrValue *if_absent)
{
    return vector->is_absent ? ir_select(g->b, vector->is_absent, if_absent, vector->extents[0]) : vector->extents[0];
}

static void push_rest_of_vector(Generator *g, Nest *nest, const Array *vector, IrValue *count, const Consumer *consumer)
{
    int depth = nest->levels.count;
    IrValue *rest = ir_not_negative(g->b, ir_sub(g->b, vector_size(g, vector, count), count));
    IrValue *position = ir_add(g->b, count, nest_loop(g, nest, &rest, 1)[0]);
    consumer->take(g, nest, consumer, element_at(g, vector, &position), &position);
    nest_close(g, nest, depth);
}

static void push_packed(Generator *g, Nest *nest, const Array *array, const Consumer *consumer)
{
    const Packing *pack = (const Packing *)array;
    int depth = nest->levels.count;
    int counter = nest_carry(g, nest, ir_index(g->b, 0));
    IrValue **positions = nest_loop(g, nest, pack->full->extents, pack->full->rank);
    nest_if(g, nest, scalar_at(g, pack->mask, positions));
    Value element = element_at(g, pack->full, positions);
    IrValue *position = nest_advance(g, nest, counter);
    consumer->take(g, nest, consumer, element, &position);
    nest_close(g, nest, depth);
    IrValue *count = VECTOR_POP(&nest->carried);
    if (pack->vector)
        push_rest_of_vector(g, nest, pack->vector, count, consumer);
}

static void measure_packed(Generator *g, Array *array)
{
    const Packing *pack = (const Packing *)array;
    bool needs_count = !pack->vector || pack->vector->is_absent;
    IrValue *count = needs_count ? count_selected(g, pack->full, pack->mask) : NULL;
    array->extents[0] = pack->vector ? vector_size(g, pack->vector, count) : count;
}

Array *prepare_pack(Generator *g, const Expr *call)
{
    Array *full = prepare_operand(g, first_argument(call));
    Array *mask = prepare_operand(g, intrinsic_argument(call, "mask"));
    Array *vector = prepare_optional(g, intrinsic_argument(call, "vector"));
    conform(g, full, mask);
    check_lengths(g, full, vector, "ARRAY and VECTOR of pack");
    if (vector && g->options->check_bounds) {
        IrValue *count = count_selected(g, full, mask);
        check_at_least(g, vector_size(g, vector, count), count,
                       "VECTOR of pack has %ld elements, but the mask selects %ld");
    }
    Array *array = &new_packing(g, full, mask, vector, 1)->array;
    array->push = push_packed;
    array->measure = measure_packed;
    array->is_piecewise = vector;
    return array;
}

/* ---- UNPACK */

static void push_unpacked(Generator *g, Nest *nest, const Array *array, const Consumer *consumer)
{
    const Packing *unpack = (const Packing *)array;
    int depth = nest->levels.count;
    int counter = nest_carry(g, nest, ir_index(g->b, 0));
    IrValue **positions = nest_loop(g, nest, array->extents, array->rank);

    Choice choice = {.type = array->type};
    nest_carry(g, &choice.nest, NULL);
    int chosen_counter = nest_carry(g, &choice.nest, nest->carried.items[counter]);
    nest_if(g, &choice.nest, scalar_at(g, unpack->mask, positions));
    IrValue *position = nest_advance(g, &choice.nest, chosen_counter);
    choose_otherwise(g, &choice, element_at(g, unpack->vector, &position));
    Value element = end_choice(g, &choice, element_at(g, unpack->full, positions), array->length);
    nest->carried.items[counter] = choice.nest.carried.items[chosen_counter];

    consumer->take(g, nest, consumer, element, positions);
    nest_close(g, nest, depth);
    nest->carried.count = counter;
}

Array *prepare_unpack(Generator *g, const Expr *call)
{
    Array *vector = addressable(g, prepare_operand(g, first_argument(call)));
    Array *mask = prepare_operand(g, intrinsic_argument(call, "mask"));
    Array *field = addressable(g, prepare_operand(g, intrinsic_argument(call, "field")));
    if (g->options->check_bounds)
        check_at_least(g, vector->extents[0], count_selected(g, mask, mask),
                       "VECTOR of unpack has %ld elements, but the mask selects %ld");
    check_lengths(g, vector, field, "VECTOR and FIELD of unpack");
    Array *array = &new_packing(g, field, mask, vector, mask->rank)->array;
    array->length = vector->length;
    array->push = push_unpacked;
    conform(g, array, mask);
    conform(g, array, field);
    return array;
}
