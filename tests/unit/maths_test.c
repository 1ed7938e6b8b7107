/* The elementary functions: every form gives the same bits, and those are nearly always the nearest. */
#include "runtime/maths/forms.h"
#include "support/vector.h"
#include "tests/unit/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LANES = 16, TRIALS = 80000 };

/* In units of the last place. */
static const double LARGEST_ERROR = 0.56;

typedef struct {
    double x[LANES], y[LANES], scalar[LANES], narrow[LANES], wide[LANES];
    float single_x[LANES], single_y[LANES], single_scalar[LANES], single_narrow[LANES], single_wide[LANES];
    long double exact[LANES], single_exact[LANES];
} Batch;

#define AT(name) batch->name[i]
#define SINGLE_AT(name) batch->single_##name[i]
#define BY_2(name) _mm_loadu_pd(batch->name + i)
#define BY_4(name) _mm256_loadu_pd(batch->name + i)
#define SINGLES_BY_4(name) _mm_loadu_ps(batch->single_##name + i)
#define SINGLES_BY_8(name) _mm256_loadu_ps(batch->single_##name + i)
#define BY_8(name) _mm512_loadu_pd(batch->name + i)
#define SINGLES_BY_16(name) _mm512_loadu_ps(batch->single_##name)

#define FUNCTION(name, count)                                                                                          \
    static WITH_FMA void try_wide_##name(Batch *batch)                                                                 \
    {                                                                                                                  \
        for (int i = 0; i < LANES; i += 4)                                                                             \
            _mm256_storeu_pd(batch->wide + i, situ_##name##_by_4(EACH_##count(BY_4)));                                 \
        for (int i = 0; i < LANES; i += 8)                                                                             \
            _mm256_storeu_ps(batch->single_wide + i, situ_##name##f_by_8(EACH_##count(SINGLES_BY_8)));                 \
    }                                                                                                                  \
    static WITH_AVX512 void try_widest_##name(Batch *batch)                                                            \
    {                                                                                                                  \
        for (int i = 0; i < LANES; i += 8)                                                                             \
            _mm512_storeu_pd(batch->wide + i, situ_##name##_by_8(EACH_##count(BY_8)));                                 \
        _mm512_storeu_ps(batch->single_wide, situ_##name##f_by_16(EACH_##count(SINGLES_BY_16)));                       \
    }                                                                                                                  \
    static void try_##name(Batch *batch)                                                                               \
    {                                                                                                                  \
        for (int i = 0; i < LANES; i++) {                                                                              \
            batch->exact[i] = name##l(EACH_##count(AT));                                                               \
            batch->single_exact[i] = name##l(EACH_##count(SINGLE_AT));                                                 \
            batch->scalar[i] = situ_##name(EACH_##count(AT));                                                          \
            batch->single_scalar[i] = situ_##name##f(EACH_##count(SINGLE_AT));                                         \
        }                                                                                                              \
        for (int i = 0; i < LANES; i += 2)                                                                             \
            _mm_storeu_pd(batch->narrow + i, situ_##name##_by_2(EACH_##count(BY_2)));                                  \
        for (int i = 0; i < LANES; i += 4)                                                                             \
            _mm_storeu_ps(batch->single_narrow + i, situ_##name##f_by_4(EACH_##count(SINGLES_BY_4)));                  \
    }
#include "abi/runtime/maths.def"
#undef FUNCTION

static const struct {
    const char *name;
    void (*try)(Batch *), (*try_wide)(Batch *), (*try_widest)(Batch *);
} FUNCTIONS[] = {
#define FUNCTION(name, count) {#name, try_##name, try_wide_##name, try_widest_##name},
#include "abi/runtime/maths.def"
#undef FUNCTION
};

/* Of any size, or near a point where a function is hard: 0, 1 and the multiples of a right angle. */
static double ordinary_argument(int kind)
{
    double unit = 2 * drand48() - 1;
    switch (kind % 5) {
    case 0:
        return unit;
    case 1:
        return fabs(unit) * 5.9;
    case 2:
        return ldexp(unit, (int)(lrand48() % 40) - 37);
    case 3:
        return 1 + ldexp(unit, -(int)(lrand48() % 50));
    default:
        return -(double)(lrand48() % 50) * M_PI_2 + ldexp(unit, -(int)(lrand48() % 60));
    }
}

static double unusual_argument(int kind)
{
    static const double SPECIAL[] = {0,   1,     2,     1e-310, 1e-300, 6,     27,       104,
                                     700, 709.9, 745.1, 751,    1e7,    1e300, INFINITY, NAN};
    double size = kind % 2 ? SPECIAL[lrand48() % COUNT_OF(SPECIAL)] : ldexp(drand48(), (int)(lrand48() % 60) - 20);
    return lrand48() % 2 ? size : -size;
}

static double error_of(double value, long double exact, int digits)
{
    int least_exponent = digits == 24 ? -125 : -1021, exponent;
    double nearest = digits == 24 ? (float)exact : (double)exact;
    if (!isfinite(nearest) || exact == 0)
        return (isnan(nearest) && isnan(value)) || (value == nearest && !signbit(value) == !signbit(nearest)) ? 0 : 99;
    frexpl(exact, &exponent);
    return (double)ldexpl(fabsl(value - exact), digits - (exponent < least_exponent ? least_exponent : exponent));
}

#define SAME_BITS(left, right) (memcmp((const void *)(left), (const void *)(right), sizeof(left)) == 0)

static void check_function(int index, double (*argument)(int kind), double largest_error)
{
    const char *name = FUNCTIONS[index].name;
    for (int trial = 0; trial < TRIALS / LANES; trial++) {
        Batch batch;
        for (int i = 0; i < LANES; i++) {
            batch.single_x[i] = (float)(batch.x[i] = argument(trial));
            batch.single_y[i] = (float)(batch.y[i] = argument(trial / 5));
        }
        FUNCTIONS[index].try(&batch);
        bool agree = SAME_BITS(batch.scalar, batch.narrow) && SAME_BITS(batch.single_scalar, batch.single_narrow);
        if (has_fma()) {
            FUNCTIONS[index].try_wide(&batch);
            agree &= SAME_BITS(batch.scalar, batch.wide) && SAME_BITS(batch.single_scalar, batch.single_wide);
        }
        if (__builtin_cpu_supports("avx512dq")) {
            FUNCTIONS[index].try_widest(&batch);
            agree &= SAME_BITS(batch.scalar, batch.wide) && SAME_BITS(batch.single_scalar, batch.single_wide);
        }
        if (!agree)
            ck_abort_msg("the forms of %s disagree near %a", name, batch.x[0]);
        for (int i = 0; i < LANES; i++) {
            double error = error_of(batch.scalar[i], batch.exact[i], 53);
            double single_error = error_of(batch.single_scalar[i], batch.single_exact[i], 24);
            if (!(error <= largest_error && single_error <= largest_error))
                ck_abort_msg("%s(%a, %a) is off by %g, and as a float by %g", name, batch.x[i], batch.y[i], error,
                             single_error);
        }
    }
}

/* Some of libm's functions are off by several units. */
enum { LARGEST_ERROR_OF_LIBM = 6 };

START_TEST(ordinary_arguments_are_nearly_always_rounded_right)
{
    check_function(_i, ordinary_argument, has_fma() ? LARGEST_ERROR : LARGEST_ERROR_OF_LIBM);
}
END_TEST

START_TEST(unusual_arguments_give_what_libm_would)
{
    check_function(_i, unusual_argument, LARGEST_ERROR_OF_LIBM);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("maths");
    TCase *tests = tcase_create("maths");
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, ordinary_arguments_are_nearly_always_rounded_right, 0, COUNT_OF(FUNCTIONS));
    tcase_add_loop_test(tests, unusual_arguments_give_what_libm_would, 0, COUNT_OF(FUNCTIONS));
    suite_add_tcase(suite, tests);
    return suite;
}
