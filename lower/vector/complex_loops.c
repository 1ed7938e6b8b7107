/* Vector code for inner loops that multiply complex numbers. LLVM would part the real and imaginary lanes after each
 * load, and join them before each store. Here they stay as they lie in memory, and a real value fills both lanes. */
#include "ir/analysis/loops.h"
#include "ir/analysis/positions.h"
#include "lower/vector/pairs.h"

enum { UNSUITED = 2 };

/* ---- Which loops */

static bool is_floating(const Pairs *p, IrType type)
{
    return type.kind == p->real_type.kind || type.kind == ir_complex_type(p->real_type).kind;
}

/* By how many elements the access moves in each trip: -1, 0 or 1. */
static int step_of(const Pairs *p, const IrOp *access)
{
    int64_t bytes = 0, size = ir_access_size(access);
    if (access->flags || !is_floating(p, accessed_type(access)) || !bytes_per_trip(p->loop, access, &bytes))
        return UNSUITED;
    return bytes == size || bytes == -size || !bytes ? (int)(bytes / size) : UNSUITED;
}

static bool is_lane_arithmetic(const Pairs *p, const IrOp *op)
{
    for (int i = 0; i < op->operands.count; i++)
        if (!is_floating(p, ir_operand(op, i)->type))
            return false;
    return ir_has_trait(op, IR_MAY_OVERFLOW | IR_PARTS) || op->opcode == OP_NEG ||
           (op->opcode == OP_DIV && ir_is_real(ir_result(op)->type)) ||
           (op->opcode == OP_CONVERT && is_floating(p, ir_result(op)->type));
}

static const IrOp *first_complex_product(const IrOp *loop)
{
    IR_EACH_OP (op, loop->regions[0])
        if (op->opcode == OP_MUL && ir_is_complex(ir_result(op)->type) && !ir_is_wide(ir_result(op)->type))
            return op;
    return NULL;
}

static bool suits(const Pairs *p, const IrOp *op)
{
    if (op->opcode == OP_LOAD)
        return step_of(p, op) != UNSUITED;
    if (op->opcode == OP_STORE)
        return step_of(p, op) % UNSUITED && ir_is_complex(accessed_type(op));
    return ir_has_trait(op, IR_DEBUG | IR_TERMINATOR) || serves_addresses(op) || is_lane_arithmetic(p, op);
}

/* ---- One vector of trips. The context holds the values that differ from trip to trip. */

static LLVMValueRef vector_of(const Pairs *p, const IrValue *value)
{
    return pointer_map_get(p->context, value)
               ?: repeat_pair(p, parts_of(p->l, value)[0], parts_of(p->l, value)[ir_is_complex(value->type)]);
}

static LLVMValueRef part_twice(const Pairs *p, LLVMValueRef vector, int part)
{
    return mix_lanes(p, vector, part, vector, part);
}

/* The same products as in scalar code, fused in the same way. */
static LLVMValueRef multiply(const Pairs *p, const IrOp *op, LLVMValueRef left, LLVMValueRef right)
{
    Lowering *l = p->l;
    LLVMValueRef by_real = real_arithmetic(l, op, LLVMFMul, part_twice(p, left, PART_REAL), right);
    LLVMValueRef imaginary = part_twice(p, left, PART_IMAGINARY);
    LLVMValueRef with_signs = mix_lanes(p, LLVMBuildFNeg(l->builder, imaginary, ""), 0, imaginary, 1);
    return add_product(l, op, LLVMFAdd, by_real, with_signs, mix_lanes(p, right, 1, right, 0));
}

static LLVMValueRef compute(const Pairs *p, const IrOp *op)
{
    LLVMValueRef left = vector_of(p, ir_operand(op, 0)), right = vector_of(p, ir_last_operand(op));
    bool is_complex = ir_is_complex(ir_result(op)->type);
    switch (op->opcode) {
    case OP_NEG:
        return LLVMBuildFNeg(p->l->builder, left, "");
    case OP_COMPLEX:
        return mix_lanes(p, left, 0, right, 1);
    case OP_CONVERT:
        if (ir_result(op)->type.kind == ir_operand(op, 0)->type.kind)
            return left;
        return is_complex ? mix_lanes(p, left, 0, LLVMConstNull(LLVMTypeOf(left)), 1) : part_twice(p, left, PART_REAL);
    case OP_REAL_PART:
    case OP_IMAGINARY_PART:
        return part_twice(p, left, op->opcode == OP_REAL_PART ? PART_REAL : PART_IMAGINARY);
    default:
        return op->opcode == OP_MUL && is_complex ? multiply(p, op, left, right)
                                                  : real_arithmetic(p->l, op, real_opcode(op->opcode), left, right);
    }
}

static void lower_trips(Pairs *p)
{
    Lowering *l = p->l;
    PointerMap vectors = {0};
    p->context = &vectors;
    IR_EACH_OP (op, p->loop->regions[0]) {
        set_source_location(l, op->source);
        int step = ir_has_trait(op, IR_READS | IR_WRITES) ? step_of(p, op) * (1 + ir_is_complex(accessed_type(op))) : 0;
        if (op->opcode == OP_STORE)
            store_pairs(p, vector_of(p, ir_operand(op, 0)), operand(l, op, 1), step);
        else if (ir_has_trait(op, IR_DEBUG | IR_TERMINATOR))
            continue;
        else if (serves_addresses(op) || (op->opcode == OP_LOAD && !step))
            lower_op(l, op);
        else
            pointer_map_put(l->arena, &vectors, ir_result(op),
                            step ? load_pairs(p, operand(l, op, 0), step) : compute(p, op));
    }
    p->context = NULL;
}

bool lower_complex_loop(Lowering *l, const IrOp *loop)
{
    const IrOp *product = may_run_in_pairs(l, loop) ? first_complex_product(loop) : NULL;
    if (!product || op_count(loop) > LONGEST_PAIRED_BODY)
        return false;
    Pairs pairs = {l, loop, ir_part_type(ir_result(product)->type), .lower_trips = lower_trips};
    IR_EACH_OP (op, loop->regions[0])
        if (!suits(&pairs, op))
            return false;
    lower_in_pairs(&pairs, true);
    return true;
}
