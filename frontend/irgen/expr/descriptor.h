/* The descriptors of allocatables and pointers. */
#pragma once

#include "frontend/irgen/expr/context.h"

IrValue *scalar_ref(Generator *g, IrValue *address, IrValue *size);
Value value_of_ref(Generator *g, IrValue *ref, Type type); /* of rank 0 */
IrValue *load_symbol_descriptor(Generator *g, const Symbol *symbol, IrValue *address, IrFlags flags, const char *name);
IrValue *load_whole(Generator *g, const Expr *expr); /* of an allocatable or pointer, which may be absent */
IrOp *store_descriptor(Generator *g, IrValue *ref, IrValue *address, const Symbol *holder);
/* The same for a holder that may be polymorphic, and then takes the dynamic type of the ref, which is of `type`. */
IrOp *store_object(Generator *g, IrValue *ref, Type type, IrValue *address, const Symbol *holder);
void nullify_descriptor(Generator *g, IrValue *address, const Symbol *holder);
IrValue *length_address(Generator *g, const Symbol *holder, IrValue *descriptor); /* of one that has_length_apart */

/* In a descriptor from C or gfortran, an empty dimension may have a negative extent. */
void mend_foreign_extents(Generator *g, IrValue *descriptor, int rank);

/* Of a ref that is not null. That of a polymorphic scalar, once loaded, does not know its own size. */
IrShape allocation_shape(Generator *g, IrValue *ref, Type type);

/* Both free an allocation, which may be null, and all that it owns. Only the first finalises. */
void free_allocation(Generator *g, IrValue *ref, Type type);
void discard_allocation(Generator *g, IrValue *ref, Type type);

/* The values of STAT=, which are gfortran's. */
enum { STAT_SUCCESS = 0, STAT_NOT_ALLOCATED = 1, STAT_CANNOT_ALLOCATE = 5014, STAT_NO_MEMORY = 5020 };

void set_stat(Generator *g, const Expr *stat, int code); /* `stat` may be NULL */
void gen_move_alloc(Generator *g, const Expr *call);
