/* SELECT RANK (F2018 11.1.10). It becomes an IF that tests the rank, in each of whose branches an ASSOCIATE gives the
 * name that rank, and the selector's other attributes. */
#include "frontend/semantics/intrinsics/check.h"
#include "frontend/semantics/statements/statements.h"

/* Guards other than a rank. */
enum { GUARD_ASSUMED_SIZE = MAX_RANK + 1, GUARD_DEFAULT, GUARD_INVALID, GUARD_COUNT };

static int check_guard(Sema *sema, const SyntaxBranch *arm, const Expr *selector)
{
    if (arm->tests.count == 0)
        return GUARD_DEFAULT;
    const SyntaxExpr *test = arm->tests.items[0];
    int64_t rank = 0;
    if (test->kind == SYNTAX_STAR) {
        bool is_allowed = !is_whole_with(selector, ATTR_POINTER | ATTR_ALLOCATABLE) ||
                          reject(sema, test->range, "an allocatable or a pointer never has an assumed size");
        return is_allowed ? GUARD_ASSUMED_SIZE : GUARD_INVALID;
    }
    bool is_valid =
        check_integer_constant(sema, test, "a rank", &rank) &&
        ((rank >= 0 && rank <= MAX_RANK) || reject(sema, test->range, "a rank must be from 0 to %d", MAX_RANK));
    return is_valid ? (int)rank : GUARD_INVALID;
}

static Expr *make_test(Sema *sema, Expr *selector, int guard)
{
    Expr *rank = make_description(sema, selector, DESCRIBED_SELECTED_RANK, NULL);
    int64_t expected = guard == GUARD_ASSUMED_SIZE ? -1 : guard;
    return make_binary(sema, OPERATOR_EQ, rank, make_integer(sema, expected, rank->type.kind, rank->range),
                       rank->range);
}

static void declare_ranked_name(Sema *sema, SyntaxName name, Expr *selector, int guard)
{
    Symbol *symbol = declare_associate_name(sema, name, selector);
    if (is_invalid(selector) || guard == GUARD_INVALID) {
        symbol->type = (Type){.category = TYPE_INVALID};
        return;
    }
    const Symbol *dummy = selector->symbol;
    symbol->attributes =
        ATTR_ASSOCIATE_NAME | (dummy->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_TARGET | ATTR_CONTIGUOUS |
                                                    ATTR_VOLATILE | ATTR_ASYNCHRONOUS));
    if (dummy->type.length_kind == LENGTH_DEFERRED)
        symbol->type = dummy->type;
    if (guard == GUARD_DEFAULT)
        symbol->shape_kind = SHAPE_ASSUMED_RANK;
    else
        give_rank(sema->arena, symbol, guard == GUARD_ASSUMED_SIZE ? 1 : guard);
    if (guard == GUARD_ASSUMED_SIZE)
        symbol->shape_kind = SHAPE_ASSUMED_SIZE;
    for (int d = 0; symbol->bounds && d < symbol->rank; d++)
        symbol->bounds[d].lower = make_integer(sema, 1, sema->default_integer_kind, name.range);
}

static Branch check_guarded_block(Body *body, const SyntaxBranch *arm, int guard, Expr *selector, SyntaxName name)
{
    Sema *sema = body->sema;
    Branch branch = {.range = arm->range};
    if (guard != GUARD_DEFAULT)
        branch.condition = make_test(sema, selector, guard);
    Stmt *naming = ARENA_NEW(sema->arena, Stmt);
    *naming = (Stmt){.kind = STMT_ASSOCIATE, .range = arm->range, .block.scope = scope_enter_construct(sema)};
    declare_ranked_name(sema, name, selector, guard);
    naming->block.body = check_block(body, &arm->body, 0);
    scope_leave(sema);
    VECTOR_PUSH(sema->arena, &branch.body, naming);
    return branch;
}

void check_select_rank(Body *body, Stmt *stmt, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    const SyntaxExpr *written = syntax->choice.selector;
    bool is_named = written->kind == SYNTAX_KEYWORD;
    SyntaxName name = is_named
                          ? written->keyword.name
                          : (SyntaxName){written->kind == SYNTAX_NAME ? written->name : "the selector", written->range};
    Expr *selector = check_actual(sema, is_named ? written->keyword.value : written);
    if (!is_invalid(selector) && (!is_assumed_rank(selector) || selector->type.category == TYPE_ASSUMED))
        selector =
            expr_error(sema, selector->range, "the selector of a SELECT RANK must have an assumed rank, and a type");
    bool is_seen[GUARD_COUNT] = {0};
    Branch last = {.range = stmt->range};
    for (int i = 0; i < syntax->choice.branches.count; i++) {
        const SyntaxBranch *arm = &syntax->choice.branches.items[i];
        int guard = check_guard(sema, arm, selector);
        if (is_seen[guard] && guard != GUARD_INVALID)
            diag_error(sema->diags, arm->range, "this SELECT RANK already has the same guard");
        is_seen[guard] = true;
        Branch branch = check_guarded_block(body, arm, guard, selector, name);
        if (guard == GUARD_DEFAULT)
            last = branch;
        else
            VECTOR_PUSH(sema->arena, &stmt->choice.branches, branch);
    }
    VECTOR_PUSH(sema->arena, &stmt->choice.branches, last);
}
