/* The checks of -fcheck=bounds and -fcheck=all on sections, vector subscripts and the arguments of intrinsics. */
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/array/storage.h"

void check_extents(Generator *g, Extent expected, Extent found)
{
    if (!g->options->check_bounds || !expected.value || !found.value || expected.value == found.value)
        return;
    const char *format = arena_format(g->arena, "shapes do not conform: dimension %d of %s has extent %%ld, not %%ld",
                                      found.dimension + 1, found.origin ? describe(g, found.origin) : "an operand");
    if (expected.origin)
        format = arena_format(g->arena, "%s like dimension %d of %s", format, expected.dimension + 1,
                              describe(g, expected.origin));
    gen_failure_if(g, ir_binary(g->b, OP_NE, expected.value, found.value), format,
                   IR_VALUES(found.value, expected.value));
}

void check_lengths(Generator *g, const Array *first, const Array *other, const char *subject)
{
    if (!g->options->check_bounds || !other || !is_string(other->type))
        return;
    IrValue *length =
        other->is_absent ? ir_select(g->b, other->is_absent, first->length, other->length) : other->length;
    check_same_length(g, first->length, length, subject);
}

void check_range(Generator *g, IrValue *value, IrValue *low, IrValue *high, const char *format)
{
    if (!g->options->check_bounds)
        return;
    IrValue *is_outside =
        ir_binary(g->b, OP_OR, ir_binary(g->b, OP_LT, value, low), ir_binary(g->b, OP_GT, value, high));
    gen_failure_if(g, is_outside, format, IR_VALUES(value, low, high));
}

void check_at_least(Generator *g, IrValue *value, IrValue *least, const char *format)
{
    if (g->options->check_bounds)
        gen_failure_if(g, ir_binary(g->b, OP_LT, value, least), format, IR_VALUES(value, least));
}

static IrValue *subscript_at(Generator *g, const Storage *storage, int dimension, IrValue *position)
{
    return ir_add(g->b, position, ir_ref_lower(g->b, storage->whole, dimension));
}

void check_position(Generator *g, const Storage *storage, int dimension, IrValue *position)
{
    if (g->options->check_bounds)
        check_subscript(g, storage->variable, storage->whole, dimension, subscript_at(g, storage, dimension, position));
}

void check_stride(Generator *g, const Storage *storage, int dimension, IrValue *stride)
{
    if (!g->options->check_bounds)
        return;
    gen_failure_if(g, ir_binary(g->b, OP_EQ, stride, ir_index(g->b, 0)),
                   arena_format(g->arena, "the stride in dimension %d of %s is zero", dimension + 1,
                                describe(g, storage->variable)),
                   NULL, 0);
}

void check_slice(Generator *g, const Storage *storage, int dimension, IrSlice slice)
{
    check_position(g, storage, dimension, slice.first);
    if (slice.count)
        check_position(g, storage, dimension,
                       ir_add(g->b, slice.first, ir_mul(g->b, ir_add_constant(g->b, slice.count, -1), slice.step)));
}

/* Opens a loop over a vector subscript, and returns the position that it names. */
static IrValue *each_subscript(Generator *g, Nest *nest, const Storage *storage, int dimension)
{
    const Array *vector = storage->selections[dimension].vector;
    IrValue *subscript = index_at(g, vector, nest_loop(g, nest, vector->extents, 1));
    IrValue *position = ir_sub(g->b, subscript, ir_ref_lower(g->b, storage->whole, dimension));
    check_position(g, storage, dimension, position);
    return position;
}

/* Marks each position in a table. That reaches only to the highest, since an assumed-size array has no end. */
static void check_distinct(Generator *g, const Storage *storage, int dimension)
{
    Nest nest = {.is_ordered = true};
    nest_carry(g, &nest, ir_index(g->b, 0));
    IrValue *end = ir_add_constant(g->b, each_subscript(g, &nest, storage, dimension), 1);
    nest.carried.items[0] = ir_binary(g->b, OP_MAX, nest.carried.items[0], end);
    nest_close(g, &nest, 0);

    IrShape shape = {.rank = 1, .element_size = ir_index(g->b, 1), .extents = {VECTOR_POP(&nest.carried)}};
    IrValue *table =
        ir_ref_base(g->b, ir_buffer_alloc(g->b, &shape, IR_FLAG(TEMPORARY), "the check of a vector subscript"));
    ir_fill(g->b, table, 0, shape.extents[0]);
    IrValue *position = each_subscript(g, &nest, storage, dimension);
    IrValue *mark = ir_offset(g->b, table, position);
    IrValue *marked = ir_integer(g->module, ir_type(IR_I8), 1);
    gen_failure_if(g, ir_binary(g->b, OP_EQ, ir_load(g->b, mark, marked->type, 0), marked),
                   arena_format(g->arena, "subscript %%ld is repeated in dimension %d of %s, which is being assigned",
                                dimension + 1, describe(g, storage->variable)),
                   IR_VALUES(subscript_at(g, storage, dimension, position)));
    ir_store(g->b, marked, mark);
    nest_close(g, &nest, 0);
}

void check_distinct_subscripts(Generator *g, const Array *target)
{
    for (int d = 0; g->options->check_all && d < target->storage->ref->type.rank; d++) {
        if (!target->storage->selections[d].vector)
            continue;
        Nest nest = {0};
        nest_if(g, &nest, ir_binary(g->b, OP_GT, size_of(g, target), ir_index(g->b, 0)));
        check_distinct(g, target->storage, d);
        nest_close(g, &nest, 0);
    }
}
