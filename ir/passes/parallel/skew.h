/* How far into a chunk each stage of a sliding window must start, to depend on nothing in the chunk before. */
#pragma once

#include "ir/passes/contract/slide.h"

/* Builds at `b` a skew for each stage, at least `least`: if one stage's time t depends on an earlier stage's time s,
 * then t - s is at most the difference of their skews. False if some dependence has no such bound. */
bool find_skews(IrBuilder *b, Arena *arena, const SlideStage *stages, int count, IrValue *least, IrValue **skews);
