/* Reads the value of an option, and reports one that it does not take. */
#include "driver/option_actions.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void reject_value(const OptionUse *use, const char *choices)
{
    diag_error(use->diags, (SourceRange){0}, "'%s' takes %s, not '%s'", use->row->spelling, choices, use->value);
}

int choose_word(const OptionUse *use, const char *word, const char *choices)
{
    char *rest = arena_format(use->arena, "%s", choices);
    for (int index = 0; rest; index++)
        if (!strcmp(strsep(&rest, "|"), word))
            return index;
    reject_value(use, choices);
    return -1;
}

int64_t number_between(const OptionUse *use, int64_t least, int64_t most)
{
    char *end = NULL;
    errno = 0;
    int64_t number = strtoll(use->value, &end, 10);
    if (end != use->value && !*end && !errno && number >= least && number <= most)
        return number;
    reject_value(use, arena_format(use->arena, "a number from %lld to %lld", (long long)least, (long long)most));
    return least;
}

StringList split_at_commas(const OptionUse *use)
{
    StringList words = {0};
    for (char *rest = arena_format(use->arena, "%s", use->value); rest && *rest;)
        VECTOR_PUSH(use->arena, &words, strsep(&rest, ","));
    return words;
}

const char *whole_option(const OptionUse *use)
{
    return arena_format(use->arena, "%s%s", use->row->spelling, use->value);
}

void refuse_option(const OptionUse *use)
{
    diag_unsupported(use->diags, (SourceRange){0}, arena_format(use->arena, "the option '%s'", whole_option(use)));
}
