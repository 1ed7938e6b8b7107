/* `@file` stands for the words in that file, quoted as GCC quotes them. */
#pragma once

#include "support/diagnostics.h"

/* The words end with NULL, and so does the result. Those after `--` are left as they are. */
char **expand_response_files(Arena *arena, Diagnostics *diags, char **words);
