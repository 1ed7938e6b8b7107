/* Tests at run time what analysis/bounds.h cannot prove. */
#pragma once

#include "ir/builder.h"

/* Builds, before the loop, the test that the element exists in every trip. See can_test_bounds. */
IrValue *test_bounds(IrBuilder *b, const IrOp *loop, const IrOp *element);
