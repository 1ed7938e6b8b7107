/* What the files of the generator's core share. The folders below it need only generator.h. */
#pragma once

#include "frontend/irgen/generator.h"

/* What a name stands for in the IR. */
typedef struct {
    IrValue *address;        /* of a scalar, of a descriptor, or of a procedure pointer */
    IrValue *ref;            /* an array that has no descriptor */
    IrValue *length;         /* of a string that has an address, unless it is deferred; of a dummy function's result */
    IrValue *scalar;         /* an index or a dummy procedure */
    IrValue *length_address; /* of a parameter that has_length_apart */
} Binding;

/* A procedure has one frame. A caller adds another while it evaluates the specification of a function's result. */
typedef struct Frame {
    PointerMap bindings;
    struct Frame *outer;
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
    PointerMap exits, cycles, labels; /* by Stmt */
    Exit *return_exit;
    IrValue *trampolines; /* see closure.c */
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
    return symbol_has(symbol, ATTR_POINTER) || (symbol->type.derived && symbol->type.derived->has_pointers);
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

/* ---- generate.c */

/* Declares the procedure if that has not been done, and sees to it that its body is generated if it should be. */
IrValue *procedure_address(Generator *g, const Procedure *procedure);

/* ---- procedure.c */

void gen_procedure(const Generator *file_generator, const Procedure *procedure);

/* A generator that stands at the start of the function's new body. */
Generator *begin_function(const Generator *g, IrFunction *function, const char *name);

/* ---- variable.c */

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
void initialize_variable(Generator *g, const Symbol *symbol, Binding binding);

IrValue *declared_length(Generator *g, Type type); /* NULL unless it is a string whose declaration gives the length */
IrShape shape_of_bounds(Generator *g, const Bounds *bounds, int rank, IrValue *size_of_element);
IrValue *rebound_to(Generator *g, IrValue *ref, const Bounds *bounds);

/* The same array, in the form by which the passes know that its last extent means nothing. */
IrValue *as_assumed_size(Generator *g, IrValue *ref);

/* A variable of the symbol's declared shape that lies at an address. */
Binding binding_at(Generator *g, const Symbol *symbol, IrValue *address, IrValue *length);

/* Raw bytes that live to the end of the region. */
IrValue *scalar_storage(Generator *g, IrValue *size, IrFlags flags, const char *name);

/* ---- static_data.c and type_layout.c */

bool needs_storage(const Symbol *symbol);
IrGlobal *static_global(Generator *g, const Symbol *symbol); /* its own, or that of its shared storage */
const char *type_with_layout(Generator *g, Type type);

/* ---- designator.c */

Value gen_designator(Generator *g, const Expr *expr);
const char *designator_name(Generator *g, const Expr *expr);
bool may_be_absent(const Expr *expr);
bool is_volatile(const Expr *expr);
IrValue *substring_length(Generator *g, IrValue *first, IrValue *last);

/* May storing into the variable fault, although it is passed to a dummy that has no intent? */
bool is_read_only(const Expr *variable);
bool may_stand_for_constant(const Expr *variable); /* through a pointer, or a dummy with no intent */

/* ---- checks.c */

const char *describe(Generator *g, const Expr *expr); /* for a format: `'a%%b'`, `the result of f` */
void check_present(Generator *g, const Expr *expr);
void check_defined(Generator *g, const Expr *expr, IrValue *address_or_ref); /* present, allocated and associated */
void check_subscript(Generator *g, const Expr *array, IrValue *ref, int dimension, IrValue *subscript);
void check_substring(Generator *g, const Expr *string, IrValue *first, IrValue *last, IrValue *length);
void check_same_length(Generator *g, IrValue *first, IrValue *second, const char *subject); /* either may be NULL */

/* ---- descriptor.c */

IrValue *scalar_ref(Generator *g, IrValue *address, IrValue *size);
Value value_of_ref(Generator *g, IrValue *ref, Type type); /* of rank 0 */
IrValue *load_symbol_descriptor(Generator *g, const Symbol *symbol, IrValue *address, IrFlags flags, const char *name);
IrValue *load_whole(Generator *g, const Expr *expr); /* of an allocatable or pointer, which may be absent */
IrOp *store_descriptor(Generator *g, IrValue *ref, IrValue *address, const Symbol *holder);
void nullify_descriptor(Generator *g, IrValue *address, const Symbol *holder);
IrValue *length_address(Generator *g, const Symbol *holder, IrValue *descriptor); /* of one that has_length_apart */

/* In a descriptor from C or gfortran, an empty dimension may have a negative extent. */
void mend_foreign_extents(Generator *g, IrValue *descriptor, int rank);

/* Frees an allocation, which may be null, and all that it owns. */
void free_allocation(Generator *g, IrValue *ref, Type type);

/* ---- expression.c */

const Value *find_substitute(Generator *g, const Expr *expr);

/* A value that stays as it is, whatever happens to the variables that it came from. */
Value gen_detached_value(Generator *g, const Expr *expr);
Value temporary_copy(Generator *g, Value value, Type type, const char *purpose);

/* ---- triplet.c */

/* Never overflows: a count that no loop could finish is cut short. */
IrValue *gen_any_trip_count(Generator *g, IrValue *first, IrValue *last, IrValue *step);

/* One past `last`, likewise, for a loop that starts far from the ends of the range. */
IrValue *gen_loop_end(Generator *g, IrValue *last);

/* ---- string.c */

void assign_string(Generator *g, Value target, Value value);
Value gen_concatenation(Generator *g, const Expr *expr);
Value string_constant(Generator *g, const char *text);

/* ---- record.c */

void copy_record(Generator *g, IrValue *target, IrValue *source, Type type); /* deeply, into raw storage */
IrFlags owner_flags(IrValue *address); /* for what the record at this address owns */

/* ---- assignment.c */

Value gen_structure(Generator *g, const Expr *expr);

/* Gives a raw component the value that a structure constructor or a default has for it. */
void construct_component(Generator *g, IrValue *address, const Symbol *component, const Expr *value);

/* ---- Calls: call.c and closure.c */

void gen_procedure_call(Generator *g, const Expr *expr); /* of a subroutine that is not intrinsic */
Value gen_function(Generator *g, const Expr *expr);
IrValue *known_result_length(Generator *g, const Expr *function); /* NULL if it is computed at each call */
IrValue *gen_result_length(Generator *g, const Expr *expr);

bool needs_trampolines(const Procedure *host);
void create_trampolines(Generator *g, const Procedure *host);
IrValue *gen_procedure_value(Generator *g, const Symbol *symbol);

/* ---- Statements: cleanup.c, jump.c, loop.c and allocate.c */

void run_cleanups_above(Generator *g, int level); /* for a jump: they stay deferred */

Exit *begin_exit(Generator *g);
void end_exit(Generator *g, Exit *exit);
void take_exit(Generator *g, Exit *exit);

void survey_jumps(Generator *g, const Block *block); /* of a procedure's body, before it is generated */
void gen_statement(Generator *g, const Stmt *stmt);
IrValue *gen_condition(Generator *g, const Expr *expr); /* its temporaries end with it */
void gen_do(Generator *g, const Stmt *stmt);
void gen_do_concurrent(Generator *g, const Stmt *stmt);
void gen_allocate(Generator *g, const Stmt *stmt);
void gen_deallocate(Generator *g, const Stmt *stmt);
void gen_move_alloc(Generator *g, const Expr *call);

/* ---- concurrent.c */

/* Do iterations of a DO CONCURRENT that differ in this index certainly write different memory? */
bool index_separates_writes(Arena *arena, const Stmt *loop, const Symbol *index);

/* The control whose loop should be innermost. */
int innermost_control(const Stmt *loop);
