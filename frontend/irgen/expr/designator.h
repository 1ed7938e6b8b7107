/* Where the thing that a designator names lies. */
#pragma once

#include "frontend/irgen/expr/context.h"

Value gen_designator(Generator *g, const Expr *expr);
const char *designator_name(Generator *g, const Expr *expr);
bool may_be_absent(const Expr *expr);
bool is_volatile(const Expr *expr);
IrValue *substring_length(Generator *g, IrValue *first, IrValue *last);

/* May storing into the variable fault, although it is passed to a dummy that has no intent? */
bool is_read_only(const Expr *variable);
bool may_stand_for_constant(const Expr *variable); /* through a pointer, or a dummy with no intent */
