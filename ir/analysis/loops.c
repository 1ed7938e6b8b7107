/* What a loop holds, how often it runs, and whether it can become vector code. */
#include "ir/analysis/loops.h"

#include "ir/linear.h"

bool contains_any(const IrOp *op, unsigned traits)
{
    for (int i = 0; i < 2 && op->regions[i]; i++)
        IR_EACH_NESTED_OP (inner, op->regions[i])
            if (ir_has_trait(inner, traits))
                return true;
    return false;
}

bool is_innermost_loop(const IrOp *loop)
{
    return !contains_any(loop, IR_LOOP);
}

bool has_invariant_bounds(const IrOp *inner, const IrOp *outer)
{
    return !ir_is_defined_inside(ir_operand(inner, 0), outer) && !ir_is_defined_inside(ir_operand(inner, 1), outer);
}

int64_t constant_trips(const IrOp *loop)
{
    int64_t trips;
    return constant_difference(ir_operand(loop, 1), ir_operand(loop, 0), &trips) && trips >= 0 ? trips : UNKNOWN_TRIPS;
}

enum { SHORT_EXTENT = 8 };

bool is_short_extent(const IrValue *extent)
{
    return extent->kind == VALUE_INTEGER && extent->integer <= SHORT_EXTENT;
}

int loop_depth(const IrOp *op)
{
    int depth = 0;
    for (op = ir_parent(op); op; op = ir_parent(op)) {
        depth += op->opcode == OP_LOOP || (op->opcode == OP_DO && (uint64_t)constant_trips(op) > SHORT_EXTENT);
        for (int d = 0; op->opcode == OP_ARRAY_LOOP && d < ir_loop_index_count(op); d++)
            depth += !is_short_extent(ir_operand(op, d));
    }
    return depth;
}

static bool is_reduction_step(const IrValue *value)
{
    const IrOp *op = value->kind == VALUE_RESULT ? value->op : NULL;
    if (op && op->opcode == OP_IF)
        return is_reduction_step(ir_operand(op->regions[0]->last, value->index));
    return op && (op->flags & IR_FLAG(REASSOCIATE) || op->opcode == OP_MIN || op->opcode == OP_MAX ||
                  (ir_is_integer(value->type) && op->opcode != OP_SELECT));
}

static bool has_wide_values(const IrOp *loop)
{
    IR_EACH_NESTED_OP (op, loop->regions[0])
        for (int i = 0; i < op->operands.count; i++)
            if (ir_is_wide(ir_operand(op, i)->type))
                return true;
    return false;
}

bool is_vectorizable(const IrOp *loop)
{
    if (has_wide_values(loop))
        return false;
    for (int i = 0; i < loop->results.count; i++)
        if (!is_reduction_step(ir_operand(loop->regions[0]->last, i)))
            return false;
    IR_EACH_NESTED_OP (op, loop->regions[0])
        if (ir_has_trait(op, IR_CALLS | IR_JUMPS) || op->opcode == OP_COPY || op->opcode == OP_FILL)
            return false;
    return loop->flags & IR_FLAG(INDEPENDENT);
}

int op_count(const IrOp *op)
{
    int count = 1;
    for (int i = 0; i < 2 && op->regions[i]; i++)
        IR_EACH_NESTED_OP (inner, op->regions[i])
            count += !ir_has_trait(inner, IR_DEBUG);
    return count;
}
