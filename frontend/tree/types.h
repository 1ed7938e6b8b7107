/* Fortran's types, and how they are laid out in memory. */
#pragma once

#include "abi/descriptor.h"
#include "support/source.h"

typedef struct Expr Expr;
typedef struct Symbol Symbol;
typedef struct DerivedType DerivedType;
typedef struct Procedure Procedure;
typedef struct SpecificBinding SpecificBinding;
typedef struct GenericBinding GenericBinding;
typedef VECTOR(Expr *) ExprList;
typedef VECTOR(Symbol *) SymbolList;

enum { MAX_RANK = SITU_MAX_RANK, UNKNOWN_EXTENT = -1 };

typedef enum {
    TYPE_NONE,    /* not typed yet; a subroutine; NULL() with no context */
    TYPE_INVALID, /* an error has been reported: say nothing more about it */
    TYPE_INTEGER,
    TYPE_REAL,
    TYPE_COMPLEX,
    TYPE_LOGICAL,
    TYPE_CHARACTER,
    TYPE_DERIVED,
    TYPE_PROCEDURE, /* of an expression that designates a procedure or a procedure pointer */
    TYPE_BOZ,       /* only until its context gives it a type */
    TYPE_ASSUMED,   /* TYPE(*) */
} TypeCategory;

typedef enum {
    LENGTH_CONSTANT, /* `length`, which is not negative */
    LENGTH_COMPUTED, /* in a declaration or a type-spec, `length_expr`; in an expression, known at run time */
    LENGTH_ASSUMED,  /* `*` */
    LENGTH_DEFERRED, /* `:` */
} LengthKind;

typedef struct {
    TypeCategory category;
    int kind; /* bytes; of each part, for complex */
    LengthKind length_kind;
    int64_t length;
    Expr *length_expr;
    DerivedType *derived;
    Procedure *interface; /* of TYPE_PROCEDURE */
    bool is_polymorphic;  /* of TYPE_DERIVED, which is then the declared type */
} Type;

/* TYPE(C_PTR) and TYPE(C_FUNPTR) are eight bytes, and the types of the IEEE modules four: one private integer. */
typedef enum {
    BUILTIN_NONE,
    BUILTIN_C_PTR,
    BUILTIN_C_FUNPTR,
    BUILTIN_IEEE_CLASS,
    BUILTIN_IEEE_FLAG,
    BUILTIN_IEEE_ROUND,
    BUILTIN_IEEE_STATUS,
    BUILTIN_IEEE_MODES,
} BuiltinType;

struct DerivedType {
    const char *name;
    SourceRange range;
    SymbolList components; /* an extended type's first is its parent, named after it */
    DerivedType *parent;
    BuiltinType builtin;
    bool is_sequence, is_bind_c, is_abstract, is_complete;
    bool has_allocatables;  /* in itself or in a component that is not a pointer */
    bool has_pointers;      /* likewise, counting procedure pointers */
    bool has_default_value; /* likewise, counting allocatables, which start unallocated */
    int nested_components;  /* how many its components of derived type hold, at any depth */
    int64_t size, alignment;

    const char *link_name;
    bool is_file_local;  /* it is outside any module, where another file's type may have the same link name */
    bool is_unlimited;   /* the declared type of CLASS(*) */
    bool is_finalizable; /* it has a final subroutine, or a component has that is neither allocatable nor a pointer */
    bool assigns_components;            /* likewise, some component has a type-bound assignment */
    VECTOR(SpecificBinding *) bindings; /* by slot, the inherited ones first */
    VECTOR(GenericBinding *) generics;  /* the inherited ones first */
    VECTOR(DerivedType *) family;       /* it and the extensions that this file knows, but for abstract ones */
    SymbolList finals;
};

static inline bool is_unlimited(Type type)
{
    return type.derived && type.derived->is_unlimited;
}

static inline Type without_polymorphism(Type type)
{
    type.is_polymorphic = false;
    return type;
}

Type intrinsic_type(TypeCategory category, int kind);
Type assumed_type(void);
Type character_type(int64_t length);
bool type_is_numeric(Type type);

/* Same category and kind, or the same derived type (F2018 7.5.2.4). Lengths are not compared. */
bool types_match(Type left, Type right);

/* F2018 7.3.2.3: may an entity that is declared so be associated with a value of the given type? */
bool type_accepts(Type declared, Type given);

/* Bytes in one element; -1 if it is polymorphic, or a string whose length is not constant. */
int64_t type_size(Type type);
int64_t type_alignment(Type type);

/* As the programmer would write it: "real(8)", "type(point)". */
const char *type_spelling(Arena *arena, Type type);
