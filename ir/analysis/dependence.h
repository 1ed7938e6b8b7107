/* What the iterations of loops touch, and how they depend on each other. Cheaper than affine.h, and less exact. */
#pragma once

#include "ir/analysis/effects.h"
#include "ir/linear.h"

typedef struct {
    IrOp *op;
    IrValue *index; /* NULL if the whole op counts as one iteration: a boundary row, or a store of one element */
    Effects effects;
} Stage;

Stage stage_of(Arena *arena, IrOp *op);

/* Where an access lies along one dimension: `coefficient` times the stage's index, plus `offset`. */
typedef struct {
    int64_t coefficient;
    LinearForm offset;
} Track;

bool track_of(const Stage *stage, const Access *access, int dimension, Track *track);

typedef bool DependenceVisitor(const Access *earlier, const Access *later, void *context);

/* Visits each pair of accesses, one a write, that may meet. Stops, with false, when the visitor gives false, or if the
 * two stages interfere in some other way. */
bool each_dependence(const Stage *earlier, const Stage *later, DependenceVisitor *visit, void *context);

/* Do both accesses name one array, at the same position for the same index, and at different ones otherwise? */
bool moves_in_step(const Stage *first, const Access *in_first, const Stage *second, const Access *in_second);

bool share_an_array(const Stage *first, const Stage *second, bool counting_overwrites);

/* Is it marked `independent`, or does each iteration plainly keep to its own elements of whatever is written? */
bool is_independent(Arena *scratch, IrOp *loop);
