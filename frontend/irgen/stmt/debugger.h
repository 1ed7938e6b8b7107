/* What a debugger needs besides each `declare`. These do nothing without -g. */
#pragma once

#include "frontend/irgen/expr/context.h"

void describe_signature(Generator *g, const Procedure *procedure); /* once its body is generated */
void describe_module_variable(Generator *g, const Symbol *variable, IrGlobal *global);

/* Around a construct that has names of its own. The first gives what the second needs. */
IrOp *begin_named_construct(Generator *g);
void end_named_construct(Generator *g, IrOp *construct);
