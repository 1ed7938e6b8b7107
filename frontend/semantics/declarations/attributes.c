/* Collects type declarations, PROCEDURE declarations and attribute statements. */
#include "frontend/semantics/declarations/declarations.h"

#include <string.h>

static const unsigned ATTRIBUTE_BITS[SYNTAX_ATTR_RECURSIVE + 1] = {
    [SYNTAX_ATTR_ALLOCATABLE] = ATTR_ALLOCATABLE,
    [SYNTAX_ATTR_ASYNCHRONOUS] = ATTR_ASYNCHRONOUS,
    [SYNTAX_ATTR_BIND] = ATTR_BIND_C,
    [SYNTAX_ATTR_CONTIGUOUS] = ATTR_CONTIGUOUS,
    [SYNTAX_ATTR_EXTERNAL] = ATTR_EXTERNAL,
    [SYNTAX_ATTR_INTENT_IN] = ATTR_INTENT_IN,
    [SYNTAX_ATTR_INTENT_OUT] = ATTR_INTENT_OUT,
    [SYNTAX_ATTR_INTENT_INOUT] = ATTR_INTENT_IN | ATTR_INTENT_OUT,
    [SYNTAX_ATTR_OPTIONAL] = ATTR_OPTIONAL,
    [SYNTAX_ATTR_POINTER] = ATTR_POINTER,
    [SYNTAX_ATTR_PROTECTED] = ATTR_PROTECTED,
    [SYNTAX_ATTR_SAVE] = ATTR_SAVE,
    [SYNTAX_ATTR_TARGET] = ATTR_TARGET,
    [SYNTAX_ATTR_VALUE] = ATTR_VALUE,
    [SYNTAX_ATTR_VOLATILE] = ATTR_VOLATILE,
};

const SyntaxAttribute *find_attribute(const SyntaxAttributeList *attributes, SyntaxAttributeKind kind)
{
    for (int i = 0; i < attributes->count; i++)
        if (attributes->items[i].kind == kind)
            return &attributes->items[i];
    return NULL;
}

/* F2018 18.10.2. NULL if NAME= is blank, which leaves the entity with no label. */
const char *binding_label(Sema *sema, const SyntaxAttribute *bind, const char *name)
{
    const SyntaxExprList *arguments = &bind->arguments;
    if (arguments->count == 0 || VECTOR_LAST(arguments)->kind != SYNTAX_KEYWORD)
        return name;
    const Expr *label = check_constant(sema, VECTOR_LAST(arguments)->keyword.value, "a binding label");
    if (label->kind != EXPR_CONSTANT || label->type.category != TYPE_CHARACTER || label->rank != 0) {
        if (label->kind != EXPR_INVALID)
            diag_error(sema->diags, label->range, "a binding label must be a scalar string");
        return name;
    }
    const char *first = label->constant.elements[0].string, *end = first + label->type.length;
    while (first < end && *first == ' ')
        first++;
    while (first < end && end[-1] == ' ')
        end--;
    return first < end ? arena_string(sema->arena, first, (size_t)(end - first)) : NULL;
}

static bool check_in_module(Sema *sema, SourceRange range)
{
    bool is_module = sema->scope->kind == SCOPE_MODULE && !sema->scope->state->unit->unit.parent.text;
    if (!is_module)
        diag_error(sema->diags, range, "PUBLIC and PRIVATE are allowed only in a module");
    return is_module;
}

/* Access belongs to the name, not to the symbol, which may come from another module. */
void set_access(Sema *sema, SyntaxName name, bool is_private)
{
    ScopeState *state = sema->scope->state;
    if (!check_in_module(sema, name.range))
        return;
    const Access *earlier = string_map_get(&state->access, name.text);
    if (earlier && earlier->is_private != is_private)
        diag_error(sema->diags, name.range, "'%s' cannot be both PUBLIC and PRIVATE", name.text);
    Access *access = ARENA_NEW(sema->arena, Access);
    *access = (Access){name, is_private};
    state->gives_access_to_modules |= string_map_get(&state->use_of_module, name.text) != NULL;
    string_map_put(sema->arena, &state->access, name.text, access);
    VECTOR_PUSH(sema->arena, &state->access_list, access);
}

static void set_dimensions(Sema *sema, Symbol *symbol, SyntaxExprList dimensions, SourceRange range)
{
    if (dimensions.count == 0)
        return;
    if (symbol->declaration->dimensions.count > 0)
        diag_error(sema->diags, range, "'%s' already has dimensions", symbol->name);
    else if (dimensions.count > MAX_RANK)
        diag_error(sema->diags, range, "'%s' has rank %d; the most is %d", symbol->name, dimensions.count, MAX_RANK);
    else
        symbol->declaration->dimensions = dimensions;
}

void give_dimensions(Sema *sema, Symbol *symbol, const SyntaxEntity *entity)
{
    set_dimensions(sema, symbol, entity->dimensions, entity->name.range);
    if (entity->codimensions.count)
        symbol->declaration->codimensions = entity->codimensions;
}

static void set_kind(Sema *sema, Symbol *symbol, SymbolKind kind, SourceRange range)
{
    if (symbol->kind == SYMBOL_UNKNOWN || (symbol->kind == kind && kind != SYMBOL_CONSTANT))
        symbol->kind = kind;
    else
        diag_error(sema->diags, range, "this conflicts with what is already declared about '%s'", symbol->name);
}

static void apply_attribute(Sema *sema, Symbol *symbol, const SyntaxAttribute *attribute, const SyntaxEntity *entity)
{
    SourceRange range = entity->name.range;
    unsigned bits = ATTRIBUTE_BITS[attribute->kind];
    unsigned intent = ATTR_INTENT_IN | ATTR_INTENT_OUT;
    bool is_repeated = symbol_has(symbol, bits & intent ? intent : bits);
    if (is_repeated && bits != ATTR_SAVE)
        diag_error(sema->diags, range, "'%s' is given the same attribute twice", symbol->name);
    else if (is_repeated && !sema->options->is_legacy)
        diag_warning(sema->diags, range, "'%s' is given SAVE twice", symbol->name);
    symbol->attributes |= bits;
    switch (attribute->kind) {
    case SYNTAX_ATTR_BIND:
        symbol->declaration->bind = attribute;
        break;
    case SYNTAX_ATTR_AUTOMATIC:
        symbol->declaration->is_automatic = true;
        break;
    case SYNTAX_ATTR_NO_ARG_CHECK:
        symbol->declaration->is_unchecked = true;
        break;
    case SYNTAX_ATTR_DIMENSION:
        if (entity->dimensions.count == 0)
            set_dimensions(sema, symbol, attribute->arguments, range);
        break;
    case SYNTAX_ATTR_CODIMENSION:
        if (entity->codimensions.count == 0)
            symbol->declaration->codimensions = attribute->arguments;
        break;
    case SYNTAX_ATTR_EXTERNAL:
        set_kind(sema, symbol, SYMBOL_PROCEDURE, range);
        break;
    case SYNTAX_ATTR_INTRINSIC:
        set_kind(sema, symbol, SYMBOL_INTRINSIC, range);
        break;
    case SYNTAX_ATTR_PARAMETER:
        set_kind(sema, symbol, SYMBOL_CONSTANT, range);
        break;
    case SYNTAX_ATTR_PUBLIC:
    case SYNTAX_ATTR_PRIVATE:
        if (symbol->kind != SYMBOL_COMPONENT)
            set_access(sema, entity->name, attribute->kind == SYNTAX_ATTR_PRIVATE);
        break;
    default:
        if (!bits && symbol->kind != SYMBOL_COMPONENT)
            diag_error(sema->diags, attribute->range, "this attribute cannot be given to '%s'", symbol->name);
    }
}

/* Records what one statement says about one of its entities, or components. */
void describe_entity(Sema *sema, Symbol *symbol, const SyntaxStmt *stmt, const SyntaxEntity *entity)
{
    Declaration *declaration = symbol->declaration;
    SourceRange range = entity->name.range;
    if (stmt->kind != SYNTAX_ATTRIBUTE) {
        if (declaration->type || declaration->interface.text || declaration->is_enumerator || symbol->procedure) {
            diag_error(sema->diags, range, "'%s' is already declared", symbol->name);
            diag_note(sema->diags, symbol->range, "'%s' first appears here", symbol->name);
            return;
        }
        symbol->range = range;
        declaration->type = stmt->declaration.type;
        declaration->interface = stmt->declaration.interface;
        declaration->length = entity->length;
    }
    if (stmt->kind == SYNTAX_PROCEDURE && symbol->kind != SYMBOL_COMPONENT)
        set_kind(sema, symbol, SYMBOL_PROCEDURE, range);
    give_dimensions(sema, symbol, entity);
    if (entity->data && symbol->kind == SYMBOL_COMPONENT)
        diag_unsupported(sema->diags, range, "a component's initial value between slashes");
    else if (entity->data)
        VECTOR_PUSH(sema->arena, &sema->scope->state->data_statements, entity->data);
    if (entity->initial_value) {
        if (declaration->initial_value)
            diag_error(sema->diags, range, "'%s' already has an initial value", symbol->name);
        declaration->initial_value = entity->initial_value;
        declaration->initial_is_target = entity->initial_is_target;
    }
    for (int i = 0; i < stmt->declaration.attributes.count; i++)
        apply_attribute(sema, symbol, &stmt->declaration.attributes.items[i], entity);
}

/* SAVE, PUBLIC or PRIVATE with no list. */
static void collect_blanket_statement(Sema *sema, const SyntaxStmt *stmt, SyntaxAttributeKind kind)
{
    Scope *scope = sema->scope;
    if (kind == SYNTAX_ATTR_SAVE) {
        scope->state->saves_all = true;
        if (scope->procedure && scope->procedure->is_pure)
            diag_error(sema->diags, stmt->range, "SAVE is not allowed in a pure procedure");
    } else if (check_in_module(sema, stmt->range)) {
        scope->state->is_private_by_default = kind == SYNTAX_ATTR_PRIVATE;
    }
}

/* F2018 8.5.19: VOLATILE and ASYNCHRONOUS may be added to a variable of a module or a host. */
static Symbol *outer_variable_to_mark(Sema *sema, const SyntaxAttribute *attribute, SyntaxName name)
{
    if (attribute->kind != SYNTAX_ATTR_VOLATILE && attribute->kind != SYNTAX_ATTR_ASYNCHRONOUS)
        return NULL;
    Symbol *symbol = find_symbol(sema, sema->scope, name.text);
    bool is_variable = symbol && (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_UNKNOWN);
    return is_variable && symbol->scope != sema->scope ? symbol : NULL;
}

/* Handles the uses of an attribute statement that declare no entity of this scope. */
static bool collect_without_declaring(Sema *sema, const SyntaxAttribute *attribute, const SyntaxEntity *entity)
{
    Symbol *outer = outer_variable_to_mark(sema, attribute, entity->name);
    if (entity->is_common_block) {
        if (attribute->kind == SYNTAX_ATTR_BIND)
            common_block_named(sema, entity->name)->bind = attribute;
    } else if (attribute->kind == SYNTAX_ATTR_PUBLIC || attribute->kind == SYNTAX_ATTR_PRIVATE) {
        set_access(sema, entity->name, attribute->kind == SYNTAX_ATTR_PRIVATE);
    } else if (outer) {
        outer->attributes |= ATTRIBUTE_BITS[attribute->kind];
    } else {
        return false;
    }
    return true;
}

void collect_declaration(Sema *sema, const SyntaxStmt *stmt)
{
    const SyntaxEntityList *entities = &stmt->declaration.entities;
    const SyntaxAttribute *sole = stmt->kind == SYNTAX_ATTRIBUTE ? &stmt->declaration.attributes.items[0] : NULL;
    if (sole && entities->count == 0)
        collect_blanket_statement(sema, stmt, sole->kind);
    for (int i = 0; i < entities->count; i++) {
        const SyntaxEntity *entity = &entities->items[i];
        if (!sole || !collect_without_declaring(sema, sole, entity))
            describe_entity(sema, declare_local(sema, entity->name), stmt, entity);
    }
}
