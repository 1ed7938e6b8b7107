/* The matrix product through the BLAS that the program links. No other object of the runtime refers to BLAS. */
#include "runtime/matmul/product.h"

#include <stdbool.h>
#include <stddef.h>

typedef void Gemm(const char *transpose_a, const char *transpose_b, const int32_t *m, const int32_t *n,
                  const int32_t *k, const void *alpha, const void *a, const int32_t *lda, const void *b,
                  const int32_t *ldb, const void *beta, void *c, const int32_t *ldc, size_t, size_t);
Gemm sgemm_, dgemm_;

typedef struct {
    char form;       /* 'N', or 'T' if it is the transpose that has dense columns */
    int32_t leading; /* 0 if BLAS cannot address the matrix */
} Operand;

static int32_t leading_dimension(Matrix matrix, int64_t rows, int64_t element_size)
{
    int64_t leading = matrix.column_stride / element_size;
    bool fits = matrix.row_stride == element_size && matrix.column_stride % element_size == 0 && leading >= rows &&
                leading <= INT32_MAX;
    return fits ? (int32_t)leading : 0;
}

static Operand describe(Matrix matrix, int64_t rows, int64_t columns, int64_t element_size)
{
    int32_t leading = leading_dimension(matrix, rows, element_size);
    return leading ? (Operand){'N', leading}
                   : (Operand){'T', leading_dimension(transposed(matrix), columns, element_size)};
}

static bool try_gemm(Gemm *gemm, Product product, int64_t element_size, const void *alpha, const void *beta)
{
    Product p = with_dense_columns(product, element_size);
    Operand a = describe(p.a, p.rows, p.depth, element_size);
    Operand b = describe(p.b, p.depth, p.columns, element_size);
    int32_t c_leading = leading_dimension(p.c, p.rows, element_size);
    if (!a.leading || !b.leading || !c_leading || p.columns > INT32_MAX || p.depth > INT32_MAX)
        return false;
    int32_t m = (int32_t)p.rows, n = (int32_t)p.columns, k = (int32_t)p.depth;
    gemm(&a.form, &b.form, &m, &n, &k, alpha, p.a.base, &a.leading, p.b.base, &b.leading, beta, p.c.base, &c_leading, 1,
         1);
    return true;
}

void situ_matmul_blas_f32(SITU_MATMUL_PARAMETERS(float))
{
    Product product = PRODUCT_OF_PARAMETERS;
    if (!try_gemm(sgemm_, product, sizeof *c, &alpha, &beta))
        situ_matmul_f32(PARAMETERS_OF_PRODUCT(product, float));
}

void situ_matmul_blas_f64(SITU_MATMUL_PARAMETERS(double))
{
    Product product = PRODUCT_OF_PARAMETERS;
    if (!try_gemm(dgemm_, product, sizeof *c, &alpha, &beta))
        situ_matmul_f64(PARAMETERS_OF_PRODUCT(product, double));
}
