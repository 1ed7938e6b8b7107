/* The rules that a type's bindings, final subroutines and procedure pointer components must keep (F2018 7.5.4.5 and
 * 7.5.5 to 7.5.7). Each `fault` is the end of a sentence that starts with the name, or NULL. */
#include "frontend/semantics/declarations/declarations.h"

#include <string.h>

static const char *passed_object_fault(Sema *sema, const DerivedType *type, PassedObject object,
                                       const Procedure *interface)
{
    if (!object.is_passed)
        return NULL;
    int position = passed_position(object, interface);
    if (position == NOT_PASSED)
        return object.dummy ? arena_format(sema->arena, "has no argument '%s' to pass the object to", object.dummy)
                            : "has no argument to pass the object to, so it needs NOPASS";
    const Symbol *dummy = interface->dummies.items[position];
    bool is_extensible = !type->is_sequence && !type->is_bind_c;
    if (dummy->type.category == TYPE_INVALID)
        return NULL;
    if (dummy->type.derived != type || dummy->type.is_polymorphic != is_extensible)
        return arena_format(sema->arena, "passes the object to '%s', which must be %s(%s)", dummy->name,
                            is_extensible ? "class" : "type", type->name);
    if (dummy->rank || symbol_has(dummy, ATTR_POINTER | ATTR_ALLOCATABLE))
        return arena_format(sema->arena,
                            "passes the object to '%s', which must be a scalar that is not allocatable or a pointer",
                            dummy->name);
    return NULL;
}

/* The old interface, but for the type of the passed object. */
static Procedure interface_to_keep(Sema *sema, const SpecificBinding *old, const Procedure *overriding)
{
    Procedure expected = *old->procedure->procedure;
    int position = passed_position(old->object, &expected);
    if (position == NOT_PASSED)
        return expected;
    expected.dummies.items =
        arena_copy(sema->arena, expected.dummies.items, (size_t)expected.dummies.count * sizeof(Symbol *));
    Symbol *object = arena_copy(sema->arena, expected.dummies.items[position], sizeof *object);
    object->type = overriding->dummies.items[position]->type;
    expected.dummies.items[position] = object;
    return expected;
}

static const char *overriding_fault(Sema *sema, const SpecificBinding *binding, const SpecificBinding *old)
{
    const Procedure *procedure = binding->procedure->procedure, *overridden = old->procedure->procedure;
    if (old->is_non_overridable)
        return "overrides one that is NON_OVERRIDABLE";
    if (binding->is_deferred && !old->is_deferred)
        return "is DEFERRED, but overrides one that is not";
    if (binding->is_private && !old->is_private)
        return "is PRIVATE, but overrides one that is not";
    if (passed_position(binding->object, procedure) != passed_position(old->object, overridden))
        return "must pass the object as the one that it overrides does";
    if (procedure->is_elemental != overridden->is_elemental)
        return "and the one that it overrides must both be elemental, or neither";
    Procedure expected = interface_to_keep(sema, old, procedure);
    const char *difference = procedure_difference(sema, procedure, &expected);
    if (difference)
        return arena_format(sema->arena, "does not match the one that it overrides: %s", difference);
    for (int i = 0; i < procedure->dummies.count; i++)
        if (strcmp(procedure->dummies.items[i]->name, expected.dummies.items[i]->name) != 0)
            return arena_format(sema->arena, "must call its argument '%s', as the one that it overrides does, not '%s'",
                                expected.dummies.items[i]->name, procedure->dummies.items[i]->name);
    return NULL;
}

/* gfortran lets a binding override a private one of another module, so its users may expect that. */
static void warn_of_hidden_namesake(Sema *sema, const DerivedType *parent, const SpecificBinding *binding)
{
    const SpecificBinding *hidden = find_specific_binding(sema, parent, binding->name);
    if (hidden && !overriding_fault(sema, binding, hidden))
        diag_warning(sema->diags, binding->range,
                     "'%s' does not override the binding of type '%s', which is PRIVATE to another module",
                     binding->name, parent->name);
}

static void check_specific(Sema *sema, const DerivedType *type, const SpecificBinding *binding)
{
    const DerivedType *parent = type->parent;
    const SpecificBinding *old =
        parent && binding->slot < parent->bindings.count ? parent->bindings.items[binding->slot] : NULL;
    if (old == binding) {
        if (binding->is_deferred && !type->is_abstract)
            diag_error(sema->diags, type->range, "type '%s' must be ABSTRACT, or override the DEFERRED binding '%s'",
                       type->name, binding->name);
        return;
    }
    const char *fault = passed_object_fault(sema, type, binding->object, binding->procedure->procedure);
    if (!fault && old) {
        settle_symbol(sema, old->procedure);
        fault = overriding_fault(sema, binding, old);
    } else if (!fault && parent) {
        warn_of_hidden_namesake(sema, parent, binding);
    }
    if (fault)
        diag_error(sema->diags, binding->range, "the binding '%s' %s", binding->name, fault);
}

static bool dummies_are_alike(const Symbol *left, const Symbol *right)
{
    unsigned holders = ATTR_POINTER | ATTR_ALLOCATABLE;
    return left->kind == SYMBOL_VARIABLE && right->kind == SYMBOL_VARIABLE && left->rank == right->rank &&
           (left->attributes & holders) == (right->attributes & holders) &&
           (type_accepts(left->type, right->type) || type_accepts(right->type, left->type));
}

/* True only if no call can tell them apart. */
static bool are_alike(const SpecificBinding *left, const SpecificBinding *right)
{
    const Procedure *first = left->procedure->procedure, *second = right->procedure->procedure;
    if (first->dummies.count != second->dummies.count || first->is_elemental != second->is_elemental ||
        passed_position(left->object, first) != passed_position(right->object, second))
        return false;
    for (int i = 0; i < first->dummies.count; i++)
        if (!dummies_are_alike(first->dummies.items[i], second->dummies.items[i]))
            return false;
    return true;
}

/* Among the specifics that the generic's name has before this one. */
static const SpecificBinding *find_twin(const DerivedType *type, int statement, int member)
{
    const GenericBinding *generic = type->generics.items[statement];
    const SpecificBinding *specific = type->bindings.items[generic->slots.items[member]];
    for (int i = 0; i <= statement; i++) {
        const GenericBinding *earlier = type->generics.items[i];
        int count = i == statement ? member : earlier->slots.count;
        for (int j = 0; j < count && strcmp(earlier->name, generic->name) == 0; j++) {
            const SpecificBinding *other = type->bindings.items[earlier->slots.items[j]];
            if (other != specific && are_alike(other, specific))
                return other;
        }
    }
    return NULL;
}

static void check_generic_binding(Sema *sema, const DerivedType *type, int statement)
{
    const GenericBinding *generic = type->generics.items[statement];
    for (int i = 0; i < generic->slots.count; i++) {
        const SpecificBinding *specific = type->bindings.items[generic->slots.items[i]];
        const Procedure *first = type->bindings.items[generic->slots.items[0]]->procedure->procedure;
        const char *fault = generic_member_fault(generic->name, specific->procedure->procedure, first);
        if (!fault && strchr(generic->name, '(') && !specific->object.is_passed)
            fault = "cannot be NOPASS: it is in a generic that is not a name";
        const SpecificBinding *twin = find_twin(type, statement, i);
        if (fault)
            diag_error(sema->diags, generic->range, "'%s' %s", specific->name, fault);
        else if (twin)
            diag_error(sema->diags, generic->range, "'%s' is ambiguous: the arguments of '%s' and '%s' are alike",
                       generic->name, twin->name, specific->name);
    }
}

static const char *final_fault(const DerivedType *type, int index)
{
    const Procedure *final = type->finals.items[index]->procedure;
    if (final->result || final->dummies.count != 1)
        return "must be a subroutine with one argument";
    const Symbol *dummy = final->dummies.items[0];
    if (dummy->type.category != TYPE_INVALID && (dummy->type.derived != type || dummy->type.is_polymorphic))
        return "must take the type that it finalises, declared with TYPE";
    if (symbol_has(dummy, ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_OPTIONAL | ATTR_VALUE) ||
        (dummy->attributes & (ATTR_INTENT_IN | ATTR_INTENT_OUT)) == ATTR_INTENT_OUT)
        return "cannot have an argument that is allocatable, a pointer, OPTIONAL, VALUE or INTENT(OUT)";
    if (dummy->shape_kind == SHAPE_ASSUMED_RANK && type->finals.count > 1)
        return "takes any rank, so it must be the only one";
    for (int i = 0; i < index; i++) {
        const SymbolList *earlier = &type->finals.items[i]->procedure->dummies;
        if (earlier->count == 1 && earlier->items[0]->rank == dummy->rank)
            return "takes the same rank as another";
    }
    return NULL;
}

static void check_procedure_component(Sema *sema, const DerivedType *type, Symbol *component)
{
    PassedObject object = component->declaration->object;
    const char *fault = object.is_passed && !component->procedure->has_explicit_interface
                            ? "has no explicit interface, so it needs NOPASS"
                            : passed_object_fault(sema, type, object, component->procedure);
    if (fault)
        diag_error(sema->diags, component->range, "the component '%s' %s", component->name, fault);
    else if (component->value && component->value->kind == EXPR_PROCEDURE)
        check_pointer_target(sema, make_variable(sema, component, component->range), component->value, false);
}

void check_bindings(Sema *sema, const DerivedType *type)
{
    if (sema->scope->is_imported)
        return;
    settle_bindings(sema, type);
    for (int i = 0; i < type->bindings.count; i++)
        check_specific(sema, type, type->bindings.items[i]);
    for (int i = type->parent ? type->parent->generics.count : 0; i < type->generics.count; i++)
        check_generic_binding(sema, type, i);
    for (int i = 0; i < type->finals.count; i++) {
        const char *fault = final_fault(type, i);
        if (fault)
            diag_error(sema->diags, type->finals.items[i]->range, "the final subroutine '%s' %s",
                       type->finals.items[i]->name, fault);
    }
    for (int i = 0; i < type->components.count; i++)
        if (type->components.items[i]->type.category == TYPE_PROCEDURE)
            check_procedure_component(sema, type, type->components.items[i]);
}

const Symbol *find_impure_final(const DerivedType *type)
{
    if (!type || !type->is_finalizable)
        return NULL;
    for (int i = 0; i < type->finals.count; i++)
        if (!type->finals.items[i]->procedure->is_pure)
            return type->finals.items[i];
    const Symbol *impure = NULL;
    for (int i = 0; !impure && i < type->components.count; i++)
        if (!symbol_has(type->components.items[i], ATTR_POINTER | ATTR_ALLOCATABLE))
            impure = find_impure_final(type->components.items[i]->type.derived);
    return impure;
}
