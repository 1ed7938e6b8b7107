/* The command line, the environment, and running other programs. */
#include "abi/runtime/program.h"
#include "runtime/io/control_block.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum { STATUS_TRUNCATED = -1, STATUS_CANNOT_RUN_APART = -2, STATUS_FAILED = 1 };
enum { NO_EXIT_CODE = -1 };

typedef struct {
    int32_t length, status;
} Retrieval;

/* F2018 16.9.82 to 16.9.84: a positive status is an error, and only then is the message defined. */
static void report(Retrieval retrieval, SituVariable length, SituVariable status, SituVariable message,
                   const char *failure)
{
    situ_store_integer(length, retrieval.length);
    situ_store_integer(status, retrieval.status);
    if (retrieval.status > 0 && message.address) {
        memset(message.address, ' ', (size_t)message.size);
        memcpy(message.address, failure, strnlen(failure, (size_t)message.size));
    }
}

static int32_t load_narrow(SituVariable variable)
{
    return (int32_t)situ_nearest_in_kind(situ_load_integer(variable, 0), sizeof(int32_t));
}

/* The library calls it a failure if a string has no length, so it is not shown one. */
static char *unless_empty(SituVariable text)
{
    return text.size > 0 ? text.address : NULL;
}

static Retrieval noting_truncation(Retrieval retrieval, SituVariable text)
{
    if (text.address && retrieval.status == 0 && retrieval.length > text.size)
        retrieval.status = STATUS_TRUNCATED;
    return retrieval;
}

int32_t situ_command_argument_count(void)
{
    return gf_iargc();
}

void situ_get_command(SituVariable command, SituVariable length, SituVariable status, SituVariable message)
{
    Retrieval retrieval = {0};
    gf_get_command_i4(unless_empty(command), &retrieval.length, &retrieval.status, (size_t)command.size);
    report(noting_truncation(retrieval, command), length, status, message, "Cannot retrieve the command");
}

void situ_get_command_argument(SituVariable number, SituVariable value, SituVariable length, SituVariable status,
                               SituVariable message)
{
    int32_t position = load_narrow(number);
    Retrieval retrieval = {0};
    gf_get_command_argument_i4(&position, unless_empty(value), &retrieval.length, &retrieval.status,
                               (size_t)value.size);
    report(noting_truncation(retrieval, value), length, status, message, "Cannot retrieve the command argument");
}

void situ_get_environment_variable(SituVariable name, SituVariable value, SituVariable length, SituVariable status,
                                   SituVariable trim_name, SituVariable message)
{
    if (name.size == 0)
        name = (SituVariable){" ", 1}; /* the library would stop the program; no variable has either name */
    int32_t trims = situ_load_integer(trim_name, true) != 0;
    Retrieval retrieval = {0};
    gf_get_environment_variable_i4(name.address, value.address, &retrieval.length, &retrieval.status, &trims,
                                   (size_t)name.size, (size_t)value.size);
    report(retrieval, length, status, message, "The environment variable does not exist");
}

/* The library first flushes every unit, which it cannot do for a function in an input or output list. */
static void execute_during_transfer(SituVariable command, bool waits, SituVariable exit_status, SituVariable status,
                                    SituVariable message)
{
    const char *failure = "Cannot execute the command";
    char *text = strndup(command.address, (size_t)command.size);
    int result = text ? system(text) : -1; /* NOLINT(cert-env33-c): running a shell command is the purpose */
    free(text);
    if (result == -1 && !status.address)
        gf_os_error(failure);
    if (result != -1)
        situ_store_integer(exit_status, WIFEXITED(result) ? WEXITSTATUS(result) : result);
    int32_t code = result == -1 ? STATUS_FAILED : waits ? 0 : STATUS_CANNOT_RUN_APART;
    report((Retrieval){.status = code}, (SituVariable){0}, status, message, failure);
}

void situ_execute_command_line(SituVariable command, SituVariable wait, SituVariable exit_status, SituVariable status,
                               SituVariable message)
{
    int32_t waits = situ_load_integer(wait, true) != 0;
    if (situ_io_is_busy(NULL)) {
        execute_during_transfer(command, waits, exit_status, status, message);
        return;
    }
    int32_t exit_code = NO_EXIT_CODE;
    int32_t code = 0;
    gf_execute_command_line_i4(command.address, &waits, &exit_code, status.address ? &code : NULL, message.address,
                               (size_t)command.size, (size_t)message.size);
    if (exit_code != NO_EXIT_CODE)
        situ_store_integer(exit_status, exit_code);
    situ_store_integer(status, code);
}

void situ_flush(SituVariable unit)
{
    int32_t number = load_narrow(unit);
    const int32_t *chosen = unit.address ? &number : NULL;
    if (!situ_io_is_busy(chosen))
        gf_flush_i4(chosen);
}
