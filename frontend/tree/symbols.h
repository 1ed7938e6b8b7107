/* Names and what they stand for. Use association adds a name for a symbol, never a copy of it. */
#pragma once

#include "frontend/tree/types.h"
#include "support/map.h"

typedef struct Scope Scope;
typedef struct Stmt Stmt;
typedef struct SyntaxStmt SyntaxStmt;
typedef struct Intrinsic Intrinsic;
typedef VECTOR(Stmt *) Block;
typedef VECTOR(Procedure *) ProcedureList;

typedef enum {
    SYMBOL_UNKNOWN,  /* declared, but not yet known to be a variable or a procedure */
    SYMBOL_VARIABLE, /* also dummies, results, associate names and loop indices */
    SYMBOL_COMPONENT,
    SYMBOL_CONSTANT,
    SYMBOL_PROCEDURE, /* also dummy procedures and procedure pointers */
    SYMBOL_STATEMENT_FUNCTION,
    SYMBOL_INTRINSIC,
    SYMBOL_GENERIC,
    SYMBOL_DERIVED_TYPE,
    SYMBOL_NAMELIST,
} SymbolKind;

typedef enum {
    ATTR_ALLOCATABLE = 1 << 0,
    ATTR_POINTER = 1 << 1,
    ATTR_TARGET = 1 << 2,
    ATTR_CONTIGUOUS = 1 << 3,
    ATTR_OPTIONAL = 1 << 4,
    ATTR_VALUE = 1 << 5,
    ATTR_VOLATILE = 1 << 6,
    ATTR_ASYNCHRONOUS = 1 << 7,
    ATTR_SAVE = 1 << 8, /* stated, or implied by an initial value or by being in a module */
    ATTR_INTENT_IN = 1 << 9,
    ATTR_INTENT_OUT = 1 << 10, /* INOUT is both */
    ATTR_PROTECTED = 1 << 11,
    ATTR_PRIVATE = 1 << 12,
    ATTR_BIND_C = 1 << 13,
    ATTR_EXTERNAL = 1 << 14,
    ATTR_DUMMY = 1 << 15,
    ATTR_RESULT = 1 << 16,
    ATTR_ASSOCIATE_NAME = 1 << 17, /* `value` is its selector */
    ATTR_INDEX = 1 << 18, /* of a FORALL, a DO CONCURRENT or a constructor's implied DO: a value, not storage */
    /* These are found from the whole file, and matter only to the code. */
    ATTR_KEPT = 1 << 19,   /* a procedure that it is passed to may keep its address */
    ATTR_SHARED = 1 << 20, /* an internal procedure or another dummy reaches it as a pointer would */
    ATTR_FILLED = 1 << 21, /* an array that is assigned whole somewhere */
} Attribute;

typedef enum {
    SHAPE_SCALAR,
    SHAPE_EXPLICIT,
    SHAPE_ASSUMED_SIZE, /* the last upper bound is NULL */
    SHAPE_ASSUMED,      /* lower bounds only */
    SHAPE_DEFERRED,     /* no bounds: allocatables, pointers and associate names */
    SHAPE_ASSUMED_RANK, /* its `rank` is 0 */
} ShapeKind;

/* Where a dummy or a result of a procedure that gfortran compiled does not travel as situ's would. */
typedef enum {
    CONVENTION_OWN,
    CONVENTION_GFORTRAN,  /* an array has gfortran's descriptor, and a record is returned as C returns it */
    CONVENTION_UNCHECKED, /* NO_ARG_CHECK: a TYPE(*) of assumed size, which a generic chooses for any rank */
} Convention;

typedef struct {
    Expr *lower, *upper; /* a lower bound that was left out is the constant 1 */
} Bounds;

/* Storage that several variables share: a COMMON block or a set of equivalenced variables. Each scope that
 * declares a COMMON block has its own SharedStorage; those with one link name are the same bytes, and have one size. */
typedef struct {
    const char *link_name; /* NULL unless it is static */
    bool is_common, is_threadprivate;
    int64_t size;
    SymbolList members;
} SharedStorage;

/* `count` copies of a constant expression, from `offset` bytes into the variable. The value has the type and length
 * of what it initialises. It is a constant (scalar or array), EXPR_NULL, or the designator of an initial target. */
typedef struct {
    int64_t offset, count;
    Expr *value;
} Initializer;

struct Symbol {
    SymbolKind kind;
    const char *name;
    SourceRange range;
    Scope *scope; /* where it is declared */
    unsigned attributes;
    bool is_threadprivate; /* by its own name; see symbol_is_threadprivate */
    Type type;             /* of a SYMBOL_PROCEDURE or a procedure pointer component: TYPE_PROCEDURE */
    ShapeKind shape_kind;
    int rank;
    Bounds *bounds;
    Convention convention;
    bool has_rank_of_actual; /* it stands for an opaque dummy in the signature of one call */

    const char *link_name;            /* of a static variable outside shared storage; unique in the whole program */
    SharedStorage *storage;           /* or NULL */
    int64_t offset;                   /* in `storage`, or of a component in its type */
    int64_t length_offset;            /* in its type, of a component that has_length_apart */
    VECTOR(Initializer) initializers; /* from its declaration and DATA; they override the type's defaults */

    Expr *value;          /* of a constant; a component's default, in its type and shape; a selector; the body of a
                             statement function, in its type */
    Procedure *procedure; /* of SYMBOL_PROCEDURE: the procedure itself, or a dummy's or pointer's interface */
    const Intrinsic *intrinsic;
    SymbolList members;      /* a generic's specifics; a namelist's variables; a statement function's dummies */
    StringList member_names; /* those by which a namelist knows its variables */
    Symbol *hidden;          /* the derived type or specific procedure that has a generic's name */

    Symbol *cray_pointer; /* of a pointee, whose `members` are the variables that a reference to it needs */

    struct Declaration *declaration; /* private to semantic analysis; NULL if there is nothing to work out */
};

typedef enum {
    PROCEDURE_MAIN,
    PROCEDURE_EXTERNAL,
    PROCEDURE_MODULE,
    PROCEDURE_INTERNAL,
    PROCEDURE_INTERFACE, /* only characteristics: an interface body, or an implicit interface */
} ProcedureKind;

/* How an argument is passed through an implicit interface. */
typedef enum { ARGUMENT_PLAIN, ARGUMENT_BY_VALUE, ARGUMENT_BY_ADDRESS } ArgumentForm;

/* What a procedure has to do with the floating-point flags and modes. Each step asks more of its code. */
typedef enum {
    ENVIRONMENT_IGNORED,
    ENVIRONMENT_ACCESSIBLE, /* it could name them, so a caller that watches them may count on it (F2018 17.1) */
    ENVIRONMENT_CHANGED,    /* it sets flags or the underflow mode, or turns halting off */
    ENVIRONMENT_WATCHED,    /* it reads flags, sets another mode, or asks for that through IEEE_FEATURES */
    ENVIRONMENT_HALTING,    /* it may turn halting on */
} FloatingEnvironment;

struct Procedure {
    ProcedureKind kind;
    const char *name;
    const char *link_name; /* `name_` if external, `__module_MOD_name`, or the binding label */
    SourceRange range;
    Scope *scope;
    bool has_explicit_interface;
    bool is_pure, is_elemental, is_recursive, is_bind_c;
    const char *refusal; /* of one of gfortran's that situ cannot call: what is not supported */
    SymbolList dummies;
    Symbol *result; /* NULL for a subroutine; with an implicit interface it has only a type */
    int alternate_returns;
    Symbol *return_index;               /* if it has any: which was taken. It travels as a result does */
    const ArgumentForm *argument_forms; /* in the implicit interface of a call with %VAL or %REF; otherwise NULL */
    bool has_entries;                   /* it shares its statements and static variables with other procedures */

    bool has_body;         /* false for an interface, and in an imported module */
    Procedure *definition; /* of an imported one: the same procedure with its body, if that was offered and read */
    const char *stamp;     /* a symbol that its object defines, and whose name changes when its code does; or NULL */
    Block body;
    FloatingEnvironment environment;
    Procedure *host;
    ProcedureList internals;
    /* Of an internal procedure: the host's variables, dummy procedures and procedure pointers that it uses, also in
     * its specification, in namelists and through the internal procedures that it mentions. Static ones
     * are left out. */
    SymbolList captured;
    bool address_is_taken; /* it is an actual argument, a pointer target or the argument of C_FUNLOC */
};

typedef enum { SCOPE_MODULE, SCOPE_PROCEDURE, SCOPE_CONSTRUCT, SCOPE_DERIVED_TYPE, SCOPE_BLOCK_DATA } ScopeKind;

struct Scope {
    ScopeKind kind;
    const char *name;
    Scope *host;
    Procedure *procedure; /* the one that it belongs to, if any */
    bool is_imported;     /* a module that came from a .mod file: its variables are defined elsewhere */
    StringMap names;
    SymbolList symbols;       /* declared here; a variable follows those that its bounds and length use */
    ProcedureList procedures; /* of a module */
    struct ScopeState *state; /* private to semantic analysis */
};

static inline bool symbol_has(const Symbol *symbol, unsigned any_of_attributes)
{
    return symbol->attributes & any_of_attributes;
}

/* Of assumed rank or assumed type. It has an opaque descriptor, unless it is a TYPE(*) scalar or has an assumed size.
 */
static inline bool is_opaque(const Symbol *symbol)
{
    return !symbol->has_rank_of_actual &&
           (symbol->shape_kind == SHAPE_ASSUMED_RANK || symbol->type.category == TYPE_ASSUMED);
}

static inline bool has_opaque_descriptor(const Symbol *symbol)
{
    return is_opaque(symbol) && (symbol->shape_kind == SHAPE_ASSUMED_RANK || symbol->shape_kind == SHAPE_ASSUMED);
}

/* Makes a scalar, or an array whose shape is deferred or assumed, as its attributes need. */
void give_rank(Arena *arena, Symbol *symbol, int rank);

const Scope *enclosing_module(const Scope *scope); /* or NULL */

/* Has one address for the whole run: saved, in a module, or in COMMON. */
bool symbol_is_static(const Symbol *symbol);

static inline bool symbol_is_threadprivate(const Symbol *symbol)
{
    return symbol->is_threadprivate || (symbol->storage && symbol->storage->is_threadprivate);
}

/* UNKNOWN_EXTENT unless both bounds are constant. */
int64_t symbol_extent(const Symbol *symbol, int dimension);

/* A scalar string of deferred length. As in gfortran, the length of a variable follows its address, that of a component
 * follows all the components, and that of a dummy is a further argument. */
bool has_length_apart(const Symbol *symbol);
int64_t symbol_length_offset(const Symbol *symbol); /* from its address */

/* Of a polymorphic allocatable or pointer, whose dynamic type follows its descriptor. */
int64_t symbol_type_offset(const Symbol *symbol);

/* Bytes that a variable or component occupies (its descriptor, if it has one); -1 if not constant. */
int64_t symbol_storage_size(const Symbol *symbol);
int64_t symbol_alignment(const Symbol *symbol);
