/* The last step of `inline`. */
#pragma once

#include "ir/ir.h"

/* Drops the functions and type descriptors that nothing refers to. */
void drop_unused_functions(Arena *arena, IrModule *module, bool whole_program);
