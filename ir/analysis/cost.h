/* What operations cost on the module's target, and the sizes that follow from that. Only speed depends on these. */
#pragma once

#include "ir/ir.h"

/* In units of one vector load or addition, and without what its regions hold. */
int op_cost(const IrOp *op);
enum { FUNCTION_COST = 24 }; /* of an elementary function */
/* In the same units: how long its result is waited for. */
int op_latency(const IrOp *op);

/* How many things of this size fit in the first-level cache, as a power of two. */
int64_t cached_count(const IrModule *module, int bytes_each);

/* Does each trip add a cheap term to a real sum that must keep its order? The loop then waits for the additions. */
bool waits_for_its_sum(Arena *scratch, const IrOp *loop);

/* Would vectors across the trips spend more on gathering their lanes than they save on arithmetic? */
bool is_mostly_strided(const IrOp *loop);

typedef enum {
    UNROLL_FOR_FUSION,  /* so that the statements of different trips can be fused */
    UNROLL_FOR_PLANES,  /* so that each component of a work array is an array */
    UNROLL_FOR_VECTORS, /* so that the loop around it can be vector code */
} UnrollPurpose;

enum { MOST_PLANES = 9, SHORTEST_SUM = 16 };

/* Are the trips of a `do` constant and few enough, and is its body small enough? */
bool should_unroll(const IrOp *loop, UnrollPurpose purpose);
