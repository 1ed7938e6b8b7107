/* Brings loops of one region together. Ops between them are raised above the first or deferred below the last. */
#pragma once

#include "ir/analysis/dependence.h"

typedef struct {
    Arena *arena;
    IrOp *first, *last;
    Effects members, deferred_effects;
    IrOpList raised, deferred;
    int raised_for_members, deferred_for_members; /* how many of each precede the last member */
    PointerMap held;                              /* members and deferred ops, whose results are not available */
    int obstacles;
    bool raises_loops; /* otherwise they are deferred, and keep their chance to be fused with what follows */
} Gathering;

Gathering gathering_from(Arena *arena, const Stage *first);
bool can_gather(const Gathering *gathering, const Stage *stage);
void gather(Gathering *gathering, const Stage *stage);

/* Accounts for an op that is not a member. False if nothing after it can be. */
bool pass_over(Gathering *gathering, const Stage *stage);

/* Moves the ops, so that the members are adjacent. */
void close_ranks(const Gathering *gathering);
