/* How allocatables, pointers and assumed-shape arguments are laid out: GCC's CFI_cdesc_t. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SITU_MAX_RANK = 15 };

typedef struct {
    ptrdiff_t lower, extent, stride; /* the stride is in bytes */
} SituDimension;

typedef struct {
    void *base; /* the first element; NULL if unallocated, disassociated or absent */
    size_t element_size;
    int32_t version; /* version, attribute and type are set only for bind(c) */
    int8_t rank;
    int8_t attribute;
    int16_t type;
    SituDimension dimensions[];
} SituDescriptor;

/* A scalar whose size is known at compile time needs only the first field. */
static inline int64_t situ_descriptor_size(int rank, bool element_size_is_constant)
{
    if (rank == 0 && element_size_is_constant)
        return sizeof(void *);
    return (int64_t)(sizeof(SituDescriptor) + (size_t)rank * sizeof(SituDimension));
}
