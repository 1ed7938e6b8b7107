/* The processors that -march can name. LLVM cannot be asked which names it knows, nor what they have, and ends the
 * process on a wrong one. */
#include "lower/lowering.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <string.h>

enum { KIB = 1024, MOST_NAMES = 18 };

/* Vectors count as wider than 16 bytes only with AVX2 and FMA, and are as wide as LLVM prefers to make them. */
static const struct {
    IrTarget target;
    const char *names[MOST_NAMES];
} processors[] = {
    {{16, 16 * KIB}, {"nocona", "bdver1", "bdver2", "bdver3"}},
    {{16, 24 * KIB}, {"silvermont", "goldmont", "goldmont-plus"}},
    {{16, 32 * KIB},
     {"x86-64", "x86-64-v2", "core2", "nehalem", "westmere", "sandybridge", "ivybridge", "tremont", "btver1", "btver2",
      "corei7", "corei7-avx", "core-avx-i"}},
    {{16, 64 * KIB}, {"k8", "opteron", "amdfam10"}},
    {{32, 32 * KIB},
     {"x86-64-v3", "x86-64-v4", "haswell", "core-avx2", "broadwell", "skylake", "skylake-avx512", "cascadelake",
      "cooperlake", "cannonlake", "sierraforest", "bdver4", "znver1", "znver2", "znver3"}},
    {{32, 48 * KIB},
     {"tigerlake", "rocketlake", "icelake-client", "icelake-server", "sapphirerapids", "emeraldrapids", "alderlake",
      "raptorlake", "meteorlake", "arrowlake", "lunarlake", "graniterapids"}},
    {{64, 32 * KIB}, {"znver4"}},
    {{64, 48 * KIB}, {"znver5"}},
};

static const IrTarget *find_processor(const char *name)
{
    for (int i = 0; i < COUNT_OF(processors); i++)
        for (int j = 0; j < MOST_NAMES && processors[i].names[j]; j++)
            if (!strcmp(name, processors[i].names[j]))
                return &processors[i].target;
    return NULL;
}

bool is_known_processor(const char *name)
{
    return find_processor(name) != NULL;
}

static IrTarget named_target(const char *name)
{
    const IrTarget *known = name ? find_processor(name) : NULL;
    return known ? *known : BASELINE_TARGET;
}

/* The host may be newer than the table, or have had features taken away. */
static IrTarget host_target(void)
{
    enum { AVX2_BYTES = 32 };
    char *name = LLVMGetHostCPUName(), *features = LLVMGetHostCPUFeatures();
    IrTarget target = named_target(name);
    if (!strstr(features, "+avx2") || !strstr(features, "+fma"))
        target.vector_bytes = BASELINE_TARGET.vector_bytes;
    else if (target.vector_bytes < AVX2_BYTES || !strstr(features, "+avx512dq"))
        target.vector_bytes = AVX2_BYTES;
    LLVMDisposeMessage(name);
    LLVMDisposeMessage(features);
    return target;
}

static bool is_one_of(const char *cpu, const char *const *names, int count)
{
    char *host = LLVMGetHostCPUName();
    bool is_listed = cpu && is_among(strcmp(cpu, "native") ? cpu : host, names, count);
    LLVMDisposeMessage(host);
    return is_listed;
}

bool has_slow_masked_stores(const char *cpu)
{
    static const char *const names[] = {"btver2", "bdver1", "bdver2", "bdver3", "bdver4", "znver1", "znver2", "znver3"};
    return is_one_of(cpu, names, COUNT_OF(names));
}

bool has_slow_gathers(const char *cpu)
{
    static const char *const names[] = {"znver4", "znver5"};
    return is_one_of(cpu, names, COUNT_OF(names));
}

IrTarget lower_target(const char *cpu)
{
    return cpu && !strcmp(cpu, "native") ? host_target() : named_target(cpu);
}
