/* What the scalar and the vector forms share. */
#pragma once

#include "runtime/maths/maths.h"

#include <stdbool.h>
#include <stdint.h>

#define WITH_FMA __attribute__((target("avx2,fma")))
#define WITH_AVX512 __attribute__((target("avx512f,avx512dq,fma")))
#ifndef FORM_TARGET
#define FORM_TARGET WITH_FMA
#endif
#define KERNEL static inline FORM_TARGET __attribute__((always_inline))

/* The arguments of a function, each passed through a macro. */
#define EACH_1(convert) convert(x)
#define EACH_2(convert) convert(x), convert(y)
#define APPLY(function, ...) function(__VA_ARGS__)
#define AS_IS(value) value

static inline bool has_fma(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}
