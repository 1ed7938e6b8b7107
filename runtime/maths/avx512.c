/* The elementary functions of vectors of 512 bits. Unusual lanes send each half to the form of 256. */
#define FORM_TARGET WITH_AVX512
#include "runtime/maths/forms.h"

typedef __m512d Real;
typedef uint64_t Bits __attribute__((vector_size(64)));
typedef __mmask8 Mask;

#include "runtime/maths/pairs.inc"

#define fused _mm512_fmadd_pd
#define square_root _mm512_sqrt_pd
#define in_any_lane(mask) ((Mask)(mask) != 0)
#define in_every_lane(mask) ((Mask)(mask) == 0xff)
#define bits_of(x) ((Bits)(x))
#define real_of(bits) ((Real)(bits))
#define choose(mask, if_set, otherwise) _mm512_mask_blend_pd(mask, otherwise, if_set)
#define is_below(left, right) _mm512_cmplt_epi64_mask((__m512i)(left), (__m512i)(right))
#define is_equal(left, right) _mm512_cmpeq_epi64_mask((__m512i)(left), (__m512i)(right))

/* The pairs at every other offset. */
KERNEL Real four_pairs(const double *table, const uint64_t *offsets)
{
    Real pairs = _mm512_broadcast_f64x2(_mm_loadu_pd(table + offsets[0]));
    pairs = _mm512_insertf64x2(pairs, _mm_loadu_pd(table + offsets[2]), 1);
    pairs = _mm512_insertf64x2(pairs, _mm_loadu_pd(table + offsets[4]), 2);
    return _mm512_insertf64x2(pairs, _mm_loadu_pd(table + offsets[6]), 3);
}

KERNEL Pair transposed(const double *table, Bits offsets)
{
    uint64_t each[sizeof offsets / sizeof(uint64_t)];
    _mm512_storeu_si512(each, (__m512i)offsets);
    __asm__("" : "+m"(each)); /* loads are cheaper than taking the lanes out of the register */
    Real even = four_pairs(table, each), odd = four_pairs(table, each + 1);
    return (Pair){_mm512_unpacklo_pd(even, odd), _mm512_unpackhi_pd(even, odd)};
}

KERNEL Pair pair_at(const double (*table)[2], Bits index)
{
    return transposed((const double *)table, 2 * index);
}

KERNEL Row row_at(const double (*table)[4], Bits index)
{
    return (Row){transposed((const double *)table, 4 * index), transposed((const double *)table + 2, 4 * index)};
}

#include "runtime/maths/kernels.inc"
#include "runtime/maths/limits.inc"

#define LOW(vector) _mm512_castpd512_pd256(vector)
#define HIGH(vector) _mm512_extractf64x4_pd(vector, 1)
#define LOW_SINGLES(vector) _mm512_castps512_ps256(vector)
#define HIGH_SINGLES(vector) _mm512_extractf32x8_ps(vector, 1)
#define WIDEN(vector) _mm512_cvtps_pd(vector)

#define FUNCTION(name, count)                                                                                          \
    static WITH_AVX512 __attribute__((noinline)) Real name##_in_halves(SITU_PARAMETERS_##count(Real))                  \
    {                                                                                                                  \
        Real low = _mm512_castpd256_pd512(situ_##name##_by_4(EACH_##count(LOW)));                                      \
        return _mm512_insertf64x4(low, situ_##name##_by_4(EACH_##count(HIGH)), 1);                                     \
    }                                                                                                                  \
    VECTOR_FORM(situ_##name##_by_8, name, count, name##_in_halves)                                                     \
    KERNEL __m256 name##f_of_half(SITU_PARAMETERS_##count(__m256))                                                     \
    {                                                                                                                  \
        if (!in_every_lane(APPLY(name##_fits, EACH_##count(WIDEN))))                                                   \
            return situ_##name##f_by_8(EACH_##count(AS_IS));                                                           \
        return _mm512_cvtpd_ps(APPLY(name##f_of, EACH_##count(WIDEN)));                                                \
    }                                                                                                                  \
    WITH_AVX512 __m512 situ_##name##f_by_16(SITU_PARAMETERS_##count(__m512))                                           \
    {                                                                                                                  \
        __m512 low = _mm512_castps256_ps512(name##f_of_half(EACH_##count(LOW_SINGLES)));                               \
        return _mm512_insertf32x8(low, name##f_of_half(EACH_##count(HIGH_SINGLES)), 1);                                \
    }
#include "abi/runtime/maths.def"
