/* Structure constructors (F2018 7.5.10). */
#include "frontend/semantics/expressions/expressions.h"
#include "frontend/semantics/warnings/warnings.h"

static bool is_parent_component(const DerivedType *type, int index)
{
    return index == 0 && type->parent;
}

/* The order in which values without keywords are given: inherited components first. An ancestor that is given
 * `whole` stands for its components. */
static void list_components(Sema *sema, const DerivedType *type, const DerivedType *whole, SymbolList *list)
{
    for (int i = 0; i < type->components.count; i++) {
        if (is_parent_component(type, i) && type->parent != whole)
            list_components(sema, type->parent, whole, list);
        else
            VECTOR_PUSH(sema->arena, list, type->components.items[i]);
    }
}

/* An extension: the first value may be a whole ancestor, if the first component cannot take it. */
static SymbolList components_in_order(Sema *sema, const DerivedType *type, const ActualList *actuals)
{
    SymbolList flat = {0}, with_ancestor = {0};
    list_components(sema, type, NULL, &flat);
    const Expr *first = actuals->count && !actuals->items[0].keyword ? actuals->items[0].value : NULL;
    if (!first || !first->type.derived || (flat.count && type_accepts(flat.items[0]->type, first->type)))
        return flat;
    list_components(sema, type, first->type.derived, &with_ancestor);
    return with_ancestor;
}

/* Fills `given`, which maps components to their values. */
static bool match_values(Sema *sema, const DerivedType *type, const ActualList *actuals, PointerMap *given)
{
    SymbolList in_order = components_in_order(sema, type, actuals);
    for (int i = 0; i < actuals->count; i++) {
        const Actual *actual = &actuals->items[i];
        if (!actual->keyword && i >= in_order.count)
            return reject(sema, actual->range, "too many values: type '%s' has %d component%s", type->name,
                          in_order.count, in_order.count == 1 ? "" : "s");
        Symbol *component = actual->keyword ? find_component(type, actual->keyword) : in_order.items[i];
        if (!component)
            return reject(sema, actual->range, "type(%s) has no component '%s'", type->name, actual->keyword);
        if (pointer_map_get(given, component))
            return reject(sema, actual->range, "the component '%s' is given twice", component->name);
        if (!check_component_access(sema, component, actual->range))
            return false;
        pointer_map_put(sema->arena, given, component, actual->value);
    }
    return true;
}

static Expr *check_component_value(Sema *sema, Symbol *component, Expr *value)
{
    Expr *target = make_variable(sema, component, value->range);
    bool is_allocatable = symbol_has(component, ATTR_ALLOCATABLE);
    if (symbol_has(component, ATTR_POINTER) || (is_allocatable && value->kind == EXPR_NULL)) {
        value = check_pointer_target(sema, target, value, false);
        return !sema->needs_constant || check_is_initial_target(sema, value) ? value : invalid_expr(sema, value->range);
    }
    warn_of_truncation(sema, value->range, value, component->type);
    value = convert_for_assignment(sema, require_value(sema, value), component->type);
    if (is_invalid(value))
        return value;
    if (value->rank != component->rank && (value->rank != 0 || is_allocatable))
        return expr_error(sema, value->range, "the component '%s' is %s, but its value is %s", component->name,
                          spell_rank(sema, component->rank), spell_rank(sema, value->rank));
    const char *role = arena_format(sema->arena, "the component '%s' and its value", component->name);
    return check_conformable(sema, target, value, role) ? value : invalid_expr(sema, value->range);
}

static bool gives_any_component(const DerivedType *type, const PointerMap *given)
{
    for (; type; type = type->parent)
        for (int i = 0; i < type->components.count; i++)
            if (pointer_map_get(given, type->components.items[i]))
                return true;
    return false;
}

static Expr *build_structure(Sema *sema, DerivedType *type, const PointerMap *given, SourceRange range);

static Expr *omitted_value(Sema *sema, Symbol *component, SourceRange range)
{
    if (component->value)
        return component->value;
    if (symbol_has(component, ATTR_ALLOCATABLE))
        return make_null_like(sema, make_variable(sema, component, range), range);
    DerivedType *type = component->type.category == TYPE_DERIVED ? component->type.derived : NULL;
    if (type && !symbol_has(component, ATTR_POINTER) && (type->has_default_value || type->components.count == 0))
        return build_structure(sema, type, &(PointerMap){0}, range);
    return expr_error(sema, range, "the component '%s' needs a value: it has no default", component->name);
}

static Expr *build_structure(Sema *sema, DerivedType *type, const PointerMap *given, SourceRange range)
{
    Expr *structure = new_expr(sema, EXPR_STRUCTURE, (Type){.category = TYPE_DERIVED, .derived = type}, range);
    for (int i = 0; i < type->components.count; i++) {
        Symbol *component = type->components.items[i];
        Expr *value = pointer_map_get(given, component);
        if (component->type.category == TYPE_INVALID)
            return invalid_expr(sema, range);
        if (value && is_parent_component(type, i) && gives_any_component(type->parent, given))
            return expr_error(sema, value->range, "'%s' is given both whole and by its components", component->name);
        if (value)
            value = check_component_value(sema, component, value);
        else if (is_parent_component(type, i))
            value = build_structure(sema, type->parent, given, range);
        else
            value = omitted_value(sema, component, range);
        if (is_invalid(value))
            return value;
        VECTOR_PUSH(sema->arena, &structure->values, value);
    }
    return complete_expr(sema, structure);
}

Expr *check_structure_constructor(Sema *sema, DerivedType *type, const CallSite *site)
{
    PointerMap given = {0};
    if (site->is_subroutine)
        return expr_error(sema, site->range, "'%s' is a type, not a subroutine", type->name);
    if (type->is_abstract)
        return expr_error(sema, site->range, "the abstract type '%s' can only be extended", type->name);
    if (!type->is_complete)
        return expr_error(sema, site->range, "type '%s' is used before its definition ends", type->name);
    if (!match_values(sema, type, &site->actuals, &given))
        return invalid_expr(sema, site->range);
    return build_structure(sema, type, &given, site->range);
}
