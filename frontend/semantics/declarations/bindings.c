/* The bindings of a derived type (F2018 7.5.5 to 7.5.7). Their procedures take the type as an argument, so those are
 * only found here, and are settled later. */
#include "frontend/semantics/declarations/declarations.h"

#include <string.h>

typedef struct {
    Sema *sema;
    DerivedType *type;
    bool is_private_by_default;
} Binder;

bool is_accessible(const Sema *sema, bool is_private, const Scope *home)
{
    return !is_private || scope_is_within(sema->scope, home);
}

const SpecificBinding *find_specific_binding(const Sema *sema, const DerivedType *type, const char *name)
{
    const SpecificBinding *hidden = NULL;
    for (int i = type->bindings.count - 1; i >= 0; i--) {
        const SpecificBinding *binding = type->bindings.items[i];
        if (strcmp(binding->name, name) != 0)
            continue;
        if (is_accessible(sema, binding->is_private, binding->scope))
            return binding;
        hidden = binding;
    }
    return hidden;
}

const GenericBinding *find_generic_binding(const DerivedType *type, const char *name)
{
    for (int i = type->generics.count - 1; i >= 0; i--)
        if (strcmp(type->generics.items[i]->name, name) == 0)
            return type->generics.items[i];
    return NULL;
}

PassedObject passed_object_of(Sema *sema, const SyntaxAttributeList *attributes)
{
    const SyntaxAttribute *pass = find_attribute(attributes, SYNTAX_ATTR_PASS);
    PassedObject object = {.is_passed = !find_attribute(attributes, SYNTAX_ATTR_NOPASS)};
    if (pass && !object.is_passed)
        diag_error(sema->diags, pass->range, "PASS and NOPASS exclude each other");
    else if (pass && pass->arguments.count == 1 && pass->arguments.items[0]->kind == SYNTAX_NAME)
        object.dummy = pass->arguments.items[0]->name;
    else if (pass && pass->arguments.count)
        diag_error(sema->diags, pass->range, "PASS takes the name of one dummy argument");
    return object;
}

static bool is_private(const Binder *binder, const SyntaxAttributeList *attributes)
{
    return find_attribute(attributes, SYNTAX_ATTR_PRIVATE) ||
           (binder->is_private_by_default && !find_attribute(attributes, SYNTAX_ATTR_PUBLIC));
}

static bool check_attributes(Sema *sema, const SyntaxAttributeList *attributes, bool is_generic)
{
    for (int i = 0; i < attributes->count; i++) {
        SyntaxAttributeKind kind = attributes->items[i].kind;
        bool is_for_specifics = kind == SYNTAX_ATTR_PASS || kind == SYNTAX_ATTR_NOPASS ||
                                kind == SYNTAX_ATTR_DEFERRED || kind == SYNTAX_ATTR_NON_OVERRIDABLE;
        if (kind != SYNTAX_ATTR_PUBLIC && kind != SYNTAX_ATTR_PRIVATE && (is_generic || !is_for_specifics))
            return reject(sema, attributes->items[i].range, "a binding cannot have this attribute");
    }
    return true;
}

static bool check_new_name(const Binder *binder, SyntaxName name)
{
    const Symbol *component = find_component(binder->type, name.text);
    return !component || !is_accessible(binder->sema, symbol_has(component, ATTR_PRIVATE), component->scope) ||
           reject(binder->sema, name.range, "type '%s' already has a component '%s'", binder->type->name, name.text);
}

static const char *form_fault(const Binder *binder, const SyntaxStmt *stmt, const SyntaxEntity *entity,
                              const SpecificBinding *binding)
{
    const SyntaxExpr *target = entity->initial_value;
    if (entity->dimensions.count || entity->length || stmt->declaration.type ||
        (target && (!entity->initial_is_target || target->kind != SYNTAX_NAME)))
        return "must be written 'name' or 'name => procedure'";
    if (binding->is_deferred != (stmt->declaration.interface.text != NULL))
        return binding->is_deferred ? "is DEFERRED, so it needs an interface"
                                    : "has an interface, so it must be DEFERRED";
    if (binding->is_deferred && (target || binding->is_non_overridable))
        return "is DEFERRED, so it can neither name a procedure nor be NON_OVERRIDABLE";
    if (binding->is_deferred && !binder->type->is_abstract)
        return "is DEFERRED, so its type must be ABSTRACT";
    return find_generic_binding(binder->type, binding->name) ? "is already a generic binding" : NULL;
}

/* NULL after an error. */
static Symbol *find_bound_procedure(Sema *sema, SyntaxName name)
{
    Symbol *symbol = find_interface(sema, name);
    if (!symbol || (!symbol_has(symbol, ATTR_DUMMY | ATTR_POINTER) && !symbol->declaration->is_abstract &&
                    symbol->procedure->kind != PROCEDURE_INTERNAL))
        return symbol;
    diag_error(sema->diags, name.range, "'%s' must be a module procedure or an external procedure", name.text);
    return NULL;
}

/* F2018 7.5.7.3 asks that it be accessible. A private DEFERRED binding would then leave no way to extend its type
 * outside its module, and so, as in gfortran and flang, it is overridden from anywhere. */
static bool is_overridden_here(const Sema *sema, const SpecificBinding *inherited)
{
    return inherited->is_deferred || is_accessible(sema, inherited->is_private, inherited->scope);
}

static void enter_specific(const Binder *binder, SpecificBinding *binding)
{
    Sema *sema = binder->sema;
    DerivedType *type = binder->type;
    const SpecificBinding *earlier = find_specific_binding(sema, type, binding->name);
    if (!earlier || !is_overridden_here(sema, earlier)) {
        binding->slot = type->bindings.count;
        VECTOR_PUSH(sema->arena, &type->bindings, binding);
    } else if (type->parent && earlier->slot < type->parent->bindings.count &&
               type->parent->bindings.items[earlier->slot] == earlier) {
        binding->slot = earlier->slot;
        type->bindings.items[binding->slot] = binding;
    } else {
        diag_error(sema->diags, binding->range, "type '%s' already has a binding '%s'", type->name, binding->name);
    }
}

static void define_specific(const Binder *binder, const SyntaxStmt *stmt, const SyntaxEntity *entity)
{
    Sema *sema = binder->sema;
    const SyntaxAttributeList *attributes = &stmt->declaration.attributes;
    SpecificBinding binding = {
        .name = entity->name.text,
        .range = entity->name.range,
        .scope = sema->scope,
        .object = passed_object_of(sema, attributes),
        .is_private = is_private(binder, attributes),
        .is_deferred = find_attribute(attributes, SYNTAX_ATTR_DEFERRED) != NULL,
        .is_non_overridable = find_attribute(attributes, SYNTAX_ATTR_NON_OVERRIDABLE) != NULL,
    };
    const char *fault = form_fault(binder, stmt, entity, &binding);
    if (fault)
        diag_error(sema->diags, binding.range, "the binding '%s' %s", binding.name, fault);
    if (fault || !check_new_name(binder, entity->name))
        return;
    const SyntaxExpr *target = entity->initial_value;
    binding.procedure =
        binding.is_deferred
            ? find_interface(sema, stmt->declaration.interface)
            : find_bound_procedure(sema, target ? (SyntaxName){target->name, target->range} : entity->name);
    if (binding.procedure)
        enter_specific(binder, arena_copy(sema->arena, &binding, sizeof binding));
}

static void define_generic(const Binder *binder, const SyntaxStmt *stmt)
{
    Sema *sema = binder->sema;
    SyntaxName name = stmt->generic.name;
    if (!check_attributes(sema, &stmt->generic.attributes, true) || !check_new_name(binder, name))
        return;
    const SpecificBinding *namesake = find_specific_binding(sema, binder->type, name.text);
    if (namesake && is_accessible(sema, namesake->is_private, namesake->scope))
        diag_error(sema->diags, name.range, "the binding '%s' is already a specific binding", name.text);
    GenericBinding generic = {name.text, name.range, sema->scope,
                              .is_private = is_private(binder, &stmt->generic.attributes)};
    for (int i = 0; i < stmt->generic.specifics.count; i++) {
        SyntaxName member = stmt->generic.specifics.items[i];
        const SpecificBinding *specific = find_specific_binding(sema, binder->type, member.text);
        if (specific)
            VECTOR_PUSH(sema->arena, &generic.slots, specific->slot);
        else
            diag_error(sema->diags, member.range, "type '%s' has no specific binding '%s'", binder->type->name,
                       member.text);
    }
    VECTOR_PUSH(sema->arena, &binder->type->generics, arena_copy(sema->arena, &generic, sizeof generic));
}

static void define_finals(const Binder *binder, const SyntaxNameList *names)
{
    for (int i = 0; i < names->count; i++) {
        Symbol *final = find_bound_procedure(binder->sema, names->items[i]);
        if (final)
            VECTOR_PUSH(binder->sema->arena, &binder->type->finals, final);
    }
    binder->type->is_finalizable = true;
}

static void inherit_bindings(Arena *arena, DerivedType *type, const DerivedType *parent)
{
    for (int i = 0; i < parent->bindings.count; i++)
        VECTOR_PUSH(arena, &type->bindings, parent->bindings.items[i]);
    for (int i = 0; i < parent->generics.count; i++)
        VECTOR_PUSH(arena, &type->generics, parent->generics.items[i]);
}

void define_bindings(Sema *sema, DerivedType *type, const SyntaxBlock *statements)
{
    Binder binder = {.sema = sema, .type = type};
    if (type->parent)
        inherit_bindings(sema->arena, type, type->parent);
    if (statements->count && (type->is_sequence || type->is_bind_c))
        diag_error(sema->diags, statements->items[0]->range, "a SEQUENCE or BIND(C) type cannot have bindings");
    for (int i = 0; i < statements->count; i++) {
        const SyntaxStmt *stmt = statements->items[i];
        if (stmt->kind == SYNTAX_ATTRIBUTE)
            binder.is_private_by_default = true;
        else if (stmt->kind == SYNTAX_FINAL)
            define_finals(&binder, &stmt->names);
        else if (stmt->kind == SYNTAX_PROCEDURE && check_attributes(sema, &stmt->declaration.attributes, false))
            for (int j = 0; j < stmt->declaration.entities.count; j++)
                define_specific(&binder, stmt, &stmt->declaration.entities.items[j]);
    }
    for (int i = 0; i < statements->count; i++)
        if (statements->items[i]->kind == SYNTAX_GENERIC)
            define_generic(&binder, statements->items[i]);
    if (type->bindings.count || type->finals.count)
        VECTOR_PUSH(sema->arena, &sema->file->bound_types, type);
    for (DerivedType *kin = type; kin && kin->bindings.count && !type->is_abstract; kin = kin->parent)
        VECTOR_PUSH(sema->arena, &kin->family, type);
}

void settle_bindings(Sema *sema, const DerivedType *type)
{
    for (int i = 0; i < type->bindings.count; i++)
        settle_symbol(sema, type->bindings.items[i]->procedure);
    for (int i = 0; i < type->finals.count; i++)
        settle_symbol(sema, type->finals.items[i]);
}

/* Their interfaces may bring further types, which join the list. */
void settle_all_bindings(Sema *sema)
{
    for (int i = 0; i < sema->file->bound_types.count; i++)
        settle_bindings(sema, sema->file->bound_types.items[i]);
}
