/* Private copies of functions that other objects define or call. */
#pragma once

#include "ir/ir.h"

IrFunction *private_copy(Arena *scratch, const IrFunction *original);

/* Sends direct calls to such copies where that gains, and drops the bodies of imported functions. */
void call_private_copies(IrModule *module);
