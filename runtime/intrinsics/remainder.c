/* fmod, exactly, in a few instructions. The rounded quotient is the true one or one more, and in both cases a fused
 * multiply-add gives the remainder with no rounding. libm is left the huge quotients, infinities and NaNs. */
#include "runtime/intrinsics/remainder.h"

#include <math.h>

#define WITH_FMA __attribute__((target("avx2,fma")))

static const double largest_quotient = 0x1p52;

static WITH_FMA double fused_remainder(double x, double y)
{
    double quotient = __builtin_trunc(fabs(x) / fabs(y)), rest = __builtin_fma(-quotient, fabs(y), fabs(x));
    if (!isless(quotient, largest_quotient) || isnan(rest))
        return fmod(x, y);
    return copysign(rest < 0 ? rest + fabs(y) : rest, x);
}

double situ_fmod(double x, double y)
{
    return __builtin_cpu_supports("fma") && __builtin_cpu_supports("avx2") ? fused_remainder(x, y) : fmod(x, y);
}

float situ_fmodf(float x, float y)
{
    return (float)situ_fmod(x, y);
}

WITH_FMA __m256d situ_fmod_by_4(__m256d x, __m256d y)
{
    __m256d sign = _mm256_set1_pd(-0.0), size = _mm256_andnot_pd(sign, x), divisor = _mm256_andnot_pd(sign, y);
    __m256d quotient = _mm256_round_pd(size / divisor, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
    __m256d rest = _mm256_fnmadd_pd(quotient, divisor, size);
    __m256d is_hard = _mm256_or_pd(_mm256_cmp_pd(quotient, _mm256_set1_pd(largest_quotient), _CMP_NLT_UQ),
                                   _mm256_cmp_pd(rest, rest, _CMP_UNORD_Q));
    if (_mm256_movemask_pd(is_hard))
        return (__m256d){situ_fmod(x[0], y[0]), situ_fmod(x[1], y[1]), situ_fmod(x[2], y[2]), situ_fmod(x[3], y[3])};
    /* A C caller may be rounding downwards, and then an exact multiple leaves -0. */
    rest = _mm256_blendv_pd(rest, rest + divisor, _mm256_cmp_pd(rest, _mm256_setzero_pd(), _CMP_LT_OQ));
    return _mm256_or_pd(_mm256_andnot_pd(sign, rest), _mm256_and_pd(sign, x));
}

static WITH_FMA __m128 through_doubles(__m128 x, __m128 y)
{
    return _mm256_cvtpd_ps(situ_fmod_by_4(_mm256_cvtps_pd(x), _mm256_cvtps_pd(y)));
}

WITH_FMA __m256 situ_fmodf_by_8(__m256 x, __m256 y)
{
    return _mm256_set_m128(through_doubles(_mm256_extractf128_ps(x, 1), _mm256_extractf128_ps(y, 1)),
                           through_doubles(_mm256_castps256_ps128(x), _mm256_castps256_ps128(y)));
}
