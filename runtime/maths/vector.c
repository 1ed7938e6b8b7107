/* The elementary functions of vectors. A lane that is neither ordinary nor at a limit sends all to the scalar form,
 * which agrees. */
#include "runtime/maths/forms.h"

typedef __m256d Real;
typedef uint64_t Bits __attribute__((vector_size(32)));
typedef int64_t Mask __attribute__((vector_size(32)));

#include "runtime/maths/pairs.inc"

#define fused _mm256_fmadd_pd
#define square_root _mm256_sqrt_pd
#define in_any_lane(mask) _mm256_movemask_pd((Real)(mask))
#define bits_of(x) ((Bits)(x))
#define real_of(bits) ((Real)(bits))
#define choose(mask, if_set, otherwise) _mm256_blendv_pd(otherwise, if_set, (Real)(mask))
#define is_below(left, right) ((Mask)((Mask)(left) < (Mask)(right)))
#define is_equal(left, right) ((Mask)((left) == (right)))

/* Plain loads: a gather is slower on many processors. */
KERNEL Pair transposed(const double *first, const double *second, const double *third, const double *fourth)
{
    Real even = _mm256_loadu2_m128d(third, first), odd = _mm256_loadu2_m128d(fourth, second);
    return (Pair){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
}

KERNEL Pair pair_at(const double (*table)[2], Bits index)
{
    return transposed(table[index[0]], table[index[1]], table[index[2]], table[index[3]]);
}

KERNEL Row row_at(const double (*table)[4], Bits index)
{
    const double *a = table[index[0]], *b = table[index[1]], *c = table[index[2]], *d = table[index[3]];
    return (Row){transposed(a, b, c, d), transposed(a + 2, b + 2, c + 2, d + 2)};
}

#include "runtime/maths/kernels.inc"

KERNEL bool in_every_lane(Mask mask)
{
    return _mm256_movemask_pd((Real)mask) == 0xf;
}

#include "runtime/maths/limits.inc"

#define LANE(vector) (vector)[lane]
#define TWICE(vector) _mm256_set_m128d(vector, vector)
#define WIDEN(vector) _mm256_cvtps_pd(vector)
#define WIDEN_LOW(vector) WIDEN(_mm256_castps256_ps128(vector))
#define WIDEN_HIGH(vector) WIDEN(_mm256_extractf128_ps(vector, 1))

#define BY_LANES(target, Vector, lanes, name, count)                                                                   \
    static target __attribute__((noinline)) Vector name##_in_##lanes##_lanes(SITU_PARAMETERS_##count(Vector))          \
    {                                                                                                                  \
        for (int lane = 0; lane < (lanes); lane++)                                                                     \
            x[lane] = situ_##name(EACH_##count(LANE));                                                                 \
        return x;                                                                                                      \
    }

/* `widen` makes four doubles of an argument, and `narrow` the result of four. */
#define NARROW_FORM(Vector, lanes, name, fits, count, widen, narrow)                                                   \
    BY_LANES(, Vector, lanes, name, count)                                                                             \
    static WITH_FMA Vector fused_##name(SITU_PARAMETERS_##count(Vector))                                               \
    {                                                                                                                  \
        if (!in_every_lane(APPLY(fits, EACH_##count(widen))))                                                          \
            return name##_in_##lanes##_lanes(EACH_##count(AS_IS));                                                     \
        return narrow(APPLY(name##_of, EACH_##count(widen)));                                                          \
    }                                                                                                                  \
    Vector situ_##name##_by_##lanes(SITU_PARAMETERS_##count(Vector))                                                   \
    {                                                                                                                  \
        return has_fma() ? fused_##name(EACH_##count(AS_IS)) : name##_in_##lanes##_lanes(EACH_##count(AS_IS));         \
    }

#define FUNCTION(name, count)                                                                                          \
    NARROW_FORM(__m128d, 2, name, name##_fits, count, TWICE, _mm256_castpd256_pd128)                                   \
    NARROW_FORM(__m128, 4, name##f, name##_fits, count, WIDEN, _mm256_cvtpd_ps)                                        \
    BY_LANES(WITH_FMA, __m256d, 4, name, count)                                                                        \
    VECTOR_FORM(situ_##name##_by_4, name, count, name##_in_4_lanes)                                                    \
    static WITH_FMA __m128 name##f_of_half(SITU_PARAMETERS_##count(__m256d))                                           \
    {                                                                                                                  \
        Limit limit = limit_of(#name, x, LAST_##count);                                                                \
        if (!in_every_lane(APPLY(name##_fits, EACH_##count(AS_IS)) | limit.lanes))                                     \
            return name##f_in_4_lanes(EACH_##count(_mm256_cvtpd_ps));                                                  \
        x = choose(limit.lanes, SPREAD(1.0), x);                                                                       \
        return _mm256_cvtpd_ps(choose(limit.lanes, limit.value, APPLY(name##f_of, EACH_##count(AS_IS))));              \
    }                                                                                                                  \
    WITH_FMA __m256 situ_##name##f_by_8(SITU_PARAMETERS_##count(__m256))                                               \
    {                                                                                                                  \
        if (!in_every_lane(APPLY(name##_fits, EACH_##count(WIDEN_LOW)) &                                               \
                           APPLY(name##_fits, EACH_##count(WIDEN_HIGH))))                                              \
            return _mm256_set_m128(name##f_of_half(EACH_##count(WIDEN_HIGH)),                                          \
                                   name##f_of_half(EACH_##count(WIDEN_LOW)));                                          \
        return _mm256_set_m128(_mm256_cvtpd_ps(APPLY(name##f_of, EACH_##count(WIDEN_HIGH))),                           \
                               _mm256_cvtpd_ps(APPLY(name##f_of, EACH_##count(WIDEN_LOW))));                           \
    }
#include "abi/runtime/maths.def"
