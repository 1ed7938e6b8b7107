/* Loads and stores: of numbers, of bytes, and of refs as descriptors. */
#include "lower/lowering.h"

static int64_t part_offset(IrType type, int part)
{
    if (type.kind != IR_REF)
        return part * ir_type_size(type) / 2;
    if (part < lower_part(0))
        return descriptor_field_offset(part == PART_BASE ? FIELD_BASE : FIELD_ELEMENT_SIZE, 0);
    int index = part - lower_part(0);
    return descriptor_field_offset(FIELD_LOWER + index % 3, index / 3);
}

/* A ref that no op loads or stores has the smallest form for its type. */
static bool is_bare_address(IrType type, const IrOp *access)
{
    return type.kind == IR_REF && (access ? access->immediate : ir_descriptor_form(type)) == DESCRIPTOR_ADDRESS;
}

static bool follows_from_type(IrType type, int part)
{
    if (type.kind != IR_REF || part == PART_BASE)
        return false;
    if (part == PART_ELEMENT_SIZE)
        return type.element_size != IR_DYNAMIC_SIZE;
    return type.contiguous && part == stride_part((part - lower_part(0)) / 3);
}

static LLVMValueRef described(Lowering *l, LLVMValueRef instruction, const IrOp *access, IrType type)
{
    if (ir_is_wide(type)) /* the records and buffers that passes lay out are aligned only for narrower types */
        LLVMSetAlignment(instruction, sizeof(int64_t));
    if (access && (access->flags & IR_FLAG(PUNNED))) /* it may be in the middle of a string */
        LLVMSetAlignment(instruction, 1);
    if (access && (access->flags & IR_FLAG(VOLATILE)))
        LLVMSetVolatile(instruction, true);
    else if (access && l->optimizes)
        describe_access(l, instruction, access, type);
    return instruction;
}

Parts load_parts(Lowering *l, IrType type, LLVMValueRef address, const IrOp *access)
{
    if (is_bare_address(type, access) && type.element_size == IR_DYNAMIC_SIZE)
        type.element_size = 0;
    Parts parts = new_parts(l, type);
    for (int part = 0; part < part_count(type); part++) {
        if (follows_from_type(type, part))
            continue;
        LLVMValueRef field = field_address(l, address, part_offset(type, part));
        parts[part] = described(l, LLVMBuildLoad2(l->builder, part_type(l, type, part), field, ""), access, type);
    }
    if (type.kind == IR_REF)
        complete_ref(l, type, parts);
    return parts;
}

void store_parts(Lowering *l, IrType type, Parts parts, LLVMValueRef address, const IrOp *access)
{
    int count = is_bare_address(type, access) ? 1 : part_count(type);
    for (int part = 0; part < count; part++) {
        LLVMValueRef field = field_address(l, address, part_offset(type, part));
        described(l, LLVMBuildStore(l->builder, parts[part], field), access, type);
    }
    if (type.kind == IR_REF && !is_bare_address(type, access)) {
        LLVMValueRef field = field_address(l, address, descriptor_field_offset(FIELD_RANK, 0));
        described(l, LLVMBuildStore(l->builder, LLVMConstInt(l->i8, (uint64_t)type.rank, false), field), access, type);
    }
}

LLVMValueRef copy_to_frame(Lowering *l, IrType type, Parts parts)
{
    LLVMValueRef slot = stack_slot(l, ir_type_size(type));
    store_parts(l, type, parts, slot, NULL);
    return slot;
}

static void copy_or_fill(Lowering *l, const IrOp *op)
{
    enum { IS_VOLATILE_ARGUMENT = 3 };
    LLVMValueRef destination = operand(l, op, 0), source = operand(l, op, 1), size = operand(l, op, 2);
    LLVMValueRef call = op->opcode == OP_COPY ? LLVMBuildMemMove(l->builder, destination, 1, source, 1, size)
                                              : LLVMBuildMemSet(l->builder, destination, source, size, 1);
    if (op->flags & IR_FLAG(VOLATILE))
        LLVMSetOperand(call, IS_VOLATILE_ARGUMENT, LLVMConstAllOnes(l->i1));
}

void lower_memory_access(Lowering *l, const IrOp *op)
{
    switch (op->opcode) {
    case OP_LOAD:
    case OP_DESCRIPTOR_LOAD:
        l->values[ir_result(op)->id] = load_parts(l, ir_result(op)->type, operand(l, op, 0), op);
        break;
    case OP_STORE:
    case OP_DESCRIPTOR_STORE:
        store_parts(l, ir_operand(op, 0)->type, operand_parts(l, op, 0), operand(l, op, 1), op);
        break;
    default:
        copy_or_fill(l, op);
    }
}
