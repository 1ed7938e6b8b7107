/* Integer and logical expressions over values of the IR, as plain data: what a plan computes at run time. */
#pragma once

#include "ir/analysis/affine.h"
#include "ir/builder.h"

typedef struct Formula Formula;
struct Formula {
    enum { FORMULA_CONSTANT, FORMULA_VALUE, FORMULA_OP } kind;
    int64_t constant;
    IrValue *value;
    IrOpcode opcode; /* arithmetic, a comparison, and, or, or select */
    const Formula *operands[3];
};

const Formula *formula_constant(Arena *arena, int64_t constant);
const Formula *formula_value(Arena *arena, IrValue *value);
const Formula *formula_op(Arena *arena, IrOpcode opcode, const Formula *left, const Formula *right);

/* These take their isl arguments, and give NULL when isl gives up. The formula is right wherever `context` holds.
 * Outside its domain, a function has the value `otherwise`. */
const Formula *formula_of_set(Affine *affine, isl_set *set, isl_set *context);
const Formula *formula_of_function(Affine *affine, isl_pw_aff *function, isl_pw_aff *otherwise, isl_set *context);

IrValue *formula_build_integer(IrBuilder *b, const Formula *formula);
IrValue *formula_build_condition(IrBuilder *b, const Formula *formula);

/* As Fortran, in the programmer's names; NULL if a value has none. */
const char *formula_text(Arena *arena, const Formula *formula);

/* The programmer's name for an integer value, or NULL. */
const char *value_text(Arena *arena, IrValue *value);
