/* Folds what follows from a known dynamic type. */
#include "ir/dynamic_types.h"

bool ir_is_type_descriptor(const IrValue *value)
{
    IrFlags flags = IR_FLAG(READONLY) | IR_FLAG(COMMON);
    return value->kind == VALUE_GLOBAL && (value->global->flags & flags) == flags;
}

static IrValue *uncast(IrValue *value)
{
    return ir_defined_by(value, OP_BITCAST) ? ir_operand(value->op, 0) : value;
}

bool ir_is_known_type(const IrValue *value)
{
    const IrValue *number = ir_defined_by(value, OP_BITCAST) ? ir_operand(value->op, 0) : NULL;
    return value->type.kind == IR_PTR &&
           (ir_is_type_descriptor(value) || (number && number->kind == VALUE_INTEGER && number->integer & 1));
}

static bool is_known_or_null(const IrValue *value)
{
    return ir_is_known_type(value) || (value->kind == VALUE_NULL && value->type.kind == IR_PTR);
}

IrValue *fold_type_test(IrBuilder *b, const IrOp *op)
{
    IrValue *left = ir_operand(op, 0), *right = ir_operand(op, 1);
    if (op->opcode == OP_AND && ir_is_type_descriptor(uncast(left)) && ir_is_integer_constant(right, 1))
        return ir_index(b, 0);
    if ((op->opcode != OP_EQ && op->opcode != OP_NE) || !is_known_or_null(left) || !is_known_or_null(right))
        return NULL;
    return ir_bool(b, (uncast(left) == uncast(right)) == (op->opcode == OP_EQ));
}

static bool are_passed_alike(IrParameter left, IrParameter right)
{
    IrFlags ways = IR_FLAG(BY_VALUE) | IR_FLAG(RETURNED) | IR_FLAG(CHAIN);
    return ir_types_match(left.type, right.type) && left.c_type_code == right.c_type_code &&
           !((left.flags ^ right.flags) & ways);
}

static bool are_called_alike(const IrFunction *left, const IrFunction *right)
{
    bool are_alike = left->parameters.count == right->parameters.count && left->results.count == right->results.count;
    for (int i = 0; are_alike && i < left->parameters.count; i++)
        are_alike = are_passed_alike(left->parameters.items[i], right->parameters.items[i]);
    for (int i = 0; are_alike && i < left->results.count; i++)
        are_alike = ir_types_match(left->results.items[i], right->results.items[i]);
    return are_alike;
}

bool resolve_indirect_call(IrOp *call)
{
    const IrValue *pointer = call->opcode == OP_CALL_INDIRECT ? ir_operand(call, 0) : NULL;
    if (!pointer || pointer->kind != VALUE_FUNCTION || !are_called_alike(pointer->function, call->callee))
        return false;
    call->opcode = OP_CALL;
    call->callee = pointer->function;
    call->text = NULL;
    ir_remove_operand(call, 0);
    return true;
}
