/* The situ command. The work is done on a second thread, whose stack is large enough for recursion over the deepest
 * trees that the parser admits. The first thread waits for a signal, and cleans up if one comes. */
#include "driver/driver.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STACK_BYTES = 512 << 20 };

/* SIGPIPE and SIGXFSZ go to the thread that writes. Since they are blocked there, the write fails, as on a full disk.
 */
static const int ENDING_SIGNALS[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};

static bool inputs_exist(Driver *driver)
{
    for (int i = 0; i < driver->options.inputs.count; i++) {
        const Input *input = &driver->options.inputs.items[i];
        if (input->kind != INPUT_LINKER_OPTION && strcmp(input->path, "-") != 0 && access(input->path, R_OK) != 0)
            diag_error(&driver->diags, (SourceRange){0}, "cannot read '%s': %s", input->path, strerror(errno));
    }
    return !driver->diags.error_count;
}

/* An error in one file does not keep the others from being checked. */
static bool compile_all(Driver *driver)
{
    bool succeeded = true;
    for (int i = 0; i < driver->options.inputs.count; i++) {
        driver->diags.error_count = 0;
        succeeded &= compile_input(driver, &driver->options.inputs.items[i]);
        driver->sources = (SourceManager){.arena = &driver->input_arena};
        if (!driver->explanation) /* which points into the IR */
            arena_release(&driver->input_arena);
    }
    return succeeded;
}

static bool link_and_run(Driver *driver)
{
    const char *first = driver->options.inputs.items[0].path;
    const char *program = driver->options.output ? driver->options.output : scratch_path(driver, first, "");
    if (program && link_program(driver, program))
        run_program(driver, program, renamed(&driver->arena, first, ""));
    return false;
}

static bool print_explanation(Driver *driver)
{
    FILE *stream = open_output(driver, "-");
    if (driver->options.explain != EXPLAIN_JSON)
        explanation_print_text(driver->explanation, driver->options.explain == EXPLAIN_ALL, stream);
    else
        explanation_print_json(driver->explanation, stream);
    return close_output(driver, stream);
}

static bool build(Driver *driver)
{
    const Options *options = &driver->options;
    driver->explanation = options->explain ? explanation_new(&driver->arena) : NULL;
    if (!inputs_exist(driver) || !compile_all(driver))
        return false;
    if (options->explain && !print_explanation(driver))
        return false;
    if (options->goal == GOAL_RUN)
        return link_and_run(driver);
    return options->goal != GOAL_LINK || link_program(driver, options->output ? options->output : "a.out");
}

static bool reach_goal(Driver *driver)
{
    switch (driver->options.goal) {
    case GOAL_HELP:
        print_help(stdout);
        return true;
    case GOAL_VERSION:
        printf("situ %s (LLVM %s)\n", SITU_VERSION, lower_llvm_version());
        puts("Takes the place of GNU Fortran " GNU_VERSION " in builds."); /* Meson looks for that name */
        return true;
    case GOAL_VERSION_NUMBER:
        puts(SITU_VERSION);
        return true;
    case GOAL_QUERY:
        return answer_query(driver);
    default:
        return build(driver);
    }
}

static void *work(void *driver)
{
    exit(reach_goal(driver) ? EXIT_SUCCESS : EXIT_FAILURE);
}

static void clear_on_exit(int status, void *workspace)
{
    (void)status;
    workspace_clear(workspace);
}

/* A signal that the parent ignores, as nohup does, stays ignored. */
static sigset_t block_ending_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    for (int i = 0; i < COUNT_OF(ENDING_SIGNALS); i++) {
        struct sigaction action;
        if (sigaction(ENDING_SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, ENDING_SIGNALS[i]);
    }
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signals;
}

static void supervise(Driver *driver)
{
    signal(SIGCHLD, SIG_DFL); /* if it were ignored, the status of a tool would be lost */
    sigset_t signals = block_ending_signals();
    on_exit(clear_on_exit, &driver->workspace);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_t worker;
    int failure = pthread_create(&worker, &attributes, work, driver);
    if (failure) {
        diag_error(&driver->diags, (SourceRange){0}, "cannot reserve a stack of %d MB: %s", STACK_BYTES >> 20,
                   strerror(failure));
        exit(EXIT_FAILURE);
    }
    int received = 0;
    sigwait(&signals, &received);
    workspace_clear(&driver->workspace);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    raise(received);
}

static bool terminal_takes_colour(void)
{
    const char *terminal = getenv("TERM"), *no_colour = getenv("NO_COLOR");
    return isatty(STDERR_FILENO) && !(terminal && !strcmp(terminal, "dumb")) && !(no_colour && *no_colour);
}

int main(int count, char **words)
{
    Driver driver = {
        .sources = {.arena = &driver.input_arena},
        .diags = {.sources = &driver.sources, .stream = stderr, .colour = terminal_takes_colour()},
    };
    if (!parse_options(&driver.options, &driver.arena, &driver.diags, words + (count > 0)))
        exit(EXIT_FAILURE);
    if (driver.options.colour != AUTOMATIC)
        driver.diags.colour = driver.options.colour == FORCED_ON;
    driver.diags.most_errors = driver.options.most_errors;
    driver.diags.warnings = driver.options.warnings;
    driver.diags.hide_warnings = driver.options.hide_warnings;
    driver.diags.warnings_are_errors = driver.options.warnings_are_errors;
    supervise(&driver);
    return EXIT_FAILURE;
}
