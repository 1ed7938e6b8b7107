/* Copies the body of a loop that is cut into strips as several loops over a strip's lanes, called runs. A number that
 * passes from one run to another is kept for each lane. An address is computed again, so that alias analysis can follow
 * it. */
#pragma once

#include "ir/rewrite/strips.h"

/* One loop over the lanes, and the copies in it of the old values. */
typedef struct {
    IrOp *lanes;
    IrBuilder b;
    IrMapping copies;
} Run;

typedef struct {
    Arena *arena;
    const IrOp *loop;
    Strips strips;
    IrBuilder b;          /* outside any run */
    IrMapping shared;     /* the old values that have one copy for the whole strip */
    PointerMap variables; /* old value -> LaneVariable */
    PointerMap homes;     /* old value -> the Run that computed it */
    Run *run;             /* the open one, or NULL */
} Runs;

static inline IrValue *lane_of(const Run *run)
{
    return ir_loop_index(run->lanes, 0);
}

/* The functions below open a run that carries nothing, if they need one. */
Run *begin_run(Runs *runs, IrValue *const *carried, int count);
void carry_in_run(Runs *runs, IrValue *old, int index); /* the open run carries it, in that place */
void close_run(Runs *runs);

LaneVariable *give_variable(Runs *runs, const IrValue *value);
/* An old value, in the open run. */
IrValue *lane_value(Runs *runs, IrValue *value);
void copy_into_run(Runs *runs, const IrOp *op);
/* Copies an op that has no regions once for the strip, before the open run. */
void share_op(Runs *runs, const IrOp *op);
