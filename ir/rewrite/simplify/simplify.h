/* The steps of `simplify`, for it and for passes that clean up after themselves. Each returns whether it changed
 * anything. */
#pragma once

#include "ir/passes/passes.h"

/* All the steps, to a fixed point. Needs effect summaries. */
void simplify_function(IrFunction *function, const IrPassOptions *options);

/* With `keep_variables`, declared variables keep their memory up to date, for a debugger. */
bool promote_locals(IrFunction *function, bool keep_variables);
bool remove_dead_code(IrFunction *function, bool keep_variables);

bool forward_values(IrFunction *function);
bool address_root_refs(IrFunction *function);
bool hoist_invariants(IrFunction *function);

/* Replaces an `if` or a loop by its body where that is all it does. Returns whether the op is gone. */
bool dissolve_region_op(IrOp *op);

/* Replaces an op by the ops of one of its regions, whose arguments must have been replaced. */
void replace_with_region(IrOp *op, IrRegion *region);

/* Replaces results and carried values that can be only one value: those of an `if` or a loop, and those of a scope
 * whose leaves are all given. */
bool bypass_trivial_merges(IrOp *op);
bool bypass_scope_results(IrOp *scope, const IrOpList *leaves);

/* Erases what follows a jump in its region. */
bool erase_after_jump(IrOp *jump);
