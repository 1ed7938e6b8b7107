/* The passes. passes.def lists them, in the order in which they run. */
#pragma once

#include "ir/ir.h"

typedef enum { TEMPORARIES_ALWAYS, TEMPORARIES_OVERLAP, TEMPORARIES_MINIMAL } TemporaryPolicy;

typedef struct {
    int optimization_level;
    TemporaryPolicy temporaries;
    bool strict_floating_point;
    bool debug_info;
    bool explain;        /* remarks will be read, so witnesses are worth finding */
    bool statistics;     /* -fstats */
    bool parallel;       /* -fparallel */
    bool external_blas;  /* -fexternal-blas */
    bool traps;          /* -ffpe-trap: a floating-point op must not run where the program would not run it */
    bool whole_program;  /* nothing outside this module refers to any symbol in it but `main` */
    bool makes_versions; /* functions with loops are lowered for AVX2, and plainly for older processors */
    bool exposes_ends;   /* -fsanitize=address: no buffer may lie in an area that is larger than it */
    int64_t stack_buffer_limit;
} IrPassOptions;

static inline bool shares_loops_out(const IrFunction *function, const IrPassOptions *options)
{
    return options->parallel || function->flags & IR_FLAG(WORKSHARE);
}

enum { DEFAULT_STACK_BUFFER_LIMIT = 64 * 1024 };

typedef enum {
    RUN_ALWAYS = 1 << 0, /* lowering depends on it */
    IF_MINIMAL = 1 << 1, /* -ftemporaries=minimal. Like the level, this does not bind --passes */
    IF_PARALLEL = 1 << 2,
    IF_NO_TRAPS = 1 << 3,
    IF_RELAXED = 1 << 4, /* not -ffp-model=strict */
    IF_ORDERED = 1 << 5, /* not -ffast-math, under which LLVM regroups the sums of DO loops */
} PassCondition;

/* The traits of the ops that a pass must not meet. */
typedef enum {
    NEEDS_ANY_IR = 0,
    NEEDS_UNPLACED = IR_POOLS | IR_PLACES,
    NEEDS_LOOPS = IR_ON_ARRAY_VALUES | NEEDS_UNPLACED,
    NEEDS_UNFREED_LOOPS = IR_ON_ARRAY_VALUES | IR_PLACES,
} PassRequirement;

typedef void ModulePass(IrModule *module, const IrPassOptions *options);

/* These return whether the function should be simplified. A loop pass is given each `do` that is not cold, inner ones
 * first. It may erase the loop, but no loop around it or before it. */
typedef bool FunctionPass(Arena *scratch, IrFunction *function, const IrPassOptions *options);
typedef bool LoopPass(Arena *scratch, IrOp *loop);

#define MODULE_PASS(name, function, ...) ModulePass function;
#define FUNCTION_PASS(name, function, ...) FunctionPass function;
#define LOOP_PASS(name, function, ...) LoopPass function;
#include "ir/passes/passes.def"
