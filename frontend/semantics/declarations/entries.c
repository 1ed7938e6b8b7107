/* ENTRY (F2018 15.6.2.6). The statements are checked once for each way in, as a procedure that starts there. These
 * procedures share their static variables, and each knows the dummies and results of the others. */
#include "frontend/semantics/declarations/declarations.h"

static SyntaxName result_name(const SyntaxStmt *heading)
{
    return heading->unit.result_name.text ? heading->unit.result_name : heading->unit.name;
}

static void declare_if_new(Sema *sema, SyntaxName name, unsigned attribute, const SyntaxType *type)
{
    if (string_map_get(&sema->scope->names, name.text))
        return;
    Symbol *symbol = declare_new(sema, SYMBOL_UNKNOWN, name);
    symbol->attributes = attribute;
    symbol->declaration->type = type;
}

void declare_other_entries(Sema *sema, const SyntaxStmt *unit)
{
    for (int i = 0; i < unit->unit.headings.count; i++) {
        const SyntaxStmt *heading = unit->unit.headings.items[i];
        for (int j = 0; j < heading->unit.dummies.count; j++)
            declare_if_new(sema, heading->unit.dummies.items[j], ATTR_DUMMY, NULL);
        if (unit->kind == SYNTAX_FUNCTION)
            declare_if_new(sema, result_name(heading), ATTR_RESULT, heading->unit.result_type);
    }
}

static Symbol *add_typed(Sema *sema, SyntaxName name, Type type)
{
    Symbol *symbol = symbol_new(sema, SYMBOL_UNKNOWN, name);
    symbol->type = type;
    scope_add(sema, symbol);
    return symbol;
}

/* An external function's entries may call each other, where RESULT leaves their names free. */
static void declare_entry_names(Sema *sema, const Procedure *function)
{
    const SyntaxBlock *headings = &sema->scope->state->unit->unit.headings;
    for (int i = 0; function->kind == PROCEDURE_EXTERNAL && function->result && i < headings->count; i++) {
        SyntaxName name = headings->items[i]->unit.name;
        Symbol *result = string_map_get(&sema->scope->names, result_name(headings->items[i]).text);
        if (result && !string_map_get(&sema->scope->names, name.text))
            scope_declare_external(sema, name, add_typed(sema, name, result->type), true);
    }
}

static bool have_same_characteristics(const Symbol *left, const Symbol *right)
{
    return types_match(left->type, right->type) && left->rank == right->rank &&
           !((left->attributes ^ right->attributes) & (ATTR_POINTER | ATTR_ALLOCATABLE));
}

static bool is_plain_number(const Symbol *result)
{
    return (type_is_numeric(result->type) || result->type.category == TYPE_LOGICAL) && result->rank == 0 &&
           !symbol_has(result, ATTR_POINTER | ATTR_ALLOCATABLE);
}

static void make_synonym(Sema *sema, const Symbol *other, Symbol *result)
{
    SymbolList *symbols = &sema->scope->symbols;
    int kept = 0;
    for (int i = 0; i < symbols->count; i++)
        if (symbols->items[i] != other)
            symbols->items[kept++] = symbols->items[i];
    symbols->count = kept;
    string_map_put(sema->arena, &sema->scope->names, other->name, result);
}

static void add_to_storage(Sema *sema, SharedStorage *storage, Symbol *result)
{
    if (result->storage)
        return;
    result->storage = storage;
    VECTOR_PUSH(sema->arena, &storage->members, result);
    if (storage->size < type_size(result->type))
        storage->size = type_size(result->type);
}

void join_entry_results(Sema *sema, Procedure *function)
{
    const SyntaxBlock *headings = &sema->scope->state->unit->unit.headings;
    Symbol *result = function->result;
    declare_entry_names(sema, function);
    for (int i = 0; result && i < headings->count; i++) {
        SyntaxName name = result_name(headings->items[i]);
        Symbol *other = string_map_get(&sema->scope->names, name.text);
        if (!other || other == result || other->type.category == TYPE_INVALID || result->type.category == TYPE_INVALID)
            continue;
        if (!symbol_has(other, ATTR_RESULT)) {
            diag_error(sema->diags, name.range, "'%s' is both a dummy argument and the result of an entry", name.text);
        } else if (have_same_characteristics(other, result)) {
            make_synonym(sema, other, result);
        } else if (is_plain_number(other) && is_plain_number(result)) {
            add_to_storage(sema, ARENA_NEW(sema->arena, SharedStorage), result);
            add_to_storage(sema, result->storage, other);
        } else {
            diag_error(sema->diags, name.range, "the results '%s' and '%s' must be alike, or both numbers or logicals",
                       result->name, name.text);
        }
    }
}
