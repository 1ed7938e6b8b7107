/* The step between the last pass and lowering. */
#pragma once

#include "ir/ir.h"

void launch_regions(IrModule *module);
