/* Checks what the passes and the lowering assume about the IR. */
#pragma once

#include "ir/ir.h"
#include "support/diagnostics.h"

/* Reports every fault, with its function and operation. Returns whether there was none. */
bool ir_verify(const IrModule *module, Diagnostics *diags);

unsigned ir_traits_in(const IrModule *module); /* of all its ops together */

/* Checks a pass's requirement: that no op has one of these traits. */
bool ir_verify_absent(const IrModule *module, unsigned traits, const char *pass, Diagnostics *diags);
