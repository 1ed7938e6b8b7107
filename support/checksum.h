/* FNV-1a. It tells versions of a text apart, and is no defence against forgery. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline uint64_t checksum_of(const char *bytes, size_t size)
{
    uint64_t sum = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    return sum;
}
