/* Carried values that each iteration only combines with other values, by one associative operation. */
#pragma once

#include "ir/builder.h"

typedef struct {
    IrOp *op;
    int side;    /* which operand is the running result */
    IrOp *guard; /* the `if`, if it is the step of `if (c) s = s + x` directly in the loop */
} ReductionStep;

typedef struct {
    IrOpcode opcode; /* OP_COUNT if it is no such thing */
    VECTOR(ReductionStep) steps;
    bool may_regroup;
    bool is_straight; /* every trip runs every step, but for their guards */
} Reduction;

Reduction find_reduction(Arena *arena, const IrOp *loop, int index);
