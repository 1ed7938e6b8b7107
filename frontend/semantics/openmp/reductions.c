/* What a REDUCTION clause means: an intrinsic operation, or what a DECLARE REDUCTION says for the variable's type. */
#include "frontend/semantics/openmp/openmp.h"

#include <string.h>

enum {
    INTEGERS = 1 << TYPE_INTEGER,
    ORDERED = INTEGERS | 1 << TYPE_REAL,
    NUMBERS = ORDERED | 1 << TYPE_COMPLEX,
    LOGICALS = 1 << TYPE_LOGICAL,
};

static const struct {
    const char *name;
    Reducer reducer;
    unsigned categories;
} INTRINSIC_REDUCERS[] = {
    {"+", REDUCE_SUM, NUMBERS},       {"-", REDUCE_SUM, NUMBERS},    {"*", REDUCE_PRODUCT, NUMBERS},
    {".and.", REDUCE_AND, LOGICALS},  {".or.", REDUCE_OR, LOGICALS}, {".eqv.", REDUCE_EQV, LOGICALS},
    {".neqv.", REDUCE_XOR, LOGICALS}, {"max", REDUCE_MAX, ORDERED},  {"min", REDUCE_MIN, ORDERED},
    {"iand", REDUCE_AND, INTEGERS},   {"ior", REDUCE_OR, INTEGERS},  {"ieor", REDUCE_XOR, INTEGERS},
};

typedef struct {
    Sema *sema;
    const char *name;
    Type type;
    PointerMap visited;
    const SyntaxDirective *found;
    Scope *home;
} ReductionSearch;

static bool covers_type(const ReductionSearch *search, Scope *scope, const SyntaxDirective *declaration)
{
    Sema owner = sema_for_scope(search->sema, scope);
    for (int i = 0; i < declaration->types.count; i++) {
        Type type = check_type_spec(&owner, declaration->types.items[i]);
        bool lengths_differ =
            has_constant_length(type) && has_constant_length(search->type) && type.length != search->type.length;
        if (types_match(type, search->type) && !lengths_differ)
            return true;
    }
    return false;
}

/* Looks among the scope's own statements, then in the modules that it uses. */
static void search_scope(ReductionSearch *search, Scope *scope)
{
    if (!scope || search->found || pointer_map_get(&search->visited, scope))
        return;
    pointer_map_put(search->sema->arena, &search->visited, scope, scope);
    if (scope->kind == SCOPE_MODULE)
        load_module(search->sema, scope);
    const SyntaxStmt *unit = scope->state->unit;
    for (int i = 0; unit && i < unit->unit.body.count && !search->found; i++) {
        const SyntaxStmt *stmt = unit->unit.body.items[i];
        const char *name = stmt->kind == SYNTAX_DECLARATIVE ? stmt->directive->reduction_name : NULL;
        if (name && !strcmp(name, search->name) && covers_type(search, scope, stmt->directive)) {
            search->found = stmt->directive;
            search->home = scope;
        }
    }
    for (int i = 0; unit && i < unit->unit.body.count && !search->found; i++) {
        Sema user = sema_for_scope(search->sema, scope);
        if (unit->unit.body.items[i]->kind == SYNTAX_USE)
            search_scope(search, find_module(&user, unit->unit.body.items[i]));
    }
}

static Symbol *declare_element(Sema *sema, const char *name, const Private *entry)
{
    Symbol *element = symbol_new(sema, SYMBOL_VARIABLE, (SyntaxName){name, entry->copy->range});
    element->type = entry->copy->type;
    if (element->type.category == TYPE_CHARACTER && !has_constant_length(element->type))
        element->type = (Type){.category = TYPE_CHARACTER, .kind = element->type.kind, .length_kind = LENGTH_ASSUMED};
    scope_add(sema, element);
    return element;
}

/* The statement means what it does where it is declared, but its code goes where the clause is. */
static ElementAction check_action(const Sema *sema, Scope *home, SyntaxStmt *statement, const Private *entry,
                                  const char *original_name, const char *copy_name)
{
    Sema inner = sema_for_scope(sema, home);
    scope_enter_construct(&inner)->procedure = sema->scope->procedure;
    ElementAction action = {.of_original = declare_element(&inner, original_name, entry),
                            .of_copy = declare_element(&inner, copy_name, entry)};
    action.statements = check_block(&(Body){.sema = &inner}, &(SyntaxBlock){&statement, 1, 1}, 0);
    return action;
}

void check_reduction(Sema *sema, Private *entry, const SyntaxClause *clause, SourceRange range)
{
    const Symbol *variable = entry->original, *named = find_symbol(sema, sema->scope, clause->modifier);
    const char *name = named && named->kind == SYMBOL_INTRINSIC ? named->name : clause->modifier;
    entry->is_reduced = true;
    if (symbol_has(variable, ATTR_POINTER)) {
        diag_unsupported(sema->diags, range, "a pointer in a REDUCTION clause");
        return;
    }
    for (int i = 0; i < COUNT_OF(INTRINSIC_REDUCERS); i++) {
        entry->reducer = INTRINSIC_REDUCERS[i].reducer;
        if (!strcmp(INTRINSIC_REDUCERS[i].name, name) &&
            INTRINSIC_REDUCERS[i].categories & 1U << variable->type.category)
            return;
    }
    entry->reducer = REDUCE_DECLARED;
    ReductionSearch search = {.sema = sema, .name = clause->modifier, .type = variable->type};
    for (Scope *scope = sema->scope; scope; scope = scope->host)
        search_scope(&search, scope);
    if (!search.found) {
        diag_error(sema->diags, range, "there is no reduction '%s' for '%s', which is %s", clause->modifier,
                   variable->name, type_spelling(sema->arena, variable->type));
        return;
    }
    entry->combiner = check_action(sema, search.home, search.found->combiner, entry, "omp_out", "omp_in");
    if (search.found->initializer)
        entry->initializer = check_action(sema, search.home, search.found->initializer, entry, "omp_orig", "omp_priv");
}
