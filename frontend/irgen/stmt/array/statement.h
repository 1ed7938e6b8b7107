/* Array assignment, and the WHERE and FORALL constructs that control it. */
#pragma once

#include "frontend/irgen/expr/array/update.h"

/* ---- Assignment (assignment.c) */

const Expr *assigned_variable(const Stmt *stmt);
const Expr *assigned_value(const Stmt *stmt);

/* Prepares the value of a statement whose target is prepared, and makes all three conform. */
Assignment prepare_assignment(Generator *g, const Stmt *stmt, Array *target, Array *mask);

/* Must the statement evaluate all its values into a temporary, then store them in order? */
bool needs_plain_stores(const Stmt *stmt);

void gen_masked_assignment(Generator *g, const Stmt *stmt, Array *mask);

/* ---- FORALL (forall.c) */

typedef struct Forall Forall;

/* A place in the index space of nested FORALLs, or the extents of a box around it. The innermost indices come first. */
typedef struct {
    IrValue *items[MAX_RANK];
    int count;
} ForallPoint;

/* Opens the loops and masks of a FORALL and of those around it, and binds their indices. NULL opens nothing. */
ForallPoint enter_forall(Generator *g, Nest *nest, const Forall *forall);

/* A buffer with an array of this shape for each point of the FORALL. */
IrValue *buffer_for_each_point(Generator *g, const Forall *forall, IrShape shape, const char *purpose);

/* ---- WHERE (where.c) */

typedef struct ControlMask ControlMask;

Array *prepare_control_mask(Generator *g, const ControlMask *mask, const ForallPoint *point); /* NULL for NULL */

/* The statements of a WHERE or a FORALL. Both controls may be NULL. */
void gen_controlled_block(Generator *g, const Block *block, const Forall *forall, const ControlMask *mask);
bool is_single_assignment(const Block *block); /* perhaps inside further constructs */

void gen_nested_forall(Generator *g, const Stmt *stmt, const Forall *outer);
void gen_forall_assignment(Generator *g, const Stmt *stmt, const Forall *forall, const ControlMask *mask);

/* The type of stored masks. */
static inline Type mask_type(void)
{
    return intrinsic_type(TYPE_LOGICAL, 1);
}
