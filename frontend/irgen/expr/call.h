/* Calls, and procedures as values. */
#pragma once

#include "frontend/irgen/expr/signature.h"
#include "frontend/tree/mpi.h"

void gen_procedure_call(Generator *g, const Expr *expr); /* of a subroutine that is not intrinsic */
Value gen_function(Generator *g, const Expr *expr);
IrValue *known_result_length(Generator *g, const Expr *function); /* NULL if it is computed at each call */
IrValue *gen_result_length(Generator *g, const Expr *expr);

/* Fills in the arguments as pass_argument would, but copies no array. */
void pass_mpi_arguments(Generator *g, const MpiProcedure *procedure, const Signature *signature,
                        const ExprList *actuals, IrValue **arguments);

bool needs_trampolines(const Procedure *host);
void create_trampolines(Generator *g, const Procedure *host);
IrValue *gen_procedure_value(Generator *g, const Symbol *symbol);
