/* The table of options, the actions of its rows, and the text of --help. */
#include "driver/option_table.h"

#include "driver/dependencies.h"
#include "driver/pipeline.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { HIGHEST_LEVEL = 3, USAGE_WIDTH = 30 };

static void *field_of(const OptionUse *use)
{
    return (char *)use->options + use->row->field;
}

static void reject_value(const OptionUse *use, const char *choices)
{
    diag_error(use->diags, (SourceRange){0}, "'%s' takes %s, not '%s'", use->row->spelling, choices, use->value);
}

/* The index of a word among others that are separated by '|', or -1 after reporting it. */
static int choose(const OptionUse *use, const char *word, const char *choices)
{
    char *rest = arena_format(use->arena, "%s", choices);
    for (int index = 0; rest; index++)
        if (!strcmp(strsep(&rest, "|"), word))
            return index;
    reject_value(use, choices);
    return -1;
}

static StringList split_at_commas(const OptionUse *use)
{
    StringList words = {0};
    for (char *rest = arena_format(use->arena, "%s", use->value); rest && *rest;)
        VECTOR_PUSH(use->arena, &words, strsep(&rest, ","));
    return words;
}

/* ---- Actions that many rows share */

static void set_bool(const OptionUse *use)
{
    *(bool *)field_of(use) = use->row->setting;
}

static void set_int(const OptionUse *use)
{
    *(int *)field_of(use) = use->row->setting;
}

static void set_text(const OptionUse *use)
{
    *(const char **)field_of(use) = use->value;
}

static void add_text(const OptionUse *use)
{
    VECTOR_PUSH(use->arena, (StringList *)field_of(use), use->value);
}

static void lower_goal(Options *options, Goal goal)
{
    options->goal = goal < options->goal ? goal : options->goal;
}

static void set_goal(const OptionUse *use)
{
    lower_goal(use->options, use->row->setting);
}

static const char *whole_option(const OptionUse *use)
{
    return arena_format(use->arena, "%s%s", use->row->spelling, use->value);
}

static void to_preprocessor(const OptionUse *use)
{
    VECTOR_PUSH(use->arena, &use->options->preprocessor_arguments, whole_option(use));
}

static void add_linker_option(const OptionUse *use, const char *word)
{
    VECTOR_PUSH(use->arena, &use->options->inputs, (Input){.kind = INPUT_LINKER_OPTION, .path = word});
}

static void to_linker(const OptionUse *use)
{
    if (use->row->form == FORM_SEPARATE)
        add_linker_option(use, use->row->spelling);
    add_linker_option(use, use->row->form == FORM_SEPARATE ? use->value : whole_option(use));
}

static void refuse(const OptionUse *use)
{
    diag_unsupported(use->diags, (SourceRange){0}, arena_format(use->arena, "the option '%s'", whole_option(use)));
}

static void warn_of_no_effect(const OptionUse *use)
{
    fprintf(use->diags->stream, "situ: warning: '%s' has no effect\n", whole_option(use));
}

static void add_pass_names(const OptionUse *use)
{
    StringList names = split_at_commas(use);
    for (int i = 0; i < names.count; i++) {
        if (!is_pass(names.items[i]))
            diag_error(use->diags, (SourceRange){0}, "there is no pass '%s'; the passes are %s", names.items[i],
                       list_passes(use->arena));
        VECTOR_PUSH(use->arena, (StringList *)field_of(use), names.items[i]);
    }
}

/* ---- Actions of single options */

static void set_level(const OptionUse *use)
{
    static const int LEVELS[] = {1, 1, 2, 2, HIGHEST_LEVEL};
    long level = strtol(use->value, NULL, 10);
    if (!isdigit((unsigned char)*use->value)) {
        int index = choose(use, use->value, "|g|s|z|fast");
        level = index < 0 ? 0 : LEVELS[index];
    }
    use->options->passes.optimization_level = level < HIGHEST_LEVEL ? (int)level : HIGHEST_LEVEL;
    use->options->level_is_fast = !strcmp(use->value, "fast");
}

static void set_emit(const OptionUse *use)
{
    static const Goal GOALS[] = {GOAL_AST, GOAL_IR, GOAL_LLVM};
    int index = choose(use, use->value, "ast|ir|llvm");
    if (index >= 0)
        lower_goal(use->options, GOALS[index]);
}

static void set_explain(const OptionUse *use)
{
    use->options->explain = EXPLAIN_TEXT + choose(use, use->value, "text|json");
}

static void set_temporaries(const OptionUse *use)
{
    use->options->passes.temporaries = choose(use, use->value, "always|overlap|minimal");
}

static void set_floating_point_model(const OptionUse *use)
{
    use->options->passes.strict_floating_point = choose(use, use->value, "strict|default") == 0;
}

static void set_stack_buffer_limit(const OptionUse *use)
{
    if (!*use->value || use->value[strspn(use->value, "0123456789")])
        reject_value(use, "a number of bytes");
    use->options->passes.stack_buffer_limit = strtoll(use->value, NULL, 10);
}

static void set_last_column(const OptionUse *use)
{
    enum { FIRST_CODE_COLUMN = 7, WIDEST_LINE = 1 << 20 };
    char *end = NULL;
    long column = strtol(use->value, &end, 10);
    bool is_number = end != use->value && !*end && (column == 0 || column >= FIRST_CODE_COLUMN);
    if (!(is_number && column <= WIDEST_LINE) && strcmp(use->value, "none") != 0)
        reject_value(use, "'none' or a column from 7 to 1048576");
    use->options->frontend.last_column = column ? (int)column : EVERY_COLUMN;
}

static void set_checks(const OptionUse *use)
{
    StringList checks = split_at_commas(use);
    for (int i = 0; i < checks.count; i++) {
        bool enable = strncmp(checks.items[i], "no-", strlen("no-")) != 0;
        const char *check = checks.items[i] + (enable ? 0 : strlen("no-"));
        choose(use, check, "all|bounds|pointer|mem|do|bits|recursion|array-temps");
        if (!strcmp(check, "all") || !strcmp(check, "bounds"))
            use->options->frontend.check_bounds = enable;
        if (!strcmp(check, "all") || !strcmp(check, "pointer"))
            use->options->frontend.check_all = enable;
    }
}

static void set_traps(const OptionUse *use)
{
    StringList traps = split_at_commas(use);
    for (int i = 0; i < traps.count; i++) {
        int index = choose(use, traps.items[i], "none|invalid|denormal|zero|overflow|underflow|inexact");
        unsigned *mask = &use->options->frontend.float_traps;
        *mask = index > 0 ? *mask | 1U << (index - 1) : 0;
    }
}

static void set_language(const OptionUse *use)
{
    static const Override PREPROCESS[] = {FORCED_OFF, FORCED_ON, AUTOMATIC};
    int index = choose(use, use->value, "f95|f95-cpp-input|none");
    use->options->preprocess = index < 0 ? AUTOMATIC : PREPROCESS[index];
    use->options->any_name_is_fortran = use->options->preprocess != AUTOMATIC;
}

static void set_colour(const OptionUse *use)
{
    use->options->colour = choose(use, use->value, "auto|always|never");
}

static void set_pass_list(const OptionUse *use)
{
    use->options->has_pass_list = true;
    add_pass_names(use);
}

static void disable_pass(const OptionUse *use)
{
    if (!is_pass(use->value))
        diag_error(use->diags, (SourceRange){0}, "unknown option '%s'; the passes are %s", whole_option(use),
                   list_passes(use->arena));
    else if (pass_is_required(use->value))
        diag_error(use->diags, (SourceRange){0}, "the pass '%s' is needed to make code; see -ftemporaries", use->value);
    add_text(use);
}

static void add_quoted_target(const OptionUse *use)
{
    VECTOR_PUSH(use->arena, &use->options->dependencies.targets, quote_for_make(use->arena, use->value));
}

static void link_statically(const OptionUse *use)
{
    use->options->static_link = true;
    to_linker(use);
}

#define FIELD(name) offsetof(Options, name)
#define ON(spelling, name) spelling, FORM_FLAG, set_bool, FIELD(name), true
#define OFF(spelling, name) spelling, FORM_FLAG, set_bool, FIELD(name), false
#define SET(spelling, name, setting) spelling, FORM_FLAG, set_int, FIELD(name), setting
#define GOAL(spelling, goal) spelling, FORM_FLAG, set_goal, 0, goal
#define STORE(spelling, form, action, name) spelling, form, action, FIELD(name), 0
#define CALL(spelling, form, action) spelling, form, action, 0, 0
#define UNLISTED NULL, NULL

static const OptionRow OPTIONS[] = {
    {STORE("-o", FORM_EITHER, set_text, output), "FILE", "write the result to FILE"},
    {GOAL("-c", GOAL_OBJECT), "", "compile to object files; do not link"},
    {GOAL("-S", GOAL_ASSEMBLY), "", "compile to assembly"},
    {GOAL("-E", GOAL_PREPROCESS), "", "only preprocess"},
    {GOAL("-fsyntax-only", GOAL_CHECK), "", "only check, and write module files"},
    {GOAL("--run", GOAL_RUN), "", "compile at -O2 -march=native, then run"},

    {CALL("-O", FORM_JOINED, set_level), "LEVEL", "optimise: 0 (the default) to 3"},
    {STORE("-march=", FORM_JOINED, set_text, lower.cpu), "CPU", "use the instructions of CPU, or 'native'"},
    {ON("-g", passes.debug_info), "", "add debug information"},
    {CALL("-ftemporaries=", FORM_JOINED, set_temporaries), "WHEN",
     "copy arrays: always, overlap or minimal (the default)"},
    {ON("-fparallel", passes.parallel), "", "run large array statements on several threads"},
    {CALL("-ffp-model=", FORM_JOINED, set_floating_point_model), "strict", "keep arithmetic in source order"},
    {CALL("-fstack-buffer-limit=", FORM_JOINED, set_stack_buffer_limit), "BYTES",
     "limit a procedure's arrays on the stack"},
    {ON("-fexternal-blas", passes.external_blas), "", "call BLAS for MATMUL"},

    {SET("--explain", explain, EXPLAIN_TEXT), "[=json]", "say what storage each array statement needs, and why"},
    {SET("-Warray-temporaries", array_temporaries, TEMPORARIES_WARN), "",
     "warn of temporaries that grow with the array"},
    {SET("-Werror=array-temporaries", array_temporaries, TEMPORARIES_ERROR), "", "make them errors"},
    {ON("-fstats", passes.statistics), "", "print the temporaries made, by line, when the program ends"},
    {CALL("-fcheck=", FORM_JOINED, set_checks), "bounds|all", "check at run time"},
    {CALL("-ffpe-trap=", FORM_JOINED, set_traps), "LIST", "stop at invalid, zero, overflow, ..."},
    {ON("-w", hide_warnings), "", "hide warnings"},
    {ON("-Werror", warnings_are_errors), "", "make warnings errors"},

    {STORE("-I", FORM_EITHER, add_text, frontend.include_directories), "DIR", "seek modules and included files in DIR"},
    {STORE("-J", FORM_EITHER, set_text, frontend.module_directory), "DIR", "write module files to DIR"},
    {SET("-cpp", preprocess, FORCED_ON), "", "preprocess, whatever the file's name"},
    {CALL("-D", FORM_EITHER, to_preprocessor), "NAME[=VALUE]", "define a macro"},
    {ON("-MD", dependencies.enabled), "", "also write a rule for make (-MF, -MT, -MQ, -MP)"},
    {ON("-fdefault-real-8", frontend.default_real_8), "", "make default reals 8 bytes"},
    {ON("-fdefault-integer-8", frontend.default_integer_8), "", "make default integers and logicals 8 bytes"},
    {ON("-fimplicit-none", frontend.implicit_none), "", "require declarations"},

    {CALL("-L", FORM_EITHER, to_linker), "DIR", "seek libraries in DIR"},
    {CALL("-l", FORM_EITHER, to_linker), "NAME", "link a library"},
    {ON("-fPIC", lower.position_independent), "", "make code for a shared library"},
    {CALL("-shared", FORM_FLAG, to_linker), "", "link a shared library"},

    {CALL("--emit=", FORM_JOINED, set_emit), "ast|ir|llvm", "print a stage of the compilation"},
    {STORE("--passes=", FORM_JOINED, set_pass_list, pass_list), "A,B", "run these passes in place of the usual ones"},
    {ON("--print-after=all", print_after_all), UNLISTED},
    {STORE("--print-after=", FORM_JOINED, add_pass_names, print_after), "PASS", "print the IR after a pass, or 'all'"},
    {ON("--verify-each", verify_each), "", "verify the IR after each pass"},
    {ON("-v", verbose), "", "show the commands that are run"},
    {GOAL("--version", GOAL_VERSION), "", "print the version"},
    {GOAL("--help", GOAL_HELP), "", "print this text"},

    /* Variants, and the rest of what build systems pass. */
    {CALL("--explain=", FORM_JOINED, set_explain), UNLISTED},
    {GOAL("-h", GOAL_HELP), UNLISTED},
    {GOAL("-dumpversion", GOAL_VERSION_NUMBER), UNLISTED},
    {GOAL("-dumpfullversion", GOAL_VERSION_NUMBER), UNLISTED},
    {STORE("-module", FORM_SEPARATE, set_text, frontend.module_directory), UNLISTED},
    {STORE("-isystem", FORM_EITHER, add_text, frontend.include_directories), UNLISTED},
    {STORE("-mcpu=", FORM_JOINED, set_text, lower.cpu), UNLISTED},
    {CALL("-x", FORM_EITHER, set_language), UNLISTED},
    {SET("-nocpp", preprocess, FORCED_OFF), UNLISTED},
    {SET("-fpreprocessed", preprocess, FORCED_OFF), UNLISTED},
    {SET("-ffixed-form", fixed_form, FORCED_ON), UNLISTED},
    {CALL("-ffixed-line-length-", FORM_JOINED, set_last_column), UNLISTED},
    {ON("-fno-pad-source", frontend.keeps_lines_short), UNLISTED},
    {OFF("-fpad-source", frontend.keeps_lines_short), UNLISTED},
    {SET("-fd-lines-as-code", frontend.d_lines, D_LINES_AS_CODE), UNLISTED},
    {SET("-fd-lines-as-comments", frontend.d_lines, D_LINES_AS_COMMENTS), UNLISTED},
    {SET("-ffree-form", fixed_form, FORCED_OFF), UNLISTED},
    {CALL("-U", FORM_EITHER, to_preprocessor), UNLISTED},
    {CALL("-P", FORM_FLAG, to_preprocessor), UNLISTED},
    {CALL("-dM", FORM_FLAG, to_preprocessor), UNLISTED},
    {CALL("-Wp,", FORM_JOINED, to_preprocessor), UNLISTED},
    {GOAL("-M", GOAL_DEPENDENCIES), UNLISTED},
    {GOAL("-MM", GOAL_DEPENDENCIES), UNLISTED},
    {ON("-MMD", dependencies.enabled), UNLISTED},
    {ON("-MP", dependencies.phony_targets), UNLISTED},
    {STORE("-MF", FORM_EITHER, set_text, dependencies.path), UNLISTED},
    {STORE("-MT", FORM_EITHER, add_text, dependencies.targets), UNLISTED},
    {CALL("-MQ", FORM_EITHER, add_quoted_target), UNLISTED},
    {ON("-fdefault-double-8", frontend.default_double_8), UNLISTED},
    {ON("-fallow-argument-mismatch", frontend.allow_argument_mismatch), UNLISTED},
    {ON("-std=legacy", frontend.allow_argument_mismatch), UNLISTED},
    {ON("-fbackslash", frontend.backslash_escapes), UNLISTED},
    {OFF("-fno-backslash", frontend.backslash_escapes), UNLISTED},
    {OFF("-fno-implicit-none", frontend.implicit_none), UNLISTED},
    {ON("-fbounds-check", frontend.check_bounds), UNLISTED},
    {OFF("-fno-bounds-check", frontend.check_bounds), UNLISTED},
    {ON("-ffp-contract=off", passes.strict_floating_point), UNLISTED},
    {OFF("-ffp-contract=fast", passes.strict_floating_point), UNLISTED},
    {OFF("-ffp-contract=on", passes.strict_floating_point), UNLISTED},
    {SET("-ffast-math", fast_math, FORCED_ON), UNLISTED},
    {SET("-funsafe-math-optimizations", fast_math, FORCED_ON), UNLISTED},
    {SET("-fno-fast-math", fast_math, FORCED_OFF), UNLISTED},
    {SET("-fno-unsafe-math-optimizations", fast_math, FORCED_OFF), UNLISTED},
    {SET("-fno-associative-math", fast_math, FORCED_OFF), UNLISTED},
    {SET("-fno-reciprocal-math", fast_math, FORCED_OFF), UNLISTED},
    {SET("-fsigned-zeros", fast_math, FORCED_OFF), UNLISTED},
    {SET("-fprotect-parens", protects_parentheses, FORCED_ON), UNLISTED},
    {SET("-fno-protect-parens", protects_parentheses, FORCED_OFF), UNLISTED},
    {OFF("-fno-parallel", passes.parallel), UNLISTED},
    {ON("-fpic", lower.position_independent), UNLISTED},
    {OFF("-g0", passes.debug_info), UNLISTED},
    {"-g", FORM_JOINED, set_bool, FIELD(passes.debug_info), true, UNLISTED},
    {SET("-Wno-array-temporaries", array_temporaries, TEMPORARIES_SILENT), UNLISTED},
    {OFF("-Wno-error", warnings_are_errors), UNLISTED},
    {CALL("-fdiagnostics-color=", FORM_JOINED, set_colour), UNLISTED},
    {SET("-fdiagnostics-color", colour, FORCED_ON), UNLISTED},
    {SET("-fno-diagnostics-color", colour, FORCED_OFF), UNLISTED},
    {CALL("-static", FORM_FLAG, link_statically), UNLISTED},
    {ON("-static-libgfortran", static_link), UNLISTED},
    {CALL("-static-libgcc", FORM_FLAG, to_linker), UNLISTED},
    {CALL("-Wl,", FORM_JOINED, to_linker), UNLISTED},
    {CALL("-Xlinker", FORM_SEPARATE, to_linker), UNLISTED},
    {CALL("-fuse-ld=", FORM_JOINED, to_linker), UNLISTED},
    {CALL("-pthread", FORM_FLAG, to_linker), UNLISTED},
    {CALL("-rdynamic", FORM_FLAG, to_linker), UNLISTED},
    {CALL("-pie", FORM_FLAG, to_linker), UNLISTED},
    {CALL("-no-pie", FORM_FLAG, to_linker), UNLISTED},
    {CALL("-s", FORM_FLAG, to_linker), UNLISTED},

#define HARMLESS(spelling, form) {CALL(spelling, FORM_##form, NULL), UNLISTED},
#define DEBUG_AID(spelling, form) {CALL(spelling, FORM_##form, warn_of_no_effect), UNLISTED},
#define REFUSED(spelling, form) {CALL(spelling, FORM_##form, refuse), UNLISTED},
#include "driver/gfortran_options.def"

    {STORE("-fno-", FORM_JOINED, disable_pass, disabled_passes), "PASS", "leave out a pass"},
};

const OptionRow *find_option(const char *word)
{
    for (const OptionRow *row = OPTIONS; row < OPTIONS + COUNT_OF(OPTIONS); row++) {
        bool takes_more = row->form == FORM_JOINED || row->form == FORM_EITHER;
        if (!strncmp(word, row->spelling, strlen(row->spelling) + !takes_more))
            return row;
    }
    return NULL;
}

void print_help(FILE *stream)
{
    fputs("Usage: situ [OPTION]... FILE...\n"
          "       situ --run [OPTION]... FILE [-- ARGUMENT...]\n"
          "Compiles and links Fortran. A FILE of '-' is standard input.\n\n",
          stream);
    for (const OptionRow *row = OPTIONS; row < OPTIONS + COUNT_OF(OPTIONS); row++) {
        if (!row->help)
            continue;
        int width = fprintf(stream, "  %s%s%s", row->spelling, row->form == FORM_EITHER ? " " : "", row->usage);
        fprintf(stream, "%*s %s\n", USAGE_WIDTH - width, "", row->help);
    }
    fputs("\nOther options of gfortran are accepted if situ can keep their meaning. See 'man situ'.\n", stream);
}
