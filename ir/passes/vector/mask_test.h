/* A loop whose trips test something, and do nothing unless they pass. `filter` and `compact` run those tests early. */
#pragma once

#include "ir/analysis/effects.h"
#include "ir/builder.h"

typedef struct {
    IrOp *loop;
    IrOpList branches; /* those that lead to the work, each the last op in the one before */
    IrOpList ops;      /* what they need, of all that precedes them */
} MaskTest;

/* Adds the next branch, if there is one: an `if` that on one side ends the trip with nothing changed. */
bool extend_test(Arena *scratch, MaskTest *test);

IrRegion *working_side(const IrOp *branch);

/* Does the test give the same answer before the earlier trips have run? The effects are the loop's. Whether its
 * elements exist, and whether its arithmetic may trap, is left to the caller. */
bool is_fixed_in_advance(const MaskTest *test, const Effects *effects);

/* Builds whether the trip with this index passes, with no branch. */
IrValue *clone_test(IrBuilder *b, Arena *scratch, const MaskTest *test, IrValue *index);
