/* The arguments of the statements and procedures that deal with images. */
#include "frontend/semantics/coarrays/coarrays.h"

#include <string.h>

bool check_images_are_enabled(Sema *sema, SourceRange range)
{
    if (!sema->options->coarrays)
        diag_unsupported(sema->diags, range, COARRAYS_WITHOUT_OPTION);
    return sema->options->coarrays;
}

const char *keyword_at(Arena *arena, const char *keywords, int index)
{
    for (; index > 0 && *keywords; index--) {
        keywords += strcspn(keywords, " ");
        keywords += strspn(keywords, " ");
    }
    return *keywords ? arena_string(arena, keywords, strcspn(keywords, " ")) : NULL;
}

bool match_image_arguments(Sema *sema, const char *name, const char *keywords, int required, const CallSite *site,
                           Expr **slots)
{
    for (int i = 0; i < site->actuals.count; i++) {
        const Actual *actual = &site->actuals.items[i];
        int position = actual->keyword ? 0 : i;
        const char *keyword;
        while ((keyword = keyword_at(sema->arena, keywords, position)) && actual->keyword &&
               strcmp(keyword, actual->keyword) != 0)
            position++;
        if (!keyword || slots[position])
            return reject(sema, actual->range, "'%s' does not take this argument, or has it already", name);
        slots[position] = actual->value;
    }
    for (int i = 0; i < required; i++)
        if (!slots[i])
            return reject(sema, site->range, "argument '%s' of '%s' is missing", keyword_at(sema->arena, keywords, i),
                          name);
    return true;
}
