/* Finds the slope of a position by following the arithmetic that computes it. */
#include "ir/analysis/positions.h"

#include "ir/fold.h"
#include "ir/linear.h"

enum { DEEPEST_POSITION = 8 };

static bool keeps_its_value(const IrOp *conversion)
{
    IrType from = ir_operand(conversion, 0)->type;
    return ir_is_integer(from) && from.kind != IR_I1 &&
           (from.kind < ir_result(conversion)->type.kind || (conversion->flags & IR_FLAG(EXACT)));
}

/* With `inner_indices_rest`, the indices of the loops inside count as invariant. */
static bool find_slope(const IrOp *loop, const IrValue *value, bool inner_indices_rest, int depth, int64_t *slope)
{
    *slope = value == ir_loop_index(loop, 0);
    if (!ir_is_integer(value->type) || value->type.kind == IR_I1)
        return false;
    if (*slope || !ir_is_defined_inside(value, loop))
        return true;
    if (value->kind == VALUE_ARGUMENT)
        return inner_indices_rest && value->index == 0 && value->region->parent->opcode == OP_DO;
    const IrOp *op = value->op;
    int64_t left;
    int64_t right = 0;
    if (!depth || (op->flags & (IR_FLAG(WRAPS) | IR_FLAG(UNSIGNED))) || !ir_has_trait(op, IR_PURE) ||
        op->operands.count > 2 || !find_slope(loop, ir_operand(op, 0), inner_indices_rest, depth - 1, &left) ||
        (op->operands.count == 2 && !find_slope(loop, ir_operand(op, 1), inner_indices_rest, depth - 1, &right)))
        return false;
    switch (op->opcode) {
    case OP_ADD:
        return !__builtin_add_overflow(left, right, slope);
    case OP_SUB:
        return !__builtin_sub_overflow(left, right, slope);
    case OP_NEG:
        return !__builtin_sub_overflow(0, left, slope);
    case OP_CONVERT:
        *slope = left;
        return keeps_its_value(op);
    case OP_MUL:
        if (ir_operand(op, 1)->kind == VALUE_INTEGER)
            return !__builtin_mul_overflow(left, ir_operand(op, 1)->integer, slope);
        return inner_indices_rest && !left && !right;
    default:
        return inner_indices_rest && !left && !right;
    }
}

bool slope_in(const IrOp *loop, const IrValue *value, int64_t *slope)
{
    return find_slope(loop, value, false, DEEPEST_POSITION, slope);
}

IrValue *value_at(IrBuilder *b, const IrOp *loop, IrValue *value, IrValue *index)
{
    if (value == ir_loop_index(loop, 0))
        return index;
    if (!ir_is_defined_inside(value, loop))
        return value;
    const IrOp *op = value->op;
    IrValue *operands[1 + IR_MAX_RANK];
    for (int i = 0; i < op->operands.count; i++)
        operands[i] = value_at(b, loop, ir_operand(op, i), index);
    IrOp *copy = ir_build(b, op->opcode, operands, op->operands.count);
    if (op->opcode != OP_CONVERT && op->opcode != OP_ELEMENT)
        copy->flags = IR_FLAG(WRAPS);
    return ir_finish(copy, value->type);
}

StrideKind stride_in(const IrOp *loop, const IrOp *element)
{
    const IrValue *ref = ir_operand(element, 0);
    StrideKind kind = STRIDE_NONE;
    for (int d = 0; d < ref->type.rank; d++) {
        int64_t slope;
        if (!find_slope(loop, ir_operand(element, 1 + d), true, DEEPEST_POSITION, &slope) ||
            (slope && (d || slope < -1 || slope > 1)))
            return STRIDE_WIDE;
        if (slope)
            kind = STRIDE_UNIT;
    }
    return ir_is_defined_inside(ref, loop) ? STRIDE_WIDE : kind;
}

IrOp *accessed_element(const IrOp *op)
{
    if (op->opcode != OP_LOAD && op->opcode != OP_STORE)
        return NULL;
    int64_t offset = 0;
    return ir_defined_by(strip_constant_offsets(ir_last_operand(op), &offset), OP_ELEMENT);
}

bool is_same_element(const IrOp *first, const IrOp *second)
{
    int64_t difference = 0;
    for (int i = 1; i < first->operands.count && ir_operand(first, 0) == ir_operand(second, 0); i++)
        if (!constant_difference(ir_operand(first, i), ir_operand(second, i), &difference) || difference)
            return false;
    return ir_operand(first, 0) == ir_operand(second, 0);
}

IrType accessed_type(const IrOp *access)
{
    return (access->opcode == OP_LOAD ? ir_result(access) : ir_operand(access, 0))->type;
}
