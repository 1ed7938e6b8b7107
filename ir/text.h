/* The IR as text (.sir). Printing what was parsed gives the same text again. */
#pragma once

#include "ir/ir.h"
#include "support/diagnostics.h"

enum { IR_TEXT_VERSION = 2 };

void ir_print_module(FILE *stream, const IrModule *module);

/* NULL after reporting an error. The module is not yet verified. */
IrModule *ir_parse_module(Arena *arena, Diagnostics *diags, const SourceFile *file);
