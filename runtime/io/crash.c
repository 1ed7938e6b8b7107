/* libgfortran buffers what is written to a file, and drops it when a trap or a fault ends the program. */
#include "runtime/io/crash.h"
#include "runtime/failure.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECONDS_TO_SAVE = 5, HANDLER_STACK_SIZE = 1 << 16 };

static const int CRASH_SIGNALS[] = {SIGFPE, SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT};
enum { CRASH_SIGNAL_COUNT = sizeof CRASH_SIGNALS / sizeof *CRASH_SIGNALS };

static struct sigaction library_actions[CRASH_SIGNAL_COUNT];

/* Only the library's clean-up at exit reaches every unit, even one that the interrupted statement has locked. A copy of
 * the process runs it, so that this one stays whole for the backtrace, and ends though the copy may crash or hang. */
void situ_save_output(void)
{
    situ_begin_ending();
    pid_t copy = _Fork();
    if (copy == 0) {
        for (int i = 0; i < CRASH_SIGNAL_COUNT; i++)
            signal(CRASH_SIGNALS[i], SIG_DFL);
        signal(SIGALRM, SIG_DFL);
        alarm(SECONDS_TO_SAVE);
        exit(EXIT_FAILURE);
    }
    if (copy > 0)
        TEMP_FAILURE_RETRY(waitpid(copy, NULL, 0));
    /* Not earlier: another thread that crashes must wait, and not end the process. */
    for (int i = 0; i < CRASH_SIGNAL_COUNT; i++)
        sigaction(CRASH_SIGNALS[i], &library_actions[i], NULL);
}

/* The signal is blocked here, so it reaches the library's handler on return. */
static void on_crash(int number)
{
    situ_save_output();
    raise(number);
}

void situ_catch_crashes(void)
{
    static char stack[HANDLER_STACK_SIZE]; /* the program's own may have overflowed */
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    for (int i = 0; i < CRASH_SIGNAL_COUNT; i++)
        sigaction(CRASH_SIGNALS[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = SA_ONSTACK},
                  &library_actions[i]);
}
