/* The end of copy-in and copy-out, for an actual argument that may be a constant. */
#pragma once

#include "abi/runtime/signature.h"

#include <stddef.h>

/* Makes `count` elements, `stride` bytes apart, equal those of a dense copy. Stores nothing if they all do already. */
SITU_FUNCTION(void, situ_copy_back, ISOLATED, (WRITES, char *, original), (VALUE, ptrdiff_t, stride),
              (READS, const char *, copy), (VALUE, ptrdiff_t, count), (VALUE, size_t, element_size));
