/* Counts and ends of triplets that may be huge. */
#pragma once

#include "frontend/irgen/expr/context.h"

/* Never overflows: a count that no loop could finish is cut short. */
IrValue *gen_any_trip_count(Generator *g, IrValue *first, IrValue *last, IrValue *step);

/* One past `last`, likewise, for a loop that starts far from the ends of the range. */
IrValue *gen_loop_end(Generator *g, IrValue *last);
