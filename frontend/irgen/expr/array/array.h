/* Array expressions and statements, for the rest of IR generation. */
#pragma once

#include "frontend/irgen/expr/generator.h"

/* Any array expression as a ref. A variable with no vector subscript is not copied, and a whole one keeps its bounds;
 * anything else is evaluated into a temporary that holds `purpose`, and is cleaned up with the current level. */
IrValue *gen_array(Generator *g, const Expr *expr, const char *purpose);
IrValue *gen_array_or_null(Generator *g, const Expr *expr, const char *purpose); /* as gen_value_or_null */

/* The same, with the bounds that LBOUND gives: the result of a pointer function starts at 1. */
IrValue *gen_bounded_array(Generator *g, const Expr *expr, const char *purpose);

/* Always a fresh, contiguous temporary, even of a variable. */
IrValue *gen_array_copy(Generator *g, const Expr *expr, const char *purpose);

/* The element size and extents, evaluating as little as possible. The lower bounds are those that LBOUND gives. */
IrShape gen_shape(Generator *g, const Expr *expr);

/* Visits the elements in array element order, with no temporary where that is possible. A scalar is visited once. */
typedef void ElementVisitor(Generator *g, Value element, void *data);
void gen_each_element(Generator *g, const Expr *expr, ElementVisitor *visit, void *data);

/* Evaluates an array expression, or broadcasts a scalar, into raw storage that nothing else refers to. */
void construct_array(Generator *g, IrValue *ref, const Expr *value);

/* The same into a new allocation, with the expression's shape and bounds. `length` is NULL for the expression's own. */
IrValue *construct_allocation(Generator *g, const Expr *value, IrValue *length, IrFlags flags, const char *name);

/* A STMT_CALL that is elemental and has a rank. */
void gen_elemental_call(Generator *g, const Stmt *stmt);

/* The intrinsic functions that take or give arrays as wholes (reductions, SIZE, LBOUND, TRANSFER...), where the result
 * is a scalar. Returns false if the intrinsic is not one of them. */
bool gen_array_intrinsic(Generator *g, const Expr *call, Value *result);
