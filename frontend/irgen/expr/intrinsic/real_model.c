/* Functions of a real's representation: those of the model (F2018 16.4), and those of IEEE_ARITHMETIC. */
#include "abi/runtime/intrinsics.h"
#include "frontend/irgen/expr/intrinsic/recipe.h"

#include <math.h>

static IrValue *real_like(const Call *call, const IrValue *x, Quad value)
{
    return ir_wide_real(call->g->module, x->type, value);
}

static IrValue *binary_with_integer(const Call *call, IrOpcode opcode, IrValue *bits, Int128 integer)
{
    return ir_binary(call->b, opcode, bits, ir_wide_integer(call->g->module, bits->type, integer));
}

/* In an interchange format. An f80 is laid out as an f128, whose exponents it shares, without its leading bit. */
static IrValue *bits_of(const Call *call, IrValue *x)
{
    IrValue *bits = ir_bitcast(call->b, x, ir_integer_type(ir_type_size(x->type)));
    if (x->type.kind != IR_F80)
        return bits;
    int extended = real_model(EXTENDED_KIND)->digits, quad = real_model(WIDEST_KIND)->digits;
    IrValue *sign_and_exponent = binary_with_integer(call, OP_LSHR, bits, extended);
    IrValue *fraction = binary_with_integer(call, OP_AND, bits, INT64_MAX);
    return ir_binary(call->b, OP_OR, binary_with_integer(call, OP_SHL, sign_and_exponent, quad - 1),
                     binary_with_integer(call, OP_SHL, fraction, quad - extended));
}

/* ---- Tests. Those on the bits raise no exception for a NaN. */

static Int128 magnitude_bits(const IrValue *x)
{
    return largest_integer((int)ir_type_size(x->type));
}

static Int128 smallest_normal_bits(const IrValue *x)
{
    return (Int128)1 << (real_model((int)ir_type_size(x->type))->digits - 1);
}

static Int128 infinity_bits(const IrValue *x)
{
    return magnitude_bits(x) - (smallest_normal_bits(x) - 1);
}

static IrValue *compare_magnitude(const Call *call, IrValue *x, IrOpcode comparison, Int128 bits)
{
    return binary_with_integer(call, comparison, binary_with_integer(call, OP_AND, bits_of(call, x), magnitude_bits(x)),
                               bits);
}

static IrValue *is_finite(const Call *call, IrValue *x)
{
    return compare_magnitude(call, x, OP_LT, infinity_bits(x));
}

/* The comparison is quicker, but signals for a signaling NaN. */
static IrValue *is_nan(const Call *call, IrValue *x)
{
    return call->g->options->float_traps ? compare_magnitude(call, x, OP_GT, infinity_bits(x))
                                         : ir_binary(call->b, OP_NE, x, x);
}

static IrValue *has_sign_bit(const Call *call, IrValue *x)
{
    IrValue *bits = bits_of(call, x);
    return ir_binary(call->b, OP_LT, bits, number_like(call, bits, 0));
}

/* ---- The model */

IrValue *gen_exponent(const Call *call)
{
    return call_for_reals(call, RUNTIME_FOR_REALS(situ_exponent), IR_VALUES(runtime_real(call, 0)));
}

IrValue *gen_fraction(const Call *call)
{
    return call_for_reals(call, RUNTIME_FOR_REALS(situ_fraction), IR_VALUES(runtime_real(call, 0)));
}

static IrValue *scale_by_second_argument(const Call *call, IrValue *x)
{
    IrValue *power = scalar_argument(call, 1);
    if (ir_is_wide(power->type))
        power = binary_with_integer(call, OP_MAX, binary_with_integer(call, OP_MIN, power, INT64_MAX), INT64_MIN);
    return call_for_reals(call, RUNTIME_FOR_REALS(situ_scale), IR_VALUES(x, ir_to_index(call->b, power)));
}

IrValue *gen_scale(const Call *call)
{
    return scale_by_second_argument(call, runtime_real(call, 0));
}

IrValue *gen_set_exponent(const Call *call)
{
    return scale_by_second_argument(call, gen_fraction(call));
}

IrValue *gen_rrspacing(const Call *call)
{
    IrValue *fraction = ir_unary(call->b, OP_ABS, gen_fraction(call));
    int digits = real_model(call->expr->type.kind)->digits;
    return ir_mul(call->b, fraction, real_like(call, fraction, ldexp(1, digits)));
}

IrValue *gen_spacing(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *x = scalar_argument(call, 0);
    Quad epsilon = real_epsilon(call->expr->type.kind), tiny = smallest_normal_real(call->expr->type.kind);
    IrValue *power = binary_with_integer(call, OP_AND, bits_of(call, x), infinity_bits(x));
    power = ir_convert(b, ir_bitcast(b, power, ir_real_type((int)ir_type_size(x->type))), x->type, 0);
    power = ir_binary(b, OP_MAX, power, real_like(call, x, tiny / epsilon));
    IrValue *spacing = ir_mul(b, power, real_like(call, x, epsilon));
    return ir_select(b, is_finite(call, x), spacing, real_like(call, x, NAN));
}

static IrValue *with_sign_of_second_argument(const Call *call, IrValue *magnitude)
{
    IrValue *sign = scalar_argument(call, 1);
    if (!ir_types_match(sign->type, magnitude->type)) /* a conversion may signal */
        sign =
            ir_select(call->b, has_sign_bit(call, sign), real_like(call, magnitude, -1), real_like(call, magnitude, 1));
    return ir_math(call->b, "copysign", IR_VALUES(magnitude, sign));
}

IrValue *gen_nearest(const Call *call)
{
    IrValue *x = scalar_argument(call, 0);
    return ir_math(call->b, "nextafter",
                   IR_VALUES(x, with_sign_of_second_argument(call, real_like(call, x, INFINITY))));
}

/* ---- IEEE_ARITHMETIC */

IrValue *gen_copy_sign(const Call *call)
{
    return with_sign_of_second_argument(call, scalar_argument(call, 0));
}

IrValue *gen_is_finite(const Call *call)
{
    return is_finite(call, scalar_argument(call, 0));
}

IrValue *gen_is_nan(const Call *call)
{
    return is_nan(call, scalar_argument(call, 0));
}

IrValue *gen_is_negative(const Call *call)
{
    IrValue *x = scalar_argument(call, 0);
    IrValue *is_number = ir_not(call->b, is_nan(call, x));
    return ir_binary(call->b, OP_AND, is_number, has_sign_bit(call, x));
}

IrValue *gen_signbit(const Call *call)
{
    return has_sign_bit(call, scalar_argument(call, 0));
}

/* Zero counts as normal. */
IrValue *gen_is_normal(const Call *call)
{
    IrValue *x = scalar_argument(call, 0);
    IrValue *is_zero = compare_magnitude(call, x, OP_EQ, 0);
    IrValue *is_not_subnormal =
        ir_binary(call->b, OP_OR, is_zero, compare_magnitude(call, x, OP_GE, smallest_normal_bits(x)));
    return ir_binary(call->b, OP_AND, is_not_subnormal, is_finite(call, x));
}

IrValue *gen_unordered(const Call *call)
{
    IrValue *first = gen_is_nan(call);
    return ir_binary(call->b, OP_OR, first, is_nan(call, scalar_argument(call, 1)));
}

static IrValue *class_code(const Call *call, IeeeClass class)
{
    return ir_integer(call->g->module, ir_type(IR_I32), class);
}

IrValue *gen_ieee_class(const Call *call)
{
    IrValue *x = scalar_argument(call, 0);
    Int128 normal = smallest_normal_bits(x), infinity = infinity_bits(x);
    const struct {
        Int128 least_magnitude;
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

static IrValue *table_of_classes(const Call *call, const RealModel *model)
{
    Quad subnormal = smallest_normal_real(model->kind) / 2;
    const Quad values[] = {0, NAN, NAN, -INFINITY, -42, -subnormal, -0.0, 0, subnormal, 42, INFINITY};
    unsigned char bytes[sizeof values] = {0};
    for (int i = 0; i < COUNT_OF(values); i++)
        store_real(&bytes[i * model->size], model->kind, values[i]);
    /* The first bit of the fraction makes a NaN quiet. Another takes its place. */
    for (int bit = model->digits - 3; bit < model->digits - 1; bit++)
        bytes[IEEE_SIGNALING_NAN * model->size + bit / 8] ^= 1 << bit % 8;
    return ir_constant_bytes(call->g->module, bytes, COUNT_OF(values) * model->size);
}

/* The value comes from a table, which keeps the bits of a signaling NaN. */
IrValue *gen_ieee_value(const Call *call)
{
    IrBuilder *b = call->b;
    IrType type = stored_type(call->expr->type);
    IrValue *table = table_of_classes(call, real_model(call->expr->type.kind));
    IrValue *class = value_scalar(call->g, value_argument(call, 1), intrinsic_type(TYPE_INTEGER, 4));
    IrValue *offset = ir_mul(b, ir_to_index(b, class), ir_index(b, ir_type_size(type)));
    return ir_load(b, ir_offset(b, table, offset), type, 0);
}
