/* From a module of IR to code: choose the processor, build LLVM IR, optimise it and emit it. */
#include "lower/vector/vector.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Support.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>
#include <stdlib.h>
#include <string.h>

static const char target_triple[] = "x86_64-unknown-linux-gnu";

const char *lower_llvm_version(void)
{
    return LLVM_VERSION_STRING;
}

/* ---- The processor */

bool is_among(const char *name, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

static const char *take_message(Lowering *l, char *message)
{
    const char *copy = arena_string(l->arena, message, strlen(message));
    LLVMDisposeMessage(message);
    return copy;
}

/* The small model reaches only 2 GB of code and data together. */
static LLVMCodeModel code_model(const IrModule *module)
{
    int64_t data_size = 0;
    for (int i = 0; i < module->globals.count && data_size < INT32_MAX; i++)
        data_size += module->globals.items[i]->size;
    return data_size > INT32_MAX / 2 ? LLVMCodeModelMedium : LLVMCodeModelSmall;
}

/* NULL after reporting an error. */
static LLVMTargetMachineRef create_machine(Lowering *l, Diagnostics *diags)
{
    static const LLVMCodeGenOptLevel levels[] = {LLVMCodeGenLevelNone, LLVMCodeGenLevelLess, LLVMCodeGenLevelDefault,
                                                 LLVMCodeGenLevelAggressive};
    const char *cpu = l->options->cpu ? l->options->cpu : "x86-64", *features = "";
    if (strcmp(cpu, "native") == 0) {
        cpu = take_message(l, LLVMGetHostCPUName());
        features = take_message(l, LLVMGetHostCPUFeatures());
    } else if (!is_known_processor(cpu)) {
        diag_error(diags, (SourceRange){0}, "unknown processor '%s' for -march", cpu);
        return NULL;
    }
    if (has_slow_gathers(l->options->cpu))
        features = arena_format(l->arena, "+prefer-no-gather,+prefer-no-scatter,%s", features);
    l->has_avx2 = lower_target(l->options->cpu).vector_bytes > BASELINE_TARGET.vector_bytes;
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
    LLVMTargetRef target = NULL;
    char *message = NULL;
    if (LLVMGetTargetFromTriple(target_triple, &target, &message))
        internal_error("%s", message);
    int level = l->optimizes && !needs_simple_code_generator(l->source) ? l->passes->optimization_level : 0;
    return LLVMCreateTargetMachine(target, target_triple, cpu, features, levels[level], LLVMRelocPIC,
                                   l->options->has_large_data ? LLVMCodeModelMedium : code_model(l->source));
}

/* ---- The module */

static void begin_module(Lowering *l, LLVMTargetMachineRef machine)
{
    l->context = LLVMContextCreate();
    LLVMContextSetDiscardValueNames(l->context, true);
    l->module = LLVMModuleCreateWithNameInContext(source_path(l, NULL), l->context);
    l->builder = LLVMCreateBuilderInContext(l->context);
    l->entry_builder = LLVMCreateBuilderInContext(l->context);
    l->i1 = LLVMInt1TypeInContext(l->context);
    l->i8 = LLVMInt8TypeInContext(l->context);
    l->i32 = LLVMInt32TypeInContext(l->context);
    l->i64 = LLVMInt64TypeInContext(l->context);
    l->ptr = LLVMPointerTypeInContext(l->context, 0);
    l->void_type = LLVMVoidTypeInContext(l->context);
    l->values = ARENA_ARRAY(l->arena, Parts, l->source->value_count + 1);

    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
    LLVMSetTarget(l->module, target_triple);
    LLVMSetModuleDataLayout(l->module, layout);
    LLVMDisposeTargetData(layout);
}

static void call_profiler(Lowering *l)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(l->module); function; function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        set_attribute(l, function, "instrument-function-entry-inlined", "mcount");
        set_attribute(l, function, "frame-pointer", "all");
    }
}

static void verify_module(Lowering *l)
{
    char *message = NULL;
    if (LLVMVerifyModule(l->module, LLVMReturnStatusAction, &message))
        internal_error("lowering made invalid LLVM IR: %s", message);
    LLVMDisposeMessage(message);
}

static void tune_optimizer(const Lowering *l)
{
    const char *const options[] = {
        "situ",
        "-hoist-runtime-checks=false",    /* widened to the whole outer loop, two columns of one array always overlap */
        "-unroll-runtime=false",          /* the vectoriser already interleaves, and this would only add code */
        "-unroll-allow-partial=false",    /* likewise */
        "-unroll-full-max-count=32",      /* a longer loop is better as vector code */
        "-disable-post-ra",               /* quadratic in a block's length, and the processor schedules anyway */
        "-enable-load-in-loop-pre=false", /* a stencil's neighbours would become recurrences, which do not vectorise */
        "-disable-loop-idiom-memcpy",     /* on rows that are in the cache, memcpy can be several times slower */
        "-force-ordered-reductions", /* a DO loop's sum is added up in order, and the rest of the loop is vector code */
        has_many_loops(l->source) ? "-disable-lsr=true" : "-disable-lsr=false",
        /* Two reals would share a register with lanes that hold anything, and those trap too. */
        l->passes->traps ? "-slp-threshold=1000000" : "-slp-threshold=0",
    };
    LLVMParseCommandLineOptions(COUNT_OF(options), options, "");
}

static void run_llvm_passes(Lowering *l, LLVMTargetMachineRef machine, const char *passes,
                            LLVMPassBuilderOptionsRef options)
{
    LLVMErrorRef error = LLVMRunPasses(l->module, passes, machine, options);
    if (error)
        internal_error("%s", LLVMGetErrorMessage(error));
    LLVMDisposePassBuilderOptions(options);
}

/* Before optimisation, which then reads no further than the program does. */
static void ask_for_address_checks(Lowering *l)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(l->module); function; function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        mark_with(l, function, FUNCTION_INDEX, "sanitize_address", 0);
        set_attribute(l, function, "frame-pointer", "all");
    }
}

static void guard_stack(Lowering *l)
{
    static const char *const PROTECTORS[] = {
        [PROTECTS_BUFFERS] = "ssp", [PROTECTS_ARRAYS] = "sspstrong", [PROTECTS_ALL] = "sspreq"};
    for (LLVMValueRef function = LLVMGetFirstFunction(l->module); function; function = LLVMGetNextFunction(function)) {
        if (l->options->stack_protector && !LLVMIsDeclaration(function))
            mark_with(l, function, FUNCTION_INDEX, PROTECTORS[l->options->stack_protector], 0);
        if (l->options->probes_stack && !LLVMIsDeclaration(function))
            set_attribute(l, function, "probe-stack", "inline-asm");
    }
}

static void optimize_module(Lowering *l, LLVMTargetMachineRef machine)
{
    tune_optimizer(l);
    int level = l->passes->optimization_level;
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMPassBuilderOptionsSetLoopVectorization(options, level >= 2);
    LLVMPassBuilderOptionsSetLoopInterleaving(options, level >= 2);
    LLVMPassBuilderOptionsSetSLPVectorization(options, level >= 2);
    LLVMPassBuilderOptionsSetCallGraphProfile(options, false);
    run_llvm_passes(l, machine, arena_format(l->arena, "default<O%d>", level), options);
    if (l->options->output != OUTPUT_LLVM)
        hurry_plain_versions(l);
    if (has_slow_masked_stores(l->options->cpu) && avoid_masked_stores(l))
        run_llvm_passes(l, machine, "always-inline", LLVMCreatePassBuilderOptions());
    align_frames_for_spills(l);
}

static LoweredCode keep_code(const Lowering *l, const char *bytes, size_t size)
{
    return (LoweredCode){arena_copy(l->source->arena, bytes, size), size};
}

static LoweredCode emit_module(Lowering *l, LLVMTargetMachineRef machine)
{
    if (l->options->output == OUTPUT_LLVM) {
        char *text = LLVMPrintModuleToString(l->module);
        LoweredCode code = keep_code(l, text, strlen(text));
        LLVMDisposeMessage(text);
        return code;
    }
    LLVMCodeGenFileType kind = l->options->output == OUTPUT_OBJECT ? LLVMObjectFile : LLVMAssemblyFile;
    LLVMMemoryBufferRef buffer = NULL;
    char *message = NULL;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, l->module, kind, &message, &buffer))
        internal_error("%s", message);
    LoweredCode code = keep_code(l, LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    LLVMDisposeMemoryBuffer(buffer);
    return code;
}

LoweredCode lower_module(const IrModule *module, const IrPassOptions *passes, const LowerOptions *options,
                         Diagnostics *diags)
{
    Arena arena = {0};
    Lowering l = {
        .arena = &arena,
        .source = module,
        .passes = passes,
        .options = options,
        .optimizes = passes->optimization_level > 0,
    };
    LLVMTargetMachineRef machine = create_machine(&l, diags);
    if (!machine) {
        arena_release(&arena);
        return (LoweredCode){0};
    }
    begin_module(&l, machine);
    begin_debug_info(&l);
    lower_symbols(&l);
    if (options->calls_profiler)
        call_profiler(&l);
    if (options->checks_addresses)
        ask_for_address_checks(&l);
    guard_stack(&l);
    end_debug_info(&l);
    if (getenv("SITU_VERIFY"))
        verify_module(&l);
    if (l.optimizes)
        optimize_module(&l, machine);
    if (options->checks_addresses)
        run_llvm_passes(&l, machine, "asan", LLVMCreatePassBuilderOptions());
    LoweredCode code = emit_module(&l, machine);

    LLVMDisposeBuilder(l.builder);
    LLVMDisposeBuilder(l.entry_builder);
    LLVMContextDispose(l.context);
    LLVMDisposeTargetMachine(machine);
    arena_release(&arena);
    return code;
}
