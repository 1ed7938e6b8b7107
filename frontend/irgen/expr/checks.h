/* The checks of -fcheck on scalars and whole variables. */
#pragma once

#include "frontend/irgen/expr/context.h"

const char *describe(Generator *g, const Expr *expr); /* for a format: `'a%%b'`, `the result of f` */
void check_present(Generator *g, const Expr *expr);
void check_defined(Generator *g, const Expr *expr, IrValue *address_or_ref); /* present, allocated and associated */
void check_subscript(Generator *g, const Expr *array, IrValue *ref, int dimension, IrValue *subscript);
void check_substring(Generator *g, const Expr *string, IrValue *first, IrValue *last, IrValue *length);
void check_same_length(Generator *g, IrValue *first, IrValue *second, const char *subject); /* either may be NULL */

/* overflow.c: for a sum, difference or product. */
bool traps_overflow(const Generator *g, Type type);
IrValue *gen_integer_arithmetic(Generator *g, IrOpcode opcode, IrValue *left, IrValue *right, int kind);
Value gen_next_value(Generator *g, const Expr *variable, const Expr *value); /* for `variable = value` */
bool is_step_of_hash(const Generator *g, const Expr *operation);             /* then it must wrap */
