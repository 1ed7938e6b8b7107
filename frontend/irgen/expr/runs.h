/* An array as runs of evenly spaced elements, which is how the runtime takes arrays of any rank. */
#pragma once

#include "frontend/irgen/expr/generator.h"

typedef struct {
    IrValue *first;
    IrValue *element_size, *count, *stride;
} Run;

typedef void RunVisitor(Generator *g, Run run, const void *data);

Run dense_run(IrValue *first, IrValue *element_size, IrValue *count);
Run vector_run(Generator *g, IrValue *ref); /* of rank one */

/* Visits a ref's elements in array element order: all at once if it is known to be contiguous, otherwise by columns. */
void gen_each_run(Generator *g, IrValue *ref, RunVisitor *visit, const void *data);
