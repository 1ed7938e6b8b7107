/* Pairs directives with their END, splits combined ones into nested constructs, and checks where each may stand. */
#include "frontend/semantics/openmp/openmp.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST_DIRECTIVE = 100 };

/* The statements that a directive governs. */
typedef struct {
    SyntaxBlock statements;
    const SyntaxDirective *end;
    int last; /* the index of the END, or else of the last of them; negative if they are not as they must be */
} Governed;

const char *leaf_name(Sema *sema, const char *spelling)
{
    char *name = arena_format(sema->arena, "%s", spelling);
    for (char *next = name; *next; next++)
        *next = (char)toupper((unsigned char)*next);
    return name;
}

/* ---- What a directive governs */

static const SyntaxDirective *directive_at(const SyntaxBlock *block, int index)
{
    return index < block->count && block->items[index]->kind == SYNTAX_DIRECTIVE ? block->items[index]->directive
                                                                                 : NULL;
}

static LeafForm form_of(const SyntaxDirective *syntax)
{
    return syntax->leaves == LEAF_BIT(LEAF_ORDERED) && find_clause(syntax, CLAUSE_DEPEND)
               ? GOVERNS_ALONE
               : leaf_table[innermost_leaf(syntax->leaves)].form;
}

static bool ends(const SyntaxDirective *end, const SyntaxDirective *begin)
{
    return end && end->is_end && end->leaves == begin->leaves;
}

static Governed find_governed(const SyntaxBlock *block, int index, int depth);

/* The index of the next statement that is not part of the one at `index`. */
static int index_after(const SyntaxBlock *block, int index, int depth)
{
    const SyntaxDirective *nested = directive_at(block, index);
    if (!nested || nested->is_end)
        return index + 1;
    int last = find_governed(block, index, depth + 1).last;
    return last < 0 ? block->count : last + 1;
}

static Governed find_governed(const SyntaxBlock *block, int index, int depth)
{
    const SyntaxDirective *syntax = block->items[index]->directive;
    LeafForm form = form_of(syntax);
    int first = index + 1, end = first;
    if (form == GOVERNS_LOOP || form == GOVERNS_ASSIGNMENT)
        end += 1 + (form == GOVERNS_ASSIGNMENT && find_clause(syntax, CLAUSE_CAPTURE));
    while (form == GOVERNS_BLOCK && depth < DEEPEST_DIRECTIVE && end < block->count &&
           !ends(directive_at(block, end), syntax))
        end = index_after(block, end, depth);
    bool has_end = form != GOVERNS_ALONE && ends(directive_at(block, end), syntax);
    if (end > block->count || (form == GOVERNS_BLOCK && !has_end) ||
        (form == GOVERNS_LOOP && block->items[first]->kind != SYNTAX_DO))
        return (Governed){.last = -1};
    return (Governed){{block->items + first, end - first, end - first},
                      has_end ? directive_at(block, end) : NULL,
                      has_end ? end : end - 1};
}

static void report_ungoverned(Sema *sema, const SyntaxStmt *stmt)
{
    const char *name = leaf_name(sema, stmt->directive->spelling);
    LeafForm form = form_of(stmt->directive);
    if (form == GOVERNS_BLOCK)
        diag_error(sema->diags, stmt->range, "this %s has no END %s in the same block of statements", name, name);
    else
        diag_error(sema->diags, stmt->range, "%s must be followed by %s", name,
                   form == GOVERNS_LOOP ? "a DO loop" : "its assignments");
}

/* ---- Where a construct may stand (OpenMP 4.5, 2.17) */

static bool shares_work(Leaf leaf)
{
    return leaf == LEAF_DO || leaf == LEAF_SECTIONS || leaf == LEAF_SINGLE || leaf == LEAF_WORKSHARE;
}

static bool cannot_hold(const Directive *outer, const Directive *inner)
{
    Leaf leaf = outer->leaf;
    bool is_for_some = shares_work(leaf) || leaf == LEAF_TASK || leaf == LEAF_TASKLOOP || leaf == LEAF_SIMD;
    if (inner->leaf == LEAF_MASTER)
        return is_for_some;
    if (shares_work(inner->leaf) || inner->leaf == LEAF_BARRIER)
        return is_for_some || leaf == LEAF_MASTER || leaf == LEAF_CRITICAL || leaf == LEAF_ORDERED;
    if (inner->leaf == LEAF_ORDERED && !inner->has[CLAUSE_SIMD])
        return leaf == LEAF_CRITICAL || leaf == LEAF_ORDERED || leaf == LEAF_TASK || leaf == LEAF_TASKLOOP;
    return false;
}

static void check_cancel(Sema *sema, Directive *cancel, SourceRange range)
{
    const bool *has = cancel->has;
    Directive *outer = cancel->outer;
    if (outer && outer->leaf == LEAF_SECTION)
        outer = outer->outer;
    Leaf leaf = outer ? outer->leaf : LEAF_COUNT;
    if (has[CLAUSE_PARALLEL] + has[CLAUSE_DO] + has[CLAUSE_SECTIONS] + has[CLAUSE_TASKGROUP] != 1)
        diag_error(sema->diags, range, "name one of PARALLEL, DO, SECTIONS and TASKGROUP as what is cancelled");
    else if (outer && ((has[CLAUSE_PARALLEL] && leaf == LEAF_PARALLEL) || (has[CLAUSE_DO] && leaf == LEAF_DO) ||
                       (has[CLAUSE_SECTIONS] && leaf == LEAF_SECTIONS) ||
                       (has[CLAUSE_TASKGROUP] && (leaf == LEAF_TASK || leaf == LEAF_TASKLOOP))))
        outer->is_cancellable = true;
    else
        diag_error(sema->diags, range, "this must stand directly inside the construct that it cancels");
}

static void check_ordered(Sema *sema, const Directive *ordered, SourceRange range)
{
    const Directive *loop = enclosing_leaf(ordered, LEAF_DO);
    bool is_doacross = loop && loop->values[CLAUSE_ORDERED];
    if (ordered->has[CLAUSE_DEPEND] && !is_doacross)
        diag_error(sema->diags, range, "ORDERED with DEPEND must be inside a DO with ORDERED(n)");
    else if (ordered->has[CLAUSE_DEPEND])
        check_sinks(sema, ordered, range);
    else if (loop && !ordered->has[CLAUSE_SIMD] && (!loop->has[CLAUSE_ORDERED] || is_doacross))
        diag_error(sema->diags, range, "the DO around an ORDERED needs the clause ORDERED, with no number");
}

static void check_nesting(Sema *sema, Directive *directive, SourceRange range)
{
    Leaf leaf = directive->leaf;
    bool is_in_team = true;
    for (const Directive *outer = directive->outer; outer; outer = outer->outer) {
        if (is_in_team && cannot_hold(outer, directive)) {
            diag_error(sema->diags, range, "%s cannot be inside %s, unless a PARALLEL is between them",
                       leaf_name(sema, leaf_table[leaf].spelling), leaf_name(sema, leaf_table[outer->leaf].spelling));
            return;
        }
        if (leaf == LEAF_CRITICAL && outer->leaf == leaf && is_in_team && !strcmp(outer->name, directive->name))
            diag_error(sema->diags, range, "this CRITICAL would wait for ever for the one around it");
        is_in_team &= !makes_tasks(outer->leaf);
    }
    if (leaf == LEAF_CANCEL || leaf == LEAF_CANCELLATION_POINT)
        check_cancel(sema, directive, range);
    else if (leaf == LEAF_ORDERED)
        check_ordered(sema, directive, range);
    else if (leaf == LEAF_TEAMS && (!directive->outer || directive->outer->leaf != LEAF_TARGET))
        diag_unsupported(sema->diags, range, "TEAMS outside TARGET");
}

static void check_workshare(Sema *sema, const Block *body)
{
    for (int i = 0; i < body->count; i++) {
        const Stmt *stmt = body->items[i];
        Leaf leaf = stmt->kind == STMT_DIRECTIVE ? stmt->directive->leaf : LEAF_COUNT;
        if (leaf != LEAF_ATOMIC && leaf != LEAF_CRITICAL && leaf != LEAF_PARALLEL && stmt->kind != STMT_ASSIGN &&
            stmt->kind != STMT_DEFINED_ASSIGN && stmt->kind != STMT_WHERE && stmt->kind != STMT_FORALL)
            diag_error(sema->diags, stmt->range,
                       "WORKSHARE holds only assignments, WHERE, FORALL, ATOMIC, CRITICAL and PARALLEL");
    }
}

void check_stays_in_directive(const Body *body, const Construct *target, bool is_cycle, SourceRange range)
{
    Diagnostics *diags = body->sema->diags;
    for (const Construct *left = body->constructs; left && left != target; left = left->outer) {
        if (left->stmt->kind == STMT_DIRECTIVE) {
            diag_error(diags, range, "nothing may jump out of an OpenMP %s",
                       leaf_name(body->sema, leaf_table[left->stmt->directive->leaf].spelling));
            return;
        }
    }
    int depth = 0;
    for (; target && target->stmt->kind == STMT_DO; target = target->outer)
        depth++;
    if (depth && target && target->stmt->kind == STMT_DIRECTIVE &&
        depth + is_cycle <= target->stmt->directive->collapse)
        diag_error(diags, range, "nothing may jump out of a loop that OpenMP shares out");
}

/* ---- Constructs */

static void check_leaves(Body *body, Region outline, LeafSet remaining, const SyntaxBlock *statements);

static void check_sections(Body *body, const Region *sections, const SyntaxBlock *statements)
{
    static const SyntaxDirective plain = {.spelling = "section", .leaves = LEAF_BIT(LEAF_SECTION)};
    for (int first = 0, end = 0; first <= statements->count; first = ++end) {
        while (end < statements->count &&
               !(directive_at(statements, end) && directive_at(statements, end)->leaves == plain.leaves))
            end = index_after(statements, end, 0);
        SyntaxBlock section = {statements->items + first, end - first, end - first};
        if (end < statements->count)
            check_clauses_belong(body->sema, directive_at(statements, end), plain.leaves);
        if (first > 0 || section.count)
            check_leaves(body, (Region){.syntax = &plain, .range = sections->range, .leaves = plain.leaves},
                         plain.leaves, &section);
    }
}

static void check_contents(Body *body, Region *region, LeafSet remaining, const SyntaxBlock *statements)
{
    Directive *directive = region->directive;
    Block *outer_block = body->block;
    body->block = &directive->body;
    if (remaining) {
        Region inner = {.syntax = region->syntax, .end = region->end, .range = region->range, .leaves = region->leaves};
        check_leaves(body, inner, remaining, statements);
    } else if (directive->leaf == LEAF_SECTIONS) {
        check_sections(body, region, statements);
    } else {
        directive->body = check_block(body, statements, 0);
    }
    body->block = outer_block;
    if (leaf_table[directive->leaf].form == GOVERNS_LOOP)
        find_governed_loops(body->sema, region);
    else if (directive->leaf == LEAF_WORKSHARE)
        check_workshare(body->sema, &directive->body);
    else if (directive->leaf == LEAF_ATOMIC)
        check_atomic(body->sema, directive, region->range);
}

static const char *critical_name(const SyntaxDirective *syntax)
{
    return syntax->items.count && syntax->items.items[0]->kind == SYNTAX_NAME ? syntax->items.items[0]->name : "";
}

/* Checks the outermost of the remaining leaves, and the others inside it. */
static void check_leaves(Body *body, Region outline, LeafSet remaining, const SyntaxBlock *statements)
{
    Sema *sema = body->sema;
    Leaf leaf = (Leaf)__builtin_ctzll(remaining);
    Region *region = arena_copy(sema->arena, &outline, sizeof outline);
    Stmt *stmt = add_statement(body, STMT_DIRECTIVE, region->range);
    const Construct *around = enclosing_construct(body, STMT_DIRECTIVE);
    Directive *directive = region->directive = stmt->directive = ARENA_NEW(sema->arena, Directive);
    *directive = (Directive){.leaf = leaf,
                             .is_simd = region->leaves & LEAF_BIT(LEAF_SIMD),
                             .outer = around ? around->stmt->directive : NULL,
                             .collapse = leaf_table[leaf].form == GOVERNS_LOOP,
                             .schedule = SITU_SCHEDULE_STATIC,
                             .name = critical_name(region->syntax)};
    region->outer = around ? sema->region : NULL;
    check_clauses(body, region);
    check_nesting(sema, directive, region->range);

    Construct *construct = ARENA_NEW(sema->arena, Construct);
    *construct = (Construct){.stmt = stmt, .outer = body->constructs};
    Region *outer_region = sema->region;
    body->constructs = construct;
    region->scope = scope_enter_construct(sema);
    sema->region = region;
    check_contents(body, region, remaining & ~LEAF_BIT(leaf), statements);
    sema->region = outer_region;
    scope_leave(sema);
    body->constructs = construct->outer;
    close_region(sema, region);
}

static LeafSet constructs_among(LeafSet leaves)
{
    LeafSet constructs = 0;
    for (Leaf leaf = 0; leaf < LEAF_COUNT; leaf++)
        if (leaves & LEAF_BIT(leaf))
            constructs |= LEAF_BIT(construct_of_leaf(leaves, leaf));
    return constructs;
}

static void check_end(Sema *sema, const SyntaxDirective *begin, const SyntaxStmt *stmt)
{
    const SyntaxDirective *end = stmt->directive;
    if (strcmp(critical_name(begin), critical_name(end)) != 0)
        diag_error(sema->diags, stmt->range, "this END CRITICAL must have the name that its CRITICAL has");
    for (int i = 0; i < end->clauses.count; i++)
        if (end->clauses.items[i].kind != CLAUSE_NOWAIT && end->clauses.items[i].kind != CLAUSE_COPYPRIVATE)
            diag_error(sema->diags, end->clauses.items[i].range, "only NOWAIT and COPYPRIVATE can follow an END");
    check_clauses_belong(sema, end, end->leaves);
}

int check_directive(Body *body, const SyntaxBlock *statements, int index)
{
    Sema *sema = body->sema;
    const SyntaxStmt *stmt = statements->items[index];
    const SyntaxDirective *syntax = stmt->directive;
    const char *name = leaf_name(sema, syntax->spelling);
    if (syntax->is_end || syntax->leaves == LEAF_BIT(LEAF_SECTION)) {
        if (syntax->is_end)
            diag_error(sema->diags, stmt->range, "this END %s has no %s to end", name, name);
        else
            diag_error(sema->diags, stmt->range, "SECTION belongs directly inside SECTIONS");
        return index;
    }
    Governed governed = find_governed(statements, index, 0);
    if (governed.last < 0) {
        report_ungoverned(sema, stmt);
        return index;
    }
    LeafSet leaves = sema->options->openmp ? syntax->leaves : LEAF_BIT(LEAF_SIMD);
    if (sema->pure_context && leaves != LEAF_BIT(LEAF_SIMD))
        diag_error(sema->diags, stmt->range, "%s is not allowed in %s", name, sema->pure_context);
    check_clauses_belong(sema, syntax, syntax->leaves);
    if (governed.end)
        check_end(sema, syntax, statements->items[governed.last]);
    check_leaves(body, (Region){.syntax = syntax, .end = governed.end, .range = stmt->range, .leaves = leaves},
                 constructs_among(leaves), &governed.statements);
    return governed.last;
}

/* ---- Directives among the declarations. Only THREADPRIVATE changes what a name is. */

void collect_declarative(Sema *sema, const SyntaxStmt *stmt)
{
    const SyntaxDirective *syntax = stmt->directive;
    check_clauses_belong(sema, syntax, syntax->leaves);
    if (syntax->leaves == LEAF_BIT(LEAF_DECLARE_REDUCTION) && !sema->scope->state->unit)
        diag_unsupported(sema->diags, stmt->range, "DECLARE REDUCTION in a BLOCK construct");
    for (int i = 0; syntax->leaves == LEAF_BIT(LEAF_THREADPRIVATE) && i < syntax->items.count; i++) {
        const SyntaxExpr *item = syntax->items.items[i];
        if (item->kind != SYNTAX_NAME) {
            diag_error(sema->diags, item->range, "THREADPRIVATE takes whole variables and COMMON blocks");
        } else if (item->name[0] == '/') {
            const char *name = arena_string(sema->arena, item->name + 1, strcspn(item->name + 1, "/"));
            common_block_named(sema, (SyntaxName){name, item->range})->storage.is_threadprivate = true;
        } else {
            declare_local(sema, (SyntaxName){item->name, item->range})->is_threadprivate = true;
        }
    }
}

void finish_threadprivate(Sema *sema, Symbol *symbol, bool can_be_saved)
{
    if (symbol->storage)
        diag_error(sema->diags, symbol->range, "'%s' shares storage, so only a whole COMMON block can be THREADPRIVATE",
                   symbol->name);
    else if (!can_be_saved)
        diag_error(sema->diags, symbol->range, "'%s' cannot be THREADPRIVATE: it is not a saved variable",
                   symbol->name);
    else
        symbol->attributes |= ATTR_SAVE;
}
