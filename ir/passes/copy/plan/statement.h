/* An array statement as this pass sees it: the ops from its first update to its merge store, and its loops. */
#pragma once

#include "ir/analysis/effects.h"
#include "ir/builder.h"

/* One index of an array_loop that carries the array. It will be one `do`. */
typedef struct Level Level;
struct Level {
    IrOp *loop;
    IrValue *index, *extent;
    int dimension;       /* of the loop */
    const Level *parent; /* the level around it, or NULL */
    int depth;           /* how many levels are around it */
    int number;          /* its place in the statement's list */
};

typedef VECTOR(const Access *) AccessList;

typedef struct {
    Arena *arena;
    IrOp *first, *merge;
    IrValue *target;
    IrOp *release;                     /* if the statement may reallocate: its target is then a `fit` */
    IrValue *old_extents[IR_MAX_RANK]; /* and these are of the array that the fit was given */
    VECTOR(Level *) levels;            /* outermost first, so those of one loop are consecutive */
    PointerMap outermost_levels;       /* of each loop */
    Effects effects;
    AccessList writes, reads; /* the updates, and the reads that must see old values */
    IrOpList hidden_calls;
    int op_count;
    bool has_side_effects; /* beyond its updates: an iteration cannot be repeated, or run beside another */
    bool has_modify;
    bool modifies_deeply; /* a modify does more than copy bytes: it may free, or write, what an element owns */
    bool carries_scalars;
    bool values_escape; /* something that it defines is used after it */
} Statement;

/* Does the op pass on the array value? */
bool is_chain_op(const IrOp *op);
bool is_update(const IrOp *op);

/* The value that a chain had before the op that defines `array`. */
IrValue *chain_input(IrValue *array);

/* The first op of a merge store's chain in the store's region, or the store itself if nothing is updated. */
IrOp *first_chain_op(IrOp *merge);

/* Brings a statement to the form that is easiest to plan for. Defined in prepare.c. */
void prepare_statement(Arena *arena, IrOp *merge);

Statement *statement_new(Arena *arena, IrOp *merge);

/* Is the value known before the statement starts? */
bool is_invariant(const Statement *statement, const IrValue *value);

/* The value by which the code before the statement knows an extent, so that facts about it apply; or NULL. */
IrValue *existing_extent(const Statement *statement, IrValue *ref, int dimension);

/* Level `place` of a loop, counting from its outermost. */
const Level *level_at(const Statement *statement, const IrOp *loop, int place);

/* The innermost level around an op of the statement, or NULL. */
const Level *level_of(const Statement *statement, const IrOp *op);

const Level *common_level(const Level *first, const Level *second);

/* Is `inner` this level, or inside it? */
bool level_contains(const Level *level, const Level *inner);

static inline int level_count(const Level *innermost)
{
    return innermost ? innermost->depth + 1 : 0;
}

/* The `element` op of an access to one element of an array, or NULL. */
IrOp *element_op(const Access *access);

/* Does the op do anything that can be seen, apart from updating? */
bool has_side_effects(const Effects *effects);
