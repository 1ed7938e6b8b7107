/* DEALLOCATE of a pointer must report a target that is not the whole of what ALLOCATE made for a pointer (F2018
 * 9.7.3.3). So each allocation that a pointer can reach is followed by a word, its seal: the complement of its address,
 * with the low bit clear if it belongs to an allocatable. */
#pragma once

#include "abi/runtime/signature.h"

#include <stddef.h>

enum { SITU_SEAL_SIZE = 8, SITU_SEAL_OF_ALLOCATABLE = 1 };

/* Also true of a block of just this size that another compiler's code took from malloc. */
SITU_FUNCTION(int32_t, situ_is_whole_target, ISOLATED, (WRITES, const void *, base), (VALUE, size_t, size));
