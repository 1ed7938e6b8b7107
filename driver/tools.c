/* Runs the system's preprocessor and C compiler, and the finished program. No shell is involved. */
#include "driver/driver.h"
#include "frontend/openmp.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const PREPROCESSOR[] = {"cpp", "-traditional-cpp", "-undef", "-nostdinc", "-w", "-xc"};

/* Source tests __GFORTRAN__ to learn how the preprocessor works and which extensions there are. */
static const char *const MACROS[] = {
    "-D__SITU__",
    "-D_LANGUAGE_FORTRAN",
    "-D__GFORTRAN__",
    ("-D__GNUC__=" GNU_VERSION),
    ("-D__VERSION__=\"situ " SITU_VERSION "\""),
    "-D__GNUC_MINOR__=0",
    "-D__GNUC_PATCHLEVEL__=0",
    "-D__LP64__",
    "-D_LP64",
    "-D__CHAR_BIT__=8",
    "-D__SIZEOF_POINTER__=8",
    "-D__SIZEOF_SHORT__=2",
    "-D__SIZEOF_INT__=4",
    "-D__SIZEOF_LONG__=8",
    "-D__SIZEOF_LONG_LONG__=8",
    "-D__SIZEOF_SIZE_T__=8",
    "-D__SIZEOF_FLOAT__=4",
    "-D__SIZEOF_DOUBLE__=8",
    "-D__SIZEOF_LONG_DOUBLE__=16",
    "-D__ORDER_LITTLE_ENDIAN__=1234",
    "-D__ORDER_BIG_ENDIAN__=4321",
    "-D__ORDER_PDP_ENDIAN__=3412",
    "-D__BYTE_ORDER__=__ORDER_LITTLE_ENDIAN__",
    "-D__FLOAT_WORD_ORDER__=__ORDER_LITTLE_ENDIAN__",
    "-D__GFC_INT_1__",
    "-D__GFC_INT_2__",
    "-D__GFC_INT_8__",
    "-D__GFC_INT_16__",
    "-D__GFC_REAL_10__",
    "-D__GFC_REAL_16__",
};

/* Otherwise the linker script libsitu_system.a names the shared ones. */
static const char *const STATIC_LIBRARIES[] = {"-l:libgfortran.a", "-lquadmath", "-lgomp", "-lm"};

/* libgfortran.a refers to these weakly, and calls them whenever the program has any thread function at all. */
static const char THREAD_FUNCTIONS[] =
    "-Wl,-upthread_mutex_init,-upthread_mutex_trylock,-upthread_mutex_destroy,-upthread_cond_init,-upthread_cond_wait,"
    "-upthread_cond_broadcast,-upthread_cond_destroy,-upthread_create,-upthread_join,-upthread_self,"
    "-upthread_getspecific,-upthread_setspecific,-upthread_key_delete";

static void add(Driver *driver, StringList *command, const char *word)
{
    VECTOR_PUSH(&driver->arena, command, word);
}

static void add_all(Driver *driver, StringList *command, const char *const *words, int count)
{
    for (int i = 0; i < count; i++)
        add(driver, command, words[i]);
}

static void add_preprocessor_options(Driver *driver, StringList *command)
{
    const Options *options = &driver->options;
    add_all(driver, command, options->preprocessor_arguments.items, options->preprocessor_arguments.count);
    for (int i = 0; i < options->frontend.include_directories.count; i++) {
        add(driver, command, "-I");
        add(driver, command, options->frontend.include_directories.items[i]);
    }
}

/* The compiler's thread blocks the signals that end a run; a tool must not inherit that. Returns an errno. */
static int spawn(pid_t *process, const StringList *command)
{
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    int failure = posix_spawnp(process, command->items[0], NULL, &attributes, (char *const *)command->items, environ);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

static bool run_tool(Driver *driver, StringList *command, const char *output, const char *task)
{
    add(driver, command, "-o");
    add(driver, command, output);
    for (int i = 0; driver->options.verbose && i < command->count; i++)
        fprintf(stderr, " %s%s", command->items[i], i + 1 < command->count ? "" : "\n");
    add(driver, command, NULL);
    if (!begin_output(driver, output))
        return false;
    fflush(stdout);
    pid_t process = 0;
    int status = 0, failure = spawn(&process, command);
    if (failure) {
        diag_error(&driver->diags, (SourceRange){0}, "cannot run '%s': %s", command->items[0], strerror(failure));
        return end_output(driver, false);
    }
    driver->workspace.tool = process;
    bool succeeded = waitpid(process, &status, 0) == process && status == 0;
    if (!atomic_exchange(&driver->workspace.tool, 0))
        pause(); /* the other thread has stopped the tool, and is ending the process */
    if (!succeeded)
        diag_error(&driver->diags, (SourceRange){0}, "%s failed", task);
    return end_output(driver, succeeded);
}

bool preprocess(Driver *driver, const char *source, const char *output)
{
    StringList command = {0};
    add_all(driver, &command, PREPROCESSOR, COUNT_OF(PREPROCESSOR));
    add_all(driver, &command, MACROS, COUNT_OF(MACROS));
    if (driver->options.frontend.openmp)
        add(driver, &command, "-D_OPENMP=" OPENMP_VERSION);
    add_preprocessor_options(driver, &command);
    add(driver, &command, "-idirafter");
    add(driver, &command, installed_path(&driver->arena, "include/situ"));
    add(driver, &command, source);
    return run_tool(driver, &command, output, "preprocessing");
}

bool compile_c(Driver *driver, const char *source, const char *output)
{
    const Options *options = &driver->options;
    StringList command = {0};
    add(driver, &command, "cc");
    add(driver, &command, options->goal == GOAL_PREPROCESS ? "-E" : options->goal == GOAL_ASSEMBLY ? "-S" : "-c");
    add(driver, &command, arena_format(&driver->arena, "-O%d", options->passes.optimization_level));
    add(driver, &command, options->passes.debug_info ? "-g" : "-g0");
    add(driver, &command, options->lower.position_independent ? "-fPIC" : "-fPIE");
    if (options->lower.checks_addresses)
        add(driver, &command, "-fsanitize=address");
    add_preprocessor_options(driver, &command);
    add(driver, &command, "-I");
    add(driver, &command, installed_path(&driver->arena, "include/situ"));
    add(driver, &command, source);
    return run_tool(driver, &command, output, "the C compiler");
}

bool link_program(Driver *driver, const char *output)
{
    const Options *options = &driver->options;
    StringList command = {0};
    add(driver, &command, "cc");
    if (options->verbose)
        add(driver, &command, "-v");
    if (options->lower.checks_addresses)
        add(driver, &command, "-fsanitize=address");
    /* The runtime may call the program's libraries (BLAS), and they may replace parts of it (situ_alloc). */
    add(driver, &command, "-Wl,--start-group");
    for (int i = 0; i < options->inputs.count; i++) {
        const Input *input = &options->inputs.items[i];
        add(driver, &command, input->object ? input->object : input->path);
    }
    add(driver, &command, installed_path(&driver->arena, "lib/libsitu.a"));
    add(driver, &command, "-Wl,--end-group");
    if (options->static_link) {
        add(driver, &command, THREAD_FUNCTIONS);
        add_all(driver, &command, STATIC_LIBRARIES, COUNT_OF(STATIC_LIBRARIES));
    } else {
        add(driver, &command, installed_path(&driver->arena, "lib/libsitu_system.a"));
    }
    return run_tool(driver, &command, output, "linking");
}

/* The C compiler knows the system. Only where -lgfortran is to be found does situ know better. */
bool answer_query(Driver *driver)
{
    const char *query = driver->options.query, *libraries = installed_path(&driver->arena, "lib/situ");
    if (!strcmp(query, "-print-file-name=libgfortran.so"))
        return printf("%s/libgfortran.so\n", libraries) > 0;
    const char *command[] = {"cc", query, "-B", libraries, NULL};
    execvp(command[0], (char *const *)command);
    diag_error(&driver->diags, (SourceRange){0}, "cannot run '%s': %s", command[0], strerror(errno));
    return false;
}

/* The file is opened first, so that the workspace can go before the program starts. */
void run_program(Driver *driver, const char *path, const char *name)
{
    StringList command = {0};
    add(driver, &command, name);
    add_all(driver, &command, driver->options.program_arguments.items, driver->options.program_arguments.count);
    add(driver, &command, NULL);
    int program = open(path, O_RDONLY | O_CLOEXEC);
    workspace_clear(&driver->workspace);
    fflush(stdout);
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
    fexecve(program, (char *const *)command.items, environ);
    diag_error(&driver->diags, (SourceRange){0}, "cannot run '%s': %s", path, strerror(errno));
}
