/* The end of a program in which a check has failed. */
#include "runtime/failure.h"

#include <stdio.h>
#include <stdlib.h>

enum { RUN_TIME_ERROR_STATUS = 2 };

void situ_fail(const char *place, const char *format, long first, long second, long third, long fourth)
{
    fprintf(stderr, "%s: error: ", place);
    fprintf(stderr, format, first, second, third, fourth);
    fputc('\n', stderr);
    exit(RUN_TIME_ERROR_STATUS);
}
