/* The temporaries of one or more processes, by source line. */
#pragma once

#include "abi/runtime/allocator.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    SituTemporarySite *lines;
    size_t count;
} Profile;

/* Keeps the site's strings. A line has the reason of its site with the most bytes. */
void situ_add_to_profile(Profile *profile, const SituTemporarySite *site);

void situ_print_profile(FILE *stream, Profile *profile, bool as_json);
