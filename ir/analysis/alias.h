/* Which memory two addresses or refs may share, by Fortran's rules. Dummy arguments that are not targets count as
 * distinct from everything else, which holds whenever one of the two is written. */
#pragma once

#include "ir/ir.h"

enum { UNKNOWN_SIZE = -1 };

/* `size` bytes from `offset` past an address; or, with a ref as `base`, those bytes of each of its elements. */
typedef struct {
    IrValue *base;
    int64_t offset;
    int64_t size;    /* UNKNOWN_SIZE: to the end of the variable; for a ref, of the element */
    bool with_owned; /* also the allocatable components, at any depth */
} Location;

Location whole_location(IrValue *pointer_or_ref);
Location loaded_location(const IrOp *load); /* also of a descriptor */

/* The answer is for one moment. Two places at different offsets from an address that moves with a loop may still meet
 * in different trips: to ask about those, pass one of them through `in_any_trip`. */
bool may_alias(Location first, Location second);
Location in_any_trip(Location location, const IrOp *loop);

/* Can a Fortran pointer point to it? */
bool may_be_target(IrValue *pointer_or_ref);

/* Is it, or is it owned by, this global? With NULL, any global that can be written. */
bool may_be_global(IrValue *pointer_or_ref, const IrGlobal *global);

/* Can no other thread see it, even one that the program starts in ways that the compiler cannot see? */
bool is_private_to_thread(IrValue *pointer_or_ref);

/* Is it an assumed-shape dummy, or an allocatable that is known outside? No compiler takes it that a call leaves those
 * alone, so programs lend them to MPI in one procedure and wait in another, without ASYNCHRONOUS. */
bool may_come_by_descriptor(IrValue *pointer_or_ref);

/* A load says how its result is reached: as a `target`, or through a `pointer`. Whoever replaces a load by the value
 * that was stored must pass that on to the value's allocations. */
IrFlags reach_of_load(const IrOp *load);
void extend_reach(IrValue *value, IrFlags reach);

/* Might the ref have been read from an allocatable's descriptor at another address? It then counts as that one's. */
bool may_have_other_owner(IrValue *ref, const IrValue *descriptor);

/* What it was derived from by offset, element, section and their kin: a local, a buffer, an allocation, a global, a
 * parameter, or something loaded, returned or merged by control flow. */
IrValue *storage_root(IrValue *pointer_or_ref);

/* Is that a local or a buffer that lives only inside the op? */
bool is_storage_inside(IrValue *pointer_or_ref, const IrOp *op);

/* The ref under any sections, components and new bounds. */
IrValue *root_ref(IrValue *ref);

enum { MOST_ORIGINS = 12 };

/* The roots that a value may have, through control flow, `fit` and `copy_in`. With too many, `is_unknown`. */
typedef struct {
    IrValue *roots[MOST_ORIGINS];
    int count;
    bool is_unknown;
} Origins;

Origins storage_origins(IrValue *pointer_or_ref);

/* The programmer's name for the variable behind a ref or address, or NULL. */
const char *storage_name(IrValue *pointer_or_ref);
