/* What the intrinsic functions share with the rest of the runtime. */
#pragma once

#include "abi/runtime/intrinsics.h"

bool situ_spells(SituVariable text, const char *word); /* but for case and trailing blanks */
