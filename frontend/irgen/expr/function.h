/* The functions of the IR that stand for procedures. */
#pragma once

#include "frontend/irgen/expr/context.h"

/* Declares a function whose body is to follow. */
IrValue *schedule_definition(Generator *g, const Procedure *procedure, const char *name, IrFlags linkage);

/* Declares the procedure if that has not been done, and sees to it that its body is generated if it should be. */
IrValue *procedure_address(Generator *g, const Procedure *procedure);

/* A generator that stands at the start of the function's new body. */
Generator *begin_function(const Generator *g, IrFunction *function, const char *name);
