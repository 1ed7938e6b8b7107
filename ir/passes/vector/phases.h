/* Shares the ops of a loop's body out among three loops over a strip of its trips. The middle one is independent, and
 * can run in lanes. The other two take all that must keep its order from trip to trip. */
#pragma once

#include "ir/analysis/effects.h"
#include "ir/analysis/lanes.h"

typedef enum { PHASE_LANES, PHASE_SHARED, PHASE_BEFORE, PHASE_AFTER } Phase;
enum { NEEDS, NEEDED_BY, DIRECTION_COUNT };

/* An op of the body, or a value that the loop carries. */
typedef struct Step {
    IrOp *op;
    Phase phase;
    bool is_ordered;
    LaneCost cost;
    Effects effects;
    VECTOR(struct Step *) links[DIRECTION_COUNT];
    int visit;
} Step;

typedef struct {
    Arena *arena;
    IrOp *loop;
    Lanes lanes;
    int width;
    VECTOR(Step *) steps; /* the ops in order, and then what is carried */
    PointerMap step_of;   /* by op, or by carried value */
    int visits;
} Phases;

/* False if the body cannot be cut. A step is shared if it can run once for the whole strip. */
bool find_phases(Arena *arena, IrOp *loop, int width, Phases *phases);
/* NULL for a value that no op of the body makes, and that the loop does not carry. */
Step *step_behind(const Phases *phases, const IrValue *value);
