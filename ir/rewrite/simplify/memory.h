/* What memory is known to hold, at one point of a walk in program order. */
#pragma once

#include "ir/analysis/effects.h"

typedef struct {
    IrValue *address, *value; /* the value is NULL once the memory may have changed */
    int64_t size;
    IrValue *root; /* if it is a variable that is reached in no other way */
} Content;

typedef struct {
    VECTOR(Content) contents;
    int first_visible;
} KnownMemory;

IrValue *known_content(const KnownMemory *memory, const IrValue *address, IrType type, int64_t size);
void remember_content(Arena *arena, KnownMemory *memory, IrValue *address, IrValue *value, int64_t size);

/* Forgets whatever the op, or anything inside it, may write. Returns whether it writes at all. */
bool forget_what_is_written(KnownMemory *memory, IrOp *op);
