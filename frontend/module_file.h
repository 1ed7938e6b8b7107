/* NAME.mod: a version line, then the module's own statements, read back by the same parser. */
#pragma once

#include "frontend/syntax/parse.h"

/* Where the module is written. */
const char *module_file_path(Arena *arena, const FrontendOptions *options, const char *module);

/* Writes the file unless it already has this content. */
void module_file_write(Arena *arena, Diagnostics *diags, const FrontendOptions *options, const SyntaxStmt *module);

typedef struct {
    SyntaxStmt *module;      /* NULL if there is no such file, or after an error */
    const char *path;        /* NULL if not found. If found without a module, the reason has been reported */
    FrontendOptions options; /* with the default kinds and implicit typing that it was compiled with */
} ModuleFile;

ModuleFile module_file_read(Arena *arena, Diagnostics *diags, const FrontendOptions *options, SyntaxName name);
