/* Dummies of assumed rank or assumed type. Each is bound to one address: of a full descriptor, or for a TYPE(*) scalar
 * or assumed-size array, of the data. The callee treats what a descriptor describes as a pointer's target. A caller
 * that knows the rank and type passes an ordinary ref, through a signature that is made for the call. */
#pragma once

#include "frontend/irgen/expr/signature.h"
#include "frontend/tree/intrinsic.h"

/* `dimension` is a position, and NULL for what does not need one. */
IrValue *gen_description_of(Generator *g, const Symbol *object, Description what, IrValue *dimension);

IrValue *gen_opaque_dynamic_type(Generator *g, const Symbol *object);

/* What a name of SELECT RANK stands for, given its selector's binding. */
Binding binding_with_rank(Generator *g, const Symbol *name, Binding selector);

/* A descriptor of the same array whose strides are as the dummy needs them, until the current clean-up level ends.
 * The size may be NULL, to keep it. */
IrValue *lend_described(Generator *g, IrValue *descriptor, IrValue *element_size, const Symbol *dummy);

/* The signature of an explicit interface, in which each opaque descriptor has the rank of its actual argument. */
Signature *signature_for_actuals(Generator *g, const Procedure *procedure, const ExprList *actuals);

/* Fills in the arguments for an actual argument that is itself opaque. */
void pass_opaque(Generator *g, const Slot *slot, const Symbol *actual, IrValue **arguments);

/* For a caller that evaluates the callee's specification: what the dummy stands for, given the ref that was passed. */
IrValue *descriptor_for_inquiries(Generator *g, IrValue *ref);
