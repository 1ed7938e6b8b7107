/* The structure of the IR: operations, regions and use lists. */
#include "ir/ir.h"

#include <string.h>

const IrOpInfo ir_op_table[OP_COUNT] = {
#define OP(id, spelling, operands, results, regions, traits) {spelling, operands, results, regions, traits},
#include "ir/ops.def"
#undef OP
};

/* Room between neighbours, so that most insertions renumber nothing. */
static const int64_t ORDER_GAP = (int64_t)1 << 24;

static Arena *arena_of(const IrRegion *region)
{
    return region->function->module->arena;
}

int ir_loop_index_count(const IrOp *loop)
{
    return loop->opcode == OP_ARRAY_LOOP ? (int)loop->immediate : loop->opcode == OP_DO;
}

int ir_loop_bound_count(const IrOp *loop)
{
    return loop->opcode == OP_DO ? 2 : ir_loop_index_count(loop);
}

IrValue *ir_do_first(const IrOp *loop)
{
    assert(loop->opcode == OP_DO);
    return ir_operand(loop, 0);
}

IrValue *ir_do_end(const IrOp *loop)
{
    assert(loop->opcode == OP_DO);
    return ir_operand(loop, 1);
}

IrValue *ir_loop_initial(const IrOp *loop, int index)
{
    return ir_operand(loop, ir_loop_bound_count(loop) + index);
}

IrValue *ir_loop_next(const IrOp *loop, int index)
{
    return ir_operand(loop->regions[0]->last, index);
}

void ir_set_initial(IrOp *loop, int index, IrValue *value)
{
    ir_set_operand(loop, ir_loop_bound_count(loop) + index, value);
}

IrValueList ir_all_carried(const IrOp *loop)
{
    const IrValueList *arguments = &loop->regions[0]->arguments;
    int first = ir_loop_index_count(loop), count = arguments->count - first;
    return (IrValueList){count ? arguments->items + first : NULL, count, count};
}

IrRegion *ir_defining_region(const IrValue *value)
{
    if (value->kind == VALUE_RESULT)
        return value->op->region;
    return value->kind == VALUE_ARGUMENT ? value->region : NULL;
}

bool ir_op_contains(const IrOp *outer, const IrOp *inner)
{
    while (inner && inner != outer)
        inner = inner->region ? inner->region->parent : NULL;
    return inner;
}

bool ir_is_defined_inside(const IrValue *value, const IrOp *op)
{
    const IrRegion *region = ir_defining_region(value);
    return region && ir_op_contains(op, region->parent);
}

bool ir_has_operand_inside(const IrOp *user, const IrOp *op)
{
    for (int i = 0; i < user->operands.count; i++)
        if (ir_is_defined_inside(ir_operand(user, i), op))
            return true;
    return false;
}

bool ir_is_used_after(const IrValue *value, const IrOp *op)
{
    IR_EACH_USE (use, value)
        if (ir_op_precedes(op, ir_ancestor_in(use->user, op->region)))
            return true;
    return false;
}

IrOp *ir_enclosing(const IrOp *op, IrOpcode opcode)
{
    IrOp *around = ir_parent(op);
    while (around && around->opcode != opcode)
        around = ir_parent(around);
    return around;
}

IrOp *ir_ancestor_in(const IrOp *op, const IrRegion *region)
{
    while (op && op->region != region)
        op = op->region ? op->region->parent : NULL;
    return (IrOp *)op;
}

bool ir_op_precedes(const IrOp *first, const IrOp *second)
{
    assert(first->region == second->region);
    return first->order < second->order;
}

bool ir_is_available_at(const IrValue *value, const IrOp *op)
{
    if (ir_is_constant(value))
        return true;
    const IrRegion *region = ir_defining_region(value);
    const IrOp *ancestor = region ? ir_ancestor_in(op, region) : NULL;
    return ancestor && (value->kind == VALUE_ARGUMENT || ir_op_precedes(value->op, ancestor));
}

IrOp *ir_next_nested(const IrOp *op, const IrRegion *root)
{
    for (int i = 0; i < 2; i++)
        if (op->regions[i] && op->regions[i]->first)
            return op->regions[i]->first;
    for (; !op->next; op = ir_parent(op)) {
        if (op->region == root)
            return NULL;
        const IrRegion *second = ir_parent(op)->regions[1];
        if (second && second != op->region && second->first)
            return second->first;
    }
    return op->next;
}

IrOpList ir_collect_ops(Arena *arena, const IrRegion *region)
{
    IrOpList ops = {0};
    IR_EACH_NESTED_OP (op, region)
        VECTOR_PUSH(arena, &ops, op);
    return ops;
}

static bool is_handover(const IrUse *use)
{
    switch (use->user->opcode) {
    case OP_DESCRIPTOR_STORE:
    case OP_REBOUND:
    case OP_FIT:
    case OP_RESIZE:
    case OP_SELECT:
    case OP_YIELD:
    case OP_LEAVE:
        return true;
    default:
        return ir_has_trait(use->user, IR_LOOP);
    }
}

static void link_handover(IrUse *use)
{
    use->handover_link = &use->value->handovers;
    use->next_handover = *use->handover_link;
    if (use->next_handover)
        use->next_handover->handover_link = &use->next_handover;
    *use->handover_link = use;
}

static void unlink_handover(IrUse *use)
{
    *use->handover_link = use->next_handover;
    if (use->next_handover)
        use->next_handover->handover_link = use->handover_link;
    use->handover_link = NULL;
}

static void link_use(IrUse *use)
{
    if (ir_is_constant(use->value))
        return;
    if (is_handover(use))
        link_handover(use);
    use->link = &use->value->uses;
    use->next = *use->link;
    if (use->next)
        use->next->link = &use->next;
    *use->link = use;
}

static void unlink_use(IrUse *use)
{
    if (!use->link)
        return;
    if (use->handover_link)
        unlink_handover(use);
    *use->link = use->next;
    if (use->next)
        use->next->link = use->link;
    use->link = NULL;
    use->next = NULL;
}

void ir_set_operand(IrOp *op, int index, IrValue *value)
{
    assert(index < op->operands.count && value);
    IrUse *use = &op->operands.items[index];
    unlink_use(use);
    use->value = value;
    link_use(use);
}

void ir_add_operand(IrOp *op, IrValue *value)
{
    bool relocates = op->operands.count == op->operands.capacity;
    for (int i = 0; relocates && i < op->operands.count; i++)
        unlink_use(&op->operands.items[i]);
    VECTOR_PUSH(arena_of(op->region), &op->operands, (IrUse){.value = value, .user = op});
    for (int i = relocates ? 0 : op->operands.count - 1; i < op->operands.count; i++)
        link_use(&op->operands.items[i]);
}

void ir_remove_operand(IrOp *op, int index)
{
    for (int i = index; i + 1 < op->operands.count; i++)
        ir_set_operand(op, i, ir_operand(op, i + 1));
    unlink_use(&op->operands.items[--op->operands.count]);
}

static IrValue *append_value(IrRegion *region, IrValueList *list, IrValueKind kind, IrType type)
{
    IrValue *value = ARENA_NEW(arena_of(region), IrValue);
    *value = (IrValue){.kind = kind, .type = type, .id = ++region->function->module->value_count, .index = list->count};
    VECTOR_PUSH(arena_of(region), list, value);
    return value;
}

static void remove_value(IrValueList *list, int index)
{
    list->count--;
    for (int i = index; i < list->count; i++) {
        list->items[i] = list->items[i + 1];
        list->items[i]->index = i;
    }
}

IrValue *ir_add_result(IrOp *op, IrType type)
{
    IrValue *value = append_value(op->region, &op->results, VALUE_RESULT, type);
    value->op = op;
    return value;
}

void ir_remove_result(IrOp *op, int index)
{
    remove_value(&op->results, index);
}

IrValue *ir_add_argument(IrRegion *region, IrType type)
{
    IrValue *value = append_value(region, &region->arguments, VALUE_ARGUMENT, type);
    value->region = region;
    return value;
}

void ir_remove_argument(IrRegion *region, int index)
{
    remove_value(&region->arguments, index);
}

void ir_set_target(IrOp *leave, IrOp *scope)
{
    leave->target = scope;
    leave->next_leave = scope->next_leave;
    scope->next_leave = leave;
}

void ir_replace_uses(IrValue *old_value, IrValue *new_value)
{
    if (old_value == new_value)
        return;
    IR_EACH_USE (use, old_value)
        ir_set_operand(use->user, ir_use_index(use), new_value);
}

/* Where there is no room, the following ops are spread out: as many as it takes to find room that is the square of
 * their count, which keeps the cost of an insertion logarithmic (Dietz and Sleator). */
static void number_op(IrOp *op)
{
    int64_t order = op->previous ? op->previous->order : 0;
    int64_t count = 1;
    const IrOp *end = op->next;
    for (; end && end->order - order <= (count + 1) * (count + 1); end = end->next)
        count++;
    int64_t step = end ? (end->order - order) / (count + 1) : ORDER_GAP;
    for (; op != end; op = op->next)
        op->order = order += step;
}

static void link_op(IrOp *op, IrRegion *region, IrOp *before)
{
    assert(!before || before->region == region);
    op->region = region;
    op->next = before;
    op->previous = before ? before->previous : region->last;
    *(op->previous ? &op->previous->next : &region->first) = op;
    *(before ? &before->previous : &region->last) = op;

    number_op(op);
}

/* The op keeps its own links, so that a walk that stands on it can go on. */
static void unlink_op(IrOp *op)
{
    *(op->previous ? &op->previous->next : &op->region->first) = op->next;
    *(op->next ? &op->next->previous : &op->region->last) = op->previous;
    op->region = NULL;
}

IrOp *ir_op_new(IrRegion *region, IrOp *before, IrOpcode opcode)
{
    IrOp *op = ARENA_NEW(arena_of(region), IrOp);
    op->opcode = opcode;
    for (int i = 0; i < ir_op_table[opcode].region_count; i++) {
        op->regions[i] = ARENA_NEW(arena_of(region), IrRegion);
        *op->regions[i] = (IrRegion){.parent = op, .function = region->function};
    }
    link_op(op, region, before);
    return op;
}

void ir_move_op(IrOp *op, IrRegion *region, IrOp *before)
{
    if (op == before)
        return;
    unlink_op(op);
    link_op(op, region, before);
}

void ir_erase_op(IrOp *op)
{
    for (int i = 0; i < 2 && op->regions[i]; i++)
        while (op->regions[i]->last)
            ir_erase_op(op->regions[i]->last);
    for (int i = 0; i < op->operands.count; i++)
        unlink_use(&op->operands.items[i]);
    unlink_op(op);
}

void ir_replace_op(IrOp *op, IrValue *const *results)
{
    for (int i = 0; i < op->results.count; i++)
        ir_replace_uses(op->results.items[i], results[i]);
    ir_erase_op(op);
}
