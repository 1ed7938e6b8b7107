/* What is done to a record over its life. `storage` is the address of one record, or a ref to any number of them. A
 * polymorphic one is always a ref. */
#pragma once

#include "frontend/irgen/expr/context.h"
#include "frontend/tree/bindings.h"

typedef enum {
    RECORD_INITIALIZE,
    RECORD_COPY,    /* deeply, into raw storage */
    RECORD_DESTROY, /* frees what it owns, and finalises nothing */
    RECORD_CLONE,   /* a copy as intrinsic assignment makes it, with the defined assignments of its components */
    RECORD_ASSIGN,  /* the same into a live record, which has been finalised and does not overlap the source */
    RECORD_RELEASE, /* finalises and deallocates its components, but for its parent */
    RECORD_ACTION_COUNT
} RecordAction;

/* ---- record.c. `source` is NULL unless the action copies. */

bool type_needs(RecordAction action, Type type); /* more than a copy of bytes, or than nothing */
void apply_action(Generator *g, RecordAction action, IrValue *storage, IrValue *source, Type type);
IrFunction *record_helper(Generator *g, RecordAction action, const DerivedType *record);

/* May finalising it, or its intrinsic assignment, call a procedure of the program? */
bool may_finalize(Generator *g, Type type);
bool may_assign(Generator *g, Type type);

typedef struct {
    IrOp *loops[IR_MAX_RANK];
    IrValue *positions[IR_MAX_RANK];
    int rank;
} ElementLoops;

/* Over the records of some storage, in array element order. */
ElementLoops begin_element_loops(Generator *g, IrValue *storage);
IrValue *current_element(Generator *g, const ElementLoops *loops, IrValue *storage); /* NULL for NULL */
void end_element_loops(Generator *g, const ElementLoops *loops);

/* ---- record_calls.c: the procedures that do these things */

void apply_by_dynamic_type(Generator *g, RecordAction action, IrValue *ref, IrValue *source, Type type);
void finalize_by_dynamic_type(Generator *g, IrValue *ref, Type type);

void call_final_subroutine(Generator *g, Symbol *final, IrValue *storage, Type type);
void call_assignment(Generator *g, const SpecificBinding *binding, IrValue *storage, IrValue *source, Type type);

/* An internal function that takes a record, and the source of a copy if `copies`. It has no body yet. */
IrFunction *declare_record_function(Generator *g, const DerivedType *record, const char *verb, bool copies,
                                    bool is_pure);
void add_array_parameters(Generator *g, IrFunction *finalizer); /* the rest of TypeDescriptor's finalize_array */

/* ---- finalize.c */

/* As finalize_storage, and leaves the allocatable components unallocated. */
void finalize_and_reset(Generator *g, IrValue *storage, Type type);

IrFunction *scalar_finalizer(Generator *g, Type type);
IrFunction *array_finalizer(Generator *g, Type type);
