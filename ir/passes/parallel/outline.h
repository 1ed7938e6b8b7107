/* Copies a loop into functions that the runtime can call for each chunk. */
#pragma once

#include "ir/passes/parallel/captures.h"
#include "ir/passes/passes.h"

/* Builds at `b` what runs the loop as `chunk_count` chunks, and returns its results. The loop itself stays as it is.
 * Its iterations must be independent, and all that it carries must be reductions. */
IrValueList run_in_chunks(IrBuilder *b, Arena *arena, IrOp *loop, const Captures *captures, IrValue *chunk_count,
                          const IrPassOptions *options);

/* The same for a loop over tiles, which carries nothing. A tile may depend on those above it and to its left. */
void run_as_wavefront(IrBuilder *b, Arena *arena, IrOp *loop, const Captures *captures, IrValue *tiles_per_band,
                      const IrPassOptions *options);
