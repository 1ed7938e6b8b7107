/* Copies and moves operations. */
#include "ir/builder.h"

IrValue *ir_mapped(const IrMapping *mapping, IrValue *value)
{
    IrValue *copy = pointer_map_get(&mapping->copies, value);
    return copy ? copy : value;
}

void ir_map(IrMapping *mapping, IrValue *old_value, IrValue *new_value)
{
    pointer_map_put(mapping->arena, &mapping->copies, old_value, new_value);
}

static void map_copy(IrMapping *mapping, IrValue *original, IrValue *copy)
{
    copy->name = original->name;
    ir_map(mapping, original, copy);
}

static void clone_region(const IrBuilder *b, const IrRegion *original, IrRegion *copy, IrMapping *mapping)
{
    for (int i = 0; i < original->arguments.count; i++)
        map_copy(mapping, original->arguments.items[i], ir_add_argument(copy, original->arguments.items[i]->type));
    IrBuilder inside = {.module = b->module, .region = copy, .source = b->source};
    IR_EACH_OP (op, original)
        ir_clone_op(&inside, op, mapping);
}

IrOp *ir_clone_op(IrBuilder *b, const IrOp *op, IrMapping *mapping)
{
    IrOp *copy = ir_build(b, op->opcode, NULL, 0);
    copy->flags = op->flags;
    copy->immediate = op->immediate;
    copy->name = op->name;
    copy->text = op->text;
    copy->callee = op->callee;
    if (op->source)
        copy->source = op->source;
    if (op->target) {
        IrOp *copied_scope = pointer_map_get(&mapping->copies, op->target);
        ir_set_target(copy, copied_scope ? copied_scope : op->target);
    }
    if (op->opcode == OP_SCOPE)
        pointer_map_put(mapping->arena, &mapping->copies, op, copy);
    for (int i = 0; i < op->operands.count; i++)
        ir_add_operand(copy, ir_mapped(mapping, ir_operand(op, i)));
    for (int i = 0; i < 2 && op->regions[i]; i++)
        clone_region(b, op->regions[i], copy->regions[i], mapping);
    for (int i = 0; i < op->results.count; i++)
        map_copy(mapping, op->results.items[i], ir_add_result(copy, op->results.items[i]->type));
    return copy;
}

void ir_clone_ops(IrBuilder *b, const IrRegion *region, IrMapping *mapping)
{
    IR_EACH_OP (op, region)
        if (!ir_has_trait(op, IR_TERMINATOR))
            ir_clone_op(b, op, mapping);
}

void ir_splice_ops(IrBuilder *b, IrRegion *region)
{
    IR_EACH_OP (op, region)
        if (!ir_has_trait(op, IR_TERMINATOR))
            ir_move_op(op, b->region, b->before);
}
