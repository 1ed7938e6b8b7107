/* Reads the command line through the table of options, then settles what depends on several of them. */
#include "driver/option_table.h"
#include "driver/response_files.h"
#include "support/text.h"

#include <limits.h>
#include <string.h>

enum { LEVEL_NOT_GIVEN = -1, LEVEL_OF_RUN = 2, LEVEL_OF_INLINING_ACROSS_FILES = 2 };

static const struct {
    const char *suffixes; /* each between dots */
    Input input;
} FILE_TYPES[] = {
    {".f90.f95.f03.f08.f18.", {.kind = INPUT_FORTRAN}},
    {".F90.F95.F03.F08.F18.", {.kind = INPUT_FORTRAN, .needs_preprocessing = true}},
    {".f.for.ftn.f77.", {.kind = INPUT_FORTRAN, .is_fixed_form = true}},
    {".F.FOR.FTN.F77.fpp.FPP.", {.kind = INPUT_FORTRAN, .is_fixed_form = true, .needs_preprocessing = true}},
    {".sir.", {.kind = INPUT_IR}},
    {".c.s.S.", {.kind = INPUT_C}},
};

static Input classify_file(const Options *options, Arena *arena, const char *path)
{
    bool is_fortran = options->any_name_is_fortran || !strcmp(path, "-");
    Input input = {.kind = is_fortran ? INPUT_FORTRAN : INPUT_LINKER_FILE};
    const char *suffix = strrchr(path, '.');
    for (int i = 0; suffix && i < COUNT_OF(FILE_TYPES); i++)
        if (strstr(FILE_TYPES[i].suffixes, arena_format(arena, "%s.", suffix)))
            input = FILE_TYPES[i].input;
    input.path = path;
    return input;
}

/* Returns how many words the option takes. */
static int apply_option(OptionUse use, char **words)
{
    use.row = find_option(words[0]);
    if (!use.row) {
        diag_error(use.diags, (SourceRange){0}, "unknown option '%s'; see 'situ --help'", words[0]);
        return 1;
    }
    use.value = words[0] + strlen(use.row->spelling);
    bool takes_next = use.row->form == FORM_SEPARATE || (use.row->form == FORM_EITHER && !*use.value);
    if (takes_next && !words[1]) {
        diag_error(use.diags, (SourceRange){0}, "'%s' needs a value", words[0]);
        return 1;
    }
    if (takes_next)
        use.value = words[1];
    if (use.row->apply)
        use.row->apply(&use);
    return 1 + takes_next;
}

static bool overridden(bool by_name, Override override)
{
    return override == AUTOMATIC ? by_name : override == FORCED_ON;
}

static void add_semantic_options(Text *text, const FrontendOptions *options)
{
    const Presets *presets = &options->presets;
    text_add(text, " save=%d,%lld realloc=%d overflow=%d underscores=%d,%d", options->saves_locals,
             (long long)options->smallest_static_local, !options->keeps_allocations, options->integer_overflow,
             options->omits_underscore, options->adds_second_underscore);
    text_add(text, " loops=%d bits=%d recursion=%d f2c=%d widths=%d", options->check_loops, options->check_bits,
             options->check_recursion, options->calls_as_f2c, options->has_default_widths);
    text_add(text, " openmp=%d,%d", options->openmp, options->openmp_simd);
    text_add(text, " presets=%d,%d:%lld,%d:%d,%d:%d,%d", presets->real, presets->has_integer,
             (long long)presets->integer, presets->has_logical, presets->logical, presets->has_character,
             presets->character, presets->covers_components);
}

/* The level, -g and -fPIC are left out: they change how a procedure does its work, but not what it does. */
static const char *code_options(const Options *options, Arena *arena)
{
    const IrPassOptions *passes = &options->passes;
    const char *cpu = options->lower.cpu ? options->lower.cpu : "any";
    Text text = {.arena = arena};
    text_add(&text, "march=%.*s strict=%d fast=%d parentheses=%d traps=%x bounds=%d checks=%d", (int)strcspn(cpu, "\n"),
             cpu, passes->strict_floating_point, options->lower.fast_math, !options->lower.ignores_parentheses,
             options->frontend.float_traps, options->frontend.check_bounds, options->frontend.check_all);
    text_add(&text, " temporaries=%d statistics=%d parallel=%d blas=%d stack=%lld", passes->temporaries,
             passes->statistics, passes->parallel, passes->external_blas, (long long)passes->stack_buffer_limit);
    text_add(&text, " pinned=%d", passes->traps);
    add_semantic_options(&text, &options->frontend);
    for (int i = 0; i < options->disabled_passes.count; i++)
        text_add(&text, " no-%s", options->disabled_passes.items[i]);
    return text.bytes;
}

/* As in gfortran, -Ofast counts only as the last level, and any of the options that it implies overrides it. */
static void settle_arithmetic(Options *options)
{
    options->lower.fast_math =
        overridden(options->level_is_fast, options->fast_math) && !options->passes.strict_floating_point;
    options->lower.ignores_parentheses =
        options->lower.fast_math && !overridden(!options->level_is_fast, options->protects_parentheses);
}

static void settle_intrinsics(FrontendOptions *options)
{
    static const int YEARS[] = {1995, 2003, 2008, 2018, 2023, [INTRINSICS_OF_GNU] = INT_MAX};
    for (int i = 0; i < COUNT_OF(YEARS); i++)
        options->hides_intrinsics[i] =
            options->standard && options->standard < YEARS[i] && !options->has_all_intrinsics;
}

/* Since Fortran 2018 any procedure may recurse, so -fcheck=all objects only under an older standard, or if the locals
 * are saved. A thread of OpenMP may start a task in a procedure that it has suspended. */
static void settle_recursion_check(Options *options)
{
    FrontendOptions *frontend = &options->frontend;
    bool is_forbidden = (frontend->standard && frontend->standard < 2018) || frontend->saves_locals;
    frontend->check_recursion = overridden(frontend->check_all && is_forbidden, options->recursion_check) &&
                                !options->all_are_recursive && !frontend->openmp;
}

static void settle(Options *options, Arena *arena)
{
    IrPassOptions *passes = &options->passes;
    if (passes->optimization_level == LEVEL_NOT_GIVEN)
        passes->optimization_level = options->goal == GOAL_RUN ? LEVEL_OF_RUN : 0;
    if (options->goal == GOAL_RUN && !options->lower.cpu)
        options->lower.cpu = "native";
    passes->explain = options->explain || options->array_temporaries || passes->statistics;
    passes->traps = options->frontend.float_traps != 0 || options->has_signalling_nans;
    passes->exposes_ends = options->lower.checks_addresses;
    passes->makes_versions = passes->optimization_level >= 3 && !options->lower.cpu;
    passes->whole_program = options->goal >= GOAL_RUN && options->inputs.count == 1;
    settle_arithmetic(options);
    options->frontend.adds_second_underscore = overridden(options->frontend.calls_as_f2c, options->second_underscore);
    settle_intrinsics(&options->frontend);
    settle_recursion_check(options);
    options->frontend.debug_info = passes->debug_info;
    options->frontend.strict_floating_point = passes->strict_floating_point;
    options->frontend.shares_bodies = passes->optimization_level >= LEVEL_OF_INLINING_ACROSS_FILES;
    options->frontend.code_options = code_options(options, arena);
    for (int i = 0; i < options->inputs.count; i++) {
        Input *input = &options->inputs.items[i];
        input->needs_preprocessing = overridden(input->needs_preprocessing, options->preprocess);
        input->is_fixed_form = overridden(input->is_fixed_form, options->fixed_form);
        if (input->kind == INPUT_LINKER_OPTION && !strcmp(input->path, "-shared"))
            options->lower.position_independent = true;
    }
}

static bool is_linker_input(const char *option)
{
    return !strncmp(option, "-l", strlen("-l")) || !strncmp(option, "-Wl,", strlen("-Wl,"));
}

static void check_combination(const Options *options, Diagnostics *diags)
{
    int files = 0, sources = 0;
    for (int i = 0; i < options->inputs.count; i++) {
        const Input *input = &options->inputs.items[i];
        files += input->kind != INPUT_LINKER_OPTION || (options->goal == GOAL_LINK && is_linker_input(input->path));
        sources += input->kind < INPUT_LINKER_FILE;
        if (input->kind == INPUT_LINKER_FILE && options->goal < GOAL_RUN)
            diag_error(diags, (SourceRange){0},
                       "'%s' is not named like a source file (.f90, .F90); -x f95 reads it as one", input->path);
    }
    if (!files)
        diag_error(diags, (SourceRange){0}, "no input files; see 'situ --help'");
    if (options->output && sources > 1 && options->goal < GOAL_RUN && options->goal != GOAL_CHECK)
        diag_error(diags, (SourceRange){0}, "-o names one file, but each of the %d inputs has its own output", sources);
    if (options->program_arguments.count && options->goal != GOAL_RUN)
        diag_error(diags, (SourceRange){0}, "the arguments after '--' are for the program, and need --run");
}

bool parse_options(Options *options, Arena *arena, Diagnostics *diags, char **words)
{
    *options = (Options){
        .goal = GOAL_LINK,
        .passes = {.optimization_level = LEVEL_NOT_GIVEN,
                   .temporaries = TEMPORARIES_MINIMAL,
                   .stack_buffer_limit = DEFAULT_STACK_BUFFER_LIMIT},
    };
    words = expand_response_files(arena, diags, words);
    while (*words && strcmp(*words, "--") != 0) {
        if (words[0][0] == '-' && words[0][1])
            words += apply_option((OptionUse){.options = options, .arena = arena, .diags = diags}, words);
        else
            VECTOR_PUSH(arena, &options->inputs, classify_file(options, arena, *words++));
    }
    while (*words && *++words)
        VECTOR_PUSH(arena, &options->program_arguments, *words);
    if (options->verbose && !options->inputs.count)
        options->goal = GOAL_VERSION;
    settle(options, arena);
    if (options->goal >= GOAL_PREPROCESS && !diags->error_count)
        check_combination(options, diags);
    return !diags->error_count;
}
