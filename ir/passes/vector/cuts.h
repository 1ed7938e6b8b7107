/* The places in an innermost loop where a condition on its index changes. */
#pragma once

#include "ir/rewrite/loop_pass.h"

/* A cut compares two integers, of which one moves by 1 with each trip. They meet once: so there are three zones. */
typedef enum { ZONE_BEFORE, ZONE_AT, ZONE_AFTER, ZONE_COUNT } Zone;

typedef struct {
    IrOp *op;
    IrValue *low, *high; /* as i64, in the first trip; the gap between them closes */
    bool holds[ZONE_COUNT];
    Zone usual; /* where all trips but a few are expected to lie; ZONE_AT if there is no such zone */
} Cut;

/* Is the op a comparison that picks a position, an address or a branch, and is it such a cut? Builds
 * before the loop. */
bool find_cut(IrOp *loop, IrOp *op, Cut *cut);

/* The cut where `moving`, whose slope is 1 or -1, passes an invariant bound. It has no op. */
Cut cut_between(IrOp *loop, IrValue *moving, IrValue *bound);

/* The index at which a zone ends, kept within the loop's range; the first index if the range is empty. */
IrValue *zone_end(IrOp *loop, const Cut *cut, Zone zone);
