/* The matrix product for any x86-64 processor: sixteen registers, of which twelve hold a tile, and no FMA. */
#define INSTRUCTION_SET baseline
#define TARGET
#define VECTOR_BYTES 16
#define TILE_VECTORS 2
#define BLOCK_BYTES (128 * 1024)
#define UNFUSED(a, b, c) ((a) * (b) + (c))

#define REAL float
#define EACH_LANE LANES_4
#define SCALAR_MULTIPLY_ADD UNFUSED
#define VECTOR_MULTIPLY_ADD UNFUSED
#include "runtime/matmul/kernel.inc"

#define REAL double
#define EACH_LANE LANES_2
#define SCALAR_MULTIPLY_ADD UNFUSED
#define VECTOR_MULTIPLY_ADD UNFUSED
#include "runtime/matmul/kernel.inc"
