/* Module files: how checking writes them, and finds and reads them. docs/modules.md describes the format. */
#pragma once

#include "frontend/semantics/check.h"

/* For the checking of one source file. */
ModuleLibrary *module_library_new(Arena *arena);

/* The paths of the module files that have been opened. */
StringList module_library_paths(const ModuleLibrary *library);

/* Where the module is written. */
const char *module_file_path(Arena *arena, const FrontendOptions *options, const char *module);
