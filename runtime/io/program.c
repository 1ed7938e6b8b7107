/* Starting and stopping. libgfortran flushes its units when the process exits. */
#include "abi/runtime/program.h"
#include "runtime/failure.h"
#include "runtime/io/crash.h"
#include "runtime/io/libgfortran.h"

#include <stdlib.h>

static int reported_exceptions; /* by STOP */

/* Otherwise gfortran's defaults, so that the library accepts and prints the same. */
static void set_options(int32_t habits)
{
    const int options[] = {
        habits & SITU_LEGACY ? 0 : 0x844,   /* the standards whose features draw a warning */
        0xfff,                              /* those that are allowed: all */
        false,                              /* pedantic */
        true,                               /* print a backtrace on failure */
        !(habits & SITU_UNSIGNED_ZERO),     /* print the sign of a negative zero */
        !!(habits & SITU_CHECKS_ARGUMENTS), /* of the CFI_ functions */
        reported_exceptions,
    };
    gf_set_options(sizeof options / sizeof *options, options);
    situ_catch_crashes(); /* in place of the handlers that the library has just set */
}

void situ_start(int32_t argument_count, char **arguments, int32_t traps)
{
    /* Without traps, arithmetic may run ahead of the test that guards it, and raise flags that the program does not. */
    reported_exceptions = traps ? SITU_TRAP_INEXACT - 1 : 0;
    gf_set_args(argument_count, arguments);
    set_options(0);
    if (traps)
        gf_set_fpe(traps); /* the library numbers them alike */
}

void situ_configure(int32_t habits, int32_t byte_order, int32_t record_marker, int32_t longest_subrecord)
{
    set_options(habits);
    gf_set_convert(byte_order);
    if (record_marker)
        gf_set_record_marker(record_marker);
    if (longest_subrecord)
        gf_set_max_subrecord_length(longest_subrecord);
}

void situ_pause_code(int64_t code)
{
    gf_pause_numeric(code);
}

void situ_pause_text(const char *text, int64_t length)
{
    gf_pause_string(text, (size_t)length);
}

void situ_stop_code(int32_t is_error, int32_t is_quiet, int32_t code)
{
    situ_begin_ending();
    if (is_error)
        gf_error_stop_numeric(code, is_quiet);
    gf_stop_numeric(code, is_quiet);
}

void situ_stop_text(int32_t is_error, int32_t is_quiet, const char *text, int64_t length)
{
    situ_begin_ending();
    if (is_error)
        gf_error_stop_string(text, (size_t)length, is_quiet);
    gf_stop_string(text, (size_t)length, is_quiet);
}

void situ_exit(SituVariable status)
{
    situ_begin_ending();
    exit((int)situ_load_integer(status, 0));
}

void situ_abort(void)
{
    situ_save_output();
    gf_abort();
}
