/* Integer values as sums of multiples of other values: the cheap way to compare subscripts. */
#pragma once

#include "ir/builder.h"

enum { MOST_LINEAR_TERMS = 8 };

typedef struct {
    IrValue *value;
    int64_t coefficient;
} LinearTerm;

typedef struct {
    int64_t constant;
    int count;
    LinearTerm terms[MOST_LINEAR_TERMS]; /* by increasing id; no coefficient is zero */
} LinearForm;

/* Looks through add, sub, neg, and mul by a constant. Anything else, or too long a sum, is a term. */
LinearForm linear_form(IrValue *value);

/* sum += factor * addend. False, leaving `sum` spoilt, on overflow or too many terms. */
bool linear_add(LinearForm *sum, const LinearForm *addend, int64_t factor);

int64_t linear_coefficient(const LinearForm *form, const IrValue *value);

bool linear_difference(IrValue *left, IrValue *right, LinearForm *difference);

/* Is left - right a constant? */
bool constant_difference(IrValue *left, IrValue *right, int64_t *difference);
bool linear_constant_difference(LinearForm left, const LinearForm *right, int64_t *difference);

/* The form as an i64 value. Its terms must be i64 too. */
IrValue *linear_build(IrBuilder *b, const LinearForm *form);

/* A bound that holds wherever the value is defined; INT64_MIN if none is known. */
int64_t known_lower_bound(IrValue *value);
int64_t linear_lower_bound(const LinearForm *form);
int64_t difference_lower_bound(IrValue *left, IrValue *right);

/* Positions, bounds and narrower integers are far from the ends of an i64's range. */
bool may_be_near_limit(const IrValue *value);
