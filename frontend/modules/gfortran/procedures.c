/* Procedures. situ's calling convention is gfortran's but for descriptors and for records as results; there each dummy
 * or result says that it follows gfortran's. */
#include "frontend/modules/gfortran/gfortran.h"

enum { DIRECTIVE_NO_ARG_CHECK = 32 };

/* Only so that a generic chooses the refused procedure when gfortran would. */
static Type nearest_type(Import *import, const Item *type, Symbol *dummy)
{
    enum { DATA_TYPE = 2, DATA_SHAPE };
    const Entry *container = entry_numbered(import->module, item_number(item_at(type, TYPE_KIND)));
    Type declared = {.category = TYPE_DERIVED, .derived = ARENA_NEW(import->sema->arena, DerivedType)};
    *declared.derived = (DerivedType){.name = "unknown", .link_name = "unknown", .alignment = 1, .is_complete = true};
    if (!item_is(item_at(type, TYPE_WORD), "CLASS") || !container)
        return declared;
    const Item *data = item_at(container->components, 0);
    const Entry *record = entry_numbered(import->module, item_number(item_at(item_at(data, DATA_TYPE), TYPE_KIND)));
    if (item_count(item_at(data, DATA_SHAPE)) > 0)
        dummy->convention = CONVENTION_UNCHECKED;
    if (record && item_has(record->attributes, "UNLIMITED_POLY"))
        return assumed_type();
    import_type(import, item_at(data, DATA_TYPE), &declared);
    return declared;
}

/* Bounds and lengths come later: they may use any dummy. */
static Symbol *declare_dummy(Import *import, Entry *entry)
{
    Symbol *dummy = entry->symbol = new_imported_symbol(import, SYMBOL_VARIABLE, entry->name);
    dummy->attributes = ATTR_DUMMY | import_attributes(entry->attributes);
    if (entry_is(entry, "PROCEDURE"))
        import_procedure(import, entry, dummy);
    else if (item_is(item_at(entry->type, TYPE_WORD), "ASSUMED"))
        dummy->type = assumed_type();
    else if (!import_type(import, entry->type, &dummy->type))
        dummy->type = nearest_type(import, entry->type, dummy);
    return dummy;
}

static void check_passing(Import *import, const Procedure *procedure, Symbol *symbol)
{
    bool is_array = symbol->shape_kind != SHAPE_SCALAR,
         is_dynamic = symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE);
    bool is_number = symbol->type.category != TYPE_DERIVED && symbol->type.category != TYPE_CHARACTER;
    if ((symbol->type.length_kind == LENGTH_DEFERRED && !is_dynamic) ||
        (symbol->type.category == TYPE_ASSUMED && (is_dynamic || symbol_has(symbol, ATTR_VALUE))) ||
        (procedure->is_elemental && (is_array || is_dynamic)))
        refuse_import(import, MALFORMED);
    if (symbol_has(symbol, ATTR_VALUE) &&
        (is_array || is_dynamic || type_size(symbol->type) < 0 || (symbol_has(symbol, ATTR_OPTIONAL) && !is_number)))
        refuse_import(import, "a VALUE argument that travels in another way");
    if (procedure->is_bind_c && symbol_has(symbol, ATTR_DUMMY))
        return;
    if (is_dynamic && is_array)
        refuse_import(import, "an allocatable or pointer array");
    if (symbol->shape_kind == SHAPE_ASSUMED || symbol->shape_kind == SHAPE_ASSUMED_RANK)
        symbol->convention = CONVENTION_GFORTRAN;
}

static void finish_dummy(Import *import, const Procedure *procedure, const Entry *entry, Symbol *dummy)
{
    if (dummy->kind == SYMBOL_PROCEDURE)
        return;
    if (item_number(item_at(entry->attributes, ATTRIBUTE_DIRECTIVES)) & DIRECTIVE_NO_ARG_CHECK) {
        make_unchecked(import->sema, dummy);
        return;
    }
    if (dummy->type.category == TYPE_CHARACTER)
        import_type(import, entry->type, &dummy->type);
    if (import_shape(import, entry->shape, dummy))
        check_passing(import, procedure, dummy);
}

/* The caller makes room for it, so it must know the size. */
static Symbol *import_result(Import *import, const Procedure *procedure, const Entry *function)
{
    const Entry *named = entry_numbered(import->module, function->result), *entry = named ? named : function;
    Symbol *result = new_imported_symbol(import, SYMBOL_VARIABLE, entry->name);
    result->attributes = ATTR_RESULT | (import_attributes(entry->attributes) & ATTR_ALLOCATABLE);
    result->attributes |= item_has(entry->attributes, "POINTER") ? ATTR_POINTER : 0;
    if (entry != function && entry_is(entry, "PROCEDURE"))
        refuse_import(import, "a procedure pointer as its result");
    if (!import_type(import, entry->type, &result->type))
        result->type = intrinsic_type(TYPE_INTEGER, import->sema->default_integer_kind);
    if (!import_shape(import, entry->shape, result))
        return result;
    check_passing(import, procedure, result);
    bool has_size = result->shape_kind == SHAPE_SCALAR || result->shape_kind == SHAPE_EXPLICIT;
    if (!has_size || result->type.length_kind == LENGTH_ASSUMED)
        refuse_import(import, "a result whose size cannot be worked out");
    bool is_record =
        result->type.derived && !result->type.derived->builtin && !symbol_has(result, ATTR_POINTER | ATTR_ALLOCATABLE);
    if (!procedure->is_bind_c && (result->rank > 0 || is_record))
        result->convention = CONVENTION_GFORTRAN;
    return result;
}

static void import_characteristics(Import *user, const Entry *entry, Procedure *procedure)
{
    Sema inside = *user->sema;
    inside.scope = procedure->scope = scope_new(&inside, SCOPE_PROCEDURE, procedure->name, user->module->scope);
    inside.scope->procedure = procedure;
    Import import = {.sema = &inside, .module = user->module, .range = user->range};
    VECTOR(Entry *) entries = {0};
    for (int i = 0; i < item_count(entry->dummies); i++) {
        Entry *dummy = entry_numbered(import.module, item_number(item_at(entry->dummies, i)));
        if (!dummy || dummy->symbol || !item_has(dummy->attributes, "DUMMY")) {
            refuse_import(&import, dummy ? MALFORMED : "an alternate return");
            continue;
        }
        VECTOR_PUSH(inside.arena, &entries, dummy);
        VECTOR_PUSH(inside.arena, &procedure->dummies, declare_dummy(&import, dummy));
    }
    for (int i = 0; i < entries.count; i++)
        finish_dummy(&import, procedure, entries.items[i], procedure->dummies.items[i]);
    if (item_has(entry->attributes, "FUNCTION"))
        procedure->result = import_result(&import, procedure, entry);
    for (int i = 0; i < entries.count; i++)
        entries.items[i]->symbol = NULL; /* the entries of one procedure share dummies */
    refuse_import(user, import.refusal);
}

/* Of `procedure(interface)`. NULL if it names none. */
static const Procedure *named_interface(Import *import, const Item *type)
{
    Entry *entry = entry_numbered(import->module, item_number(item_at(type, TYPE_INTERFACE)));
    const Procedure *interface = entry ? import_entry(import, entry)->procedure : NULL;
    if (entry && (!interface || interface->refusal))
        refuse_import(import, "an interface that cannot be matched");
    return interface;
}

static Procedure *new_interface(const Import *import, Symbol *symbol)
{
    Procedure *procedure = ARENA_NEW(import->sema->arena, Procedure);
    *procedure = (Procedure){.kind = PROCEDURE_INTERFACE, .name = symbol->name, .range = import->range};
    symbol->procedure = procedure;
    symbol->type = (Type){.category = TYPE_PROCEDURE, .interface = procedure};
    return procedure;
}

static const char *procedure_link_name(const Import *import, const Entry *entry, const Symbol *symbol)
{
    bool is_in_module = item_has(entry->attributes, "MODULE_PROCEDURE") ||
                        item_is(item_at(entry->attributes, ATTRIBUTE_SOURCE), "DECL");
    if (is_in_module || *item_text(import->sema->arena, entry->label))
        return module_link_name(import, entry);
    return arena_format(import->sema->arena, "%s_", symbol->name);
}

void import_procedure(Import *import, Entry *entry, Symbol *symbol)
{
    Procedure *procedure = new_interface(import, symbol);
    symbol->kind = SYMBOL_PROCEDURE;
    symbol->attributes &= ATTR_DUMMY | ATTR_OPTIONAL;
    symbol->attributes |= item_has(entry->attributes, "PROC_POINTER") ? ATTR_POINTER : 0;
    symbol->declaration->is_abstract = item_has(entry->attributes, "ABSTRACT");
    const Procedure *model = named_interface(import, entry->type);
    if (model) {
        *procedure = *model;
        procedure->name = symbol->name;
    } else {
        procedure->has_explicit_interface = !item_is(item_at(entry->attributes, ATTRIBUTE_SOURCE), "UNKNOWN");
        procedure->is_pure = item_has(entry->attributes, "PURE");
        procedure->is_elemental = item_has(entry->attributes, "ELEMENTAL");
        procedure->is_bind_c = item_has(entry->attributes, "IS_BIND_C");
        import_characteristics(import, entry, procedure);
    }
    procedure->link_name =
        symbol_has(symbol, ATTR_DUMMY | ATTR_POINTER) ? NULL : procedure_link_name(import, entry, symbol);
    if (symbol_has(symbol, ATTR_POINTER) && !symbol_has(symbol, ATTR_DUMMY)) {
        symbol->attributes |= ATTR_SAVE;
        symbol->link_name = module_link_name(import, entry);
    }
}

/* The interface may be one that is still being built, whose dummies have this type. So it is shared, not copied. */
void import_procedure_component(Import *import, const Item *type, Symbol *component)
{
    const Procedure *model = named_interface(import, type);
    Type result = {0};
    if (model) {
        component->procedure = (Procedure *)model;
        component->type = (Type){.category = TYPE_PROCEDURE, .interface = component->procedure};
    } else if (item_is(item_at(type, TYPE_WORD), "UNKNOWN") || import_type(import, type, &result)) {
        give_implicit_interface(import->sema, component, result);
    }
    if (result.derived || result.category == TYPE_CHARACTER)
        refuse_import(import, "a function whose result travels in another way");
}
