/* The loops of which situ makes vector code itself, because LLVM would make none, or worse. */
#pragma once

#include "lower/lowering.h"

/* Each gives false, having done nothing, if the `do` does not suit. */
bool lower_across_lanes(Lowering *l, const IrOp *loop);
bool lower_complex_loop(Lowering *l, const IrOp *loop);
bool lower_loop_of_pairs(Lowering *l, const IrOp *loop);

/* After LLVM's optimiser. Returns whether there are calls to inline. */
bool avoid_masked_stores(Lowering *l);

/* After it too. */
void align_frames_for_spills(Lowering *l);
