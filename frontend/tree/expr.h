/* Checked expressions: typed, with every conversion explicit, generics resolved and constants folded. */
#pragma once

#include "frontend/operators.h"
#include "frontend/tree/scalar.h"
#include "frontend/tree/symbols.h"

typedef struct {
    Symbol *variable;
    Expr *first, *last, *step; /* in the variable's type; the step is never NULL */
} LoopControl;

typedef enum { SUBSCRIPT_SCALAR, SUBSCRIPT_TRIPLET, SUBSCRIPT_VECTOR } SubscriptKind;

typedef struct {
    SubscriptKind kind;
    Expr *value;               /* scalar or vector, of any integer kind */
    Expr *first, *last, *step; /* NULL where left out */
} Subscript;

typedef enum {
    EXPR_INVALID,
    EXPR_CONSTANT, /* constant */

    /* Designators. The innermost base is a variable, a constant, or a call that returns a pointer. */
    EXPR_VARIABLE,  /* symbol; also a procedure pointer */
    EXPR_COMPONENT, /* component; inherited ones go through the parent component */
    EXPR_SUBSCRIPT, /* subscript: of a variable, constant or component; `a(:)%b(1)` subscripts `a(:)%b` by b's rank */
    EXPR_SUBSTRING, /* substring */
    EXPR_COMPLEX_PART, /* complex_part */

    EXPR_PROCEDURE, /* symbol: a procedure or dummy procedure; a specific intrinsic arrives as a made-up procedure */
    EXPR_BINDING,   /* binding: the callee that a dynamic type chooses */
    EXPR_NULL,      /* NULL(), with the type and rank of its context */

    EXPR_UNARY,   /* operation: OPERATOR_SUBTRACT or OPERATOR_NOT of `right` */
    EXPR_BINARY,  /* operation: operands have one type and kind, except an integer exponent; one may be scalar */
    EXPR_PARENS,  /* operand */
    EXPR_CONVERT, /* operand: to another numeric type or kind, logical kind, or constant length; from CLASS to its TYPE
                   */

    EXPR_CALL,      /* call; also defined operators. Statement functions are expanded in place */
    EXPR_INTRINSIC, /* intrinsic */

    EXPR_ARRAY,      /* array: items have its type and kind; with a type-spec, strings are still to be padded or cut */
    EXPR_IMPLIED_DO, /* implied_do: an item of an EXPR_ARRAY or of an I/O list */
    EXPR_STRUCTURE,  /* values: one for each component, defaults filled in, EXPR_NULL if unallocated, NULL if
                        undefined. Each is assigned (or pointer-assigned) to its component: it may be a scalar */
} ExprKind;

struct Expr {
    ExprKind kind;
    SourceRange range;
    Type type;
    int rank;
    const int64_t *extents; /* `rank` of them, each perhaps UNKNOWN_EXTENT */
    union {
        struct {
            const Scalar *elements; /* in array element order */
            const int64_t *lowers;  /* of a whole named constant; otherwise NULL, for ones */
            Expr *element;          /* the designator that a scalar came from, for sequence association */
            bool is_hollerith;
            Expr *unwrapped;   /* of a literal that -fno-range-check has wrapped: its value in the widest kind */
            const char *bytes; /* from a TRANSFER whose bits the elements cannot hold; otherwise NULL */
        } constant;
        Symbol *symbol;
        struct {
            Expr *base;
            Symbol *symbol;
        } component;
        struct {
            Expr *base;
            Subscript *items;
            int count;
        } subscript;
        struct {
            Expr *base, *first, *last; /* NULL where left out */
        } substring;
        struct {
            Expr *base;
            bool is_imaginary;
        } complex_part;
        struct {
            Operator op;
            Expr *left, *right;
        } operation;
        struct {
            Expr *operand;
            bool keeps_bounds; /* an assignment converts a whole array, whose bounds an allocatable then takes */
        };
        struct {
            Expr *callee;       /* of TYPE_PROCEDURE, whose `interface` is never NULL */
            ExprList arguments; /* in the order of the dummies; NULL if absent */
        } call;
        struct {
            const DerivedType *declared;
            const SpecificBinding *specific; /* of the declared type */
            Expr *object;                    /* NULL if it is passed, and so among the arguments */
        } binding;
        struct {
            const Intrinsic *row;
            ExprList arguments; /* in the order of the row, which is the standard's; NULL if absent */
        } intrinsic;
        struct {
            ExprList items;
            bool has_type_spec;
        } array;
        struct {
            ExprList items;
            LoopControl control; /* in a constructor the variable is an ATTR_INDEX; in I/O, an ordinary variable */
        } implied_do;
        ExprList values;
    };
};

/* Is it a scalar integer constant? `expr` may be NULL. */
bool expr_integer_value(const Expr *expr, int64_t *value);

/* The number of elements, or UNKNOWN_EXTENT. */
int64_t expr_element_count(const Expr *expr);

/* Designates storage: a designator that is not part of a constant or an index, or a call that returns a pointer. */
bool expr_is_variable(const Expr *expr);

/* What a component, subscript, substring or complex part is taken from; otherwise NULL. */
Expr *expr_base(const Expr *expr);

bool expr_is_pointer_call(const Expr *expr);

/* The procedure that an EXPR_CALL names, unless that is a dummy or a pointer. */
Procedure *called_procedure(const Expr *call);

/* Are both just the name of one variable? Either may be NULL. */
bool expr_is_same_variable(const Expr *left, const Expr *right);

/* The variable at the root of a designator, or NULL. */
Symbol *expr_root_symbol(const Expr *expr);

/* The variable that a designator is part of, or that owns it, seen through associate names. NULL if a pointer stands
 * between, or if the variable has other names. */
const Symbol *expr_owner(const Expr *expr);

/* The variable or component, if the expression is the whole of one (and so has its bounds and attributes); or NULL. */
Symbol *expr_whole_symbol(const Expr *expr);

bool expr_has_vector_subscript(const Expr *expr);
bool expr_is_simply_contiguous(const Expr *expr); /* F2018 9.5.4 */

/* Calls `visit` on the expression and, while that returns true, on all below it. */
void expr_walk(const Expr *expr, bool (*visit)(const Expr *expr, void *context), void *context);

/* The whole of a variable or component that has one of the attributes. */
bool is_whole_with(const Expr *expr, unsigned any_of_attributes);

static inline bool is_opaque_object(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && is_opaque(expr->symbol);
}

static inline bool is_assumed_rank(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && expr->symbol->shape_kind == SHAPE_ASSUMED_RANK;
}

/* The selector whose shape an associate name has. NULL for any other symbol, and for a name of SELECT RANK. */
static inline const Expr *shaping_selector(const Symbol *symbol)
{
    return symbol_has(symbol, ATTR_ASSOCIATE_NAME) && !is_assumed_rank(symbol->value) ? symbol->value : NULL;
}

bool is_whole_assumed_size(const Expr *expr);
