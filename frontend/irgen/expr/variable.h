/* Variables: their storage, and what their names stand for. */
#pragma once

#include "frontend/irgen/expr/context.h"

const Binding *find_binding(Generator *g, const Symbol *symbol); /* NULL if it has none yet */
Binding binding_of(Generator *g, const Symbol *symbol);
void bind_symbol(Generator *g, const Symbol *symbol, Binding binding);
void declare_symbol(Generator *g, const Symbol *symbol, Binding binding); /* binds it, and names it in the IR */
IrFlags symbol_flags(const Symbol *symbol);                               /* `target` and `punned` */
IrFlags shared_storage_flags(const SharedStorage *storage);

/* A made-up variable that stands for an array expression, which has been evaluated to `ref`. */
const Expr *variable_for(Generator *g, const Expr *array, IrValue *ref);

/* Gives storage to a symbol of a procedure or BLOCK, if it needs any, until the current clean-up level ends. */
void create_variable(Generator *g, const Symbol *symbol);
IrValue *storage_of_variable(Generator *g, const Symbol *symbol, Binding binding); /* as record.h takes it */
void initialize_variable(Generator *g, const Symbol *symbol, Binding binding);
void defer_end_of_variable(Generator *g, const Symbol *symbol);

IrValue *declared_length(Generator *g, Type type); /* NULL unless it is a string whose declaration gives the length */
IrShape shape_of_bounds(Generator *g, const Bounds *bounds, int rank, IrValue *size_of_element);
IrValue *rebound_to(Generator *g, IrValue *ref, const Bounds *bounds);

/* The same array, in the form by which the passes know that its last extent means nothing. */
IrValue *as_assumed_size(Generator *g, IrValue *ref);

/* A variable of the symbol's declared shape that lies at an address. */
Binding binding_at(Generator *g, const Symbol *symbol, IrValue *address, IrValue *length);

/* Raw bytes that live to the end of the region. */
IrValue *scalar_storage(Generator *g, IrValue *size, IrFlags flags, const char *name);

/* borrowed.c */
void create_pointee(Generator *g, const Symbol *pointee);
Binding binding_of_pointee(Generator *g, const Symbol *pointee); /* where its pointer points now */
void create_absent_dummy(Generator *g, const Symbol *dummy);

/* presets.c */
void preset_variable(Generator *g, const Symbol *symbol, Binding binding);
void poison_allocation(Generator *g, IrValue *ref, Type type);
void poison_output(Generator *g, const Symbol *dummy, Binding binding);
