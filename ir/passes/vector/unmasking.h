/* Which loads and stores of an innermost loop may run where their masks say not to. A store then writes the old value.
 */
#pragma once

#include "ir/rewrite/loop_pass.h"

bool may_run_unmasked(const IrOp *loop, const IrOp *access);

/* If any of these needs a test of its bounds, the loop goes behind it, and a copy stays for when it fails. */
void guard_unmasked(Arena *scratch, IrOp *loop, IrOpList accesses);
