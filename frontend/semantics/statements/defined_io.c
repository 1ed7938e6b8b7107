/* How an item of derived type is read or written: by a procedure, or component by component. */
#include "frontend/semantics/statements/defined_io.h"
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/expressions/expressions.h"
#include "frontend/tree/bindings.h"

#include <string.h>

/* ---- The characteristics of the procedures (F2018 12.6.4.8.2) */

enum { IN = ATTR_INTENT_IN, OUT = ATTR_INTENT_OUT, INOUT = IN | OUT };

static const struct Dummy {
    TypeCategory category;
    int rank;
    unsigned intent;
    bool is_for_formats;
    const char *fault;
} DUMMIES[] = {
    {TYPE_INTEGER, 0, IN, false, "must take the unit as a scalar integer with INTENT(IN)"},
    {TYPE_CHARACTER, 0, IN, true, "must take IOTYPE as a CHARACTER(*) scalar with INTENT(IN)"},
    {TYPE_INTEGER, 1, IN, true, "must take V_LIST as an assumed-shape vector with INTENT(IN), of the unit's type"},
    {TYPE_INTEGER, 0, OUT, false, "must take IOSTAT as a scalar with INTENT(OUT), of the unit's type"},
    {TYPE_CHARACTER, 0, INOUT, false, "must take IOMSG as a CHARACTER(*) scalar with INTENT(INOUT)"},
};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool is_defined_io_generic(const char *name)
{
    return starts_with(name, "read(") || starts_with(name, "write(");
}

static bool has_form(const Symbol *dummy, TypeCategory category, int rank, unsigned intent)
{
    const unsigned decisive = INOUT | ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_VALUE | ATTR_OPTIONAL;
    return dummy->type.category == category && dummy->rank == rank && (dummy->attributes & decisive) == intent &&
           dummy->shape_kind == (rank ? SHAPE_ASSUMED : SHAPE_SCALAR) &&
           (category != TYPE_CHARACTER || dummy->type.length_kind == LENGTH_ASSUMED);
}

static const char *object_fault(const Symbol *object, bool reads)
{
    if (!has_form(object, TYPE_DERIVED, 0, reads ? INOUT : IN) || is_unlimited(object->type))
        return reads ? "must take first a scalar of derived type with INTENT(INOUT)"
                     : "must take first a scalar of derived type with INTENT(IN)";
    const DerivedType *type = object->type.derived;
    return object->type.is_polymorphic || type->is_sequence || type->is_bind_c
               ? NULL
               : "must declare its first argument with CLASS";
}

const char *defined_io_fault(const char *generic, const Procedure *specific)
{
    const char *form = strchr(generic, '(');
    bool is_formatted = strcmp(form, "(formatted)") == 0;
    if (!is_formatted && strcmp(form, "(unformatted)") != 0)
        return "is for defined input/output, which is either FORMATTED or UNFORMATTED";
    if (specific->result || specific->dummies.count != (is_formatted ? 6 : 4))
        return is_formatted ? "must be a subroutine with six arguments" : "must be a subroutine with four arguments";
    if (specific->is_bind_c)
        return "is for defined input/output, where BIND(C) is not supported";
    Symbol *const *dummies = specific->dummies.items;
    const char *fault = object_fault(dummies[0], starts_with(generic, "read("));
    for (int i = 0, position = 1; !fault && i < COUNT_OF(DUMMIES); i++) {
        const struct Dummy *wanted = &DUMMIES[i];
        if (wanted->is_for_formats && !is_formatted)
            continue;
        const Symbol *dummy = dummies[position++];
        if (!has_form(dummy, wanted->category, wanted->rank, wanted->intent) ||
            (wanted->category == TYPE_INTEGER && dummy->type.kind != dummies[1]->type.kind))
            fault = wanted->fault;
    }
    return fault;
}

/* ---- Choosing one (F2018 12.6.4.8.4) */

typedef struct {
    Sema *sema;
    IoStatement *io;
    const char *generic;
    SourceRange range;
} ItemCheck;

static const SpecificBinding *find_io_binding(const ItemCheck *check, const DerivedType *type)
{
    const GenericBinding *generic = find_generic_binding(type, check->generic);
    if (!generic || generic->slots.count == 0 || !is_accessible(check->sema, generic->is_private, generic->scope))
        return NULL;
    const SpecificBinding *binding = type->bindings.items[generic->slots.items[0]];
    settle_symbol(check->sema, binding->procedure);
    return binding;
}

static Symbol *find_io_interface(const ItemCheck *check, DerivedType *type)
{
    Type given = {.category = TYPE_DERIVED, .derived = type};
    for (Scope *scope = check->sema->scope; scope; scope = scope->host) {
        const Symbol *generic = scope_lookup_from(check->sema, scope, (SyntaxName){check->generic, check->range});
        if (!generic || generic->kind != SYMBOL_GENERIC)
            break;
        for (int i = 0; i < generic->members.count; i++) {
            const Procedure *specific = generic->members.items[i]->procedure;
            if (specific && specific->dummies.count && type_accepts(specific->dummies.items[0]->type, given))
                return generic->members.items[i];
        }
    }
    return NULL;
}

static const char *untransferable_part(const ItemCheck *check, const DerivedType *type);

static bool has_defined_io(const ItemCheck *check, Type type)
{
    if (defined_io_of(check->io, type))
        return true;
    if (!check->generic || is_unlimited(type))
        return false;
    const SpecificBinding *binding = find_io_binding(check, type.derived);
    Symbol *specific = binding ? binding->procedure : find_io_interface(check, type.derived);
    if (!specific)
        return false;
    Sema *sema = check->sema;
    DefinedIo *defined = ARENA_NEW(sema->arena, DefinedIo);
    *defined = (DefinedIo){.type = type.derived, .interface = specific->procedure, .binding = binding};
    if (!binding || !binding->is_deferred) {
        defined->procedure = make_procedure_reference(sema, specific, check->range);
        specific->procedure->address_is_taken = true;
    }
    check_purity(sema, specific->name, specific->procedure->is_pure, check->range);
    VECTOR_PUSH(sema->arena, &check->io->defined, defined);
    defined->has_components = !untransferable_part(check, type.derived);
    return true;
}

/* F2018 12.6.3: what stands in the way of transferring a value of this type component by component. */
static const char *untransferable_part(const ItemCheck *check, const DerivedType *type)
{
    for (int i = 0; type->builtin == BUILTIN_NONE && i < type->components.count; i++) {
        const Symbol *component = type->components.items[i];
        if (symbol_has(component, ATTR_POINTER | ATTR_ALLOCATABLE))
            return "pointer or allocatable";
        if (symbol_has(component, ATTR_PRIVATE) && !scope_is_within(check->sema->scope, component->scope))
            return "private";
        if (!component->type.derived || has_defined_io(check, component->type))
            continue;
        const char *part = untransferable_part(check, component->type.derived);
        if (part)
            return part;
    }
    return NULL;
}

void check_item_type(Sema *sema, IoStatement *io, const char *generic, const Expr *item)
{
    ItemCheck check = {sema, io, generic, item->range};
    if (item->type.category != TYPE_DERIVED || has_defined_io(&check, item->type))
        return;
    const char *part = item->type.is_polymorphic ? NULL : untransferable_part(&check, item->type.derived);
    if (item->type.is_polymorphic)
        diag_error(sema->diags, item->range, "a polymorphic item cannot be read or written without defined I/O");
    else if (part)
        diag_error(sema->diags, item->range, "%s has %s components, so it cannot be read or written whole",
                   type_spelling(sema->arena, item->type), part);
}
