/* Reads the -W options. */
#include "support/warnings.h"

#include <string.h>

typedef enum { IN_NONE, IN_DEFAULT, IN_ALL, IN_EXTRA } WarningSet;

static const struct {
    const char *name;
    WarningSet set;
} warnings[] = {
#define WARNING(id, name, set) {name, IN_##set},
#include "support/warnings.def"
#undef WARNING
};

static bool skip(const char **text, const char *prefix)
{
    bool is_there = !strncmp(*text, prefix, strlen(prefix));
    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

static bool names(const char *text, Warning warning)
{
    const char *name = warnings[warning].name;
    return !strcmp(text, name) ||
           (!strcmp(text, "unused") && skip(&name, "unused-") && warnings[warning].set == IN_ALL);
}

void apply_warning_option(WarningOptions *options, const char *text)
{
    Wish wish = skip(&text, "no-") ? WISH_NO : WISH_YES;
    bool is_about_errors = skip(&text, "error=");
    if (!strcmp(text, "all"))
        options->all = wish == WISH_YES;
    if (!strcmp(text, "extra") || !*text)
        options->extra = wish == WISH_YES;
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        if (is_about_errors && names(text, warning))
            options->fatal[warning] = wish;
        if ((!is_about_errors || wish == WISH_YES) && names(text, warning))
            options->shown[warning] = wish;
    }
}

bool is_warning_wanted(const WarningOptions *options, Warning warning)
{
    if (options->shown[warning] != WISH_UNSAID)
        return options->shown[warning] == WISH_YES;
    WarningSet set = warnings[warning].set;
    return set == IN_DEFAULT || (set == IN_ALL && options->all) || (set == IN_EXTRA && options->extra);
}

const char *warning_name(Warning warning)
{
    return warnings[warning].name;
}
