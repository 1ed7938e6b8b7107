/* What the files that generate FORALL share. */
#pragma once

#include "frontend/irgen/stmt/array/statement.h"

struct Forall {
    const Forall *outer;
    const LoopControl *controls;
    int rank;
    const Expr *mask;
    IndexRange *ranges;     /* of the outermost */
    IrValue *stored_ranges; /* or NULL: those of an inner one are evaluated in the loops around it */
    IrValue *stored_mask;   /* likewise */
};

IrValue *outermost_has_trips(Generator *g, const Forall *forall);

/* ---- Invariants (invariants.c) */

typedef struct {
    Generator *g;
    IrValue *is_reached; /* is the expression evaluated at all? NULL if only the loops can tell */
    VECTOR(const Expr *) hoisted;
} Hoister;

bool hoist_part(const Expr *expr, void *context); /* for expr_walk, with a Hoister */
void forget_hoisted(const Hoister *hoister);

/* For expr_walk: sets a bool at anything whose value an assignment could change, once invariants have been hoisted. */
bool find_changeable(const Expr *expr, void *found);

/* ---- The journal (journal.c) */

void gen_journaled_assignment(Generator *g, const Stmt *stmt, const Forall *forall, const ControlMask *mask);
