/* Splits a local into fields: ranges of bytes that are only ever loaded and stored whole, as one type. */
#pragma once

#include "ir/ir.h"

typedef struct {
    int64_t offset, size;
    IrType type;
    DescriptorForm form; /* of a ref */
    const IrOp *load;    /* one of them, or NULL */
    IrOpList accesses;
} Field;

typedef VECTOR(Field *) FieldList;

/* The fields of a local, with copies and fills rewritten so that none touches a field. Empty, and nothing rewritten, if
 * its address escapes or accesses overlap. */
FieldList split_into_fields(Arena *arena, IrOp *local);
