/* Builds MPI's datatypes through its Fortran 77 procedures, which every implementation names and calls alike. They are
 * weak, since a serial program may be linked with stubs of only the procedures that it calls. */
#include "abi/runtime/mpi.h"
#include "abi/runtime/descriptors.h"

#include <stdbool.h>

typedef int32_t Datatype;

#define WEAK __attribute__((weak))
WEAK void mpi_type_get_extent_(const Datatype *type, intptr_t *lower, intptr_t *extent, int32_t *error);
WEAK void mpi_type_get_true_extent_(const Datatype *type, intptr_t *lower, intptr_t *extent, int32_t *error);
WEAK void mpi_type_create_hvector_(const int32_t *count, const int32_t *length, const intptr_t *stride,
                                   const Datatype *old, Datatype *made, int32_t *error);
WEAK void mpi_type_create_struct_(const int32_t *count, const int32_t *lengths, const intptr_t *offsets,
                                  const Datatype *types, Datatype *made, int32_t *error);
WEAK void mpi_type_commit_(Datatype *type, int32_t *error);
WEAK void mpi_type_free_(Datatype *type, int32_t *error);

/* The items of one element are the first level, and the section's dimensions the others. */
enum { MOST_LEVELS = SITU_MAX_RANK + 1 };

/* In bytes; 0 unless such items, laid end to end, fill an element. */
static intptr_t item_extent(Datatype item, size_t element_size)
{
    intptr_t lower, extent, true_lower, true_extent;
    int32_t error;
    mpi_type_get_extent_(&item, &lower, &extent, &error);
    mpi_type_get_true_extent_(&item, &true_lower, &true_extent, &error);
    bool fits = !error && extent > 0 && true_lower >= 0 && true_lower + true_extent <= extent;
    return fits && element_size % (size_t)extent == 0 ? extent : 0;
}

static Datatype repeated(Datatype part, int64_t count, intptr_t stride)
{
    Datatype made;
    int32_t error;
    mpi_type_create_hvector_(&(int32_t){(int32_t)count}, &(int32_t){1}, &stride, &part, &made, &error);
    return made;
}

/* The first `count` items are some whole planes, then some whole columns, and so on: a piece for each level. */
static Datatype first_items(Datatype item, int64_t count, const SituDimension *levels, int level_count)
{
    Datatype wholes[MOST_LEVELS] = {item}, pieces[MOST_LEVELS], made;
    int64_t sizes[MOST_LEVELS] = {1};
    int top = 0;
    for (; top + 1 < level_count && sizes[top] * levels[top].extent <= count; top++) {
        sizes[top + 1] = sizes[top] * levels[top].extent;
        wholes[top + 1] = repeated(wholes[top], levels[top].extent, levels[top].stride);
    }
    int32_t piece_count = 0, lengths[MOST_LEVELS], error;
    intptr_t offsets[MOST_LEVELS], offset = 0;
    for (int level = top; count > 0; level--) {
        int64_t repeats = count / sizes[level];
        if (repeats == 0)
            continue;
        lengths[piece_count] = 1;
        offsets[piece_count] = offset;
        pieces[piece_count++] = repeated(wholes[level], repeats, levels[level].stride);
        offset += repeats * levels[level].stride;
        count %= sizes[level];
    }
    mpi_type_create_struct_(&piece_count, lengths, offsets, pieces, &made, &error);
    mpi_type_commit_(&made, &error);
    while (piece_count > 0)
        situ_mpi_free_datatype(&pieces[--piece_count]);
    while (top > 0)
        situ_mpi_free_datatype(&wholes[top--]);
    return made;
}

int32_t situ_mpi_describe_section(const SituDescriptor *section, int32_t *count, int32_t *datatype)
{
    if (!mpi_type_get_extent_ || !mpi_type_get_true_extent_ || !mpi_type_create_hvector_ || !mpi_type_create_struct_ ||
        !mpi_type_commit_ || !mpi_type_free_)
        return false;
    intptr_t extent = item_extent(*datatype, section->element_size);
    if (extent == 0)
        return false;
    SituDimension levels[MOST_LEVELS] = {{.extent = (ptrdiff_t)section->element_size / extent, .stride = extent}};
    if (*count < 0 || *count > levels[0].extent * situ_element_count(section))
        return false;
    for (int d = 0; d < section->rank; d++)
        levels[d + 1] = section->dimensions[d];
    *datatype = first_items(*datatype, *count, levels, section->rank + 1);
    *count = 1;
    return true;
}

void situ_mpi_free_datatype(int32_t *datatype)
{
    int32_t error;
    mpi_type_free_(datatype, &error);
}
