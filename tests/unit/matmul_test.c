/* The matrix product: each kernel that this processor can run, on every layout, against the plain sum. */
#include "runtime/matmul/product.h"
#include "support/vector.h"
#include "tests/unit/suite.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef enum { BY_COLUMNS, BY_ROWS, REVERSED_WITH_GAPS, LAYOUT_COUNT } Layout;

typedef struct {
    Kernel *kernel;
    int64_t element_size;
} Variant;

static void strict_float(Product p)
{
    situ_matmul_strict_f32(PARAMETERS_OF_PRODUCT(p, float));
}

static void strict_double(Product p)
{
    situ_matmul_strict_f64(PARAMETERS_OF_PRODUCT(p, double));
}

static void chosen_float(Product p)
{
    situ_matmul_f32(PARAMETERS_OF_PRODUCT(p, float));
}

static void chosen_double(Product p)
{
    situ_matmul_f64(PARAMETERS_OF_PRODUCT(p, double));
}

/* Those that need more of the processor come later. */
static const Variant variants[] = {
    {strict_float, 4},
    {strict_double, 8},
    {chosen_float, 4},
    {chosen_double, 8},
    {situ_kernel_baseline_float, 4},
    {situ_kernel_baseline_double, 8},
    {situ_kernel_avx2_float, 4},
    {situ_kernel_avx2_double, 8},
    {situ_kernel_avx512_float, 4},
    {situ_kernel_avx512_double, 8},
};

static int usable_variant_count(void)
{
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return COUNT_OF(variants) - 4;
    return COUNT_OF(variants) - (__builtin_cpu_supports("avx512f") ? 0 : 2);
}

typedef struct {
    Arena arena;
    Variant variant;
    double unit; /* elements are small multiples of it, so with 1 every sum is exact */
    unsigned random;
} Fixture;

static double get(const Fixture *f, Matrix matrix, int64_t row, int64_t column)
{
    const char *element = matrix_element(matrix, row, column);
    return f->variant.element_size == sizeof(float) ? *(const float *)element : *(const double *)element;
}

static void set(const Fixture *f, Matrix matrix, int64_t row, int64_t column, double value)
{
    if (f->variant.element_size == sizeof(float))
        *(float *)matrix_element(matrix, row, column) = (float)value;
    else
        *(double *)matrix_element(matrix, row, column) = value;
}

static Matrix random_matrix(Fixture *f, int64_t rows, int64_t columns, Layout layout)
{
    int64_t size = f->variant.element_size;
    Matrix matrix = {arena_alloc(&f->arena, (size_t)(2 * rows * columns * size)), size, rows * size};
    if (layout == BY_ROWS)
        matrix = (Matrix){matrix.base, columns * size, size};
    else if (layout == REVERSED_WITH_GAPS)
        matrix = (Matrix){matrix.base + (2 * rows * columns - 1) * size, -2 * size, -2 * rows * size};
    for (int64_t i = 0; i < rows * columns; i++) {
        f->random = f->random * 1664525 + 1013904223;
        set(f, matrix, i % rows, i / rows, f->unit * ((int)(f->random >> 28) - 8));
    }
    return matrix;
}

/* `layouts` has a digit in base LAYOUT_COUNT for each matrix. */
static Product random_product(Fixture *f, const int64_t sizes[3], int layouts, double beta)
{
    Product p = {.rows = sizes[0], .columns = sizes[1], .depth = sizes[2], .alpha = -3 * f->unit, .beta = beta};
    f->random = 1;
    p.a = random_matrix(f, p.rows, p.depth, layouts % LAYOUT_COUNT);
    p.b = random_matrix(f, p.depth, p.columns, layouts / LAYOUT_COUNT % LAYOUT_COUNT);
    p.c = random_matrix(f, p.rows, p.columns, layouts / LAYOUT_COUNT / LAYOUT_COUNT);
    return p;
}

static int count_wrong_elements(Fixture *f, const int64_t sizes[3], int layouts, double beta)
{
    Product before = random_product(f, sizes, layouts, beta), p = random_product(f, sizes, layouts, beta);
    for (int64_t i = 0; beta == 0 && i < p.rows * p.columns; i++)
        set(f, p.c, i % p.rows, i / p.rows, NAN);
    f->variant.kernel(p);
    int wrong = 0;
    for (int64_t i = 0; i < p.rows * p.columns; i++) {
        int64_t row = i % p.rows, column = i / p.rows;
        double sum = 0;
        for (int64_t term = 0; term < p.depth; term++)
            sum += get(f, p.a, row, term) * get(f, p.b, term, column);
        wrong += get(f, p.c, row, column) != p.alpha * sum + beta * get(f, before.c, row, column);
    }
    arena_release(&f->arena);
    return wrong;
}

START_TEST(every_shape_and_layout_gives_the_exact_sum)
{
    static const int64_t sizes[][3] = {{0, 3, 2},  {3, 0, 2},   {5, 4, 0},    {1, 1, 1},     {3, 3, 3},   {16, 6, 9},
                                       {49, 1, 7}, {41, 13, 5}, {96, 23, 64}, {19, 29, 300}, {601, 7, 40}};
    Fixture f = {.variant = variants[_i], .unit = 1};
    for (int shape = 0; shape < COUNT_OF(sizes); shape++)
        for (int layouts = 0; layouts < LAYOUT_COUNT * LAYOUT_COUNT * LAYOUT_COUNT; layouts++)
            ck_assert_msg(count_wrong_elements(&f, sizes[shape], layouts, layouts % 2 ? 0 : 2) == 0,
                          "shape %d, layouts %d", shape, layouts);
}
END_TEST

START_TEST(dividing_the_result_among_calls_changes_no_bit)
{
    const int64_t sizes[] = {37, 19, 530};
    Fixture f = {.variant = variants[_i], .unit = 0.1};
    Product whole = random_product(&f, sizes, 0, 0.7);
    f.variant.kernel(whole);
    for (int64_t cut = 1; cut < whole.columns; cut++) {
        Product left = random_product(&f, sizes, 0, 0.7), right = left;
        left.columns = cut;
        right.columns -= cut;
        right.b = submatrix(right.b, 0, cut);
        right.c = submatrix(right.c, 0, cut);
        f.variant.kernel(left);
        f.variant.kernel(right);
        ck_assert_mem_eq(left.c.base, whole.c.base, (size_t)(whole.columns * whole.c.column_stride));
    }
    arena_release(&f.arena);
}
END_TEST

START_TEST(strict_product_rounds_each_step_in_order)
{
    const double nearly_one = 1 + 0x1p-30;
    const double a[] = {0x1p60, 1, -0x1p60, -(1 + 0x1p-29), nearly_one}, b[] = {1, 1, 1, 1, nearly_one};
    double c = NAN;
    situ_matmul_strict_f64(1, 1, COUNT_OF(a), 1, a, sizeof c, sizeof c, b, sizeof c, sizeof b, 0, &c, sizeof c,
                           sizeof c);
    ck_assert(c == 0);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("products");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, every_shape_and_layout_gives_the_exact_sum, 0, usable_variant_count());
    tcase_add_loop_test(tests, dividing_the_result_among_calls_changes_no_bit, 0, usable_variant_count());
    tcase_add_test(tests, strict_product_rounds_each_step_in_order);
    Suite *suite = suite_create("matmul");
    suite_add_tcase(suite, tests);
    return suite;
}
