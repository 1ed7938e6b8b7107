/* Folding of the elemental intrinsics that round, choose between or take apart numbers. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/tree/intrinsic.h"

#include <complex.h>
#include <math.h>

static IntrinsicId id_of(const Element *element)
{
    return element->node->intrinsic.row->id;
}

static Quad real_argument(const Element *element, int position)
{
    return real_part(element->operands[position]->type, element->values[position]);
}

static Scalar real_result(const Element *element, Quad value)
{
    return real_scalar(element->node->type.kind, value);
}

static Scalar operate(Element *element, Operator op, Scalar left, Scalar right)
{
    return scalar_operate(element->arena, op, element->node->type, left, right, &element->fault);
}

static Scalar integer_remainder(Element *element, Int128 value, Int128 period)
{
    if (period == 0)
        element->fault = FAULT_DIVISION_BY_ZERO;
    Int128 rest = period == 0 || period == -1 ? 0 : value % period;
    bool changes_sign = id_of(element) == INTRINSIC_MODULO && rest != 0 && (rest < 0) != (period < 0);
    return (Scalar){.integer = changes_sign ? rest + period : rest};
}

static Scalar fold_integers(Element *element)
{
    Scalar first = element->values[0], zero = {.integer = 0};
    Scalar second = element->count > 1 ? element->values[1] : zero;
    if (id_of(element) == INTRINSIC_MOD || id_of(element) == INTRINSIC_MODULO)
        return integer_remainder(element, first.integer, second.integer);
    if (id_of(element) == INTRINSIC_DIM)
        return first.integer > second.integer ? operate(element, OPERATOR_SUBTRACT, first, second) : zero;
    return (first.integer < 0) == (second.integer < 0) ? first : operate(element, OPERATOR_SUBTRACT, zero, first);
}

static Scalar real_remainder(Element *element, Quad value, Quad period)
{
    if (period == 0)
        element->fault = FAULT_DIVISION_BY_ZERO;
    Quad rest = fmodf128(value, period);
    if (id_of(element) == INTRINSIC_MODULO && rest == 0)
        return real_result(element, __builtin_copysignf128(0, period));
    if (id_of(element) == INTRINSIC_MODULO && (rest < 0) != (period < 0))
        return operate(element, OPERATOR_ADD, real_result(element, rest), element->values[1]);
    return real_result(element, rest);
}

static Scalar complex_magnitude(Element *element)
{
    if (is_wide_floating(element->node->type))
        return fold_wide_function(element);
    double complex z = element->values[0].complex_value;
    return (Scalar){.real = element->node->type.kind == 4 ? cabsf((float complex)z) : cabs(z)};
}

/* ABS, DIM, MOD, MODULO and SIGN, which take integers or reals. */
Scalar fold_ordered(Element *element)
{
    Type type = element->operands[0]->type;
    if (type.category != TYPE_REAL)
        return type.category == TYPE_INTEGER ? fold_integers(element) : complex_magnitude(element);
    Quad first = real_argument(element, 0), second = element->count > 1 ? real_argument(element, 1) : 0;
    switch (id_of(element)) {
    case INTRINSIC_DIM:
        return first <= second ? real_result(element, 0)
                               : operate(element, OPERATOR_SUBTRACT, element->values[0], element->values[1]);
    case INTRINSIC_MOD:
    case INTRINSIC_MODULO:
        return real_remainder(element, first, second);
    default:
        return real_result(element, __builtin_copysignf128(first, second));
    }
}

Scalar fold_complex_parts(Element *element)
{
    Type type = element->operands[0]->type;
    if (id_of(element) == INTRINSIC_CMPLX)
        return complex_scalar(element->arena, type.kind, real_argument(element, 0), real_argument(element, 1));
    if (id_of(element) == INTRINSIC_CONJG)
        return scalar_conjugate(element->arena, type, element->values[0]);
    return real_result(element, imaginary_part(type, element->values[0]));
}

Scalar fold_rounding(Element *element)
{
    static Quad (*const roundings[])(Quad) = {[INTRINSIC_AINT] = truncf128,
                                              [INTRINSIC_ANINT] = roundf128,
                                              [INTRINSIC_CEILING] = ceilf128,
                                              [INTRINSIC_FLOOR] = floorf128,
                                              [INTRINSIC_NINT] = roundf128};
    Quad whole = roundings[id_of(element)](real_argument(element, 0));
    Type type = element->node->type;
    return type.category == TYPE_REAL ? real_result(element, whole)
                                      : real_to_integer(whole, type.kind, &element->fault);
}

/* A NaN loses to any number. */
Scalar fold_extreme(Element *element)
{
    Operator beats = id_of(element) == INTRINSIC_MAX ? OPERATOR_GT : OPERATOR_LT;
    Type type = element->operands[0]->type;
    Scalar best = element->values[0];
    for (int i = 1; i < element->count; i++) {
        if (scalar_compare(beats, element->operands[i]->type, element->values[i], type, best) ||
            scalar_compare(OPERATOR_NE, type, best, type, best)) {
            type = element->operands[i]->type;
            best = element->values[i];
        }
    }
    if (type.category == TYPE_CHARACTER)
        return resize_string(element->arena, best, type.length, element->node->type.length);
    return best;
}

Scalar fold_merge(Element *element)
{
    return element->values[element->values[2].integer ? 0 : 1];
}

static Quad nearest(Element *element, Quad x, Quad direction)
{
    if (direction == 0)
        element->fault = FAULT_DOMAIN;
    float target = __builtin_signbit(direction) ? -INFINITY : INFINITY;
    switch (element->node->type.kind) {
    case 4:
        return nextafterf((float)x, target);
    case 8:
        return nextafter((double)x, target);
    case EXTENDED_KIND:
        return nextafterl((long double)x, target);
    default:
        return nextafterf128(x, target);
    }
}

/* F2018 16.4: x is fraction * 2**exponent, with the fraction from 0.5 up to 1. */
Scalar fold_model(Element *element)
{
    int kind = element->operands[0]->type.kind, digits = real_model(kind)->digits;
    Quad x = real_argument(element, 0);
    bool is_finite = __builtin_isfinite(x);
    int exponent = 0;
    Quad fraction = is_finite ? frexpf128(x, &exponent) : NAN;
    switch (id_of(element)) {
    case INTRINSIC_EXPONENT:
        return (Scalar){.integer = is_finite ? exponent : largest_integer(element->node->type.kind)};
    case INTRINSIC_FRACTION:
        return real_result(element, fraction);
    case INTRINSIC_NEAREST:
        return real_result(element, nearest(element, x, real_argument(element, 1)));
    case INTRINSIC_RRSPACING:
        return real_result(element, scalblnf128(__builtin_fabsf128(fraction), digits));
    case INTRINSIC_SCALE:
        return real_result(element, scalblnf128(x, saturated(element->values[1].integer)));
    case INTRINSIC_SET_EXPONENT:
        return real_result(element, scalblnf128(fraction, saturated(element->values[1].integer)));
    default: {
        Quad spacing = is_finite ? scalblnf128(1, exponent - digits) : NAN, tiny = smallest_normal_real(kind);
        return real_result(element, x == 0 || spacing < tiny ? tiny : spacing);
    }
    }
}

static IeeeClass classify(Quad x, int kind)
{
    bool is_negative = __builtin_signbit(x);
    if (__builtin_isnan(x))
        return IEEE_QUIET_NAN;
    if (!__builtin_isfinite(x))
        return is_negative ? IEEE_NEGATIVE_INF : IEEE_POSITIVE_INF;
    if (x == 0)
        return is_negative ? IEEE_NEGATIVE_ZERO : IEEE_POSITIVE_ZERO;
    if (__builtin_fabsf128(x) < smallest_normal_real(kind))
        return is_negative ? IEEE_NEGATIVE_SUBNORMAL : IEEE_POSITIVE_SUBNORMAL;
    return is_negative ? IEEE_NEGATIVE_NORMAL : IEEE_POSITIVE_NORMAL;
}

Scalar fold_ieee_inquiry(Element *element)
{
    Quad x = real_argument(element, 0);
    IeeeClass class = classify(x, element->operands[0]->type.kind);
    switch (id_of(element)) {
    case INTRINSIC_IEEE_CLASS:
        return (Scalar){.integer = class};
    case INTRINSIC_IEEE_IS_FINITE:
        return (Scalar){.integer = __builtin_isfinite(x) != 0};
    case INTRINSIC_IEEE_IS_NAN:
        return (Scalar){.integer = class == IEEE_QUIET_NAN};
    case INTRINSIC_IEEE_IS_NEGATIVE:
        return (Scalar){.integer = class >= IEEE_NEGATIVE_INF && class <= IEEE_NEGATIVE_ZERO};
    case INTRINSIC_IEEE_IS_NORMAL:
        return (Scalar){.integer = __builtin_isfinite(x) && class != IEEE_NEGATIVE_SUBNORMAL &&
                                   class != IEEE_POSITIVE_SUBNORMAL};
    default:
        return (Scalar){.integer = __builtin_isunordered(x, real_argument(element, 1))};
    }
}
