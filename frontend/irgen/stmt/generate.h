/* Checked tree to IR. The result is naive and always right: nothing here reasons about overlap. */
#pragma once

#include "frontend/options.h"
#include "frontend/tree/stmt.h"
#include "ir/ir.h"
#include "support/source.h"

/* Never fails: semantic analysis has reported whatever stands in the way. */
IrModule *generate_ir(Arena *arena, const SourceManager *sources, const FrontendOptions *options,
                      const CheckedFile *file, const char *source_path);
