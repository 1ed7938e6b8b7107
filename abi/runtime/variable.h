/* A program's variable as the runtime receives it, so that one function serves every kind. */
#pragma once

#include "abi/numbers.h"

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

/* Compiled code passes each of these structures as two arguments, which is how C passes them. */
typedef struct {
    void *address; /* NULL if it is absent */
    int64_t size;  /* the kind of a number or logical; the length of a string */
} SituVariable;

/* Follows the SituVariable for a vector's first element. */
typedef struct {
    int64_t count, stride; /* the stride is in bytes */
} SituExtent;

static inline SituVariable situ_vector_element(SituVariable first, SituExtent extent, int64_t position)
{
    return (SituVariable){(char *)first.address + position * extent.stride, first.size};
}

static inline int64_t situ_load_integer(SituVariable variable, int64_t if_absent)
{
    if (!variable.address)
        return if_absent;
    switch (variable.size) {
    case 1:
        return *(const int8_t *)variable.address;
    case 2:
        return *(const int16_t *)variable.address;
    case 4:
        return *(const int32_t *)variable.address;
    case 8:
        return *(const int64_t *)variable.address;
    default: {
        Int128 wide;
        memcpy(&wide, variable.address, sizeof wide);
        return saturated(wide);
    }
    }
}

static inline void situ_store_integer(SituVariable variable, int64_t value)
{
    if (!variable.address)
        return;
    switch (variable.size) {
    case 1:
        *(int8_t *)variable.address = (int8_t)value;
        break;
    case 2:
        *(int16_t *)variable.address = (int16_t)value;
        break;
    case 4:
        *(int32_t *)variable.address = (int32_t)value;
        break;
    case 8:
        *(int64_t *)variable.address = value;
        break;
    default:
        memcpy(variable.address, &(Int128){value}, sizeof(Int128));
    }
}

/* Wrapping would turn an error's status into that of an end of file, or a huge number into a small one. */
static inline int64_t situ_nearest_in_kind(int64_t value, int64_t kind)
{
    int64_t largest = saturated(largest_integer((int)kind));
    return value > largest ? largest : value < -largest - 1 ? -largest - 1 : value;
}
