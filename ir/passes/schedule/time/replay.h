/* Copies of a time loop's body, in which each phase gets its lag. Iteration j of a phase runs in the wave that holds
 * unit*j + lag; in one wave, steps and phases keep their order. A lag is the least that keeps every column's writes in
 * order with its other accesses. Lags are computed at run time, by the same code in both copies. */
#pragma once

#include "ir/analysis/time/survey.h"
#include "ir/rewrite/slots.h"

/* Each of these is the address of an i64. */
typedef struct {
    IrValue *first, *end;   /* of all unit*j + lag so far */
    IrValue **window_sizes; /* in elements, the greatest so far */
} Needs;

typedef struct {
    const TimeLoop *t;
    IrBuilder *b;
    IrMapping mapping;
    IrValue **written, **read; /* by field: addresses of how far behind its columns are written and read */

    /* The rehearsal runs no phase. It leaves this scope, with what the step began with, if the step cannot be tiled. */
    IrOp *rehearsal;
    IrValueList carried;
    Needs needs;

    /* A wave runs what lies from `start` to before `start + width`. */
    IrValue *start, *width;
    IrValue **window_storage; /* for this step */
} Replay;

void begin_replay(Replay *r); /* before the loop over the steps */

/* Fills the body of that loop, and returns what it must yield. */
IrValueList replay_step(Replay *r, const IrOp *steps);

void end_pass_if(Replay *r, IrValue *condition); /* in the rehearsal */
