/* The matrix product for processors with AVX2 and FMA: sixteen registers, of which twelve hold a tile. */
#include <immintrin.h>

#define INSTRUCTION_SET avx2
#define TARGET __attribute__((target("avx2,fma")))
#define VECTOR_BYTES 32
#define TILE_VECTORS 2
#define BLOCK_BYTES (256 * 1024)

#define REAL float
#define EACH_LANE LANES_8
#define SCALAR_MULTIPLY_ADD __builtin_fmaf
#define VECTOR_MULTIPLY_ADD _mm256_fmadd_ps
#include "runtime/matmul/kernel.inc"

#define REAL double
#define EACH_LANE LANES_4
#define SCALAR_MULTIPLY_ADD __builtin_fma
#define VECTOR_MULTIPLY_ADD _mm256_fmadd_pd
#include "runtime/matmul/kernel.inc"
