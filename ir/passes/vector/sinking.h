/* The part of `blend` for a branch that must stay. It stands directly in an innermost loop that can be vector code. */
#pragma once

#include "ir/analysis/reductions.h"
#include "ir/rewrite/loop_pass.h"

bool can_sink_stores(Arena *scratch, const IrOp *loop, IrOp *branch);
void sink_stores(Arena *scratch, IrOp *branch);

/* Moves a guarded step to after its branch, which then gives its term or the neutral value. */
void sink_step(ReductionStep step, IrValue *neutral);

/* Does so for the sums of reals, which LLVM then vectorises more surely. Returns whether there were any. */
bool sink_additions(Arena *scratch, const IrOp *loop);
