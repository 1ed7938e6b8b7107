/* Address arithmetic: the ops that make refs, take them apart, and find their elements. */
#include "ir/builder.h"
#include "lower/lowering.h"

/* An address that is accessed lies inside its object. One that is only compared or passed on, such as the start of an
 * empty section, need not. */
static bool is_only_accessed(const IrValue *address)
{
    for (const IrUse *use = address->uses; use; use = use->next) {
        IrOpcode opcode = use->user->opcode;
        bool is_store = opcode == OP_STORE || opcode == OP_DESCRIPTOR_STORE;
        bool is_field = opcode == OP_OFFSET && ir_operand(use->user, 1)->kind == VALUE_INTEGER &&
                        ir_operand(use->user, 1)->integer >= 0 && address->op->opcode == OP_ELEMENT &&
                        is_only_accessed(ir_result(use->user));
        if (!(opcode == OP_LOAD || opcode == OP_DESCRIPTOR_LOAD || (is_store && ir_use_index(use) == 1) || is_field))
            return false;
    }
    return true;
}

static LLVMValueRef advance(Lowering *l, LLVMValueRef address, LLVMValueRef position, LLVMValueRef stride,
                            bool in_bounds)
{
    if (LLVMIsAConstantInt(position) && LLVMIsNull(position))
        return address;
    if (LLVMIsAConstantInt(stride) && LLVMConstIntGetSExtValue(stride) > 0) {
        LLVMTypeRef step = LLVMArrayType2(l->i8, LLVMConstIntGetZExtValue(stride));
        return (in_bounds ? LLVMBuildInBoundsGEP2 : LLVMBuildGEP2)(l->builder, step, address, &position, 1, "");
    }
    LLVMValueRef bytes = (in_bounds ? LLVMBuildNSWMul : LLVMBuildMul)(l->builder, position, stride, "");
    return byte_offset(l, address, bytes, in_bounds);
}

/* As in `p(list(k))`: a loaded subscript, less a lower bound that is known only at run time. */
static bool is_indirect(IrValue *position)
{
    const IrOp *difference = ir_defined_by(position, OP_SUB);
    if (!difference || !ir_defined_by(ir_operand(difference, 1), OP_REF_LOWER))
        return false;
    IrValue *subscript = ir_operand(difference, 0);
    if (ir_defined_by(subscript, OP_CONVERT))
        subscript = ir_operand(subscript->op, 0);
    const IrOp *load = ir_defined_by(subscript, OP_LOAD);
    return load && ir_defined_by(ir_operand(load, 0), OP_ELEMENT);
}

/* LLVM takes a lower bound out of a loop if the subscript counts trips, but not if it is loaded. The terms are read off
 * LLVM's value, since in a vector loop only the op's own operands stand for the lane at hand. */
static LLVMValueRef advance_indirectly(Lowering *l, LLVMValueRef address, LLVMValueRef position, LLVMValueRef stride)
{
    if (LLVMGetInstructionOpcode(position) != LLVMSub)
        return advance(l, address, position, stride, false);
    LLVMValueRef origin = advance(l, address, LLVMBuildNeg(l->builder, LLVMGetOperand(position, 1), ""), stride, false);
    return advance(l, origin, LLVMGetOperand(position, 0), stride, false);
}

/* The first dimension comes last, so that all but one step is invariant in the innermost loop. */
static LLVMValueRef element_address(Lowering *l, const IrOp *op)
{
    Parts ref = operand_parts(l, op, 0);
    bool in_bounds = is_only_accessed(ir_result(op));
    LLVMValueRef address = ref[PART_BASE];
    for (int d = ir_operand(op, 0)->type.rank - 1; d >= 0; d--) {
        LLVMValueRef position = operand(l, op, 1 + d), stride = ref[stride_part(d)];
        address = is_indirect(ir_operand(op, 1 + d)) ? advance_indirectly(l, address, position, stride)
                                                     : advance(l, address, position, stride, in_bounds);
    }
    return address;
}

static void make_section(Lowering *l, const IrOp *op, Parts section)
{
    Parts ref = operand_parts(l, op, 0);
    section[PART_BASE] = ref[PART_BASE];
    section[PART_ELEMENT_SIZE] = ref[PART_ELEMENT_SIZE];
    for (int d = 0, kept = 0; d < ir_operand(op, 0)->type.rank; d++) {
        LLVMValueRef stride = ref[stride_part(d)];
        IrSlice slice = ir_slice_of(op, d);
        section[PART_BASE] = advance(l, section[PART_BASE], *parts_of(l, slice.first), stride, false);
        if (!(op->immediate >> d & 1))
            continue;
        section[lower_part(kept)] = index_constant(l, 1);
        section[extent_part(kept)] = *parts_of(l, slice.count);
        section[stride_part(kept++)] = ir_is_integer_constant(slice.step, 1)
                                           ? stride
                                           : LLVMBuildMul(l->builder, stride, *parts_of(l, slice.step), "");
    }
}

/* A component or new bounds: the same elements, seen differently. */
static void make_view(Lowering *l, const IrOp *op, Parts view)
{
    IrType type = ir_result(op)->type;
    for (int part = 0; part < part_count(type); part++)
        view[part] = operand_parts(l, op, 0)[part];
    for (int d = 0; d < type.rank; d++)
        view[lower_part(d)] = op->opcode == OP_REBOUND ? operand(l, op, 1 + d) : index_constant(l, 1);
    if (op->opcode == OP_COMPONENT) {
        view[PART_BASE] = byte_offset(l, view[PART_BASE], operand(l, op, 1), false);
        view[PART_ELEMENT_SIZE] = operand(l, op, 2);
    }
}

static int queried_part(const IrOp *op)
{
    switch (op->opcode) {
    case OP_REF_BASE:
        return PART_BASE;
    case OP_REF_ELEMENT_SIZE:
        return PART_ELEMENT_SIZE;
    case OP_REF_LOWER:
        return lower_part((int)op->immediate);
    case OP_REF_EXTENT:
        return extent_part((int)op->immediate);
    default:
        return stride_part((int)op->immediate);
    }
}

void lower_reference(Lowering *l, const IrOp *op)
{
    LLVMValueRef result[MOST_PARTS] = {0};
    switch (op->opcode) {
    case OP_OFFSET:
        result[0] = byte_offset(l, operand(l, op, 0), operand(l, op, 1),
                                ir_operand(op, 1)->kind == VALUE_INTEGER && is_only_accessed(ir_result(op)));
        break;
    case OP_ELEMENT:
        result[0] = element_address(l, op);
        break;
    case OP_ARRAY_REF:
        for (int part = 0; part < op->operands.count; part++)
            result[part] = operand(l, op, part);
        break;
    case OP_ASSUMED_EXTENT: /* beyond any array, and far from overflow */
        result[0] = index_constant(l, INT64_C(1) << 40);
        break;
    case OP_SECTION:
        make_section(l, op, result);
        break;
    case OP_COMPONENT:
    case OP_REBOUND:
        make_view(l, op, result);
        break;
    default:
        result[0] = operand_parts(l, op, 0)[queried_part(op)];
    }
    define_value(l, ir_result(op), result);
}
