/* Static variables, and the layout of types. */
#pragma once

#include "frontend/irgen/expr/context.h"

bool needs_storage(const Symbol *symbol);
IrGlobal *static_global(Generator *g, const Symbol *symbol); /* its own, or that of its shared storage */
const char *type_with_layout(Generator *g, Type type);
const char *entity_with_layout(Generator *g, const Symbol *symbol); /* of a component or a static variable */
