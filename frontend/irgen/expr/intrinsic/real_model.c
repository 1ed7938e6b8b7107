/* Functions of a real's representation: those of the model (F2018 16.4), and those of IEEE_ARITHMETIC. */
#include "frontend/irgen/expr/intrinsic/recipe.h"

#include <float.h>
#include <math.h>

static const RuntimeFunction exponent_of = {"situ_exponent", IR_I32, "v", 0};
static const RuntimeFunction fraction_of = {"situ_fraction", IR_F64, "v", 0};
static const RuntimeFunction scaled_by = {"situ_scale", IR_F64, "vv", 0};

typedef struct {
    int digits;
    double tiny, epsilon;
    int64_t infinity_bits;
} Model;

static Model model_of(IrType type)
{
    if (type.kind == IR_F32)
        return (Model){FLT_MANT_DIG, FLT_MIN, FLT_EPSILON, 0x7f800000};
    return (Model){DBL_MANT_DIG, DBL_MIN, DBL_EPSILON, 0x7ff0000000000000};
}

static IrValue *real_like(const Call *call, const IrValue *x, double value)
{
    return ir_real(call->g->module, x->type, value);
}

static IrValue *bits_of(const Call *call, IrValue *x)
{
    return ir_bitcast(call->b, x, ir_integer_type(ir_type_size(x->type)));
}

static IrValue *masked_bits(const Call *call, IrValue *x, int64_t mask)
{
    IrValue *bits = bits_of(call, x);
    return ir_binary(call->b, OP_AND, bits, number_like(call, bits, mask));
}

/* ---- Tests. Those on the bits raise no exception for a NaN. */

static int64_t smallest_normal_bits(const IrValue *x)
{
    return INT64_C(1) << (model_of(x->type).digits - 1);
}

static IrValue *compare_magnitude(const Call *call, IrValue *x, IrOpcode comparison, int64_t bits)
{
    IrValue *magnitude = masked_bits(call, x, model_of(x->type).infinity_bits | (smallest_normal_bits(x) - 1));
    return ir_binary(call->b, comparison, magnitude, number_like(call, magnitude, bits));
}

static IrValue *is_finite(const Call *call, IrValue *x)
{
    return compare_magnitude(call, x, OP_LT, model_of(x->type).infinity_bits);
}

static IrValue *is_nan(const Call *call, IrValue *x)
{
    return ir_binary(call->b, OP_NE, x, x);
}

static IrValue *has_sign_bit(const Call *call, IrValue *x)
{
    IrValue *bits = bits_of(call, x);
    return ir_binary(call->b, OP_LT, bits, number_like(call, bits, 0));
}

/* ---- The model. A real(4) is exact as a double, so the runtime has only those. */

static IrValue *gen_exponent(const Call *call)
{
    return ir_call_runtime(call->b, &exponent_of, IR_VALUES(double_argument(call, 0)));
}

static IrValue *gen_fraction(const Call *call)
{
    return ir_call_runtime(call->b, &fraction_of, IR_VALUES(double_argument(call, 0)));
}

static IrValue *scale_by_second_argument(const Call *call, IrValue *x)
{
    return ir_call_runtime(call->b, &scaled_by, IR_VALUES(x, gen_index(call->g, argument(call, 1))));
}

static IrValue *gen_scale(const Call *call)
{
    return scale_by_second_argument(call, double_argument(call, 0));
}

static IrValue *gen_set_exponent(const Call *call)
{
    return scale_by_second_argument(call, gen_fraction(call));
}

static IrValue *gen_rrspacing(const Call *call)
{
    IrValue *fraction = ir_unary(call->b, OP_ABS, gen_fraction(call));
    int digits = model_of(stored_type(call->expr->type)).digits;
    return ir_mul(call->b, fraction, real_like(call, fraction, ldexp(1, digits)));
}

static IrValue *gen_spacing(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *x = scalar_argument(call, 0);
    Model model = model_of(x->type);
    IrValue *power = ir_bitcast(b, masked_bits(call, x, model.infinity_bits), x->type);
    power = ir_binary(b, OP_MAX, power, real_like(call, x, model.tiny / model.epsilon));
    IrValue *spacing = ir_mul(b, power, real_like(call, x, model.epsilon));
    return ir_select(b, is_finite(call, x), spacing, real_like(call, x, NAN));
}

static IrValue *with_sign_of_second_argument(const Call *call, IrValue *magnitude)
{
    IrValue *sign = ir_convert(call->b, scalar_argument(call, 1), magnitude->type, 0);
    return ir_math(call->b, "copysign", IR_VALUES(magnitude, sign));
}

static IrValue *gen_nearest(const Call *call)
{
    IrValue *x = scalar_argument(call, 0);
    return ir_math(call->b, "nextafter",
                   IR_VALUES(x, with_sign_of_second_argument(call, real_like(call, x, INFINITY))));
}

/* ---- IEEE_ARITHMETIC */

static IrValue *gen_copy_sign(const Call *call)
{
    return with_sign_of_second_argument(call, scalar_argument(call, 0));
}

static IrValue *gen_is_finite(const Call *call)
{
    return is_finite(call, scalar_argument(call, 0));
}

static IrValue *gen_is_nan(const Call *call)
{
    return is_nan(call, scalar_argument(call, 0));
}

static IrValue *gen_is_negative(const Call *call)
{
    IrValue *x = scalar_argument(call, 0);
    IrValue *is_number = ir_not(call->b, is_nan(call, x));
    return ir_binary(call->b, OP_AND, is_number, has_sign_bit(call, x));
}

/* Zero counts as normal. */
static IrValue *gen_is_normal(const Call *call)
{
    IrValue *x = scalar_argument(call, 0);
    IrValue *is_zero = compare_magnitude(call, x, OP_EQ, 0);
    IrValue *is_not_subnormal =
        ir_binary(call->b, OP_OR, is_zero, compare_magnitude(call, x, OP_GE, smallest_normal_bits(x)));
    return ir_binary(call->b, OP_AND, is_not_subnormal, is_finite(call, x));
}

static IrValue *gen_unordered(const Call *call)
{
    IrValue *first = gen_is_nan(call);
    return ir_binary(call->b, OP_OR, first, is_nan(call, scalar_argument(call, 1)));
}

static IrValue *class_code(const Call *call, IeeeClass class)
{
    return ir_integer(call->g->module, ir_type(IR_I32), class);
}

static IrValue *gen_class(const Call *call)
{
    IrValue *x = scalar_argument(call, 0);
    int64_t normal = smallest_normal_bits(x);
    int64_t infinity = model_of(x->type).infinity_bits;
    const struct {
        int64_t least_magnitude;
        IeeeClass negative, positive;
    } ranges[] = {
        {0, IEEE_NEGATIVE_ZERO, IEEE_POSITIVE_ZERO},
        {1, IEEE_NEGATIVE_SUBNORMAL, IEEE_POSITIVE_SUBNORMAL},
        {normal, IEEE_NEGATIVE_NORMAL, IEEE_POSITIVE_NORMAL},
        {infinity, IEEE_NEGATIVE_INF, IEEE_POSITIVE_INF},
        {infinity + 1, IEEE_SIGNALING_NAN, IEEE_SIGNALING_NAN},
        {infinity + normal / 2, IEEE_QUIET_NAN, IEEE_QUIET_NAN},
    };
    IrValue *is_negative = has_sign_bit(call, x);
    IrValue *class = class_code(call, IEEE_OTHER_VALUE);
    for (int i = 0; i < COUNT_OF(ranges); i++) {
        IrValue *candidate =
            ir_select(call->b, is_negative, class_code(call, ranges[i].negative), class_code(call, ranges[i].positive));
        class = ir_select(call->b, compare_magnitude(call, x, OP_GE, ranges[i].least_magnitude), candidate, class);
    }
    return class;
}

/* The value comes from a table, which keeps the bits of a signaling NaN. */
static IrValue *gen_value_of_class(const Call *call)
{
    /* clang-format off */
    static const float singles[] = {0, __builtin_nansf(""), NAN, -INFINITY, -42, -FLT_MIN / 2, -0.0F,
                                    0, FLT_MIN / 2, 42, INFINITY};
    static const double doubles[] = {0, __builtin_nans(""), NAN, -INFINITY, -42, -DBL_MIN / 2, -0.0,
                                     0, DBL_MIN / 2, 42, INFINITY};
    /* clang-format on */
    IrBuilder *b = call->b;
    IrType type = stored_type(call->expr->type);
    IrValue *table = type.kind == IR_F32 ? ir_constant_bytes(call->g->module, singles, sizeof singles)
                                         : ir_constant_bytes(call->g->module, doubles, sizeof doubles);
    IrValue *class = value_scalar(call->g, value_argument(call, 1), intrinsic_type(TYPE_INTEGER, 4));
    IrValue *offset = ir_mul(b, ir_to_index(b, class), ir_index(b, ir_type_size(type)));
    return ir_load(b, ir_offset(b, table, offset), type, 0);
}

const RecipeTable real_model_recipes = {
    [INTRINSIC_EXPONENT] = {.scalar = gen_exponent},
    [INTRINSIC_FRACTION] = {.scalar = gen_fraction},
    [INTRINSIC_NEAREST] = {.scalar = gen_nearest},
    [INTRINSIC_RRSPACING] = {.scalar = gen_rrspacing},
    [INTRINSIC_SCALE] = {.scalar = gen_scale},
    [INTRINSIC_SET_EXPONENT] = {.scalar = gen_set_exponent},
    [INTRINSIC_SPACING] = {.scalar = gen_spacing},

    [INTRINSIC_IEEE_CLASS] = {.scalar = gen_class},
    [INTRINSIC_IEEE_COPY_SIGN] = {.scalar = gen_copy_sign},
    [INTRINSIC_IEEE_IS_FINITE] = {.scalar = gen_is_finite},
    [INTRINSIC_IEEE_IS_NAN] = {.scalar = gen_is_nan},
    [INTRINSIC_IEEE_IS_NEGATIVE] = {.scalar = gen_is_negative},
    [INTRINSIC_IEEE_IS_NORMAL] = {.scalar = gen_is_normal},
    [INTRINSIC_IEEE_UNORDERED] = {.scalar = gen_unordered},
    [INTRINSIC_IEEE_VALUE] = {.scalar = gen_value_of_class},
};
