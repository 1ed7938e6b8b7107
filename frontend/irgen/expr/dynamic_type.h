/* Dynamic types. One is a single ptr: the address of a type descriptor or, for an intrinsic type, an odd number that
 * holds the type, kind and size. It travels beside a polymorphic scalar as a length does beside a string, follows the
 * descriptor of an allocatable or a pointer in memory, and is attached to the ref of a polymorphic array. */
#pragma once

#include "frontend/irgen/expr/context.h"

/* A read-only global, alike in every object that needs it. A procedure is null if there is nothing for it to do. */
typedef struct {
    int64_t size;
    int64_t depth;                         /* how many types it extends */
    int64_t is_movable;                    /* no procedure of the program sees it assigned or finalised */
    void *ancestors;                       /* their descriptors by depth, and then this one */
    void *initialize, *destroy, *finalize; /* (object) */
    void *copy, *clone;                    /* (raw storage, object): see record.h */
    void *finalize_array;                  /* (dense elements, their number, rank, extents) */
    void *bindings[];
} TypeDescriptor;

/* type_descriptor.c. With NULL, the one that stands in for every intrinsic type. */
IrValue *type_descriptor(Generator *g, const DerivedType *record);

/* The `text` of a call_indirect: the descriptors of the type and its extensions, if the file knows only a few. */
const char *likely_types(Generator *g, const DerivedType *declared);

int64_t intrinsic_type_number(Type type, int64_t size);

/* ---- Finding one. These take any type, and give the type itself if it is not polymorphic. */

IrValue *dynamic_type_of(Generator *g, Value value, Type type);
IrValue *dynamic_type_of_ref(Generator *g, IrValue *ref, Type type);
IrValue *gen_dynamic_type(Generator *g, const Expr *expr);

/* What a Value holds beside the address of an element: a string's length, a dynamic type, or NULL. */
IrValue *length_or_type_of(Generator *g, IrValue *ref, Type type);

/* F2018 7.3.2.3: what has no storage has its declared type. Without this, its dynamic type must not be used. */
IrValue *or_declared_type(Generator *g, IrValue *storage, IrValue *dynamic_type, Type type);

/* ---- Refs. The first two return the ref that they are given, and do nothing unless it is polymorphic. */

IrValue *with_dynamic_type(Generator *g, IrValue *ref, Type type, IrValue *dynamic_type);
IrValue *with_type_of(Generator *g, IrValue *ref, const IrValue *original);

/* A scalar as the procedures of record.h take it: its address, or a ref if it is polymorphic. */
IrValue *storage_of_value(Generator *g, Value value, Type type);

/* Of a polymorphic array, with its bounds: the part of each element that has this type, or all of it if it is exactly
 * that type. */
IrValue *declared_part(Generator *g, IrValue *ref, Type type);
IrValue *as_exact_type(Generator *g, IrValue *ref, Type type);

/* ---- Questions. `type` is the declared one. */

IrValue *dynamic_size(Generator *g, IrValue *dynamic_type, Type type);
IrValue *descriptor_entry(Generator *g, IrValue *dynamic_type, Type type, size_t offset); /* an address */
IrValue *is_movable(Generator *g, IrValue *dynamic_type, Type type);
IrValue *bound_procedure(Generator *g, IrValue *dynamic_type, int slot);

IrValue *gen_same_type_as(Generator *g, const Expr *first, const Expr *second);
IrValue *gen_extends_type_of(Generator *g, const Expr *object, const Expr *mold);
