/* Copies of a time loop's body, in which each phase gets its lag. Iteration j of a phase runs in the wave that holds
 * unit*j + lag; in one wave, steps and phases keep their order. A lag is the least that keeps every column's writes in
 * order with its other accesses. Lags are computed at run time, by the same code in both copies. */
#pragma once

#include "ir/analysis/time/survey.h"
#include "ir/rewrite/ranges.h"
#include "ir/rewrite/slots.h"

static const int64_t ENDLESS = (int64_t)1 << 60;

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

    Range middle;   /* addresses; see seam.h */
    bool runs_seam; /* and no wave */
} Replay;

void begin_replay(Replay *r); /* before the loop over the steps */

/* Fills the body of that loop, and returns what it must yield. */
IrValueList replay_step(Replay *r, const IrOp *steps);

void end_pass_if(Replay *r, IrValue *condition); /* in the rehearsal */

void extend_counter(IrBuilder *b, IrValue *counter, IrOpcode extremum, IrValue *value);
IrValue *column_value(Replay *r, const LinearForm *form);
Range sweep_range(Replay *r, const Phase *phase); /* of unit*j */

/* Does another touch of its kind reach further, or as far and come first? */
bool is_outreached(const Phase *phase, int number, bool upwards);

/* From here on, the window is this step's storage for it, with more columns unless that is NULL. */
void place_window(Replay *r, const IrOp *window, IrValue *more_columns);
