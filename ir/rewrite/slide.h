/* Runs consecutive loops as one sliding window, and shrinks the buffers between them to what is live. This is the one
 * mechanism behind the window rung and fusion by row; its callers prove that it is safe. */
#pragma once

#include "ir/builder.h"
#include "ir/passes/passes.h"

/* An ascending `do`. Its iteration j runs at time j + lag; within a block of times, stages run in the order given. So
 * if a later stage's iteration k depends on an earlier one's j, k + its lag must be at least j + that one's lag. */
typedef struct {
    IrOp *loop;
    IrValue *lag; /* i64 */
} SlideStage;

/* A buffer_alloc that is used only by `element` ops inside the stages (and by debug ops), and is dead before and after.
 * At time t, the positions used in its last dimension lie within t + nearest - span ... t + nearest. */
typedef struct {
    IrOp *buffer;
    IrValue *nearest, *span; /* i64 */
} SlideBuffer;

/* The stages are in one region, with nothing between them; all that they use is defined before the first. `row_bytes`
 * estimates what one iteration of a stage touches of one array: it sets how many iterations make a block. */
void slide_loops(const SlideStage *stages, int stage_count, const SlideBuffer *buffers, int buffer_count,
                 IrValue *row_bytes);

/* Does what slide_loops does. Under -fparallel, and where it is safe, the work is also cut into independent chunks. */
void slide_for_threads(const SlideStage *stages, int stage_count, const SlideBuffer *buffers, int buffer_count,
                       IrValue *row_bytes, const IrPassOptions *options);

/* The times at which some stage has an iteration. The length may be negative if none has. */
typedef struct {
    IrValue *start, *length;
} SlideTimes;

SlideTimes slide_times(IrBuilder *b, const SlideStage *stages, int stage_count);

/* Erases a buffer that is no longer accessed, with the views and debug ops that still mention it. */
void erase_storage(IrOp *op);
