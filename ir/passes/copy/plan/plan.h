/* How a statement will run, as plain data. The plan_*.c files make a plan, and the emit_*.c files carry it out. */
#pragma once

#include "ir/analysis/definition.h"
#include "ir/passes/copy/plan/conflict.h"
#include "ir/passes/copy/plan/formula.h"
#include "ir/passes/passes.h"

typedef enum {
    RUNG_IN_PLACE,
    RUNG_ORDERED,
    RUNG_GUARDED,
    RUNG_SAVED_SLICE,
    RUNG_WINDOW,
    RUNG_SWAP,
    RUNG_RESIZE,
    RUNG_TEMPORARY,
} Rung;

typedef enum {
    RUN_ASCENDING,
    RUN_DESCENDING,
    RUN_BUFFERED, /* the loop's stores wait until it has ended */
    RUN_WINDOW,   /* they wait `lag` iterations */
    RUN_SWAPPED,  /* an iteration runs together with its partner */
} Traversal;

/* How a level's index differs between partners. */
typedef enum { PAIR_SAME, PAIR_MIRRORED, PAIR_TRANSPOSED } Pairing;

typedef struct {
    Traversal traversal;
    Pairing pairing;
    const Formula *lag;
    bool buffers_body; /* the stores of an iteration wait until its end */
    bool is_independent;
} LevelPlan;

/* A box of the array that is copied first. The read takes it from the copy while first <= the level's index <= last. */
typedef struct {
    const Access *read;
    const Formula *starts[IR_MAX_RANK], *counts[IR_MAX_RANK];
    int64_t capacities[IR_MAX_RANK]; /* a small constant that a count never exceeds, or 0 */
    const Level *level;
    const Formula *first, *last; /* NULL: no bound */
    bool serves_window;          /* it is not needed if the level's stores all wait until its end */
} SavedSlice;

/* Each column of the box gets the old values of the same rows of another. */
typedef struct {
    const Definition *box;
    IrValue *source; /* that one's position, which depends only on the loop's last index */
} ColumnMoves;

enum { SHORTEST_MOVED_COLUMN = 256 }; /* bytes */

typedef enum {
    GUARD_FORMULA,
    GUARD_LONG_COLUMNS,
    GUARD_SMALL,  /* a formula too: the loops are so short that a window is not worth setting up */
    GUARD_FRESH,  /* the target's `fit` made a new allocation */
    GUARD_APART,  /* the reads lie outside the bytes that are written */
    GUARD_AHEAD,  /* or keep step with the updates, and are not behind them */
    GUARD_BEHIND, /* or keep step with the updates, and are not ahead of them */
} GuardKind;

typedef struct Plan Plan;

typedef struct {
    GuardKind kind;
    const Formula *formula;
    ConflictList conflicts; /* of a guard on addresses */
    Plan *if_true, *if_false;
} Guard;

struct Plan {
    Rung rung;
    bool resizes;             /* the target's allocation is grown before, or shrunk after, the rest of the plan */
    const Guard *guard;       /* if there is one, nothing below matters */
    const ColumnMoves *moves; /* likewise, but for the cause */
    LevelPlan *levels;        /* by number */
    bool buffers_all;         /* every store waits until the statement has ended */
    VECTOR(SavedSlice) slices;
    Conflict *cause; /* of the rung, and the order in which it is a hazard; may be NULL */
    Order cause_order;
};

Plan *plan_statement(Analysis *analysis, const IrPassOptions *options);

/* ---- For the rungs. `versions` is how many copies of the statement a plan may still make. */

Plan *plan_new(const Analysis *analysis, Rung rung);
Plan *plan_temporary(const Analysis *analysis, Conflict *cause, Order order);

Plan *plan_guarded(const Analysis *analysis, Guard guard);

/* Climbs the rungs, as if no other conflicts existed. */
Plan *plan_conflicts(Analysis *analysis, ConflictList conflicts, int versions);

/* Those that are a hazard in this order, and that the plan's slices have not removed. */
ConflictList hazards_in(Analysis *analysis, const Plan *plan, ConflictList conflicts, Order order);

/* Each of these gives false or NULL, and leaves the plan as it was, if its rung does not apply. */
bool plan_saved_slices(Analysis *analysis, Plan *plan, ConflictList hazards, Order order);
bool plan_window(Analysis *analysis, Plan *plan, ConflictList hazards, const Level *level);
bool plan_swap(Analysis *analysis, Plan *plan, ConflictList conflicts, const Level *level);
Plan *plan_value_guard(Analysis *analysis, ConflictList conflicts, const Level *level, bool may_fall_back,
                       int versions);
Plan *plan_address_guard(Analysis *analysis, ConflictList conflicts, int versions);
Plan *plan_fresh_guard(Analysis *analysis, ConflictList conflicts, int versions);

Plan *plan_small_guard(const Analysis *analysis, Plan *plan);
Plan *plan_column_moves(Analysis *analysis, Plan *plan); /* the same plan, if that is no better */
bool may_resize(const Analysis *analysis, const Plan *plan);

/* Could an op from `first` up to `end` touch the old array, or leave before the release? */
bool is_needed_between(Arena *arena, IrOp *first, const IrOp *end, IrValue *old);

/* Saves what the read takes in these pairs of iterations and all later ones, however much that is. Takes the pairs. */
bool save_from(Analysis *analysis, Plan *plan, Conflict *conflict, const Level *level, isl_map *pairs);

/* Is the fit proved to find the shape that it asks for? */
bool keeps_shape(const Statement *statement, const IrOp *fit);

/* Those for which a statement that may reallocate does not. */
isl_set *same_shape_parameters(Analysis *analysis);

/* Is the position a sum of invariants, and of indices times invariants? */
bool moves_linearly(const Statement *statement, const Access *access);

/* ---- reason.c and witness.c */

Rung reported_rung(const Plan *plan);
const char *rung_name(Rung rung);
const char *plan_reason(Analysis *analysis, const Plan *plan, TemporaryPolicy policy);

/* "for n = 4, a(2) is overwritten before a(3) reads it", or NULL. */
const char *find_witness(Analysis *analysis, Conflict *conflict, Order order, const char *array);
