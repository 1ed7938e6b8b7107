/* situ's remainders against libm's. */
#include "runtime/intrinsics/remainder.h"
#include "tests/unit/suite.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

static void require_same(double got, double wanted)
{
    if (isnan(wanted) ? !isnan(got) : got != wanted || !signbit(got) != !signbit(wanted))
        ck_abort_msg("got %a, wanted %a", got, wanted);
}

static __attribute__((target("avx2,fma"))) void compare_vectors(double x, double y)
{
    __m256d doubles = situ_fmod_by_4((__m256d){7, x, -x, 1}, (__m256d){2, y, y, 1});
    require_same(doubles[0], 1);
    require_same(doubles[1], fmod(x, y));
    require_same(doubles[2], fmod(-x, y));
    __m256 floats = situ_fmodf_by_8((__m256){7, 1, 1, 1, 1, 1, (float)x, 1}, (__m256){2, 1, 1, 1, 1, 1, (float)y, 1});
    require_same(floats[0], 1);
    require_same(floats[6], fmodf((float)x, (float)y));
}

static void compare(double x, double y)
{
    require_same(situ_fmod(x, y), fmod(x, y));
    require_same(situ_fmodf((float)x, (float)y), fmodf((float)x, (float)y));
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        compare_vectors(x, y);
}

START_TEST(special_values_agree)
{
    const double values[] = {0, -0.0, 1, -3, 0.1, DBL_TRUE_MIN, DBL_MIN, DBL_MAX, 0x1p52, 0x1p53, INFINITY, NAN};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        for (size_t j = 0; j < sizeof values / sizeof *values; j++)
            compare(values[i], values[j]);
}
END_TEST

START_TEST(the_rounding_mode_does_not_matter)
{
    const int modes[] = {FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        fesetround(modes[i]);
        for (int x = 0; x < 30; x++) {
            compare(x, 3);
            compare(x, 0.1);
        }
    }
}
END_TEST

/* There the rounded quotient is most often one too many. */
START_TEST(values_beside_multiples_agree)
{
    srand48(1);
    for (int trial = 0; trial < 100000; trial++) {
        double y = ldexp(drand48() - 0.5, (int)(lrand48() % 2000) - 1070);
        double multiple = y * floor(ldexp(drand48(), (int)(lrand48() % 58)));
        compare(multiple, y);
        compare(nextafter(multiple, 0), y);
        compare(nextafter(multiple, INFINITY), -y);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("remainder");
    TCase *cases = tcase_create("remainder");
    tcase_set_timeout(cases, 60);
    tcase_add_test(cases, special_values_agree);
    tcase_add_test(cases, the_rounding_mode_does_not_matter);
    tcase_add_test(cases, values_beside_multiples_agree);
    suite_add_tcase(suite, cases);
    return suite;
}
