/* FORALL (F2018 10.2.4). Each assignment in it runs over the whole index space, as outer loops that carry its target.
 * Masks and inner bounds that control several assignments are stored first, in buffers as large as a box around that
 * space. */
#include "frontend/irgen/stmt/array/forall.h"
#include "frontend/irgen/stmt/statements.h"

enum { RANGE_FIELDS = 3 };

/* ---- The index space */

static void prepend(ForallPoint *point, IrValue *const *values, int count)
{
    for (int i = point->count - 1; i >= 0; i--)
        point->items[i + count] = point->items[i];
    for (int i = 0; i < count; i++)
        point->items[i] = values[i];
    point->count += count;
}

static Array *stored_range_fields(Generator *g, IrValue *buffer, const ForallPoint *outer)
{
    return layer_of(g, buffer, intrinsic_type(TYPE_INTEGER, sizeof(int64_t)), 1, outer->items);
}

static IndexRange range_at(Generator *g, const Forall *forall, int index, const ForallPoint *outer)
{
    if (forall->ranges)
        return forall->ranges[index];
    if (!forall->stored_ranges)
        return gen_index_range(g, &forall->controls[index]);
    const Array *stored = stored_range_fields(g, forall->stored_ranges, outer);
    IrValue *fields[RANGE_FIELDS];
    for (int i = 0; i < RANGE_FIELDS; i++)
        fields[i] = scalar_at(g, stored, (IrValue *[]){ir_index(g->b, RANGE_FIELDS * index + i)});
    return (IndexRange){fields[0], fields[1], fields[2]};
}

/* Opens the loop of one header, inside those around it, but not its mask. */
static ForallPoint enter_indices(Generator *g, Nest *nest, const Forall *forall)
{
    ForallPoint point = enter_forall(g, nest, forall->outer);
    IndexRange ranges[MAX_RANK];
    IrValue *counts[MAX_RANK];
    for (int i = 0; i < forall->rank; i++) {
        ranges[i] = range_at(g, forall, i, &point);
        counts[i] = ranges[i].count;
    }
    IrValue **positions = nest_loop(g, nest, counts, forall->rank);
    for (int i = 0; i < forall->rank; i++)
        bind_index_at(g, &forall->controls[i], ranges[i], positions[i]);
    prepend(&point, positions, forall->rank);
    return point;
}

ForallPoint enter_forall(Generator *g, Nest *nest, const Forall *forall)
{
    if (!forall)
        return (ForallPoint){0};
    ForallPoint point = enter_indices(g, nest, forall);
    if (forall->stored_mask)
        nest_if(g, nest, scalar_at(g, array_in(g, forall->stored_mask, mask_type()), point.items));
    else if (forall->mask)
        nest_if(g, nest, gen_scalar(g, forall->mask));
    return point;
}

static ForallPoint enclosing_box(Generator *g, const Forall *forall)
{
    if (!forall)
        return (ForallPoint){0};
    Nest nest = {0};
    for (int i = 0; i < forall->rank; i++)
        nest_carry(g, &nest, ir_index(g->b, 0));
    ForallPoint outer = enter_forall(g, &nest, forall->outer);
    for (int i = 0; i < forall->rank; i++) {
        IrValue *count = range_at(g, forall, i, &outer).count;
        nest.carried.items[i] = forall->outer ? ir_binary(g->b, OP_MAX, nest.carried.items[i], count) : count;
    }
    nest_close(g, &nest, 0);
    ForallPoint box = enclosing_box(g, forall->outer);
    prepend(&box, nest.carried.items, forall->rank);
    return box;
}

IrValue *buffer_for_each_point(Generator *g, const Forall *forall, IrShape shape, const char *purpose)
{
    ForallPoint box = enclosing_box(g, forall);
    for (int i = 0; i < box.count; i++)
        shape.extents[shape.rank++] = box.items[i];
    return ir_buffer_alloc(g->b, &shape, IR_FLAG(TEMPORARY), purpose);
}

IrValue *outermost_has_trips(Generator *g, const Forall *forall)
{
    while (forall->outer)
        forall = forall->outer;
    IrValue *has_trips = ir_bool(g->b, true);
    for (int i = 0; i < forall->rank; i++)
        has_trips =
            ir_binary(g->b, OP_AND, has_trips, ir_binary(g->b, OP_GT, forall->ranges[i].count, ir_index(g->b, 0)));
    return has_trips;
}

/* ---- Headers */

static void walk_bounds(const Forall *forall, bool (*visit)(const Expr *expr, void *context), void *context)
{
    for (int i = 0; i < forall->rank; i++) {
        expr_walk(forall->controls[i].first, visit, context);
        expr_walk(forall->controls[i].last, visit, context);
        expr_walk(forall->controls[i].step, visit, context);
    }
}

static IrValue *store_ranges(Generator *g, const Forall *forall)
{
    IrShape shape = {.rank = 1,
                     .element_size = ir_index(g->b, sizeof(int64_t)),
                     .extents = {ir_index(g->b, (int64_t)RANGE_FIELDS * forall->rank)}};
    IrValue *buffer = buffer_for_each_point(g, forall->outer, shape, "the bounds of the inner FORALL");
    Nest nest = {.is_ordered = true};
    ForallPoint outer = enter_forall(g, &nest, forall->outer);
    const Array *stored = stored_range_fields(g, buffer, &outer);
    for (int index = 0; index < forall->rank; index++) {
        IndexRange range = range_at(g, forall, index, &outer);
        IrValue *fields[RANGE_FIELDS] = {range.first, range.step, range.count};
        for (int i = 0; i < RANGE_FIELDS; i++) {
            IrValue *position = ir_index(g->b, RANGE_FIELDS * index + i);
            ir_store(g->b, fields[i], element_in_memory(g, stored, &position).address);
        }
    }
    nest_close(g, &nest, 0);
    return buffer;
}

static IrValue *store_mask(Generator *g, const Forall *forall)
{
    IrShape one_byte = {.element_size = ir_index(g->b, 1)};
    IrValue *buffer = buffer_for_each_point(g, forall, one_byte, "the mask");
    Nest nest = {0};
    IrValue *loaded = begin_updates(g, &nest, buffer);
    ForallPoint point = enter_indices(g, &nest, forall);
    IrValue *mask = to_stored(g, gen_scalar(g, forall->mask), mask_type());
    nest.carried.items[0] = ir_array_update(g->b, nest.carried.items[0], point.items, mask);
    end_updates(g, &nest, loaded, buffer);
    return buffer;
}

void gen_nested_forall(Generator *g, const Stmt *stmt, const Forall *outer)
{
    Forall forall = {.outer = outer,
                     .controls = stmt->concurrent.controls.items,
                     .rank = stmt->concurrent.controls.count,
                     .mask = stmt->concurrent.mask};
    bool controls_several = !is_single_assignment(&stmt->concurrent.body);
    Hoister hoister = {.g = g};
    if (outer) {
        bool bounds_may_change = false;
        walk_bounds(&forall, hoist_part, &hoister);
        walk_bounds(&forall, find_changeable, &bounds_may_change);
        if (controls_several && bounds_may_change)
            forall.stored_ranges = store_ranges(g, &forall);
    } else {
        IndexRange *ranges = ARENA_ARRAY(g->arena, IndexRange, forall.rank);
        for (int i = 0; i < forall.rank; i++)
            ranges[i] = gen_index_range(g, &forall.controls[i]);
        forall.ranges = ranges;
        hoister.is_reached = outermost_has_trips(g, &forall);
    }
    bool mask_may_change = false;
    expr_walk(forall.mask, hoist_part, &hoister);
    expr_walk(forall.mask, find_changeable, &mask_may_change);
    if (controls_several && mask_may_change)
        forall.stored_mask = store_mask(g, &forall);
    gen_controlled_block(g, &stmt->concurrent.body, &forall, NULL);
    forget_hoisted(&hoister);
}

void gen_forall(Generator *g, const Stmt *stmt)
{
    gen_nested_forall(g, stmt, NULL);
}
