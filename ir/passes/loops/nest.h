/* What the loop passes share: questions about a `do`, and ways to copy and replace one. */
#pragma once

#include "ir/analysis/effects.h"
#include "ir/builder.h"
#include "ir/passes/simplify/simplify.h"

/* Returns whether it changed anything. It may erase the loop, but no loop around it or before it. */
typedef bool LoopTransform(Arena *scratch, IrOp *loop, const IrPassOptions *options);

/* From -O2, visits each `do` that is not cold, inner ones first, and simplifies the functions that changed. */
void transform_loops(IrModule *module, const IrPassOptions *options, LoopTransform *transform);

bool contains_any(const IrOp *op, unsigned traits); /* in its regions, at any depth */
bool is_innermost_loop(const IrOp *loop);
bool has_invariant_bounds(const IrOp *inner, const IrOp *outer);

enum { UNKNOWN_TRIPS = -1 };
int64_t constant_trips(const IrOp *loop);

/* Is it marked `independent`, or does each iteration plainly keep to its own elements of whatever is written? */
bool is_independent(Arena *scratch, IrOp *loop);

/* Is the integer a constant multiple of the loop's index, plus something that does not vary in the loop? */
bool slope_in(const IrOp *loop, const IrValue *value, int64_t *slope);

/* Builds such an integer, or an element at such positions, for another value of the index. The arithmetic wraps, since
 * the program may never reach it. */
IrValue *value_at(IrBuilder *b, const IrOp *loop, IrValue *value, IrValue *index);

typedef enum { STRIDE_NONE, STRIDE_UNIT, STRIDE_WIDE } StrideKind;

/* How an `element` moves when only this loop's index changes. */
StrideKind stride_in(const IrOp *loop, const IrOp *element);

/* The `element` behind a load or a store, or NULL. */
IrOp *accessed_element(const IrOp *op);

IrValueList first_carried(Arena *scratch, const IrOp *loop);

/* Copies the body for one index and returns what it yields. The mapping may hold other replacements. */
IrValueList clone_trip(IrBuilder *b, const IrOp *loop, IrMapping *mapping, IrValue *index, IrValue *const *carried);

/* Copies the loop for another range and other first values. */
IrOp *clone_range(IrBuilder *b, Arena *scratch, const IrOp *loop, IrValue *first, IrValue *end,
                  IrValue *const *carried);

void replace_op(IrOp *op, IrValue *const *results);
