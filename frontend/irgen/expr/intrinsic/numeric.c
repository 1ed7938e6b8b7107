/* Numeric and mathematical functions. All but the rarest are plain operations, which vectorise. */
#include "abi/runtime/intrinsics.h"
#include "frontend/irgen/expr/intrinsic/recipe.h"

static IrValue *apply_unary_opcode(const Call *call)
{
    return ir_unary(call->b, call->recipe->opcode, scalar_argument(call, 0));
}

static IrValue *apply_binary_math(const Call *call)
{
    IrValue *first = scalar_argument(call, 0);
    return ir_math(call->b, call->recipe->name, IR_VALUES(first, scalar_argument(call, 1)));
}

static IrValue *apply_runtime_math(const Call *call)
{
    return call_for_reals(call, call->recipe->runtime, call->recipe->wide_runtime, IR_VALUES(runtime_real(call, 0)));
}

static IrValue *gen_bessel(const Call *call)
{
    IrValue *order = gen_index(call->g, argument(call, 0));
    return call_for_reals(call, call->recipe->runtime, call->recipe->wide_runtime,
                          IR_VALUES(order, runtime_real(call, 1)));
}

static IrValue *gen_cmplx(const Call *call)
{
    const Symbol *y = expr_whole_symbol(argument(call, 1));
    if (!y || !symbol_has(y, ATTR_OPTIONAL))
        return apply_opcode(call);
    IrValue *x = scalar_argument(call, 0);
    return ir_binary(call->b, OP_COMPLEX, x, optional_scalar(call, 1, number_like(call, x, 0)));
}

static IrValue *gen_conjg(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *z = scalar_argument(call, 0);
    IrValue *real = ir_unary(b, OP_REAL_PART, z);
    return ir_binary(b, OP_COMPLEX, real, ir_unary(b, OP_NEG, ir_unary(b, OP_IMAGINARY_PART, z)));
}

static IrValue *gen_dim(const Call *call)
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

static IrValue *gen_sign(const Call *call)
{
    if (call->expr->type.category == TYPE_REAL)
        return apply_binary_math(call);
    IrBuilder *b = call->b;
    IrValue *magnitude = scalar_argument(call, 0);
    IrValue *zero = number_like(call, magnitude, 0);
    IrValue *signs_differ = ir_binary(b, OP_LT, ir_binary(b, OP_XOR, magnitude, scalar_argument(call, 1)), zero);
    return ir_select(b, signs_differ, ir_binary_with(b, OP_SUB, zero, magnitude, IR_FLAG(WRAPS)), magnitude);
}

/* clang-format off */
const RecipeTable numeric_recipes = {
    [INTRINSIC_ABS] = {apply_unary_opcode, .opcode = OP_ABS},
    [INTRINSIC_AIMAG] = {apply_unary_opcode, .opcode = OP_IMAGINARY_PART},
    [INTRINSIC_CMPLX] = {gen_cmplx, .opcode = OP_COMPLEX},
    [INTRINSIC_CONJG] = {.scalar = gen_conjg},
    [INTRINSIC_DIM] = {.scalar = gen_dim},
    [INTRINSIC_MOD] = {apply_opcode, .opcode = OP_REM},
    [INTRINSIC_MODULO] = {apply_opcode, .opcode = OP_MODULO},
    [INTRINSIC_SIGN] = {gen_sign, .name = "copysign"},

    [INTRINSIC_ACOS] = {apply_math, .name = "acos"},
    [INTRINSIC_ACOSH] = {apply_math, .name = "acosh"},
    [INTRINSIC_AINT] = {apply_math, .name = "trunc"},
    [INTRINSIC_ANINT] = {apply_math, .name = "round"},
    [INTRINSIC_ASIN] = {apply_math, .name = "asin"},
    [INTRINSIC_ASINH] = {apply_math, .name = "asinh"},
    [INTRINSIC_ATAN] = {apply_math, .name = "atan"},
    [INTRINSIC_ATANH] = {apply_math, .name = "atanh"},
    [INTRINSIC_BESSEL_J0] = {apply_math, .name = "j0"},
    [INTRINSIC_BESSEL_J1] = {apply_math, .name = "j1"},
    [INTRINSIC_BESSEL_Y0] = {apply_math, .name = "y0"},
    [INTRINSIC_BESSEL_Y1] = {apply_math, .name = "y1"},
    [INTRINSIC_CEILING] = {apply_math, .name = "ceil"},
    [INTRINSIC_COS] = {apply_math, .name = "cos"},
    [INTRINSIC_COSH] = {apply_math, .name = "cosh"},
    [INTRINSIC_ERF] = {apply_math, .name = "erf"},
    [INTRINSIC_ERFC] = {apply_math, .name = "erfc"},
    [INTRINSIC_EXP] = {apply_math, .name = "exp"},
    [INTRINSIC_FLOOR] = {apply_math, .name = "floor"},
    [INTRINSIC_GAMMA] = {apply_math, .name = "tgamma"},
    [INTRINSIC_LOG] = {apply_math, .name = "log"},
    [INTRINSIC_LOG10] = {apply_math, .name = "log10"},
    [INTRINSIC_LOG_GAMMA] = {apply_math, .name = "lgamma"},
    [INTRINSIC_NINT] = {apply_math, .name = "round"},
    [INTRINSIC_SIN] = {apply_math, .name = "sin"},
    [INTRINSIC_SINH] = {apply_math, .name = "sinh"},
    [INTRINSIC_SQRT] = {apply_math, .name = "sqrt"},
    [INTRINSIC_TAN] = {apply_math, .name = "tan"},
    [INTRINSIC_TANH] = {apply_math, .name = "tanh"},
    [INTRINSIC_ATAN2] = {apply_binary_math, .name = "atan2"},
    [INTRINSIC_HYPOT] = {apply_binary_math, .name = "hypot"},

    [INTRINSIC_BESSEL_JN] = {gen_bessel, .runtime = RUNTIME_FOR_REALS(situ_bessel_jn)},
    [INTRINSIC_BESSEL_YN] = {gen_bessel, .runtime = RUNTIME_FOR_REALS(situ_bessel_yn)},
    [INTRINSIC_COSD] = {apply_runtime_math, .runtime = RUNTIME_FOR_REALS(situ_cosd)},
    [INTRINSIC_ERFC_SCALED] = {apply_runtime_math, .runtime = RUNTIME_FOR_REALS(situ_erfc_scaled)},
    [INTRINSIC_SIND] = {apply_runtime_math, .runtime = RUNTIME_FOR_REALS(situ_sind)},
    [INTRINSIC_TAND] = {apply_runtime_math, .runtime = RUNTIME_FOR_REALS(situ_tand)},
};
/* clang-format on */
