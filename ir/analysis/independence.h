/* Whether the iterations of a `do` may be shared out among threads. */
#pragma once

#include "ir/builder.h"
#include "ir/passes/passes.h"

/* NULL if they may; otherwise the reason, for --explain. */
const char *why_iterations_depend(Arena *arena, IrOp *loop, const IrPassOptions *options);

/* A carried value that each iteration only combines with other values, by one associative operation. */
typedef struct {
    IrOpcode opcode; /* OP_COUNT if it is no such thing */
    IrOpList steps;
} Reduction;

Reduction find_reduction(Arena *arena, const IrOp *loop, int index);
