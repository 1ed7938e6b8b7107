/* The options that change kinds: -fdefault-real-8, -freal-4-real-8 and their kin. */
#include "frontend/semantics/sema.h"

int promoted_kind(const FrontendOptions *options, TypeCategory category, int kind)
{
    bool is_floating = category == TYPE_REAL || category == TYPE_COMPLEX;
    if (category == TYPE_INTEGER && kind == 4 && options->integer_4_as_8)
        return 8;
    if (is_floating && kind == 4)
        return options->real_4_as_8    ? 8
               : options->real_4_as_10 ? EXTENDED_KIND
               : options->real_4_as_16 ? WIDEST_KIND
                                       : 4;
    if (is_floating && kind == 8)
        return options->real_8_as_4    ? 4
               : options->real_8_as_10 ? EXTENDED_KIND
               : options->real_8_as_16 ? WIDEST_KIND
                                       : 8;
    return kind;
}

void set_default_kinds(Sema *sema)
{
    const FrontendOptions *options = sema->options;
    int real = options->default_real_8    ? 8
               : options->default_real_10 ? EXTENDED_KIND
               : options->default_real_16 ? WIDEST_KIND
                                          : 0;
    sema->default_integer_kind = options->default_integer_8 || options->integer_4_as_8 ? 8 : 4;
    sema->default_real_kind = real ? real : promoted_kind(options, TYPE_REAL, 4);
    sema->double_precision_kind = options->default_double_8 ? 8
                                  : real                    ? WIDEST_KIND
                                                            : promoted_kind(options, TYPE_REAL, 8);
}
