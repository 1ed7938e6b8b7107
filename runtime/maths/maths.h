/* Elementary functions whose scalar and vector forms give the same bits, so that a value does not depend on where in an
 * array its argument lies. The vector forms have their names in the vector function ABI; those of 256 bits need AVX2
 * and FMA, and those of 512 need AVX-512. On a processor without AVX2 and FMA, and for arguments outside the usual
 * range, every form gives libm's value. */
#pragma once

#include <immintrin.h>

#define SITU_PARAMETERS_1(Type) Type x
#define SITU_PARAMETERS_2(Type) Type x, Type y
#define SITU_VECTORS_1 "v"
#define SITU_VECTORS_2 "vv"
#define SITU_VECTOR_NAME(form, count, name) __asm__("_ZGV" form SITU_VECTORS_##count "_situ_" name)

#define FUNCTION(name, count)                                                                                          \
    double situ_##name(SITU_PARAMETERS_##count(double));                                                               \
    float situ_##name##f(SITU_PARAMETERS_##count(float));                                                              \
    __m128d situ_##name##_by_2(SITU_PARAMETERS_##count(__m128d)) SITU_VECTOR_NAME("bN2", count, #name);                \
    __m128 situ_##name##f_by_4(SITU_PARAMETERS_##count(__m128)) SITU_VECTOR_NAME("bN4", count, #name "f");             \
    __m256d situ_##name##_by_4(SITU_PARAMETERS_##count(__m256d)) SITU_VECTOR_NAME("dN4", count, #name);                \
    __m256 situ_##name##f_by_8(SITU_PARAMETERS_##count(__m256)) SITU_VECTOR_NAME("dN8", count, #name "f");             \
    __m512d situ_##name##_by_8(SITU_PARAMETERS_##count(__m512d)) SITU_VECTOR_NAME("eN8", count, #name);                \
    __m512 situ_##name##f_by_16(SITU_PARAMETERS_##count(__m512)) SITU_VECTOR_NAME("eN16", count, #name "f");
#include "abi/runtime/maths.def"
#undef FUNCTION
