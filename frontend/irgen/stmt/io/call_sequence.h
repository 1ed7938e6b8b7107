/* The calls that make up one I/O statement (see abi/runtime/io.h). Private to this folder. */
#pragma once

#include "abi/runtime/io.h"
#include "frontend/irgen/stmt/io/io.h"

/* Storage whose address the runtime holds until the statement ends. */
typedef struct {
    IrValue *storage;  /* an address or a ref */
    IrValue *original; /* what it may be a copy of, if that must be updated; otherwise NULL */
} Loan;

typedef struct {
    const IoStatement *io;
    IrValue *handle;
    VECTOR(Loan) loans;
    IrOp *list; /* the scope that a failed input leaves; NULL if a failure would stop the program */
} CallSequence;

static inline IrValue *c_int(Generator *g, int64_t value)
{
    return ir_integer(g->module, ir_type(IR_I32), value);
}

/* Each returns the address to give to the runtime. An array is made contiguous. */
IrValue *lend_scalar(Generator *g, CallSequence *calls, IrValue *address);
IrValue *lend_array(Generator *g, CallSequence *calls, IrValue *ref, bool is_written, const char *purpose);
void end_loans(Generator *g, const CallSequence *calls);

IrValue *item_type_code(Generator *g, Type type);

/* The arguments that tell the runtime of a procedure for defined input/output. */
typedef struct {
    IrValue *address, *dynamic_type, *kind;
} IoProcedure;

/* `dynamic_type` is used only if the item's type is polymorphic. */
IoProcedure io_procedure(Generator *g, const DefinedIo *defined, Type type, IrValue *dynamic_type);

void gen_io_list(Generator *g, const CallSequence *calls, const ExprList *items);
void gen_namelist_items(Generator *g, CallSequence *calls);
