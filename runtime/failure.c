/* The end of a program in which a check has failed. */
#include "runtime/failure.h"
#include "abi/runtime/gnu.h"
#include "abi/runtime/program.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { RUN_TIME_ERROR_STATUS = 2 };

void situ_begin_ending(void)
{
    static atomic_flag is_ending = ATOMIC_FLAG_INIT;
    static _Thread_local bool is_this_thread;
    while (!is_this_thread && atomic_flag_test_and_set(&is_ending))
        pause();
    is_this_thread = true;
}

static void announce(const char *place, const char *format, long first, long second, long third, long fourth)
{
    situ_begin_ending();
    fprintf(stderr, "%s: error: ", place);
    fprintf(stderr, format, first, second, third, fourth);
    fputc('\n', stderr);
}

void situ_fail(const char *place, const char *format, long first, long second, long third, long fourth)
{
    announce(place, format, first, second, third, fourth);
    exit(RUN_TIME_ERROR_STATUS);
}

void situ_fail_with_backtrace(const char *place, const char *format, long first, long second, long third, long fourth)
{
    announce(place, format, first, second, third, fourth);
    situ_gnu_backtrace();
    exit(RUN_TIME_ERROR_STATUS);
}
