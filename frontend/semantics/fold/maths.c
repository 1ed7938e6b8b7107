/* Folding of the mathematical intrinsics, by the C library that compiled programs call too. */
#include "frontend/semantics/fold/fold.h"
#include "frontend/semantics/intrinsics/intrinsic.h"

#include <complex.h>
#include <math.h>

/* The angle is reduced exactly, so that multiples of 30 degrees give exact results. */
static double sine_of_degrees(double degrees)
{
    double angle = remainder(degrees, 360);
    if (fabs(angle) > 90)
        angle = copysign(180, angle) - angle;
    return (double)sinl(angle * (M_PIl / 180));
}

static double cosine_of_degrees(double degrees)
{
    return (double)sinl((90.0L - fabs(remainder(degrees, 360))) * (M_PIl / 180));
}

static double tangent_of_degrees(double degrees)
{
    double angle = remainder(degrees, 180);
    return fabs(angle) == 90 ? INFINITY : (double)tanl(angle * (M_PIl / 180));
}

/* For a large x the two factors leave the range of any real, and the asymptotic series takes over. */
static double scaled_erfc(double x)
{
    if (x < 25)
        return (double)(expl((long double)x * x) * erfcl(x));
    long double term = 1;
    long double sum = 1;
    for (int n = 1; n < 12; n++) {
        term *= -(2.0L * n - 1) / (2.0L * x * x);
        sum += term;
    }
    return (double)(sum / (x * sqrtl(M_PIl)));
}

typedef struct {
    double (*real8)(double);
    float (*real4)(float); /* NULL to round the double-precision result */
    double complex (*complex8)(double complex);
    float complex (*complex4)(float complex);
} MathsFunction;

/* clang-format off */
#define REAL_ONLY(name) {name, name##f, NULL, NULL}
#define REAL_OR_COMPLEX(name) {name, name##f, c##name, c##name##f}
/* clang-format on */

static const MathsFunction functions[NUMBER_OF_INTRINSICS] = {
    [INTRINSIC_ACOS] = REAL_OR_COMPLEX(acos),
    [INTRINSIC_ACOSH] = REAL_OR_COMPLEX(acosh),
    [INTRINSIC_ASIN] = REAL_OR_COMPLEX(asin),
    [INTRINSIC_ASINH] = REAL_OR_COMPLEX(asinh),
    [INTRINSIC_ATAN] = REAL_OR_COMPLEX(atan),
    [INTRINSIC_ATANH] = REAL_OR_COMPLEX(atanh),
    [INTRINSIC_COS] = REAL_OR_COMPLEX(cos),
    [INTRINSIC_COSH] = REAL_OR_COMPLEX(cosh),
    [INTRINSIC_EXP] = REAL_OR_COMPLEX(exp),
    [INTRINSIC_LOG] = REAL_OR_COMPLEX(log),
    [INTRINSIC_SIN] = REAL_OR_COMPLEX(sin),
    [INTRINSIC_SINH] = REAL_OR_COMPLEX(sinh),
    [INTRINSIC_SQRT] = REAL_OR_COMPLEX(sqrt),
    [INTRINSIC_TAN] = REAL_OR_COMPLEX(tan),
    [INTRINSIC_TANH] = REAL_OR_COMPLEX(tanh),
    [INTRINSIC_BESSEL_J0] = REAL_ONLY(j0),
    [INTRINSIC_BESSEL_J1] = REAL_ONLY(j1),
    [INTRINSIC_BESSEL_Y0] = REAL_ONLY(y0),
    [INTRINSIC_BESSEL_Y1] = REAL_ONLY(y1),
    [INTRINSIC_ERF] = REAL_ONLY(erf),
    [INTRINSIC_ERFC] = REAL_ONLY(erfc),
    [INTRINSIC_GAMMA] = REAL_ONLY(tgamma),
    [INTRINSIC_LOG10] = REAL_ONLY(log10),
    [INTRINSIC_LOG_GAMMA] = REAL_ONLY(lgamma),
    [INTRINSIC_COSD] = {.real8 = cosine_of_degrees},
    [INTRINSIC_SIND] = {.real8 = sine_of_degrees},
    [INTRINSIC_TAND] = {.real8 = tangent_of_degrees},
    [INTRINSIC_ERFC_SCALED] = {.real8 = scaled_erfc},
};

static Scalar fold_one_argument(Element *element)
{
    IntrinsicId id = element->node->intrinsic.row->id;
    const MathsFunction *function = &functions[id];
    bool is_single = element->node->type.kind == 4;
    if (element->node->type.category == TYPE_COMPLEX) {
        double complex z = element->values[0].complex_value;
        return (Scalar){.complex_value = is_single ? function->complex4((float complex)z) : function->complex8(z)};
    }
    double x = element->values[0].real;
    if ((id == INTRINSIC_LOG || id == INTRINSIC_LOG10) && x == 0)
        element->fault = FAULT_DOMAIN;
    return (Scalar){.real = is_single && function->real4 ? function->real4((float)x) : function->real8(x)};
}

static Scalar fold_two_reals(Element *element)
{
    double first = element->values[0].real;
    double second = element->values[1].real;
    bool is_single = element->node->type.kind == 4;
    if (element->node->intrinsic.row->id == INTRINSIC_HYPOT)
        return (Scalar){.real = is_single ? hypotf((float)first, (float)second) : hypot(first, second)};
    return (Scalar){.real = is_single ? atan2f((float)first, (float)second) : atan2(first, second)};
}

static Scalar fold_bessel(Element *element)
{
    int order = (int)checked_integer(element->values[0].integer, 4, &element->fault).integer;
    double x = element->values[1].real;
    bool is_single = element->node->type.kind == 4;
    if (order < 0)
        element->fault = FAULT_DOMAIN;
    if (element->node->intrinsic.row->id == INTRINSIC_BESSEL_JN)
        return (Scalar){.real = is_single ? jnf(order, (float)x) : jn(order, x)};
    return (Scalar){.real = is_single ? ynf(order, (float)x) : yn(order, x)};
}

ElementFolder *maths_folder(const Intrinsic *row)
{
    if (row->id == INTRINSIC_ATAN2 || row->id == INTRINSIC_HYPOT)
        return fold_two_reals;
    if (row->id == INTRINSIC_BESSEL_JN || row->id == INTRINSIC_BESSEL_YN)
        return fold_bessel;
    return functions[row->id].real8 ? fold_one_argument : NULL;
}
