/* The nest of DO loops that a directive governs. */
#include "frontend/semantics/openmp/openmp.h"

/* A label on the END DO of an outer loop arrives as a CONTINUE. */
static Stmt *only_loop(const Block *block)
{
    Stmt *loop = NULL;
    for (int i = 0; i < block->count; i++) {
        Stmt *stmt = block->items[i];
        if (stmt->kind != STMT_CONTINUE && (loop || stmt->kind != STMT_DO))
            return NULL;
        loop = stmt->kind == STMT_DO ? stmt : loop;
    }
    return loop;
}

typedef struct {
    const Block *loops;
    bool is_found;
} IndexSearch;

static bool find_outer_index(const Expr *expr, void *context)
{
    IndexSearch *search = context;
    for (int i = 0; expr->kind == EXPR_VARIABLE && i < search->loops->count; i++)
        search->is_found |= search->loops->items[i]->loop.control.variable == expr->symbol;
    return true;
}

static bool check_governed_loop(Sema *sema, const Block *outer_loops, const Stmt *loop)
{
    const LoopControl *control = &loop->loop.control;
    if (!control->variable || control->variable->type.category != TYPE_INTEGER)
        return reject(sema, loop->range, "a loop that OpenMP governs needs an integer variable and bounds");
    IndexSearch search = {outer_loops, false};
    expr_walk(control->first, find_outer_index, &search);
    expr_walk(control->last, find_outer_index, &search);
    expr_walk(control->step, find_outer_index, &search);
    if (search.is_found)
        diag_unsupported(sema->diags, loop->range, "collapsed loops whose bounds depend on each other");
    return !search.is_found;
}

/* Its variable is private. That of a SIMD loop is also left with its last value. */
static void share_loop_variable(Sema *sema, Region *region, const Stmt *loop)
{
    Symbol *variable = loop->loop.control.variable;
    Mention *item = mention(sema, region, variable, loop->range);
    if (symbol_is_threadprivate(variable) || item->sharing & (SHARING_SHARED | SHARING_FIRST | SHARING_REDUCED))
        diag_error(sema->diags, loop->range, "'%s' controls the loop, so it can be only PRIVATE or LASTPRIVATE",
                   variable->name);
    if (!item->sharing)
        item->sharing = region->directive->is_simd ? SHARING_LINEAR : SHARING_PRIVATE;
    item->step = NULL;
}

static int64_t ordered_depth(const Directive *directive)
{
    int64_t depth = 0;
    expr_integer_value(directive->values[CLAUSE_ORDERED], &depth);
    return depth;
}

static bool excuse_from_default(const Expr *expr, void *context)
{
    Region *region = context;
    Mention *item = expr->kind == EXPR_VARIABLE ? pointer_map_get(&region->mention_of, expr->symbol) : NULL;
    if (item && region->default_sharing == DEFAULT_NONE)
        item->is_only_model = true;
    return true;
}

/* The bounds of a TASKLOOP are evaluated outside its tasks. */
static void excuse_bounds(Region *region, const LoopControl *control)
{
    expr_walk(control->first, excuse_from_default, region);
    expr_walk(control->last, excuse_from_default, region);
    expr_walk(control->step, excuse_from_default, region);
}

void find_governed_loops(Sema *sema, Region *region)
{
    Directive *directive = region->directive;
    int64_t depth = ordered_depth(directive) ?: directive->collapse;
    if (depth < directive->collapse || ordered_depth(directive) > SITU_MOST_ORDERED_LOOPS) {
        diag_error(sema->diags, region->range, "ORDERED(n) must cover the collapsed loops, and at most %d",
                   SITU_MOST_ORDERED_LOOPS);
        return;
    }
    for (const Block *block = &directive->body; directive->loops.count < depth;) {
        Stmt *loop = only_loop(block);
        if (!loop)
            diag_error(sema->diags, region->range, "this needs %d DO loops, with no statement between them",
                       (int)depth);
        if (!loop || !check_governed_loop(sema, &directive->loops, loop))
            return;
        share_loop_variable(sema, region, loop);
        excuse_bounds(region, &loop->loop.control);
        VECTOR_PUSH(sema->arena, &directive->loops, loop);
        block = &loop->loop.body;
    }
}

void check_sinks(Sema *sema, const Directive *ordered, SourceRange range)
{
    int64_t depth = ordered_depth(enclosing_leaf(ordered, LEAF_DO));
    for (int i = 0; i < ordered->sinks.count; i++)
        if (ordered->sinks.items[i].count != depth)
            diag_error(sema->diags, range, "a SINK needs a value for each of the %d ordered loops", (int)depth);
}
