/* Cheap proofs about positions, from the bounds of the loops around them. */
#pragma once

#include "ir/linear.h"

/* Is left - right at least `least`, wherever both are defined? They are i64. */
bool differs_by_at_least(IrValue *left, IrValue *right, int64_t least);

/* Does the `element` name an element that exists, whatever the conditions that it stands under? */
bool is_within_bounds(const IrOp *element);

/* The same for every trip of a loop, as a test that is built before the loop. */
bool can_test_bounds(const IrOp *loop, const IrOp *element);
IrValue *test_bounds(IrBuilder *b, const IrOp *loop, const IrOp *element);

/* Is it certain that the array is no constant? */
bool is_writable(IrValue *ref);

/* May the element be given the value that it has, although the program would not have touched it? Not if
 * another thread could be writing it. */
bool may_be_rewritten(const IrOp *element);

/* Is the value the extent of this dimension, as written or by an assumption that holds at the op? */
bool is_extent_at(const IrOp *at, IrValue *value, IrValue *ref, int dimension);

/* A mask may be all that keeps the iterations of an `independent` loop apart. Would each such loop around `op` stay
 * independent if the accesses in `op` ran whatever their masks say? */
bool is_independent_unmasked(Arena *scratch, const IrOp *op);
