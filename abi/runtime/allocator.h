/* The heap, as compiled programs see it. A program may replace situ_alloc, situ_realloc and situ_free by defining all
 * three. Blocks that cross to or from C through a descriptor are also given to malloc's `free`, and
 * come from `malloc`. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { SITU_LEAST_ALIGNMENT = 16 };

/* The size is never 0, and is SIZE_MAX if computing it overflowed. NULL means failure. */
void *situ_alloc(size_t size);

/* Calls situ_alloc, for a block all of which will be written. */
void *situ_alloc_filled(size_t size);

/* Keeps the leading bytes. On failure the old block stays valid. `block` may be NULL, in both of these. */
void *situ_realloc(void *block, size_t size);
void situ_free(void *block);

/* `name` is the variable, or what a temporary holds; it may be empty. */
_Noreturn void situ_out_of_memory(const char *path, int line, const char *name, size_t size);

/* ---- -fstats */

typedef enum { SITU_FROM_STACK, SITU_FROM_HEAP, SITU_REUSED, SITU_ORIGIN_COUNT } SituStorageOrigin;

/* The totals for one place in the code. Compiled code provides it, zeroed. */
typedef struct SituTemporarySite {
    struct SituTemporarySite *next;
    const char *path;
    int64_t line;
    uint64_t bytes, counts[SITU_ORIGIN_COUNT];
} SituTemporarySite;

void situ_count_temporary(SituTemporarySite *site, const char *path, int line, size_t size, SituStorageOrigin origin);
