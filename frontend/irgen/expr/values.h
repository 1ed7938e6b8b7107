/* Copies of values, strings and records. */
#pragma once

#include "frontend/irgen/expr/context.h"

const Value *find_substitute(Generator *g, const Expr *expr);

/* A value that stays as it is, whatever happens to the variables that it came from. */
Value gen_detached_value(Generator *g, const Expr *expr);
Value temporary_copy(Generator *g, Value value, Type type, const char *purpose);

void assign_string(Generator *g, Value target, Value value);
Value gen_concatenation(Generator *g, const Expr *expr);
Value string_constant(Generator *g, const char *text);

/* The two halves of assigning a record that has_lifecycle, from a copy that is used up. That is moved, or it is
 * assigned `by_components`, which then stay alive unless they are finalised. */
void end_old_value(Generator *g, IrValue *address_or_ref, Type type, bool by_components);
void take_new_value(Generator *g, IrValue *target, IrValue *source, Type type, bool by_components);

IrFlags owner_flags(IrValue *address); /* for what the record at this address owns */

Value gen_structure(Generator *g, const Expr *expr);

/* Gives a raw component the value that a structure constructor or a default has for it. */
void construct_component(Generator *g, IrValue *address, const Symbol *component, const Expr *value);
