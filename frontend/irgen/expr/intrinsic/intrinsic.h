/* Intrinsic procedures other than those on whole arrays. */
#pragma once

#include "frontend/irgen/expr/generator.h"

/* Any EXPR_INTRINSIC with a scalar result, or one element of an elemental one. */
Value gen_intrinsic_function(Generator *g, const Expr *expr);

/* Any intrinsic subroutine but MOVE_ALLOC; of an elemental one, one element. */
void gen_intrinsic_subroutine(Generator *g, const Expr *expr);
