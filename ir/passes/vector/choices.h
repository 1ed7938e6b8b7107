/* Simplifies the choices in an innermost loop whose conditions no longer vary in it. */
#pragma once

#include "ir/rewrite/loop_pass.h"

/* Drops the choices whose conditions are constants. One between two positions or two elements that move in step is made
 * before the loop instead, so that the accesses are plainly contiguous. */
bool settle_choices(IrOp *loop);
