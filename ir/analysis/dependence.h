/* How the iterations of loops depend on each other. Passes ask here, and compare no subscripts of their own. Distances
 * come from the linear forms of positions, and isl is asked what those leave open. Masks are never trusted, since
 * passes may remove them. Values that a loop carries are a matter for reductions.h. */
#pragma once

#include "ir/analysis/effects.h"
#include "ir/analysis/positions.h"

/* ---- Two loops, or a loop and itself */

typedef struct {
    IrOp *op;
    IrValue *index; /* NULL if the whole op counts as one iteration: a boundary row, or a store of one element */
    Effects effects;
} Stage;

Stage stage_of(Arena *arena, IrOp *op);

/* False unless only the stage's index moves the access along this dimension. */
bool find_track(const Stage *stage, const Access *access, int dimension, Track *track);

/* Could the two accesses of one stage touch the same bytes, in any of its iterations? */
bool may_meet(const Stage *stage, const Access *first, const Access *second);

/* Where two accesses meet, the later one's iteration minus the earlier one's is gap / pace. */
typedef struct {
    const Access *earlier, *later;
    LinearForm gap; /* it varies in neither stage */
    int64_t pace;   /* positive, or 0 if the distance is not known */
    bool wraps;     /* it is one of several, as on the two sides of a circular shift */
} Distance;

typedef bool DistanceVisitor(const Distance *distance, void *context);

/* Visits the distances of all dependences. Stops, with false, when the visitor gives false, or if the two stages
 * interfere other than by their accesses. */
bool each_distance(const Stage *earlier, const Stage *later, DistanceVisitor *visit, void *context);

/* Does each iteration of the later stage depend only on the earlier one's that has the same index? */
bool may_fuse(const Stage *earlier, const Stage *later);

/* A dimension in which each iteration keeps to a position of its own in the buffer, or -1. */
int private_dimension(const Stage *stage, const IrValue *buffer);

/* ---- A nest of loops, outermost first */

/* Is it marked `independent`, or do linear forms show that it could be? */
bool is_independent(Arena *scratch, IrOp *loop);

/* Visits the ops of each two accesses that may meet in different iterations, one of them a write. What calls reach
 * without naming it is left out. False if there are too many to look at. */
bool each_carried_pair(const Stage *loop, void (*visit)(const IrOp *, const IrOp *, void *), void *context);
/* Do all dependences within the first loop have the distance 0 in each of the others? */
bool are_inner_loops_independent(Arena *scratch, IrOp *const *loops, int depth);

/* True if no iteration depends on one that has a smaller outer index and a larger inner one, and only `inner` holds
 * dependences. The two may then be cut into tiles. */
bool are_permutable(Arena *scratch, IrOp *outer, IrOp *inner);

/* A mask may be all that keeps the iterations of an `independent` loop apart. Would each such loop around `op` stay
 * independent if the accesses in `op` ran whatever their masks say? */
bool is_independent_unmasked(Arena *scratch, const IrOp *op);

/* Does each iteration write only elements of its own, and their components? Reads are not looked at. */
bool writes_apart(Arena *scratch, IrOp *loop);

/* NULL if the iterations may be shared out among threads; otherwise the reason, for --explain. */
const char *why_iterations_depend(Arena *scratch, IrOp *loop, bool keeps_real_order);
