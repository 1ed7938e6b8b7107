/* Follows values into and out of the regions of branches, loops and scopes. */
#include "ir/flow.h"

static void visit_yielded(const IrRegion *region, int index, ValueVisitor *visit, void *context)
{
    /* The region has no yield while it is still being built. */
    if (region->last && region->last->opcode == OP_YIELD && !region_ends_in_jump(region))
        visit(ir_operand(region->last, index), context);
}

static void visit_carried(const IrOp *loop, int index, ValueVisitor *visit, void *context)
{
    visit(ir_loop_initial(loop, index), context);
    visit_yielded(loop->regions[0], index, visit, context);
}

bool each_merged_value(IrValue *value, ValueVisitor *visit, void *context)
{
    if (value->kind == VALUE_ARGUMENT) {
        const IrOp *loop = value->region->parent;
        if (!loop || !ir_has_trait(loop, IR_LOOP) || value->index < ir_loop_index_count(loop))
            return false;
        visit_carried(loop, value->index - ir_loop_index_count(loop), visit, context);
        return true;
    }
    const IrOp *op = value->kind == VALUE_RESULT ? value->op : NULL;
    switch (op ? op->opcode : OP_COUNT) {
    case OP_SELECT:
        visit(ir_operand(op, 1), context);
        visit(ir_operand(op, 2), context);
        return true;
    case OP_IF:
        visit_yielded(op->regions[0], value->index, visit, context);
        visit_yielded(op->regions[1], value->index, visit, context);
        return true;
    case OP_SCOPE:
        for (const IrOp *leave = op->next_leave; leave; leave = leave->next_leave)
            if (leave->region)
                visit(ir_operand(leave, value->index), context);
        visit_yielded(op->regions[0], value->index, visit, context);
        return true;
    case OP_DO:
    case OP_ARRAY_LOOP:
        visit_carried(op, value->index, visit, context);
        return true;
    default:
        return false;
    }
}

bool each_merge_fed(const IrUse *use, ValueVisitor *visit, void *context)
{
    const IrOp *merge = use->user;
    int index = ir_use_index(use);
    if (merge->opcode == OP_SELECT && index)
        index = 0;
    else if (merge->opcode == OP_YIELD)
        merge = ir_parent(merge);
    else if (merge->opcode == OP_LEAVE)
        merge = merge->target;
    else if (ir_has_trait(merge, IR_LOOP) && index >= ir_loop_bound_count(merge))
        index -= ir_loop_bound_count(merge);
    else
        return false;
    if (ir_has_trait(merge, IR_LOOP))
        visit(ir_all_carried(merge).items[index], context);
    if (index < merge->results.count)
        visit(merge->results.items[index], context);
    return true;
}

IrValue *array_value_origin(IrValue *array)
{
    while (!ir_is_constant(array) && !ir_defined_by(array, OP_ARRAY_LOAD)) {
        const IrOp *op = array->kind == VALUE_RESULT ? array->op : array->region->parent;
        if (!op)
            break;
        int carried = array->index - (array->kind == VALUE_ARGUMENT ? ir_loop_index_count(op) : 0);
        if (op->opcode == OP_IF)
            array = ir_operand(op->regions[region_ends_in_jump(op->regions[0])]->last, array->index);
        else
            array = ir_operand(op, ir_has_trait(op, IR_LOOP) ? ir_loop_bound_count(op) + carried : 0);
    }
    return array;
}

IrValue *array_value_ref(IrValue *array)
{
    const IrOp *load = ir_defined_by(array_value_origin(array), OP_ARRAY_LOAD);
    return load ? ir_operand(load, 0) : NULL;
}
