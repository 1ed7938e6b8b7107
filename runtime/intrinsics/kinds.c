/* The SELECTED_..._KIND functions, for arguments that are not constant. */
#include "runtime/intrinsics/intrinsics.h"

#include <float.h>
#include <stddef.h>

int32_t situ_selected_char_kind(SituVariable name)
{
    return situ_spells(name, "ascii") || situ_spells(name, "default") ? 1 : -1;
}

int32_t situ_selected_int_kind(SituVariable range)
{
    static const int ranges[] = {2, 4, 9, 18};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (situ_load_integer(range, 0) <= ranges[i])
            return 1 << i;
    return -1;
}

/* F2018 16.9.170 gives the negative results. */
int32_t situ_selected_real_kind(SituVariable precision, SituVariable range, SituVariable radix)
{
    int64_t digits = situ_load_integer(precision, 0);
    int64_t exponent = situ_load_integer(range, 0);
    if (situ_load_integer(radix, FLT_RADIX) != FLT_RADIX)
        return -5;
    if (digits <= FLT_DIG && exponent <= -FLT_MIN_10_EXP)
        return sizeof(float);
    int shortfall = (digits > DBL_DIG ? 1 : 0) + (exponent > -DBL_MIN_10_EXP ? 2 : 0);
    return shortfall ? -shortfall : (int32_t)sizeof(double);
}
