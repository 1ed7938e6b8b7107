/* What every loop pass is built from: a walk over the loops, questions about one, and ways to copy it. */
#pragma once

#include "ir/analysis/cost.h"
#include "ir/analysis/effects.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/positions.h"
#include "ir/rewrite/loops.h"
#include "ir/rewrite/simplify/simplify.h"

/* Runs one of the two on each function that has a body. */
void run_on_functions(IrModule *module, const IrPassOptions *options, FunctionPass *whole, LoopPass *by_loop);
