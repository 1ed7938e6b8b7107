/* Removes control flow that decides nothing. */
#include "ir/flow.h"
#include "ir/linear.h"
#include "ir/rewrite/simplify/simplify.h"

void replace_with_region(IrOp *op, IrRegion *region)
{
    IrBuilder b = ir_builder_before(op);
    ir_splice_ops(&b, region);
    for (int i = 0; i < op->results.count; i++)
        ir_replace_uses(op->results.items[i], ir_operand(region->last, i));
    ir_erase_op(op);
}

/* `if (allocated(a)) deallocate(a)`: the first region is right for a null ref too. */
static bool only_guards_deallocation(const IrOp *branch)
{
    const IrOp *test = ir_defined_by(ir_operand(branch, 0), OP_NE), *only = branch->regions[0]->first;
    const IrOp *base =
        test && ir_operand(test, 1)->kind == VALUE_NULL ? ir_defined_by(ir_operand(test, 0), OP_REF_BASE) : NULL;
    if (!base || only->opcode != OP_DEALLOCATE || ir_operand(only, 0) != ir_operand(base, 0) ||
        only->next != branch->regions[0]->last || !ir_is_empty(branch->regions[1]))
        return false;
    for (int i = 0; i < branch->results.count; i++)
        if (ir_operand(only->next, i)->kind != VALUE_NULL ||
            ir_operand(branch->regions[1]->last, i) != ir_operand(only, 0))
            return false;
    return true;
}

static bool dissolve_branch(IrOp *op)
{
    IrValue *condition = ir_operand(op, 0);
    if (condition->kind == VALUE_INTEGER) {
        replace_with_region(op, op->regions[!condition->integer]);
        return true;
    }
    if (only_guards_deallocation(op)) {
        replace_with_region(op, op->regions[0]);
        return true;
    }
    if (!ir_is_empty(op->regions[0]) || !ir_is_empty(op->regions[1]))
        return false;
    for (int i = 0; i < op->results.count; i++)
        if (op->results.items[i]->type.kind >= IR_REF)
            return false;
    IrBuilder b = ir_builder_before(op);
    for (int i = 0; i < op->results.count; i++)
        ir_replace_uses(op->results.items[i], ir_select(&b, condition, ir_operand(op->regions[0]->last, i),
                                                        ir_operand(op->regions[1]->last, i)));
    ir_erase_op(op);
    return true;
}

static bool dissolve_counted_loop(IrOp *loop)
{
    int64_t trips;
    if (!constant_difference(ir_do_end(loop), ir_do_first(loop), &trips) || trips > 1)
        return false;
    for (int i = 0; i < loop->results.count; i++)
        ir_replace_uses(trips == 1 ? ir_loop_carried(loop, i) : loop->results.items[i], ir_loop_initial(loop, i));
    if (trips < 1) {
        ir_erase_op(loop);
        return true;
    }
    ir_replace_uses(ir_loop_index(loop, 0), ir_do_first(loop));
    replace_with_region(loop, loop->regions[0]);
    return true;
}

bool dissolve_region_op(IrOp *op)
{
    return op->opcode == OP_IF ? dissolve_branch(op) : op->opcode == OP_DO && dissolve_counted_loop(op);
}

typedef struct {
    IrValue *itself, *only;
    bool has_several;
} MergedValues;

static void count_value(IrValue *value, void *context)
{
    MergedValues *merged = context;
    if (value == merged->itself || value == merged->only)
        return;
    merged->has_several |= merged->only != NULL;
    merged->only = value;
}

static IrValue *only_value(IrValue *merge, const IrOp *op)
{
    MergedValues merged = {.itself = merge};
    each_merged_value(merge, count_value, &merged);
    bool is_trivial = merged.only && !merged.has_several && merge->type.kind != IR_ARRAY;
    return is_trivial && !ir_is_defined_inside(merged.only, op) ? merged.only : NULL;
}

static bool replace_if_used(IrValue *merge, IrValue *value)
{
    bool is_used = value && merge->uses;
    if (is_used)
        ir_replace_uses(merge, value);
    return is_used;
}

static bool bypass_carried(IrOp *loop)
{
    bool changed = false;
    for (int i = 0; i < loop->operands.count - ir_loop_bound_count(loop); i++) {
        IrValue *value = only_value(ir_loop_carried(loop, i), loop);
        changed |= replace_if_used(ir_loop_carried(loop, i), value);
        if (i < loop->results.count)
            changed |= replace_if_used(loop->results.items[i], value);
    }
    return changed;
}

bool bypass_scope_results(IrOp *scope, const IrOpList *leaves)
{
    const IrRegion *body = scope->regions[0];
    bool reaches_end = !region_ends_in_jump(body), changed = false;
    for (int i = 0; i < scope->results.count; i++) {
        MergedValues merged = {0};
        if (reaches_end)
            count_value(ir_operand(body->last, i), &merged);
        for (int j = 0; j < leaves->count && !merged.has_several; j++)
            count_value(ir_operand(leaves->items[j], i), &merged);
        if (merged.only && !merged.has_several && !ir_is_defined_inside(merged.only, scope))
            changed |= replace_if_used(scope->results.items[i], merged.only);
    }
    return changed;
}

bool bypass_trivial_merges(IrOp *op)
{
    if (ir_has_trait(op, IR_LOOP))
        return bypass_carried(op);
    bool changed = false;
    for (int i = 0; i < op->results.count && op->opcode == OP_IF; i++)
        changed |= replace_if_used(op->results.items[i], only_value(op->results.items[i], op));
    return changed;
}

bool erase_after_jump(IrOp *jump)
{
    IrOp *terminator = jump->region->last;
    bool changed = jump->next != terminator;
    for (int i = 0; i < terminator->operands.count; i++) {
        const IrValue *value = ir_operand(terminator, i);
        if (value->type.kind != IR_ARRAY || (ir_defining_region(value) == jump->region && changed))
            ir_set_operand(terminator, i, ir_undefined(ir_module_of(jump), value->type));
    }
    while (jump->next != terminator)
        ir_erase_op(terminator->previous);
    return changed;
}
