/* The calls to MPI whose arrays must not be copied, since the library goes on using their addresses. */
#pragma once

#include "frontend/tree/expr.h"

typedef enum {
    BUFFER_IS_STORAGE, /* which must be contiguous, as must the call's other arrays */
    BUFFER_IS_MESSAGE, /* a count and a datatype follow it, and they can describe its gaps */
    BUFFER_IS_ADDRESS, /* only its first element matters */
} BufferUse;

typedef struct {
    const char *name; /* without `mpi_` */
    BufferUse use;
    int buffer; /* its position among the arguments */
} MpiProcedure;

/* Does it start or finish operations on buffers that earlier calls were given? */
bool mpi_moves_lent_data(const Procedure *procedure);

/* NULL if the EXPR_CALL is of any other procedure. */
const MpiProcedure *mpi_procedure_keeping_addresses(const Expr *call);
