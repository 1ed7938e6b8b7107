/* Building checked expressions. A builder takes checked operands, derives the shape, and folds what it can. */
#pragma once

#include "frontend/evaluate/context.h"

/* Reports an error and gives an invalid expression. A Sema with no diagnostics is making a trial, and says nothing. */
Expr *expr_error(Sema *sema, SourceRange range, const char *format, ...) DIAG_FORMAT;

/* Reports an error in the same way, and gives false. */
bool reject(Sema *sema, SourceRange range, const char *format, ...) DIAG_FORMAT;

Expr *invalid_expr(Sema *sema, SourceRange range);

static inline bool is_invalid(const Expr *expr)
{
    return expr && expr->type.category == TYPE_INVALID;
}

static inline bool is_constant(const Expr *expr)
{
    return expr && expr->kind == EXPR_CONSTANT;
}

static inline bool has_constant_length(Type type)
{
    return type.category == TYPE_CHARACTER && type.length_kind == LENGTH_CONSTANT;
}

/* A scalar node. A length that is not constant becomes LENGTH_COMPUTED. */
Expr *new_expr(Sema *sema, ExprKind kind, Type type, SourceRange range);
Expr *copy_expr(Sema *sema, const Expr *expr);

/* The extents are copied. NULL makes them all unknown. */
void set_shape(Sema *sema, Expr *expr, int rank, const int64_t *extents);

/* Gives `expr` the shape of the arrays among its operands, which must conform. An operand may be NULL. */
bool set_elementwise_shape(Sema *sema, Expr *expr, Expr *const *operands, int count, const char *role);

/* UNKNOWN_EXTENT gives a length that is known only at run time. */
void set_known_length(Expr *expr, int64_t length);
int64_t known_length(const Expr *expr);

/* The declared lower bound of a whole array, or 1 for any other; false if it is not constant. */
bool constant_lower_bound(const Expr *array, int dimension, int64_t *lower);

/* How many values `first:last:step` takes; UNKNOWN_EXTENT if that is too many to count. The step is not zero. */
int64_t count_trips(int64_t first, int64_t last, int64_t step);

/* Of two counts that may be UNKNOWN_EXTENT. */
int64_t product_if_known(int64_t left, int64_t right);

typedef struct {
    int64_t first, step, count;
} Triplet;

/* These give false unless the values are constant. */
bool known_triplet(const Expr *array, int dimension, const Subscript *triplet, Triplet *values);
bool known_loop(const LoopControl *control, Triplet *values);

Type default_type(const Sema *sema, TypeCategory category);
const char *spell_type(Sema *sema, const Expr *expr);
const char *spell_rank(Sema *sema, int rank); /* "a scalar", "a rank-2 array" */

Expr *make_scalar(Sema *sema, Type type, Scalar value, SourceRange range);
Expr *make_parens(Sema *sema, Expr *operand, SourceRange range);
Expr *make_conversion(Sema *sema, Expr *operand, Type type);
Expr *make_declared_part(Sema *sema, Expr *value); /* the value itself, unless it is polymorphic */
Expr *make_binary(Sema *sema, Operator op, Expr *left, Expr *right, SourceRange range);
Expr *make_component(Sema *sema, Expr *base, Symbol *component, SourceRange range);

/* Gives a BOZ constant the type that its context asks for, keeping its bits. Anything else is left as it is. */
Expr *type_boz(Sema *sema, Expr *value, Type type);

/* The type in which two numeric or two logical operands are combined (F2018 10.1.9.3). */
Type common_type(Type left, Type right);

/* Derives the shape and length of a node from its operands, and folds it. It may be repeated as they become known. */
Expr *complete_expr(Sema *sema, Expr *expr);

typedef struct Binding {
    const Symbol *symbol;
    Expr *value;
    const struct Binding *next;
} Binding;

/* A copy with values in place of variables, completed anew. In a trial, a part that would fail stays unfolded. */
Expr *substitute_values(Sema *sema, Expr *expr, const Binding *bindings);

Expr *make_integer(Sema *sema, Int128 value, int kind, SourceRange range);
Expr *make_string(Sema *sema, const char *text, int64_t length, SourceRange range);
Expr *make_variable(Sema *sema, Symbol *symbol, SourceRange range);

/* Converts to the type and kind of `type` as assignment does, or reports why it cannot. A constant string also takes
 * a constant length, but a very long one only under `needs_constant`. */
Expr *convert_for_assignment(Sema *sema, Expr *value, Type type);
bool mixes_integer_and_logical(Type from, Type to); /* which that takes as an extension */

/* Reports ranks or known extents that differ; a scalar conforms to anything. */
bool check_conformable(Sema *sema, const Expr *left, const Expr *right, const char *role);

/* A constant scalar or array as a constant of this shape. `lowers` may be NULL. */
Expr *constant_with_shape(Sema *sema, Expr *constant, int rank, const int64_t *extents, const int64_t *lowers);

/* hollerith.c */
Expr *make_hollerith(Sema *sema, const char *text, int64_t length, SourceRange range);
bool is_text_for(const Expr *value, Type type); /* a constant string, where a number or a logical is wanted */
bool is_hollerith_for(const Expr *value, Type type);
/* The text is cut or padded with blanks, to fill `count` elements, or a scalar if that is 0. */
Expr *hollerith_as(Sema *sema, const Expr *text, Type type, int64_t count);
