/* Holds back the stores of one op of a statement's chain. The op is emitted twice: the fill computes, and stashes what
 * the stores will need; the drain runs the same loops and branches again, and stores. The drain recomputes positions,
 * masks and counters where that gives the same values, and takes everything else from a stash. */
#pragma once

#include "ir/passes/copy/plan/statement.h"

/* The values that one operand had in the fill. */
typedef struct {
    const Level *innermost; /* of the levels around the operand's user */
    IrValue *element_size;
    /* A grid is indexed by the delayed levels. Where those are not rectangular, a queue grows as it is filled. */
    IrValue *grid;                     /* a ref, or a local if there is no level */
    IrValue *queue, *filled, *drained; /* locals: a descriptor and two counts */
} Stash;

typedef struct {
    const Statement *statement;
    IrOp *op;
    int depth; /* the levels from this depth inwards are run in full, twice */
    const char *name;
    bool replays_scalars; /* those that the chain's loops and branches carry */
    bool has_queue;
    PointerMap lost;     /* values that the drain cannot recompute */
    PointerMap stash_of; /* by IrUse */
    VECTOR(Stash *) stashes;
} Delay;

/* Allocates the stashes at the builder. `name` says what they hold. `mapping` has the values defined before the op. */
Delay *delay_begin(IrBuilder *b, const IrMapping *mapping, const Statement *statement, IrOp *op, int depth,
                   const char *name);
void delay_end(IrBuilder *b, const Delay *delay);

/* Does the drain run this op, which is not of the chain? */
bool delay_replays(const Delay *delay, const IrOp *op);

/* NULL if the drain has the operand's value without one. */
const Stash *delay_stash(const Delay *delay, const IrUse *use);

/* The address of the current iteration's value. Call it once for each value filled, and once for each drained. */
IrValue *stash_slot(IrBuilder *b, const IrMapping *mapping, const Delay *delay, const Stash *stash, bool is_filling);
