/* One element of a constant. */
#pragma once

#include "abi/numbers.h"
#include "frontend/tree/types.h"

/* A real is held already rounded to its kind. If all its bits are zero, a number of any type is zero. */
typedef union {
    Int128 integer; /* also logical, as 0 or 1 */
    double real;    /* of kinds 4 and 8, like the next */
    double _Complex complex_value;
    Quad wide_real;         /* of kinds 10 and 16, like the next */
    const Quad *wide_parts; /* real and imaginary; NULL for zero */
    const char *string;     /* as long as the type says */
    Expr *structure;        /* an EXPR_STRUCTURE whose values are all constant */
} Scalar;

enum { LARGEST_NUMBER_SIZE = 2 * WIDEST_KIND };

/* Real or complex, of kind 10 or 16. */
static inline bool is_wide_floating(Type type)
{
    return (type.category == TYPE_REAL || type.category == TYPE_COMPLEX) && type.kind > (int)sizeof(double);
}

/* Of a real or complex value of any kind. */
Quad real_part(Type type, Scalar value);
Quad imaginary_part(Type type, Scalar value);

/* These round. */
Scalar real_scalar(int kind, Quad value);
Scalar complex_scalar(Arena *arena, int kind, Quad real, Quad imaginary);

/* Writes a number or logical as it lies in memory, but for padding. */
void store_number(Type type, Scalar value, char *bytes);
