/* What the two halves of the dependence analysis share. Passes use dependence.h. */
#pragma once

#include "ir/analysis/dependence.h"

typedef struct {
    const Stage *stage;
    const Access *access;
} Touch;

typedef bool PairVisitor(Touch earlier, Touch later, void *context);

/* Visits each pair of accesses, one a write, that may meet. It stops as each_distance does. */
bool each_pair(const Stage *earlier, const Stage *later, PairVisitor *visit, void *context);

/* The distance in the stages' indices, if it is one constant. */
bool find_steps(Touch earlier, Touch later, int64_t *steps);
bool are_in_step(Touch earlier, Touch later, void *unused);
