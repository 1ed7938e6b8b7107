/* The start and end of a program, and the intrinsic procedures that deal with its surroundings. Those take the
 * standard's arguments, in its order. */
#pragma once

#include "abi/runtime/signature.h"

typedef enum {
    SITU_TRAP_INVALID = 1 << 0,
    SITU_TRAP_DENORMAL = 1 << 1,
    SITU_TRAP_ZERO = 1 << 2,
    SITU_TRAP_OVERFLOW = 1 << 3,
    SITU_TRAP_UNDERFLOW = 1 << 4,
    SITU_TRAP_INEXACT = 1 << 5,
} SituTrap;

/* A main program in another language needs this only if Fortran code asks for the command line. */
SITU_FUNCTION(void, situ_start, IO, (VALUE, int32_t, argument_count), (VALUE, char **, arguments),
              (VALUE, int32_t, traps));

typedef enum { SITU_LEGACY = 1 << 0, SITU_UNSIGNED_ZERO = 1 << 1, SITU_CHECKS_ARGUMENTS = 1 << 2 } SituHabit;

/* After situ_start. The byte order is 1 for swapped, 2 for big-endian, 3 for little-endian; 0 leaves a default. */
SITU_FUNCTION(void, situ_configure, IO, (VALUE, int32_t, habits), (VALUE, int32_t, byte_order),
              (VALUE, int32_t, record_marker), (VALUE, int32_t, longest_subrecord));

SITU_FUNCTION(void, situ_pause_code, IO, (VALUE, int64_t, code));
SITU_FUNCTION(void, situ_pause_text, IO, (READS, const char *, text), (VALUE, int64_t, length));
SITU_FUNCTION(void, situ_stop_code, ENDS, (VALUE, int32_t, is_error), (VALUE, int32_t, is_quiet),
              (VALUE, int32_t, code));
SITU_FUNCTION(void, situ_stop_text, ENDS, (VALUE, int32_t, is_error), (VALUE, int32_t, is_quiet),
              (READS, const char *, text), (VALUE, int64_t, length)); /* may be NULL */
SITU_FUNCTION(void, situ_exit, ENDS, (READS, SituVariable, status));
SITU_FUNCTION(void, situ_abort, ENDS, SITU_NO_PARAMETERS);

SITU_FUNCTION(int32_t, situ_command_argument_count, IO, SITU_NO_PARAMETERS);
SITU_FUNCTION(void, situ_get_command, IO, (WRITES, SituVariable, command), (WRITES, SituVariable, length),
              (WRITES, SituVariable, status), (WRITES, SituVariable, message));
SITU_FUNCTION(void, situ_get_command_argument, IO, (READS, SituVariable, number), (WRITES, SituVariable, value),
              (WRITES, SituVariable, length), (WRITES, SituVariable, status), (WRITES, SituVariable, message));
SITU_FUNCTION(void, situ_get_environment_variable, IO, (READS, SituVariable, name), (WRITES, SituVariable, value),
              (WRITES, SituVariable, length), (WRITES, SituVariable, status), (READS, SituVariable, trim_name),
              (WRITES, SituVariable, message));
SITU_FUNCTION(void, situ_execute_command_line, IO, (READS, SituVariable, command), (READS, SituVariable, wait),
              (WRITES, SituVariable, exit_status), (WRITES, SituVariable, status), (WRITES, SituVariable, message));
SITU_FUNCTION(void, situ_flush, IO, (READS, SituVariable, unit));

SITU_FUNCTION(void, situ_cpu_time, IO, (WRITES, SituVariable, time));
SITU_FUNCTION(void, situ_system_clock, IO, (WRITES, SituVariable, count), (WRITES, SituVariable, rate),
              (WRITES, SituVariable, maximum), (VALUE, int32_t, rate_is_real));
SITU_FUNCTION(void, situ_date_and_time, IO, (WRITES, SituVariable, date), (WRITES, SituVariable, time),
              (WRITES, SituVariable, zone), (WRITES, SituVariable, values), (VALUE, SituExtent, values_extent));
SITU_FUNCTION(void, situ_sleep, IO, (READS, SituVariable, seconds));

SITU_FUNCTION(void, situ_random_number, IO, (WRITES, SituVariable, first), (VALUE, SituExtent, extent));
SITU_FUNCTION(void, situ_random_seed, IO, (WRITES, SituVariable, size), (READS, SituVariable, put),
              (VALUE, SituExtent, put_extent), (WRITES, SituVariable, get), (VALUE, SituExtent, get_extent));
SITU_FUNCTION(void, situ_random_init, IO, (READS, SituVariable, repeatable), (READS, SituVariable, image_distinct));

/* Prints `place: error: message`, and exits with the status that gfortran gives to an error at run time. The format
 * takes up to four values, each as %ld. */
SITU_FUNCTION(void, situ_fail, ENDS, (READS, const char *, place), (READS, const char *, format), (VALUE, long, first),
              (VALUE, long, second), (VALUE, long, third), (VALUE, long, fourth));
SITU_FUNCTION(void, situ_fail_with_backtrace, ENDS, (READS, const char *, place), (READS, const char *, format),
              (VALUE, long, first), (VALUE, long, second), (VALUE, long, third), (VALUE, long, fourth));
