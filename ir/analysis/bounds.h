/* Proofs about integers, and about whether the elements that they name exist. */
#pragma once

#include "ir/linear.h"

/* Is `left comparison right` true whenever `at` runs? With no op it must follow from the bounds of loops and from MIN
 * and MAX, which is cheap; with one, isl is asked next. */
bool proves(const IrOp *at, IrValue *left, IrOpcode comparison, IrValue *right);
bool is_at_least(LinearForm form, int64_t least); /* the cheap proof, for a form of i64 */

/* Does the `element` name an element that exists, whatever the conditions that it stands under? */
bool is_within_bounds(const IrOp *element);

/* The same for every trip of a loop, as a test that is built before the loop. */
bool can_test_bounds(const IrOp *loop, const IrOp *element);

/* Is all of this storage there if its address is not null? That of a pointer may have been freed. */
bool exists_unless_null(const IrValue *root);

/* An array that is derived under a mask, as in `if (chosen(i)) rows(k)%v(i) = 0`, has its address computed before the
 * loop all the same. Does all of it lie in the storage of its root, whatever the conditions around `at`? */
bool stays_in_storage(const IrOp *at, IrValue *ref);
int64_t room_at(IrValue *address); /* the bytes from there on that are known to exist */

/* May the element be given the value that it has, although the program would not have touched it? Not if
 * another thread could be writing it. */
bool may_be_rewritten(const IrOp *element);

/* Is the value the extent of this dimension, as written or by an assumption that holds at the op? */
bool is_extent_at(const IrOp *at, IrValue *value, IrValue *ref, int dimension);
