/* The matrix product as the standard writes it. This file is compiled for processors with no FMA. */
#include "runtime/matmul/product.h"

enum { STRIP_ROWS = 256 };

/* The sums for part of a column of C advance together, so that A is read down its columns. */
#define DEFINE_STRICT_MATMUL(name, Real)                                                                               \
    void name(SITU_MATMUL_PARAMETERS(Real))                                                                            \
    {                                                                                                                  \
        Product product = PRODUCT_OF_PARAMETERS;                                                                       \
        for (int64_t j = 0; j < n; j++) {                                                                              \
            for (int64_t first = 0; first < m; first += STRIP_ROWS) {                                                  \
                int64_t rows = m - first < STRIP_ROWS ? m - first : STRIP_ROWS;                                        \
                Real sums[STRIP_ROWS] = {0};                                                                           \
                for (int64_t p = 0; p < k; p++)                                                                        \
                    for (int64_t i = 0; i < rows; i++)                                                                 \
                        sums[i] += *(Real *)matrix_element(product.a, first + i, p) *                                  \
                                   *(Real *)matrix_element(product.b, p, j);                                           \
                for (int64_t i = 0; i < rows; i++) {                                                                   \
                    char *element = matrix_element(product.c, first + i, j);                                           \
                    *(Real *)element = beta == 0 ? alpha * sums[i] : beta * *(Real *)element + alpha * sums[i];        \
                }                                                                                                      \
            }                                                                                                          \
        }                                                                                                              \
    }

DEFINE_STRICT_MATMUL(situ_matmul_strict_f32, float)
DEFINE_STRICT_MATMUL(situ_matmul_strict_f64, double)
