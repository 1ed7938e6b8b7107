/* The calling convention: how each dummy argument, result and host variable travels, for callers and callees. */
#pragma once

#include "frontend/irgen/expr/context.h"
#include "ir/registers.h"

typedef enum {
    PASS_NOTHING,    /* the result of a subroutine */
    PASS_ADDRESS,    /* of a scalar, of an array's first element, or of a procedure pointer */
    PASS_DESCRIPTOR, /* its address */
    PASS_REF,
    PASS_PROCEDURE,
    PASS_REGISTERS, /* by value, in `parts` */
    PASS_STACK,     /* a record by value, too large for registers */
} Passing;

enum { NO_PARAMETER = -1 };

typedef struct {
    const Symbol *symbol;
    Passing passing;
    int parameter, length_parameter; /* a result in registers has neither */
    int presence_parameter;          /* of an optional dummy in registers */
    IrType parts[MOST_EIGHTBYTES];
    int part_count;
} Slot;

/* The parameters are the result, the dummies, their presence flags, their lengths, the host's variables and the host's
 * trampolines. */
typedef struct {
    const Procedure *procedure;
    Slot result;
    Slot *dummies;
    VECTOR(Slot) captures;
    PointerMap slots; /* of the dummies and the result, by symbol */
    int own_parameter_count;
    int trampolines_parameter;
    VECTOR(IrParameter) parameters;
    VECTOR(IrType) results;
    IrFunction *prototype;
} Signature;

/* It takes a descriptor that says all about it, as C's do. */
static inline bool is_fully_described(const Symbol *dummy)
{
    return has_opaque_descriptor(dummy) || dummy->has_rank_of_actual ||
           (dummy->convention == CONVENTION_GFORTRAN && dummy->rank > 0);
}

static inline Type presence_type(void)
{
    return intrinsic_type(TYPE_LOGICAL, 1);
}

Signature *signature_of(Generator *g, const Procedure *procedure);

/* What a procedure with an implicit interface must look like, to take these arguments. */
Signature *implied_signature(Generator *g, const Procedure *procedure, const ExprList *actuals);

IrFunction *function_with_signature(Generator *g, const Signature *signature, const char *name, IrFlags linkage);
bool function_has_signature(const IrFunction *function, const Signature *signature);
int c_type_code(Type type);

/* Sets the parts of a slot; false if the type does not fit in registers (register_parts.c). */
bool choose_parts(Slot *slot, Type type);

/* A value as the parts that travel in registers, and back again. */
void split_into_parts(Generator *g, const Slot *slot, Value value, IrValue **parts);
void join_parts(Generator *g, const Slot *slot, IrValue *const *parts, IrValue *address);

/* What a dummy stands for, given the arguments of a call (dummy.c). */
Binding receive_dummy(Generator *g, const Slot *slot, IrValue *const *arguments);
void receive_host_variable(Generator *g, const Slot *slot, IrValue *const *arguments); /* and declares it */

/* Fill in a call's arguments (argument.c, closure.c). What must follow the call is deferred. The first returns the
 * bytes that the actual argument supplies, if -fcheck is to compare them with the dummy's; otherwise NULL. */
IrValue *pass_argument(Generator *g, const Signature *signature, const Slot *slot, const Expr *actual,
                       IrValue **arguments);
IrValue *dense_copy(Generator *g, IrValue *ref, const Symbol *dummy, const char *purpose); /* only if it has gaps */
void pass_host_variables(Generator *g, const Signature *signature, IrValue **arguments);
