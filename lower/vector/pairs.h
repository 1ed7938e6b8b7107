/* Loops whose vectors have two lanes for each trip, as the parts of complex numbers lie in memory. */
#pragma once

#include "lower/vector/vector.h"

typedef struct Pairs {
    Lowering *l;
    const IrOp *loop;
    IrType real_type;
    int lanes;
    void (*lower_trips)(struct Pairs *pairs); /* one vector of them; the index is that of the first */
    void *context;
} Pairs;

enum { LONGEST_PAIRED_BODY = 400 };

bool may_run_in_pairs(const Lowering *l, const IrOp *loop);
/* It is computed for the first trip of a vector alone, which is all that an address needs. */
bool serves_addresses(const IrOp *op);
/* Whole vectors if `fills_vectors`, and then one trip at a time. */
void lower_in_pairs(Pairs *pairs, bool fills_vectors);

/* Each pair takes its even lane from `even` and its odd lane from `odd`. A side is 0 for the even lane of the source.
 */
LLVMValueRef mix_lanes(const Pairs *pairs, LLVMValueRef even, int even_side, LLVMValueRef odd, int odd_side);
LLVMValueRef repeat_pair(const Pairs *pairs, LLVMValueRef even, LLVMValueRef odd); /* of two scalars */

/* `step` is 2 for a pair in each trip, or 1 for a real that fills both lanes; it is negative where trips go backward.
 * The address is that of the first trip. */
LLVMValueRef load_pairs(const Pairs *pairs, LLVMValueRef address, int step);
void store_pairs(const Pairs *pairs, LLVMValueRef vector, LLVMValueRef address, int step);
