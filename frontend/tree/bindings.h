/* Type-bound procedures, and what follows from them: how a type's objects are assigned and finalised. */
#pragma once

#include "frontend/tree/symbols.h"

enum { NOT_PASSED = -1 };

/* Which dummy of a binding or of a procedure pointer component receives the object. */
typedef struct {
    bool is_passed;
    const char *dummy; /* NULL for the first */
} PassedObject;

struct SpecificBinding {
    const char *name;
    SourceRange range;
    const Scope *scope; /* of the type that declares it */
    Symbol *procedure;  /* or the interface of a deferred one */
    PassedObject object;
    int slot; /* its place among the type's bindings, which one that overrides it keeps */
    bool is_private, is_deferred, is_non_overridable;
};

/* What one GENERIC statement adds to a name, which is spelt as in the syntax tree. */
struct GenericBinding {
    const char *name;
    SourceRange range;
    const Scope *scope;
    VECTOR(int) slots;
    bool is_private;
};

int passed_position(PassedObject object, const Procedure *interface); /* or NOT_PASSED */

/* Is it `ancestor`, or an extension of that? */
bool type_extends(const DerivedType *type, const DerivedType *ancestor);
int extension_depth(const DerivedType *type); /* 0 for one that extends none */

/* F2018 7.5.6.2: the type's own final subroutine for this rank, or else its elemental one; or NULL. */
Symbol *final_subroutine(const DerivedType *type, int rank);

/* F2018 10.2.1.3: the binding that assigns to a component of this type and rank from another like it; or NULL. */
const SpecificBinding *component_assignment(const DerivedType *type, int rank);
