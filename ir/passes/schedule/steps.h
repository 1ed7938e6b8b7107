/* The steps of `fuse`. Each works on one region or function, and returns whether it changed it. */
#pragma once

#include "ir/passes/passes.h"

bool merge_loops(IrRegion *region);
bool merge_pair(IrOp *first, IrOp *second); /* the second becomes part of the first */
bool slide_rows(IrRegion *region, const IrPassOptions *options);
bool contract_private_buffers(IrFunction *function);
bool unroll_plane_loops(IrFunction *function);
bool split_planes(IrFunction *function);
