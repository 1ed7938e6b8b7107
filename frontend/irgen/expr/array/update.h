/* The updates of one array. */
#pragma once

#include "frontend/irgen/expr/array/storage.h"

typedef struct {
    Array *target, *value;
    Array *mask;       /* or NULL */
    const Expr *call;  /* of a defined assignment */
    bool moves;        /* the value's allocatable components change their owner */
    bool is_finalized; /* the target has been, as a whole */
} Assignment;

void store_element(Generator *g, const Assignment *assignment, Value target, Value value);

/* Adds the updates to the array value that the nest carries first. */
void update_elements(Generator *g, Nest *nest, const Assignment *assignment);

/* A nest that carries the value of a ref, and the store of what it carries in the end. */
IrValue *begin_updates(Generator *g, Nest *nest, IrValue *ref);
void end_updates(Generator *g, Nest *nest, IrValue *loaded, IrValue *ref);

void run_assignment(Generator *g, const Assignment *assignment);
