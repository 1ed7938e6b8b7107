/* The command line. */
#pragma once

#include "frontend/options.h"
#include "lower/lower.h"

#define GNU_VERSION "12" /* of the gfortran whose options and conventions situ has */
#define SITU_VERSION "0.1.0"

/* The last stage to run, from the earliest. Where options disagree, the earliest wins. */
typedef enum {
    GOAL_HELP,
    GOAL_VERSION,
    GOAL_VERSION_NUMBER,
    GOAL_QUERY,
    GOAL_PREPROCESS,
    GOAL_AST,
    GOAL_DEPENDENCIES,
    GOAL_CHECK,
    GOAL_IR,
    GOAL_LLVM,
    GOAL_ASSEMBLY,
    GOAL_OBJECT,
    GOAL_RUN,
    GOAL_LINK,
} Goal;

typedef enum { INPUT_FORTRAN, INPUT_IR, INPUT_C, INPUT_LINKER_FILE, INPUT_LINKER_OPTION } InputKind;

typedef struct {
    InputKind kind;
    const char *path; /* or the option */
    bool is_fixed_form, needs_preprocessing;
    const char *object; /* of a source file, once it is compiled */
} Input;

/* Something that situ works out for itself, unless an option forces it. */
typedef enum { AUTOMATIC, FORCED_ON, FORCED_OFF } Override;

typedef enum { EXPLAIN_NOTHING, EXPLAIN_TEXT, EXPLAIN_JSON, EXPLAIN_ALL } ExplainFormat;
typedef enum { TEMPORARIES_SILENT, TEMPORARIES_WARN, TEMPORARIES_ERROR } TemporaryWarning;

typedef struct {
    bool enabled, phony_targets;
    const char *path;
    StringList targets; /* quoted for make */
} DependencyOptions;

typedef struct {
    Goal goal;
    VECTOR(Input) inputs; /* in the order that the linker needs */
    const char *output;
    const char *query;            /* -dumpmachine, or one of -print-... */
    StringList program_arguments; /* for --run */

    Override preprocess, fixed_form, second_underscore, colour;
    bool any_name_is_fortran; /* after -x */
    StringList preprocessor_arguments;
    DependencyOptions dependencies;
    FrontendOptions frontend;

    IrPassOptions passes;
    bool has_pass_list, verify_each, print_after_all;
    StringList pass_list, disabled_passes, print_after;
    ExplainFormat explain;
    TemporaryWarning array_temporaries;
    WarningOptions warnings;

    bool level_is_fast;
    Override fast_math, protects_parentheses;
    Override recursion_check; /* as -fcheck names it, apart from `all` */
    bool all_are_recursive, has_signalling_nans;
    LowerOptions lower;
    int most_errors; /* that are shown, or 0 for the default */
    bool saves_temporaries;
    bool static_link, verbose, hide_warnings, warnings_are_errors;
} Options;

/* The words follow the name of the program, and end with NULL. False after reporting an error. */
bool parse_options(Options *options, Arena *arena, Diagnostics *diags, char **words);

void print_help(FILE *stream);
