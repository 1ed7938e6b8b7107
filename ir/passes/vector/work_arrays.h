/* Gives each lane its own copy of the locals and buffers that a loop's body allocates. Their elements are interleaved,
 * so that the lanes' copies of one element make a vector. */
#pragma once

#include "ir/rewrite/runs.h"

/* Is the storage's size the same in every trip, and is it only loaded and stored, in pieces of one size? */
bool can_expand(const IrOp *loop, const IrOp *storage);
/* Makes all such storage buffers of rank 1 at the start of the body, which only `element` uses. */
IrOpList flatten_work_arrays(Arena *scratch, IrOp *loop);
/* Builds the test that several copies of each would not be too large. */
IrValue *are_small(IrBuilder *b, const IrOpList *buffers);
/* The first comes before the runs are made, and the second after. */
void expand_work_arrays(Runs *runs, const IrOpList *buffers);
void subscript_by_lane(const Runs *runs, const IrOpList *buffers);
