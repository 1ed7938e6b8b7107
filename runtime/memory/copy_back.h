/* The end of copy-in and copy-out, for an actual argument that may be a constant. */
#pragma once

#include <stddef.h>

/* Makes `count` elements, `stride` bytes apart, equal those of a dense copy. Stores nothing if they all do already. */
void situ_copy_back(char *original, ptrdiff_t stride, const char *copy, ptrdiff_t count, size_t element_size);
