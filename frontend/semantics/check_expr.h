/* Checking of expressions, for declarations and statements. Private to frontend/semantics.
 * None of these returns NULL for a failure: the result is an EXPR_INVALID of TYPE_INVALID, which all accept quietly. */
#pragma once

#include "frontend/semantics/sema.h"

/* A data value. */
Expr *check_expr(Sema *sema, const SyntaxExpr *syntax);

/* Also accepts a procedure, a procedure pointer, NULL() and a whole assumed-size array: either side of `=>`. */
Expr *check_reference(Sema *sema, const SyntaxExpr *syntax);

/* A scalar of one category. `role` names it in messages: "a DO bound". NULL syntax gives NULL. */
Expr *check_scalar(Sema *sema, const SyntaxExpr *syntax, TypeCategory category, const char *role);

/* An EXPR_CONSTANT (derived types too) or EXPR_NULL. */
Expr *check_constant(Sema *sema, const SyntaxExpr *syntax, const char *role);
bool check_integer_constant(Sema *sema, const SyntaxExpr *syntax, const char *role, int64_t *value);

/* Reports an expression that may not be given a value here: not a variable, INTENT(IN), PROTECTED, an index, global
 * in a pure procedure. `changes_association` is for `=>`, ALLOCATE and DEALLOCATE. */
bool check_definable(Sema *sema, const Expr *expr, bool changes_association);

/* Converts to the type and kind of `type` as assignment does, or reports why it cannot. A constant string also takes
 * a constant length, but a very long one only under `needs_constant`. */
Expr *convert_for_assignment(Sema *sema, Expr *value, Type type);

/* Reports ranks or known extents that differ; a scalar conforms to anything. */
bool check_conformable(Sema *sema, const Expr *left, const Expr *right, const char *role);

/* A constant scalar or array as a constant of this shape. `lowers` may be NULL. */
Expr *constant_with_shape(Sema *sema, Expr *constant, int rank, const int64_t *extents, const int64_t *lowers);

Expr *check_subroutine_call(Sema *sema, const SyntaxExpr *call);

/* The call of the defined assignment that applies, or NULL. */
Expr *resolve_defined_assignment(Sema *sema, Expr *target, Expr *value, SourceRange range);

/* Checks `pointer => target` but for its bounds, and returns the target, NULL() now typed. */
Expr *check_pointer_target(Sema *sema, const Expr *pointer, Expr *target, bool remaps_rank);

/* A generic or specific intrinsic procedure. `module` is NULL, or the intrinsic module that it must belong to. */
const Intrinsic *intrinsic_named(const char *name, const char *module);

/* The names of the procedures of an intrinsic module, from index 0; NULL past the last. */
const char *intrinsic_module_procedure(const char *module, int index);

Expr *make_integer(Sema *sema, int64_t value, int kind, SourceRange range);
Expr *make_string(Sema *sema, const char *text, int64_t length, SourceRange range);
Expr *make_variable(Sema *sema, Symbol *symbol, SourceRange range);

/* Holds the calls made through implicit interfaces against the external procedures that the file defines. */
void check_external_calls(Sema *sema, const ProcedureList *procedures, const ExprList *calls);
