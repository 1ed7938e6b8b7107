/* Which warnings the -W options ask for. One that is named goes before -Wall and -Wextra, whatever their order. */
#pragma once

#include <stdbool.h>

typedef enum {
#define WARNING(id, ...) WARN_##id,
#include "support/warnings.def"
#undef WARNING
    WARNING_COUNT
} Warning;

typedef enum { WISH_UNSAID, WISH_YES, WISH_NO } Wish;

typedef struct {
    bool all, extra;
    Wish shown[WARNING_COUNT], fatal[WARNING_COUNT];
} WarningOptions;

/* Takes what follows "-W". Other compilers have many more names, so an unknown one is passed over. */
void apply_warning_option(WarningOptions *options, const char *text);

bool is_warning_wanted(const WarningOptions *options, Warning warning);
const char *warning_name(Warning warning);
