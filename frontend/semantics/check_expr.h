/* Checking of expressions, for declarations and statements. Private to frontend/semantics.
 * None of these returns NULL for a failure: the result is an EXPR_INVALID of TYPE_INVALID, which all accept quietly. */
#pragma once

#include "frontend/evaluate/nodes.h"
#include "frontend/semantics/sema.h"

/* A data value. */
Expr *check_expr(Sema *sema, const SyntaxExpr *syntax);

/* Also accepts a procedure, a procedure pointer, NULL() and a whole assumed-size array: either side of `=>`. */
Expr *check_reference(Sema *sema, const SyntaxExpr *syntax);

/* A scalar of one category. `role` names it in messages: "a DO bound". NULL syntax gives NULL. */
Expr *check_scalar(Sema *sema, const SyntaxExpr *syntax, TypeCategory category, const char *role);
Expr *require_scalar(Sema *sema, Expr *expr, TypeCategory category, const char *role); /* likewise, once checked */

/* Likewise a scalar integer, for which old programs may write a real: in a triplet or in ALLOCATE. */
Expr *check_index(Sema *sema, const SyntaxExpr *syntax, const char *role);

/* An EXPR_CONSTANT (derived types too) or EXPR_NULL. */
Expr *check_constant(Sema *sema, const SyntaxExpr *syntax, const char *role);
bool check_integer_constant(Sema *sema, const SyntaxExpr *syntax, const char *role, int64_t *value);

/* Reports an expression that may not be given a value here: not a variable, INTENT(IN), PROTECTED, an index, global
 * in a pure procedure. `changes_association` is for `=>`, ALLOCATE and DEALLOCATE. */
bool check_definable(Sema *sema, const Expr *expr, bool changes_association);

Expr *check_subroutine_call(Sema *sema, const SyntaxExpr *call);

/* Looks among inherited components too. */
Symbol *find_component(const DerivedType *type, const char *name);

/* The call of the defined assignment that applies, or NULL. */
Expr *resolve_defined_assignment(Sema *sema, Expr *target, Expr *value, SourceRange range);

/* What follows `=>`. A procedure pointer may be given an intrinsic that is not declared. */
Expr *check_target_reference(Sema *sema, const Expr *pointer, const SyntaxExpr *syntax);
/* Reports a target that cannot be part of an initial value. */
bool check_is_initial_target(Sema *sema, const Expr *target);
/* Checks `pointer => target` but for its bounds, and returns the target, NULL() now typed. */
Expr *check_pointer_target(Sema *sema, const Expr *pointer, Expr *target, bool remaps_rank);

/* How the characteristics of a procedure differ from those expected: "it is not pure". NULL if they do not. */
const char *procedure_difference(Sema *sema, const Procedure *actual, const Procedure *expected);

/* A generic or specific intrinsic procedure. `module` is NULL, or the intrinsic module that it must belong to. */
const Intrinsic *intrinsic_named(const char *name, const char *module);

/* The names of the procedures of an intrinsic module, from index 0; NULL past the last. */
const char *intrinsic_module_procedure(const char *module, int index);

/* Refuses the temporaries that MPI would use after their end. */
void check_mpi_calls(Sema *sema, const ExprList *calls);

/* Holds the calls made through implicit interfaces against the external procedures that the file defines. */
void check_external_calls(Sema *sema, const ProcedureList *procedures, const ExprList *calls);
