/* Sizes the tiles of a time loop for the cache. Only speed depends on the answers. The environment variable
 * SITU_WAVE_COLUMNS sets the width of a wave, and has arrays of any size tiled. */
#pragma once

#include "abi/runtime/signature.h"

enum { SITU_MOST_STEPS = 16 }; /* in one pass */

/* By how many columns the last step of a pass may trail the first; 0 if the arrays fit the cache as they are. */
SITU_FUNCTION(int64_t, situ_columns_in_cache, ISOLATED, (VALUE, int64_t, column_bytes), (VALUE, int64_t, total_bytes));

/* How many columns make a wave: at least 1. */
SITU_FUNCTION(int64_t, situ_wave_width, ISOLATED, (VALUE, int64_t, column_bytes), (VALUE, int64_t, threads));
