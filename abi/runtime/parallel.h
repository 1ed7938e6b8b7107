/* Runs the chunks of a loop on libgomp's threads. Work is counted in units of about one arithmetic operation.
 *
 * How a loop is cut depends only on its bounds and its work, so the results do not depend on the number of threads. */
#pragma once

#include "abi/runtime/signature.h"

enum { SITU_MOST_CHUNKS = 256 };

/* The least work that is worth two chunks. The environment variable SITU_PARALLEL_THRESHOLD sets it. */
extern int64_t situ_parallel_threshold;

/* How many chunks suit this work: from 1 to `most`, or 1 if that is less. */
SITU_FUNCTION(int64_t, situ_chunk_count, ISOLATED, (VALUE, int64_t, work), (VALUE, int64_t, most));

/* The same, but no more than there are threads: for work whose result does not depend on how it is cut. */
SITU_FUNCTION(int64_t, situ_share_count, ISOLATED, (VALUE, int64_t, work), (VALUE, int64_t, most));

typedef void SituChunk(void *context, int64_t number, int64_t first, int64_t end);

/* Cuts first ... end - 1 into `count` chunks, from 1 to SITU_MOST_CHUNKS, and returns when all have run. Inside another
 * parallel region, the calling thread runs them all. */
SITU_FUNCTION(void, situ_run_chunks, CALLS_BACK, (VALUE, SituChunk *, chunk), (KEEPS, void *, context),
              (VALUE, int64_t, first), (VALUE, int64_t, end), (VALUE, int64_t, count));

/* A wavefront cuts two nested loops into bands of tiles. These give how many tiles a band has, and how many bands. */
SITU_FUNCTION(int64_t, situ_tile_count, ISOLATED, (VALUE, int64_t, work), (VALUE, int64_t, most));
SITU_FUNCTION(int64_t, situ_band_count, ISOLATED, (VALUE, int64_t, work), (VALUE, int64_t, tiles_per_band),
              (VALUE, int64_t, most));

/* Tiles are numbered band after band, from `first`. Each runs as a chunk, after the one before it in its band and the
 * one at its place in the band before. There are at most SITU_MOST_CHUNKS bands. */
SITU_FUNCTION(void, situ_run_wavefront, CALLS_BACK, (VALUE, SituChunk *, tile), (KEEPS, void *, context),
              (VALUE, int64_t, first), (VALUE, int64_t, end), (VALUE, int64_t, tiles_per_band));
