/* GNU's intrinsics on the process: who runs it, its errors, its signals and its memory. */
#include "abi/runtime/program.h"
#include "runtime/io/gnu/arguments.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void gf_backtrace(void) __asm__("_gfortran_backtrace");

int32_t situ_gnu_getpid(void)
{
    return getpid();
}

int32_t situ_gnu_getuid(void)
{
    return (int32_t)getuid();
}

int32_t situ_gnu_getgid(void)
{
    return (int32_t)getgid();
}

int32_t situ_gnu_hostnm(SituVariable name, SituVariable status)
{
    char host[HOST_NAME_MAX + 1] = {0};
    int outcome = gethostname(host, name.size < HOST_NAME_MAX ? (size_t)name.size + 1 : sizeof host);
    give_text(name, host);
    return give_outcome(status, outcome);
}

int32_t situ_gnu_ierrno(void)
{
    return errno;
}

void situ_gnu_gerror(SituVariable message)
{
    give_text(message, strerror(errno));
}

void situ_gnu_perror(SituVariable prefix)
{
    int length = (int)situ_len_trim(prefix.address, prefix.size);
    fprintf(stderr, "%.*s%s%s\n", length, (const char *)prefix.address, length ? ": " : "", strerror(errno));
}

void situ_gnu_backtrace(void)
{
    gf_backtrace();
}

int32_t situ_gnu_system(SituVariable command, SituVariable status)
{
    situ_flush((SituVariable){0});
    char *text = strndup(command.address, (size_t)command.size);
    int outcome = text ? system(text) : -1; /* NOLINT(cert-env33-c): running a shell command is the purpose */
    free(text);
    return give_status(status, outcome);
}

int32_t situ_gnu_kill(SituVariable process, SituVariable number, SituVariable status)
{
    return give_outcome(status, kill(load_int(process), load_int(number)));
}

static sighandler_t handler_of(SituVariable handler)
{
    return handler.size ? (sighandler_t)situ_load_integer(handler, 0) : (sighandler_t)handler.address;
}

int64_t situ_gnu_signal(SituVariable number, SituVariable handler, SituVariable previous)
{
    int64_t old = (intptr_t)signal(load_int(number), handler_of(handler));
    situ_store_integer(previous, old);
    return old;
}

void situ_gnu_alarm(SituVariable seconds, SituVariable handler, SituVariable remaining)
{
    bool failed = signal(SIGALRM, handler_of(handler)) == SIG_ERR;
    situ_store_integer(remaining, failed ? -1 : (int64_t)alarm((unsigned)load_int(seconds)));
}

int64_t situ_gnu_malloc(SituVariable size)
{
    return (intptr_t)malloc((size_t)situ_load_integer(size, 0));
}

void situ_gnu_free(SituVariable address)
{
    free((void *)situ_load_integer(address, 0));
}
