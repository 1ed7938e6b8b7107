/* Whether two nested loops may be cut into tiles. */
#pragma once

#include "ir/ir.h"

/* True if no iteration depends on one that has a smaller outer index and a larger inner one. `inner` stands directly in
 * `outer`. The masks inside them are not trusted, since later passes may remove them. */
bool are_permutable(Arena *arena, IrOp *outer, IrOp *inner);
