/* Keeps track of scratch files, unfinished output and running tools, and cleans up after them. */
#include "driver/workspace.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

const char *workspace_directory(Workspace *workspace, Arena *arena, Diagnostics *diags)
{
    if (workspace->directory)
        return workspace->directory;
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : P_tmpdir;
    workspace->directory = mkdtemp(arena_format(arena, "%s/situ-XXXXXX", parent));
    if (!workspace->directory)
        diag_error(diags, (SourceRange){0}, "cannot make a scratch directory in '%s': %s", parent, strerror(errno));
    return workspace->directory;
}

/* Only a regular file is removed: the output may be /dev/null. */
void workspace_discard_output(Workspace *workspace)
{
    const char *path = atomic_exchange(&workspace->unfinished_output, NULL);
    struct stat status;
    if (path && strcmp(path, "-") != 0 && lstat(path, &status) == 0 && S_ISREG(status.st_mode))
        unlink(path);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)status, (void)type, (void)position;
    return remove(path);
}

void workspace_clear(Workspace *workspace)
{
    pid_t tool = atomic_exchange(&workspace->tool, 0);
    if (tool && kill(tool, SIGTERM) == 0)
        waitpid(tool, NULL, 0);
    workspace_discard_output(workspace);
    const char *directory = workspace->directory;
    if (directory)
        nftw(directory, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
}
