/* Rewrites of a `do` that passes compose; strips.h, interchange.h and slide.h have more. Callers prove them safe. */
#pragma once

#include "ir/builder.h"

IrValueList first_carried(Arena *scratch, const IrOp *loop);

/* Copies the body for one index and returns what it yields. The mapping may hold other replacements. */
IrValueList clone_trip(IrBuilder *b, const IrOp *loop, IrMapping *mapping, IrValue *index, IrValue *const *carried);

/* Copies the loop for another range and other first values. */
IrOp *clone_range(IrBuilder *b, Arena *scratch, const IrOp *loop, IrValue *first, IrValue *end,
                  IrValue *const *carried);

/* Versions a loop. Begin an `if` before it and build another version there; this closes that with its results, and
 * makes the loop itself the other side. */
void end_version(IrBuilder *b, IrOp *branch, IrValue *const *results, IrOp *loop);

/* Leaves the loop only the indices from ... to - 1 of those that it has. */
void narrow_range(IrBuilder *b, IrOp *loop, IrValue *from, IrValue *to);

/* Appends the body of the second loop, which has the same range and stands next, to that of the first. */
void join_loops(IrOp *first, IrOp *second);

/* Runs `factor` trips of a loop at a time. Their copies of `inner` are joined into the
 * loop that is returned. The outer loop may use what it carries only after `inner`; it stays for the trips that are
 * left. */
IrOp *unroll_and_jam(Arena *scratch, IrOp *outer, const IrOp *inner, int factor);

/* Moves what computes the value from inside the op to just before it. */
void move_before(IrValue *value, IrOp *op);

/* Writes out a `do` whose number of trips is constant. */
void unroll_loop(IrOp *loop);

/* Builds an integer that has a slope, the MIN or MAX of two, or an address at such positions, for another value of the
 * index. The arithmetic wraps, since the program may never reach it. */
IrValue *value_in_trip(IrBuilder *b, const IrOp *loop, IrValue *value, IrValue *index);

/* Builds the test of whether a number that was held elsewhere during a loop must be stored back. */
IrValue *bits_differ(IrBuilder *b, IrValue *left, IrValue *right);
