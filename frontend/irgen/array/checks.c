/* The checks of -fcheck=bounds and -fcheck=all on sections, vector subscripts and the arguments of intrinsics. */
#include "frontend/irgen/array/storage.h"

static const char *quoted(Generator *g, const char *name)
{
    return name ? arena_format(g->arena, "'%s'", name) : "an array";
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

void check_position(Generator *g, const Storage *storage, int dimension, IrValue *position)
{
    if (!g->options->check_bounds)
        return;
    IrValue *lower = ir_ref_lower(g->b, storage->whole, dimension);
    IrValue *upper = ir_add(g->b, lower, ir_add_constant(g->b, ir_ref_extent(g->b, storage->whole, dimension), -1));
    check_range(g, ir_add(g->b, position, lower), lower, upper,
                arena_format(g->arena, "subscript %%ld of dimension %d of %s is outside its bounds %%ld:%%ld",
                             dimension + 1, quoted(g, storage->name)));
}

void check_slice(Generator *g, const Storage *storage, int dimension, IrSlice slice)
{
    check_position(g, storage, dimension, slice.first);
    if (slice.count)
        check_position(g, storage, dimension,
                       ir_add(g->b, slice.first, ir_mul(g->b, ir_add_constant(g->b, slice.count, -1), slice.step)));
}

void check_substring_range(Generator *g, const char *name, IrValue *first, IrValue *last, IrValue *length)
{
    if (!g->options->check_bounds)
        return;
    IrValue *is_outside =
        ir_binary(g->b, OP_OR, ir_binary(g->b, OP_LT, first, ir_index(g->b, 1)), ir_binary(g->b, OP_GT, last, length));
    gen_failure_if(g, ir_binary(g->b, OP_AND, ir_binary(g->b, OP_LE, first, last), is_outside),
                   arena_format(g->arena, "substring %%ld:%%ld of %s is outside its length %%ld", quoted(g, name)),
                   IR_VALUES(first, last, length));
}

void check_has_storage(Generator *g, const Expr *whole, IrValue *ref)
{
    if (!g->options->check_all || !may_be_null(whole))
        return;
    const Symbol *symbol = expr_whole_symbol(whole);
    const char *state = symbol_has(symbol, ATTR_ALLOCATABLE) ? "allocated"
                        : symbol_has(symbol, ATTR_POINTER)   ? "associated"
                                                             : "present";
    gen_failure_if(g, ir_is_null(g->b, ref), arena_format(g->arena, "'%s' is not %s", symbol->name, state), NULL, 0);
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
                                dimension + 1, quoted(g, storage->name)),
                   IR_VALUES(ir_add(g->b, position, ir_ref_lower(g->b, storage->whole, dimension))));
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
