/* C = beta*C + alpha*A*B, where C is m by n, A is m by k and B is k by n.
 *
 * Strides are in bytes, and may have any sign. C overlaps neither operand, and is not read if beta is zero. All these
 * are thread-safe. But for those that use BLAS, an element's value does not depend on which rows and columns of C are
 * computed in the same call. */
#pragma once

#include "abi/runtime/signature.h"

#define SITU_MATRIX(access, Pointer, name)                                                                             \
    (access, Pointer, name), (VALUE, int64_t, name##_row_stride), (VALUE, int64_t, name##_column_stride)
#define SITU_PRODUCT(Real)                                                                                             \
    (VALUE, int64_t, m), (VALUE, int64_t, n), (VALUE, int64_t, k), (VALUE, Real, alpha),                               \
        SITU_MATRIX(READS, const Real *, a), SITU_MATRIX(READS, const Real *, b), (VALUE, Real, beta),                 \
        SITU_MATRIX(WRITES, Real *, c)
#define SITU_MATMUL_PARAMETERS(Real) SITU_EACH(SITU_DECLARE, SITU_PRODUCT(Real))

SITU_FUNCTION(void, situ_matmul_f32, ISOLATED, SITU_PRODUCT(float));
SITU_FUNCTION(void, situ_matmul_f64, ISOLATED, SITU_PRODUCT(double));

/* These call sgemm_ and dgemm_, where the strides allow it. */
SITU_FUNCTION(void, situ_matmul_blas_f32, ISOLATED, SITU_PRODUCT(float));
SITU_FUNCTION(void, situ_matmul_blas_f64, ISOLATED, SITU_PRODUCT(double));

/* These sum in the order of the source, and round after every operation. */
SITU_FUNCTION(void, situ_matmul_strict_f32, ISOLATED, SITU_PRODUCT(float));
SITU_FUNCTION(void, situ_matmul_strict_f64, ISOLATED, SITU_PRODUCT(double));
