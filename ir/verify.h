/* Checks what the passes and the lowering assume about the IR. */
#pragma once

#include "ir/ir.h"
#include "support/diagnostics.h"

/* Reports every fault, with its function and operation. Returns whether there was none. */
bool ir_verify(const IrModule *module, Diagnostics *diags);
