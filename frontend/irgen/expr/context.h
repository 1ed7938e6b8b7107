/* What the generator keeps for a file and for a procedure, and small questions about symbols and types. */
#pragma once

#include "frontend/irgen/expr/generator.h"

/* What a name stands for in the IR. */
typedef struct {
    IrValue *address; /* of a scalar, of a descriptor, or of a procedure pointer */
    IrValue *ref;     /* an array that has no descriptor */
    union {
        IrValue *length; /* of a string that has an address, unless it is deferred; of a dummy function's result */
        IrValue *dynamic_type; /* of what is polymorphic and has no descriptor */
    };
    IrValue *scalar;         /* an index or a dummy procedure */
    IrValue *length_address; /* of a parameter that has_length_apart */
} Binding;

/* A procedure has one frame. A caller adds another while it evaluates the specification of a function's result. */
typedef struct Frame {
    PointerMap bindings;
    struct Frame *outer;
    bool holds_copies; /* that a construct of OpenMP has made: see stmt/openmp/privates.c */
} Frame;

/* A scope that jumps may leave. It is taken out again if none does. */
typedef struct {
    IrOp *scope;
    int cleanup_level;
    bool is_used;
} Exit;

typedef struct FileContext {
    PointerMap functions;              /* Procedure -> its address */
    PointerMap signatures;             /* Procedure -> Signature */
    PointerMap statics;                /* Symbol or SharedStorage -> IrGlobal */
    PointerMap constants;              /* Expr -> its address */
    PointerMap helpers;                /* DerivedType -> the functions of record.c */
    PointerMap callbacks;              /* DerivedType -> what record.c has found out about it */
    PointerMap dynamic_types;          /* the ref of what is polymorphic -> its dynamic type */
    PointerMap layouts;                /* DerivedType -> the text of type_layout.c */
    VECTOR(const Procedure *) pending; /* whose bodies are to be generated */
} FileContext;

typedef struct ProcedureContext {
    const Procedure *procedure; /* NULL in a function that the compiler made up */
    IrOp *activation;           /* the dummy_scope, which comes first */
    Frame own_frame, *frame;
    PointerMap shared_storage; /* SharedStorage that is not static -> its address */
    PointerMap substitutes;
    VECTOR(Cleanup *) cleanups;
    const IrRegion *construct_region; /* see begin_construct */
    PointerMap exits, cycles, labels; /* by Stmt */
    PointerMap nests;                 /* see stmt/openmp/loops.c */
    Exit *return_exit;
    IrValue *trampolines; /* see closure.c */
    const Expr *hash;     /* see overflow.c */
} ProcedureContext;

/* With any of these, storage may be reached by other means than its name. */
enum { ATTRS_OF_TARGETS = ATTR_TARGET | ATTR_VOLATILE | ATTR_ASYNCHRONOUS | ATTR_SHARED | ATTR_KEPT };

static inline IrFlags filled_flag(const Symbol *symbol)
{
    return symbol_has(symbol, ATTR_FILLED) ? IR_FLAG(FILLED) : 0;
}

static inline bool has_descriptor(const Symbol *symbol)
{
    return symbol->type.category != TYPE_PROCEDURE && symbol_has(symbol, ATTR_ALLOCATABLE | ATTR_POINTER);
}

/* F2018 15.5.2.13 lets a pointer be changed both as a dummy and by another name. So a pointer dummy is a `target`, and
 * so is a pointer, or a record with one, that a callee can name. */
static inline bool holds_pointers(const Symbol *symbol)
{
    Type type = symbol->type;
    return symbol_has(symbol, ATTR_POINTER) || type.is_polymorphic || (type.derived && type.derived->has_pointers);
}

static inline bool is_assumed_size(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && expr->symbol->shape_kind == SHAPE_ASSUMED_SIZE;
}

static inline bool is_string(Type type)
{
    return type.category == TYPE_CHARACTER;
}

static inline bool has_deferred_length(Type type)
{
    return is_string(type) && type.length_kind == LENGTH_DEFERRED;
}

/* Of a TYPE_PROCEDURE. */
static inline Type result_type(Type procedure)
{
    return procedure.interface && procedure.interface->result ? procedure.interface->result->type : (Type){0};
}

static inline IrType ref_type_of(Type type, int rank, bool contiguous)
{
    return ir_ref_type(rank, type_size(type), contiguous);
}

static inline IrFlags access_flags(Value value)
{
    return value.is_volatile ? IR_FLAG(VOLATILE) : 0;
}

static inline IrValue *null_address(Generator *g)
{
    return ir_null(g->module, ir_type(IR_PTR));
}

static inline IrValue *is_not_null(Generator *g, IrValue *pointer_or_ref)
{
    return ir_not(g->b, ir_is_null(g->b, pointer_or_ref));
}

static inline IrValue *offset_by(Generator *g, IrValue *address, int64_t bytes)
{
    return ir_offset(g->b, address, ir_index(g->b, bytes));
}
