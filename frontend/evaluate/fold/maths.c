/* Folding of the mathematical intrinsics, in extended precision so that the results are rounded well. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/tree/intrinsic.h"

#include <complex.h>
#include <math.h>

/* The angle is reduced exactly, so that multiples of 30 degrees give exact results. */
static long double sine_of_degrees(long double degrees)
{
    long double angle = remainderl(degrees, 360);
    if (fabsl(angle) > 90)
        angle = copysignl(180, angle) - angle;
    return sinl(angle * (M_PIl / 180));
}

static long double cosine_of_degrees(long double degrees)
{
    return sinl((90 - fabsl(remainderl(degrees, 360))) * (M_PIl / 180));
}

static long double tangent_of_degrees(long double degrees)
{
    long double angle = remainderl(degrees, 180);
    return fabsl(angle) == 90 ? INFINITY : tanl(angle * (M_PIl / 180));
}

/* For a large x the two factors leave the range of any real, and the asymptotic series takes over. */
static long double scaled_erfc(long double x)
{
    if (x < 25)
        return expl(x * x) * erfcl(x);
    long double term = 1;
    long double sum = 1;
    for (int n = 1; n < 12; n++) {
        term *= -(2.0L * n - 1) / (2 * x * x);
        sum += term;
    }
    return sum / (x * sqrtl(M_PIl));
}

/* IEEE 754 has this one correctly rounded already, and rounding twice could spoil it. */
static long double square_root(long double x)
{
    return sqrt((double)x);
}

typedef struct {
    long double (*of_real)(long double);
    long double complex (*of_complex)(long double complex);
} MathsFunction;

#define FOLDING_NEVER NULL, NULL
#define FOLDING_BY_ELEMENT(folder) FOLDING_NEVER
#define FOLDING_FROM_CONSTANTS(folder) FOLDING_NEVER
#define FOLDING_FROM_ANY(folder) FOLDING_NEVER
#define FOLDING_REAL_MATHS(of_real, ...) of_real, NULL
#define FOLDING_MATHS(of_real, of_complex, ...) of_real, of_complex

static const MathsFunction functions[] = {
#define INTRINSIC(id, name, class, result, folding, ...) {FOLDING_##folding},
#include "frontend/tree/intrinsics.def"
#undef INTRINSIC
};

Scalar fold_maths(Element *element)
{
    IntrinsicId id = element->node->intrinsic.row->id;
    Type type = element->node->type;
    Scalar x = element->values[0];
    if ((id == INTRINSIC_LOG || id == INTRINSIC_LOG10) && type.category == TYPE_REAL && real_part(type, x) == 0)
        element->fault = FAULT_DOMAIN;
    if (is_wide_floating(type))
        return fold_wide_function(element);
    if (type.category == TYPE_COMPLEX)
        return (Scalar){.complex_value = (double complex)functions[id].of_complex(x.complex_value)};
    return (Scalar){.real = (double)functions[id].of_real(x.real)};
}

Scalar fold_two_reals(Element *element)
{
    if (is_wide_floating(element->node->type))
        return fold_wide_function(element);
    double first = element->values[0].real;
    double second = element->values[1].real;
    bool is_hypot = element->node->intrinsic.row->id == INTRINSIC_HYPOT;
    return (Scalar){.real = (double)(is_hypot ? hypotl(first, second) : atan2l(first, second))};
}

Scalar fold_bessel(Element *element)
{
    int order = (int)checked_integer(element->values[0].integer, 4, &element->fault).integer;
    double x = element->values[1].real;
    if (order < 0)
        element->fault = FAULT_DOMAIN;
    bool is_first_kind = element->node->intrinsic.row->id == INTRINSIC_BESSEL_JN;
    enum { HIGHEST_QUICK_ORDER = 1000 }; /* MPFR's time grows with more than the square of the order */
    if (is_wide_floating(element->node->type) && order > HIGHEST_QUICK_ORDER)
        return real_scalar(element->node->type.kind,
                           (is_first_kind ? jnf128 : ynf128)(order, element->values[1].wide_real));
    if (is_wide_floating(element->node->type) && !element->fault)
        return fold_wide_function(element);
    return (Scalar){.real = (double)(is_first_kind ? jnl(order, x) : ynl(order, x))};
}
