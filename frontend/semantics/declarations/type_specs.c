/* Type specifiers, with their kinds and lengths, and specification expressions. */
#include "frontend/semantics/declarations/declarations.h"

#include <string.h>

static const Type INVALID_TYPE = {.category = TYPE_INVALID};

static bool is_kind(TypeCategory category, int64_t kind)
{
    if (category == TYPE_CHARACTER || kind < 1 || kind > WIDEST_KIND)
        return kind == 1;
    if (category == TYPE_REAL || category == TYPE_COMPLEX)
        return real_model((int)kind)->kind == kind;
    return (kind & (kind - 1)) == 0;
}

bool check_kind(Sema *sema, TypeCategory category, int64_t kind, SourceRange range)
{
    if (is_kind(category, kind))
        return true;
    bool is_floating = category == TYPE_REAL || category == TYPE_COMPLEX;
    bool is_character = category == TYPE_CHARACTER;
    const char *name = is_floating                ? "real"
                       : is_character             ? "character"
                       : category == TYPE_LOGICAL ? "logical"
                                                  : "integer";
    if (is_character && kind == 4)
        diag_unsupported(sema->diags, range, "character kind 4");
    else if (is_character && kind < 0)
        diag_unsupported(sema->diags, range, "character kinds other than the default");
    else
        diag_error(sema->diags, range, "there is no %s kind %lld; the kinds are %s", name, (long long)kind,
                   is_floating    ? "4, 8, 10 and 16"
                   : is_character ? "1 alone"
                                  : "1, 2, 4, 8 and 16");
    return false;
}

typedef struct {
    const Scope *scope;
    const Expr *found;
} LocalSearch;

/* F2018 10.1.11. The arguments of intrinsics are not searched, since an inquiry may name any variable. */
static bool find_unusable_variable(const Expr *expr, void *context)
{
    LocalSearch *search = context;
    const Symbol *symbol = expr->kind == EXPR_VARIABLE ? expr->symbol : NULL;
    if (symbol && symbol->kind == SYMBOL_VARIABLE && symbol->scope == search->scope && symbol->scope->procedure) {
        bool is_unset = !symbol_has(symbol, ATTR_DUMMY) && !symbol->declaration->common;
        bool is_output = (symbol->attributes & (ATTR_INTENT_IN | ATTR_INTENT_OUT)) == ATTR_INTENT_OUT;
        if (is_unset || is_output || symbol_has(symbol, ATTR_OPTIONAL))
            search->found = expr;
    }
    return expr->kind != EXPR_INTRINSIC;
}

/* A bound or a length in a declaration. */
Expr *check_specification_expr(Sema *sema, const SyntaxExpr *syntax, const char *role)
{
    ScopeState *state = sema->scope->state;
    Sema inner = *sema;
    inner.pure_context = "a specification expression";
    inner.needs_constant |= sema->scope->kind == SCOPE_MODULE;
    bool was_evaluating = state->is_evaluating_bounds;
    state->is_evaluating_bounds = true;
    Expr *expr = check_scalar(&inner, syntax, TYPE_INTEGER, role);
    state->is_evaluating_bounds = was_evaluating;

    LocalSearch search = {.scope = sema->scope};
    expr_walk(expr, find_unusable_variable, &search);
    if (!search.found)
        return expr;
    const Symbol *symbol = search.found->symbol;
    diag_error(sema->diags, search.found->range, "%s cannot use '%s', which %s", role, symbol->name,
               symbol_has(symbol, ATTR_OPTIONAL) ? "is OPTIONAL" : "has no value on entry");
    return make_integer(sema, 1, sema->default_integer_kind, expr->range);
}

static bool is_lone_colon(const SyntaxExpr *syntax)
{
    return syntax->kind == SYNTAX_RANGE && !syntax->triplet.first && !syntax->triplet.last && !syntax->triplet.step;
}

static void set_length_in(Sema *sema, Type *type, const SyntaxExpr *syntax, bool is_declaration)
{
    while (syntax->kind == SYNTAX_PARENS && syntax->items.count == 1)
        syntax = syntax->items.items[0];
    *type = character_type(0);
    if (syntax->kind == SYNTAX_STAR || is_lone_colon(syntax)) {
        type->length_kind = syntax->kind == SYNTAX_STAR ? LENGTH_ASSUMED : LENGTH_DEFERRED;
        return;
    }
    Expr *length = is_declaration ? check_specification_expr(sema, syntax, "a character length")
                                  : check_scalar(sema, syntax, TYPE_INTEGER, "a character length");
    int64_t value;
    if (length->kind == EXPR_INVALID) {
        *type = INVALID_TYPE;
    } else if (expr_integer_value(length, &value)) {
        *type = character_type(value);
    } else {
        type->length_kind = LENGTH_COMPUTED;
        type->length_expr = length;
    }
}

/* For `name*length`. */
void set_length(Sema *sema, Type *type, const SyntaxExpr *syntax)
{
    if (type->category == TYPE_CHARACTER)
        set_length_in(sema, type, syntax, true);
    else if (type->category != TYPE_INVALID)
        diag_error(sema->diags, syntax->range, "only a character entity can have a length");
}

typedef struct {
    const SyntaxExpr *length, *kind;
} Selectors;

static bool match_selectors(Sema *sema, const SyntaxType *syntax, Selectors *selectors)
{
    bool is_character = syntax->kind == SYNTAX_TYPE_CHARACTER;
    for (int i = 0; i < syntax->selectors.count; i++) {
        const SyntaxExpr *selector = syntax->selectors.items[i];
        const char *keyword = is_character && i == 0 ? "len" : "kind";
        if (selector->kind == SYNTAX_KEYWORD) {
            keyword = selector->keyword.name.text;
            selector = selector->keyword.value;
        }
        const SyntaxExpr **slot = strcmp(keyword, "kind") == 0                  ? &selectors->kind
                                  : is_character && strcmp(keyword, "len") == 0 ? &selectors->length
                                                                                : NULL;
        if (!slot || *slot) {
            diag_error(sema->diags, syntax->selectors.items[i]->range, "this type takes only %s",
                       is_character ? "a length and a kind" : "a kind");
            return false;
        }
        *slot = selector;
    }
    return true;
}

/* Unsettled, and NULL after an error. */
Symbol *find_derived_type(Sema *sema, SyntaxName name)
{
    Symbol *symbol = find_behind_generics(sema, name.text);
    if (symbol && symbol->kind == SYMBOL_DERIVED_TYPE)
        return symbol;
    if (symbol && (report_if_ambiguous(sema, symbol, name) || symbol->type.category == TYPE_INVALID))
        return NULL;
    if (symbol)
        diag_error(sema->diags, name.range, "'%s' is not a derived type", name.text);
    else if (sema->scope->state->is_interface_body && find_symbol(sema, sema->scope->host, name.text))
        diag_error(sema->diags, name.range, "type '%s' is not visible in this interface body; add 'import :: %s'",
                   name.text, name.text);
    else
        diag_error(sema->diags, name.range, "type '%s' is not defined%s", name.text, nearest_name(sema, name.text));
    return NULL;
}

static Type type_of_keyword(const Sema *sema, SyntaxTypeKind kind)
{
    switch (kind) {
    case SYNTAX_TYPE_INTEGER:
        return intrinsic_type(TYPE_INTEGER, sema->default_integer_kind);
    case SYNTAX_TYPE_LOGICAL:
        return intrinsic_type(TYPE_LOGICAL, sema->default_integer_kind);
    case SYNTAX_TYPE_REAL:
        return intrinsic_type(TYPE_REAL, sema->default_real_kind);
    case SYNTAX_TYPE_DOUBLE_PRECISION:
        return intrinsic_type(TYPE_REAL, sema->double_precision_kind);
    case SYNTAX_TYPE_COMPLEX:
        return intrinsic_type(TYPE_COMPLEX, sema->default_real_kind);
    case SYNTAX_TYPE_DOUBLE_COMPLEX:
        return intrinsic_type(TYPE_COMPLEX, sema->double_precision_kind);
    default:
        return character_type(1);
    }
}

static Type check_intrinsic_type(Sema *sema, const SyntaxType *syntax, bool is_declaration)
{
    Type type = type_of_keyword(sema, syntax->kind);
    Selectors selectors = {0};
    if (!match_selectors(sema, syntax, &selectors))
        return INVALID_TYPE;
    if (syntax->star)
        *(type.category == TYPE_CHARACTER ? &selectors.length : &selectors.kind) = syntax->star;
    if (selectors.kind) {
        int64_t kind;
        if (!check_integer_constant(sema, selectors.kind, "a kind", &kind))
            return INVALID_TYPE;
        if (syntax->star && type.category == TYPE_COMPLEX)
            kind = kind % 2 == 0 ? kind / 2 : 0; /* `complex*16` counts both parts */
        if (!check_kind(sema, type.category, kind, selectors.kind->range))
            return INVALID_TYPE;
        type.kind = promoted_kind(sema->options, type.category, (int)kind);
    }
    if (selectors.length)
        set_length_in(sema, &type, selectors.length, is_declaration);
    return type;
}

static Type unlimited_type(Sema *sema)
{
    DerivedType any = {.name = "*", .is_unlimited = true, .is_complete = true, .alignment = 1};
    return (Type){
        .category = TYPE_DERIVED, .derived = arena_copy(sema->arena, &any, sizeof any), .is_polymorphic = true};
}

static Type check_type(Sema *sema, const SyntaxType *syntax, bool is_declaration)
{
    if (syntax->is_polymorphic && !syntax->derived_name.text)
        return unlimited_type(sema);
    if (syntax->kind == SYNTAX_TYPE_ASSUMED) {
        return assumed_type();
    }
    if (syntax->kind != SYNTAX_TYPE_DERIVED)
        return check_intrinsic_type(sema, syntax, is_declaration);
    Symbol *symbol = find_derived_type(sema, syntax->derived_name);
    if (!symbol)
        return INVALID_TYPE;
    settle_symbol(sema, symbol);
    Type type = symbol->type;
    type.is_polymorphic = syntax->is_polymorphic && type.derived;
    if (type.derived && type.derived->is_abstract && !type.is_polymorphic)
        diag_error(sema->diags, syntax->range, "the abstract type '%s' can only be extended", symbol->name);
    return type;
}

Type check_type_spec(Sema *sema, const SyntaxType *syntax)
{
    return check_type(sema, syntax, false);
}

/* Checked once, however many entities share it. */
Type declared_type(Sema *sema, const SyntaxType *syntax)
{
    const Type *known = pointer_map_get(&sema->scope->state->declared_types, syntax);
    if (known)
        return *known;
    Type type = check_type(sema, syntax, true);
    pointer_map_put(sema->arena, &sema->scope->state->declared_types, syntax,
                    arena_copy(sema->arena, &type, sizeof type));
    return type;
}
