/* Sliding windows for several threads. */
#pragma once

#include "ir/passes/contract/slide.h"
#include "ir/passes/passes.h"

/* Does what slide_loops does. Under -fparallel, and where it is safe, the work is also cut into independent chunks. */
void slide_for_threads(const SlideStage *stages, int stage_count, const SlideBuffer *buffers, int buffer_count,
                       IrValue *row_bytes, const IrPassOptions *options);

/* Asks the runtime how many chunks suit the work: from 1 to `most`. */
IrValue *count_chunks(IrBuilder *b, IrValue *work, IrValue *most);
