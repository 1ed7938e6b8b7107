/* The values that -finit-real and its kin give to variables that the program leaves undefined. */
#pragma once

#include "frontend/options.h"
#include "frontend/tree/symbols.h"

/* The bytes of one element, of one character for a string; NULL if the options give the type no value. */
const char *preset_bytes(Arena *arena, const Presets *presets, Type type);

/* Whether a variable is of the sort that gets a preset. */
bool takes_preset(const Symbol *symbol);
