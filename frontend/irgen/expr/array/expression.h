/* Array expressions, as the files of this folder see them.
 *
 * An expression is generated in two steps. Preparing it evaluates its scalar operands, bounds and shift counts, and
 * gives an Array: a shape, and a way to generate the elements. Whoever consumes the Array opens the loops. */
#pragma once

#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/array/nest.h"
#include "frontend/tree/intrinsic.h"

typedef struct Array Array;
typedef struct Storage Storage;

typedef Value ElementFunction(Generator *g, const Array *array, IrValue *const *positions);

/* Takes elements inside the loops that produce them. */
typedef struct Consumer {
    void (*take)(Generator *g, Nest *nest, const struct Consumer *self, Value element, IrValue *const *positions);
    const void *data;
} Consumer;

/* Each kind of expression embeds this as its first member. A scalar is an Array of rank 0, and ignores positions. */
struct Array {
    Type type;
    int rank;
    IrValue *extents[MAX_RANK]; /* NULL while a stream has not been measured */
    union {
        IrValue *length; /* of strings */
        IrValue *dynamic_type;
    };

    /* The element form gives any element. An Array that lacks it is a stream: it can only push all its elements, in
     * array element order. */
    ElementFunction *element;
    void (*push)(Generator *g, Nest *nest, const Array *array, const Consumer *consumer);
    void (*measure)(Generator *g, Array *array); /* finds a stream's extent; NULL if only running it can tell */

    const Storage *storage;   /* if the elements lie in memory */
    const Storage *converted; /* the same of an array that an assignment converts, and whose bounds it keeps */
    const Expr *origin;       /* what -fcheck calls it; NULL if it has no name */
    IrValue *is_absent;       /* of an optional argument that may be absent at run time */
    bool is_costly;           /* an element should not be computed many times */
    bool is_impure;           /* each element must be computed once, in order */
    bool is_piecewise;        /* `push` is more than one loop */
};

/* ---- Preparing (expression.c). Each accepts a scalar too, and promises more than the one before. */

Array *prepare_stream(Generator *g, const Expr *expr);  /* either form */
Array *prepare_array(Generator *g, const Expr *expr);   /* the element form */
Array *prepare_operand(Generator *g, const Expr *expr); /* any elements may be asked for, in any order */
Array *prepare_reused(Generator *g, const Expr *expr);  /* and many times over */

/* As prepare_operand, but sets `is_absent`. NULL for NULL. */
Array *prepare_optional(Generator *g, const Expr *expr);
bool may_be_null(const Expr *argument);

/* A scalar of this argument, or the fallback if it is absent. Integers are i64. */
IrValue *gen_optional_scalar(Generator *g, const Expr *argument, IrValue *fallback);

Array *measured(Generator *g, Array *array);    /* with all its extents */
Array *addressable(Generator *g, Array *array); /* its strings and records outlive the region that asks for them */

/* The type, length and cost of `source`, for an array that rearranges it. */
Array array_like(const Array *source, int rank, ElementFunction *element);

IrValue *zero_of(Generator *g, Type type); /* or false */
Array *broadcast(Generator *g, Value value, Type type);
Array *scalar_array(Generator *g, Value value, Type type); /* the same, but a number or logical is loaded now */
Array *array_of_scalars(Generator *g, IrValueList scalars, Type type); /* a few numbers or logicals */

/* ---- Elements (expression.c) */

static inline Value element_at(Generator *g, const Array *array, IrValue *const *positions)
{
    return array->element(g, array, positions);
}

IrValue *scalar_at(Generator *g, const Array *array, IrValue *const *positions);
IrValue *index_at(Generator *g, const Array *array, IrValue *const *positions); /* an integer element, as i64 */

/* The element of an optional argument, which may be NULL, or the fallback if it is absent. */
Value element_or(Generator *g, const Array *array, IrValue *const *positions, Value fallback);

/* Gives the consumer each element of `array` where the mask, if any, is true. The loops have the extents of `shape`. */
void consume_masked(Generator *g, Nest *nest, const Array *shape, const Array *array, const Array *mask,
                    const Consumer *consumer);
void consume(Generator *g, Nest *nest, const Array *array, const Consumer *consumer);

/* ---- Shapes (shape.c). A dimension that is a value counts from 0, and need not be a constant. */

/* Promises that two extents are equal, and returns the better one to loop over. Either may be NULL. */
IrValue *common_extent(Generator *g, IrValue *left, IrValue *right);

/* The same for all extents, which -fcheck tests. It gives `left` those that it lacks. */
void conform(Generator *g, Array *left, Array *right); /* `right` may be NULL or a scalar */

IrShape shape_of(Generator *g, const Array *array); /* a whole array keeps its lower bounds */
IrValue *size_of(Generator *g, const Array *array);

IrValue *gen_dimension(Generator *g, const Expr *call, int rank); /* its DIM argument; the first if that is absent */
IrValue *pick_dimension(Generator *g, IrValue *const *values, int rank, IrValue *dimension);

/* `rank` is the length of the longer list. */
void remove_dimension(Generator *g, IrValue *const *values, int rank, IrValue *dimension, IrValue **shorter);
void insert_dimension(Generator *g, IrValue *const *values, int rank, IrValue *dimension, IrValue *inserted,
                      IrValue **longer);

/* The positions of the element that is `linear` places after the first, in array element order. */
void split_position(Generator *g, IrValue *linear, IrValue *const *extents, int rank, IrValue **positions);

/* The vector that runs along one dimension; `across` are the positions in the others. NULL for NULL. */
Array *line_of(Generator *g, Array *array, IrValue *dimension, IrValue *const *across);

/* ---- Questions about expressions (traits.c) */

bool is_elemental_operation(const Expr *expr);
bool has_varying_length(const Expr *expr);      /* strings whose length is not a constant */
bool has_finalizable_results(const Expr *expr); /* of a function */
bool is_costly_operation(const Expr *expr);
bool is_inquiry(const Expr *expr);

/* Not so if it takes an operand by address, or may leave one alone, as `present(x) .and. x(1) > 0` does. */
bool reads_all_operands(const Expr *expr);

bool expr_contains(const Expr *expr, bool (*test)(const Expr *part));
bool expr_mentions(const Expr *expr, const Symbol *variable);

/* ---- The kinds of expression */

Array *prepare_elemental(Generator *g, const Expr *expr, bool may_stream);

/* As prepare_array, for elements that are asked for only where a mask is true. Operations on scalars are masked too
 * (F2018 10.2.3.2), so they are not evaluated beforehand. */
Array *prepare_masked(Generator *g, const Expr *expr);

const Expr *part_with_shape(const Expr *expr); /* the innermost operand that surely has the shape of the whole */
Array *prepare_constructor(Generator *g, const Expr *expr, bool may_stream);
