/* Checked tree to IR. The result is naive and always right: nothing here reasons about overlap. */
#pragma once

#include "frontend/options.h"
#include "frontend/tree/stmt.h"
#include "ir/ir.h"
#include "support/diagnostics.h"

/* Reports only features that are not supported; the module is then not fit for use. */
IrModule *generate_ir(Arena *arena, const SourceManager *sources, const FrontendOptions *options,
                      const CheckedFile *file, const char *source_path);
