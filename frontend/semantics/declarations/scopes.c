/* Scopes: declaring names, and finding them by host association and IMPORT. */
#include "frontend/semantics/declarations/declarations.h"

Scope *scope_new(Sema *sema, ScopeKind kind, const char *name, Scope *host)
{
    Scope *scope = ARENA_NEW(sema->arena, Scope);
    *scope = (Scope){.kind = kind, .name = name, .host = host, .state = ARENA_NEW(sema->arena, ScopeState)};
    scope->state->options = sema->options;
    if (host) {
        scope->procedure = host->procedure;
        scope->is_imported = host->is_imported;
        scope->state->qualified_name = host->state->qualified_name;
    }
    return scope;
}

/* A module keeps the default kinds that it was compiled with. */
Sema sema_for_scope(const Sema *sema, Scope *scope)
{
    const FrontendOptions *options = scope->state->options;
    Sema inner = *sema;
    inner.scope = scope;
    inner.options = options;
    set_default_kinds(&inner);
    inner.needs_constant = false;
    inner.pure_context = scope->procedure && scope->procedure->is_pure ? "a pure procedure" : NULL;
    return inner;
}

Scope *scope_enter_construct(Sema *sema)
{
    sema->scope = scope_new(sema, SCOPE_CONSTRUCT, NULL, sema->scope);
    return sema->scope;
}

/* Enters a scope where the name is that of an intrinsic, whatever other use the program has for it. */
void scope_enter_with_intrinsic(Sema *sema, SyntaxName name, const Intrinsic *intrinsic)
{
    scope_enter_construct(sema);
    Symbol *symbol = symbol_new(sema, SYMBOL_INTRINSIC, name);
    symbol->intrinsic = intrinsic;
    scope_add(sema, symbol);
}

void scope_leave(Sema *sema)
{
    sema->scope = sema->scope->host;
}

bool scope_is_within(const Scope *inner, const Scope *outer)
{
    if (outer && outer->kind == SCOPE_DERIVED_TYPE)
        outer = outer->host;
    while (inner && inner != outer)
        inner = inner->host;
    return inner != NULL;
}

Symbol *symbol_new(Sema *sema, SymbolKind kind, SyntaxName name)
{
    Symbol *symbol = ARENA_NEW(sema->arena, Symbol);
    *symbol = (Symbol){.kind = kind, .name = name.text, .range = name.range, .scope = sema->scope};
    symbol->declaration = ARENA_NEW(sema->arena, Declaration);
    return symbol;
}

Symbol *invalid_variable(Sema *sema, SyntaxName name)
{
    Symbol *symbol = symbol_new(sema, SYMBOL_VARIABLE, name);
    symbol->type.category = TYPE_INVALID;
    symbol->declaration->progress = SETTLED;
    return symbol;
}

/* Adds a symbol that needs no settling. */
void scope_add(Sema *sema, Symbol *symbol)
{
    Scope *scope = symbol->scope;
    symbol->declaration->progress = SETTLED;
    if (string_map_get(&scope->names, symbol->name))
        diag_error(sema->diags, symbol->range, "'%s' appears twice in this statement", symbol->name);
    string_map_put(sema->arena, &scope->names, symbol->name, symbol);
    VECTOR_PUSH(sema->arena, &scope->symbols, symbol);
}

static bool host_is_visible(const Scope *scope, const char *name)
{
    const ScopeState *state = scope->state;
    return !(state->is_interface_body || state->imports_only) || state->imports_all ||
           string_map_get(&state->imports, name);
}

Symbol *find_symbol(Sema *sema, Scope *scope, const char *name)
{
    bool lacks_module = false;
    for (; scope; scope = host_is_visible(scope, name) ? scope->host : NULL) {
        Symbol *symbol = string_map_get(&scope->names, name);
        if (!symbol)
            symbol = find_used_symbol(sema, scope, name);
        if (symbol && symbol->declaration)
            symbol->declaration->is_mentioned = true;
        if (symbol)
            return symbol;
        lacks_module |= scope->state->lacks_module;
    }
    return lacks_module && !intrinsic_named(name, NULL) ? invalid_variable(sema, (SyntaxName){.text = name}) : NULL;
}

/* For a context that needs a type or a specific procedure, either of which may have the name of a generic. */
Symbol *find_behind_generics(Sema *sema, const char *name)
{
    for (Scope *scope = sema->scope; scope; scope = scope->host) {
        Symbol *symbol = find_symbol(sema, scope, name);
        if (!symbol || symbol->kind != SYMBOL_GENERIC)
            return symbol;
        if (symbol->hidden)
            return symbol->hidden;
    }
    return NULL;
}

static const char *home_of(const Symbol *symbol)
{
    return symbol->scope->name ? symbol->scope->name : "this scope";
}

bool report_if_ambiguous(Sema *sema, const Symbol *symbol, SyntaxName name)
{
    Symbol *const *rivals = symbol->declaration->rivals;
    if (symbol->declaration->refusal)
        diag_unsupported(sema->diags, name.range, symbol->declaration->refusal);
    if (!rivals[0])
        return symbol->declaration->refusal != NULL;
    diag_error(sema->diags, name.range, "'%s' is ambiguous: it could be '%s' of module '%s' or '%s' of module '%s'",
               name.text, rivals[0]->name, home_of(rivals[0]), rivals[1]->name, home_of(rivals[1]));
    return true;
}

/* A constant cannot call a generic's specifics, and their interfaces may need that very constant. */
static bool looks_past_generic(const Sema *sema, const Symbol *symbol)
{
    return sema->needs_constant && symbol->kind == SYMBOL_GENERIC && symbol->declaration->progress == UNSETTLED &&
           (symbol->hidden || intrinsic_named(symbol->name, NULL));
}

Symbol *scope_lookup_from(Sema *sema, Scope *scope, SyntaxName name)
{
    Symbol *symbol = find_symbol(sema, scope, name.text);
    if (symbol && looks_past_generic(sema, symbol))
        symbol = symbol->hidden;
    if (!symbol || report_if_ambiguous(sema, symbol, name))
        return symbol;
    if (symbol->declaration->progress == SETTLING_TYPE) {
        diag_error(sema->diags, name.range, "'%s' is used in its own declaration", name.text);
        return invalid_variable(sema, name);
    }
    if (symbol->declaration->is_abstract) {
        diag_error(sema->diags, name.range, "'%s' is an abstract interface, not a procedure", name.text);
        return invalid_variable(sema, name);
    }
    settle_symbol(sema, symbol);
    note_mention(sema, symbol);
    return symbol;
}

Symbol *scope_lookup(Sema *sema, SyntaxName name)
{
    return scope_lookup_from(sema, sema->scope, name);
}

void scope_note_reference(Sema *sema, Symbol *symbol)
{
    if (symbol->kind == SYMBOL_UNKNOWN)
        symbol->kind = SYMBOL_VARIABLE;
    note_mention(sema, symbol);
}

/* A name that is never declared belongs to the whole program unit, not to the construct where it first appears. */
static Scope *enclosing_unit(Scope *scope)
{
    while ((scope->kind == SCOPE_CONSTRUCT && !scope->state->imports_only) || scope->kind == SCOPE_DERIVED_TYPE)
        scope = scope->host;
    return scope;
}

Symbol *scope_declare_implicitly(Sema *sema, SyntaxName name)
{
    Scope *unit = enclosing_unit(sema->scope);
    /* A bound cannot use a local variable, so this one is the host's, whose statements may not have been seen yet. */
    if (unit->state->is_evaluating_bounds && unit->procedure && unit->procedure->host &&
        has_implicit_type(sema, name.text))
        unit = unit->host;
    Sema owner = sema_for_scope(sema, unit);
    Symbol *symbol = symbol_new(&owner, SYMBOL_VARIABLE, name);
    symbol->type = implicit_type(has_implicit_type(sema, name.text) ? &owner : sema, name);
    if (!string_map_get(&unit->names, name.text))
        scope_add(sema, symbol);
    note_mention(sema, symbol);
    return symbol;
}

static bool requires_external(const Scope *scope)
{
    while (scope && !scope->state->requires_external)
        scope = scope->state->is_interface_body || scope->kind == SCOPE_MODULE ? NULL : scope->host;
    return scope != NULL;
}

Symbol *scope_declare_external(Sema *sema, SyntaxName name, Symbol *symbol, bool is_function)
{
    if ((!symbol || symbol->kind == SYMBOL_UNKNOWN) && requires_external(sema->scope))
        diag_error(sema->diags, name.range, "'%s' must be declared EXTERNAL or given an interface", name.text);
    if (!symbol) {
        Sema owner = sema_for_scope(sema, enclosing_unit(sema->scope));
        symbol = symbol_new(&owner, SYMBOL_UNKNOWN, name);
        if (!string_map_get(&owner.scope->names, name.text))
            scope_add(sema, symbol);
    }
    Type result_type = symbol->kind == SYMBOL_UNKNOWN ? symbol->type : (Type){0};
    if (!is_function && symbol->declaration->type)
        diag_error(sema->diags, name.range, "'%s' has a type, so it cannot be called as a subroutine", name.text);
    if (!is_function)
        result_type.category = TYPE_NONE;
    else if (result_type.category == TYPE_NONE)
        result_type = implicit_type(sema, name);
    give_implicit_interface(sema, symbol, result_type);
    note_mention(sema, symbol);
    return symbol;
}

Symbol *lookup_variable(Sema *sema, SyntaxName name)
{
    Symbol *symbol = scope_lookup(sema, name);
    if (!symbol)
        return scope_declare_implicitly(sema, name);
    scope_note_reference(sema, symbol);
    if (symbol->kind == SYMBOL_VARIABLE)
        return symbol;
    diag_error(sema->diags, name.range, "'%s' is not a variable", name.text);
    return invalid_variable(sema, name);
}

static Type type_outside(Sema *sema, SyntaxName name)
{
    Symbol *outer = find_symbol(sema, sema->scope->host, name.text);
    if (!outer)
        return implicit_type(sema, name);
    settle_symbol(sema, outer);
    return outer->type;
}

Symbol *scope_declare_index(Sema *sema, SyntaxName name, const Type *type)
{
    Symbol *index = symbol_new(sema, SYMBOL_VARIABLE, name);
    index->attributes = ATTR_INDEX;
    index->type = type ? *type : type_outside(sema, name);
    if (index->type.category != TYPE_INTEGER && index->type.category != TYPE_INVALID) {
        diag_error(sema->diags, name.range, "the index '%s' must be an integer, not %s", name.text,
                   type_spelling(sema->arena, index->type));
        index->type = (Type){.category = TYPE_INVALID};
    }
    scope_add(sema, index);
    return index;
}

Symbol *scope_declare_implied_index(Sema *sema, const SyntaxLoopControl *control)
{
    Type type = control->type ? check_type_spec(sema, control->type) : (Type){0};
    return scope_declare_index(sema, control->variable, control->type ? &type : NULL);
}

static Symbol *add_unsettled(Sema *sema, SymbolKind kind, SyntaxName name)
{
    Symbol *symbol = symbol_new(sema, kind, name);
    string_map_put(sema->arena, &sema->scope->names, name.text, symbol);
    VECTOR_PUSH(sema->arena, &sema->scope->state->declared, symbol);
    return symbol;
}

static void report_redeclaration(Sema *sema, SyntaxName name, const Symbol *earlier)
{
    if (earlier->scope->kind == SCOPE_MODULE && earlier->scope != sema->scope) {
        diag_error(sema->diags, name.range, "'%s' comes from module '%s', and cannot be declared again", name.text,
                   earlier->scope->name);
        return;
    }
    diag_error(sema->diags, name.range, "'%s' is already declared", name.text);
    diag_note(sema->diags, earlier->range, "'%s' first appears here", name.text);
}

/* The entity that a generic's name also stands for. */
static Symbol *declare_behind(Sema *sema, Symbol *generic, SyntaxName name)
{
    if (!generic->hidden) {
        generic->hidden = symbol_new(sema, SYMBOL_UNKNOWN, name);
        VECTOR_PUSH(sema->arena, &sema->scope->state->declared, generic->hidden);
    }
    return generic->hidden;
}

/* The symbol of this scope that a declaration describes. After an error, one that belongs to no scope. */
Symbol *declare_local(Sema *sema, SyntaxName name)
{
    Symbol *symbol = string_map_get(&sema->scope->names, name.text);
    if (symbol && symbol->kind == SYMBOL_GENERIC)
        symbol = declare_behind(sema, symbol, name);
    if (!symbol)
        symbol = find_used_symbol(sema, sema->scope, name.text);
    if (!symbol || (symbol->kind == SYMBOL_INTRINSIC && symbol->scope != sema->scope))
        return add_unsettled(sema, SYMBOL_UNKNOWN, name);
    bool is_closed = symbol->kind == SYMBOL_DERIVED_TYPE || symbol->kind == SYMBOL_NAMELIST ||
                     symbol->kind == SYMBOL_STATEMENT_FUNCTION || symbol->declaration->progress == SETTLED;
    if (symbol->scope == sema->scope && !is_closed)
        return symbol;
    report_redeclaration(sema, name, symbol);
    return symbol_new(sema, SYMBOL_UNKNOWN, name);
}

/* F2018 15.4.3.4.1: a generic may have the name of a derived type, or of one of its specifics. */
static bool may_share_name_with_generic(SymbolKind kind)
{
    return kind == SYMBOL_DERIVED_TYPE || kind == SYMBOL_PROCEDURE || kind == SYMBOL_INTRINSIC;
}

static Symbol *extend_generic(Sema *sema, SyntaxName name, Symbol *earlier)
{
    if (earlier->kind == SYMBOL_GENERIC && string_map_get(&sema->scope->names, name.text))
        return earlier;
    Symbol *generic = add_unsettled(sema, SYMBOL_GENERIC, name);
    if (earlier->kind == SYMBOL_GENERIC) {
        settle_imported(sema, earlier);
        add_specifics(sema, generic, &earlier->members);
        earlier = earlier->hidden;
    }
    generic->hidden = earlier;
    return generic;
}

/* Declares an entity that one statement defines wholly. Only a generic may be declared again. */
Symbol *declare_new(Sema *sema, SymbolKind kind, SyntaxName name)
{
    Symbol *earlier = string_map_get(&sema->scope->names, name.text);
    if (!earlier)
        earlier = find_used_symbol(sema, sema->scope, name.text);
    if (!earlier)
        return add_unsettled(sema, kind, name);
    if (kind == SYMBOL_GENERIC && (earlier->kind == SYMBOL_GENERIC || may_share_name_with_generic(earlier->kind)))
        return extend_generic(sema, name, earlier);
    if (earlier->kind == SYMBOL_GENERIC && !earlier->hidden && may_share_name_with_generic(kind)) {
        Symbol *symbol = declare_behind(sema, extend_generic(sema, name, earlier), name);
        symbol->kind = kind;
        return symbol;
    }
    report_redeclaration(sema, name, earlier);
    return symbol_new(sema, kind, name);
}
