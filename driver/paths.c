/* The names of the files that a run reads and writes, and care for those that it writes. */
#include "driver/driver.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *with_suffix(Arena *arena, const char *path, const char *suffix)
{
    const char *dot = strrchr(last_part(path), '.');
    return arena_format(arena, "%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, suffix);
}

const char *renamed(Arena *arena, const char *path, const char *suffix)
{
    return with_suffix(arena, strcmp(path, "-") ? last_part(path) : "stdin", suffix);
}

const char *directory_of(Arena *arena, const char *path)
{
    return dirname(arena_string(arena, path, strlen(path)));
}

const char *scratch_path(Driver *driver, const char *source, const char *suffix)
{
    const char *directory = workspace_directory(&driver->workspace, &driver->arena, &driver->diags);
    if (!directory)
        return NULL;
    return arena_format(&driver->arena, "%s/%d-%s", directory, ++driver->scratch_count,
                        renamed(&driver->arena, source, suffix));
}

const char *installed_path(Arena *arena, const char *relative)
{
    char program[PATH_MAX] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        internal_error("cannot find where situ is installed: /proc/self/exe: %s", strerror(errno));
    return arena_format(arena, "%s/%s", directory_of(arena, directory_of(arena, program)), relative);
}

static bool is_an_input(const Driver *driver, const char *path)
{
    struct stat output, input;
    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode))
        return false;
    for (int i = 0; i < driver->options.inputs.count; i++)
        if (stat(driver->options.inputs.items[i].path, &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino)
            return true;
    return false;
}

static void report_unwritable(Driver *driver, const char *path)
{
    diag_error(&driver->diags, (SourceRange){0}, "cannot write '%s': %s", path, strerror(errno));
}

bool begin_output(Driver *driver, const char *path)
{
    if (is_an_input(driver, path)) {
        diag_error(&driver->diags, (SourceRange){0}, "the output '%s' would overwrite an input file", path);
        return false;
    }
    if (strcmp(path, "-") != 0 && access(path, F_OK) != 0 && access(directory_of(&driver->arena, path), W_OK) != 0) {
        report_unwritable(driver, path);
        return false;
    }
    driver->workspace.unfinished_output = path;
    return true;
}

bool end_output(Driver *driver, bool was_written)
{
    if (!was_written)
        workspace_discard_output(&driver->workspace);
    driver->workspace.unfinished_output = NULL;
    return was_written;
}

FILE *open_output(Driver *driver, const char *path)
{
    if (!begin_output(driver, path))
        return NULL;
    FILE *stream = strcmp(path, "-") ? fopen(path, "w") : stdout;
    if (!stream) {
        report_unwritable(driver, path);
        driver->workspace.unfinished_output = NULL;
    }
    return stream;
}

bool close_output(Driver *driver, FILE *stream)
{
    bool was_written = !ferror(stream);
    was_written &= (stream == stdout ? fflush(stream) : fclose(stream)) == 0;
    if (!was_written && errno != EPIPE) /* a reader that has seen enough needs no message */
        report_unwritable(driver, driver->workspace.unfinished_output);
    return end_output(driver, was_written);
}
