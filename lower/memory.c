/* Loads and stores: of numbers, of bytes, and of refs as descriptors. */
#include "lower/lowering.h"

static int64_t part_offset(IrType type, int part)
{
    if (type.kind != IR_REF)
        return part * ir_type_size(type) / 2;
    if (part < lower_part(0))
        return part == PART_BASE ? offsetof(SituDescriptor, base) : offsetof(SituDescriptor, element_size);
    return (int64_t)(offsetof(SituDescriptor, dimensions) + (size_t)(part - lower_part(0)) * sizeof(ptrdiff_t));
}

static bool is_bare_address(IrType type)
{
    return type.kind == IR_REF && type.rank == 0 && type.element_size != IR_DYNAMIC_SIZE;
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
    int count = is_bare_address(type) ? 1 : part_count(type);
    for (int part = 0; part < count; part++) {
        LLVMValueRef field = field_address(l, address, part_offset(type, part));
        described(l, LLVMBuildStore(l->builder, parts[part], field), access, type);
    }
    if (type.kind == IR_REF && !is_bare_address(type)) {
        LLVMValueRef field = field_address(l, address, offsetof(SituDescriptor, rank));
        described(l, LLVMBuildStore(l->builder, LLVMConstInt(l->i8, (uint64_t)type.rank, false), field), access, type);
    }
}

LLVMValueRef copy_to_frame(Lowering *l, IrType type, Parts parts)
{
    LLVMValueRef slot = stack_slot(l, ir_type_size(type));
    store_parts(l, type, parts, slot, NULL);
    return slot;
}

/* A descriptor's layout is that of the variable, whatever is known about the value. */
static IrType stored_layout(const IrOp *store)
{
    IrType type = ir_operand(store, 0)->type;
    if (store->opcode == OP_DESCRIPTOR_STORE && type.rank == 0 && store->immediate)
        type.element_size = store->immediate == sizeof(void *) ? 0 : IR_DYNAMIC_SIZE;
    return type;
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
        store_parts(l, stored_layout(op), operand_parts(l, op, 0), operand(l, op, 1), op);
        break;
    default:
        copy_or_fill(l, op);
    }
}
