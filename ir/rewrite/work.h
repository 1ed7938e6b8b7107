/* Estimates how long a loop takes, in the units of abi/runtime/parallel.h. Only speed depends on the answer. */
#pragma once

#include "ir/builder.h"

/* Builds the estimate of a `do` or a matmul at `b`, where all that the op uses must be available. */
IrValue *estimate_work(IrBuilder *b, const IrOp *op);

/* Is it known already that threads would not pay, so that no code need be made for them? */
bool is_surely_little(const IrValue *work);

/* Builds the test of whether they pay. */
IrValue *reaches_threshold(IrBuilder *b, IrValue *work);

/* Asks the runtime how many chunks suit the work: from 1 to `most`. */
IrValue *count_chunks(IrBuilder *b, IrValue *work, IrValue *most);
