/* Integer arguments that are passed by address, but whose values are known at the call. */
#pragma once

#include "ir/ir.h"

/* NULL unless the callee, which has a body, only reads an integer there, and that is this constant. */
IrValue *constant_argument(IrOp *call, int index);
/* Does the parameter's value count the trips of one of the function's inner loops? */
bool counts_inner_trips(const IrFunction *function, int index);
/* Has the function find the constant where it would have read the parameter. */
void fix_parameter(IrFunction *function, int index, IrValue *constant);
