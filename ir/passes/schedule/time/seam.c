/* Works out the middle of a periodic time loop, and cuts its phases there. */
#include "ir/passes/schedule/time/seam.h"

#include "ir/analysis/positions.h"
#include "ir/rewrite/loops.h"

/* The seam gains nothing from the wavefront, so it must fit the cache or be this small a part of all the columns. */
enum { SEAMS_IN_ARRAY = 4 };

static Range load_middle(const Replay *r)
{
    return (Range){load_counter(r->b, r->middle.first), load_counter(r->b, r->middle.end)};
}

static void shrink_middle(const Replay *r, IrValue *first, IrValue *end)
{
    extend_counter(r->b, r->middle.first, OP_MAX, first);
    extend_counter(r->b, r->middle.end, OP_MIN, end);
}

static IrValue *column_count(const Replay *r, const Touch *touch)
{
    if (touch->field->dimension == NO_DIMENSION)
        return ir_index(r->b, 1);
    return ir_ref_extent(r->b, ir_mapped(&r->mapping, accessed_array(r->t, touch->access)), touch->field->dimension);
}

void begin_seam(Replay *r)
{
    r->middle = (Range){new_counter(r->b, ir_index(r->b, 0)), new_counter(r->b, ir_index(r->b, ENDLESS))};
}

static IrValue *period_of(Replay *r, const Touch *touch)
{
    IrValue *period = ir_unary(r->b, OP_ABS, column_value(r, &touch->periods.items[0]));
    for (int i = 1; i < touch->periods.count && r->rehearsal; i++)
        end_pass_if(r,
                    ir_binary(r->b, OP_NE, period, ir_unary(r->b, OP_ABS, column_value(r, &touch->periods.items[i]))));
    return period;
}

/* The middle loses the columns that a touch may come to by wrapping, and those that it may wrap from. */
static void avoid_wrap(Replay *r, const Phase *sweep, const Touch *touch)
{
    IrBuilder *b = r->b;
    IrValue *period = period_of(r, touch), *unit = ir_mapped(&r->mapping, sweep->unit);
    Range trips = sweep_range(r, sweep);
    IrValue *lowest = ir_add(b, trips.first, column_value(r, &touch->low));
    IrValue *highest = ir_add(b, ir_sub(b, trips.end, unit), column_value(r, &touch->high));
    IrValue *end = ir_binary(b, OP_MAX, ir_add_constant(b, highest, 1), column_count(r, touch));
    shrink_middle(r, ir_sub(b, end, period), ir_add(b, ir_binary(b, OP_MIN, lowest, ir_index(b, 0)), period));
}

static Range cut_stage(Replay *r, const Phase *stage, IrValue **loss)
{
    IrBuilder *b = r->b;
    IrValue *low = NULL, *high = NULL;
    for (int i = 0; i < stage->touches.count; i++) {
        if (!is_outreached(stage, i, false))
            low = ir_running(b, OP_MIN, low, column_value(r, &stage->touches.items[i].low));
        if (!is_outreached(stage, i, true))
            high = ir_running(b, OP_MAX, high, column_value(r, &stage->touches.items[i].high));
    }
    Range middle = load_middle(r);
    IrValue *reach = ir_not_negative(b, ir_sub(b, high, low));
    shrink_middle(r, ir_add(b, middle.first, reach), ir_sub(b, middle.end, reach));
    *loss = ir_add(b, *loss, reach);
    return (Range){ir_sub(b, middle.first, low), ir_sub(b, middle.end, high)};
}

static Cut cut_sweep(Replay *r, const Phase *sweep)
{
    for (int i = 0; i < sweep->touches.count; i++)
        if (sweep->touches.items[i].periods.count)
            avoid_wrap(r, sweep, &sweep->touches.items[i]);
    Cut cut = {.kept = ARENA_ARRAY(r->t->arena, Range, sweep->stages.count),
               .before = load_middle(r),
               .loss = ir_index(r->b, 0)};
    for (int i = 0; i < sweep->stages.count; i++)
        cut.kept[i] = cut_stage(r, sweep->stages.items[i], &cut.loss);
    for (int i = 0; i < sweep->windows.count; i++)
        place_window(r, sweep->windows.items[i], ir_add(r->b, cut.loss, cut.loss));
    return cut;
}

/* If it is deferred, each of its columns joins the nearer end. */
static IrValue *defer_if_outside(Replay *r, const Phase *phase)
{
    IrBuilder *b = r->b;
    Range middle = load_middle(r);
    Range *columns = ARENA_ARRAY(r->t->arena, Range, phase->touches.count);
    IrValue *is_deferred = ir_bool(b, phase->joins_far_columns);
    for (int i = 0; i < phase->touches.count; i++) {
        const Touch *touch = &phase->touches.items[i];
        columns[i] = (Range){column_value(r, &touch->low), ir_add_constant(b, column_value(r, &touch->high), 1)};
        is_deferred = ir_binary(b, OP_OR, is_deferred, ir_binary(b, OP_LT, columns[i].first, middle.first));
        is_deferred = ir_binary(b, OP_OR, is_deferred, ir_binary(b, OP_GT, columns[i].end, middle.end));
    }
    IrOp *branch = ir_begin_if(b, is_deferred);
    for (int i = 0; i < phase->touches.count; i++) {
        IrValue *end = ir_binary(b, OP_MIN, middle.end, column_count(r, &phase->touches.items[i]));
        IrValue *is_low =
            ir_binary(b, OP_LE, ir_sub(b, columns[i].first, middle.first), ir_sub(b, end, columns[i].end));
        shrink_middle(r, ir_select(b, is_low, columns[i].end, middle.first),
                      ir_select(b, is_low, middle.end, columns[i].first));
    }
    ir_end(b, branch, NULL, 0);
    return is_deferred;
}

Cut cut_phase(Replay *r, const Phase *phase)
{
    return phase->unit ? cut_sweep(r, phase) : (Cut){.is_deferred = defer_if_outside(r, phase)};
}

/* The columns that the middle loses may be made in the wavefront and used in the seam, so they lie beyond the ring. */
static void readdress(IrOp *element, IrValue *ring_length, const Cut *cut)
{
    IrBuilder builder = ir_builder_before(element), *b = &builder;
    IrValue *column = row_in_ring(element), *place = ir_last_operand(element);
    IrValue *starts[2] = {cut->before.first, ir_sub(b, cut->before.end, cut->loss)};
    IrValue *homes[2] = {ring_length, ir_add(b, ring_length, cut->loss)};
    for (int i = 0; i < 2; i++) {
        IrValue *offset = ir_sub(b, column, starts[i]);
        IrValue *is_lost = ir_binary_with(b, OP_LT, offset, cut->loss, IR_FLAG(UNSIGNED));
        place = ir_select(b, is_lost, ir_add(b, homes[i], offset), place);
    }
    ir_set_operand(element, element->operands.count - 1, place);
}

static void keep_ends(IrOp *stage, Range kept)
{
    IrBuilder builder = ir_builder_before(stage), *b = &builder;
    IrOp *ends = ir_begin_do(b, ir_index(b, 0), ir_index(b, 2), NULL, 0);
    IrValue *is_low = ir_binary(b, OP_EQ, ir_loop_index(ends, 0), ir_index(b, 0));
    narrow_range(b, stage, ir_select(b, is_low, ir_index(b, -ENDLESS), kept.end),
                 ir_select(b, is_low, kept.first, ir_index(b, ENDLESS)));
    ir_move_op(stage, b->region, b->before);
    ir_end(b, ends, NULL, 0);
}

void apply_cut(Replay *r, const Phase *sweep, const Cut *cut)
{
    for (int i = 0; i < sweep->windows.count; i++) {
        const IrOp *window = sweep->windows.items[i];
        IrShape shape = ir_requested_shape(window);
        IR_EACH_USE (use, ir_result(window))
            if (use->user->opcode == OP_ELEMENT)
                readdress(ir_mapped(&r->mapping, ir_result(use->user))->op,
                          ir_mapped(&r->mapping, shape.extents[shape.rank - 1]), cut);
    }
    for (int i = 0; i < sweep->stages.count; i++) {
        IrOp *stage = ir_mapped(&r->mapping, ir_loop_index(loop_of(sweep->stages.items[i]), 0))->region->parent;
        IrBuilder before = ir_builder_before(stage);
        if (r->runs_seam)
            keep_ends(stage, cut->kept[i]);
        else
            narrow_range(&before, stage, cut->kept[i].first, cut->kept[i].end);
    }
}

void end_pass_if_seam_is_wide(Replay *r, IrValue *columns_in_cache)
{
    IrBuilder *b = r->b;
    Range middle = load_middle(r);
    const Swept *swept = &r->t->swept.items[0];
    IrValue *all = ir_ref_extent(b, ir_mapped(&r->mapping, swept->ref), swept->dimension);
    IrValue *length = ir_sub(b, ir_binary(b, OP_MIN, middle.end, all), middle.first);
    IrValue *widest = ir_binary(b, OP_MAX, columns_in_cache, ir_binary(b, OP_DIV, all, ir_index(b, SEAMS_IN_ARRAY)));
    end_pass_if(r, ir_binary(b, OP_GT, ir_sub(b, all, length), ir_binary(b, OP_MIN, widest, all)));
}
