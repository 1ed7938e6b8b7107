/* An array that a program derives under a mask, as in `if (chosen(i)) rows(k)%v(i) = 0`, may lie outside the storage
 * that it is derived from. Its address is computed before the loop all the same, so its own extents prove nothing. */
#pragma once

#include "ir/builder.h"

/* Does all of the ref lie in the storage of its root, whatever the conditions around `at`? */
bool stays_in_storage(const IrOp *at, IrValue *ref);

/* Whether one element does, as a test. The root is a ref, a global or a local. */
IrValue *test_storage(IrBuilder *b, IrValue *ref, IrValue *const *positions);
