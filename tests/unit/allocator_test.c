/* The default allocator: alignment, the cache and its bounds, and blocks shared with malloc and free. */
#include "abi/runtime/allocator.h"
#include "tests/unit/suite.h"

#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static const size_t MEGABYTE = 1 << 20;

static size_t bytes_held(void)
{
    struct mallinfo2 info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

static long page_faults(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_minflt;
}

/* Two phases whose arrays have different sizes. */
static void take_time_step(void)
{
    enum { ARRAYS = 10 };
    for (size_t size = MEGABYTE; size <= 3 * MEGABYTE; size += 2 * MEGABYTE) {
        void *arrays[ARRAYS];
        for (int i = 0; i < ARRAYS; i++)
            arrays[i] = memset(situ_alloc(size), i, size);
        for (int i = 0; i < ARRAYS; i++)
            situ_free(arrays[i]);
    }
}

START_TEST(time_steps_stop_faulting)
{
    for (int step = 0; step < 3; step++)
        take_time_step();
    long before = page_faults();
    take_time_step();
    ck_assert_int_lt(page_faults() - before, 10);
}
END_TEST

START_TEST(large_blocks_are_aligned_but_not_alike)
{
    uintptr_t first = (uintptr_t)situ_alloc(40 * MEGABYTE), second = (uintptr_t)situ_alloc(40 * MEGABYTE);
    ck_assert_uint_eq((first | second) % 64, 0);
    ck_assert_uint_ne(first % 4096, second % 4096);
}
END_TEST

START_TEST(a_miss_releases_cached_blocks)
{
    size_t before = bytes_held();
    situ_free(situ_alloc(40 * MEGABYTE));
    situ_free(situ_alloc(60 * MEGABYTE));
    ck_assert_uint_lt(bytes_held() - before, 61 * MEGABYTE);
}
END_TEST

START_TEST(the_cache_is_bounded)
{
    enum { BLOCKS = 20 };
    size_t before = bytes_held();
    void *blocks[BLOCKS];
    for (int i = 0; i < BLOCKS; i++)
        blocks[i] = situ_alloc(50 * MEGABYTE);
    for (int i = 0; i < BLOCKS; i++)
        situ_free(blocks[i]);
    ck_assert_uint_le(bytes_held() - before, 513 * MEGABYTE);
}
END_TEST

static void *use_one_block(void *unused)
{
    situ_free(situ_alloc(40 * MEGABYTE));
    return unused;
}

START_TEST(a_thread_takes_its_cache_with_it)
{
    size_t before = bytes_held();
    pthread_t thread;
    pthread_create(&thread, NULL, use_one_block, NULL);
    pthread_join(thread, NULL);
    ck_assert_uint_lt(bytes_held() - before, MEGABYTE);
}
END_TEST

START_TEST(growing_a_large_block_copies_nothing)
{
    char *block = memset(situ_alloc(40 * MEGABYTE), 7, 40 * MEGABYTE);
    long before = page_faults();
    block = situ_realloc(block, 80 * MEGABYTE);
    ck_assert_int_lt(page_faults() - before, 10);
    ck_assert_int_eq(block[40 * MEGABYTE - 1], 7);
    free(block);
}
END_TEST

START_TEST(failure_keeps_the_old_block)
{
    char *block = strdup("kept");
    ck_assert_ptr_null(situ_alloc(SIZE_MAX));
    ck_assert_ptr_null(situ_realloc(block, PTRDIFF_MAX));
    ck_assert_str_eq(block, "kept");
    situ_free(block);
    situ_free(NULL);
}
END_TEST

extern void address_sanitizer(void) __asm__("__asan_init") __attribute__((weak));

Suite *test_suite(void)
{
    Suite *suite = suite_create("allocator");
    TCase *tests = tcase_create("allocator");
    suite_add_tcase(suite, tests);
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, failure_keeps_the_old_block);
    if (address_sanitizer) /* which switches the cache off */
        return suite;
    tcase_add_test(tests, time_steps_stop_faulting);
    tcase_add_test(tests, large_blocks_are_aligned_but_not_alike);
    tcase_add_test(tests, a_miss_releases_cached_blocks);
    tcase_add_test(tests, the_cache_is_bounded);
    tcase_add_test(tests, a_thread_takes_its_cache_with_it);
    tcase_add_test(tests, growing_a_large_block_copies_nothing);

    return suite;
}
