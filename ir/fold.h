/* Local rewrites of one op, shared by the builder and `simplify`. */
#pragma once

#include "ir/builder.h"
#include "ir/evaluate.h"

/* A simpler value for the op's one result, built before the op if need be; or NULL. */
IrValue *ir_fold(IrOp *op);

IrValue *fold_arithmetic(IrBuilder *b, IrOp *op);
IrValue *fold_reference(IrBuilder *b, IrOp *op);

bool is_never_null(const IrValue *pointer_or_ref);

/* An element of a ref, restated for the ref underneath it. */
typedef struct {
    IrValue *ref;
    IrValue *positions[IR_MAX_RANK];
    int64_t offset;
} ElementPath;

/* The ref below every section, rebound, and component at a constant offset. */
IrValue *addressed_ref(IrValue *ref);
ElementPath element_path(IrBuilder *b, IrValue *ref, IrValue *const *positions);

/* The positions of an IR_SUBSCRIPTED op. */
void ir_positions(const IrOp *op, IrValue **positions);

/* The address that this one is a constant number of bytes past. Adds that number to `offset`. */
IrValue *strip_constant_offsets(IrValue *address, int64_t *offset);

/* The constant that these bytes hold (zeros, if NULL); NULL if there is none. */
IrValue *constant_from_bytes(IrModule *module, const char *bytes, IrType type);

/* Is it pure, and harmless where the program would not have run it? Floating-point exceptions are not considered. */
bool can_run_anywhere(const IrOp *op);

/* The outermost array_loop around the insertion point that the ref is defined outside of, or NULL. */
IrOp *outermost_loop_without(const IrBuilder *b, const IrValue *ref);
