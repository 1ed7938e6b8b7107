/* Types and shapes. A record without descriptors is laid out as gfortran lays it out; one with them is refused. */
#include "frontend/modules/gfortran/gfortran.h"
#include "frontend/semantics/expressions/expressions.h"

static bool import_derived_reference(Import *import, int64_t number, Type *result)
{
    Entry *entry = entry_numbered(import->module, number);
    if (!entry || !entry_is(entry, "DERIVED"))
        return refuse_import(import, MALFORMED);
    const Symbol *symbol = import_entry(import, entry);
    if (symbol->kind != SYMBOL_DERIVED_TYPE)
        return refuse_import(import,
                             arena_format(import->sema->arena, "the type '%s', which cannot be matched", symbol->name));
    import->module->has_cycle |= !symbol->type.derived->is_complete;
    *result = symbol->type;
    return true;
}

/* A length that cannot be read is assumed, which suits a dummy and nothing else. */
static Type import_string_type(Import *import, const Item *type)
{
    Expr *length = import_integer_expr(import, item_at(item_at(type, TYPE_LENGTH), 0));
    int64_t constant = 0;
    if (expr_integer_value(length, &constant))
        return character_type(constant);
    Type result = character_type(0);
    result.length_kind = item_has(type, "DEFERRED_CL") ? LENGTH_DEFERRED : length ? LENGTH_COMPUTED : LENGTH_ASSUMED;
    result.length_expr = length;
    return result;
}

static bool is_number_kind(TypeCategory category, int64_t kind)
{
    if (kind == 4 || kind == 8 || kind == WIDEST_KIND)
        return true;
    return category == TYPE_REAL || category == TYPE_COMPLEX ? kind == EXTENDED_KIND : kind == 1 || kind == 2;
}

bool import_type(Import *import, const Item *type, Type *result)
{
    static const char *const NUMBERS[] = {
        [TYPE_INTEGER] = "INTEGER", [TYPE_REAL] = "REAL", [TYPE_COMPLEX] = "COMPLEX", [TYPE_LOGICAL] = "LOGICAL"};
    const Item *word = item_at(type, TYPE_WORD);
    int64_t kind = item_number(item_at(type, TYPE_KIND));
    if (item_is(word, "DERIVED"))
        return import_derived_reference(import, kind, result);
    if (item_is(word, "CHARACTER") && kind == 1) {
        *result = import_string_type(import, type);
        return true;
    }
    for (TypeCategory category = TYPE_INTEGER; category <= TYPE_LOGICAL; category++) {
        if (item_is(word, NUMBERS[category]) && is_number_kind(category, kind)) {
            *result = intrinsic_type(category, (int)kind);
            return true;
        }
    }
    return refuse_import(import, item_is(word, "CLASS") ? "a polymorphic part" : "a type or kind that situ lacks");
}

/* ---- Shapes */

enum { SHAPE_RANK, SHAPE_CORANK, SHAPE_WORD, SHAPE_BOUNDS };

/* Bounds that cannot be read leave an assumed size, which again suits only a dummy. */
static void import_bounds(Import *import, const Item *shape, Symbol *symbol)
{
    Sema *sema = import->sema;
    Expr *one = make_integer(sema, 1, sema->default_integer_kind, import->range);
    Bounds *bounds = ARENA_ARRAY(sema->arena, Bounds, symbol->rank);
    bool is_read = true;
    for (int d = 0; d < symbol->rank; d++) {
        bounds[d].lower = import_integer_expr(import, item_at(shape, SHAPE_BOUNDS + 2 * d));
        bool has_upper =
            symbol->shape_kind == SHAPE_EXPLICIT || (symbol->shape_kind == SHAPE_ASSUMED_SIZE && d + 1 < symbol->rank);
        bounds[d].upper = has_upper ? import_integer_expr(import, item_at(shape, SHAPE_BOUNDS + 2 * d + 1)) : NULL;
        is_read &= bounds[d].lower && (bounds[d].upper || !has_upper);
    }
    for (int d = 0; !is_read && d < symbol->rank; d++)
        bounds[d] = (Bounds){one, d + 1 < symbol->rank && symbol->shape_kind != SHAPE_ASSUMED ? one : NULL};
    if (!is_read && symbol->shape_kind == SHAPE_EXPLICIT)
        symbol->shape_kind = SHAPE_ASSUMED_SIZE;
    symbol->bounds = bounds;
}

bool import_shape(Import *import, const Item *shape, Symbol *symbol)
{
    static const char *const WORDS[] = {[SHAPE_EXPLICIT] = "EXPLICIT",
                                        [SHAPE_ASSUMED_SIZE] = "ASSUMED_SIZE",
                                        [SHAPE_ASSUMED] = "ASSUMED_SHAPE",
                                        [SHAPE_DEFERRED] = "DEFERRED",
                                        [SHAPE_ASSUMED_RANK] = "ASSUMED_RANK"};
    if (item_count(shape) == 0)
        return true;
    if (item_number(item_at(shape, SHAPE_CORANK)))
        return refuse_import(import, "a coarray");
    ShapeKind kind = SHAPE_EXPLICIT;
    while ((int)kind < COUNT_OF(WORDS) && !item_is(item_at(shape, SHAPE_WORD), WORDS[kind]))
        kind++;
    int64_t rank = kind == SHAPE_ASSUMED_RANK ? 0 : item_number(item_at(shape, SHAPE_RANK));
    bool is_dynamic = symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE);
    if (kind != SHAPE_ASSUMED_RANK &&
        ((int)kind == COUNT_OF(WORDS) || rank < 1 || rank > MAX_RANK || is_dynamic != (kind == SHAPE_DEFERRED)))
        return refuse_import(import, MALFORMED);
    symbol->shape_kind = kind;
    symbol->rank = (int)rank;
    if (rank > 0 && !is_dynamic)
        import_bounds(import, shape, symbol);
    return true;
}

/* Each compiler has its own descriptors and its own allocator. */
bool import_fixed_object(Import *import, const Item *type, const Item *shape, Symbol *symbol)
{
    if (!import_type(import, type, &symbol->type) || !import_shape(import, shape, symbol))
        return false;
    if (symbol_has(symbol, ATTR_ALLOCATABLE) ||
        (symbol_has(symbol, ATTR_POINTER) && (symbol->shape_kind != SHAPE_SCALAR || type_size(symbol->type) < 0)))
        return refuse_import(import, "an allocatable or an array pointer");
    bool is_laid_out = symbol_has(symbol, ATTR_POINTER) || !symbol->type.derived || symbol->type.derived->is_complete;
    bool is_fixed =
        (symbol->shape_kind == SHAPE_SCALAR || symbol->shape_kind == SHAPE_EXPLICIT) && has_constant_size(symbol);
    int64_t size = is_laid_out && is_fixed ? symbol_storage_size(symbol) : -1;
    return (size >= 0 && size < INT64_MAX / 4) || refuse_import(import, MALFORMED);
}

/* ---- Derived types */

enum {
    COMPONENT_NAME = 1,
    COMPONENT_TYPE,
    COMPONENT_SHAPE,
    COMPONENT_ATTRIBUTES = 6,
    COMPONENT_ACCESS,
    COMPONENT_VALUE,
    COMPONENT_PASS
};

static Symbol *import_component(Import *import, const Item *item, Scope *scope)
{
    const Item *attributes = item_at(item, COMPONENT_ATTRIBUTES), *value = item_at(item, COMPONENT_VALUE);
    Symbol *component = new_imported_symbol(import, SYMBOL_COMPONENT, item_at(item, COMPONENT_NAME));
    component->scope = scope;
    component->attributes = import_attributes(attributes) & (ATTR_POINTER | ATTR_ALLOCATABLE);
    if (!item_has(attributes, "PROC_POINTER"))
        import_fixed_object(import, item_at(item, COMPONENT_TYPE), item_at(item, COMPONENT_SHAPE), component);
    else if (item_has(item_at(item, COMPONENT_PASS), "NOPASS"))
        import_procedure_component(import, item_at(item, COMPONENT_TYPE), component);
    else
        refuse_import(import, "a procedure pointer with a passed object");
    component->attributes |= item_is(item_at(item, COMPONENT_ACCESS), "PRIVATE") ? ATTR_PRIVATE : 0;
    if (!import->refusal && item_count(value) > 0 && !(component->value = import_value(import, value, component)))
        refuse_import(import, "a default value that cannot be read");
    return component;
}

static bool has_bindings(const Entry *entry)
{
    for (int i = 0; i < item_count(entry->bindings); i++)
        if (item_count(item_at(entry->bindings, i)) > 0)
            return true;
    return false;
}

static void import_components(Import *import, const Entry *entry, DerivedType *type)
{
    Scope *scope = scope_new(import->sema, SCOPE_DERIVED_TYPE, type->name, import->module->scope);
    for (int i = 0; i < item_count(entry->components); i++) {
        Symbol *component = import_component(import, item_at(entry->components, i), scope);
        if (import->refusal)
            return;
        append_component(import->sema, type, component);
        type->has_default_value |= component->value != NULL;
        if (i == 0 && item_number(item_at(entry->attributes, ATTRIBUTE_EXTENDS)) &&
            !symbol_has(component, ATTR_POINTER))
            type->parent = component->type.derived;
    }
    complete_layout(type);
}

/* Types that point to each other stand or fall together. */
static void close_types(Import *import)
{
    GfortranModule *module = import->module;
    bool is_spoilt = false;
    for (int i = 0; module->has_cycle && i < module->open_types.count; i++)
        is_spoilt |= module->open_types.items[i]->declaration->refusal || import->refusal;
    if (is_spoilt)
        refuse_import(import, "a pointer to a type that cannot be matched");
    for (int i = 1; is_spoilt && i < module->open_types.count; i++)
        refuse_symbol(import, module->open_types.items[i], module->scope->name);
    module->open_types.count = 0;
    module->has_cycle = false;
}

void import_derived_type(Import *import, const Entry *entry, Symbol *symbol)
{
    DerivedType *type = ARENA_NEW(import->sema->arena, DerivedType);
    *type = (DerivedType){.name = symbol->name,
                          .range = import->range,
                          .is_sequence = item_has(entry->attributes, "SEQUENCE"),
                          .is_bind_c = item_has(entry->attributes, "IS_BIND_C"),
                          .is_abstract = item_has(entry->attributes, "ABSTRACT"),
                          .alignment = 1,
                          .link_name = module_link_name(import, entry)};
    symbol->kind = SYMBOL_DERIVED_TYPE;
    symbol->type = (Type){.category = TYPE_DERIVED, .derived = type};
    bool is_outermost = import->module->open_types.count == 0;
    VECTOR_PUSH(import->sema->arena, &import->module->open_types, symbol);
    if (has_bindings(entry))
        refuse_import(import, "type-bound or final procedures");
    else if (item_has(entry->attributes, "PDT_TEMPLATE") || item_has(entry->attributes, "PDT_TYPE"))
        refuse_import(import, "type parameters");
    else
        import_components(import, entry, type);
    if (is_outermost)
        close_types(import);
}
