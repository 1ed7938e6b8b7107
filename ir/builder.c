/* Builds arithmetic and scalar memory operations. */
#include "ir/builder.h"

#include "ir/fold.h"

IrBuilder ir_builder_before(IrOp *op)
{
    return (IrBuilder){ir_module_of(op), op->region, op, op->source};
}

IrBuilder ir_builder_after(IrOp *op)
{
    return (IrBuilder){ir_module_of(op), op->region, op->next, op->source};
}

IrBuilder ir_builder_at_end(IrRegion *region)
{
    if (region->last && ir_has_trait(region->last, IR_TERMINATOR))
        return ir_builder_before(region->last);
    return (IrBuilder){region->function->module, region, NULL, region->parent ? region->parent->source : NULL};
}

IrOp *ir_build(IrBuilder *b, IrOpcode opcode, IrValue *const *operands, int count)
{
    IrOp *op = ir_op_new(b->region, b->before, opcode);
    op->source = b->source;
    for (int i = 0; i < count; i++)
        ir_add_operand(op, operands[i]);
    return op;
}

IrValue *ir_fold(IrOp *op)
{
    IrBuilder b = ir_builder_before(op);
    return ir_has_trait(op, IR_ARITHMETIC) ? fold_arithmetic(&b, op) : fold_reference(&b, op);
}

IrValue *ir_finish(IrOp *op, IrType type)
{
    IrValue *result = ir_add_result(op, type);
    IrValue *simpler = ir_fold(op);
    if (!simpler)
        return result;
    ir_erase_op(op);
    return simpler;
}

IrValue *ir_index(IrBuilder *b, int64_t value)
{
    return ir_integer(b->module, ir_type(IR_I64), value);
}

IrValue *ir_bool(IrBuilder *b, bool value)
{
    return ir_integer(b->module, ir_type(IR_I1), value);
}

IrValue *ir_opaque_zero(IrBuilder *b)
{
    return ir_finish(ir_build(b, OP_OPAQUE, IR_VALUES(ir_index(b, 0))), ir_type(IR_I64));
}

IrValue *ir_unary(IrBuilder *b, IrOpcode opcode, IrValue *operand)
{
    bool takes_part = opcode != OP_NEG && ir_is_complex(operand->type);
    return ir_finish(ir_build(b, opcode, &operand, 1), takes_part ? ir_part_type(operand->type) : operand->type);
}

IrValue *ir_binary_with(IrBuilder *b, IrOpcode opcode, IrValue *left, IrValue *right, IrFlags flags)
{
    IrType type = left->type;
    if (ir_op_table[opcode].traits & IR_COMPARES)
        type = ir_type(IR_I1);
    else if (opcode == OP_COMPLEX)
        type = ir_complex_type(type);
    IrOp *op = ir_build(b, opcode, IR_VALUES(left, right));
    op->flags = flags;
    return ir_finish(op, type);
}

IrValue *ir_binary(IrBuilder *b, IrOpcode opcode, IrValue *left, IrValue *right)
{
    return ir_binary_with(b, opcode, left, right, 0);
}

IrValue *ir_wrapping(IrBuilder *b, IrOpcode opcode, IrValue *left, IrValue *right)
{
    return ir_binary_with(b, opcode, left, right, IR_FLAG(WRAPS));
}

IrValue *ir_running(IrBuilder *b, IrOpcode opcode, IrValue *so_far, IrValue *next)
{
    return so_far ? ir_binary(b, opcode, so_far, next) : next;
}

IrValue *ir_add(IrBuilder *b, IrValue *left, IrValue *right)
{
    return ir_binary(b, OP_ADD, left, right);
}

IrValue *ir_sub(IrBuilder *b, IrValue *left, IrValue *right)
{
    return ir_binary(b, OP_SUB, left, right);
}

IrValue *ir_mul(IrBuilder *b, IrValue *left, IrValue *right)
{
    return ir_binary(b, OP_MUL, left, right);
}

IrValue *ir_add_constant(IrBuilder *b, IrValue *value, int64_t constant)
{
    return constant ? ir_add(b, value, ir_number(b->module, value->type, constant)) : value;
}

IrValue *ir_not(IrBuilder *b, IrValue *value)
{
    return ir_binary(b, OP_XOR, value, ir_integer(b->module, value->type, -1));
}

IrValue *ir_select(IrBuilder *b, IrValue *condition, IrValue *if_true, IrValue *if_false)
{
    return ir_finish(ir_build(b, OP_SELECT, IR_VALUES(condition, if_true, if_false)),
                     ir_common_type(if_true->type, if_false->type));
}

IrValue *ir_convert(IrBuilder *b, IrValue *value, IrType type, IrFlags flags)
{
    if (value->type.kind == type.kind)
        return value;
    IrOp *op = ir_build(b, OP_CONVERT, &value, 1);
    op->flags = flags;
    return ir_finish(op, type);
}

IrValue *ir_to_index(IrBuilder *b, IrValue *integer)
{
    /* The steps that made an i128 need not fit, so they must not be redone in i64. */
    return ir_convert(b, integer, ir_type(IR_I64), ir_is_wide(integer->type) ? 0 : IR_FLAG(EXACT));
}

IrValue *ir_bitcast(IrBuilder *b, IrValue *value, IrType type)
{
    return ir_finish(ir_build(b, OP_BITCAST, &value, 1), type);
}

IrValue *ir_math(IrBuilder *b, const char *name, IrValue *const *operands, int count)
{
    IrOp *op = ir_build(b, OP_MATH, operands, count);
    op->name = name;
    return ir_finish(op, operands[0]->type);
}

IrValue *ir_not_negative(IrBuilder *b, IrValue *value)
{
    return ir_binary(b, OP_MAX, value, ir_number(b->module, value->type, 0));
}

IrValue *ir_trip_count(IrBuilder *b, IrValue *first, IrValue *last, IrValue *step)
{
    IrValue *reach = ir_is_integer_constant(step, -1)
                         ? ir_add_constant(b, ir_sub(b, first, last), 1)
                         : ir_binary(b, OP_DIV, ir_add(b, ir_sub(b, last, first), step), step);
    return ir_not_negative(b, reach);
}

IrValue *ir_local(IrBuilder *b, int64_t size, IrFlags flags)
{
    IrOp *op = ir_build(b, OP_LOCAL, NULL, 0);
    op->immediate = size;
    op->flags = flags;
    return ir_add_result(op, ir_type(IR_PTR));
}

IrValue *ir_offset(IrBuilder *b, IrValue *address, IrValue *bytes)
{
    return ir_finish(ir_build(b, OP_OFFSET, IR_VALUES(address, bytes)), ir_type(IR_PTR));
}

IrValue *ir_load(IrBuilder *b, IrValue *address, IrType type, IrFlags flags)
{
    IrOp *op = ir_build(b, OP_LOAD, &address, 1);
    op->flags = flags;
    return ir_finish(op, type);
}

IrOp *ir_store(IrBuilder *b, IrValue *value, IrValue *address)
{
    return ir_build(b, OP_STORE, IR_VALUES(value, address));
}

IrOp *ir_copy(IrBuilder *b, IrValue *destination, IrValue *source, IrValue *size)
{
    return ir_build(b, OP_COPY, IR_VALUES(destination, source, size));
}

IrOp *ir_fill(IrBuilder *b, IrValue *destination, int byte, IrValue *size)
{
    return ir_build(b, OP_FILL, IR_VALUES(destination, ir_integer(b->module, ir_type(IR_I8), byte), size));
}

IrValue *ir_descriptor_load(IrBuilder *b, IrValue *address, DescriptorForm form, IrType type, IrFlags flags,
                            const char *name)
{
    IrOp *op = ir_build(b, OP_DESCRIPTOR_LOAD, &address, 1);
    op->immediate = form;
    op->flags = flags;
    op->name = name;
    return ir_add_result(op, type);
}

IrOp *ir_descriptor_store(IrBuilder *b, IrValue *ref, IrValue *address, DescriptorForm form)
{
    IrOp *op = ir_build(b, OP_DESCRIPTOR_STORE, IR_VALUES(ref, address));
    op->immediate = form;
    return op;
}

IrValue *ir_is_null(IrBuilder *b, IrValue *pointer_or_ref)
{
    if (is_never_null(pointer_or_ref))
        return ir_bool(b, false);
    IrValue *address = pointer_or_ref->type.kind == IR_REF ? ir_ref_base(b, pointer_or_ref) : pointer_or_ref;
    return ir_binary(b, OP_EQ, address, ir_null(b->module, ir_type(IR_PTR)));
}

void ir_assume(IrBuilder *b, IrValue *condition)
{
    if (!ir_is_constant(condition))
        ir_build(b, OP_ASSUME, &condition, 1);
}

void ir_remark(IrBuilder *b, const char *what, const char *why)
{
    IrOp *op = ir_build(b, OP_REMARK, NULL, 0);
    op->name = what;
    op->text = why;
}
