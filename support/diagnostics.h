/* Messages to the programmer: `file:line:column: error: ...`, the source line, and a caret under the range. */
#pragma once

#include "support/source.h"
#include "support/warnings.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    SourceManager *sources;
    FILE *stream;
    bool colour;
    bool hide_warnings, warnings_are_errors;
    bool errors_are_notes; /* while a check is repeated only to explain an earlier error */
    bool hides_all;        /* while anything may follow from an earlier error; errors are still counted */
    WarningOptions warnings;
    int most_errors; /* that are shown, or 0 for the default */
    int error_count, errors_not_hidden;
    int fatal_warning_count; /* among the errors; they leave the program fit for further checks */
    bool last_was_hidden;    /* its notes are hidden too */
} Diagnostics;

#define DIAG_FORMAT __attribute__((format(printf, 3, 4)))

/* A zeroed range gives `situ: error: ...`. */
void diag_error(Diagnostics *diags, SourceRange range, const char *format, ...) DIAG_FORMAT;
void diag_warning(Diagnostics *diags, SourceRange range, const char *format, ...) DIAG_FORMAT;
void diag_note(Diagnostics *diags, SourceRange range, const char *format, ...) DIAG_FORMAT;

/* A warning that has an option, and is given only if that asks for it. */
void diag_warn(Diagnostics *diags, Warning warning, SourceRange range, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
bool diag_wants(const Diagnostics *diags, Warning warning);

/* An error that refuses valid Fortran by name: "not supported: FEATURE". */
void diag_unsupported(Diagnostics *diags, SourceRange range, const char *feature);

/* A fault in situ itself. Ends the process. */
_Noreturn void internal_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
