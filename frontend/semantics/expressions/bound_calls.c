/* Calls through an object: of its bindings, and of its procedure pointer components (F2018 15.5.6). */
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/expressions/expressions.h"

#include <string.h>

/* F2018 15.5.2.2. */
static CallSite with_passed_object(Sema *sema, const CallSite *site, Expr *object, PassedObject passing,
                                   const Procedure *interface)
{
    int position = passed_position(passing, interface);
    if (position == NOT_PASSED)
        return *site;
    CallSite whole = {.range = site->range, .is_subroutine = site->is_subroutine};
    const Actual *given = site->actuals.items;
    int next = 0;
    for (; next < position && next < site->actuals.count && !given[next].keyword; next++)
        VECTOR_PUSH(sema->arena, &whole.actuals, given[next]);
    const char *keyword = next < position ? interface->dummies.items[position]->name : NULL;
    VECTOR_PUSH(sema->arena, &whole.actuals, (Actual){.keyword = keyword, .value = object, .range = object->range});
    for (; next < site->actuals.count; next++)
        VECTOR_PUSH(sema->arena, &whole.actuals, given[next]);
    return whole;
}

/* The site includes the passed object. */
static Expr *call_binding(Sema *sema, Expr *object, const SpecificBinding *binding, const CallSite *site)
{
    if (object->type.is_polymorphic && !binding->is_non_overridable) {
        Type type = {.category = TYPE_PROCEDURE, .interface = binding->procedure->procedure};
        Expr *callee = new_expr(sema, EXPR_BINDING, type, site->range);
        callee->binding.declared = object->type.derived;
        callee->binding.specific = binding;
        callee->binding.object = binding->object.is_passed ? NULL : object;
        return check_call(sema, callee, site);
    }
    if (!object->type.is_polymorphic && object->type.derived->is_abstract)
        return expr_error(sema, object->range, "a binding cannot be called through a part of the abstract type '%s'",
                          object->type.derived->name);
    return check_call(sema, make_procedure_reference(sema, binding->procedure, site->range), site);
}

/* Among the specifics of a generic binding; an elemental one only if no other matches. For a name, `operand` is
 * NOT_PASSED and the site lacks the object. For an operator, it is the object's place in the site. */
static const SpecificBinding *select_binding(Sema *sema, Expr *object, const char *name, const CallSite *site,
                                             int operand)
{
    const DerivedType *type = object->type.derived;
    const SpecificBinding *elemental = NULL;
    Sema trial = *sema;
    trial.diags = NULL;
    for (int i = 0; i < type->generics.count; i++) {
        const GenericBinding *generic = type->generics.items[i];
        if (strcmp(generic->name, name) != 0 || !is_accessible(sema, generic->is_private, generic->scope))
            continue;
        for (int j = 0; j < generic->slots.count; j++) {
            const SpecificBinding *specific = type->bindings.items[generic->slots.items[j]];
            settle_symbol(sema, specific->procedure);
            const Procedure *interface = specific->procedure->procedure;
            CallSite whole =
                operand == NOT_PASSED ? with_passed_object(sema, site, object, specific->object, interface) : *site;
            if ((operand != NOT_PASSED && operand != passed_position(specific->object, interface)) ||
                !call_selects(&trial, interface, &whole))
                continue;
            if (!interface->is_elemental)
                return specific;
            elemental = specific;
        }
    }
    return elemental;
}

Expr *resolve_bound_operation(Sema *sema, const char *name, const CallSite *site, bool is_elemental)
{
    for (int i = 0; i < site->actuals.count; i++) {
        Expr *operand = site->actuals.items[i].value;
        const SpecificBinding *binding =
            operand->type.category == TYPE_DERIVED ? select_binding(sema, operand, name, site, i) : NULL;
        if (binding && binding->procedure->procedure->is_elemental == is_elemental)
            return call_binding(sema, operand, binding, site);
    }
    return NULL;
}

static bool names_binding(const Sema *sema, const DerivedType *type, const char *name)
{
    const Symbol *component = find_component(type, name);
    if (component && is_accessible(sema, symbol_has(component, ATTR_PRIVATE), component->scope))
        return false;
    return find_generic_binding(type, name) || find_specific_binding(sema, type, name);
}

bool names_procedure_of(const Sema *sema, const Expr *object, const char *name)
{
    if (object->type.category != TYPE_DERIVED)
        return false;
    const Symbol *component = find_component(object->type.derived, name);
    return names_binding(sema, object->type.derived, name) || (component && component->type.category == TYPE_PROCEDURE);
}

static void report_no_binding(Sema *sema, Expr *object, const GenericBinding *generic, const CallSite *site)
{
    report_no_specific(sema, generic->name, site);
    for (int i = 0; sema->diags && i < generic->slots.count; i++) {
        const SpecificBinding *specific = object->type.derived->bindings.items[generic->slots.items[i]];
        const Procedure *interface = specific->procedure->procedure;
        CallSite whole = with_passed_object(sema, site, object, specific->object, interface);
        note_why_unfit(sema, interface, &whole);
    }
}

/* NULL after an error. */
static const SpecificBinding *choose_binding(Sema *sema, Expr *object, SyntaxName name, const CallSite *site)
{
    const SpecificBinding *specific = find_specific_binding(sema, object->type.derived, name.text);
    if (specific && is_accessible(sema, specific->is_private, specific->scope)) {
        settle_symbol(sema, specific->procedure);
        return specific;
    }
    const GenericBinding *generic = find_generic_binding(object->type.derived, name.text);
    if (!generic || !is_accessible(sema, generic->is_private, generic->scope)) {
        diag_error(sema->diags, name.range, "the binding '%s' is private", name.text);
        return NULL;
    }
    specific = select_binding(sema, object, name.text, site, NOT_PASSED);
    if (!specific)
        report_no_binding(sema, object, generic, site);
    return specific;
}

static Expr *call_component(Sema *sema, Expr *object, const SyntaxExpr *member, const CallSite *site)
{
    Expr *callee = select_member(sema, object, member, NULL);
    if (is_invalid(callee))
        return callee;
    PassedObject passing = callee->component.symbol->declaration->object;
    CallSite whole = with_passed_object(sema, site, object, passing, callee->type.interface);
    return check_call(sema, callee, &whole);
}

Expr *check_member_call(Sema *sema, Expr *object, const SyntaxExpr *member, const CallSite *site)
{
    if (!names_binding(sema, object->type.derived, member->member.name.text))
        return call_component(sema, object, member, site);
    const SpecificBinding *binding = choose_binding(sema, object, member->member.name, site);
    if (!binding)
        return invalid_expr(sema, site->range);
    CallSite whole = with_passed_object(sema, site, object, binding->object, binding->procedure->procedure);
    return call_binding(sema, object, binding, &whole);
}
