/* Passes on arrays whose rank is known only at run time, also to gfortran's code. */
#include "abi/runtime/descriptors.h"
#include "abi/runtime/program.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void fail(const char *message)
{
    situ_fail("situ", message, 0, 0, 0, 0);
}

int64_t situ_element_count(const SituDescriptor *array)
{
    int64_t count = 1;
    for (int d = 0; d < array->rank; d++)
        count *= array->dimensions[d].extent;
    return count;
}

int64_t situ_is_contiguous(const SituDescriptor *array)
{
    ptrdiff_t dense_stride = (ptrdiff_t)array->element_size;
    for (int d = 0; d < array->rank; d++) {
        if (array->dimensions[d].extent != 1 && array->dimensions[d].stride != dense_stride)
            return situ_element_count(array) == 0 || array->element_size == 0;
        dense_stride *= array->dimensions[d].extent;
    }
    return true;
}

static bool has_whole_strides(const SituDescriptor *array)
{
    for (int d = 0; d < array->rank && array->element_size > 0; d++) {
        ptrdiff_t stride = array->dimensions[d].stride;
        if (array->dimensions[d].extent > 1 && (stride == 0 || stride % (ptrdiff_t)array->element_size != 0))
            return false;
    }
    return true;
}

/* Of the element that is `index` from the first, in array element order. */
static char *element_address(const SituDescriptor *array, int64_t index)
{
    char *address = array->base;
    for (int d = 0; d < array->rank; d++) {
        address += index % array->dimensions[d].extent * array->dimensions[d].stride;
        index /= array->dimensions[d].extent;
    }
    return address;
}

static void lend_dense_copy(SituDescriptor *loan, const SituDescriptor *array)
{
    size_t size = loan->element_size, count = (size_t)situ_element_count(array);
    char *copy = loan->base = malloc(count * size + 1);
    if (!copy)
        fail("there is no memory for a contiguous copy of an argument");
    for (size_t i = 0; i < count; i++)
        memcpy(copy + i * size, element_address(array, (int64_t)i), size);
    for (int d = 0; d < loan->rank; d++) {
        loan->dimensions[d].stride = (ptrdiff_t)size;
        size *= (size_t)loan->dimensions[d].extent;
    }
}

void situ_lend_array(SituDescriptor *loan, const SituDescriptor *array, size_t element_size, int64_t demand)
{
    memcpy(loan, array, sizeof *array + (size_t)array->rank * sizeof(SituDimension));
    loan->element_size = element_size;
    loan->attribute = DESCRIBES_OTHER;
    for (int d = 0; d < loan->rank; d++)
        loan->dimensions[d].lower = 0;
    if (demand == STRIDES_ANY || situ_is_contiguous(loan) || (demand != STRIDES_DENSE && has_whole_strides(loan)))
        return;
    if (demand == STRIDES_WHOLE_IN_PLACE)
        fail(MISFIT_ASYNCHRONOUS_ARGUMENT);
    lend_dense_copy(loan, array);
}

/* The array may be a constant, or be read by other threads, so an element that has not changed is not stored. */
void situ_end_array_loan(const SituDescriptor *loan, const SituDescriptor *array)
{
    if (loan->base == array->base)
        return;
    const char *copy = loan->base;
    for (int64_t i = 0, count = situ_element_count(array); i < count; i++, copy += loan->element_size) {
        char *element = element_address(array, i);
        if (memcmp(element, copy, loan->element_size) != 0)
            memcpy(element, copy, loan->element_size);
    }
    free(loan->base);
}

void situ_point_to_array(SituDescriptor *pointer, const SituDescriptor *array, size_t element_size,
                         int64_t keeps_bounds)
{
    situ_lend_array(pointer, array, element_size, STRIDES_ANY);
    pointer->attribute = DESCRIBES_POINTER;
    for (int d = 0; d < pointer->rank; d++)
        pointer->dimensions[d].lower = keeps_bounds ? array->dimensions[d].lower : 1;
}

/* C's codes and gfortran's agree for numbers and logicals. */
static int8_t gfortran_type(int16_t c_type)
{
    enum { C_CHARACTER = 5, CATEGORY_MASK = 0xff, GFORTRAN_DERIVED = 5, GFORTRAN_CHARACTER = 6 };
    int category = c_type & CATEGORY_MASK;
    return (int8_t)(category < C_CHARACTER    ? category
                    : category == C_CHARACTER ? GFORTRAN_CHARACTER
                                              : GFORTRAN_DERIVED);
}

void situ_describe_for_gfortran(GfortranDescriptor *target, const SituDescriptor *source)
{
    ptrdiff_t size = (ptrdiff_t)source->element_size;
    *target = (GfortranDescriptor){.base = source->base,
                                   .element_size = source->element_size,
                                   .rank = source->rank,
                                   .type = gfortran_type(source->type),
                                   .span = size};
    for (int d = 0; d < source->rank; d++) {
        ptrdiff_t stride = size ? source->dimensions[d].stride / size : 0, extent = source->dimensions[d].extent;
        /* An extent of -1 stands for an assumed size, which gfortran marks by an upper bound of -1. */
        target->dimensions[d] = (GfortranDimension){stride ? stride : 1, 1, extent};
        target->offset -= target->dimensions[d].stride;
    }
}
