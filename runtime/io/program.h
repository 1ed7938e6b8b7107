/* The start and end of a program, and the intrinsic procedures that deal with its surroundings. Those take the
 * standard's arguments, in its order. */
#pragma once

#include "abi/runtime/variable.h"

typedef enum {
    SITU_TRAP_INVALID = 1 << 0,
    SITU_TRAP_DENORMAL = 1 << 1,
    SITU_TRAP_ZERO = 1 << 2,
    SITU_TRAP_OVERFLOW = 1 << 3,
    SITU_TRAP_UNDERFLOW = 1 << 4,
    SITU_TRAP_INEXACT = 1 << 5,
} SituTrap;

/* A main program in another language needs this only if Fortran code asks for the command line. */
void situ_start(int32_t argument_count, char **arguments, int32_t traps);

/* After situ_start. The byte order is 1 for swapped, 2 for big-endian, 3 for little-endian; 0 leaves a default. */
void situ_configure(int32_t is_legacy, int32_t byte_order, int32_t record_marker, int32_t longest_subrecord);

void situ_pause_code(int64_t code);
void situ_pause_text(const char *text, int64_t length);
_Noreturn void situ_stop_code(int32_t is_error, int32_t is_quiet, int32_t code);
_Noreturn void situ_stop_text(int32_t is_error, int32_t is_quiet, const char *text, int64_t length); /* may be NULL */
_Noreturn void situ_exit(SituVariable status);
_Noreturn void situ_abort(void);

int32_t situ_command_argument_count(void);
void situ_get_command(SituVariable command, SituVariable length, SituVariable status, SituVariable message);
void situ_get_command_argument(SituVariable number, SituVariable value, SituVariable length, SituVariable status,
                               SituVariable message);
void situ_get_environment_variable(SituVariable name, SituVariable value, SituVariable length, SituVariable status,
                                   SituVariable trim_name, SituVariable message);
void situ_execute_command_line(SituVariable command, SituVariable wait, SituVariable exit_status, SituVariable status,
                               SituVariable message);
void situ_flush(SituVariable unit);

void situ_cpu_time(SituVariable time);
void situ_system_clock(SituVariable count, SituVariable rate, SituVariable maximum, int32_t rate_is_real);
void situ_date_and_time(SituVariable date, SituVariable time, SituVariable zone, SituVariable values,
                        SituExtent values_extent);
void situ_sleep(SituVariable seconds);

void situ_random_number(SituVariable first, SituExtent extent);
void situ_random_seed(SituVariable size, SituVariable put, SituExtent put_extent, SituVariable get,
                      SituExtent get_extent);
void situ_random_init(SituVariable repeatable, SituVariable image_distinct);
