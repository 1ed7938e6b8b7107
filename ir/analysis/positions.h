/* How positions and elements move with the index of a `do`. */
#pragma once

#include "ir/builder.h"

/* Is the integer a constant multiple of the loop's index, plus something that does not vary in the loop? */
bool slope_in(const IrOp *loop, const IrValue *value, int64_t *slope);

/* Builds such an integer, or an element at such positions, for another value of the index. The arithmetic wraps, since
 * the program may never reach it. */
IrValue *value_at(IrBuilder *b, const IrOp *loop, IrValue *value, IrValue *index);

typedef enum { STRIDE_NONE, STRIDE_UNIT, STRIDE_WIDE } StrideKind;

/* How an `element` moves when only this loop's index changes. */
StrideKind stride_in(const IrOp *loop, const IrOp *element);

/* The `element` behind a load or a store, or NULL. */
IrOp *accessed_element(const IrOp *op);
IrType accessed_type(const IrOp *access);

bool is_same_element(const IrOp *first, const IrOp *second);
