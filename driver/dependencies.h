/* -M and -MD: a rule for make that says what a source file's object and module files depend on. */
#pragma once

#include "driver/driver.h"
#include "frontend/syntax/tree.h"

const char *quote_for_make(Arena *arena, const char *path);

/* The prerequisites are the files of the source manager. */
bool write_dependencies(Driver *driver, const Input *input, const SyntaxBlock *units, const StringList *module_files);
