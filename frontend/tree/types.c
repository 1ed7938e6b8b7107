/* Fortran's types: comparison, size and spelling. */
#include "frontend/tree/types.h"

#include "abi/numbers.h"
#include "frontend/tree/bindings.h"

#include <string.h>

Type intrinsic_type(TypeCategory category, int kind)
{
    return (Type){.category = category, .kind = kind};
}

Type assumed_type(void)
{
    return (Type){.category = TYPE_ASSUMED};
}

Type character_type(int64_t length)
{
    return (Type){.category = TYPE_CHARACTER, .kind = 1, .length = length < 0 ? 0 : length};
}

bool type_is_numeric(Type type)
{
    return type.category == TYPE_INTEGER || type.category == TYPE_REAL || type.category == TYPE_COMPLEX;
}

static bool components_match(const Symbol *left, const Symbol *right)
{
    if (strcmp(left->name, right->name) != 0 || left->rank != right->rank || left->offset != right->offset ||
        left->attributes != right->attributes)
        return false;
    /* These may lead back to the types that are being compared. */
    if (symbol_has(left, ATTR_POINTER | ATTR_ALLOCATABLE) && left->type.derived && right->type.derived)
        return strcmp(left->type.derived->name, right->type.derived->name) == 0;
    return types_match(left->type, right->type);
}

static bool derived_types_match(const DerivedType *left, const DerivedType *right)
{
    if (left == right || (left->is_unlimited && right->is_unlimited))
        return true;
    bool may_be_redefined = (left->is_sequence && right->is_sequence) || (left->is_bind_c && right->is_bind_c);
    if (!may_be_redefined || strcmp(left->name, right->name) != 0 || left->size != right->size ||
        left->components.count != right->components.count)
        return false;
    for (int i = 0; i < left->components.count; i++)
        if (!components_match(left->components.items[i], right->components.items[i]))
            return false;
    return true;
}

bool types_match(Type left, Type right)
{
    if (left.category != right.category)
        return false;
    return left.category == TYPE_DERIVED ? derived_types_match(left.derived, right.derived) : left.kind == right.kind;
}

bool type_accepts(Type declared, Type given)
{
    if (declared.category == TYPE_ASSUMED)
        return given.category == TYPE_ASSUMED || (given.category >= TYPE_INTEGER && given.category <= TYPE_DERIVED);
    if (!declared.is_polymorphic)
        return types_match(declared, given);
    if (is_unlimited(declared))
        return type_is_numeric(given) || given.category == TYPE_LOGICAL || given.category == TYPE_CHARACTER ||
               given.category == TYPE_DERIVED;
    return type_extends(given.derived, declared.derived);
}

int64_t type_size(Type type)
{
    switch (type.category) {
    case TYPE_REAL:
    case TYPE_COMPLEX:
        return (type.category == TYPE_COMPLEX ? 2 : 1) * (int64_t)real_model(type.kind)->size;
    case TYPE_CHARACTER:
        return type.length_kind == LENGTH_CONSTANT ? type.length : -1;
    case TYPE_DERIVED:
        return type.is_polymorphic ? -1 : type.derived->size;
    case TYPE_ASSUMED:
        return -1;
    case TYPE_PROCEDURE:
        return sizeof(void *);
    default:
        return type.kind;
    }
}

int64_t type_alignment(Type type)
{
    if (type.category == TYPE_DERIVED)
        return type.derived->alignment;
    if (type.category == TYPE_PROCEDURE)
        return sizeof(void *);
    if (type.category == TYPE_REAL || type.category == TYPE_COMPLEX)
        return real_model(type.kind)->size;
    return type.kind > 0 ? type.kind : 1;
}

static const char *character_spelling(Arena *arena, Type type)
{
    if (type.length_kind == LENGTH_CONSTANT)
        return arena_format(arena, "character(%lld)", (long long)type.length);
    return type.length_kind == LENGTH_DEFERRED ? "character(:)" : "character(*)";
}

const char *type_spelling(Arena *arena, Type type)
{
    static const char *const names[] = {
        [TYPE_NONE] = "no type",    [TYPE_INVALID] = "an invalid type", [TYPE_INTEGER] = "integer",
        [TYPE_REAL] = "real",       [TYPE_COMPLEX] = "complex",         [TYPE_LOGICAL] = "logical",
        [TYPE_BOZ] = "BOZ literal", [TYPE_PROCEDURE] = "procedure",     [TYPE_ASSUMED] = "type(*)",
    };
    if (type.category == TYPE_CHARACTER)
        return character_spelling(arena, type);
    if (type.category == TYPE_DERIVED)
        return arena_format(arena, "%s(%s)", type.is_polymorphic ? "class" : "type", type.derived->name);
    if (type_is_numeric(type) || type.category == TYPE_LOGICAL)
        return arena_format(arena, "%s(%d)", names[type.category], type.kind);
    return names[type.category];
}
