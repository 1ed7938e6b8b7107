/* Derived types: their components, default values and layout, which is that of a C struct. */
#include "frontend/semantics/declarations/declarations.h"
#include "support/integers.h"

void collect_derived_type(Sema *sema, const SyntaxStmt *stmt)
{
    SyntaxName name = stmt->definition.name;
    const SyntaxAttributeList *attributes = &stmt->definition.attributes;
    DerivedType *type = ARENA_NEW(sema->arena, DerivedType);
    *type = (DerivedType){
        .name = name.text,
        .range = name.range,
        .is_bind_c = find_attribute(attributes, SYNTAX_ATTR_BIND) != NULL,
        .is_abstract = find_attribute(attributes, SYNTAX_ATTR_ABSTRACT) != NULL,
        .alignment = 1,
        .link_name = arena_format(sema->arena, "%s%s", sema->scope->state->qualified_name, name.text),
        .is_file_local = !enclosing_module(sema->scope),
    };
    Symbol *symbol = declare_new(sema, SYMBOL_DERIVED_TYPE, name);
    symbol->type = (Type){.category = TYPE_DERIVED, .derived = type};
    symbol->declaration->definition = stmt;
    for (int i = 0; i < attributes->count; i++) {
        SyntaxAttributeKind kind = attributes->items[i].kind;
        if (kind == SYNTAX_ATTR_PUBLIC || kind == SYNTAX_ATTR_PRIVATE)
            set_access(sema, name, kind == SYNTAX_ATTR_PRIVATE);
        else if (kind != SYNTAX_ATTR_BIND && kind != SYNTAX_ATTR_EXTENDS && kind != SYNTAX_ATTR_ABSTRACT)
            diag_error(sema->diags, attributes->items[i].range, "a derived type cannot have this attribute");
    }
}

typedef struct {
    DerivedType *type;
    Scope *scope; /* of the components; their declarations are evaluated in its host */
    bool is_private_by_default;
} Definition;

static Symbol *component_new(Sema *sema, const Definition *definition, SyntaxName name)
{
    const Symbol *earlier = find_component(definition->type, name.text);
    if (earlier && is_accessible(sema, symbol_has(earlier, ATTR_PRIVATE), earlier->scope))
        diag_error(sema->diags, name.range, "type '%s' already has a component '%s'", definition->type->name,
                   name.text);
    Symbol *component = symbol_new(sema, SYMBOL_COMPONENT, name);
    component->scope = definition->scope;
    return component;
}

/* I/O, TRANSFER and initial values visit them all, and a few lines of source can double them many times. */
static void count_nested_components(Sema *sema, DerivedType *type, Symbol *component)
{
    enum { MOST_NESTED_COMPONENTS = 100000 };
    const DerivedType *inner = component->type.derived;
    if (!inner || symbol_has(component, ATTR_POINTER | ATTR_ALLOCATABLE))
        return;
    int total = type->nested_components + inner->components.count + inner->nested_components;
    if (total <= MOST_NESTED_COMPONENTS) {
        type->nested_components = total;
        return;
    }
    diag_error(sema->diags, component->range, "type '%s' has over %d components within its components", type->name,
               MOST_NESTED_COMPONENTS);
    component->type = (Type){.category = TYPE_INVALID};
}

void append_component(Sema *sema, DerivedType *type, Symbol *component)
{
    count_nested_components(sema, type, component);
    int64_t alignment = symbol_alignment(component), size = symbol_storage_size(component);
    component->offset = align_up(type->size, alignment);
    if (size > INT64_MAX / 2 - component->offset)
        diag_error(sema->diags, component->range, "type '%s' is too large", type->name);
    else if (size > 0)
        type->size = component->offset + size;
    if (alignment > type->alignment)
        type->alignment = alignment;

    const DerivedType *inner = symbol_has(component, ATTR_POINTER) ? NULL : component->type.derived;
    type->has_allocatables |= symbol_has(component, ATTR_ALLOCATABLE) || (inner && inner->has_allocatables);
    if (inner && !symbol_has(component, ATTR_ALLOCATABLE)) {
        type->is_finalizable |= inner->is_finalizable;
        type->assigns_components |= inner->assigns_components || find_generic_binding(inner, "assignment(=)");
    }
    /* An allocatable of a later type, or of any extension. */
    bool may_gain_pointers = inner && ((inner != type && !inner->is_complete) || component->type.is_polymorphic);
    type->has_pointers |= symbol_has(component, ATTR_POINTER) || (inner && (inner->has_pointers || may_gain_pointers));
    type->has_default_value |=
        type->has_allocatables || component->declaration->initial_value || (inner && inner->has_default_value);
    if (!string_map_get(&component->scope->names, component->name))
        scope_add(sema, component);
    VECTOR_PUSH(sema->arena, &type->components, component);
}

/* A type that is only pointed to may itself contain this one, so it is laid out later. */
static Type derived_component_type(Sema *sema, SyntaxName name, bool is_indirect)
{
    Symbol *symbol = find_derived_type(sema, name);
    if (!symbol)
        return (Type){.category = TYPE_INVALID};
    if (is_indirect) {
        VECTOR_PUSH(sema->arena, &sema->file->deferred, symbol);
        return symbol->type;
    }
    settle_symbol(sema, symbol);
    if (symbol->type.derived->is_complete)
        return symbol->type;
    diag_error(sema->diags, name.range, "type '%s' cannot contain itself, except through a pointer or an allocatable",
               name.text);
    return (Type){.category = TYPE_INVALID};
}

static void inherit(Sema *sema, const Definition *definition, const SyntaxAttribute *extends)
{
    const SyntaxExpr *argument = extends->arguments.count == 1 ? extends->arguments.items[0] : NULL;
    if (!argument || argument->kind != SYNTAX_NAME) {
        diag_error(sema->diags, extends->range, "EXTENDS takes the name of one type");
        return;
    }
    SyntaxName name = {argument->name, argument->range};
    Type parent = derived_component_type(sema, name, false);
    if (!parent.derived)
        return;
    if (parent.derived->is_sequence || parent.derived->is_bind_c)
        diag_error(sema->diags, name.range, "a SEQUENCE or BIND(C) type cannot be extended");
    Symbol *component = component_new(sema, definition, name);
    component->type = parent;
    append_component(sema, definition->type, component);
    definition->type->parent = parent.derived;
}

static void settle_procedure_component(Sema *sema, Symbol *component, const SyntaxStmt *stmt)
{
    const Declaration *declaration = component->declaration;
    if (!symbol_has(component, ATTR_POINTER))
        diag_error(sema->diags, component->range, "the procedure component '%s' must be a POINTER", component->name);
    component->declaration->object = passed_object_of(sema, &stmt->declaration.attributes);
    component->attributes |= ATTR_POINTER;
    Symbol *interface = declaration->interface.text ? find_interface(sema, declaration->interface) : NULL;
    if (!interface) {
        give_implicit_interface(sema, component,
                                declaration->type ? declared_type(sema, declaration->type) : (Type){0});
        return;
    }
    VECTOR_PUSH(sema->arena, &sema->file->deferred, interface);
    component->procedure = interface->procedure;
    component->type = (Type){.category = TYPE_PROCEDURE, .interface = interface->procedure};
}

static void settle_data_component(Sema *sema, Symbol *component)
{
    const Declaration *declaration = component->declaration;
    bool is_indirect = symbol_has(component, ATTR_POINTER | ATTR_ALLOCATABLE);
    component->type = declaration->type->derived_name.text
                          ? derived_component_type(sema, declaration->type->derived_name, is_indirect)
                          : declared_type(sema, declaration->type);
    component->type.is_polymorphic = declaration->type->is_polymorphic && component->type.derived;
    if (declaration->length)
        set_length(sema, &component->type, declaration->length);
    settle_shape(sema, component);
}

static Expr *default_value(Sema *sema, Symbol *component)
{
    Expr *value = check_initial_value(sema, component);
    if (!value || component->rank == 0)
        return value;
    int64_t *extents = ARENA_ARRAY(sema->arena, int64_t, component->rank);
    for (int i = 0; i < component->rank; i++)
        extents[i] = symbol_extent(component, i);
    return constant_with_shape(sema, value, component->rank, extents, NULL);
}

static void define_components(Sema *sema, const Definition *definition, const SyntaxStmt *stmt)
{
    const SyntaxAttributeList *attributes = &stmt->declaration.attributes;
    bool is_private = find_attribute(attributes, SYNTAX_ATTR_PRIVATE) ||
                      (definition->is_private_by_default && !find_attribute(attributes, SYNTAX_ATTR_PUBLIC));
    for (int i = 0; i < attributes->count; i++) {
        SyntaxAttributeKind kind = attributes->items[i].kind;
        if (kind != SYNTAX_ATTR_ALLOCATABLE && kind != SYNTAX_ATTR_CONTIGUOUS && kind != SYNTAX_ATTR_DIMENSION &&
            kind != SYNTAX_ATTR_POINTER && kind != SYNTAX_ATTR_PRIVATE && kind != SYNTAX_ATTR_PUBLIC &&
            kind != SYNTAX_ATTR_NOPASS && kind != SYNTAX_ATTR_PASS) {
            diag_error(sema->diags, attributes->items[i].range, "a component cannot have this attribute");
            return;
        }
    }
    for (int i = 0; i < stmt->declaration.entities.count; i++) {
        const SyntaxEntity *entity = &stmt->declaration.entities.items[i];
        Symbol *component = component_new(sema, definition, entity->name);
        describe_entity(sema, component, stmt, entity);
        component->attributes |= is_private ? ATTR_PRIVATE : 0;
        if (stmt->kind == SYNTAX_PROCEDURE)
            settle_procedure_component(sema, component, stmt);
        else
            settle_data_component(sema, component);
        check_entity_constraints(sema, component);
        if (definition->type->is_bind_c && symbol_has(component, ATTR_POINTER | ATTR_ALLOCATABLE))
            diag_error(sema->diags, component->range,
                       "'%s' is in a BIND(C) type, so it cannot be allocatable or a pointer", component->name);
        if (entity->initial_value && !symbol_has(component, ATTR_POINTER))
            component->value = default_value(sema, component);
        append_component(sema, definition->type, component);
    }
}

static bool is_lone_private(const SyntaxStmt *stmt)
{
    return stmt->kind == SYNTAX_ATTRIBUTE && stmt->declaration.entities.count == 0 &&
           find_attribute(&stmt->declaration.attributes, SYNTAX_ATTR_PRIVATE);
}

void complete_layout(DerivedType *type)
{
    type->size = align_up(type->size, type->alignment);
    for (int i = 0; i < type->components.count; i++) {
        if (has_length_apart(type->components.items[i])) {
            type->components.items[i]->length_offset = type->size;
            type->size += (int64_t)sizeof(int64_t);
        }
    }
    type->is_complete = true;
}

void settle_derived_type(Sema *sema, Symbol *symbol)
{
    const SyntaxStmt *stmt = symbol->declaration->definition;
    DerivedType *type = symbol->type.derived;
    FileState *file = sema->file;
    Definition definition = {.type = type, .scope = scope_new(sema, SCOPE_DERIVED_TYPE, type->name, sema->scope)};
    file->open_types++;
    sema->needs_constant = true;

    const SyntaxAttribute *extends = find_attribute(&stmt->definition.attributes, SYNTAX_ATTR_EXTENDS);
    if (extends)
        inherit(sema, &definition, extends);
    for (int i = 0; i < stmt->definition.body.count; i++) {
        const SyntaxStmt *item = stmt->definition.body.items[i];
        if (item->kind == SYNTAX_SEQUENCE)
            type->is_sequence = true;
        else if (is_lone_private(item))
            definition.is_private_by_default = true;
        else if (item->kind == SYNTAX_DECLARATION || item->kind == SYNTAX_PROCEDURE)
            define_components(sema, &definition, item);
        else
            diag_error(sema->diags, item->range, "this statement is not allowed in a type definition");
    }
    complete_layout(type);
    define_bindings(sema, type, &stmt->definition.bindings);
    /* These come last because an initial target may be a procedure whose interface uses the type. */
    for (int i = 0; i < type->components.count; i++) {
        Symbol *component = type->components.items[i];
        if (symbol_has(component, ATTR_POINTER) && component->declaration->initial_value)
            component->value = check_initial_value(sema, component);
    }

    file->open_types--;
    while (file->open_types == 0 && file->deferred.count > 0)
        settle_symbol(sema, VECTOR_POP(&file->deferred));
}
