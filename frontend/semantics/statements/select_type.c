/* SELECT TYPE (F2018 11.1.11). It becomes an ASSOCIATE of the selector around an IF that tests its dynamic type, in
 * each of whose branches an ASSOCIATE gives the name the type of the guard. */
#include "frontend/semantics/intrinsics/check.h"
#include "frontend/semantics/statements/statements.h"

typedef struct {
    Type type; /* TYPE_NONE for CLASS DEFAULT */
    Branch branch;
} Guarded;

typedef VECTOR(Guarded) GuardedList;

static bool check_guard_type(Sema *sema, Type guard, Type selector, SourceRange range)
{
    if (guard.category == TYPE_CHARACTER && guard.length_kind != LENGTH_ASSUMED)
        return reject(sema, range, "the length in a type guard must be '*'");
    if (guard.derived && (guard.derived->is_sequence || guard.derived->is_bind_c || guard.derived->is_unlimited))
        return reject(sema, range, "a type guard needs an intrinsic type or one that can be extended");
    return selector.category == TYPE_INVALID || type_accepts(selector, guard) ||
           reject(sema, range, "a selector of %s can never be %s", type_spelling(sema->arena, selector),
                  type_spelling(sema->arena, guard));
}

static Type check_guard(Sema *sema, const SyntaxBranch *arm, Type selector, const GuardedList *earlier)
{
    Type type = arm->guard ? check_type_spec(sema, arm->guard) : (Type){.category = TYPE_NONE};
    bool is_valid =
        type.category != TYPE_INVALID && (!arm->guard || check_guard_type(sema, type, selector, arm->range));
    for (int i = 0; is_valid && i < earlier->count; i++)
        if (types_match(earlier->items[i].type, type) && earlier->items[i].type.is_polymorphic == type.is_polymorphic)
            is_valid = reject(sema, arm->range, "this SELECT TYPE already has the same guard");
    return is_valid ? type : (Type){.category = TYPE_INVALID};
}

static Expr *make_test(Sema *sema, Expr *object, Type guard, SourceRange range)
{
    IntrinsicId test = guard.is_polymorphic ? INTRINSIC_EXTENDS_TYPE_OF : INTRINSIC_SAME_TYPE_AS;
    Expr *mold = new_expr(sema, EXPR_NULL, without_polymorphism(guard), range);
    return make_intrinsic(sema, test, default_type(sema, TYPE_LOGICAL), range, (Operands){{object, mold}});
}

static Branch check_guarded_block(Body *body, const SyntaxBranch *arm, Type guard, Expr *object, SyntaxName name)
{
    Sema *sema = body->sema;
    Branch branch = {.range = arm->range, .condition = arm->guard ? make_test(sema, object, guard, arm->range) : NULL};
    Stmt *naming = ARENA_NEW(sema->arena, Stmt);
    *naming = (Stmt){.kind = STMT_ASSOCIATE, .range = arm->range, .block.scope = scope_enter_construct(sema)};
    Symbol *symbol = declare_associate_name(sema, name, object);
    if (arm->guard && !is_invalid(object))
        symbol->type = guard;
    naming->block.body = check_block(body, &arm->body, 0);
    scope_leave(sema);
    VECTOR_PUSH(sema->arena, &branch.body, naming);
    return branch;
}

/* F2018 11.1.11.2: TYPE IS goes before CLASS IS, and an extension before what it extends. */
static int precedence(Type guard)
{
    if (guard.category == TYPE_NONE)
        return -1;
    return guard.is_polymorphic ? extension_depth(guard.derived) : INT32_MAX;
}

static void insert_by_precedence(Arena *arena, GuardedList *list, Guarded guarded)
{
    VECTOR_PUSH(arena, list, guarded);
    int place = list->count - 1;
    for (; place > 0 && precedence(list->items[place - 1].type) < precedence(guarded.type); place--)
        list->items[place] = list->items[place - 1];
    list->items[place] = guarded;
}

static Expr *check_selector(Sema *sema, const SyntaxExpr *syntax, SyntaxName *name)
{
    bool is_named = syntax->kind == SYNTAX_KEYWORD;
    *name = is_named ? syntax->keyword.name
                     : (SyntaxName){syntax->kind == SYNTAX_NAME ? syntax->name : "the selector", syntax->range};
    Expr *selector = check_expr(sema, is_named ? syntax->keyword.value : syntax);
    if (!is_invalid(selector) && !selector->type.is_polymorphic)
        return expr_error(sema, selector->range, "the selector of a SELECT TYPE must be polymorphic, not %s",
                          spell_type(sema, selector));
    if (!is_invalid(selector) && !is_named && syntax->kind != SYNTAX_NAME)
        return expr_error(sema, selector->range, "a selector that is not a name needs one: write 'name => selector'");
    return selector;
}

void check_select_type(Body *body, Stmt *stmt, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    SyntaxName name;
    Expr *selector = check_selector(sema, syntax->choice.selector, &name);
    stmt->block.scope = scope_enter_construct(sema);
    Expr *object = make_variable(sema, declare_associate_name(sema, name, selector), selector->range);
    GuardedList guarded = {0};
    for (int i = 0; i < syntax->choice.branches.count; i++) {
        const SyntaxBranch *arm = &syntax->choice.branches.items[i];
        /* The name may hide that of a type or a kind. */
        Sema outside = *sema;
        scope_leave(&outside);
        Type guard = check_guard(&outside, arm, selector->type, &guarded);
        insert_by_precedence(sema->arena, &guarded,
                             (Guarded){guard, check_guarded_block(body, arm, guard, object, name)});
    }
    scope_leave(sema);
    if (guarded.count == 0)
        return;
    Stmt *choice = ARENA_NEW(sema->arena, Stmt);
    *choice = (Stmt){.kind = STMT_IF, .range = stmt->range};
    for (int i = 0; i < guarded.count; i++)
        VECTOR_PUSH(sema->arena, &choice->choice.branches, guarded.items[i].branch);
    VECTOR_PUSH(sema->arena, &stmt->block.body, choice);
}
