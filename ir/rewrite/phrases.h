/* How remarks name the parts of a program. */
#pragma once

#include "ir/ir.h"

/* The programmer's name for a procedure. */
const char *procedure_name(const IrFunction *function);

/* "solver.f90:12" */
const char *place_phrase(const IrOp *op);
