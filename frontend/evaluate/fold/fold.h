/* Constant folding. It gives what run time would: real(4) is rounded at each step, and the maths library is the same.
 * Each `fold_` function takes a node whose shape has been derived, and gives a constant, an invalid expression after
 * an error, or the node itself. */
#pragma once

#include "frontend/evaluate/nodes.h"

enum {
    /* Unless a constant is needed, a larger array is left to a loop, if it is also larger than its operands. */
    SMALL_CONSTANT_ELEMENTS = 256,
    MAX_CONSTANT_ELEMENTS = 1 << 24,
    LARGE_CONSTANT_ELEMENTS = 1 << 16, /* from here on, it counts towards the limit for the whole file */
    MAX_FOLDED_ELEMENTS = 3 * MAX_CONSTANT_ELEMENTS,
    CHARACTERS_PER_ELEMENT = 16, /* strings count towards these limits by their bytes */
};

Expr *fold_expr(Sema *sema, Expr *expr);

/* NULL if `expr` is small enough to be folded. Otherwise what folding it must give: itself, or an error. */
Expr *refuse_if_large(Sema *sema, Expr *expr, Expr *const *operands, int count);
Expr *report_too_large(Sema *sema, const Expr *expr);

/* NULL if folding `expr` may make so many elements. Otherwise an error. */
Expr *charge_for_folding(Sema *sema, const Expr *expr, int64_t elements);

/* A constant with the type and shape of `model`, whose elements the caller then stores. */
Expr *new_constant(Sema *sema, const Expr *model, Scalar **elements);

/* A scalar stands for each element. */
static inline Scalar element_at(const Expr *constant, int64_t index)
{
    return constant->constant.elements[constant->rank ? index : 0];
}

/* Ignores those that are absent. */
bool are_all_constant(Expr *const *operands, int count);

/* Arithmetic on single values. A fault is recorded, and never cleared. */

typedef enum { FAULT_NONE, FAULT_OVERFLOW, FAULT_DIVISION_BY_ZERO, FAULT_DOMAIN } Fault;

Expr *report_fault(Sema *sema, Expr *expr, Fault fault);

Int128 wrap_integer(Unsigned128 bits, int kind);
Scalar checked_integer(Int128 value, int kind, Fault *fault);
Scalar real_to_integer(Quad whole, int kind, Fault *fault);
Scalar scalar_rounded(Type type, Scalar value);
bool scalar_is_finite(Type type, Scalar value);

/* Not comparisons, concatenation or a power of a real. */
Scalar scalar_operate(Arena *arena, Operator op, Type type, Scalar left, Scalar right, Fault *fault);
Scalar scalar_conjugate(Arena *arena, Type type, Scalar value);
Scalar wide_operate(Arena *arena, Operator op, Type type, Scalar left, Scalar right);

/* The types differ at most in length. */
bool scalar_compare(Operator op, Type left_type, Scalar left, Type right_type, Scalar right);

/* Pads with blanks, or cuts. */
Scalar resize_string(Arena *arena, Scalar string, int64_t from, int64_t to);
int64_t trimmed_length(const char *text, int64_t length);

Scalar scalar_from_bytes(Sema *sema, Type type, const char *bytes);

/* One element of an element-wise operation. */
typedef struct {
    Arena *arena;
    const Expr *node;
    Expr *const *operands; /* NULL where absent */
    const Scalar *values;  /* an element of each */
    int count;
    Fault fault;
} Element;

typedef Scalar ElementFolder(Element *element);

/* Rounds each result, and turns an infinity or NaN made from finite operands into a fault. */
Expr *fold_elementwise(Sema *sema, Expr *expr, Expr *const *operands, int count, ElementFolder *folder);

Scalar fold_operation_element(Element *element);
Scalar fold_conversion_element(Element *element);
Scalar fold_wide_function(Element *element); /* a power, a mathematical function, or ABS of a complex */

typedef Expr *CallFolder(Sema *sema, Expr *call);

#define DECLARE_NEVER
#define DECLARE_BY_ELEMENT(folder) ElementFolder folder;
#define DECLARE_REAL_MATHS(...) ElementFolder fold_maths;
#define DECLARE_MATHS(...) ElementFolder fold_maths;
#define DECLARE_FROM_CONSTANTS(folder) CallFolder folder;
#define DECLARE_FROM_ANY(folder) CallFolder folder;
#define INTRINSIC(id, name, class, result, folding, ...) DECLARE_##folding
#include "frontend/tree/intrinsics.def"
#undef INTRINSIC

/* The lines of an array along one dimension, or the whole of it as one line. */
typedef struct {
    int64_t count, length, stride;
} Lines;

Lines lines_of(const Expr *array, int dimension); /* -1 for the whole */

static inline int64_t line_element(Lines lines, int64_t line, int64_t position)
{
    return (line / lines.stride * lines.length + position) * lines.stride + line % lines.stride;
}

Expr *fold_designator(Sema *sema, Expr *expr);
Expr *fold_array_constructor(Sema *sema, Expr *array);
