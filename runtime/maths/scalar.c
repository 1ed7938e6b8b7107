/* The elementary functions of one number. */
#include "runtime/maths/forms.h"

#include <math.h>
#include <string.h>

typedef double Real;
typedef uint64_t Bits;
typedef int Mask;

#include "runtime/maths/pairs.inc"

#define fused __builtin_fma
#define in_any_lane(mask) (mask)

KERNEL Real square_root(Real x)
{
    return _mm_sqrt_pd(_mm_set1_pd(x))[0];
}

KERNEL Bits bits_of(Real x)
{
    Bits bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

KERNEL Real real_of(Bits bits)
{
    Real x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

KERNEL Real choose(Mask mask, Real if_set, Real otherwise)
{
    return mask ? if_set : otherwise;
}

KERNEL Mask is_below(Bits left, Bits right)
{
    return (int64_t)left < (int64_t)right;
}

KERNEL Mask is_equal(Bits left, Bits right)
{
    return left == right;
}

KERNEL Pair pair_at(const double (*table)[2], Bits index)
{
    return (Pair){table[index][0], table[index][1]};
}

KERNEL Row row_at(const double (*table)[4], Bits index)
{
    return (Row){{table[index][0], table[index][1]}, {table[index][2], table[index][3]}};
}

#include "runtime/maths/kernels.inc"

#define WIDEN(value) (double)(value)
#define FORM(Type, name, fits, count)                                                                                  \
    static WITH_FMA Type fused_##name(SITU_PARAMETERS_##count(Type))                                                   \
    {                                                                                                                  \
        return APPLY(fits, EACH_##count(WIDEN)) ? (Type)APPLY(name##_of, EACH_##count(WIDEN))                          \
                                                : name(EACH_##count(AS_IS));                                           \
    }                                                                                                                  \
    Type situ_##name(SITU_PARAMETERS_##count(Type))                                                                    \
    {                                                                                                                  \
        return has_fma() ? fused_##name(EACH_##count(AS_IS)) : name(EACH_##count(AS_IS));                              \
    }

#define FUNCTION(name, count) FORM(double, name, name##_fits, count) FORM(float, name##f, name##_fits, count)
#include "abi/runtime/maths.def"
