/* What -Wall and -Wextra find, and what -std= rejects. A warning is given only where the fault is all but certain,
 * if the statement runs at all. */
#pragma once

#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/expressions/expressions.h"

/* values.c. These need the syntax, since folding forgets where a constant came from. */
void warn_of_assigned_value(Sema *sema, const SyntaxExpr *syntax, const Expr *value, Type type);
void warn_of_truncation(Sema *sema, SourceRange range, const Expr *value, Type type);
void warn_of_conversion_call(Sema *sema, const SyntaxExpr *syntax, const ActualList *actuals, const Expr *result);
void warn_of_operands(Sema *sema, const SyntaxExpr *operation, const Expr *left, const Expr *right);

/* bounds.c */
void warn_of_constant_subscript(Sema *sema, const Expr *array, int dimension, const Subscript *item, SourceRange range);

/* file.c. For a file with no errors. */
void warn_of_file(Sema *sema);

/* extensions.c */
/* An error if a standard is asked for, and otherwise a warning of -pedantic. */
void reject_extension(Sema *sema, SourceRange range, const char *feature);
void reject_extended_literal(Sema *sema, const SyntaxExpr *literal);
void reject_extensions_in(Sema *sema, const SyntaxBlock *statements);

/* standards.c */
void require_standard(Sema *sema, SourceRange range, int year, const char *feature);
void reject_newer_constructor(Sema *sema, const SyntaxExpr *constructor);

/* standard_intrinsics.c. For the names of intrinsics that the standard which is asked for does not have. */
bool hides_intrinsic(Sema *sema, SyntaxName name); /* and warns if so */
void reject_hidden_intrinsic(Sema *sema, SyntaxName name);

/* The rest is private to this folder. */

bool is_written_by_user(const Sema *sema, SourceRange range);      /* not by situ, nor in a module file */
void reject_newer_features_in(Sema *sema, const SyntaxStmt *stmt); /* but not in the statements inside it */

typedef VECTOR(const Block *) BlockList;
BlockList blocks_within(Arena *arena, const Stmt *stmt);

typedef enum { USE_READ, USE_SET, USE_OTHER } UseKind; /* another use may set it, now or later */

typedef struct UseVisitor {
    void (*variable)(struct UseVisitor *visitor, const Expr *designator, UseKind kind);
} UseVisitor;

/* uses.c. Visits the designators of a statement in the order of their use, but not the statements inside it. Gives
 * false if it may use any variable. */
bool visit_uses(UseVisitor *visitor, const Stmt *stmt);
void visit_item_uses(UseVisitor *visitor, const ExprList *items, UseKind kind);

typedef struct {
    const Expr *designator;
    UseKind kind;
    bool is_certain; /* every trip makes it */
} Reference;

typedef struct {
    UseVisitor visitor;
    Arena arena; /* which the caller releases */
    VECTOR(Reference) references;
    bool is_certain; /* of the statement that is being visited */
} Trip;

/* trips.c */
Trip trip_of_loop(const Stmt *loop);
Trip trip_of_implied_do(const Stmt *io, const Expr *implied_do);

void warn_of_unused_names(Sema *sema, const Scope *scope);
void warn_of_unset_variables(Sema *sema, const Procedure *procedure);
void warn_of_overlapping_arguments(Sema *sema, const Expr *call);
void warn_of_loop_control(Sema *sema, const Stmt *loop, const LoopControl *control);
void warn_of_subscripts_in_items(Sema *sema, const Stmt *io, const ExprList *items);
void warn_of_concurrent_dependence(Sema *sema, const Stmt *loop);

/* scale*base + offset. A constant has no base. */
typedef struct {
    const Expr *base;
    int64_t scale, offset;
} AffineForm;

/* designators.c */
bool is_same_subscript(const Subscript *one, const Subscript *other);
bool known_subscript(const Expr *array, int dimension, const Subscript *item, Triplet *values);
AffineForm affine_form(const Expr *expr); /* NULL counts as 0 */
bool is_affine_in(AffineForm form, const Symbol *index);
bool differ_by_constant(AffineForm one, AffineForm other);
