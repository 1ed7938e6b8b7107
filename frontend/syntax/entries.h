/* ENTRY. Each one becomes a procedure of its own, which has the statements of the one that holds it. */
#pragma once

#include "frontend/syntax/tree.h"
#include "support/diagnostics.h"

/* Once `procedure` has ended, appends the procedures of its entries to the block that holds it. */
void add_entries(Arena *arena, Diagnostics *diags, SyntaxStmt *procedure, SyntaxBlock *siblings);
