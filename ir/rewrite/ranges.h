/* Builds, before a nest, bounds on the values that an integer takes inside it. */
#pragma once

#include "ir/builder.h"

/* `end` is not reached. The range may hold more than the values, and means nothing if there are none. */
typedef struct {
    IrValue *first, *end;
} Range;

/* Is the i64 made of the indices of the nest's loops, and of what does not vary in it? */
bool has_range(const IrOp *nest, IrValue *value);
Range range_of(IrBuilder *b, const IrOp *nest, IrValue *value);
Range joined_ranges(IrBuilder *b, Range one, Range other);
