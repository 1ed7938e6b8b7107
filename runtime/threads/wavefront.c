/* Runs bands of tiles on several threads. A thread takes the next band, and keeps behind the band before it. */
#include "abi/runtime/parallel.h"
#include "runtime/threads/team.h"

#include <stdatomic.h>

enum {
    TILES_PER_THRESHOLD = 4, /* passing a tile on costs less than waking the threads */
    BANDS_PER_TILE = 4,      /* thin bands shorten the wait at the start, and wide tiles keep the inner loop long */
    CACHE_LINE = 64,
};

/* The largest power of two that is at most both, or 1. */
static int64_t power_of_two_within(int64_t limit, int64_t most)
{
    int64_t count = 1;
    while (2 * count <= limit && 2 * count <= most)
        count *= 2;
    return count;
}

static int64_t affordable_tiles(int64_t work)
{
    return work / (situ_parallel_threshold / TILES_PER_THRESHOLD + 1);
}

int64_t situ_tile_count(int64_t work, int64_t most)
{
    int64_t count = power_of_two_within(SITU_MOST_CHUNKS / BANDS_PER_TILE, most);
    while (count > 2 && count * count * BANDS_PER_TILE > affordable_tiles(work))
        count /= 2;
    return count;
}

int64_t situ_band_count(int64_t work, int64_t tiles_per_band, int64_t most)
{
    return power_of_two_within(affordable_tiles(work) / tiles_per_band,
                               power_of_two_within(tiles_per_band * BANDS_PER_TILE, most));
}

typedef struct {
    _Alignas(CACHE_LINE) _Atomic int64_t value;
} Counter;

typedef struct {
    SituChunk *tile;
    void *context;
    int64_t first, band_count, tiles_per_band;
    Counter *tiles_done; /* in each band */
    Counter bands_taken;
} Wavefront;

static void run_bands(void *data, int self, int team_size)
{
    (void)self;
    (void)team_size;
    Wavefront *front = data;
    for (int64_t band; (band = atomic_fetch_add(&front->bands_taken.value, 1)) < front->band_count;) {
        for (int64_t place = 0; place < front->tiles_per_band; place++) {
            int64_t number = front->first + band * front->tiles_per_band + place;
            if (band)
                situ_wait_for(&front->tiles_done[band - 1].value, place + 1);
            front->tile(front->context, 0, number, number + 1);
            atomic_store_explicit(&front->tiles_done[band].value, place + 1, memory_order_release);
        }
    }
}

void situ_run_wavefront(SituChunk *tile, void *context, int64_t first, int64_t end, int64_t tiles_per_band)
{
    Counter tiles_done[SITU_MOST_CHUNKS];
    Wavefront front = {tile, context, first, (end - first) / tiles_per_band, tiles_per_band, tiles_done, {0}};
    for (int64_t band = 0; band < front.band_count; band++)
        atomic_init(&tiles_done[band].value, 0);
    if (front.band_count > 1 && situ_team_size() > 1)
        situ_run_on_team(run_bands, &front);
    else
        run_bands(&front, 0, 1);
}
