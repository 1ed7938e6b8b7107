/* An outer loop and the nest that it repeats, as `locality` and `tile` see them. */
#pragma once

#include "ir/rewrite/strips.h"

enum { MOST_HELD_ARRAYS = 8 };

typedef struct {
    const IrOp *element; /* one that stands for all of the array's */
    IrType type;
    bool is_written;
    LaneVariable variable, original; /* the second only if it is written and may not be rewritten */
} HeldArray;

typedef struct {
    Arena *arena;
    IrOp *loops[1 + IR_MAX_RANK]; /* the outer loop, then the nest */
    int count;
    bool ends_early;
    HeldArray held[MOST_HELD_ARRAYS];
    int held_count;
} Repetition;

static inline IrOp *outer_loop(const Repetition *r)
{
    return r->loops[0];
}

static inline IrOp *last_loop(const Repetition *r)
{
    return r->loops[r->count - 1];
}

static inline bool is_revisited(const Repetition *r, const IrOp *element)
{
    return stride_in(outer_loop(r), element) == STRIDE_NONE && stride_in(last_loop(r), element) != STRIDE_NONE;
}

/* ---- held_arrays.c */

void choose_held_arrays(Repetition *r);

/* Copies the current strip of each held array into its lanes, or back. */
void copy_held(IrBuilder *b, Repetition *r, const Strips *strips, IrMapping *mapping, bool is_back);

/* The two lists are of the same ops, in the old body and in its copy. */
void access_lanes_instead(const Repetition *r, IrOpList old_ops, IrOpList copies, IrValue *lane);
