/* One run of the compiler, and the steps that it takes. Those that return bool report why they fail. */
#pragma once

#include "driver/options.h"
#include "driver/workspace.h"
#include "ir/explain/explain.h"

typedef struct {
    Arena arena;
    Arena input_arena;     /* for the text, trees and IR of one input */
    SourceManager sources; /* of that input */
    Diagnostics diags;
    Options options;
    Workspace workspace;
    Explanation *explanation; /* under --explain */
    int scratch_count;
} Driver;

/* compile.c: takes a source file as far as the goal. */
bool compile_input(Driver *driver, Input *input);

/* tools.c: the system's programs. */
bool preprocess(Driver *driver, const char *source, const char *output);
bool compile_c(Driver *driver, const char *source, const char *output);
bool link_program(Driver *driver, const char *output);
bool answer_query(Driver *driver);
/* Becomes the program, so returns only on failure. */
void run_program(Driver *driver, const char *path, const char *name);

/* paths.c */
/* The last part of a path, with another suffix. */
const char *renamed(Arena *arena, const char *path, const char *suffix);
const char *with_suffix(Arena *arena, const char *path, const char *suffix);
const char *directory_of(Arena *arena, const char *path);
/* A new name in the workspace, or NULL after reporting an error. */
const char *scratch_path(Driver *driver, const char *source, const char *suffix);
/* A file that comes with the compiler: `lib/libsitu.a`. */
const char *installed_path(Arena *arena, const char *relative);
/* Between these two calls, the output is removed if the run ends. It is also removed if it was not written. */
bool begin_output(Driver *driver, const char *path);
bool end_output(Driver *driver, bool was_written);
/* The same for text. The path "-" is standard output. */
FILE *open_output(Driver *driver, const char *path);
bool close_output(Driver *driver, FILE *stream);
