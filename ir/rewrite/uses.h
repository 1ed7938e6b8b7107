/* Who touches a buffer, and moving things within a region. */
#pragma once

#include "ir/analysis/effects.h"
#include "ir/builder.h"

/* An op that reads or writes a buffer: a fetch, a merge store, or a user of the buffer, or of a view or an address in
 * it. */
typedef struct {
    IrOp *op;
    const IrOp *subscripted; /* the fetch or `element` that says which element, if it touches only that one */
    bool is_read, is_write;
} BufferUse;

typedef VECTOR(BufferUse) BufferUseList;

/* In program order. False if the buffer is a target, passes through control flow, or has very many uses. */
bool collect_buffer_uses(Arena *arena, const IrOp *buffer, BufferUseList *uses);

IrOpList collect_buffers(Arena *arena, const IrFunction *function);

/* Applies a transformation to each of those, and returns whether any call says that it changed something. */
bool transform_buffers(Arena *scratch, IrFunction *function, bool (*transform)(Arena *scratch, IrOp *buffer));

/* The outermost array_loop around `op` inside the region; without one, the op itself. */
IrOp *statement_loop(IrOp *op, const IrRegion *within);

/* In a walk of the function, parents first. */
bool comes_before(const IrOp *first, const IrOp *second);

/* Is there a loop around `op` inside the region? */
bool repeats_within(const IrOp *op, const IrRegion *region);

/* All that may run after `from` and before `to`, which is in the same region or below it with no loop between. If
 * that is too much to look at, it is said to do I/O, stop, jump and move storage, and its accesses are left out. */
Effects effects_between(Arena *arena, const IrOp *from, const IrOp *to);

/* What a computation passes when it moves from after `from` into a statement. The statement's own updates take effect
 * after all its reads, so they do not count; nor do jumps and stops. */
Effects effects_until_reads_end(Arena *arena, const IrOp *from, IrOp *consumer);

/* For a copy of a loop's body elsewhere: maps the array values that it fetches from to new loads. */
void reload_arrays(IrBuilder *b, const IrOp *loop, IrMapping *mapping);

/* Can the value's computation be moved above `op`? With `apply`, it is. */
bool raise_above(IrValue *value, IrOp *op, bool apply);

/* "line 12", for remarks. */
const char *line_phrase(const IrOp *op);
