/* Dynamic types as the IR sees them: the address of a type descriptor, or an odd number cast to a ptr. */
#pragma once

#include "ir/builder.h"

/* A global that is `readonly` and `common`. No other has its address, which is even. */
bool ir_is_type_descriptor(const IrValue *value);

bool ir_is_known_type(const IrValue *value);

/* Of an op with two operands: a comparison of known types, or the test for an odd one. Otherwise NULL. */
IrValue *fold_type_test(IrBuilder *b, const IrOp *op);

/* Makes a call_indirect direct, if its pointer is a function that is called as its prototype is. */
bool resolve_indirect_call(IrOp *call);
