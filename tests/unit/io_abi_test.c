/* The I/O functions of the runtime, called as objects that are already compiled call them. */
#include "abi/runtime/io.h"
#include "tests/unit/suite.h"

#include <string.h>

START_TEST(codes_keep_their_values)
{
    ck_assert_int_eq(SITU_IO_WRITE, 1);
    ck_assert_int_eq(SITU_IO_LENGTH, 10);
    ck_assert_int_eq(SITU_IO_END_OF_RECORD, 3);
    ck_assert_int_eq(SITU_ITEM_RECORD, 5);
    ck_assert_int_eq(SITU_SPECIFIER_FMT, 2);
    ck_assert_int_eq(SITU_SPECIFIER_PENDING, 41);
}
END_TEST

START_TEST(writes_strided_elements_and_values)
{
    const float a[] = {1, 2, 3, 4, 5};
    char line[] = "................", format[] = "(3f4.1,i3)";
    int16_t status = -1;
    SituIo *io = situ_io_begin(SITU_IO_WRITE, 0, "solver.f90", 12);
    situ_io_internal_unit(io, line, (int64_t)strlen(line));
    situ_io_specify(io, SITU_SPECIFIER_FMT, format, (int64_t)strlen(format));
    situ_io_specify(io, SITU_SPECIFIER_IOSTAT, &status, sizeof status);
    situ_io_start(io);
    situ_io_write(io, a + 4, SITU_ITEM_REAL, sizeof *a, 3, -2 * (int64_t)sizeof *a);
    situ_io_write_scalar(io, SITU_ITEM_INTEGER, 1, -7, 0);
    ck_assert_int_eq(situ_io_end(io), SITU_IO_OK);
    ck_assert_int_eq(status, 0);
    ck_assert_str_eq(line, " 5.0 3.0 1.0 -7 ");
}
END_TEST

START_TEST(reports_the_end_of_a_file)
{
    char line[] = "8";
    int32_t values[2] = {0};
    SituIo *io = situ_io_begin(SITU_IO_READ, SITU_IO_LIST_DIRECTED | SITU_IO_BRANCHES_ON_END, "solver.f90", 13);
    situ_io_internal_unit(io, line, 1);
    situ_io_start(io);
    situ_io_read(io, values, SITU_ITEM_INTEGER, sizeof *values, 2, sizeof *values);
    ck_assert_int_eq(situ_io_end(io), SITU_IO_END);
    ck_assert_int_eq(values[0], 8);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("statements");
    tcase_add_test(tests, codes_keep_their_values);
    tcase_add_test(tests, writes_strided_elements_and_values);
    tcase_add_test(tests, reports_the_end_of_a_file);
    Suite *suite = suite_create("io_abi");
    suite_add_tcase(suite, tests);
    return suite;
}
