/* How far into a chunk each stage of a sliding window must start, to depend on nothing in the chunk before. */
#pragma once

#include "ir/rewrite/slide.h"

/* If one stage's time t depends on an earlier stage's time s, then t - s is at most the difference of their skews, or t
 * is among the last `trailing` times. The second happens where a shift wraps around. */
typedef struct {
    IrValue **of_stage;
    IrValue *trailing; /* NULL if nothing wraps */
} Skews;

/* Builds them at `b`, each at least `least`, for times that stop at `end`. False if a dependence has no such bound. */
bool find_skews(IrBuilder *b, Arena *arena, const SlideStage *stages, int count, IrValue *least, IrValue *end,
                Skews *skews);
