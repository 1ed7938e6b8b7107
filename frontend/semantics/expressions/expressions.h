/* What the files that check each kind of expression offer each other. */
#pragma once

#include "frontend/evaluate/nodes.h"
#include "frontend/semantics/check_expr.h"

/* Rejects what only check_reference accepts. */
Expr *require_value(Sema *sema, Expr *expr);

Expr *check_literal(Sema *sema, const SyntaxExpr *syntax);
Expr *check_complex_literal(Sema *sema, const SyntaxExpr *syntax);

/* `-digits`, which may be one further from zero than HUGE. */
Expr *check_negative_integer(Sema *sema, const SyntaxExpr *digits, SourceRange range);

Expr *check_operation(Sema *sema, const SyntaxExpr *syntax);
/* NULL unless an extension gives these operands a meaning. `left` is NULL for a unary operator. */
Expr *check_old_operation(Sema *sema, const SyntaxExpr *syntax, Expr *left, Expr *right);
Expr *check_array_constructor(Sema *sema, const SyntaxExpr *syntax);

/* `symbol` is what the name means here, or NULL. */
Expr *check_name(Sema *sema, SyntaxName name, Symbol *symbol);
Expr *check_actual(Sema *sema, const SyntaxExpr *syntax); /* also accepts an opaque dummy */
Expr *report_opaque_use(Sema *sema, const Symbol *symbol, SourceRange range);
Expr *check_apply(Sema *sema, const SyntaxExpr *syntax);

/* The two halves of `object%name`. Where parentheses follow, `declared_rank` is given, and receives the rank of the
 * component. */
Expr *check_object_of(Sema *sema, const SyntaxExpr *member);
Expr *select_member(Sema *sema, Expr *base, const SyntaxExpr *syntax, int *declared_rank);

bool check_component_access(Sema *sema, const Symbol *component, SourceRange range);

bool is_pointer(const Expr *expr);
bool is_target(const Expr *expr);

/* NULL() with the type and rank of `context`. */
Expr *make_null_like(Sema *sema, const Expr *context, SourceRange range);

/* Reports how a procedure's characteristics differ from those that `name` asks for. */
bool check_interface(Sema *sema, const Expr *procedure, const Procedure *expected, const char *name);

typedef struct {
    const char *keyword; /* or NULL */
    Expr *value;
    SourceRange range;
    ArgumentForm form;
} Actual;

typedef VECTOR(Actual) ActualList;

/* False if any is invalid. */
bool check_actuals(Sema *sema, const SyntaxExprList *syntax, ActualList *actuals);

/* Puts each actual argument in its dummy's place. */
bool match_actuals(Sema *sema, const Procedure *procedure, const ActualList *actuals, SourceRange range,
                   ExprList *slots);

/* F2018 15.5.2. Gives the argument to pass, which is NULL where NULL() means "absent". */
Expr *check_argument(Sema *sema, const Procedure *procedure, Symbol *dummy, Expr *actual);

/* An element of a constant array, unfolded again: the callee may reach the elements after it. */
Expr *as_sequence_start(Expr *actual);

typedef struct {
    ActualList actuals;
    SourceRange range;
    bool is_subroutine;
} CallSite;

bool pass_to_explicit_interface(Sema *sema, const Procedure *procedure, const CallSite *site, ExprList *slots);
bool check_purity(Sema *sema, const char *name, bool is_pure, SourceRange range);
const Expr *find_impure_call(const Expr *expr);

/* `name(...)`, where `symbol` is what the name means, or NULL. */
Expr *check_function_reference(Sema *sema, const SyntaxExpr *syntax, Symbol *symbol);
Expr *check_statement_function_call(Sema *sema, Symbol *function, const CallSite *site);

/* A reference to whatever the name means: a specific or generic procedure, an intrinsic, a type, or nothing yet. */
Expr *check_named_call(Sema *sema, SyntaxName name, Symbol *symbol, const CallSite *site);
Expr *check_call(Sema *sema, Expr *callee, const CallSite *site);
const Intrinsic *implicit_intrinsic(const char *name, const CallSite *site);
Expr *make_procedure_reference(Sema *sema, Symbol *symbol, SourceRange range);

/* Tries the generics of this scope and of those around it, then the type or the intrinsic of that name. */
Expr *check_generic_call(Sema *sema, SyntaxName name, const CallSite *site);

bool call_selects(Sema *trial, const Procedure *procedure, const CallSite *site);
Expr *report_no_specific(Sema *sema, const char *generic, const CallSite *site);
void note_why_unfit(Sema *sema, const Procedure *procedure, const CallSite *site);
void note_operator_candidates(Sema *sema, const char *spelling, Expr *left, Expr *right, SourceRange range);
void note_assignment_candidates(Sema *sema, Expr *target, Expr *value, SourceRange range);

/* bound_calls.c. Is it the name of a binding or of a procedure pointer component? */
bool names_procedure_of(const Sema *sema, const Expr *object, const char *name);
Expr *check_member_call(Sema *sema, Expr *object, const SyntaxExpr *member, const CallSite *site);

/* The call of an operator or an assignment that is bound to the type of an operand, or NULL. */
Expr *resolve_bound_operation(Sema *sema, const char *name, const CallSite *site, bool is_elemental);

/* The call of an extended or defined operator, or NULL. `left` is NULL for a unary one. */
Expr *resolve_defined_operator(Sema *sema, const char *spelling, Expr *left, Expr *right, SourceRange range);

Expr *check_structure_constructor(Sema *sema, DerivedType *type, const CallSite *site);

/* A function that the source does not have, whose body is one expression of its dummies. */
Procedure *begin_made_up_function(Sema *sema, const char *name, SourceRange range);
Expr *add_made_up_dummy(Sema *sema, Procedure *function, const char *name, Type type);
void finish_made_up_function(Sema *sema, Procedure *function, Expr *value);
Expr *made_up_reference(Sema *sema, Procedure *function, SourceRange range);
