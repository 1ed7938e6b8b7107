/* The values of C's fmod. Floating-point flags may differ. */
#pragma once

#include <immintrin.h>

double situ_fmod(double x, double y);
float situ_fmodf(float x, float y);

/* For AVX2 and FMA, under their names in the vector function ABI. */
__m256d situ_fmod_by_4(__m256d x, __m256d y) __asm__("_ZGVdN4vv_situ_fmod");
__m256 situ_fmodf_by_8(__m256 x, __m256 y) __asm__("_ZGVdN8vv_situ_fmodf");
