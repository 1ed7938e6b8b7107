/* Loops as candidates for fusion: what they touch, and how their iterations depend on each other. */
#pragma once

#include "ir/analysis/effects.h"
#include "ir/analysis/linear.h"
#include "ir/passes/passes.h"

typedef struct {
    IrOp *op;
    IrValue *index; /* NULL if the whole op counts as one iteration: a boundary row, or a store of one element */
    Effects effects;
} Stage;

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

/* Can the loop run as vector code, taken alone? */
bool is_vectorizable(const IrOp *loop);
int op_count(const IrOp *op);

/* Brings loops of one region together. Ops between them are raised above the first or deferred below the last. */
typedef struct {
    Arena *arena;
    IrOp *first, *last;
    Effects members, deferred_effects;
    IrOpList raised, deferred;
    int raised_for_members, deferred_for_members; /* how many of each precede the last member */
    PointerMap held;                              /* members and deferred ops, whose results are not available */
    int obstacles;
} Gathering;

Gathering gathering_from(Arena *arena, const Stage *first);
bool can_gather(const Gathering *gathering, const Stage *stage);
void gather(Gathering *gathering, const Stage *stage);

/* Accounts for an op that is not a member. False if nothing after it can be. */
bool pass_over(Gathering *gathering, const Stage *stage);

/* Moves the ops, so that the members are adjacent. */
void close_ranks(const Gathering *gathering);

Stage stage_of(Arena *arena, IrOp *op);

/* The steps of `fuse`. Each works on one region, and returns whether it changed it. */
bool merge_loops(IrRegion *region);
bool slide_rows(IrRegion *region, const IrPassOptions *options);
bool contract_private_buffers(IrFunction *function);
bool unroll_plane_loops(IrFunction *function);
bool split_planes(IrFunction *function);

/* Writes out a `do` whose number of trips is constant. */
void unroll_loop(IrOp *loop);
