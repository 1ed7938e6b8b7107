/* Questions about a type's ancestors, bindings and final subroutines. */
#include "frontend/tree/bindings.h"

#include <string.h>

int passed_position(PassedObject object, const Procedure *interface)
{
    for (int i = 0; object.is_passed && i < interface->dummies.count; i++)
        if (!object.dummy || strcmp(interface->dummies.items[i]->name, object.dummy) == 0)
            return i;
    return NOT_PASSED;
}

bool type_extends(const DerivedType *type, const DerivedType *ancestor)
{
    while (type && type != ancestor)
        type = type->parent;
    return type != NULL;
}

int extension_depth(const DerivedType *type)
{
    return type->parent ? extension_depth(type->parent) + 1 : 0;
}

Symbol *final_subroutine(const DerivedType *type, int rank)
{
    Symbol *elemental = NULL;
    for (int i = 0; i < type->finals.count; i++) {
        Symbol *final = type->finals.items[i];
        const Symbol *dummy = final->procedure->dummies.items[0];
        if (final->procedure->is_elemental)
            elemental = final;
        else if (dummy->shape_kind == SHAPE_ASSUMED_RANK ? rank <= MAX_RANK : dummy->rank == rank)
            return final;
    }
    return elemental;
}

static bool takes_two_of(const Procedure *subroutine, const DerivedType *type, int rank)
{
    Type given = {.category = TYPE_DERIVED, .derived = (DerivedType *)type};
    for (int i = 0; i < subroutine->dummies.count; i++) {
        const Symbol *dummy = subroutine->dummies.items[i];
        if (!type_accepts(dummy->type, given) || (dummy->rank != rank && !subroutine->is_elemental))
            return false;
    }
    return true;
}

const SpecificBinding *component_assignment(const DerivedType *type, int rank)
{
    const SpecificBinding *elemental = NULL;
    for (int i = 0; i < type->generics.count; i++) {
        const GenericBinding *generic = type->generics.items[i];
        for (int j = 0; strcmp(generic->name, "assignment(=)") == 0 && j < generic->slots.count; j++) {
            const SpecificBinding *binding = type->bindings.items[generic->slots.items[j]];
            if (!takes_two_of(binding->procedure->procedure, type, rank))
                continue;
            if (!binding->procedure->procedure->is_elemental)
                return binding;
            elemental = binding;
        }
    }
    return elemental;
}
