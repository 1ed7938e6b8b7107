/* The steps of `fuse`. Each works on one region or function, and returns whether it changed it. */
#pragma once

#include "ir/passes/passes.h"

bool merge_loops(IrRegion *region);
bool slide_rows(IrRegion *region, const IrPassOptions *options);
bool contract_private_buffers(Arena *scratch, IrFunction *function);
bool unroll_plane_loops(Arena *scratch, IrFunction *function);
bool split_planes(Arena *scratch, IrFunction *function);
