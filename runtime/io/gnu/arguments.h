/* Taking and giving the arguments of GNU's intrinsics. */
#pragma once

#include "abi/runtime/gnu.h"
#include "abi/runtime/intrinsics.h"

#include <errno.h>

static inline int32_t load_int(SituVariable variable)
{
    return (int32_t)situ_nearest_in_kind(situ_load_integer(variable, 0), sizeof(int32_t));
}

/* Stores the status, which may be absent, and returns it. */
static inline int32_t give_status(SituVariable status, int32_t value)
{
    situ_store_integer(status, value);
    return value;
}

/* The same, from what a system call returned. */
static inline int32_t give_outcome(SituVariable status, int outcome)
{
    return give_status(status, outcome == 0 ? 0 : errno);
}

/* Pads with blanks, or cuts. `text` may be NULL. */
static inline void give_text(SituVariable variable, const char *text)
{
    memset(variable.address, ' ', (size_t)variable.size);
    if (text)
        memcpy(variable.address, text, strnlen(text, (size_t)variable.size));
}

static inline void give_integers(SituVariable first, SituExtent extent, const int64_t *values, int64_t count)
{
    for (int64_t i = 0; i < count && i < extent.count; i++)
        situ_store_integer(situ_vector_element(first, extent, i), values[i]);
}
