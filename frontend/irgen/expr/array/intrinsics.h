/* The intrinsic functions that take or give whole arrays. A scalar result is an Array of rank 0. */
#pragma once

#include "frontend/irgen/expr/array/storage.h"
#include "frontend/tree/intrinsic.h"

typedef Array *IntrinsicPreparer(Generator *g, const Expr *call);

IntrinsicPreparer *intrinsic_preparer(const Expr *call); /* NULL for the other intrinsics */

IntrinsicPreparer prepare_size, prepare_shape, prepare_bound, prepare_is_contiguous;
IntrinsicPreparer prepare_reduction, prepare_dot_product, prepare_matmul;
IntrinsicPreparer prepare_transpose, prepare_spread, prepare_reshape, prepare_cshift, prepare_eoshift;
IntrinsicPreparer prepare_pack, prepare_unpack, prepare_transfer;

static inline const Expr *first_argument(const Expr *call)
{
    return call->intrinsic.arguments.items[0];
}

/* ---- Reductions of all the elements of an array where a mask, if there is one, is true */

/* SUM, PRODUCT, ALL, ANY, PARITY, IALL, IANY or IPARITY. */
IrValue *fold_elements(Generator *g, IntrinsicId id, const Array *array, const Array *mask);
IrValue *count_true(Generator *g, const Array *shape, const Array *mask, IrType type);

typedef struct {
    IntrinsicId id; /* MAXLOC, MINLOC or FINDLOC */
    Value sought;
    IrValue *back;
} Search;

/* The subscripts of the element that is found, as i64, or zeros. */
IrValueList locate_element(Generator *g, const Search *search, const Array *array, const Array *mask);

/* MAXVAL or MINVAL of strings. */
Value extreme_string(Generator *g, bool is_maximum, const Array *array, const Array *mask);
