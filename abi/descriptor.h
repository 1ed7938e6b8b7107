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

/* How much of a SituDescriptor is in memory. Each `descriptor_load` and `descriptor_store` says which form it means. */
typedef enum {
    DESCRIPTOR_FULL,    /* the header, and the dimensions of its rank */
    DESCRIPTOR_ADDRESS, /* only `base`: of a scalar whose size is known by other means */
    DESCRIPTOR_FORM_COUNT
} DescriptorForm;

/* The last three are repeated for each dimension. */
typedef enum {
    FIELD_BASE,
    FIELD_ELEMENT_SIZE,
    FIELD_VERSION,
    FIELD_RANK,
    FIELD_ATTRIBUTE,
    FIELD_TYPE,
    FIELD_LOWER,
    FIELD_EXTENT,
    FIELD_STRIDE,
} DescriptorField;

/* The values of the fields that only C reads, as GCC's ISO_Fortran_binding.h has them. */
enum { DESCRIPTOR_VERSION = 1 };
typedef enum { DESCRIBES_POINTER, DESCRIBES_ALLOCATABLE, DESCRIBES_OTHER } DescriptorAttribute;

const char *descriptor_form_name(DescriptorForm form);
int64_t descriptor_size(DescriptorForm form, int rank);

/* The form of an allocatable or a pointer. */
static inline DescriptorForm descriptor_form_of_rank(int rank)
{
    return rank == 0 ? DESCRIPTOR_ADDRESS : DESCRIPTOR_FULL;
}

int64_t descriptor_field_offset(DescriptorField field, int dimension); /* the dimension is 0 for the header's fields */
int64_t descriptor_field_size(DescriptorField field);
