/* The rules about which attributes, shapes and lengths an entity may combine (F2018 8.5). Each function returns the
 * first rule that is broken, as the end of a sentence that starts with the entity's name, or NULL. */
#include "frontend/semantics/declarations/declarations.h"

/* Properties that conflict like attributes do, in the bits that those leave free. */
enum {
    INTENT = ATTR_INTENT_IN | ATTR_INTENT_OUT,
    IS_PARAMETER = 1 << 24,
    IS_PROCEDURE = 1 << 25,
    IS_ARRAY = 1 << 26,
    IS_INITIALISED = 1 << 27,
    IS_IN_COMMON = 1 << 28,
    IS_EQUIVALENCED = 1 << 29,
};

static const struct {
    const char *phrase;
    unsigned property, excludes;
} PROPERTIES[] = {
    {"a PARAMETER", IS_PARAMETER,
     ATTR_DUMMY | ATTR_RESULT | ATTR_ALLOCATABLE | ATTR_POINTER | ATTR_TARGET | ATTR_VOLATILE | ATTR_ASYNCHRONOUS |
         ATTR_SAVE | ATTR_PROTECTED | ATTR_BIND_C | IS_IN_COMMON | IS_EQUIVALENCED},
    {"a procedure", IS_PROCEDURE, IS_ARRAY | ATTR_ALLOCATABLE | ATTR_TARGET | ATTR_VALUE | IS_EQUIVALENCED},
    {"a dummy argument", ATTR_DUMMY, ATTR_SAVE | IS_INITIALISED | IS_IN_COMMON | IS_EQUIVALENCED},
    {"a function result", ATTR_RESULT, ATTR_SAVE | IS_INITIALISED | IS_IN_COMMON | IS_EQUIVALENCED},
    {"ALLOCATABLE", ATTR_ALLOCATABLE, ATTR_POINTER | ATTR_VALUE | IS_INITIALISED | IS_IN_COMMON | IS_EQUIVALENCED},
    {"a POINTER", ATTR_POINTER, ATTR_TARGET | ATTR_VALUE | IS_EQUIVALENCED},
    {"a TARGET", ATTR_TARGET, IS_EQUIVALENCED},
    {"passed by VALUE", ATTR_VALUE, ATTR_INTENT_OUT | ATTR_VOLATILE},
    {"INTENT(OUT) or INTENT(INOUT)", ATTR_INTENT_OUT, 0},
    {"VOLATILE", ATTR_VOLATILE, 0},
    {"ASYNCHRONOUS", ATTR_ASYNCHRONOUS, 0},
    {"SAVEd", ATTR_SAVE, 0},
    {"PROTECTED", ATTR_PROTECTED, IS_IN_COMMON},
    {"BIND(C)", ATTR_BIND_C, IS_EQUIVALENCED},
    {"an array", IS_ARRAY, 0},
    {"initialised", IS_INITIALISED, 0},
    {"in COMMON", IS_IN_COMMON, 0},
    {"in an EQUIVALENCE", IS_EQUIVALENCED, 0},
};

static unsigned properties_of(const Symbol *symbol)
{
    const Declaration *declaration = symbol->declaration;
    bool is_constant = symbol->kind == SYMBOL_CONSTANT;
    return symbol->attributes | (is_constant ? IS_PARAMETER : 0) |
           (symbol->kind == SYMBOL_PROCEDURE || symbol->kind == SYMBOL_INTRINSIC ? IS_PROCEDURE : 0) |
           (declaration->dimensions.count > 0 ? IS_ARRAY : 0) |
           (declaration->initial_value && !is_constant && symbol->kind != SYMBOL_PROCEDURE ? IS_INITIALISED : 0) |
           (declaration->common ? IS_IN_COMMON : 0) | (declaration->is_equivalenced ? IS_EQUIVALENCED : 0);
}

static const char *conflict_fault(Sema *sema, const Symbol *symbol)
{
    unsigned properties = properties_of(symbol);
    for (int i = 0; i < COUNT_OF(PROPERTIES); i++) {
        unsigned clashes = properties & PROPERTIES[i].property ? properties & PROPERTIES[i].excludes : 0;
        for (int j = 0; clashes && j < COUNT_OF(PROPERTIES); j++)
            if (clashes & PROPERTIES[j].property)
                return arena_format(sema->arena, "cannot be both %s and %s", PROPERTIES[i].phrase,
                                    PROPERTIES[j].phrase);
    }
    return NULL;
}

static const char *placement_fault(const Symbol *symbol)
{
    if (symbol_has(symbol, INTENT | ATTR_OPTIONAL | ATTR_VALUE) && !symbol_has(symbol, ATTR_DUMMY))
        return "is not a dummy argument, so it cannot have INTENT, OPTIONAL or VALUE";
    if (symbol_has(symbol, ATTR_PROTECTED) && symbol->scope->kind != SCOPE_MODULE)
        return "is not in a module, so it cannot be PROTECTED";
    if (symbol->kind == SYMBOL_VARIABLE && symbol_has(symbol, ATTR_BIND_C) && symbol->scope->kind != SCOPE_MODULE)
        return "is not in a module, so it cannot be BIND(C)";
    if (symbol->kind == SYMBOL_PROCEDURE && !symbol_has(symbol, ATTR_POINTER) &&
        (symbol_has(symbol, INTENT | ATTR_SAVE) || symbol->declaration->initial_value))
        return "is a procedure but not a pointer, so it cannot have INTENT, SAVE or an initial value";
    return NULL;
}

/* F2018 C709 and C837. */
static const char *opacity_fault(const Symbol *symbol)
{
    if (symbol->shape_kind == SHAPE_ASSUMED_RANK && (symbol->attributes & (ATTR_DUMMY | ATTR_VALUE)) != ATTR_DUMMY)
        return symbol_has(symbol, ATTR_DUMMY) ? "has an assumed rank, so it cannot be passed by VALUE"
                                              : "has an assumed rank, so it must be a dummy argument";
    if (symbol->type.category != TYPE_ASSUMED)
        return NULL;
    if (!symbol_has(symbol, ATTR_DUMMY))
        return "has an assumed type, so it must be a dummy argument";
    if (symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_VALUE) ||
        (symbol->attributes & INTENT) == ATTR_INTENT_OUT)
        return "has an assumed type, so it cannot be allocatable, a pointer, VALUE or INTENT(OUT)";
    return symbol->shape_kind == SHAPE_EXPLICIT ? "has an assumed type, so it cannot have an explicit shape" : NULL;
}

static const char *shape_fault(const Symbol *symbol)
{
    if (opacity_fault(symbol))
        return opacity_fault(symbol);
    bool is_dynamic = symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE);
    if (is_dynamic && symbol->rank > 0 && symbol->shape_kind != SHAPE_DEFERRED)
        return "is allocatable or a pointer, so each of its dimensions must be ':'";
    if (symbol->shape_kind == SHAPE_ASSUMED && !symbol_has(symbol, ATTR_DUMMY))
        return "has ':' for a dimension, so it must be allocatable, a pointer or a dummy argument";
    if (symbol->shape_kind == SHAPE_ASSUMED_SIZE && !symbol_has(symbol, ATTR_DUMMY) && !symbol->cray_pointer)
        return "has '*' for a bound, so it must be a dummy argument";
    if (symbol->shape_kind == SHAPE_ASSUMED_SIZE && symbol_has(symbol, ATTR_VALUE))
        return "has an assumed size, so it cannot be passed by VALUE";
    if (symbol_has(symbol, ATTR_CONTIGUOUS) && symbol->shape_kind != SHAPE_ASSUMED &&
        symbol->shape_kind != SHAPE_ASSUMED_RANK && !(symbol->rank > 0 && symbol_has(symbol, ATTR_POINTER)))
        return "is CONTIGUOUS, so it must be an array pointer or have an assumed shape";
    if (symbol->type.category != TYPE_CHARACTER)
        return NULL;
    if (symbol->type.length_kind == LENGTH_DEFERRED && !is_dynamic)
        return "has a deferred length, so it must be allocatable or a pointer";
    if (symbol->type.length_kind == LENGTH_ASSUMED && !symbol_has(symbol, ATTR_DUMMY | ATTR_RESULT))
        return "has an assumed length, so it must be a dummy argument or a named constant";
    if (symbol->type.length_kind == LENGTH_ASSUMED && symbol_has(symbol, ATTR_RESULT) && symbol->scope->host &&
        !symbol->scope->state->is_interface_body)
        return "is the result of a module or internal function, so its length cannot be '*'";
    return NULL;
}

/* F2018 7.3.2.3, 15.7 and 18.3.6. */
static const char *polymorphism_fault(const Symbol *symbol)
{
    const Procedure *procedure = symbol->kind == SYMBOL_COMPONENT ? NULL : symbol->scope->procedure;
    bool is_output = (symbol->attributes & INTENT) == ATTR_INTENT_OUT;
    if (!symbol->type.is_polymorphic)
        return NULL;
    if (!symbol_has(symbol, ATTR_DUMMY | ATTR_POINTER | ATTR_ALLOCATABLE))
        return "is polymorphic, so it must be allocatable, a pointer or a dummy argument";
    if (symbol->type.derived->is_sequence || symbol->type.derived->is_bind_c)
        return "is polymorphic, so its type cannot be a SEQUENCE or BIND(C) type";
    if (symbol->declaration->common)
        return "is polymorphic, so it cannot be in COMMON";
    if (procedure && procedure->is_bind_c && symbol_has(symbol, ATTR_DUMMY | ATTR_RESULT))
        return "belongs to a BIND(C) procedure, so it cannot be polymorphic";
    if (is_output && symbol->shape_kind == SHAPE_ASSUMED_SIZE)
        return "is polymorphic and has an assumed size, so it cannot be INTENT(OUT)";
    if (procedure && procedure->is_pure && is_output && !symbol_has(symbol, ATTR_POINTER))
        return "is an INTENT(OUT) argument of a pure procedure, so it cannot be polymorphic";
    return NULL;
}

static const char *size_fault(const Symbol *symbol)
{
    if (symbol->type.is_polymorphic || is_opaque(symbol))
        return NULL;
    if (symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_COMPONENT && symbol->kind != SYMBOL_UNKNOWN)
        return NULL;
    if (has_constant_size(symbol))
        return symbol_storage_size(symbol) < 0 ? "is too large" : NULL;
    const Scope *scope = symbol->scope;
    if (symbol->cray_pointer)
        return NULL;
    if (symbol->kind == SYMBOL_COMPONENT)
        return "is a component, so its bounds and length must be constant";
    if (scope->kind != SCOPE_CONSTRUCT && (!scope->procedure || scope->procedure->kind == PROCEDURE_MAIN))
        return "is not in a subprogram or a BLOCK, so its bounds and length must be constant";
    if (properties_of(symbol) & (ATTR_SAVE | IS_INITIALISED | IS_IN_COMMON | IS_EQUIVALENCED))
        return "is saved, initialised or shares storage, so its bounds and length must be constant";
    return NULL;
}

/* F2018 18.3: of a BIND(C) variable, or of what a BIND(C) procedure takes or returns. */
static const char *interoperability_fault(const Symbol *symbol)
{
    const Procedure *procedure = symbol->scope->procedure;
    bool is_dynamic = symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE);
    if (symbol->kind != SYMBOL_VARIABLE)
        return NULL;
    if (symbol_has(symbol, ATTR_BIND_C) && is_dynamic)
        return "is BIND(C), so it cannot be allocatable or a pointer";
    if (!procedure || !procedure->is_bind_c || !symbol_has(symbol, ATTR_RESULT))
        return NULL;
    bool is_string = symbol->type.category == TYPE_CHARACTER && type_size(symbol->type) != 1;
    return symbol->rank > 0 || is_string ? "is the result of a BIND(C) function, so it cannot be an array or a string"
                                         : NULL;
}

/* F2018 15.7 and 15.8.1. */
static const char *purity_fault(const Symbol *symbol)
{
    const Procedure *procedure = symbol->scope->procedure;
    if (!procedure || !procedure->scope || symbol->kind == SYMBOL_COMPONENT)
        return NULL;
    bool is_data = symbol->kind == SYMBOL_VARIABLE, is_dummy = symbol_has(symbol, ATTR_DUMMY);
    if (procedure->is_elemental && symbol_has(symbol, ATTR_DUMMY | ATTR_RESULT) &&
        (!is_data || symbol->shape_kind != SHAPE_SCALAR || symbol_has(symbol, ATTR_POINTER | ATTR_ALLOCATABLE)))
        return "belongs to an elemental procedure, so it must be a scalar that is not allocatable or a pointer";
    if ((procedure->is_pure || procedure->is_elemental) && is_dummy && is_data &&
        !symbol_has(symbol, INTENT | ATTR_VALUE | ATTR_POINTER))
        return "is an argument of a pure or elemental procedure, so it needs an INTENT";
    if (!procedure->is_pure)
        return NULL;
    if (procedure->result && is_data && symbol_has(symbol, ATTR_INTENT_OUT) && !symbol_has(symbol, ATTR_POINTER))
        return "is an argument of a pure function, so it must be INTENT(IN) or VALUE";
    if (is_dummy && symbol->kind == SYMBOL_PROCEDURE && !symbol->procedure->is_pure)
        return "is an argument of a pure procedure, so it must be pure too";
    if (properties_of(symbol) & (ATTR_SAVE | IS_INITIALISED))
        return "is in a pure procedure, so it cannot be saved or have an initial value";
    return NULL;
}

/* F2018 C1595 forbids it, but gfortran does not, and programs rely on that. */
static void warn_of_impure_final(Sema *sema, const Symbol *symbol)
{
    const Procedure *procedure = symbol->scope->procedure;
    bool is_finalized = symbol->kind != SYMBOL_COMPONENT && !symbol_has(symbol, ATTR_POINTER) &&
                        (!symbol_has(symbol, ATTR_DUMMY) || (symbol->attributes & INTENT) == ATTR_INTENT_OUT);
    if (!procedure || !procedure->is_pure || !is_finalized || symbol->scope->is_imported)
        return;
    const Symbol *final = find_impure_final(symbol->type.derived);
    if (final)
        diag_warning(sema->diags, symbol->range,
                     "'%s' is in a pure procedure, but its final subroutine '%s' is not pure", symbol->name,
                     final->name);
}

void check_entity_constraints(Sema *sema, Symbol *symbol)
{
    if (symbol->type.category == TYPE_INVALID)
        return;
    warn_of_impure_final(sema, symbol);
    const char *fault = conflict_fault(sema, symbol);
    if (!fault)
        fault = cray_fault(symbol);
    if (!fault)
        fault = placement_fault(symbol);
    if (!fault)
        fault = shape_fault(symbol);
    if (!fault)
        fault = polymorphism_fault(symbol);
    if (!fault)
        fault = size_fault(symbol);
    if (!fault)
        fault = interoperability_fault(symbol);
    if (!fault)
        fault = purity_fault(symbol);
    if (!fault)
        return;
    diag_error(sema->diags, symbol->range, "'%s' %s", symbol->name, fault);
    if (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_COMPONENT)
        symbol->type = (Type){.category = TYPE_INVALID};
}
