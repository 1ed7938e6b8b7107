/* Runs the passes over the IR: those of ir/passes/passes.def, or those that --passes names. */
#pragma once

#include "driver/options.h"

bool is_pass(const char *name);
bool pass_is_required(const char *name);
const char *list_passes(Arena *arena);

/* False if the IR stops being valid, which is reported. */
bool run_passes(IrModule *module, const Options *options, Diagnostics *diags);
