/* What follows from the arguments of an intrinsic without their values. */
#pragma once

#include "frontend/evaluate/nodes.h"
#include "frontend/tree/intrinsic.h"

bool derive_intrinsic_shape(Sema *sema, Expr *call);

/* From zero, or -1 if DIM is absent or not constant. */
int constant_dimension(const Expr *call);

/* "argument 'x' of 'sqrt' ...". Gives false. */
bool refuse_intrinsic_argument(Sema *sema, const Expr *call, int position, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
