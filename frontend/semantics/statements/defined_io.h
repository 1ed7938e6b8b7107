/* Defined input/output (F2018 12.6.4.8). Private to frontend/semantics. */
#pragma once

#include "frontend/semantics/check.h"

/* Is it READ(...) or WRITE(...)? */
bool is_defined_io_generic(const char *name);

/* Why the procedure cannot be in that generic, or NULL. */
const char *defined_io_fault(const char *generic, const Procedure *specific);

/* Reports an item that cannot be transferred, and notes in the statement the procedures that it needs. `generic` is
 * NULL where there is no defined input/output. */
void check_item_type(Sema *sema, IoStatement *io, const char *generic, const Expr *item);
