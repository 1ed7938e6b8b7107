/* Whether several loops over the columns of a grid each keep a column's work apart from that of the others. */
#pragma once

#include "ir/ir.h"

typedef struct {
    IrOp *op;         /* a load or a store */
    const IrOp *over; /* the loop over the columns that is around it, or NULL */
} ColumnAccess;

/* Is its position in this dimension that loop's index plus a constant? */
bool column_offset(const ColumnAccess *access, int dimension, int64_t *offset);
/* Do the accesses from `first_new` on meet the others, and each other, only in the same trip of their loops? */
bool keep_to_their_columns(const ColumnAccess *accesses, int count, int first_new, int dimension);
bool is_written_by(const ColumnAccess *accesses, int count, const IrValue *root);
