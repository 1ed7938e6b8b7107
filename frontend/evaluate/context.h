/* The context in which expressions are built, folded and checked. */
#pragma once

#include "frontend/options.h"
#include "frontend/tree/expr.h"
#include "support/diagnostics.h"

typedef struct Sema {
    Arena *arena;
    Diagnostics *diags;
    const FrontendOptions *options;
    Scope *scope;                                                       /* the innermost */
    int default_integer_kind, default_real_kind, double_precision_kind; /* default logical is as wide as integer */
    bool needs_constant;      /* so constructors and intrinsics are folded even when they are large */
    const char *pure_context; /* "a pure procedure", "FORALL"...: where only pure procedures may be called; or NULL */
    int64_t *folded_elements; /* of large constants, in the whole file; folding keeps them within a limit */
    struct FileState *file;   /* the names of the file, which only frontend/semantics can see */
    struct Region *region;    /* the innermost construct of OpenMP, likewise; or NULL */
} Sema;
