/* Emits a statement's loops, branches and stores. Array values are dropped on the way: an update becomes a store. */
#include "ir/passes/copy/emit/emit.h"

#include "ir/analysis/placement.h"
#include "ir/rewrite/slots.h"

static IrValueList emit_levels(Emitter *emitter, IrOp *loop, int place, IrValueList carried);
static void emit_op(Emitter *emitter, IrOp *op);

static IrValue *mapped(const Emitter *emitter, IrValue *value)
{
    return ir_mapped(&emitter->mapping, value);
}

const char *storage_label(const Emitter *emitter, const char *what)
{
    return arena_format(emitter->b.module->arena, "%s of %s", what, emitter->variable);
}

/* ---- Scalars that travel beside the array value */

static bool keeps_scalars(const Emitter *emitter)
{
    return !emitter->is_draining || emitter->delay->replays_scalars;
}

static IrValueList scalar_operands(const Emitter *emitter, const IrOp *op, int first)
{
    IrValueList scalars = {0};
    for (int i = first; i < op->operands.count && keeps_scalars(emitter); i++)
        if (ir_operand(op, i)->type.kind != IR_ARRAY)
            VECTOR_PUSH(emitter->statement->arena, &scalars, mapped(emitter, ir_operand(op, i)));
    return scalars;
}

static void map_scalars(Emitter *emitter, const IrValueList *originals, int first, IrValueList copies)
{
    for (int i = first, next = 0; next < copies.count; i++)
        if (originals->items[i]->type.kind != IR_ARRAY)
            ir_map(&emitter->mapping, originals->items[i], copies.items[next++]);
}

static IrValueList emit_region(Emitter *emitter, const IrRegion *region)
{
    for (IrOp *op = region->first; op != region->last; op = op->next)
        emit_op(emitter, op);
    return scalar_operands(emitter, region->last, 0);
}

/* ---- Updates */

static IrValue *slot_of(Emitter *emitter, const IrUse *use)
{
    const Stash *stash = emitter->delay ? delay_stash(emitter->delay, use) : NULL;
    return stash ? stash_slot(&emitter->b, &emitter->mapping, emitter->delay, stash, !emitter->is_draining) : NULL;
}

/* An operand that the drain needs too. */
static IrValue *shared_operand(Emitter *emitter, const IrOp *op, int index)
{
    IrBuilder *b = &emitter->b;
    IrValue *original = ir_operand(op, index), *slot = slot_of(emitter, &op->operands.items[index]);
    if (slot && emitter->is_draining)
        return load_slot(b, slot, original->type);
    IrValue *value = mapped(emitter, original);
    if (slot)
        store_slot(b, value, slot);
    return value;
}

static IrValue *modify_operand(Emitter *emitter, const IrOp *modify, int index)
{
    const IrUse *use = &modify->operands.items[index];
    IrValue *slot = slot_of(emitter, use);
    if (emitter->is_draining)
        return slot;
    IrValue *address = redirect_operand(&emitter->b, emitter, use);
    if (slot)
        ir_copy(&emitter->b, slot, address, mapped(emitter, ir_last_operand(modify)));
    return address;
}

static void emit_update(Emitter *emitter, const IrOp *update)
{
    IrBuilder *b = &emitter->b;
    int rank = ir_operand(update, 0)->type.rank;
    IrValue *positions[IR_MAX_RANK];
    for (int d = 0; d < rank; d++)
        positions[d] = shared_operand(emitter, update, 1 + d);
    bool is_modify = update->opcode == OP_ARRAY_MODIFY;
    IrValue *value = (is_modify ? modify_operand : shared_operand)(emitter, update, 1 + rank);
    if (emitter->delay && !emitter->is_draining)
        return;
    IrValue *element = ir_element(b, mapped(emitter, emitter->statement->target), positions);
    IrValue *address = ir_offset(b, element, ir_index(b, update->immediate));
    if (!is_modify) {
        ir_store(b, value, address)->flags |= emitter->store_flags | (update->flags & IR_FLAG(VOLATILE));
        return;
    }
    ir_map(&emitter->mapping, update->regions[0]->arguments.items[0], address);
    ir_map(&emitter->mapping, update->regions[0]->arguments.items[1], value);
    ir_clone_ops(b, update->regions[0], &emitter->mapping);
}

/* ---- Loops */

IrOp *begin_level(Emitter *emitter, IrValue *first, IrValue *end, bool is_independent, IrValueList carried)
{
    const Statement *statement = emitter->statement;
    IrOp *loop = ir_begin_do(&emitter->b, first, end, carried.items, carried.count);
    if (is_independent && !statement->has_side_effects && !statement->modifies_deeply)
        loop->flags |= IR_FLAG(INDEPENDENT);
    if (emitter->is_cold)
        loop->flags |= IR_FLAG(COLD);
    return loop;
}

static bool is_independent_level(const Emitter *emitter, const Level *level)
{
    if (level->loop->flags & IR_FLAG(ORDERED))
        return false;
    return emitter->delay ? !emitter->delay->has_queue : emitter->plan->levels[level->number].is_independent;
}

/* Only the innermost loop of a statement is marked, since only there does it matter. */
static bool only_reads_old_values(const Emitter *emitter, const Level *level)
{
    const Statement *statement = emitter->statement;
    return !emitter->delay && !statement->has_side_effects && !statement->modifies_deeply &&
           !(level->loop->flags & IR_FLAG(ORDERED)) && level->number == statement->levels.count - 1 &&
           !emitter->plan->levels[level->number].buffers_body;
}

static IrValueList emit_do(Emitter *emitter, const Level *level, int place, IrValueList carried)
{
    IrBuilder *b = &emitter->b;
    IrValue *extent = emitter->extents[level->number];
    IrOp *loop = begin_level(emitter, ir_index(b, 0), extent, is_independent_level(emitter, level), carried);
    if (!(loop->flags & IR_FLAG(INDEPENDENT)) && only_reads_old_values(emitter, level))
        loop->flags |= IR_FLAG(READS_AHEAD);
    IrValue *index = ir_loop_index(loop, 0);
    if (emitter->plan->levels[level->number].traversal == RUN_DESCENDING)
        index = ir_sub(b, ir_add_constant(b, extent, -1), index);
    ir_map(&emitter->mapping, level->index, index);
    IrValueList next = emit_levels(emitter, level->loop, place + 1, ir_all_carried(loop));
    ir_end(b, loop, next.items, next.count);
    return loop->results;
}

void emit_delayed(Emitter *emitter, const Delay *delay, bool is_draining, int place)
{
    emitter->delay = delay;
    emitter->is_draining = is_draining;
    emit_levels(emitter, delay->op, place, (IrValueList){0});
    emitter->delay = NULL;
    emitter->is_draining = false;
}

static void emit_buffered(Emitter *emitter, IrOp *loop, int place, int depth)
{
    const char *name = storage_label(emitter, STORAGE_WINDOW);
    const Delay *delay = delay_begin(&emitter->b, &emitter->mapping, emitter->statement, loop, depth, name);
    emit_delayed(emitter, delay, false, place);
    emit_delayed(emitter, delay, true, place);
    /* This is a window of one block, which fusion is not to slide again. */
    if (place < ir_loop_index_count(loop))
        (emitter->b.before ? emitter->b.before->previous : emitter->b.region->last)->flags |= IR_FLAG(SLIDING);
    delay_end(&emitter->b, delay);
}

/* Returns what the loop carries out. A plan holds stores back inside a statement only if it carries no scalars. */
static IrValueList emit_levels(Emitter *emitter, IrOp *loop, int place, IrValueList carried)
{
    int rank = ir_loop_index_count(loop);
    if (place == rank) {
        const Level *level = rank > 0 ? level_at(emitter->statement, loop, rank - 1) : NULL;
        if (level && !emitter->delay && emitter->plan->levels[level->number].buffers_body) {
            emit_buffered(emitter, loop, place, level->depth + 1);
            return carried;
        }
        map_scalars(emitter, &loop->regions[0]->arguments, rank, carried);
        return emit_region(emitter, loop->regions[0]);
    }
    const Level *level = level_at(emitter->statement, loop, place);
    switch (emitter->delay ? RUN_ASCENDING : emitter->plan->levels[level->number].traversal) {
    case RUN_BUFFERED:
        emit_buffered(emitter, loop, place, level->depth);
        return carried;
    case RUN_WINDOW:
        emit_window(emitter, level, place);
        return carried;
    case RUN_SWAPPED:
        emit_swap(emitter, level, place);
        return carried;
    default:
        return emit_do(emitter, level, place, carried);
    }
}

static IrValueList emit_loop(Emitter *emitter, IrOp *loop)
{
    int rank = ir_loop_index_count(loop);
    for (int place = 0; place < rank; place++) {
        const Level *level = level_at(emitter->statement, loop, place);
        emitter->extents[level->number] = shared_operand(emitter, loop, level->dimension);
    }
    return emit_levels(emitter, loop, 0, scalar_operands(emitter, loop, rank));
}

static IrValueList emit_branch(Emitter *emitter, const IrOp *branch)
{
    IrOp *copy = ir_begin_if(&emitter->b, shared_operand(emitter, branch, 0));
    copy->flags = branch->flags;
    IrValueList results = emit_region(emitter, branch->regions[0]);
    ir_else(&emitter->b, copy, results.items, results.count);
    results = emit_region(emitter, branch->regions[1]);
    ir_end(&emitter->b, copy, results.items, results.count);
    return copy->results;
}

static IrValueList emit_chain_op(Emitter *emitter, IrOp *op)
{
    if (!is_update(op))
        return op->opcode == OP_IF ? emit_branch(emitter, op) : emit_loop(emitter, op);
    emit_update(emitter, op);
    return (IrValueList){0};
}

static void emit_op(Emitter *emitter, IrOp *op)
{
    if (is_chain_op(op)) {
        map_scalars(emitter, &op->results, 0, emit_chain_op(emitter, op));
    } else if (op->opcode != OP_ARRAY_LOAD && (!emitter->is_draining || delay_replays(emitter->delay, op))) {
        IrOp *copy = ir_clone_op(&emitter->b, op, &emitter->mapping);
        if (emitter->slices.count > 0 && !emitter->is_draining)
            redirect_reads(emitter, op, copy);
    }
}

/* ---- Statements */

static void emit_through_temporary(Emitter *emitter)
{
    const Statement *statement = emitter->statement;
    const char *name = storage_label(emitter, STORAGE_NEW_VALUES);
    VECTOR(const Delay *) delays = {0};
    for (IrOp *op = statement->first; op != statement->merge; op = op->next) {
        emitter->delay = is_chain_op(op) ? delay_begin(&emitter->b, &emitter->mapping, statement, op, 0, name) : NULL;
        if (emitter->delay)
            VECTOR_PUSH(statement->arena, &delays, emitter->delay);
        emit_op(emitter, op);
    }
    emitter->is_draining = true;
    for (int i = 0; i < delays.count; i++) {
        emitter->delay = delays.items[i];
        emit_chain_op(emitter, emitter->delay->op);
        delay_end(&emitter->b, emitter->delay);
    }
    emitter->delay = NULL;
    emitter->is_draining = false;
}

void emit_plan(Emitter *emitter, const Plan *plan)
{
    if (plan->guard) {
        emit_guard(emitter, plan->guard);
        return;
    }
    if (plan->moves) {
        emit_column_moves(emitter, plan->moves);
        return;
    }
    emitter->plan = plan;
    emit_saved_slices(emitter);
    if (plan->buffers_all)
        emit_through_temporary(emitter);
    else
        for (IrOp *op = emitter->statement->first; op != emitter->statement->merge; op = op->next)
            emit_op(emitter, op);
}

/* The drain copies whatever it can, needed or not. */
static void erase_unused(IrOp *last, const IrOp *stop)
{
    for (IrOp *op = last, *previous; op != stop; op = previous) {
        previous = op->previous;
        for (int r = 0; r < ir_op_table[op->opcode].region_count; r++)
            erase_unused(op->regions[r]->last, NULL);
        bool is_idle = ir_has_trait(op, IR_PURE) || (op->opcode == OP_LOAD && !(op->flags & IR_FLAG(VOLATILE)));
        if (is_idle && !ir_result(op)->uses)
            ir_erase_op(op);
    }
}

static void erase_original(const Emitter *emitter)
{
    const Statement *statement = emitter->statement;
    const IrOp *stop = statement->first->previous;
    for (IrOp *op = statement->merge, *previous; op != stop; op = previous) {
        previous = op->previous;
        for (int i = 0; i < op->results.count; i++)
            if (op->results.items[i]->type.kind != IR_ARRAY && op->results.items[i]->uses)
                ir_replace_uses(op->results.items[i], mapped(emitter, op->results.items[i]));
        if (op->opcode != OP_ARRAY_LOAD)
            ir_erase_op(op);
    }
}

void rewrite_statement(const Statement *statement, const Plan *plan, const IrPassOptions *options)
{
    const char *name = storage_name(statement->target);
    Emitter emitter = {
        .b = ir_builder_before(statement->first),
        .statement = statement,
        .options = options,
        .variable = name ? name : "the array",
        .mapping = {.arena = statement->arena},
        .extents = ARENA_ARRAY(statement->arena, IrValue *, statement->levels.count + 1),
    };
    emitter.b.source = statement->merge->source;
    const IrOp *before = statement->first->previous;
    (plan->resizes ? emit_resized : emit_plan)(&emitter, plan);
    IrOp *last = statement->first->previous;
    erase_original(&emitter);
    erase_unused(last, before);
    if (plan->resizes)
        ir_erase_op(statement->target->op);
}
