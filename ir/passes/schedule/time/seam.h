/* Periodic edges. The first columns of a step need the last of the step before, which a wavefront has not reached. So
 * it runs only the middle, which shrinks with each stage; afterwards what is left at both ends runs, step by step.
 *
 * The middle is a range of columns that nothing deferred so far touches, in any field or window. An iteration is in the
 * wavefront if all its columns are in the middle, so it never depends on one that is deferred. Every copy of a step
 * computes the middle in the same way. */
#pragma once

#include "ir/passes/schedule/time/replay.h"

/* How a phase is divided between the wavefront and the seam. */
typedef struct {
    IrValue *is_deferred; /* unless it is a sweep */
    Range *kept;          /* by stage: the iterations in the wavefront */
    Range before;         /* the middle */
    IrValue *loss;        /* of columns, at each of its ends */
} Cut;

void begin_seam(Replay *r); /* before the loop over the steps */

/* Shrinks the middle, and gives the phase's windows room for what crosses the cut. Call it before cloning the phase. */
Cut cut_phase(Replay *r, const Phase *phase);

/* Leaves the latest clone of a sweep only its iterations in the wavefront, or under `runs_seam` only the others. */
void apply_cut(Replay *r, const Phase *sweep, const Cut *cut);

void end_pass_if_seam_is_wide(Replay *r, IrValue *columns_in_cache);
