/* The passes. passes.def lists them, in the order in which they run. */
#pragma once

#include "ir/ir.h"

typedef enum { TEMPORARIES_ALWAYS, TEMPORARIES_OVERLAP, TEMPORARIES_MINIMAL } TemporaryPolicy;

typedef struct {
    int optimization_level;
    TemporaryPolicy temporaries;
    bool strict_floating_point;
    bool debug_info;
    bool explain;       /* remarks will be read, so witnesses are worth finding */
    bool statistics;    /* -fstats */
    bool parallel;      /* -fparallel */
    bool external_blas; /* -fexternal-blas */
    bool traps;         /* -ffpe-trap: a floating-point op must not run where the program would not run it */
    bool whole_program; /* nothing outside this module refers to any symbol in it but `main` */
    int64_t stack_buffer_limit;
} IrPassOptions;

enum { DEFAULT_STACK_BUFFER_LIMIT = 64 * 1024 };

typedef enum {
    RUN_ALWAYS,     /* lowering depends on it */
    RUN_BY_DEFAULT, /* at every level */
    RUN_OPTIMIZED,  /* from -O1 */
    RUN_MINIMAL,    /* from -O1, under -ftemporaries=minimal */
} PassCondition;

#define PASS(name, function, condition) void function(IrModule *module, const IrPassOptions *options);
#include "ir/passes/passes.def"
#undef PASS
