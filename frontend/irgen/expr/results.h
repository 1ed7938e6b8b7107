/* How long the results of functions live, where a final subroutine could tell. */
#pragma once

#include "frontend/irgen/expr/context.h"

bool is_finalized_result(Generator *g, const Symbol *result);

/* Whether a call that is made here must take its result's storage from listed_result, which also sees to its end. */
bool needs_listing(Generator *g, const Procedure *function);
Binding listed_result(Generator *g, const Symbol *result, const IrShape *shape, const char *purpose);

/* For the clean-ups of any other. Returns `cleanup`. */
Cleanup *until_construct_ends(Generator *g, Cleanup *cleanup);
