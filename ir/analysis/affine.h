/* Integer values, and what is known of them, as isl objects. Every value that is not a quasi-affine function of others
 * is a parameter, loop indices included, so all sets here are sets of parameters. A set may hold more points than the
 * program can reach, never fewer. When isl runs out of its budget, objects are NULL, which isl passes on. */
#pragma once

#include "ir/ir.h"

#include <isl/aff.h>
#include <isl/set.h>

/* The last resort of `proves`, in bounds.h. */
bool affine_proves(const IrOp *at, IrValue *left, IrOpcode comparison, IrValue *right);

/* One budget of work, and the values translated so far. The IR that they came from must not change meanwhile. */
typedef struct {
    Arena *arena;
    isl_ctx *isl;
    PointerMap translations;
    VECTOR(isl_pw_aff *) owned;
    int depth;
} Affine;

Affine *affine_new(Arena *arena);
void affine_free(Affine *affine);

/* The functions below give what they return, and take the sets that they are passed. */

isl_set *affine_universe(Affine *affine);
isl_pw_aff *affine_constant(Affine *affine, int64_t constant);

/* The id of a value's parameter. Its user pointer is the value. */
isl_id *affine_id(Affine *affine, IrValue *value);
IrValue *parameter_at(isl_set *set, int position); /* NULL if it stands for no value. This keeps the set */

bool is_proved_empty(isl_set *set); /* false when isl gives up */

/* Its domain is what holds wherever the value is defined: the bounds of an index, say. */
isl_pw_aff *affine_value(Affine *affine, IrValue *value);

/* Where an i1 is true, or where it is false. */
isl_set *affine_condition(Affine *affine, IrValue *condition, bool holds);

/* Adds what is known when `at` runs, from the loops and branches around it and the nearest assumptions before it. */
isl_set *affine_restrict(Affine *affine, isl_set *set, const IrOp *at);

/* Lets the parameters that are defined inside the op take any value. */
isl_set *affine_forget_inside(isl_set *set, const IrOp *op);
