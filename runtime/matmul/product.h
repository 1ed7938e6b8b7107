/* A matrix product, whatever its element type, and the kernels that compute one. Private to this folder. */
#pragma once

#include "abi/runtime/matmul.h"

typedef struct {
    char *base;
    int64_t row_stride, column_stride;
} Matrix;

typedef struct {
    int64_t rows, columns, depth;
    double alpha, beta;
    Matrix a, b, c;
} Product;

/* From the parameters that SITU_MATMUL_PARAMETERS names, and back. */
/* clang-format off */
#define PRODUCT_OF_PARAMETERS                              \
    (Product){m, n, k, alpha, beta,                        \
              {(char *)a, a_row_stride, a_column_stride},  \
              {(char *)b, b_row_stride, b_column_stride},  \
              {(char *)c, c_row_stride, c_column_stride}}
#define PARAMETERS_OF_PRODUCT(p, Real)                                   \
    (p).rows, (p).columns, (p).depth, (Real)(p).alpha,                   \
    (const Real *)(p).a.base, (p).a.row_stride, (p).a.column_stride,     \
    (const Real *)(p).b.base, (p).b.row_stride, (p).b.column_stride,     \
    (Real)(p).beta, (Real *)(p).c.base, (p).c.row_stride, (p).c.column_stride
/* clang-format on */

static inline char *matrix_element(Matrix matrix, int64_t row, int64_t column)
{
    return matrix.base + row * matrix.row_stride + column * matrix.column_stride;
}

static inline Matrix submatrix(Matrix matrix, int64_t first_row, int64_t first_column)
{
    return (Matrix){matrix_element(matrix, first_row, first_column), matrix.row_stride, matrix.column_stride};
}

static inline Matrix transposed(Matrix matrix)
{
    return (Matrix){matrix.base, matrix.column_stride, matrix.row_stride};
}

/* Kernels run down the columns of C. If its rows are dense instead, they do better with C' = B'A'. */
static inline Product with_dense_columns(Product p, int64_t element_size)
{
    if (p.c.row_stride == element_size || p.c.column_stride != element_size)
        return p;
    return (Product){p.columns, p.rows, p.depth, p.alpha, p.beta, transposed(p.b), transposed(p.a), transposed(p.c)};
}

typedef void Kernel(Product product);
Kernel situ_kernel_baseline_float, situ_kernel_baseline_double;
Kernel situ_kernel_avx2_float, situ_kernel_avx2_double;
Kernel situ_kernel_avx512_float, situ_kernel_avx512_double;
