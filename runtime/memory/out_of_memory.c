/* The end of a program whose allocation failed. It is apart from the allocator, which a program may replace. */
#include "abi/runtime/allocator.h"
#include "runtime/failure.h"

#include <stdio.h>
#include <stdlib.h>

void situ_out_of_memory(const char *path, int line, const char *name, size_t size)
{
    situ_begin_ending();
    const char *purpose = *name ? name : "an array";
    if (size == SIZE_MAX)
        fprintf(stderr, "%s:%d: error: out of memory: the size of %s overflows\n", path, line, purpose);
    else
        fprintf(stderr, "%s:%d: error: out of memory: cannot allocate %zu bytes for %s\n", path, line, size, purpose);
    exit(EXIT_FAILURE);
}
