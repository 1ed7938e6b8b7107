/* IR to LLVM IR, assembly or an object file. Needs the passes that passes.def marks RUN_ALWAYS. */
#pragma once

#include "ir/passes/passes.h"
#include "support/diagnostics.h"

typedef enum { OUTPUT_OBJECT, OUTPUT_ASSEMBLY, OUTPUT_LLVM } LowerOutput;

typedef enum { PROTECTS_NOTHING, PROTECTS_BUFFERS, PROTECTS_ARRAYS, PROTECTS_ALL } StackProtector;

typedef struct {
    LowerOutput output;        /* LLVM IR is written after LLVM's own optimisation */
    const char *cpu;           /* from -march: a name, "native", or NULL for any x86-64 */
    bool position_independent; /* -fPIC; code is always fit for a position-independent executable */
    bool fast_math, ignores_parentheses;
    bool has_large_data;   /* -mcmodel=medium */
    bool calls_profiler;   /* -pg */
    bool checks_addresses; /* -fsanitize=address */
    bool probes_stack;     /* -fstack-clash-protection */
    StackProtector stack_protector;
} LowerOptions;

typedef struct {
    const char *bytes; /* in the module's arena; NULL after reporting an error */
    size_t size;
} LoweredCode;

/* Programs link with libsitu.a, libgfortran.so.5 and -lm. */
LoweredCode lower_module(const IrModule *module, const IrPassOptions *passes, const LowerOptions *options,
                         Diagnostics *diags);

/* For a value of LowerOptions.cpu. An unknown name gives the baseline. */
IrTarget lower_target(const char *cpu);
bool has_slow_masked_stores(const char *cpu);
bool has_slow_gathers(const char *cpu); /* LLVM takes those of AVX-512 to be fast everywhere */
bool is_known_processor(const char *name);

const char *lower_llvm_version(void);
