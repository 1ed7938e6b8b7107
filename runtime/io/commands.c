/* The command line, the environment, and running other programs. */
#include "runtime/io/libgfortran.h"
#include "runtime/io/program.h"

#include <string.h>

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

int32_t situ_command_argument_count(void)
{
    return gf_iargc();
}

void situ_get_command(SituVariable command, SituVariable length, SituVariable status, SituVariable message)
{
    Retrieval retrieval = {0};
    gf_get_command_i4(command.address, &retrieval.length, &retrieval.status, (size_t)command.size);
    report(retrieval, length, status, message, "Cannot retrieve the command");
}

void situ_get_command_argument(SituVariable number, SituVariable value, SituVariable length, SituVariable status,
                               SituVariable message)
{
    int32_t position = (int32_t)situ_load_integer(number, 0);
    Retrieval retrieval = {0};
    gf_get_command_argument_i4(&position, value.address, &retrieval.length, &retrieval.status, (size_t)value.size);
    report(retrieval, length, status, message, "Cannot retrieve the command argument");
}

void situ_get_environment_variable(SituVariable name, SituVariable value, SituVariable length, SituVariable status,
                                   SituVariable trim_name, SituVariable message)
{
    int32_t trims = situ_load_integer(trim_name, true) != 0;
    Retrieval retrieval = {0};
    gf_get_environment_variable_i4(name.address, value.address, &retrieval.length, &retrieval.status, &trims,
                                   (size_t)name.size, (size_t)value.size);
    report(retrieval, length, status, message, "The environment variable does not exist");
}

void situ_execute_command_line(SituVariable command, SituVariable wait, SituVariable exit_status, SituVariable status,
                               SituVariable message)
{
    int32_t waits = situ_load_integer(wait, true) != 0;
    int32_t exit_code = (int32_t)situ_load_integer(exit_status, 0);
    int32_t code = 0;
    gf_execute_command_line_i4(command.address, &waits, &exit_code, status.address ? &code : NULL, message.address,
                               (size_t)command.size, (size_t)message.size);
    situ_store_integer(exit_status, exit_code);
    situ_store_integer(status, code);
}

void situ_flush(SituVariable unit)
{
    int32_t number = (int32_t)situ_load_integer(unit, 0);
    gf_flush_i4(unit.address ? &number : NULL);
}
