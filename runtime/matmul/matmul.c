/* Chooses the kernel for the processor that the program runs on. */
#include "runtime/matmul/product.h"

static Kernel *best_of(Kernel *avx512, Kernel *avx2, Kernel *baseline)
{
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("fma"))
        return avx512;
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? avx2 : baseline;
}

void situ_matmul_f32(SITU_MATMUL_PARAMETERS(float))
{
    Kernel *kernel = best_of(situ_kernel_avx512_float, situ_kernel_avx2_float, situ_kernel_baseline_float);
    kernel(with_dense_columns(PRODUCT_OF_PARAMETERS, sizeof *c));
}

void situ_matmul_f64(SITU_MATMUL_PARAMETERS(double))
{
    Kernel *kernel = best_of(situ_kernel_avx512_double, situ_kernel_avx2_double, situ_kernel_baseline_double);
    kernel(with_dense_columns(PRODUCT_OF_PARAMETERS, sizeof *c));
}
