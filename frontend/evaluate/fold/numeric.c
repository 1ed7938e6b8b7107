/* Folding of the elemental intrinsics that round, choose between or take apart numbers. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/tree/intrinsic.h"

#include <complex.h>
#include <float.h>
#include <math.h>

static IntrinsicId id_of(const Element *element)
{
    return element->node->intrinsic.row->id;
}

static Scalar fold_integers(Element *element)
{
    __int128 first = element->values[0].integer;
    __int128 second = element->count > 1 ? element->values[1].integer : 0;
    __int128 result = first < 0 ? -first : first;
    IntrinsicId id = id_of(element);
    if (id == INTRINSIC_SIGN && second < 0)
        result = -result;
    if (id == INTRINSIC_DIM)
        result = first > second ? first - second : 0;
    if (id == INTRINSIC_MOD || id == INTRINSIC_MODULO) {
        if (second == 0)
            element->fault = FAULT_DIVISION_BY_ZERO;
        result = second ? first % second : 0;
        if (id == INTRINSIC_MODULO && result != 0 && (result < 0) != (second < 0))
            result += second;
    }
    return checked_integer(result, element->node->type.kind, &element->fault);
}

static double real_modulo(double value, double period)
{
    double rest = fmod(value, period);
    if (rest == 0)
        return copysign(0, period);
    return (rest < 0) != (period < 0) ? rest + period : rest;
}

/* ABS, DIM, MOD, MODULO and SIGN, which take integers or reals. */
static Scalar fold_ordered(Element *element)
{
    Type type = element->operands[0]->type;
    if (type.category == TYPE_INTEGER)
        return fold_integers(element);
    double complex z = element->values[0].complex_value;
    if (type.category == TYPE_COMPLEX)
        return (Scalar){.real = type.kind == 4 ? cabsf((float complex)z) : cabs(z)};
    double first = element->values[0].real;
    if (id_of(element) == INTRINSIC_ABS)
        return (Scalar){.real = fabs(first)};
    double second = element->values[1].real;
    switch (id_of(element)) {
    case INTRINSIC_DIM:
        return (Scalar){.real = fdim(first, second)};
    case INTRINSIC_MOD:
    case INTRINSIC_MODULO:
        if (second == 0)
            element->fault = FAULT_DIVISION_BY_ZERO;
        return (Scalar){.real = id_of(element) == INTRINSIC_MOD ? fmod(first, second) : real_modulo(first, second)};
    default:
        return (Scalar){.real = copysign(first, second)};
    }
}

static Scalar fold_complex(Element *element)
{
    const Scalar *values = element->values;
    if (id_of(element) == INTRINSIC_CMPLX)
        return (Scalar){.complex_value = __builtin_complex(values[0].real, values[1].real)};
    if (id_of(element) == INTRINSIC_CONJG)
        return (Scalar){.complex_value = conj(values[0].complex_value)};
    return (Scalar){.real = cimag(values[0].complex_value)};
}

static Scalar fold_rounding(Element *element)
{
    static double (*const roundings[])(double) = {[INTRINSIC_AINT] = trunc,
                                                  [INTRINSIC_ANINT] = round,
                                                  [INTRINSIC_CEILING] = ceil,
                                                  [INTRINSIC_FLOOR] = floor,
                                                  [INTRINSIC_NINT] = round};
    double whole = roundings[id_of(element)](element->values[0].real);
    Type type = element->node->type;
    return type.category == TYPE_REAL ? (Scalar){.real = whole} : real_to_integer(whole, type.kind, &element->fault);
}

/* A NaN loses to any number. */
static Scalar fold_extreme(Element *element)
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

static Scalar fold_merge(Element *element)
{
    return element->values[element->values[2].integer ? 0 : 1];
}

static int clamped_exponent(int64_t exponent)
{
    enum { BEYOND_ANY_REAL = 1 << 12 };
    return (int)fmax(-BEYOND_ANY_REAL, fmin((double)exponent, BEYOND_ANY_REAL));
}

static double nearest(Element *element, double x, double direction)
{
    if (direction == 0)
        element->fault = FAULT_DOMAIN;
    double target = copysign(INFINITY, direction);
    return element->node->type.kind == 4 ? nextafterf((float)x, (float)target) : nextafter(x, target);
}

/* F2018 16.4: x is fraction * 2**exponent, with the fraction from 0.5 up to 1. */
static Scalar fold_model(Element *element)
{
    bool is_single = element->operands[0]->type.kind == 4;
    int digits = is_single ? FLT_MANT_DIG : DBL_MANT_DIG;
    double tiny = is_single ? FLT_MIN : DBL_MIN;
    double x = element->values[0].real;
    int exponent = 0;
    double fraction = isfinite(x) ? frexp(x, &exponent) : NAN;
    switch (id_of(element)) {
    case INTRINSIC_EXPONENT:
        return (Scalar){.integer = isfinite(x) ? exponent : largest_integer(element->node->type.kind)};
    case INTRINSIC_FRACTION:
        return (Scalar){.real = fraction};
    case INTRINSIC_NEAREST:
        return (Scalar){.real = nearest(element, x, element->values[1].real)};
    case INTRINSIC_RRSPACING:
        return (Scalar){.real = ldexp(fabs(fraction), digits)};
    case INTRINSIC_SCALE:
        return (Scalar){.real = ldexp(x, clamped_exponent(element->values[1].integer))};
    case INTRINSIC_SET_EXPONENT:
        return (Scalar){.real = ldexp(fraction, clamped_exponent(element->values[1].integer))};
    default:
        if (!isfinite(x))
            return (Scalar){.real = NAN};
        return (Scalar){.real = x == 0 ? tiny : fmax(ldexp(1, exponent - digits), tiny)};
    }
}

static IeeeClass classify(double x, int kind)
{
    bool is_negative = signbit(x);
    switch (kind == 4 ? fpclassify((float)x) : fpclassify(x)) {
    case FP_NAN:
        return IEEE_QUIET_NAN;
    case FP_INFINITE:
        return is_negative ? IEEE_NEGATIVE_INF : IEEE_POSITIVE_INF;
    case FP_ZERO:
        return is_negative ? IEEE_NEGATIVE_ZERO : IEEE_POSITIVE_ZERO;
    case FP_SUBNORMAL:
        return is_negative ? IEEE_NEGATIVE_SUBNORMAL : IEEE_POSITIVE_SUBNORMAL;
    default:
        return is_negative ? IEEE_NEGATIVE_NORMAL : IEEE_POSITIVE_NORMAL;
    }
}

static Scalar fold_ieee_inquiry(Element *element)
{
    double x = element->values[0].real;
    IeeeClass class = classify(x, element->operands[0]->type.kind);
    switch (id_of(element)) {
    case INTRINSIC_IEEE_CLASS:
        return (Scalar){.integer = class};
    case INTRINSIC_IEEE_IS_FINITE:
        return (Scalar){.integer = isfinite(x) != 0};
    case INTRINSIC_IEEE_IS_NAN:
        return (Scalar){.integer = class == IEEE_QUIET_NAN};
    case INTRINSIC_IEEE_IS_NEGATIVE:
        return (Scalar){.integer = class >= IEEE_NEGATIVE_INF && class <= IEEE_NEGATIVE_ZERO};
    case INTRINSIC_IEEE_IS_NORMAL:
        return (Scalar){.integer = isfinite(x) && class != IEEE_NEGATIVE_SUBNORMAL && class != IEEE_POSITIVE_SUBNORMAL};
    default:
        return (Scalar){.integer = isunordered(x, element->values[1].real)};
    }
}

ElementFolder *numeric_folder(const Intrinsic *row)
{
    static ElementFolder *const folders[NUMBER_OF_INTRINSICS] = {
        [INTRINSIC_ABS] = fold_ordered,
        [INTRINSIC_DIM] = fold_ordered,
        [INTRINSIC_MOD] = fold_ordered,
        [INTRINSIC_MODULO] = fold_ordered,
        [INTRINSIC_SIGN] = fold_ordered,
        [INTRINSIC_IEEE_COPY_SIGN] = fold_ordered,
        [INTRINSIC_AIMAG] = fold_complex,
        [INTRINSIC_CMPLX] = fold_complex,
        [INTRINSIC_CONJG] = fold_complex,
        [INTRINSIC_AINT] = fold_rounding,
        [INTRINSIC_ANINT] = fold_rounding,
        [INTRINSIC_CEILING] = fold_rounding,
        [INTRINSIC_FLOOR] = fold_rounding,
        [INTRINSIC_NINT] = fold_rounding,
        [INTRINSIC_MAX] = fold_extreme,
        [INTRINSIC_MIN] = fold_extreme,
        [INTRINSIC_MERGE] = fold_merge,
        [INTRINSIC_EXPONENT] = fold_model,
        [INTRINSIC_FRACTION] = fold_model,
        [INTRINSIC_NEAREST] = fold_model,
        [INTRINSIC_RRSPACING] = fold_model,
        [INTRINSIC_SCALE] = fold_model,
        [INTRINSIC_SET_EXPONENT] = fold_model,
        [INTRINSIC_SPACING] = fold_model,
        [INTRINSIC_IEEE_CLASS] = fold_ieee_inquiry,
        [INTRINSIC_IEEE_IS_FINITE] = fold_ieee_inquiry,
        [INTRINSIC_IEEE_IS_NAN] = fold_ieee_inquiry,
        [INTRINSIC_IEEE_IS_NEGATIVE] = fold_ieee_inquiry,
        [INTRINSIC_IEEE_IS_NORMAL] = fold_ieee_inquiry,
        [INTRINSIC_IEEE_UNORDERED] = fold_ieee_inquiry,
    };
    return folders[row->id];
}
