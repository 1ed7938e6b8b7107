/* Numeric and mathematical functions. All but the rarest are plain operations, which vectorise. */
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/intrinsic/recipe.h"

IrValue *apply_unary_opcode(const Call *call)
{
    IrValue *operand = scalar_argument(call, 0);
    if (call->recipe->opcode != OP_ABS || !traps_overflow(call->g, call->expr->type))
        return ir_unary(call->b, call->recipe->opcode, operand);
    IrValue *negated =
        gen_integer_arithmetic(call->g, OP_SUB, number_like(call, operand, 0), operand, call->expr->type.kind);
    return ir_binary(call->b, OP_MAX, operand, negated);
}

IrValue *apply_binary_math(const Call *call)
{
    IrValue *first = scalar_argument(call, 0);
    return ir_math(call->b, call->recipe->name, IR_VALUES(first, scalar_argument(call, 1)));
}

IrValue *apply_runtime_math(const Call *call)
{
    return call_for_reals(call, call->recipe->runtime, call->recipe->wide_runtime, IR_VALUES(runtime_real(call, 0)));
}

IrValue *gen_bessel(const Call *call)
{
    IrValue *order = gen_index(call->g, argument(call, 0));
    return call_for_reals(call, call->recipe->runtime, call->recipe->wide_runtime,
                          IR_VALUES(order, runtime_real(call, 1)));
}

IrValue *gen_cmplx(const Call *call)
{
    const Symbol *y = expr_whole_symbol(argument(call, 1));
    if (!y || !symbol_has(y, ATTR_OPTIONAL))
        return apply_opcode(call);
    IrValue *x = scalar_argument(call, 0);
    return ir_binary(call->b, OP_COMPLEX, x, optional_scalar(call, 1, number_like(call, x, 0)));
}

IrValue *gen_conjg(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *z = scalar_argument(call, 0);
    IrValue *real = ir_unary(b, OP_REAL_PART, z);
    return ir_binary(b, OP_COMPLEX, real, ir_unary(b, OP_NEG, ir_unary(b, OP_IMAGINARY_PART, z)));
}

IrValue *gen_dim(const Call *call)
{
    IrValue *x = scalar_argument(call, 0);
    IrValue *y = scalar_argument(call, 1);
    IrValue *is_zero = ir_binary(call->b, OP_LE, x, y), *zero = number_like(call, x, 0);
    if (ir_is_integer(x->type))
        return ir_select(call->b, is_zero, zero, ir_binary_with(call->b, OP_SUB, x, y, IR_FLAG(WRAPS)));
    /* A difference that is not wanted must not overflow. */
    x = ir_select(call->b, is_zero, zero, x);
    return ir_sub(call->b, x, ir_select(call->b, is_zero, zero, y));
}

IrValue *gen_sign(const Call *call)
{
    if (call->expr->type.category == TYPE_REAL)
        return apply_binary_math(call);
    IrBuilder *b = call->b;
    IrValue *magnitude = scalar_argument(call, 0);
    IrValue *zero = number_like(call, magnitude, 0);
    IrValue *signs_differ = ir_binary(b, OP_LT, ir_binary(b, OP_XOR, magnitude, scalar_argument(call, 1)), zero);
    return ir_select(b, signs_differ, ir_binary_with(b, OP_SUB, zero, magnitude, IR_FLAG(WRAPS)), magnitude);
}
