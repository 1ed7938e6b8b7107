/* Ways to copy the trips of a `do`, and to replace it by the copies. */
#pragma once

#include "ir/builder.h"

IrValueList first_carried(Arena *scratch, const IrOp *loop);

/* Copies the body for one index and returns what it yields. The mapping may hold other replacements. */
IrValueList clone_trip(IrBuilder *b, const IrOp *loop, IrMapping *mapping, IrValue *index, IrValue *const *carried);

/* Copies the loop for another range and other first values. */
IrOp *clone_range(IrBuilder *b, Arena *scratch, const IrOp *loop, IrValue *first, IrValue *end,
                  IrValue *const *carried);

void replace_op(IrOp *op, IrValue *const *results);

/* Makes the loop the last op of one side of a finished `if`, whose results take the place of its own. */
void move_into_branch(IrOp *loop, IrOp *branch, int side);

/* Writes out a `do` whose number of trips is constant. */
void unroll_loop(IrOp *loop);
