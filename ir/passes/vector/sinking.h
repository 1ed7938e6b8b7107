/* The part of `blend` for a branch that must stay. It stands directly in an innermost loop that can be vector code. */
#pragma once

#include "ir/rewrite/loop_pass.h"

bool can_sink_stores(Arena *scratch, const IrOp *loop, IrOp *branch);
void sink_stores(Arena *scratch, IrOp *branch);

/* Makes `if (c) s = s + x` add x or nothing in every trip, which LLVM vectorises more surely. Returns whether it did.
 */
bool sink_additions(const IrOp *loop, IrOp *branch);
