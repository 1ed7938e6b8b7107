/* What the command line tells the frontend. */
#pragma once

#include "support/vector.h"

#include <stdbool.h>

/* Lines of fixed form with a D in column 1. */
typedef enum { D_LINES_REFUSED, D_LINES_AS_CODE, D_LINES_AS_COMMENTS } DebugLines;

enum { EVERY_COLUMN = -1 };

typedef struct {
    StringList include_directories; /* for INCLUDE */
    const char *module_directory;   /* -J: where .mod files are written */
    StringList module_path;         /* where they are sought; in both, NULL is the working directory */
    _Atomic(const char *) *draft;   /* if not NULL, names a .mod file's draft while there is one, for clean-up */
    bool fixed_form;
    int last_column;        /* that fixed form reads: 0 for the standard's 72, or EVERY_COLUMN */
    bool keeps_lines_short; /* a string that is continued in fixed form is not padded to that column */
    DebugLines d_lines;
    bool default_real_8, default_double_8, default_integer_8;
    bool implicit_none;
    bool allow_argument_mismatch;
    bool backslash_escapes;
    bool check_bounds, check_all;
    bool strict_floating_point;
    bool debug_info;
    unsigned float_traps;     /* from bit 0, as in libgfortran: invalid, denormal, zero, overflow, underflow, inexact */
    bool shares_bodies;       /* small procedures are written to module files, and read from them, for inlining */
    const char *code_options; /* spells every option that changes what a procedure's code does */
} FrontendOptions;
