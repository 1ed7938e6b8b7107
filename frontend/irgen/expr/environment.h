/* The floating-point flags and modes around a procedure that uses them. */
#pragma once

#include "frontend/irgen/expr/generator.h"

/* Marks the function for the passes, and makes the flags quiet. Gives what end_environment needs, which may be NULL. */
IrValue *begin_environment(Generator *g, IrFunction *function);
void end_environment(Generator *g, IrValue *callers_status);

void signal_invalid_if(Generator *g, IrValue *condition);
IrValue *are_unordered(Generator *g, IrValue *left, IrValue *right);

/* F2018 17.9: the operators < <= > >= signal for a NaN. That costs a test, so it is done only where flags are watched.
 */
void signal_ordered_comparison(Generator *g, IrOpcode comparison, IrValue *left, IrValue *right);
