/* Collects the uses of a buffer, and answers questions about what runs between two ops. */
#include "ir/rewrite/uses.h"

#include "ir/fold.h"

#include <stdlib.h>

enum { MOST_USES = 200, DEEPEST_RAISE = 8, MOST_OPS_BETWEEN = 1000 };

static int depth_of(const IrOp *op)
{
    int depth = 0;
    while ((op = ir_parent(op)))
        depth++;
    return depth;
}

bool comes_before(const IrOp *first, const IrOp *second)
{
    int excess = depth_of(first) - depth_of(second);
    for (int i = 0; i < excess; i++)
        first = ir_parent(first);
    for (int i = 0; i > excess; i--)
        second = ir_parent(second);
    if (first == second)
        return excess < 0;
    while (ir_parent(first) != ir_parent(second)) {
        first = ir_parent(first);
        second = ir_parent(second);
    }
    return first->region == second->region ? ir_op_precedes(first, second)
                                           : first->region == ir_parent(first)->regions[0];
}

static int compare_uses(const void *left, const void *right)
{
    const IrOp *first = ((const BufferUse *)left)->op;
    const IrOp *second = ((const BufferUse *)right)->op;
    return first == second ? 0 : 1 - 2 * comes_before(first, second);
}

static void add_array_uses(Arena *arena, const IrOp *load, const IrOp *buffer, BufferUseList *uses)
{
    bool is_direct = ir_operand(load, 0) == ir_result(buffer);
    IR_EACH_USE (use, ir_result(load)) {
        IrOp *user = use->user;
        if (user->opcode == OP_ARRAY_FETCH)
            VECTOR_PUSH(arena, uses, (BufferUse){user, is_direct ? user : NULL, .is_read = true});
    }
}

static bool may_modify_by_address(const IrOp *merge_store)
{
    const IrOp *load = ir_operand(merge_store, 0)->op;
    for (const IrOp *op = load; op != merge_store && op; op = ir_next_nested(op, load->region))
        if (op->opcode == OP_ARRAY_MODIFY)
            return true;
    return false;
}

static BufferUse describe_use(const IrUse *use, const IrOp *buffer)
{
    IrOp *user = use->user;
    const IrOp *element = ir_defined_by(use->value, OP_ELEMENT);
    bool is_direct = element && ir_operand(element, 0) == ir_result(buffer);
    if (user->opcode == OP_LOAD || user->opcode == OP_STORE)
        return (BufferUse){user, is_direct ? element : NULL, user->opcode == OP_LOAD, user->opcode == OP_STORE};
    if (user->opcode == OP_ARRAY_MERGE_STORE)
        return (BufferUse){user, .is_read = may_modify_by_address(user), .is_write = true};
    Arena scratch = {0};
    Effects effects = effects_of(&scratch, user);
    Location all = whole_location(ir_result(buffer));
    BufferUse described = {user, NULL, effects_may_read(&effects, all), effects_may_write(&effects, all)};
    described.is_read |= !described.is_write;
    arena_release(&scratch);
    return described;
}

static bool add_uses(Arena *arena, const IrValue *value, const IrOp *buffer, BufferUseList *uses)
{
    IR_EACH_USE (use, value) {
        IrOp *user = use->user;
        IrOpcode opcode = user->opcode;
        bool is_stored = (opcode == OP_STORE || opcode == OP_DESCRIPTOR_STORE) && ir_use_index(use) == 0;
        if (is_stored || ir_has_trait(user, IR_TERMINATOR | IR_JUMPS | IR_LOOP | IR_ALLOCATES | IR_FREES) ||
            uses->count > MOST_USES)
            return false;
        if (opcode == OP_ARRAY_LOAD)
            add_array_uses(arena, user, buffer, uses);
        else if (!ir_has_trait(user, IR_PURE | IR_DEBUG))
            VECTOR_PUSH(arena, uses, describe_use(use, buffer));
        else if (opcode != OP_DECLARE && (storage_root(ir_result(user)) != ir_result(buffer) ||
                                          !add_uses(arena, ir_result(user), buffer, uses)))
            return false;
    }
    return true;
}

bool collect_buffer_uses(Arena *arena, const IrOp *buffer, BufferUseList *uses)
{
    *uses = (BufferUseList){0};
    if (buffer->flags & (IR_FLAG(TARGET) | IR_FLAG(PUNNED) | IR_FLAG(VOLATILE)) ||
        !add_uses(arena, ir_result(buffer), buffer, uses) || !uses->count)
        return false;
    qsort(uses->items, (size_t)uses->count, sizeof *uses->items, compare_uses);
    return true;
}

IrOpList collect_buffers(Arena *arena, const IrFunction *function)
{
    IrOpList buffers = {0};
    IR_EACH_NESTED_OP (op, function->body)
        if (op->opcode == OP_BUFFER_ALLOC && ir_result(op)->type.rank)
            VECTOR_PUSH(arena, &buffers, op);
    return buffers;
}

bool transform_buffers(Arena *scratch, IrFunction *function, bool (*transform)(Arena *scratch, IrOp *buffer))
{
    IrOpList buffers = collect_buffers(scratch, function);
    bool changed = false;
    for (int i = 0; i < buffers.count; i++)
        changed |= transform(scratch, buffers.items[i]);
    return changed;
}

IrOp *statement_loop(IrOp *op, const IrRegion *within)
{
    IrOp *outermost = op;
    for (; op->region != within; op = ir_parent(op))
        if (ir_parent(op)->opcode == OP_ARRAY_LOOP)
            outermost = ir_parent(op);
    return outermost;
}

bool repeats_within(const IrOp *op, const IrRegion *region)
{
    for (; op->region != region; op = ir_parent(op))
        if (ir_has_trait(ir_parent(op), IR_LOOP))
            return true;
    return false;
}

Effects effects_between(Arena *arena, const IrOp *from, const IrOp *to)
{
    Effects effects = {.arena = arena};
    for (int count = 0;; to = ir_parent(to)) {
        for (IrOp *op = to->previous; op && op != from; op = op->previous) {
            if (++count > MOST_OPS_BETWEEN)
                return (Effects){
                    .arena = arena, .does_io = true, .may_stop = true, .moves_ownership = true, .jumps = true};
            effects_add(&effects, op);
        }
        if (to->region == from->region)
            return effects;
    }
}

Effects effects_until_reads_end(Arena *arena, const IrOp *from, IrOp *consumer)
{
    Effects passed = effects_between(arena, from, consumer);
    int first_own = passed.accesses.count;
    effects_add(&passed, consumer);
    int kept = first_own;
    for (int i = first_own; i < passed.accesses.count; i++) {
        const Access *access = &passed.accesses.items[i];
        bool is_deferred = access->op->opcode == OP_ARRAY_UPDATE &&
                           !ir_is_defined_inside(array_value_origin(ir_operand(access->op, 0)), consumer);
        if (!is_deferred)
            passed.accesses.items[kept++] = *access;
    }
    passed.accesses.count = kept;
    passed.jumps = passed.may_stop = false;
    return passed;
}

void reload_arrays(IrBuilder *b, const IrOp *loop, IrMapping *mapping)
{
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        IrValue *loaded = op->opcode == OP_ARRAY_FETCH ? ir_operand(op, 0) : NULL;
        if (loaded && !ir_is_defined_inside(loaded, loop) && ir_mapped(mapping, loaded) == loaded)
            ir_map(mapping, loaded, ir_array_load(b, ir_operand(loaded->op, 0)));
    }
}

static bool can_load_above(IrOp *load, IrOp *op)
{
    Arena scratch = {0};
    Effects passed = effects_between(&scratch, op, load);
    effects_add(&passed, op);
    bool is_safe =
        !passed.jumps && !effects_may_write(&passed, loaded_location(load)) && !(load->flags & IR_FLAG(VOLATILE));
    arena_release(&scratch);
    return is_safe;
}

static bool raise_value(IrValue *value, IrOp *op, bool apply, int depth)
{
    if (ir_is_available_at(value, op))
        return true;
    IrOp *definition = value->kind == VALUE_RESULT ? value->op : NULL;
    if (!definition || definition->region != op->region || definition == op || !depth)
        return false;
    IrOpcode opcode = definition->opcode;
    bool is_load = opcode == OP_LOAD || opcode == OP_DESCRIPTOR_LOAD;
    if (!is_load && !can_run_anywhere(definition) && opcode != OP_BUFFER_ALLOC && opcode != OP_ALLOCATE &&
        opcode != OP_FIT)
        return false;
    for (int i = 0; i < definition->operands.count; i++)
        if (!raise_value(ir_operand(definition, i), op, apply, depth - 1))
            return false;
    if (apply)
        ir_move_op(definition, op->region, op);
    return apply || !is_load || can_load_above(definition, op);
}

bool raise_above(IrValue *value, IrOp *op, bool apply)
{
    return raise_value(value, op, apply, DEEPEST_RAISE);
}

const char *line_phrase(const IrOp *op)
{
    return op->source ? arena_format(ir_module_of(op)->arena, "line %d", op->source->line) : "another statement";
}
