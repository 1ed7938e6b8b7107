/* The options that find faults: warnings, standards, checks at run time, and values for what is undefined. */
#include "driver/option_actions.h"
#include "frontend/syntax/token.h"

#include <string.h>

void choose_sanitizers(const OptionUse *use)
{
    if (strcmp(use->value, "address") != 0)
        refuse_option(use);
    use->options->lower.checks_addresses = true;
}

/* `name` may go on with `=VALUE`. */
static bool is_known_warning(const char *name)
{
    static const char gnu_names[] =
#include "driver/gnu_warnings.def"
        ;
    size_t length = strcspn(name, "=");
    for (const char *known = gnu_names; known[1]; known = strchr(known + 1, ' '))
        if (!strncmp(known + 1, name, length) && known[1 + length] == ' ')
            return true;
    for (Warning warning = 0; warning < WARNING_COUNT; warning++)
        if (!strcmp(name, warning_name(warning)))
            return true;
    return false;
}

/* A misspelt -Werror= would pass for a check that is never made, and build tools probe with one. */
void choose_warnings(const OptionUse *use)
{
    static const char fatal[] = "-Werror=";
    const char *option = whole_option(use);
    if (!strncmp(option, fatal, strlen(fatal)) && !is_known_warning(option + strlen(fatal)))
        refuse_option(use);
    apply_warning_option(&use->options->warnings, option + strlen("-W"));
}

void warn_of_extensions(const OptionUse *use)
{
    apply_warning_option(&use->options->warnings, use->row->setting ? "error=pedantic" : "pedantic");
}

void set_most_errors(const OptionUse *use)
{
    int count = (int)number_between(use, 0, INT32_MAX);
    use->options->most_errors = count ? count : INT32_MAX;
}

void set_stack_protector(const OptionUse *use)
{
    use->options->lower.stack_protector = PROTECTS_BUFFERS + choose_word(use, use->value, "|-strong|-all");
}

void set_standard(const OptionUse *use)
{
    static const int YEARS[] = {1995, 2003, 2008, 2018, 2018, 2023, 0, 0};
    int index = choose_word(use, use->value, "f95|f2003|f2008|f2008ts|f2018|f2023|gnu|legacy");
    use->options->frontend.standard = index < 0 ? 0 : YEARS[index];
    use->options->frontend.is_legacy = !strcmp(use->value, "legacy");
    use->options->frontend.allow_argument_mismatch |= use->options->frontend.is_legacy;
}

void preset_all_to_zero(const OptionUse *use)
{
    Presets *presets = &use->options->frontend.presets;
    *presets = (Presets){PRESET_ZERO, true, true, true, .covers_components = presets->covers_components};
}

void preset_reals(const OptionUse *use)
{
    use->options->frontend.presets.real =
        PRESET_ZERO +
        choose_word(use, lower_case_copy(use->arena, use->value, strlen(use->value)), "zero|inf|-inf|nan|snan");
}

void preset_integers(const OptionUse *use)
{
    use->options->frontend.presets.has_integer = true;
    use->options->frontend.presets.integer = number_between(use, INT64_MIN, INT64_MAX);
}

void preset_logicals(const OptionUse *use)
{
    use->options->frontend.presets.has_logical = true;
    use->options->frontend.presets.logical = choose_word(use, use->value, "false|true");
}

void preset_characters(const OptionUse *use)
{
    use->options->frontend.presets.has_character = true;
    use->options->frontend.presets.character = (int)number_between(use, 0, INT8_MAX);
}

/* An allocation that fails is always reported, so CHECK_MEMORY has nothing to add. */
static void switch_check(Options *options, int check, bool enable)
{
    enum { CHECK_ALL, CHECK_BOUNDS, CHECK_POINTER, CHECK_MEMORY, CHECK_DO, CHECK_BITS, CHECK_RECURSION, CHECK_COPIES };
    FrontendOptions *frontend = &options->frontend;
    bool *const parts[] = {[CHECK_BOUNDS] = &frontend->check_bounds,
                           [CHECK_POINTER] = &frontend->check_all,
                           [CHECK_DO] = &frontend->check_loops,
                           [CHECK_BITS] = &frontend->check_bits};
    for (int part = 0; part < COUNT_OF(parts); part++)
        if (parts[part] && (check == CHECK_ALL || check == part))
            *parts[part] = enable;
    if (check == CHECK_RECURSION || (check == CHECK_ALL && !enable))
        options->recursion_check = enable ? FORCED_ON : FORCED_OFF;
    if (check == CHECK_COPIES && enable)
        options->passes.statistics = true;
}

void set_checks(const OptionUse *use)
{
    StringList checks = split_at_commas(use);
    for (int i = 0; i < checks.count; i++) {
        bool enable = strncmp(checks.items[i], "no-", strlen("no-")) != 0;
        const char *check = checks.items[i] + (enable ? 0 : strlen("no-"));
        switch_check(use->options, choose_word(use, check, "all|bounds|pointer|mem|do|bits|recursion|array-temps"),
                     enable);
    }
}

void set_traps(const OptionUse *use)
{
    StringList traps = split_at_commas(use);
    for (int i = 0; i < traps.count; i++) {
        int index = choose_word(use, traps.items[i], "none|invalid|denormal|zero|overflow|underflow|inexact");
        unsigned *mask = &use->options->frontend.float_traps;
        *mask = index > 0 ? *mask | 1U << (index - 1) : 0;
    }
}
