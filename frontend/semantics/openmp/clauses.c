/* Checks a directive's clauses, and gives each to the construct that it belongs to. */
#include "frontend/semantics/openmp/openmp.h"

#include <string.h>

/* On the host there is one team, so DISTRIBUTE leaves all the iterations to the loop construct inside it. */
Leaf construct_of_leaf(LeafSet leaves, Leaf leaf)
{
    LeafSet loops = leaves & (LEAF_BIT(LEAF_DISTRIBUTE) | LEAF_BIT(LEAF_TASKLOOP) | LEAF_BIT(LEAF_DO));
    return (leaf == LEAF_SIMD || leaf == LEAF_DISTRIBUTE) && loops ? innermost_leaf(loops) : leaf;
}

static bool is_spelt(const char *word, const char *spelling)
{
    for (; *spelling; spelling++)
        if (*spelling != ' ' && *word++ != *spelling)
            return false;
    return !*word;
}

static LeafSet leaves_taking(const SyntaxClause *clause, LeafSet leaves)
{
    leaves &= clause_table[clause->kind].leaves;
    for (Leaf leaf = 0; clause->kind == CLAUSE_IF && clause->modifier && leaf < LEAF_COUNT; leaf++)
        if (!is_spelt(clause->modifier, leaf_table[leaf].spelling))
            leaves &= ~LEAF_BIT(leaf);
    return leaves;
}

static bool may_repeat(const SyntaxClause *clause)
{
    return clause->items.count || clause->modifier;
}

bool check_clauses_belong(Sema *sema, const SyntaxDirective *syntax, LeafSet leaves)
{
    int earlier_errors = sema->diags->error_count;
    for (int i = 0; i < syntax->clauses.count; i++) {
        const SyntaxClause *clause = &syntax->clauses.items[i];
        const char *name = leaf_name(sema, clause_table[clause->kind].spelling);
        ClauseForm form = clause_table[clause->kind].form;
        bool takes_modifier = form == TAKES_WORD_AND_LIST || form == TAKES_SCHEDULE || clause->kind == CLAUSE_IF ||
                              clause->kind == CLAUSE_DEFAULTMAP;
        if (!leaves_taking(clause, leaves))
            diag_error(sema->diags, clause->range, "in OpenMP 4.5, %s does not take this %s clause",
                       leaf_name(sema, syntax->spelling), name);
        else if (clause->modifier && !takes_modifier)
            diag_unsupported(sema->diags, clause->range,
                             arena_format(sema->arena, "'%s' in the clause %s", clause->modifier, name));
        else if (!may_repeat(clause) && find_clause(syntax, clause->kind) != clause)
            diag_error(sema->diags, clause->range, "the clause %s is given twice", name);
    }
    return sema->diags->error_count == earlier_errors;
}

/* ---- Lists */

static SymbolList common_members(Sema *sema, const SyntaxExpr *item)
{
    const char *name = arena_string(sema->arena, item->name + 1, strcspn(item->name + 1, "/"));
    for (const Scope *scope = sema->scope; scope; scope = scope->host) {
        const CommonBlock *block = string_map_get(&scope->state->common_block_named, name);
        if (block)
            return block->storage.members;
    }
    diag_error(sema->diags, item->range, "no COMMON block '%s' is declared here", name);
    return (SymbolList){0};
}

/* Looking a name up here does not count as a use of it by the constructs around. */
SymbolList listed_variables(Sema *sema, const SyntaxExpr *item)
{
    SymbolList variables = {0};
    if (item->kind != SYNTAX_NAME) {
        diag_unsupported(sema->diags, item->range, "anything but a whole variable or a COMMON block in this clause");
        return variables;
    }
    if (item->name[0] == '/')
        return common_members(sema, item);
    Sema quiet = *sema;
    quiet.region = NULL;
    SyntaxName name = {item->name, item->range};
    Symbol *symbol = scope_lookup(&quiet, name);
    if (symbol && symbol->kind == SYMBOL_CONSTANT)
        return variables;
    if (!symbol || symbol->kind != SYMBOL_PROCEDURE || !symbol_has(symbol, ATTR_POINTER | ATTR_DUMMY))
        symbol = lookup_variable(&quiet, name);
    if (symbol->type.category != TYPE_INVALID)
        VECTOR_PUSH(sema->arena, &variables, symbol);
    return variables;
}

static void check_shared_item(Sema *sema, Region *region, const SyntaxClause *clause, Symbol *variable,
                              SourceRange range)
{
    static const Sharing SHARINGS[CLAUSE_COUNT] = {
        [CLAUSE_PRIVATE] = SHARING_PRIVATE, [CLAUSE_FIRSTPRIVATE] = SHARING_FIRST, [CLAUSE_LASTPRIVATE] = SHARING_LAST,
        [CLAUSE_SHARED] = SHARING_SHARED,   [CLAUSE_REDUCTION] = SHARING_REDUCED,  [CLAUSE_LINEAR] = SHARING_LINEAR};
    if (clause->kind == CLAUSE_COPYIN && !symbol_is_threadprivate(variable)) {
        diag_error(sema->diags, range, "'%s' is not THREADPRIVATE, so COPYIN cannot copy it", variable->name);
    } else if (clause->kind == CLAUSE_COPYIN || clause->kind == CLAUSE_COPYPRIVATE) {
        note_use_in_region(sema, variable);
        VECTOR_PUSH(sema->arena, &region->directive->broadcasts, make_broadcast(sema, variable, range));
    } else if (SHARINGS[clause->kind]) {
        give_sharing(sema, region, variable, range, SHARINGS[clause->kind]);
        Mention *item = mention(sema, region, variable, range);
        item->clause = clause;
        if (clause->kind == CLAUSE_LINEAR)
            item->step = check_scalar(sema, clause->value, TYPE_INTEGER, "the step of LINEAR")
                             ?: make_integer(sema, 1, sema->default_integer_kind, range);
    }
}

/* On the host, mapped storage is the variable itself. */
static void check_mapped_item(Sema *sema, Region *region, const SyntaxExpr *item)
{
    const SyntaxExpr *root = item;
    while (root->kind == SYNTAX_APPLY || root->kind == SYNTAX_MEMBER)
        root = root->kind == SYNTAX_APPLY ? root->apply.base : root->member.base;
    SymbolList variables = listed_variables(sema, root);
    for (int i = 0; i < variables.count; i++) {
        Mention *mapped = mention(sema, region, variables.items[i], item->range);
        mapped->sharing = mapped->sharing ?: SHARING_SHARED;
    }
}

static void check_dependence(Sema *sema, Directive *directive, const SyntaxClause *clause)
{
    const char *type = clause->modifier ? clause->modifier : "";
    const SyntaxExpr *first = clause->items.items[0];
    bool is_ordered = directive->leaf == LEAF_ORDERED, is_input = !strcmp(type, "in");
    if (is_ordered && !*type && first->kind == SYNTAX_NAME && !strcmp(first->name, "source")) {
        directive->is_source = true;
        return;
    }
    if (is_ordered ? strcmp(type, "sink") != 0 : !is_input && strcmp(type, "out") != 0 && strcmp(type, "inout") != 0) {
        diag_unsupported(sema->diags, clause->range, arena_format(sema->arena, "the dependence type '%s' here", type));
        return;
    }
    if (is_ordered)
        VECTOR_PUSH(sema->arena, &directive->sinks, (ExprList){0});
    ExprList *list = is_ordered ? &VECTOR_LAST(&directive->sinks) : is_input ? &directive->inputs : &directive->outputs;
    for (int i = 0; i < clause->items.count; i++) {
        const SyntaxExpr *syntax = clause->items.items[i];
        Expr *item =
            is_ordered ? check_scalar(sema, syntax, TYPE_INTEGER, "an iteration") : check_reference(sema, syntax);
        if (!is_ordered && !is_invalid(item) && (!expr_is_variable(item) || expr_has_vector_subscript(item)))
            diag_error(sema->diags, syntax->range, "a task can depend only on a variable, or a part of one");
        VECTOR_PUSH(sema->arena, list, item);
    }
}

static void check_list(Sema *sema, Region *region, const SyntaxClause *clause)
{
    if (clause->kind == CLAUSE_DEPEND) {
        check_dependence(sema, region->directive, clause);
        return;
    }
    if (clause->kind == CLAUSE_REDUCTION && !clause->modifier) {
        diag_error(sema->diags, clause->range, "REDUCTION needs an operator and a colon before its variables");
        return;
    }
    for (int i = 0; i < clause->items.count; i++) {
        const SyntaxExpr *item = clause->items.items[i];
        if (clause->kind >= CLAUSE_DEVICE) {
            check_mapped_item(sema, region, item);
            continue;
        }
        SymbolList variables = listed_variables(sema, item);
        for (int j = 0; j < variables.count; j++)
            check_shared_item(sema, region, clause, variables.items[j], item->range);
    }
}

/* ---- Words and values */

static const struct {
    ClauseKind clause;
    const char *word;
    int meaning;
} WORDS[] = {
    {CLAUSE_DEFAULT, "shared", DEFAULT_SHARED},
    {CLAUSE_DEFAULT, "private", DEFAULT_PRIVATE},
    {CLAUSE_DEFAULT, "firstprivate", DEFAULT_FIRSTPRIVATE},
    {CLAUSE_DEFAULT, "none", DEFAULT_NONE},
    {CLAUSE_DEFAULTMAP, "scalar", DEFAULT_SHARED},
    {CLAUSE_PROC_BIND, "master", SITU_BIND_MASTER},
    {CLAUSE_PROC_BIND, "close", SITU_BIND_CLOSE},
    {CLAUSE_PROC_BIND, "spread", SITU_BIND_SPREAD},
    {CLAUSE_SCHEDULE, "static", SITU_SCHEDULE_STATIC},
    {CLAUSE_SCHEDULE, "auto", SITU_SCHEDULE_STATIC},
    {CLAUSE_SCHEDULE, "dynamic", SITU_SCHEDULE_DYNAMIC},
    {CLAUSE_SCHEDULE, "guided", SITU_SCHEDULE_GUIDED},
    {CLAUSE_SCHEDULE, "runtime", SITU_SCHEDULE_RUNTIME},
    {CLAUSE_DIST_SCHEDULE, "static", SITU_SCHEDULE_STATIC},
};

static bool is_known_modifier(const SyntaxClause *clause)
{
    static const char OF_SCHEDULES[] = " monotonic nonmonotonic simd simd,monotonic simd,nonmonotonic monotonic,simd "
                                       "nonmonotonic,simd ";
    if (clause->kind == CLAUSE_DEFAULTMAP)
        return clause->modifier && !strcmp(clause->modifier, "tofrom");
    const char *found = clause->modifier && *clause->modifier ? strstr(OF_SCHEDULES, clause->modifier) : NULL;
    return !clause->modifier || (found && found[-1] == ' ' && found[strlen(clause->modifier)] == ' ');
}

static void check_word(Sema *sema, Region *region, const SyntaxClause *clause)
{
    int row = 0;
    while (row < COUNT_OF(WORDS) && (WORDS[row].clause != clause->kind || strcmp(WORDS[row].word, clause->word) != 0))
        row++;
    if (row == COUNT_OF(WORDS) || !is_known_modifier(clause))
        diag_unsupported(sema->diags, clause->range,
                         arena_format(sema->arena, "%s(%s%s%s)", leaf_name(sema, clause_table[clause->kind].spelling),
                                      clause->modifier ?: "", clause->modifier ? ":" : "", clause->word));
    else if (clause->kind == CLAUSE_DEFAULT || clause->kind == CLAUSE_DEFAULTMAP)
        region->default_sharing = (Default)WORDS[row].meaning;
    else if (clause->kind == CLAUSE_PROC_BIND)
        region->directive->binding = (SituBinding)WORDS[row].meaning;
    else if (clause->kind == CLAUSE_SCHEDULE)
        region->directive->schedule = (SituSchedule)WORDS[row].meaning;
}

/* The construct that a combined directive starts with may not object to what its own clauses name. */
static Expr *check_value(Sema *sema, const Region *region, const SyntaxClause *clause)
{
    Sema outside = *sema;
    while (outside.region && outside.region->syntax == region->syntax)
        outside.region = outside.region->outer;
    ClauseForm form = clause_table[clause->kind].form;
    const char *role =
        arena_format(sema->arena, "the value of %s", leaf_name(sema, clause_table[clause->kind].spelling));
    if (form != TAKES_CONSTANT && form != TAKES_PERHAPS_CONSTANT)
        return check_scalar(&outside, clause->value, form == TAKES_LOGICAL ? TYPE_LOGICAL : TYPE_INTEGER, role);
    int64_t value = 1;
    if (check_integer_constant(&outside, clause->value, role, &value) && (value < 1 || value > INT32_MAX)) {
        diag_error(sema->diags, clause->value->range, "%s must be positive", role);
        value = 1;
    }
    if (clause->kind == CLAUSE_COLLAPSE)
        region->directive->collapse = (int)value;
    return make_integer(sema, value, sizeof value, clause->range);
}

static void check_own_clauses(Sema *sema, Region *region, const SyntaxDirective *syntax)
{
    Directive *directive = region->directive;
    for (int i = 0; i < syntax->clauses.count; i++) {
        const SyntaxClause *clause = &syntax->clauses.items[i];
        LeafSet takers = leaves_taking(clause, region->leaves);
        if (!takers || construct_of_leaf(region->leaves, innermost_leaf(takers)) != directive->leaf)
            continue;
        directive->has[clause->kind] = true;
        if (clause->word)
            check_word(sema, region, clause);
        if (clause->items.count)
            check_list(sema, region, clause);
        else if (clause->value)
            directive->values[clause->kind] = check_value(sema, region, clause);
    }
}

void check_clauses(Body *body, Region *region)
{
    Sema *sema = body->sema;
    Directive *directive = region->directive;
    check_own_clauses(sema, region, region->syntax);
    if (region->end)
        check_own_clauses(sema, region, region->end);
    for (int i = 0; directive->leaf == LEAF_FLUSH && i < region->syntax->items.count; i++)
        listed_variables(sema, region->syntax->items.items[i]);
    if (directive->has[CLAUSE_COPYPRIVATE] && directive->has[CLAUSE_NOWAIT])
        diag_error(sema->diags, region->range, "COPYPRIVATE and NOWAIT cannot go together");
    /* The end of the region waits anyway. */
    directive->has[CLAUSE_NOWAIT] |= (region->leaves & LEAF_BIT(LEAF_PARALLEL)) != 0;
}
