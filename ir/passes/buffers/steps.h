/* The steps that `hoist-buffers` and `buffers` are made of. Private to ir/passes/buffers. */
#pragma once

#include "ir/analysis/placement.h"
#include "ir/builder.h"
#include "ir/passes/passes.h"

/* Storage is owned by a pool, or by a buffer that has no pool. */
static inline bool owns_storage(const IrOp *op)
{
    return op->opcode == OP_BUFFER_POOL || (op->opcode == OP_BUFFER_ALLOC && !buffer_pool_of(op));
}

/* ---- buffers.c */

typedef void BufferStep(IrFunction *function, const IrPassOptions *options, Arena *scratch);

/* Runs the step on each function that has a body, once its argument copies are expanded. */
void run_buffer_step(IrModule *module, const IrPassOptions *options, BufferStep *step);

/* ---- arguments.c */

void expand_argument_copies(IrFunction *function, Arena *scratch);

/* ---- lifetimes.c */

/* Moves each owner down to its first use, and into a branch or scope that holds all its uses. */
void sink_buffers(IrFunction *function, Arena *scratch);

/* For each op, the owners in its region whose storage is dead after it and not before. */
typedef struct {
    PointerMap ending_after; /* IrOp -> IrOpList */
} Lifetimes;

Lifetimes find_lifetimes(IrFunction *function, Arena *scratch);
IrOpList owners_ending_after(const Lifetimes *lifetimes, const IrOp *op);

/* ---- frame.c */

int64_t frame_budget(const IrFunction *function, const IrPassOptions *options);

/* Gives locals, buffers and pools their bytes in the frame. A local that gets none becomes a buffer. */
void lay_out_frame(IrFunction *function, const IrPassOptions *options, Arena *scratch);
