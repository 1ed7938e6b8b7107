/* Positions that move by a step which is known only at run time, as those of a(k::s) and the butterflies of an FFT do.
 * They are not affine, so neither linear forms nor isl can compare them. */
#pragma once

#include "ir/ir.h"

typedef struct {
    IrValue *position;
    const IrOp *scope; /* the step and the start are defined outside it */
} Stepper;

/* Do the two have one step, and starts that are a fraction of it apart? Then they never meet. */
bool step_between_each_other(Stepper first, Stepper second);
/* Do they have one step and one start, so that they meet only where these two indices are equal? */
bool step_together(Stepper first, const IrValue *first_index, Stepper second, const IrValue *second_index);
