/* The blocked matrix product, for one element type and instruction set. The file that includes this defines:
 *
 *   REAL, INSTRUCTION_SET   the element type, and a word for the names of functions
 *   EACH_LANE               LANES_n, for the n elements in a register
 *   TARGET                  the attribute that enables the instructions
 *   VECTOR_BYTES            the size of a register
 *   TILE_VECTORS            how many registers hold a column of a tile of C
 *   BLOCK_BYTES             how much of A to keep in the second-level cache
 *   SCALAR_MULTIPLY_ADD and VECTOR_MULTIPLY_ADD, which give a*b + c and round alike
 *
 * A block of A is copied into panels, each as tall as a tile, so that it is read in order. A strip of B, as wide as a
 * tile, stays in the first-level cache while it meets every panel. The tile stays in registers.
 *
 * Whatever tile an element is in, its terms are added in order, in slices whose size depends only on the depth. */

#ifndef KERNEL_COMMON
#define KERNEL_COMMON

#include "runtime/matmul/product.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TILE_COLUMNS = 6,
    MAX_SLICE_DEPTH = 256,
    SMALL_BYTES = 16384, /* so much fits on the stack, and in the first-level cache beside a strip of B */
    CACHE_LINE = 64,
};

#define PASTE(stem, set, type) stem##_##set##_##type
#define INSTANCE(stem, set, type) PASTE(stem, set, type)
#define NAME(stem) INSTANCE(stem, INSTRUCTION_SET, REAL)
#define LANES ((int64_t)(VECTOR_BYTES / sizeof(REAL)))
#define AT(matrix, row, column) (*(REAL *)matrix_element(matrix, row, column))
#define UNROLLED _Pragma("GCC unroll 16")
#define INLINE static inline __attribute__((always_inline)) TARGET

/* A shuffle takes its lanes as constants, numbered through two rows. These swap the blocks beside their diagonals. */
#define UPPER_LANE(i, size) ((i) & (size) ? LANES + (i) - (size) : (i))
#define LOWER_LANE(i, size) (UPPER_LANE(i, size) + (size) % LANES)
#define LANES_2(lane, size) lane(0, size), lane(1, size)
#define LANES_4(lane, size) LANES_2(lane, size), lane(2, size), lane(3, size)
#define LANES_8(lane, size) LANES_4(lane, size), lane(4, size), lane(5, size), lane(6, size), lane(7, size)
#define LANES_16(lane, size)                                                                                           \
    LANES_8(lane, size), lane(8, size), lane(9, size), lane(10, size), lane(11, size), lane(12, size), lane(13, size), \
        lane(14, size), lane(15, size)
#define SWAP_BLOCKS(square, size)                                                                                      \
    UNROLLED for (int row = 0; row + (size) < LANES; row++) {                                                          \
        if (row & (size))                                                                                              \
            continue;                                                                                                  \
        VECTOR upper = (square)[row], lower = (square)[row + (size)];                                                  \
        (square)[row] = __builtin_shufflevector(upper, lower, EACH_LANE(UPPER_LANE, size));                            \
        (square)[row + (size)] = __builtin_shufflevector(upper, lower, EACH_LANE(LOWER_LANE, size));                   \
    }

static inline int64_t smaller(int64_t left, int64_t right)
{
    return left < right ? left : right;
}

static inline int64_t ceiling_ratio(int64_t dividend, int64_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

/* Tiles come in a few sizes: these give the one for what is left of C. */
static inline int tile_vectors(int64_t rows, int64_t lanes)
{
    return rows > (TILE_VECTORS - 1) * lanes ? TILE_VECTORS : rows > lanes ? 2 : 1;
}

static inline int tile_columns(int64_t columns)
{
    return columns >= TILE_COLUMNS ? TILE_COLUMNS : columns >= 4 ? 4 : columns >= 2 ? 2 : 1;
}

static void *allocate_panels(int64_t size)
{
    void *panels = aligned_alloc(CACHE_LINE, (size_t)(ceiling_ratio(size, CACHE_LINE) * CACHE_LINE));
    if (!panels) {
        perror("MATMUL");
        exit(EXIT_FAILURE);
    }
    return panels;
}

#endif

typedef REAL NAME(Vector) __attribute__((vector_size(VECTOR_BYTES), aligned(sizeof(REAL)), may_alias));
#define VECTOR NAME(Vector)

/* Subtracting zero changes no value, and makes no instruction. */
#define BROADCAST(scalar) ((scalar) - (VECTOR){0})

/* For a tile that is cut short, or whose columns are not dense. */
static TARGET void NAME(update_elements)(const Product *tile, const REAL *sums, int64_t height)
{
    REAL alpha = (REAL)tile->alpha, beta = (REAL)tile->beta;
    Matrix c = tile->c;
    for (int64_t j = 0; j < tile->columns; j++) {
        for (int64_t i = 0; i < tile->rows; i++) {
            REAL sum = sums[j * height + i];
            AT(c, i, j) = beta == 0 ? alpha * sum : SCALAR_MULTIPLY_ADD(alpha, sum, beta * AT(c, i, j));
        }
    }
}

INLINE void NAME(update_tile)(const Product *tile, VECTOR sums[TILE_COLUMNS][TILE_VECTORS], int vectors, int columns)
{
    Matrix c = tile->c;
    if (tile->rows < vectors * LANES || c.row_stride != sizeof(REAL)) {
        VECTOR spilled[TILE_COLUMNS * TILE_VECTORS];
        UNROLLED for (int j = 0; j < columns; j++)
            UNROLLED for (int i = 0; i < vectors; i++)
                spilled[j * vectors + i] = sums[j][i];
        NAME(update_elements)(tile, (const REAL *)spilled, vectors * LANES);
        return;
    }
    REAL alpha = (REAL)tile->alpha, beta = (REAL)tile->beta;
    UNROLLED for (int j = 0; j < columns; j++) {
        VECTOR *column = (VECTOR *)matrix_element(c, 0, j);
        UNROLLED for (int i = 0; i < vectors; i++) {
            if (beta == 0)
                column[i] = alpha * sums[j][i];
            else
                column[i] = VECTOR_MULTIPLY_ADD(BROADCAST(alpha), sums[j][i], beta * column[i]);
        }
    }
}

/* The sizes are constants, so that the sums are registers. Columns of A are dense, and as tall as the whole tile. */
INLINE void NAME(multiply_sized_tile)(const Product *tile, int vectors, int columns)
{
    VECTOR sums[TILE_COLUMNS][TILE_VECTORS];
    UNROLLED for (int j = 0; j < columns; j++) {
        UNROLLED for (int i = 0; i < vectors; i++)
            sums[j][i] = (VECTOR){0};
        __builtin_prefetch(matrix_element(tile->c, tile->rows - 1, j));
    }
    Matrix a = tile->a, b = tile->b;
    /* Unrolling this makes GCC spill part of the tile. */
    for (int64_t left = tile->depth; left > 0; left--) {
        VECTOR column[TILE_VECTORS];
        UNROLLED for (int i = 0; i < vectors; i++)
            column[i] = ((const VECTOR *)a.base)[i];
        UNROLLED for (int j = 0; j < columns; j++) {
            VECTOR factor = BROADCAST(AT(b, 0, j));
            UNROLLED for (int i = 0; i < vectors; i++)
                sums[j][i] = VECTOR_MULTIPLY_ADD(column[i], factor, sums[j][i]);
        }
        a.base += a.column_stride;
        b.base += b.row_stride;
    }
    NAME(update_tile)(tile, sums, vectors, columns);
}

INLINE void NAME(multiply_tile_of_height)(const Product *tile, int vectors)
{
    if (tile->columns == TILE_COLUMNS)
        NAME(multiply_sized_tile)(tile, vectors, TILE_COLUMNS);
    else if (tile->columns == 4)
        NAME(multiply_sized_tile)(tile, vectors, 4);
    else if (tile->columns == 2)
        NAME(multiply_sized_tile)(tile, vectors, 2);
    else
        NAME(multiply_sized_tile)(tile, vectors, 1);
}

static __attribute__((noinline)) TARGET void NAME(multiply_tile)(const Product *tile, int vectors)
{
    if (vectors == 1)
        NAME(multiply_tile_of_height)(tile, 1);
#if TILE_VECTORS > 2
    else if (vectors == 2)
        NAME(multiply_tile_of_height)(tile, 2);
#endif
    else
        NAME(multiply_tile_of_height)(tile, TILE_VECTORS);
}

INLINE void NAME(transpose)(VECTOR square[LANES])
{
    SWAP_BLOCKS(square, 1)
    SWAP_BLOCKS(square, 2)
    SWAP_BLOCKS(square, 4)
    SWAP_BLOCKS(square, 8)
}

/* Copies one register's height of A into every `step`th register of a panel. Missing rows repeat the last one: zeros
 * could raise an exception that the product itself does not. */
INLINE void NAME(pack_rows)(VECTOR *panel, int step, Matrix a, int64_t rows, int64_t depth)
{
    if (rows >= LANES && a.row_stride == sizeof(REAL)) {
        for (int64_t p = 0; p < depth; p++)
            panel[p * step] = *(const VECTOR *)matrix_element(a, 0, p);
        return;
    }
    int64_t offsets[LANES];
    UNROLLED for (int i = 0; i < LANES; i++)
        offsets[i] = smaller(i, rows - 1) * a.row_stride;
    int64_t p = 0;
    for (; a.column_stride == sizeof(REAL) && p + LANES <= depth; p += LANES) {
        VECTOR square[LANES];
        UNROLLED for (int i = 0; i < LANES; i++)
            square[i] = *(const VECTOR *)(matrix_element(a, 0, p) + offsets[i]);
        NAME(transpose)(square);
        UNROLLED for (int i = 0; i < LANES; i++)
            panel[(p + i) * step] = square[i];
    }
    for (; p < depth; p++) {
        VECTOR gathered = {0};
        UNROLLED for (int i = 0; i < LANES; i++)
            gathered[i] = *(const REAL *)(matrix_element(a, 0, p) + offsets[i]);
        panel[p * step] = gathered;
    }
}

/* Rows far apart in memory would evict each other from the cache. */
INLINE Matrix NAME(pack_strip)(REAL *strip, Matrix b, int64_t depth)
{
    for (int64_t p = 0; p < depth; p++)
        UNROLLED for (int j = 0; j < TILE_COLUMNS; j++)
            strip[p * TILE_COLUMNS + j] = AT(b, p, j);
    return (Matrix){(char *)strip, TILE_COLUMNS * sizeof(REAL), sizeof(REAL)};
}

/* A panel is packed when the first strip meets it. With `in_place`, whole panels are read where they are. */
INLINE void NAME(multiply_strip)(const Product *strip, VECTOR *panels, bool is_first, bool in_place)
{
    Product tile = *strip;
    for (int64_t row = 0; row < strip->rows; row += tile.rows) {
        int vectors = tile_vectors(strip->rows - row, LANES);
        tile.rows = smaller(strip->rows - row, vectors * LANES);
        tile.c = submatrix(strip->c, row, 0);
        tile.a = submatrix(strip->a, row, 0);
        if (!in_place || tile.rows < vectors * LANES) {
            for (int64_t i = 0; is_first && i < tile.rows; i += LANES)
                NAME(pack_rows)(panels + i / LANES, vectors, submatrix(tile.a, i, 0), tile.rows - i, tile.depth);
            tile.a = (Matrix){(char *)panels, sizeof(REAL), (int64_t)vectors * VECTOR_BYTES};
            panels += vectors * tile.depth;
        }
        NAME(multiply_tile)(&tile, vectors);
    }
}

INLINE void NAME(multiply_block)(const Product *block, VECTOR *panels)
{
    bool in_place = block->a.row_stride == sizeof(REAL) &&
                    (block->columns <= TILE_COLUMNS || llabs(block->a.column_stride) * block->depth <= SMALL_BYTES);
    bool packs_b = block->rows > TILE_VECTORS * LANES && llabs(block->b.row_stride) > CACHE_LINE &&
                   llabs(block->b.row_stride) * block->depth > SMALL_BYTES;
    REAL packed_b[MAX_SLICE_DEPTH * TILE_COLUMNS];
    Product strip = *block;
    for (int64_t column = 0; column < block->columns; column += strip.columns) {
        strip.columns = tile_columns(block->columns - column);
        strip.c = submatrix(block->c, 0, column);
        strip.b = submatrix(block->b, 0, column);
        if (packs_b && strip.columns == TILE_COLUMNS)
            strip.b = NAME(pack_strip)(packed_b, strip.b, strip.depth);
        NAME(multiply_strip)(&strip, panels, column == 0, in_place);
    }
}

/* Splits `total` evenly into as few parts as `limit` allows, and returns the size of one. */
#define EVEN_PART(total, limit) ((total) <= (limit) ? (total) : ceiling_ratio(total, ceiling_ratio(total, limit)))

TARGET void NAME(situ_kernel)(Product whole)
{
    const int64_t panel_rows = TILE_VECTORS * LANES;
    const int64_t panel_limit = BLOCK_BYTES / (MAX_SLICE_DEPTH * TILE_VECTORS * VECTOR_BYTES);
    int64_t panel_count = ceiling_ratio(whole.rows, panel_rows);
    int64_t block_rows = EVEN_PART(panel_count, panel_limit) * panel_rows;
    int64_t slice_depth = EVEN_PART(whole.depth, MAX_SLICE_DEPTH);

    _Alignas(CACHE_LINE) VECTOR small_panels[SMALL_BYTES / VECTOR_BYTES];
    int64_t size = block_rows * slice_depth * (int64_t)sizeof(REAL);
    VECTOR *panels = size <= SMALL_BYTES ? small_panels : allocate_panels(size);

    Product block = whole;
    int64_t done = 0;
    do { /* with no depth, C is still scaled */
        block.depth = smaller(whole.depth - done, slice_depth);
        block.b = submatrix(whole.b, done, 0);
        for (int64_t row = 0; row < whole.rows; row += block_rows) {
            block.rows = smaller(whole.rows - row, block_rows);
            block.a = submatrix(whole.a, row, done);
            block.c = submatrix(whole.c, row, 0);
            NAME(multiply_block)(&block, panels);
        }
        block.beta = 1;
        done += block.depth;
    } while (done < whole.depth);

    if (size > SMALL_BYTES)
        free(panels);
}

#undef REAL
#undef EACH_LANE
#undef SCALAR_MULTIPLY_ADD
#undef VECTOR_MULTIPLY_ADD
