/* Interface blocks, generics, and procedures that EXTERNAL and PROCEDURE statements declare. */
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/expressions/expressions.h"
#include "frontend/semantics/statements/defined_io.h"

#include <string.h>

static void collect_interface_body(Sema *sema, const SyntaxStmt *unit, bool is_abstract)
{
    SyntaxName name = unit->unit.name;
    Symbol *symbol = string_map_get(&sema->scope->names, name.text);
    if (symbol && symbol->kind == SYMBOL_UNKNOWN && !symbol->declaration->type)
        symbol->kind = SYMBOL_PROCEDURE; /* a dummy, or a pointer */
    else
        symbol = declare_new(sema, SYMBOL_PROCEDURE, name);
    symbol->procedure = procedure_new(sema, unit, PROCEDURE_INTERFACE);
    symbol->declaration->is_abstract = is_abstract;
    if (is_separate_procedure(unit))
        note_separate_interface(sema, symbol->procedure, is_abstract);
}

void collect_interface(Sema *sema, const SyntaxStmt *stmt)
{
    Symbol *generic = stmt->definition.name.text ? declare_new(sema, SYMBOL_GENERIC, stmt->definition.name) : NULL;
    for (int i = 0; i < stmt->definition.body.count; i++) {
        const SyntaxStmt *item = stmt->definition.body.items[i];
        if (item->kind == SYNTAX_SUBROUTINE || item->kind == SYNTAX_FUNCTION) {
            collect_interface_body(sema, item, stmt->definition.is_abstract);
            if (generic)
                VECTOR_PUSH(sema->arena, &generic->declaration->member_names, item->unit.name);
        } else if (item->kind == SYNTAX_SPECIFICS && generic) {
            for (int j = 0; j < item->names.count; j++)
                VECTOR_PUSH(sema->arena, &generic->declaration->member_names, item->names.items[j]);
        } else {
            diag_error(sema->diags, item->range, "this statement is not allowed in this interface block");
        }
    }
}

void collect_generic_statement(Sema *sema, const SyntaxStmt *stmt)
{
    Symbol *generic = declare_new(sema, SYMBOL_GENERIC, stmt->generic.name);
    for (int i = 0; i < stmt->generic.specifics.count; i++)
        VECTOR_PUSH(sema->arena, &generic->declaration->member_names, stmt->generic.specifics.items[i]);
    for (int i = 0; i < stmt->generic.attributes.count; i++) {
        const SyntaxAttribute *attribute = &stmt->generic.attributes.items[i];
        if (attribute->kind == SYNTAX_ATTR_PUBLIC || attribute->kind == SYNTAX_ATTR_PRIVATE)
            set_access(sema, stmt->generic.name, attribute->kind == SYNTAX_ATTR_PRIVATE);
        else
            diag_error(sema->diags, attribute->range, "a GENERIC statement takes only PUBLIC or PRIVATE");
    }
}

/* The procedure that is made up for a specific intrinsic, as when it is an actual argument. */
static Symbol *intrinsic_as_procedure(Sema *sema, SyntaxName name, const Intrinsic *intrinsic)
{
    Sema inner = *sema;
    inner.needs_constant = false;
    scope_enter_with_intrinsic(&inner, name, intrinsic);
    const Expr *reference =
        check_reference(&inner, &(SyntaxExpr){.kind = SYNTAX_NAME, .range = name.range, .name = name.text});
    return reference->kind == EXPR_PROCEDURE ? reference->symbol : NULL;
}

Expr *check_target_reference(Sema *sema, const Expr *pointer, const SyntaxExpr *syntax)
{
    bool is_new_procedure = pointer && pointer->type.category == TYPE_PROCEDURE && syntax->kind == SYNTAX_NAME &&
                            !find_symbol(sema, sema->scope, syntax->name);
    const Intrinsic *intrinsic = is_new_procedure ? intrinsic_named(syntax->name, NULL) : NULL;
    if (!intrinsic)
        return check_reference(sema, syntax);
    Symbol *wrapper = intrinsic_as_procedure(sema, (SyntaxName){syntax->name, syntax->range}, intrinsic);
    return wrapper ? made_up_reference(sema, wrapper->procedure, syntax->range) : invalid_expr(sema, syntax->range);
}

/* NULL after an error. */
static Symbol *find_specific(Sema *sema, SyntaxName name)
{
    Symbol *symbol = find_behind_generics(sema, name.text);
    if (symbol && symbol->kind == SYMBOL_INTRINSIC)
        settle_symbol(sema, symbol);
    if (symbol && symbol->kind == SYMBOL_PROCEDURE)
        return symbol;
    if (symbol && (report_if_ambiguous(sema, symbol, name) || symbol->type.category == TYPE_INVALID))
        return NULL;
    const Intrinsic *intrinsic = symbol ? symbol->intrinsic : intrinsic_named(name.text, NULL);
    if (intrinsic)
        return intrinsic_as_procedure(sema, name, intrinsic);
    diag_error(sema->diags, name.range, "'%s' is not a procedure with an explicit interface%s", name.text,
               symbol ? "" : nearest_name(sema, name.text));
    return NULL;
}

/* A symbol with a `procedure`, whose dummies may still have to be settled. NULL after an error. */
Symbol *find_interface(Sema *sema, SyntaxName name)
{
    Symbol *symbol = find_specific(sema, name);
    if (!symbol)
        return NULL;
    if (!symbol->procedure)
        settle_symbol(sema, symbol);
    if (symbol->procedure && symbol->procedure->has_explicit_interface)
        return symbol;
    diag_error(sema->diags, name.range, "'%s' is not a procedure with an explicit interface", name.text);
    return NULL;
}

void settle_generic(Sema *sema, Symbol *generic)
{
    const SyntaxNameList *names = &generic->declaration->member_names;
    SymbolList specifics = {0};
    for (int i = 0; i < names->count; i++) {
        Symbol *specific = find_interface(sema, names->items[i]);
        if (specific)
            VECTOR_PUSH(sema->arena, &specifics, specific);
    }
    add_specifics(sema, generic, &specifics);
    for (int i = 0; i < specifics.count; i++)
        settle_symbol(sema, specifics.items[i]);
    if (generic->hidden)
        settle_symbol(sema, generic->hidden);
}

static bool is_external(const Symbol *symbol)
{
    return !symbol_has(symbol, ATTR_DUMMY | ATTR_POINTER);
}

static void attach_interface(Sema *sema, Symbol *symbol, Procedure *procedure)
{
    const SyntaxAttribute *bind = symbol->declaration->bind;
    procedure->kind = PROCEDURE_INTERFACE;
    procedure->name = symbol->name;
    procedure->range = symbol->range;
    procedure->is_bind_c |= bind != NULL;
    const char *label = bind ? binding_label(sema, bind, symbol->name) : procedure->is_bind_c ? symbol->name : NULL;
    if (is_external(symbol))
        procedure->link_name = label ? label : external_link_name(sema, symbol->name);
    if (symbol->kind != SYMBOL_COMPONENT)
        symbol->kind = SYMBOL_PROCEDURE;
    symbol->procedure = procedure;
    symbol->type = (Type){.category = TYPE_PROCEDURE, .interface = procedure};
}

/* A result of TYPE_NONE makes a subroutine, or a procedure of which nothing is known yet. */
void give_implicit_interface(Sema *sema, Symbol *symbol, Type result_type)
{
    Procedure *procedure = symbol->procedure ? symbol->procedure : ARENA_NEW(sema->arena, Procedure);
    if (result_type.category != TYPE_NONE && !procedure->result) {
        procedure->result = symbol_new(sema, SYMBOL_VARIABLE, (SyntaxName){symbol->name, symbol->range});
        procedure->result->attributes = ATTR_RESULT;
        procedure->result->type = result_type;
        procedure->result->declaration->progress = SETTLED;
    }
    attach_interface(sema, symbol, procedure);
}

static void copy_interface(Sema *sema, Symbol *symbol, Procedure *model)
{
    settle_interface(sema, model);
    Procedure *procedure = ARENA_NEW(sema->arena, Procedure);
    *procedure = (Procedure){
        .scope = model->scope,
        .has_explicit_interface = true,
        .is_pure = model->is_pure,
        .is_elemental = model->is_elemental,
        .is_bind_c = model->is_bind_c,
        .refusal = model->refusal,
        .dummies = model->dummies,
        .result = model->result,
    };
    attach_interface(sema, symbol, procedure);
}

static Type implicit_interface_result(Sema *sema, const Symbol *symbol)
{
    const Declaration *declaration = symbol->declaration;
    Type type = {0};
    if (declaration->type)
        type = declared_type(sema, declaration->type);
    else if (!declaration->interface.text && how_name_is_called(sema, symbol->name) == CALLED_AS_FUNCTION)
        type = implicit_type(sema, (SyntaxName){symbol->name, symbol->range});
    if (declaration->length)
        set_length(sema, &type, declaration->length);
    return type;
}

void settle_procedure_symbol(Sema *sema, Symbol *symbol)
{
    if (symbol->procedure) {
        symbol->type = (Type){.category = TYPE_PROCEDURE, .interface = symbol->procedure};
        settle_interface(sema, symbol->procedure);
        return;
    }
    /* Stands in for the interface if that turns out to need this symbol. */
    give_implicit_interface(sema, symbol, implicit_interface_result(sema, symbol));
    SyntaxName interface_name = symbol->declaration->interface;
    const Symbol *interface = interface_name.text ? find_interface(sema, interface_name) : NULL;
    if (interface)
        copy_interface(sema, symbol, interface->procedure);
}

static bool is_named(const char *generic, const char *prefix)
{
    return strncmp(generic, prefix, strlen(prefix)) == 0;
}

/* F2018 15.4.3.4.2 and 15.4.3.4.3. */
const char *generic_member_fault(const char *generic, const Procedure *specific, const Procedure *first)
{
    int count = specific->dummies.count;
    if (is_defined_io_generic(generic))
        return defined_io_fault(generic, specific);
    if (is_named(generic, "assignment("))
        return specific->result || count != 2 ? "must be a subroutine with two arguments" : NULL;
    if (!is_named(generic, "operator("))
        return !specific->result != !first->result ? "cannot share a generic name: functions and subroutines do not mix"
                                                   : NULL;
    if (!specific->result || count < 1 || count > 2)
        return "must be a function with one or two arguments";
    for (int i = 0; i < count; i++)
        if (symbol_has(specific->dummies.items[i], ATTR_INTENT_OUT | ATTR_OPTIONAL))
            return "defines an operator, so its arguments must be INTENT(IN) and not OPTIONAL";
    return NULL;
}

/* Equal for two specifics only if no call can tell them apart. NULL where that is hard to know. */
static const char *signature_of(Sema *sema, const Procedure *procedure)
{
    const char *signature = procedure->is_elemental ? "elemental" : "";
    for (int i = 0; i < procedure->dummies.count; i++) {
        const Symbol *dummy = procedure->dummies.items[i];
        Type type = dummy->type;
        if (dummy->kind != SYMBOL_VARIABLE || type.category == TYPE_INVALID)
            return NULL;
        signature = arena_format(sema->arena, "%s %d,%d,%p,%d,%u", signature, type.category, type.kind,
                                 is_unlimited(type) ? NULL : (void *)type.derived, dummy->rank,
                                 dummy->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE));
    }
    return signature;
}

void check_generic(Sema *sema, const Symbol *generic)
{
    StringMap signatures = {0};
    for (int i = 0; i < generic->members.count && !sema->scope->is_imported; i++) {
        Symbol *specific = generic->members.items[i];
        const char *fault =
            generic_member_fault(generic->name, specific->procedure, generic->members.items[0]->procedure);
        if (fault) {
            diag_error(sema->diags, generic->range, "'%s' %s", specific->name, fault);
            continue;
        }
        const char *signature = signature_of(sema, specific->procedure);
        const Symbol *twin = signature ? string_map_get(&signatures, signature) : NULL;
        if (twin && twin->procedure->link_name != specific->procedure->link_name)
            diag_error(sema->diags, generic->range, "'%s' is ambiguous: the arguments of '%s' and '%s' are alike",
                       generic->name, twin->name, specific->name);
        if (signature)
            string_map_put(sema->arena, &signatures, signature, specific);
    }
}
