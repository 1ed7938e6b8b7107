/* The order in which the columns of an array can be rearranged in place. */
#pragma once

#include "abi/runtime/signature.h"

#include <stdint.h>

#define SITU_SPARE_COLUMN (-INT64_MAX)

/* The work array has this many elements for each column. Its first part is the sources, and its third the moves. */
enum { SITU_WORK_PER_COLUMN = 5, SITU_WORK_BEFORE_MOVES = 2 };

/* Column j of `count` is to get the old column work[j], which may be wanted twice or lie outside them. Lists pairs of a
 * destination and a source that do so when they are copied in turn, and returns how many. */
SITU_FUNCTION(int64_t, situ_order_moves, ISOLATED, (WRITES, int64_t *, work), (VALUE, int64_t, count));
