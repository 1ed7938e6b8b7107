/* Sizes the tiles of a time loop. */
#include "abi/runtime/steps.h"

#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

enum { KIB = 1024, FEWEST_COLUMNS = 8 };

/* What a wavefront may fill of the core's own cache, and of the one that it shares. */
static int64_t own_bytes, shared_bytes;
static int64_t given_width;

__attribute__((constructor)) static void measure_caches(void)
{
    given_width = MIN(strtoll(getenv("SITU_WAVE_COLUMNS") ?: "0", NULL, 10), INT32_MAX);
    own_bytes = MAX(sysconf(_SC_LEVEL2_CACHE_SIZE) / 2, 128L * KIB);
    shared_bytes = MIN(MAX(sysconf(_SC_LEVEL3_CACHE_SIZE) / 8, own_bytes), 4096L * KIB);
}

int64_t situ_columns_in_cache(int64_t column_bytes, int64_t total_bytes)
{
    if (given_width > 0)
        return INT32_MAX;
    if (total_bytes / 4 <= own_bytes)
        return 0;
    if (column_bytes <= own_bytes / FEWEST_COLUMNS)
        return own_bytes / column_bytes;
    return total_bytes / 2 <= shared_bytes ? 0 : MAX(shared_bytes / column_bytes, 2);
}

/* Threads meet after each wave, so theirs are longer. */
int64_t situ_wave_width(int64_t column_bytes, int64_t threads)
{
    return given_width > 0 ? given_width
                           : MAX((threads > 1 ? own_bytes : own_bytes / FEWEST_COLUMNS) / column_bytes, 1);
}
