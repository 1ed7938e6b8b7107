/* Calls, and procedures as values. */
#pragma once

#include "frontend/irgen/expr/context.h"

void gen_procedure_call(Generator *g, const Expr *expr); /* of a subroutine that is not intrinsic */
Value gen_function(Generator *g, const Expr *expr);
IrValue *known_result_length(Generator *g, const Expr *function); /* NULL if it is computed at each call */
IrValue *gen_result_length(Generator *g, const Expr *expr);

bool needs_trampolines(const Procedure *host);
void create_trampolines(Generator *g, const Procedure *host);
IrValue *gen_procedure_value(Generator *g, const Symbol *symbol);
