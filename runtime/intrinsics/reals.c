/* The model of real numbers (F2018 16.4), and the mathematical functions that libm lacks. */
#include "runtime/intrinsics/intrinsics.h"

#include <math.h>

int32_t situ_exponent(double x)
{
    int exponent = 0;
    (void)frexp(x, &exponent);
    return isfinite(x) ? exponent : INT32_MAX;
}

double situ_fraction(double x)
{
    int exponent = 0;
    return isfinite(x) ? frexp(x, &exponent) : NAN;
}

double situ_scale(double x, int64_t power)
{
    return scalbln(x, power);
}

double situ_bessel_jn(int64_t order, double x)
{
    return jn((int)order, x);
}

double situ_bessel_yn(int64_t order, double x)
{
    return yn((int)order, x);
}

double situ_erfc_scaled(double x)
{
    /* The product is accurate in extended precision until its factors leave the range. From there on, a few terms of
     * the asymptotic series are. */
    enum { SERIES_START = 100, SERIES_TERMS = 6 };
    long double square = (long double)x * x;
    if (x < SERIES_START)
        return (double)(expl(square) * erfcl(x));
    long double sum = 1;
    for (int term = SERIES_TERMS; term > 0; term--)
        sum = 1 - sum * (2 * term - 1) / (2 * square);
    return (double)(sum * M_2_SQRTPIl / 2 / x);
}

/* The sine of an angle plus some right angles. Reducing the angle in degrees is exact, so multiples of 90 are too. */
static long double turned_sine(double degrees, int right_angles)
{
    int quadrant = 0;
    long double radians = remquo(degrees, 90, &quadrant) * (M_PIl / 180);
    quadrant += right_angles;
    long double value = quadrant & 1 ? cosl(radians) : sinl(radians);
    return quadrant & 2 ? 0 - value : value;
}

double situ_sind(double degrees)
{
    return (double)turned_sine(degrees, 0);
}

double situ_cosd(double degrees)
{
    return (double)turned_sine(degrees, 1);
}

double situ_tand(double degrees)
{
    return (double)(turned_sine(degrees, 0) / turned_sine(degrees, 1));
}
