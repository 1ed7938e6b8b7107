/* The heap, as compiled programs see it. A program may replace situ_alloc, situ_realloc and situ_free by defining all
 * three. Blocks that cross to or from C through a descriptor are also given to malloc's `free`, and
 * come from `malloc`. */
#pragma once

#include "abi/runtime/signature.h"

#include <stddef.h>

enum { SITU_LEAST_ALIGNMENT = 16 };

/* The size is never 0, and is SIZE_MAX if computing it overflowed. NULL means failure. */
SITU_FUNCTION(void *, situ_alloc, IO, (VALUE, size_t, size));

/* Calls situ_alloc, for a block all of which will be written. */
SITU_FUNCTION(void *, situ_alloc_filled, IO, (VALUE, size_t, size));

/* Keeps the leading bytes. On failure the old block stays valid. `block` may be NULL, in both of these. */
SITU_FUNCTION(void *, situ_realloc, IO, (WRITES, void *, block), (VALUE, size_t, size));
SITU_FUNCTION(void, situ_free, IO, (WRITES, void *, block));

/* `name` is the variable, or what a temporary holds; it may be empty. */
SITU_FUNCTION(void, situ_out_of_memory, ENDS, (READS, const char *, path), (VALUE, int, line),
              (READS, const char *, name), (VALUE, size_t, size));

/* ---- -fstats */

typedef enum { SITU_FROM_STACK, SITU_FROM_HEAP, SITU_REUSED, SITU_ORIGIN_COUNT } SituStorageOrigin;

/* The totals for one place in the code. Compiled code provides it, zeroed. */
typedef struct SituTemporarySite {
    struct SituTemporarySite *next;
    const char *path, *reason;
    int64_t line;
    uint64_t bytes, counts[SITU_ORIGIN_COUNT];
} SituTemporarySite;

SITU_FUNCTION(void, situ_count_temporary, IO, (KEEPS, SituTemporarySite *, site), (READS, const char *, path),
              (VALUE, int, line), (READS, const char *, reason), (VALUE, size_t, size),
              (VALUE, SituStorageOrigin, origin));
