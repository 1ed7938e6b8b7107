/* Decides what the drain recomputes, and manages the storage for the rest. */
#include "ir/passes/copy/emit/delay.h"

#include "ir/rewrite/slots.h"

enum { FIRST_QUEUE_CAPACITY = 64 };

/* ---- What can be recomputed */

static bool is_lost(const Delay *delay, const IrValue *value)
{
    return pointer_map_get(&delay->lost, value);
}

static void lose_all(Delay *delay, const IrValueList *values, int first)
{
    for (int i = first; i < values->count; i++)
        if (values->items[i]->type.kind != IR_ARRAY)
            pointer_map_put(delay->statement->arena, &delay->lost, values->items[i], delay);
}

static bool has_lost_operand(const Delay *delay, const IrOp *op, int first)
{
    for (int i = first; i < op->operands.count; i++)
        if (is_lost(delay, ir_operand(op, i)))
            return true;
    return false;
}

/* Floating-point arithmetic is not repeated: contraction or a vector function could round it differently. */
static bool gives_same_value(const Delay *delay, const IrOp *op)
{
    if (op->results.count != 1 || has_lost_operand(delay, op, 0))
        return false;
    IrType type = ir_result(op)->type;
    if (op->opcode != OP_LOAD)
        return ir_has_trait(op, IR_PURE) && !ir_is_real(type) && !ir_is_complex(type);
    Location location = loaded_location(op);
    return !(op->flags & IR_FLAG(VOLATILE)) && !ir_defined_by(storage_root(location.base), OP_LOCAL) &&
           !effects_may_write(&delay->statement->effects, location);
}

/* Returns false if a carried scalar is lost. */
static bool find_lost_values(Delay *delay, const IrOp *chain_op)
{
    bool is_loop = chain_op->opcode == OP_ARRAY_LOOP;
    bool keeps_scalars = !is_loop || !has_lost_operand(delay, chain_op, ir_loop_bound_count(chain_op));
    if (is_loop && !delay->replays_scalars)
        lose_all(delay, &chain_op->regions[0]->arguments, ir_loop_index_count(chain_op));
    for (int r = 0; !is_update(chain_op) && r < ir_op_table[chain_op->opcode].region_count; r++) {
        IR_EACH_OP (op, chain_op->regions[r]) {
            if (is_chain_op(op))
                keeps_scalars &= find_lost_values(delay, op);
            else if (op->opcode == OP_YIELD)
                keeps_scalars &= !has_lost_operand(delay, op, 0);
            if (is_chain_op(op) ? !delay->replays_scalars : !gives_same_value(delay, op))
                lose_all(delay, &op->results, 0);
        }
    }
    return keeps_scalars;
}

bool delay_replays(const Delay *delay, const IrOp *op)
{
    return op->results.count == 1 && ir_result(op)->type.kind != IR_ARRAY && !is_lost(delay, ir_result(op));
}

/* ---- Stashes */

typedef struct {
    IrBuilder *b;
    const IrMapping *mapping;
    Delay *delay;
} Allocator;

static int stash_rank(const Delay *delay, const Stash *stash)
{
    return level_count(stash->innermost) - delay->depth;
}

static IrType queue_type(const Stash *stash)
{
    bool is_constant = stash->element_size->kind == VALUE_INTEGER;
    return ir_ref_type(1, is_constant ? stash->element_size->integer : IR_DYNAMIC_SIZE, true);
}

static void allocate_queue(const Allocator *allocator, Stash *stash, const char *name)
{
    IrBuilder *b = allocator->b;
    IrShape shape = {1, stash->element_size, .extents = {ir_index(b, FIRST_QUEUE_CAPACITY)}};
    stash->queue = ir_local(b, ir_type_size(queue_type(stash)), 0);
    ir_descriptor_store(b, ir_allocate(b, &shape, IR_FLAG(TEMPORARY), name), stash->queue, DESCRIPTOR_FULL);
    stash->filled = new_counter(b, ir_index(b, 0));
    stash->drained = new_counter(b, ir_index(b, 0));
    allocator->delay->has_queue = true;
}

static void allocate_stash(const Allocator *allocator, Stash *stash, const char *name)
{
    const Delay *delay = allocator->delay;
    IrShape shape = {stash_rank(delay, stash), .element_size = stash->element_size};
    bool is_grid = shape.rank <= IR_MAX_RANK;
    const Level *level = stash->innermost;
    for (int d = 0; is_grid && d < shape.rank; d++, level = level->parent) {
        is_grid = !ir_is_defined_inside(level->extent, delay->op);
        shape.extents[d] = ir_mapped(allocator->mapping, level->extent);
    }
    if (!is_grid)
        allocate_queue(allocator, stash, name);
    else if (shape.rank == 0 && stash->element_size->kind == VALUE_INTEGER)
        stash->grid = ir_local(allocator->b, stash->element_size->integer, 0);
    else
        stash->grid = ir_buffer_alloc(allocator->b, &shape, IR_FLAG(TEMPORARY), name);
}

static void add_stash(const Allocator *allocator, const IrUse *use, IrValue *element_size, const char *part)
{
    Delay *delay = allocator->delay;
    Arena *arena = delay->statement->arena;
    Stash *stash = ARENA_NEW(arena, Stash);
    stash->innermost = level_of(delay->statement, use->user);
    stash->element_size = element_size;
    allocate_stash(allocator, stash, arena_format(allocator->b->module->arena, "%s%s", delay->name, part));
    pointer_map_put(arena, &delay->stash_of, use, stash);
    VECTOR_PUSH(arena, &delay->stashes, stash);
}

static void stash_if_lost(const Allocator *allocator, const IrUse *use, const char *part)
{
    if (is_lost(allocator->delay, use->value))
        add_stash(allocator, use, ir_index(allocator->b, slot_size(use->value->type)), part);
}

static void add_stashes(const Allocator *allocator, const IrOp *op)
{
    const IrUse *uses = op->operands.items;
    if (is_update(op)) {
        int rank = ir_operand(op, 0)->type.rank;
        for (int d = 0; d < rank; d++)
            stash_if_lost(allocator, &uses[1 + d], " (subscripts)");
        if (op->opcode == OP_ARRAY_UPDATE)
            stash_if_lost(allocator, &uses[1 + rank], "");
        else
            add_stash(allocator, &uses[1 + rank], ir_mapped(allocator->mapping, ir_last_operand(op)), "");
        return;
    }
    for (int i = 0; i < (op->opcode == OP_IF ? 1 : ir_loop_bound_count(op)); i++)
        stash_if_lost(allocator, &uses[i], op->opcode == OP_IF ? " (mask)" : " (extents)");
    for (int r = 0; r < ir_op_table[op->opcode].region_count; r++)
        IR_EACH_OP (inner, op->regions[r])
            if (is_chain_op(inner))
                add_stashes(allocator, inner);
}

Delay *delay_begin(IrBuilder *b, const IrMapping *mapping, const Statement *statement, IrOp *op, int depth,
                   const char *name)
{
    Delay *delay = ARENA_NEW(statement->arena, Delay);
    *delay = (Delay){statement, op, depth, name, .replays_scalars = true};
    if (!find_lost_values(delay, op)) {
        delay->replays_scalars = false;
        find_lost_values(delay, op);
    }
    add_stashes(&(Allocator){b, mapping, delay}, op);
    return delay;
}

const Stash *delay_stash(const Delay *delay, const IrUse *use)
{
    return pointer_map_get(&delay->stash_of, use);
}

static IrValue *queue_ref(IrBuilder *b, const Stash *stash)
{
    return ir_descriptor_load(b, stash->queue, DESCRIPTOR_FULL, queue_type(stash), IR_FLAG(ALLOCATABLE), NULL);
}

void delay_end(IrBuilder *b, const Delay *delay)
{
    for (int i = 0; i < delay->stashes.count; i++)
        if (delay->stashes.items[i]->queue)
            ir_build(b, OP_DEALLOCATE, IR_VALUES(queue_ref(b, delay->stashes.items[i])));
}

static IrValue *queue_slot(IrBuilder *b, const Stash *stash, bool is_filling)
{
    IrValue *counter = is_filling ? stash->filled : stash->drained;
    IrValue *count = load_counter(b, counter);
    ir_store(b, ir_add_constant(b, count, 1), counter);
    if (is_filling) {
        IrValue *ref = queue_ref(b, stash);
        IrOp *is_full = ir_begin_if(b, ir_binary(b, OP_EQ, count, ir_ref_extent(b, ref, 0)));
        is_full->flags |= IR_FLAG(COLD);
        IrShape shape = {1, stash->element_size, .extents = {ir_add(b, count, count)}};
        ir_descriptor_store(b, ir_resize(b, ref, &shape, 0, NULL), stash->queue, DESCRIPTOR_FULL);
        ir_end(b, is_full, NULL, 0);
    }
    return ir_element(b, queue_ref(b, stash), &count);
}

IrValue *stash_slot(IrBuilder *b, const IrMapping *mapping, const Delay *delay, const Stash *stash, bool is_filling)
{
    if (stash->queue)
        return queue_slot(b, stash, is_filling);
    if (stash->grid->type.kind == IR_PTR)
        return stash->grid;
    IrValue *positions[IR_MAX_RANK];
    const Level *level = stash->innermost;
    for (int d = 0; d < stash_rank(delay, stash); d++, level = level->parent)
        positions[d] = ir_mapped(mapping, level->index);
    return ir_element(b, stash->grid, positions);
}
