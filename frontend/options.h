/* What the command line tells the frontend. */
#pragma once

#include "support/vector.h"

#include <stdbool.h>

typedef struct {
    StringList include_directories; /* for INCLUDE and for .mod files */
    const char *module_directory;   /* -J: where .mod files are written, and also sought */
    bool default_real_8, default_double_8, default_integer_8;
    bool implicit_none;
    bool allow_argument_mismatch;
    bool backslash_escapes;
    bool check_bounds, check_all;
    bool strict_floating_point;
    bool import_bodies; /* procedures from .mod files are compiled too, for inlining */
} FrontendOptions;
