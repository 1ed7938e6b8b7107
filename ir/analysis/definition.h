/* Statements that give every element of a box in an array a value, unconditionally. */
#pragma once

#include "ir/analysis/effects.h"
#include "ir/linear.h"

enum { NO_INDEX = -1 };

typedef struct {
    IrOp *store;  /* the merge store, or the plain store of one element */
    IrOp *loop;   /* NULL for one element */
    IrOp *update; /* likewise */
    IrValue *ref, *value;
    /* In each dimension the position is `origin`, plus the loop's index of this number unless that is NO_INDEX. */
    int index[IR_MAX_RANK];
    LinearForm origin[IR_MAX_RANK];
} Definition;

typedef VECTOR(Definition *) DefinitionList;

/* NULL unless the op ends such a statement. */
Definition *match_definition(Arena *arena, IrOp *store);

/* The ref must be a buffer. */
bool spans_dimension(const Definition *definition, int dimension);
bool defines_all(const Definition *definition);

/* Is the element of a buffer that `access` names always in one of the boxes? */
bool is_covered(const IrOp *access, Definition *const *definitions, int count);

/* What the statement does apart from its own update. */
Effects definition_effects(Arena *arena, const Definition *definition);
