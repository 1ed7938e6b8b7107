/* Arithmetic on sizes and offsets. */
#pragma once

#include <stdint.h>

static inline int64_t align_up(int64_t offset, int64_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}
