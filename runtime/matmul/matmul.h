/* C = beta*C + alpha*A*B, where C is m by n, A is m by k and B is k by n.
 *
 * Strides are in bytes, and may have any sign. C overlaps neither operand, and is not read if beta is zero. All these
 * are thread-safe. But for those that use BLAS, an element's value does not depend on which rows and columns of C are
 * computed in the same call. */
#pragma once

#include <stdint.h>

#define SITU_MATMUL_PARAMETERS(Real)                                                                                   \
    int64_t m, int64_t n, int64_t k, Real alpha, const Real *a, int64_t a_row_stride, int64_t a_column_stride,         \
        const Real *b, int64_t b_row_stride, int64_t b_column_stride, Real beta, Real *c, int64_t c_row_stride,        \
        int64_t c_column_stride

void situ_matmul_f32(SITU_MATMUL_PARAMETERS(float));
void situ_matmul_f64(SITU_MATMUL_PARAMETERS(double));

/* These call sgemm_ and dgemm_, where the strides allow it. */
void situ_matmul_blas_f32(SITU_MATMUL_PARAMETERS(float));
void situ_matmul_blas_f64(SITU_MATMUL_PARAMETERS(double));

/* These sum in the order of the source, and round after every operation. */
void situ_matmul_strict_f32(SITU_MATMUL_PARAMETERS(float));
void situ_matmul_strict_f64(SITU_MATMUL_PARAMETERS(double));
