/* Works out a statement's subscripts for given values of its unknowns. isl's sets may hold points that the program
 * cannot reach, so an example that they suggest is tried here before it is shown. */
#pragma once

#include "ir/passes/copy/plan/statement.h"

typedef struct {
    const IrValue *value;
    int64_t number;
} Binding;

typedef struct {
    const Statement *statement;
    VECTOR(Binding) bindings;
} Trial;

/* Adds the invariants that an integer is computed from, and that are not themselves computed. */
void add_unknowns(const Statement *statement, IrValueList *unknowns, IrValue *value);

/* False if it depends on a value that has no binding. */
bool trial_value(const Trial *trial, const IrValue *value, int64_t *number);

/* Is the access found to lie outside these extents? Some may be NULL. Of a long loop, only the ends are tried. */
bool strays_in_trial(Trial *trial, const Access *access, IrValue *const *extents);

/* Do the bindings and the indices leave its positions open? */
bool depends_on_data(Trial *trial, const Access *access);
