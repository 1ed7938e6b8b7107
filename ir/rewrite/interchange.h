/* Cuts an independent loop into strips, and moves the loop over a strip's lanes inside the loops that it holds. */
#pragma once

#include "ir/ir.h"

/* What an innermost loop gains by that. With a negative gain it stays whole, in each lane. */
typedef int InterchangeGain(const IrOp *outer, const IrOp *inner);

/* False, having changed nothing, if it is not safe or the gains come to nothing. */
bool interchange_loop(Arena *scratch, IrOp *loop, int64_t width, InterchangeGain *gain_of);
