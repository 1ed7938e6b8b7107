/* Evaluates integer arithmetic and conditions in 128 bits, where no step overflows. */
#include "ir/evaluate.h"

enum { MOST_STEPS = 2000 };

static const struct {
    bool if_less, if_equal, if_greater;
    IrOpcode negation;
} comparisons[OP_COUNT] = {
    [OP_EQ] = {false, true, false, OP_NE}, [OP_NE] = {true, false, true, OP_EQ}, [OP_LT] = {true, false, false, OP_GE},
    [OP_GE] = {false, true, true, OP_LT},  [OP_LE] = {true, true, false, OP_GT}, [OP_GT] = {false, false, true, OP_LE},
};

bool comparison_holds(IrOpcode comparison, int64_t left, int64_t right)
{
    assert(ir_op_table[comparison].traits & IR_COMPARES);
    if (left == right)
        return comparisons[comparison].if_equal;
    return left < right ? comparisons[comparison].if_less : comparisons[comparison].if_greater;
}

IrOpcode negated_comparison(IrOpcode comparison)
{
    return comparisons[comparison].negation;
}

uint64_t as_unsigned(int64_t number, IrType type)
{
    return (uint64_t)number & (UINT64_MAX >> (64 - 8 * ir_type_size(type)));
}

static Int128 apply(const IrOp *op, const int64_t *operands)
{
    Int128 left = operands[0], right = op->operands.count > 1 ? operands[1] : 0;
    bool is_unsigned = op->flags & IR_FLAG(UNSIGNED);
    bool is_less = is_unsigned ? (uint64_t)left < (uint64_t)right : left < right;
    switch (op->opcode) {
    case OP_ADD:
        return left + right;
    case OP_SUB:
        return left - right;
    case OP_MUL:
        return left * right;
    case OP_DIV:
        return left / right;
    case OP_REM:
        return left % right;
    case OP_MODULO:
        return (left % right + right) % right;
    case OP_NEG:
    case OP_ABS:
        return op->opcode == OP_NEG || left < 0 ? -left : left;
    case OP_MIN:
    case OP_MAX:
        return is_less == (op->opcode == OP_MIN) ? left : right;
    case OP_AND:
        return left & right;
    case OP_OR:
        return left | right;
    case OP_XOR:
        return left ^ right;
    case OP_SHL:
        return left * ((Int128)1 << (right & 63));
    case OP_LSHR:
        return as_unsigned(operands[0], ir_result(op)->type) >> (right & 63);
    case OP_ASHR:
        return operands[0] >> (right & 63); /* GCC 12 at -O2 miscompiles this shift in 128 bits */
    case OP_SELECT:
        return left ? right : operands[2];
    case OP_CONVERT:
        return is_unsigned ? as_unsigned(operands[0], ir_operand(op, 0)->type) : left;
    default:
        return comparison_holds(op->opcode, !is_less && left != right, is_less);
    }
}

const IrOp *integer_computation(const IrValue *value)
{
    const IrOp *op = ir_defined_with(value, IR_ARITHMETIC);
    return op && op->opcode != OP_POW && op->opcode != OP_MATH && op->opcode != OP_BITCAST &&
                   ir_is_integer(value->type) && ir_is_integer(ir_operand(op, 0)->type) && !ir_is_wide(value->type)
               ? op
               : NULL;
}

bool apply_to_integers(const IrOp *op, const int64_t *operands, Int128 *exact)
{
    if (!integer_computation(ir_result(op)) || (ir_has_trait(op, IR_DIVIDES) && !operands[1]))
        return false;
    *exact = apply(op, operands);
    return true;
}

static bool evaluate(const IrValue *value, UnknownValue *find, void *context, int64_t *number, int *steps)
{
    const IrOp *op = integer_computation(value);
    *number = value->kind == VALUE_INTEGER ? value->integer : 0;
    if (!op)
        return value->kind == VALUE_INTEGER || find(value, context, number);
    int64_t operands[3] = {0};
    for (int i = 0; i < op->operands.count; i++)
        if (++*steps > MOST_STEPS || !evaluate(ir_operand(op, i), find, context, &operands[i], steps))
            return false;
    Int128 exact;
    if (!apply_to_integers(op, operands, &exact))
        return false;
    int unused_bits = 64 - 8 * (int)ir_type_size(value->type);
    *number = (int64_t)((uint64_t)exact << unused_bits) >> unused_bits;
    return *number == exact || op->flags & IR_FLAG(WRAPS);
}

bool evaluate_integer(const IrValue *value, UnknownValue *find, void *context, int64_t *number)
{
    return evaluate(value, find, context, number, &(int){0});
}
