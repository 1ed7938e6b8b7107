/* Which function prepares each intrinsic. */
#include "frontend/irgen/expr/array/intrinsics.h"

static IntrinsicPreparer *const preparers[NUMBER_OF_INTRINSICS] = {
    [INTRINSIC_ALL] = prepare_reduction,
    [INTRINSIC_ANY] = prepare_reduction,
    [INTRINSIC_COUNT] = prepare_reduction,
    [INTRINSIC_CSHIFT] = prepare_cshift,
    [INTRINSIC_DOT_PRODUCT] = prepare_dot_product,
    [INTRINSIC_EOSHIFT] = prepare_eoshift,
    [INTRINSIC_FINDLOC] = prepare_reduction,
    [INTRINSIC_IALL] = prepare_reduction,
    [INTRINSIC_IANY] = prepare_reduction,
    [INTRINSIC_IPARITY] = prepare_reduction,
    [INTRINSIC_IS_CONTIGUOUS] = prepare_is_contiguous,
    [INTRINSIC_LBOUND] = prepare_bound,
    [INTRINSIC_MATMUL] = prepare_matmul,
    [INTRINSIC_MAXLOC] = prepare_reduction,
    [INTRINSIC_MAXVAL] = prepare_reduction,
    [INTRINSIC_MINLOC] = prepare_reduction,
    [INTRINSIC_MINVAL] = prepare_reduction,
    [INTRINSIC_NORM2] = prepare_reduction,
    [INTRINSIC_PACK] = prepare_pack,
    [INTRINSIC_PARITY] = prepare_reduction,
    [INTRINSIC_PRODUCT] = prepare_reduction,
    [INTRINSIC_RESHAPE] = prepare_reshape,
    [INTRINSIC_SHAPE] = prepare_shape,
    [INTRINSIC_SIZE] = prepare_size,
    [INTRINSIC_SPREAD] = prepare_spread,
    [INTRINSIC_SUM] = prepare_reduction,
    [INTRINSIC_TRANSFER] = prepare_transfer,
    [INTRINSIC_TRANSPOSE] = prepare_transpose,
    [INTRINSIC_UBOUND] = prepare_bound,
    [INTRINSIC_UNPACK] = prepare_unpack,
};

IntrinsicPreparer *intrinsic_preparer(const Expr *call)
{
    return preparers[call->intrinsic.row->id];
}

bool gen_array_intrinsic(Generator *g, const Expr *call, Value *result)
{
    IntrinsicPreparer *prepare = intrinsic_preparer(call);
    if (prepare)
        *result = element_at(g, prepare(g, call), NULL);
    return prepare;
}
