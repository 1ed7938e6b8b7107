/* IMPLICIT statements, and the types of names that are not declared (F2018 8.7). */
#include "frontend/semantics/declarations/declarations.h"

#include <string.h>

enum { LONGEST_NAME = 63, MOST_ERRORS_WITH_SUGGESTIONS = 50 };

static void collect_implicit_none(Sema *sema, const SyntaxStmt *stmt)
{
    ScopeState *state = sema->scope->state;
    const SyntaxExprList *subjects = &stmt->implicit.none_of;
    bool covers_types = subjects->count == 0;
    for (int i = 0; i < subjects->count; i++) {
        const char *word = subjects->items[i]->kind == SYNTAX_NAME ? subjects->items[i]->name : "";
        if (strcmp(word, "type") == 0)
            covers_types = true;
        else if (strcmp(word, "external") == 0)
            state->requires_external = true;
        else
            diag_error(sema->diags, subjects->items[i]->range, "expected TYPE or EXTERNAL");
    }
    if (!covers_types)
        return;
    bool follows_another = state->has_implicit_none;
    for (int letter = 0; letter < LETTER_COUNT; letter++)
        follows_another |= state->implicit_types[letter] != NULL;
    if (follows_another)
        diag_error(sema->diags, stmt->range, "IMPLICIT NONE cannot follow another IMPLICIT statement");
    state->has_implicit_none = true;
}

void collect_implicit(Sema *sema, const SyntaxStmt *stmt)
{
    ScopeState *state = sema->scope->state;
    if (stmt->implicit.rules.count == 0) {
        collect_implicit_none(sema, stmt);
        return;
    }
    if (state->has_implicit_none) {
        diag_error(sema->diags, stmt->range, "an IMPLICIT statement cannot follow IMPLICIT NONE");
        return;
    }
    for (int i = 0; i < stmt->implicit.rules.count; i++) {
        SyntaxImplicitRule rule = stmt->implicit.rules.items[i];
        for (int letter = 0; letter < LETTER_COUNT; letter++) {
            if (!(rule.letters >> letter & 1))
                continue;
            if (state->implicit_types[letter])
                diag_error(sema->diags, stmt->range, "the letter '%c' already has an implicit type", 'a' + letter);
            state->implicit_types[letter] = rule.type;
        }
    }
}

/* The number of single-character edits, counting a swap of neighbours as one. */
static int edit_distance(const char *from, int from_length, const char *to, int to_length)
{
    int cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (int i = 0; i <= from_length; i++) {
        for (int j = 0; j <= to_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = cost[i - 1][j - 1] + (from[i - 1] != to[j - 1]);
            if (cost[i - 1][j] < best)
                best = cost[i - 1][j] + 1;
            if (cost[i][j - 1] < best)
                best = cost[i][j - 1] + 1;
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1] && cost[i - 2][j - 2] < best)
                best = cost[i - 2][j - 2] + 1;
            cost[i][j] = best;
        }
    }
    return cost[from_length][to_length];
}

typedef struct {
    const char *misspelt, *best;
    int distance; /* that a candidate must beat */
} Suggestion;

static void consider_name(Sema *sema, Suggestion *suggestion, const char *candidate)
{
    int length = (int)strlen(candidate);
    if (length > LONGEST_NAME)
        return;
    int distance = edit_distance(suggestion->misspelt, (int)strlen(suggestion->misspelt), candidate, length);
    if (distance == 0 || distance >= suggestion->distance)
        return;
    const Symbol *symbol = find_symbol(sema, sema->scope, candidate);
    if (symbol && symbol->type.category != TYPE_INVALID) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

static void consider_scope(Sema *sema, Suggestion *suggestion, const Scope *scope)
{
    const ScopeState *state = scope->state;
    const SymbolList *symbols = state->declared.count > 0 ? &state->declared : &scope->symbols;
    for (int i = 0; i < symbols->count; i++)
        consider_name(sema, suggestion, symbols->items[i]->name);
    for (int i = 0; i < state->published.count && !state->unit; i++)
        consider_name(sema, suggestion, state->published.items[i]);
    for (int i = 0; i < state->listed_names.count; i++)
        consider_name(sema, suggestion, state->listed_names.items[i]);
}

/* "; did you mean 'x'?" if a visible name is spelt much like this one, or else "". */
const char *nearest_name(Sema *sema, const char *name)
{
    int length = (int)strlen(name);
    if (length > LONGEST_NAME || sema->diags->error_count > MOST_ERRORS_WITH_SUGGESTIONS)
        return "";
    Suggestion suggestion = {.misspelt = name, .distance = length / 3 + 1};
    for (const Scope *scope = sema->scope; scope; scope = scope->host) {
        consider_scope(sema, &suggestion, scope);
        for (int i = 0; i < scope->state->whole_modules.count; i++)
            consider_scope(sema, &suggestion, scope->state->whole_modules.items[i]->module);
    }
    return suggestion.best ? arena_format(sema->arena, "; did you mean '%s'?", suggestion.best) : "";
}

static const SyntaxType *rule_of_scope(const Scope *scope, const char *name)
{
    return name[0] >= 'a' && name[0] <= 'z' ? scope->state->implicit_types[name[0] - 'a'] : NULL;
}

/* The innermost scope with a rule for the name, or else the one that takes the default rules. */
static Scope *deciding_scope(Scope *scope, const char *name)
{
    while (scope->host && scope->kind != SCOPE_MODULE && !scope->state->is_interface_body &&
           !scope->state->has_implicit_none && !rule_of_scope(scope, name))
        scope = scope->host;
    return scope;
}

bool has_implicit_type(Sema *sema, const char *name)
{
    const Scope *scope = deciding_scope(sema->scope, name);
    return rule_of_scope(scope, name) || !(scope->state->has_implicit_none || sema->options->implicit_none);
}

static void report_undeclared(Sema *sema, SyntaxName name)
{
    const Scope *scope = sema->scope;
    if (string_map_get(&scope->names, name.text))
        diag_error(sema->diags, name.range, "'%s' has no type, and IMPLICIT NONE is in effect", name.text);
    else if (scope->state->is_interface_body && find_symbol(sema, scope->host, name.text))
        diag_error(sema->diags, name.range, "'%s' is not declared in this interface body; add 'import :: %s'",
                   name.text, name.text);
    else
        diag_error(sema->diags, name.range, "'%s' is not declared%s", name.text, nearest_name(sema, name.text));
}

Type implicit_type(Sema *sema, SyntaxName name)
{
    if (!has_implicit_type(sema, name.text)) {
        report_undeclared(sema, name);
        return (Type){.category = TYPE_INVALID};
    }
    Scope *scope = deciding_scope(sema->scope, name.text);
    const SyntaxType *rule = rule_of_scope(scope, name.text);
    if (rule) {
        Sema owner = sema_for_scope(sema, scope);
        return declared_type(&owner, rule);
    }
    return name.text[0] >= 'i' && name.text[0] <= 'n' ? intrinsic_type(TYPE_INTEGER, sema->default_integer_kind)
                                                      : intrinsic_type(TYPE_REAL, sema->default_real_kind);
}
