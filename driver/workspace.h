/* What a run must not leave behind, however it ends: scratch files, a half-written output, a running tool. */
#pragma once

#include "support/diagnostics.h"

#include <stdatomic.h>
#include <sys/types.h>

/* The fields are atomic because the thread that waits for signals reads them. */
typedef struct {
    _Atomic(const char *) directory;         /* made when first needed */
    _Atomic(const char *) unfinished_output; /* set while the file is being written */
    _Atomic pid_t tool;
} Workspace;

/* NULL after reporting an error. */
const char *workspace_directory(Workspace *workspace, Arena *arena, Diagnostics *diags);

void workspace_discard_output(Workspace *workspace);
void workspace_clear(Workspace *workspace);
