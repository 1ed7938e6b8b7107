/* Descriptors whose rank is known only at run time, and gfortran's. */
#pragma once

#include "abi/descriptor.h"
#include "abi/runtime/signature.h"

typedef struct {
    ptrdiff_t stride, lower, upper; /* the stride counts elements */
} GfortranDimension;

typedef struct {
    void *base;
    ptrdiff_t offset; /* in elements, from `base` to where all subscripts would be zero */
    size_t element_size;
    int32_t version;
    int8_t rank, type;
    int16_t attribute;
    ptrdiff_t span;
    GfortranDimension dimensions[SITU_MAX_RANK];
} GfortranDescriptor;

/* What a callee needs of an array's strides. */
typedef enum {
    STRIDES_ANY,
    STRIDES_DENSE,
    STRIDES_WHOLE,          /* multiples of the element's size, as gfortran's descriptors need */
    STRIDES_WHOLE_IN_PLACE, /* and the program ends if they are not, since the callee may keep the address */
} StrideDemand;

#define MISFIT_ASYNCHRONOUS_ARGUMENT                                                                                   \
    "an ASYNCHRONOUS argument cannot be copied, and gfortran's code cannot take elements that lie so far apart"

/* Negative for an assumed-size array. */
SITU_FUNCTION(int64_t, situ_element_count, ISOLATED, (READS, const SituDescriptor *, array));
SITU_FUNCTION(int64_t, situ_is_contiguous, ISOLATED, (READS, const SituDescriptor *, array));

/* Describes the same array as a dummy that is neither allocatable nor a pointer sees it, or a copy if the strides do
 * not meet the demand. The second ends that loan: it stores what has changed in a copy, and frees it. */
SITU_FUNCTION(void, situ_lend_array, CALLS_BACK, (WRITES, SituDescriptor *, loan),
              (READS, const SituDescriptor *, array), (VALUE, size_t, element_size), (VALUE, int64_t, demand));
SITU_FUNCTION(void, situ_end_array_loan, CALLS_BACK, (READS, const SituDescriptor *, loan),
              (READS, const SituDescriptor *, array));

/* Describes the same array as a pointer to it. Unless it keeps its bounds, they start at 1. */
SITU_FUNCTION(void, situ_point_to_array, CALLS_BACK, (WRITES, SituDescriptor *, pointer),
              (READS, const SituDescriptor *, array), (VALUE, size_t, element_size), (VALUE, int64_t, keeps_bounds));

/* The strides must be whole. */
SITU_FUNCTION(void, situ_describe_for_gfortran, ISOLATED, (WRITES, GfortranDescriptor *, target),
              (READS, const SituDescriptor *, source));
