/* The SELECTED_..._KIND functions, for arguments that are not constant. */
#include "runtime/intrinsics/intrinsics.h"

#include <float.h>

int32_t situ_selected_char_kind(SituVariable name)
{
    return situ_spells(name, "ascii") || situ_spells(name, "default") ? 1 : -1;
}

int32_t situ_selected_int_kind(SituVariable range)
{
    return select_integer_kind(situ_load_integer(range, 0));
}

int32_t situ_selected_real_kind(SituVariable precision, SituVariable range, SituVariable radix)
{
    return select_real_kind(situ_load_integer(precision, 0), situ_load_integer(range, 0),
                            situ_load_integer(radix, FLT_RADIX));
}
