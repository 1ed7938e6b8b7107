/* The rows of options.def with most of their actions, and the text of --help. */
#include "driver/option_table.h"

#include "driver/dependencies.h"
#include "driver/option_actions.h"
#include "driver/pipeline.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { HIGHEST_LEVEL = 3, USAGE_WIDTH = 30 };

static void *field_of(const OptionUse *use)
{
    return (char *)use->options + use->row->field;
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
        int index = choose_word(use, use->value, "|g|s|z|fast");
        level = index < 0 ? 0 : LEVELS[index];
    }
    use->options->passes.optimization_level = level < HIGHEST_LEVEL ? (int)level : HIGHEST_LEVEL;
    use->options->level_is_fast = !strcmp(use->value, "fast");
}

static void set_emit(const OptionUse *use)
{
    static const Goal GOALS[] = {GOAL_AST, GOAL_IR, GOAL_LLVM};
    int index = choose_word(use, use->value, "ast|ir|llvm");
    if (index >= 0)
        lower_goal(use->options, GOALS[index]);
}

static void set_explain(const OptionUse *use)
{
    use->options->explain = EXPLAIN_TEXT + choose_word(use, use->value, "text|json|all");
}

static void set_temporaries(const OptionUse *use)
{
    use->options->passes.temporaries = choose_word(use, use->value, "always|overlap|minimal");
}

static void set_floating_point_model(const OptionUse *use)
{
    use->options->passes.strict_floating_point = choose_word(use, use->value, "strict|default") == 0;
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
    bool is_unlimited = !strcmp(use->value, "none") || !strcmp(use->value, "0");
    use->options->frontend.last_column =
        is_unlimited ? EVERY_COLUMN : (int)number_between(use, FIRST_CODE_COLUMN, WIDEST_LINE);
}

static void set_dec(const OptionUse *use)
{
    FrontendOptions *options = &use->options->frontend;
    options->has_dec_operators = options->converts_strings = options->has_default_widths = use->row->setting;
    if (use->row->setting && options->d_lines == D_LINES_REFUSED)
        options->d_lines = D_LINES_AS_COMMENTS;
}

static void set_stack_variable_limit(const OptionUse *use)
{
    int64_t bytes = number_between(use, 0, INT64_MAX - 1);
    use->options->frontend.smallest_static_local = bytes + 1;
    use->options->frontend.saves_locals |= bytes == 0;
}

static void set_byte_order(const OptionUse *use)
{
    use->options->frontend.byte_order = choose_word(use, use->value, "native|swap|big-endian|little-endian");
}

static void set_record_marker(const OptionUse *use)
{
    use->options->frontend.record_marker = choose_word(use, use->value, "4|8") ? 8 : 4;
}

static void set_longest_subrecord(const OptionUse *use)
{
    use->options->frontend.longest_subrecord = (int)number_between(use, 1, INT32_MAX - sizeof(int64_t));
}

static void set_code_model(const OptionUse *use)
{
    use->options->lower.has_large_data = choose_word(use, use->value, "small|medium|large") > 0;
}

static void call_profiler(const OptionUse *use)
{
    use->options->lower.calls_profiler = true;
    to_linker(use);
}

static void set_query(const OptionUse *use)
{
    use->options->query = whole_option(use);
    lower_goal(use->options, GOAL_QUERY);
}

/* All the inputs are in one group already, and groups may not nest. */
static bool marks_group(const char *word)
{
    return !strcmp(word, "--start-group") || !strcmp(word, "--end-group") || !strcmp(word, "-(") || !strcmp(word, "-)");
}

static void add_linker_words(const OptionUse *use)
{
    if (use->row->form == FORM_SEPARATE) {
        if (!marks_group(use->value))
            to_linker(use);
        return;
    }
    StringList words = split_at_commas(use);
    const char *kept = "-Wl";
    for (int i = 0; i < words.count; i++)
        if (!marks_group(words.items[i]))
            kept = arena_format(use->arena, "%s,%s", kept, words.items[i]);
    if (strchr(kept, ','))
        add_linker_option(use, kept);
}

static void to_preprocessor_apart(const OptionUse *use)
{
    VECTOR_PUSH(use->arena, &use->options->preprocessor_arguments, use->row->spelling);
    VECTOR_PUSH(use->arena, &use->options->preprocessor_arguments, use->value);
}

static bool only_tunes_gcc(const char *name)
{
    static const char *const PREFIXES[] = {
#include "driver/gcc_tuning.def"
    };
    for (int i = 0; i < COUNT_OF(PREFIXES); i++)
        if (!strncmp(name, PREFIXES[i], strlen(PREFIXES[i])))
            return true;
    return false;
}

static void accept_if_tuning(const OptionUse *use)
{
    if (!only_tunes_gcc(use->value))
        diag_error(use->diags, (SourceRange){0}, "unknown option '%s'; see 'situ --help'", whole_option(use));
}

static void set_language(const OptionUse *use)
{
    static const Override PREPROCESS[] = {AUTOMATIC, FORCED_OFF, FORCED_ON, FORCED_OFF, FORCED_ON};
    int index = choose_word(use, use->value, "none|f95|f95-cpp-input|f77|f77-cpp-input");
    use->options->preprocess = index < 0 ? AUTOMATIC : PREPROCESS[index];
    use->options->any_name_is_fortran = index > 0;
    if (!strncmp(use->value, "f77", strlen("f77")))
        use->options->fixed_form = FORCED_ON;
}

static void set_colour(const OptionUse *use)
{
    use->options->colour = choose_word(use, use->value, "auto|always|never");
}

static void set_pass_list(const OptionUse *use)
{
    use->options->has_pass_list = true;
    add_pass_names(use);
}

static void disable_pass(const OptionUse *use)
{
    if (!is_pass(use->value) && only_tunes_gcc(use->value))
        return;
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

static void set_coarrays(const OptionUse *use)
{
    use->options->frontend.coarrays = !strcmp(use->value, "single");
    if (!use->options->frontend.coarrays && strcmp(use->value, "none") != 0)
        diag_unsupported(use->diags, (SourceRange){0}, COARRAYS_WITHOUT_OPTION);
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
#include "driver/options.def"

#define HARMLESS(spelling, form) {CALL(spelling, FORM_##form, NULL), UNLISTED},
#define REFUSED(spelling, form) {CALL(spelling, FORM_##form, refuse_option), UNLISTED},
#include "driver/gfortran_options.def"

    {STORE("-fno-", FORM_JOINED, disable_pass, disabled_passes), "PASS", "leave out a pass"},
    {CALL("-f", FORM_JOINED, accept_if_tuning), UNLISTED},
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
