/* Removes what no observable effect depends on: ops, carried values, and storage that is written but never read. */
#include "ir/analysis/effects.h"
#include "ir/rewrite/simplify/simplify.h"

typedef struct {
    Arena arena;
    PointerMap live;       /* ops and values */
    PointerMap dependants; /* storage -> its writers; a scope -> its leaves */
    IrValueList pending;
} Marker;

static bool is_live(const Marker *m, const void *node)
{
    return pointer_map_get(&m->live, node);
}

static void add_dependant(Marker *m, const void *node, IrOp *op)
{
    IrOpList *dependants = pointer_map_entry(&m->arena, &m->dependants, node, sizeof *dependants);
    VECTOR_PUSH(&m->arena, dependants, op);
}

static IrOpList dependants_of(const Marker *m, const void *node)
{
    const IrOpList *dependants = pointer_map_get(&m->dependants, node);
    return dependants ? *dependants : (IrOpList){0};
}

static void mark_value(Marker *m, IrValue *value)
{
    if (!ir_is_constant(value) && pointer_map_add(&m->arena, &m->live, value))
        VECTOR_PUSH(&m->arena, &m->pending, value);
}

/* What only passes values on needs each of them only if it is used. */
static int needed_operand_count(const IrOp *op)
{
    if (op->opcode == OP_LEAVE)
        return 0;
    return ir_has_trait(op, IR_LOOP) ? ir_loop_bound_count(op) : op->operands.count;
}

static void mark_op(Marker *m, IrOp *op)
{
    for (; op && pointer_map_add(&m->arena, &m->live, op); op = ir_parent(op))
        for (int i = 0; i < needed_operand_count(op); i++)
            mark_value(m, ir_operand(op, i));
}

static void mark_merged(Marker *m, IrOp *op, int index)
{
    for (int i = 0; i < 2 && op->regions[i]; i++)
        mark_value(m, ir_operand(op->regions[i]->last, index));
    IrOpList leaves = dependants_of(m, op);
    for (int i = 0; i < leaves.count; i++)
        mark_value(m, ir_operand(leaves.items[i], index));
    if (ir_has_trait(op, IR_LOOP)) {
        mark_value(m, ir_loop_initial(op, index));
        mark_value(m, ir_all_carried(op).items[index]);
    }
}

static void propagate(Marker *m)
{
    while (m->pending.count) {
        IrValue *value = VECTOR_POP(&m->pending);
        IrOp *op = value->kind == VALUE_RESULT ? value->op : value->region->parent;
        mark_op(m, op);
        int index = op && value->kind == VALUE_ARGUMENT ? value->index - ir_loop_index_count(op) : value->index;
        if (op && op->regions[0] && op->opcode != OP_ARRAY_MODIFY && index >= 0)
            mark_merged(m, op, index);
        IrOpList writers = dependants_of(m, value);
        for (int i = 0; i < writers.count; i++)
            mark_op(m, writers.items[i]);
    }
}

/* The local storage that is all an op writes, or NULL. */
static IrValue *written_storage(const IrOp *op)
{
    int index = 0;
    if (op->opcode == OP_STORE || op->opcode == OP_DESCRIPTOR_STORE || op->opcode == OP_ARRAY_MERGE_STORE)
        index = op->operands.count - 1;
    else if (op->opcode != OP_COPY && op->opcode != OP_FILL && op->opcode != OP_MATMUL && op->opcode != OP_DEALLOCATE &&
             op->opcode != OP_CLOBBER)
        return NULL;
    IrValue *root = storage_root(ir_operand(op, index));
    bool is_local =
        ir_defined_by(root, OP_LOCAL) || ir_defined_by(root, OP_BUFFER_ALLOC) || ir_defined_by(root, OP_ALLOCATE);
    return is_local && !(op->flags & IR_FLAG(VOLATILE)) ? root : NULL;
}

static bool is_observable(Marker *m, IrOp *op)
{
    if (ir_has_trait(op, IR_CALLS)) {
        Effects effects = effects_of(&m->arena, op);
        return effects_are_observable(&effects) || (!op->callee->body && !op->results.count);
    }
    return ir_has_trait(op, IR_WRITES | IR_FREES | IR_JUMPS) || op->opcode == OP_RETURN || op->opcode == OP_LOOP ||
           (op->flags & IR_FLAG(VOLATILE) && !ir_has_trait(op, IR_DEBUG));
}

static bool stays_for_debugging(const Marker *m, const IrOp *op, bool keep_variables)
{
    if (ir_parent(op) && !is_live(m, ir_parent(op)))
        return false;
    if (op->opcode != OP_DECLARE)
        return op->opcode != OP_DUMMY_SCOPE;
    IrValue *root = storage_root(ir_operand(op, 0));
    return keep_variables || root->kind != VALUE_RESULT || is_live(m, root);
}

static void mark(Marker *m, const IrOpList *ops, bool keep_variables)
{
    for (int i = 0; i < ops->count; i++) {
        IrOp *op = ops->items[i];
        IrValue *storage = written_storage(op);
        if (op->opcode == OP_LEAVE)
            add_dependant(m, op->target, op);
        if (storage)
            add_dependant(m, storage, op);
        else if (is_observable(m, op))
            mark_op(m, op);
    }
    propagate(m);
    for (int i = 0; i < ops->count; i++) {
        if (ir_has_trait(ops->items[i], IR_DEBUG) && stays_for_debugging(m, ops->items[i], keep_variables)) {
            mark_op(m, ops->items[i]);
            propagate(m);
        }
    }
}

static bool remove_dead_merges(const Marker *m, IrOp *op)
{
    bool is_loop = ir_has_trait(op, IR_LOOP);
    int first_argument = is_loop ? ir_loop_index_count(op) : 0;
    const IrValueList *merges = is_loop ? &op->regions[0]->arguments : &op->results;
    IrOpList leaves = dependants_of(m, op);
    bool changed = false;
    for (int index = merges->count - first_argument - 1; index >= 0; index--) {
        if (is_live(m, merges->items[first_argument + index]))
            continue;
        for (int i = 0; i < 2 && op->regions[i]; i++)
            ir_remove_operand(op->regions[i]->last, index);
        for (int i = 0; i < leaves.count; i++)
            ir_remove_operand(leaves.items[i], index);
        if (is_loop) {
            ir_remove_operand(op, ir_loop_bound_count(op) + index);
            ir_remove_argument(op->regions[0], first_argument + index);
        }
        if (op->opcode != OP_LOOP)
            ir_remove_result(op, index);
        changed = true;
    }
    return changed;
}

/* Only the loss of an effect or a merge can let other steps do more, so only that counts as a change. */
bool remove_dead_code(IrFunction *function, bool keep_variables)
{
    Marker m = {0};
    IrOpList ops = ir_collect_ops(&m.arena, function->body);
    mark(&m, &ops, keep_variables);
    bool changed = false;
    for (int i = 0; i < ops.count; i++) {
        IrOp *op = ops.items[i];
        if (!op->region || op->opcode == OP_YIELD)
            continue;
        if (!is_live(&m, op)) {
            changed |= !ir_has_trait(op, IR_PURE | IR_DEBUG) || ir_has_trait(op, IR_SUBSCRIPTED);
            ir_erase_op(op);
        } else if (op->regions[0] && op->opcode != OP_ARRAY_MODIFY) {
            changed |= remove_dead_merges(&m, op);
        }
    }
    arena_release(&m.arena);
    return changed;
}
