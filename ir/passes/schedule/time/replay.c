/* Builds the rehearsal of a time step, and the part of it that one wave runs. */
#include "ir/passes/schedule/time/replay.h"

#include "ir/passes/schedule/time/seam.h"
#include "ir/rewrite/strips.h"

/* Sums of a few values of this size cannot overflow. */
static const int64_t moderate = (int64_t)1 << 44;

void extend_counter(IrBuilder *b, IrValue *counter, IrOpcode extremum, IrValue *value)
{
    ir_store(b, ir_binary(b, extremum, load_counter(b, counter), value), counter);
}

void begin_replay(Replay *r)
{
    r->mapping = (IrMapping){.arena = r->t->arena};
    r->written = ARENA_ARRAY(r->t->arena, IrValue *, r->t->fields.count);
    r->read = ARENA_ARRAY(r->t->arena, IrValue *, r->t->fields.count);
    for (int i = 0; i < r->t->fields.count; i++) {
        r->written[i] = new_counter(r->b, ir_index(r->b, 0));
        r->read[i] = new_counter(r->b, ir_index(r->b, 0));
    }
    if (r->t->has_seam)
        begin_seam(r);
}

void end_pass_if(Replay *r, IrValue *condition)
{
    leave_if(r->b, condition, r->rehearsal, r->carried.items, r->carried.count);
}

static IrValue *moderate_value(Replay *r, IrValue *value)
{
    if (r->rehearsal) {
        IrValue *raised = ir_wrapping(r->b, OP_ADD, value, ir_index(r->b, moderate));
        end_pass_if(r, ir_binary_with(r->b, OP_GT, raised, ir_index(r->b, 2 * moderate), IR_FLAG(UNSIGNED)));
    }
    return value;
}

/* ---- Lags */

/* Wraps, since a column that is never reached may lie anywhere. */
IrValue *column_value(Replay *r, const LinearForm *form)
{
    IrBuilder *b = r->b;
    IrValue *sum = ir_index(b, form->constant);
    for (int i = 0; i < form->count; i++) {
        IrValue *term = ir_to_index(b, ir_mapped(&r->mapping, form->terms[i].value));
        sum = ir_wrapping(b, OP_ADD, ir_wrapping(b, OP_MUL, term, ir_index(b, form->terms[i].coefficient)), sum);
    }
    return moderate_value(r, sum);
}

bool is_outreached(const Phase *phase, int number, bool upwards)
{
    const Touch *touch = &phase->touches.items[number];
    for (int i = 0; i < phase->touches.count; i++) {
        const Touch *other = &phase->touches.items[i];
        int64_t lead;
        if (other->field == touch->field && other->access->is_write == touch->access->is_write &&
            linear_constant_difference(upwards ? other->high : touch->low, upwards ? &touch->high : &other->low,
                                       &lead) &&
            lead >= (i >= number))
            return true;
    }
    return false;
}

static IrValue *take_lag(Replay *r, const Phase *phase)
{
    IrBuilder *b = r->b;
    IrValue *lag = NULL;
    for (int i = 0; i < phase->touches.count; i++) {
        const Touch *touch = &phase->touches.items[i];
        if (is_outreached(phase, i, true))
            continue;
        IrValue *behind = load_counter(b, r->written[touch->field->number]);
        if (touch->access->is_write)
            behind = ir_binary(b, OP_MAX, behind, load_counter(b, r->read[touch->field->number]));
        lag = ir_running(b, OP_MAX, lag, ir_add(b, behind, column_value(r, &touch->high)));
    }
    for (int i = 0; i < phase->touches.count; i++) {
        const Touch *touch = &phase->touches.items[i];
        IrValue *counter = (touch->access->is_write ? r->written : r->read)[touch->field->number];
        if (!is_outreached(phase, i, false))
            extend_counter(b, counter, OP_MAX, ir_sub(b, lag, column_value(r, &touch->low)));
    }
    return lag ?: ir_index(b, 0);
}

/* ---- Phases */

/* Between a bound of a sweep's index and one of j. In a mirror, the first becomes the end. */
static IrValue *oriented(IrBuilder *b, const Phase *phase, IrValue *bound)
{
    return phase->is_mirrored ? ir_sub(b, ir_index(b, 1), bound) : bound;
}

Range sweep_range(Replay *r, const Phase *phase)
{
    IrBuilder *b = r->b;
    IrValue *limits[2] = {ir_index(b, 0), ir_index(b, 1)};
    for (int i = 0; i < 2 && phase->unit; i++) {
        IrValue *bound = moderate_value(r, ir_mapped(&r->mapping, ir_operand(phase->ops.items[0], i)));
        limits[i ^ phase->is_mirrored] = ir_mul(b, oriented(b, phase, bound), ir_mapped(&r->mapping, phase->unit));
    }
    return (Range){limits[0], limits[1]};
}

static void rehearse_phase(Replay *r, const Phase *phase, IrValue *lag)
{
    Range range = sweep_range(r, phase);
    extend_counter(r->b, r->needs.first, OP_MIN, ir_add(r->b, range.first, lag));
    extend_counter(r->b, r->needs.end, OP_MAX, ir_add(r->b, range.end, lag));
}

static IrValue *divide_up(IrBuilder *b, IrValue *value, IrValue *divisor)
{
    IrValue *gap = ir_binary(b, OP_MODULO, ir_unary(b, OP_NEG, value), divisor);
    return ir_is_integer_constant(divisor, 1) ? value : ir_binary(b, OP_DIV, ir_add(b, value, gap), divisor);
}

static void run_sweep(Replay *r, const Phase *phase, IrValue *from, IrValue *to)
{
    IrValue *unit = ir_mapped(&r->mapping, phase->unit);
    IrOp *sweep = ir_clone_op(r->b, phase->ops.items[0], &r->mapping);
    IrBuilder before = ir_builder_before(sweep);
    IrValue *bounds[2] = {from, to};
    for (int i = 0; i < 2; i++)
        bounds[i] = oriented(&before, phase, divide_up(&before, bounds[i], unit));
    narrow_range(&before, sweep, bounds[phase->is_mirrored], bounds[!phase->is_mirrored]);
}

static void erase_other_stores(Arena *arena, const Phase *edge, const IrOp *copy)
{
    IrOpList originals = ir_collect_ops(arena, edge->ops.items[0]->regions[0]);
    IrOpList copies = ir_collect_ops(arena, copy->regions[0]);
    for (int i = 0; i < originals.count; i++) {
        bool stays = originals.items[i]->opcode != OP_STORE;
        for (int j = 0; j < edge->touches.count; j++)
            stays |= edge->touches.items[j].access->op == originals.items[i];
        if (!stays)
            ir_erase_op(copies.items[i]);
    }
}

static void run_if(Replay *r, const Phase *phase, bool is_edge, IrValue *condition)
{
    IrOp *branch = ir_begin_if(r->b, condition);
    for (int i = 0; i < phase->ops.count; i++) {
        const IrOp *copy = ir_clone_op(r->b, phase->ops.items[i], &r->mapping);
        if (is_edge)
            erase_other_stores(r->t->arena, phase, copy);
    }
    ir_end(r->b, branch, NULL, 0);
}

static void replay_in_wave(Replay *r, const Phase *phase, bool is_edge, IrValue *is_deferred)
{
    IrBuilder *b = r->b;
    IrValue *lag = take_lag(r, phase);
    if (r->rehearsal) {
        rehearse_phase(r, phase, lag);
        return;
    }
    IrValue *from = ir_sub(b, r->start, lag), *to = ir_add(b, from, r->width), *zero = ir_index(b, 0);
    if (phase->unit) {
        run_sweep(r, phase, from, to);
        return;
    }
    IrValue *is_due = ir_binary(b, OP_AND, ir_binary(b, OP_LE, from, zero), ir_binary(b, OP_GT, to, zero));
    run_if(r, phase, is_edge, ir_binary(b, OP_AND, is_due, ir_not(b, is_deferred)));
}

static void replay_phase(Replay *r, const Phase *phase, bool is_edge)
{
    Cut cut = r->t->has_seam ? cut_phase(r, phase) : (Cut){.is_deferred = ir_bool(r->b, false)};
    if (r->runs_seam && phase->unit)
        ir_clone_op(r->b, phase->ops.items[0], &r->mapping);
    else if (r->runs_seam)
        run_if(r, phase, is_edge, cut.is_deferred);
    else if (!phase->joins_far_columns)
        replay_in_wave(r, phase, is_edge, cut.is_deferred);
    if (phase->stages.count && !r->rehearsal)
        apply_cut(r, phase, &cut);
}

/* In a short array, the two edges may be one. */
static void end_pass_if_edges_meet(Replay *r, const Phase *first, const Phase *second)
{
    IrBuilder *b = r->b;
    for (int i = 0; i < first->touches.count; i++) {
        for (int j = 0; j < second->touches.count; j++) {
            const Touch *one = &first->touches.items[i], *other = &second->touches.items[j];
            if (one->field != other->field || !(one->access->is_write || other->access->is_write))
                continue;
            IrValue *reaches_up = ir_binary(b, OP_GE, column_value(r, &one->high), column_value(r, &other->low));
            IrValue *reaches_down = ir_binary(b, OP_LE, column_value(r, &one->low), column_value(r, &other->high));
            end_pass_if(r, ir_binary(b, OP_AND, reaches_up, reaches_down));
        }
    }
}

static void replay_phase_or_edges(Replay *r, const Phase *phase)
{
    if (!phase->edges.count)
        replay_phase(r, phase, false);
    for (int i = 0; i < phase->edges.count; i++) {
        for (int j = 0; j < i && r->rehearsal; j++)
            end_pass_if_edges_meet(r, phase->edges.items[j], phase->edges.items[i]);
        replay_phase(r, phase->edges.items[i], true);
    }
}

/* ---- What lies between them */

static IrShape mapped_shape(const Replay *r, const IrOp *allocation)
{
    IrShape shape = ir_requested_shape(allocation);
    shape.element_size = ir_mapped(&r->mapping, shape.element_size);
    for (int d = 0; d < shape.rank; d++) {
        shape.lowers[d] = shape.lowers[d] ? ir_mapped(&r->mapping, shape.lowers[d]) : NULL;
        shape.extents[d] = ir_mapped(&r->mapping, shape.extents[d]);
    }
    return shape;
}

static void replay_fit(Replay *r, const IrOp *fit)
{
    IrBuilder *b = r->b;
    IrValue *old = ir_mapped(&r->mapping, ir_operand(fit, 0));
    ir_map(&r->mapping, ir_result(fit), old);
    if (!r->rehearsal)
        return;
    IrShape shape = mapped_shape(r, fit);
    IrValue *differs =
        ir_binary(b, OP_OR, ir_is_null(b, old), ir_binary(b, OP_NE, ir_ref_element_size(b, old), shape.element_size));
    end_pass_if(r, ir_binary(b, OP_OR, differs, ir_extents_differ(b, old, &shape)));
}

static int window_number(const TimeLoop *t, const IrOp *op)
{
    int number = t->windows.count - 1;
    while (number >= 0 && t->windows.items[number] != op)
        number--;
    return number;
}

void place_window(Replay *r, const IrOp *window, IrValue *more_columns)
{
    int number = window_number(r->t, window);
    IrShape shape = mapped_shape(r, window);
    if (more_columns)
        shape.extents[shape.rank - 1] = ir_add(r->b, shape.extents[shape.rank - 1], more_columns);
    if (r->rehearsal)
        extend_counter(r->b, r->needs.window_sizes[number], OP_MAX, ir_element_count(r->b, &shape));
    IrValue *storage = r->rehearsal ? ir_null(r->b->module, ir_type(IR_PTR)) : r->window_storage[number];
    ir_map(&r->mapping, ir_result(window), ir_array_ref(r->b, storage, &shape, NULL));
}

static IrValueList replay_region(Replay *r, const IrRegion *region);

static void replay_branch(Replay *r, const IrOp *op)
{
    IrValue *condition = ir_mapped(&r->mapping, ir_operand(op, 0));
    bool ends_if_true = pointer_map_get(&r->t->excluded, op->regions[0]);
    IrValueList results;
    if (ends_if_true || pointer_map_get(&r->t->excluded, op->regions[1])) {
        if (r->rehearsal && !(ends_if_true && op->flags & IR_FLAG(CHUNKS)))
            end_pass_if(r, ends_if_true ? condition : ir_not(r->b, condition));
        results = replay_region(r, op->regions[ends_if_true]);
    } else {
        IrOp *branch = ir_begin_if(r->b, condition);
        results = replay_region(r, op->regions[0]);
        ir_else(r->b, branch, results.items, results.count);
        results = replay_region(r, op->regions[1]);
        ir_end(r->b, branch, results.items, results.count);
        results = branch->results;
    }
    for (int i = 0; i < results.count; i++)
        ir_map(&r->mapping, op->results.items[i], results.items[i]);
}

/* A phase takes the place of its last op, since what stands between its ops does not depend on them. */
static IrValueList replay_region(Replay *r, const IrRegion *region)
{
    for (const IrOp *op = region->first; op != region->last; op = op->next) {
        const Phase *phase = pointer_map_get(&r->t->phase_of, op);
        if (phase && op == VECTOR_LAST(&phase->ops))
            replay_phase_or_edges(r, phase);
        else if (phase)
            continue;
        else if (window_number(r->t, op) >= 0)
            place_window(r, op, NULL);
        else if (op->opcode == OP_IF)
            replay_branch(r, op);
        else if (op->opcode == OP_FIT)
            replay_fit(r, op);
        else if (!is_idle(op) && !(r->rehearsal && ir_has_trait(op, IR_DEBUG)))
            ir_clone_op(r->b, op, &r->mapping);
    }
    IrValueList yielded = {0};
    for (int i = 0; i < region->last->operands.count; i++)
        VECTOR_PUSH(r->t->arena, &yielded, ir_mapped(&r->mapping, ir_operand(region->last, i)));
    return yielded;
}

IrValueList replay_step(Replay *r, const IrOp *steps)
{
    const IrValueList *old = &r->t->loop->regions[0]->arguments, *new = &steps->regions[0]->arguments;
    for (int i = 1; i <= old->count; i++)
        ir_map(&r->mapping, old->items[old->count - i], new->items[new->count - i]);
    r->carried = ir_all_carried(steps);
    return replay_region(r, r->t->loop->regions[0]);
}
