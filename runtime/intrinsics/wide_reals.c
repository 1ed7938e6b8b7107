/* What reals.c has, for kinds 10 and 16. */
#include "runtime/intrinsics/intrinsics.h"

#include <math.h>

int32_t situ_exponent_wide(Quad x)
{
    int exponent = 0;
    frexpf128(x, &exponent);
    return __builtin_isfinite(x) ? exponent : INT32_MAX;
}

Quad situ_fraction_wide(Quad x)
{
    int exponent = 0;
    return __builtin_isfinite(x) ? frexpf128(x, &exponent) : NAN;
}

Quad situ_scale_wide(Quad x, int64_t power)
{
    return scalblnf128(x, power);
}

Quad situ_bessel_jn_wide(int64_t order, Quad x)
{
    return jnf128((int)order, x);
}

Quad situ_bessel_yn_wide(int64_t order, Quad x)
{
    return ynf128((int)order, x);
}

Quad situ_erfc_scaled_wide(Quad x)
{
    /* There is no wider type to square in, so what the square loses is multiplied in apart. */
    enum { SERIES_START = 100, SERIES_TERMS = 12 };
    if (x < SERIES_START) {
        Quad square = x * x, product = expf128(square) * erfcf128(x);
        return __builtin_isfinite(product) ? product + product * fmaf128(x, x, -square) : product;
    }
    Quad sum = 1;
    for (int term = SERIES_TERMS; term > 0 && x < 0x1p64; term--)
        sum = 1 - sum * (2 * term - 1) / (2 * x * x);
    return sum / sqrtf128(QUAD_PI) / x;
}

static Quad turned_sine(Quad degrees, int right_angles)
{
    /* One degree in two parts. What rounding the angle loses is added through the derivative, so SIND(30) is 0.5. */
    static const Quad degree = 0x11df46a2529d3915c1d8becdd290cp-118Q, rest_of_degree = -0x1.d937fa428857fp-120;
    int quadrant = 0;
    Quad reduced = remquof128(degrees, 90, &quadrant), radians = reduced * degree;
    Quad lost = fmaf128(reduced, degree, -radians) + reduced * rest_of_degree;
    Quad sine = sinf128(radians), cosine = cosf128(radians);
    quadrant += right_angles;
    Quad value = quadrant & 1 ? cosine - lost * sine : reduced == 0 ? sine : sine + lost * cosine;
    return quadrant & 2 ? 0 - value : value;
}

Quad situ_sind_wide(Quad degrees)
{
    return turned_sine(degrees, 0);
}

Quad situ_cosd_wide(Quad degrees)
{
    return turned_sine(degrees, 1);
}

Quad situ_tand_wide(Quad degrees)
{
    Quad tangent = turned_sine(degrees, 0) / turned_sine(degrees, 1);
    bool is_diagonal = __builtin_fabsf128(fmodf128(degrees, 90)) == 45; /* the two may be rounded apart */
    return is_diagonal ? roundf128(tangent) : tangent;
}
