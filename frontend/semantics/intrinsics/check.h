/* Checking of references to intrinsic procedures. Private to frontend/semantics. */
#pragma once

#include "frontend/evaluate/shapes.h"
#include "frontend/semantics/expressions/expressions.h"
#include "frontend/tree/intrinsic.h"

/* What a specific name adds to the row that it stands for. */
typedef struct SpecificName {
    TypeCategory argument; /* TYPE_NONE for a mere synonym */
    bool is_double;
    TypeCategory result; /* if it is converted, as in AMAX0 */
} SpecificName;

/* A standard intrinsic that situ does not have, and that must not be taken for an external procedure. */
bool is_refused_intrinsic(const char *name);

Expr *check_intrinsic_call(Sema *sema, const Intrinsic *named, const CallSite *site);

typedef struct {
    Expr *items[MAX_INTRINSIC_ARGUMENTS];
} Operands;

/* A reference that the compiler makes up, and so need not check. */
Expr *make_intrinsic(Sema *sema, IntrinsicId id, Type type, SourceRange range, Operands operands);

/* A procedure that calls the intrinsic, for use as an actual argument or a pointer target. */
Expr *make_intrinsic_wrapper(Sema *sema, Symbol *intrinsic, SourceRange range);

/* An optional dummy may be absent, so it is left to be converted where it is read. */
Expr *convert_unless_optional(Sema *sema, Expr *argument, Type type);

/* Checks what the row cannot say, and settles a RESULT_SPECIAL type. */
bool check_particular_rules(Sema *sema, Expr *call);

/* Completes a checked call, in terms of operators and other intrinsics where it can be. */
Expr *rewrite_intrinsic(Sema *sema, Expr *call);

/* BESSEL_JN(n1, n2, x) and BESSEL_YN likewise. */
Expr *make_bessel_sequence(Sema *sema, const Expr *call);

/* opaque.c. The first gives NULL for an inquiry that needs no descriptor. Dimensions count from 1, and are of kind 8.
 */
Expr *rewrite_opaque_inquiry(Sema *sema, Expr *call);
Expr *make_description(Sema *sema, Expr *object, Description what, Expr *dimension);
bool may_take_opaque(const Intrinsic *row, int position, const Expr *object);
/* As calls of functions that are written in Fortran. */
Expr *expand_out_of_range(Sema *sema, const Expr *call);
Expr *expand_reduce(Sema *sema, const Expr *call);
Expr *expand_f_c_string(Sema *sema, const Expr *call);
Expr *expand_selected_logical_kind(Sema *sema, const Expr *call);
Expr *expand_tokenize(Sema *sema, const Expr *call);
bool is_builtin(const Expr *expr, BuiltinType which);
Expr *reinterpret_elements(Sema *sema, Expr *source, Type type); /* TRANSFER of each to a type of the same size */

/* The IEEE modules */
bool is_ieee_procedure(const Intrinsic *row);
bool check_ieee_arguments(Sema *sema, Expr *call);
Expr *rewrite_ieee_procedure(Sema *sema, Expr *call);
bool are_comparable_ieee_values(const Expr *left, const Expr *right);
Expr *ieee_number(Sema *sema, Expr *value); /* the integer inside one of their types */

/* What stands for check_particular_rules and rewrite_intrinsic if the intrinsic is GNU's. */
bool check_gnu_rules(Sema *sema, Expr *call);
Expr *rewrite_gnu_intrinsic(Sema *sema, Expr *call);

/* Would a reference with these arguments be valid? Reports nothing. */
bool arguments_fit_intrinsic(const Sema *sema, const Intrinsic *row, const CallSite *site);

/* The function or the subroutine that has this intrinsic's name, or NULL. */
const Intrinsic *intrinsic_in_form(const Intrinsic *named, bool as_subroutine);
