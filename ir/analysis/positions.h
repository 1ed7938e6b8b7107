/* How positions and elements move with the index of a `do`. */
#pragma once

#include "ir/linear.h"

/* A position as `slope` times an index, plus a rest. The strays are the terms of the rest that vary inside the scope.
 */
typedef struct {
    int64_t slope;
    LinearForm rest;
    int stray_count;
    LinearTerm stray; /* the first */
} Track;

Track track_of(LinearForm position, const IrValue *index, const IrOp *scope); /* both may be NULL */

bool keeps_its_value(const IrOp *conversion); /* between integers */

/* Is the integer a constant multiple of the loop's index, plus something that does not vary in the loop? */
bool slope_in(const IrOp *loop, IrValue *value, int64_t *slope);

/* Is the value computed from a loop's index, in a few steps? Only speed may depend on the answer. */
bool depends_on(const IrValue *value, const IrValue *index, bool through_memory);

typedef enum { STRIDE_NONE, STRIDE_UNIT, STRIDE_WIDE } StrideKind;

/* How an `element` moves when only this loop's index changes. */
StrideKind stride_in(const IrOp *loop, const IrOp *element);

/* In bytes; 0 unless it is a constant. */
int64_t constant_stride(const IrValue *ref, int dimension);

/* The `element` that holds all the bytes of a load or a store, or NULL. Sequence association reaches beyond one. */
IrOp *accessed_element(const IrOp *op);
/* These take loads or stores, and give false unless the answer is a constant. */
bool bytes_per_trip(const IrOp *loop, const IrOp *access, int64_t *bytes);
bool bytes_between(const IrOp *from, const IrOp *to, int64_t *bytes); /* for the same values of the indices */
IrType accessed_type(const IrOp *access);

bool is_same_element(const IrOp *first, const IrOp *second);
bool are_different_elements(const IrOp *first, const IrOp *second); /* for the same values of the indices */

/* The array whose positions an access has: components and new bounds keep them, and so does a `fit` that overlaps. */
IrValue *positions_owner(IrValue *ref);

/* The row that an `element` of a sliding window's ring stands for, or NULL if that cannot be told. */
IrValue *row_in_ring(const IrOp *element);

/* Its last extent then says nothing about where its storage ends. */
bool is_assumed_size(IrValue *ref);
