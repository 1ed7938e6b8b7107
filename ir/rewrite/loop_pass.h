/* What every loop pass is built from: a walk over the loops, questions about one, and ways to copy it. */
#pragma once

#include "ir/analysis/effects.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/positions.h"
#include "ir/rewrite/simplify/simplify.h"
#include "ir/rewrite/trips.h"

/* Returns whether it changed anything. It may erase the loop, but no loop around it or before it. */
typedef bool LoopTransform(Arena *scratch, IrOp *loop, const IrPassOptions *options);

/* From -O2, visits each `do` that is not cold, inner ones first, and simplifies the functions that changed. */
void transform_loops(IrModule *module, const IrPassOptions *options, LoopTransform *transform);

/* An i64 zero that LLVM cannot know, to keep it from undoing a rewrite. */
IrValue *hidden_zero(IrBuilder *b);
