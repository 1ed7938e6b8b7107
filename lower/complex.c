/* Complex arithmetic by Fortran's rules: division reduces its range, and nothing tries to turn a NaN back into an
 * infinity. There are no branches, so loops over it vectorise. */
#include "lower/lowering.h"

#include <math.h>

/* This says which product is fused. Left to choose, LLVM would give one operation several values. */
LLVMValueRef add_product(Lowering *l, const IrOp *op, LLVMOpcode sign, LLVMValueRef term, LLVMValueRef left,
                         LLVMValueRef right)
{
    if (l->has_avx2 && may_contract(l, op)) {
        LLVMValueRef factor = sign == LLVMFSub ? LLVMBuildFNeg(l->builder, left, "") : left;
        return call_intrinsic(l, "llvm.fmuladd", LLVMTypeOf(term), ARGUMENTS(factor, right, term));
    }
    return real_arithmetic(l, op, sign, term, real_arithmetic(l, op, LLVMFMul, left, right));
}

static void multiply(Lowering *l, const IrOp *op, Parts left, Parts right, Parts result)
{
    LLVMValueRef a = left[PART_REAL], b = left[PART_IMAGINARY], c = right[PART_REAL], d = right[PART_IMAGINARY];
    result[PART_REAL] = add_product(l, op, LLVMFSub, real_arithmetic(l, op, LLVMFMul, a, c), b, d);
    result[PART_IMAGINARY] = add_product(l, op, LLVMFAdd, real_arithmetic(l, op, LLVMFMul, a, d), b, c);
}

static LLVMValueRef absolute(Lowering *l, LLVMValueRef value)
{
    return call_real_math(l, "fabs", &value, 1);
}

/* Smith's method: scale by the larger part of the divisor, so that nothing overflows unless the quotient does. */
static void divide(Lowering *l, const IrOp *op, Parts left, Parts right, Parts result)
{
    LLVMBuilderRef builder = l->builder;
    LLVMValueRef a = left[PART_REAL], b = left[PART_IMAGINARY], c = right[PART_REAL], d = right[PART_IMAGINARY];
    LLVMValueRef swap = LLVMBuildFCmp(builder, LLVMRealOLT, absolute(l, c), absolute(l, d), "");
    LLVMValueRef larger = LLVMBuildSelect(builder, swap, d, c, ""), smaller = LLVMBuildSelect(builder, swap, c, d, "");
    LLVMValueRef ratio = LLVMBuildFDiv(builder, smaller, larger, "");
    LLVMValueRef denominator = add_product(l, op, LLVMFAdd, larger, smaller, ratio);

    LLVMValueRef scaled_a = real_arithmetic(l, op, LLVMFMul, a, ratio),
                 scaled_b = real_arithmetic(l, op, LLVMFMul, b, ratio);
    LLVMValueRef real_a = LLVMBuildSelect(builder, swap, scaled_a, a, "");
    LLVMValueRef real_b = LLVMBuildSelect(builder, swap, b, scaled_b, "");
    LLVMValueRef imaginary_b = LLVMBuildSelect(builder, swap, scaled_b, b, "");
    LLVMValueRef imaginary_a = LLVMBuildSelect(builder, swap, a, scaled_a, "");
    result[PART_REAL] = LLVMBuildFDiv(builder, LLVMBuildFAdd(builder, real_a, real_b, ""), denominator, "");
    result[PART_IMAGINARY] =
        LLVMBuildFDiv(builder, LLVMBuildFSub(builder, imaginary_b, imaginary_a, ""), denominator, "");
}

Parts complex_arithmetic(Lowering *l, const IrOp *op, IrOpcode opcode, Parts left, Parts right)
{
    Parts result = new_parts(l, ir_result(op)->type);
    if (opcode == OP_MUL) {
        multiply(l, op, left, right, result);
    } else if (opcode == OP_DIV) {
        divide(l, op, left, right, result);
    } else {
        for (int part = 0; part < 2; part++)
            result[part] = opcode == OP_NEG ? LLVMBuildFNeg(l->builder, left[part], "")
                                            : real_arithmetic(l, op, opcode == OP_ADD ? LLVMFAdd : LLVMFSub, left[part],
                                                              right[part]);
    }
    return result;
}

/* The sum of the squares, scaled by a power of two where it would overflow or underflow. Its steps may still
 * signal, which libm avoids. */
LLVMValueRef complex_magnitude(Lowering *l, const IrOp *op, Parts number)
{
    if (!l->relaxed_arithmetic || ir_is_wide(ir_result(op)->type) || l->traps)
        return call_real_math(l, "hypot", number, 2);
    LLVMBuilderRef b = l->builder;
    LLVMTypeRef type = LLVMTypeOf(number[PART_REAL]);
    bool is_double = LLVMGetTypeKind(type) == LLVMDoubleTypeKind;
    double safe = is_double ? 0x1p450 : 0x1p40, factor = is_double ? 0x1p600 : 0x1p90;
    LLVMValueRef one = LLVMConstReal(type, 1), up = LLVMConstReal(type, factor), down = LLVMConstReal(type, 1 / factor);

    LLVMValueRef size = LLVMBuildFAdd(b, absolute(l, number[PART_REAL]), absolute(l, number[PART_IMAGINARY]), "");
    LLVMValueRef is_large = LLVMBuildFCmp(b, LLVMRealOGT, size, LLVMConstReal(type, safe), "");
    LLVMValueRef is_small = LLVMBuildFCmp(b, LLVMRealOLT, size, LLVMConstReal(type, 1 / safe), "");
    LLVMValueRef scale = LLVMBuildSelect(b, is_large, down, LLVMBuildSelect(b, is_small, up, one, ""), "");
    LLVMValueRef unscale = LLVMBuildSelect(b, is_large, up, LLVMBuildSelect(b, is_small, down, one, ""), "");
    LLVMValueRef x = LLVMBuildFMul(b, number[PART_REAL], scale, ""),
                 y = LLVMBuildFMul(b, number[PART_IMAGINARY], scale, "");
    LLVMValueRef sum = add_product(l, op, LLVMFAdd, LLVMBuildFMul(b, x, x, ""), y, y);
    return LLVMBuildFMul(b, call_real_math(l, "sqrt", &sum, 1), unscale, "");
}

/* From the real functions, which have vector variants. exp(x) may overflow where exp(x)*cos(y) does not, so a large x
 * gives up a part, which is multiplied in last. */
Parts complex_exponential(Lowering *l, const IrOp *op)
{
    LLVMBuilderRef b = l->builder;
    Parts number = operand_parts(l, op, 0), result = new_parts(l, ir_result(op)->type);
    LLVMValueRef x = number[PART_REAL], y = number[PART_IMAGINARY];
    LLVMTypeRef type = LLVMTypeOf(x);
    double part = LLVMGetTypeKind(type) == LLVMDoubleTypeKind ? 700 : 80;
    LLVMValueRef is_large = LLVMBuildFCmp(b, LLVMRealOGT, x, LLVMConstReal(type, part), "");
    LLVMValueRef rest = LLVMBuildSelect(b, is_large, LLVMBuildFSub(b, x, LLVMConstReal(type, part), ""), x, "");
    LLVMValueRef factor = LLVMBuildSelect(b, is_large, LLVMConstReal(type, exp(part)), LLVMConstReal(type, 1), "");
    LLVMValueRef size = call_real_math(l, "exp", &rest, 1);
    for (int i = PART_REAL; i <= PART_IMAGINARY; i++) {
        LLVMValueRef share = call_real_math(l, i == PART_REAL ? "cos" : "sin", &y, 1);
        result[i] = LLVMBuildFMul(b, LLVMBuildFMul(b, size, share, ""), factor, "");
    }
    LLVMValueRef is_real = LLVMBuildFCmp(b, LLVMRealOEQ, y, LLVMConstNull(type), "");
    result[PART_IMAGINARY] = LLVMBuildSelect(b, is_real, y, result[PART_IMAGINARY], "");
    return result;
}
