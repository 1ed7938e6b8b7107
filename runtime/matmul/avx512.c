/* The matrix product for processors with AVX-512: thirty-two registers, of which twenty-four hold a tile. */
#include <immintrin.h>

#define INSTRUCTION_SET avx512
#define TARGET __attribute__((target("avx512f,fma")))
#define VECTOR_BYTES 64
#define TILE_VECTORS 4
#define BLOCK_BYTES (512 * 1024)

#define REAL float
#define EACH_LANE LANES_16
#define SCALAR_MULTIPLY_ADD __builtin_fmaf
#define VECTOR_MULTIPLY_ADD _mm512_fmadd_ps
#include "runtime/matmul/kernel.inc"

#define REAL double
#define EACH_LANE LANES_8
#define SCALAR_MULTIPLY_ADD __builtin_fma
#define VECTOR_MULTIPLY_ADD _mm512_fmadd_pd
#include "runtime/matmul/kernel.inc"
