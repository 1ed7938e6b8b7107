/* Questions about the shape of a loop. */
#pragma once

#include "ir/ir.h"

bool contains_any(const IrOp *op, unsigned traits); /* in its regions, at any depth */
bool has_exit(const IrOp *op);                      /* a leave inside it that goes further than its end */
bool is_innermost_loop(const IrOp *loop);
bool carries_only_after(const IrOp *loop, const IrOp *op); /* nothing uses what it carries until that op of its body */
bool has_invariant_bounds(const IrOp *inner, const IrOp *outer);

enum { UNKNOWN_TRIPS = -1 };
int64_t constant_trips(const IrOp *loop);

bool has_fewer_trips(const IrOp *loop, int64_t limit); /* false if they are not constant */
bool is_short_extent(const IrValue *extent);           /* a constant, for which a loop will be written out */
int loop_depth(const IrOp *op);                        /* how many indices run around it, short ones aside */

/* Can the loop run as vector code, taken alone? */
bool is_vectorizable(const IrOp *loop);

/* The op and all inside it, but for debug ops. */
int op_count(const IrOp *op);
