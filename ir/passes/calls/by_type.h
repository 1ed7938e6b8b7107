/* The steps of `inline` that make dynamic types known. */
#pragma once

#include "ir/passes/passes.h"

typedef struct {
    Arena *arena;
    const IrPassOptions *options;
    StringMap versions; /* by the function's name and the types */
    PointerMap gains;   /* a function's argument -> whether knowing it would pay */
    int copied;
} Versioner;

/* Sends a call that passes known types to a copy of its callee that has them as constants, if that pays. */
bool call_version_for_types(Versioner *versioner, IrOp *call);

/* Repeats a call_indirect, with the statement around it, for each type that it is likely to be dispatched on, if that
 * pays. The original stays as the last resort. */
bool test_likely_types(Arena *scratch, IrOp *call);
