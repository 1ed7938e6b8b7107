/* What the fuzz targets share: the state of one compilation, and the way from Fortran text to verified IR. */
#pragma once

#include "frontend/options.h"
#include "ir/ir.h"
#include "support/diagnostics.h"

typedef struct {
    Arena arena;
    SourceManager sources;
    Diagnostics diags;
    char *messages;
    size_t messages_size;
} Trial;

/* Each target defines this; libFuzzer chooses its name. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size); // NOLINT(readability-identifier-naming)

void trial_begin(Trial *trial);
void trial_end(Trial *trial);

SourceFile *trial_add_file(Trial *trial, const char *path, const void *bytes, size_t size);

bool trial_save(const char *path, const uint8_t *bytes, size_t size);

/* Unless the condition holds, shows the messages so far and aborts, so that the input is kept. */
void trial_require(Trial *trial, bool condition, const char *fault);

/* Any error may be reported, but a program that gets none must give valid IR. */
void trial_compile(Trial *trial, const FrontendOptions *options, SourceFile *file);
