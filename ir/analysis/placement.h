/* What the `buffers` pass decided, for those who read the IR after it. */
#pragma once

#include "ir/builder.h"

typedef enum {
    BUFFER_ON_STACK,
    BUFFER_ON_HEAP,
    BUFFER_ON_EITHER, /* on the stack if it fits at run time */
} BufferPlace;

/* Of any op that allocates. */
BufferPlace buffer_place(const IrOp *op);

/* The pool that a buffer_alloc takes its storage from, or NULL. */
static inline IrValue *buffer_pool_of(const IrOp *buffer)
{
    return ir_last_operand(buffer)->type.kind == IR_PTR ? ir_last_operand(buffer) : NULL;
}

/* How the names of the copy analysis's temporaries begin. Only the first kind grows with the whole array. */
#define STORAGE_NEW_VALUES "the new values"
#define STORAGE_WINDOW "a window"
#define STORAGE_SLICE "a saved slice"
#define STORAGE_MOVES "the order of the columns"
#define STORAGE_ELEMENT "one element"
