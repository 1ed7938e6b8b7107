/* Which names a program unit calls, judged from its syntax alone. An undeclared dummy is a procedure if it is called,
 * and callers must know that before the unit's statements are checked, which for an imported module may be never. */
#include "frontend/semantics/declarations/declarations.h"

typedef struct CalledNames {
    Arena *arena;
    StringMap functions, subroutines;
    StringMap redeclared; /* in a nested scope, where the name may mean something else */
} CalledNames;

static void scan_expr(CalledNames *names, const SyntaxExpr *expr);
static void scan_block(CalledNames *names, const SyntaxBlock *block, bool is_nested);

static void mark(CalledNames *names, StringMap *set, const char *name)
{
    if (name)
        string_map_put(names->arena, set, name, names);
}

static void scan_exprs(CalledNames *names, const SyntaxExprList *exprs)
{
    for (int i = 0; i < exprs->count; i++)
        scan_expr(names, exprs->items[i]);
}

static void scan_control(CalledNames *names, const SyntaxLoopControl *control)
{
    scan_expr(names, control->first);
    scan_expr(names, control->last);
    scan_expr(names, control->step);
}

static void scan_apply(CalledNames *names, const SyntaxExpr *expr)
{
    const SyntaxExprList *arguments = &expr->apply.arguments;
    bool is_substring = arguments->count > 0 && arguments->items[0]->kind == SYNTAX_RANGE;
    if (expr->apply.base->kind == SYNTAX_NAME && !is_substring)
        mark(names, &names->functions, expr->apply.base->name);
    scan_expr(names, expr->apply.base);
    scan_exprs(names, arguments);
}

static void scan_expr(CalledNames *names, const SyntaxExpr *expr)
{
    if (!expr)
        return;
    switch (expr->kind) {
    case SYNTAX_APPLY:
        scan_apply(names, expr);
        break;
    case SYNTAX_COINDEXED:
        scan_expr(names, expr->apply.base);
        scan_exprs(names, &expr->apply.arguments);
        break;
    case SYNTAX_MEMBER:
        scan_expr(names, expr->member.base);
        break;
    case SYNTAX_UNARY:
    case SYNTAX_BINARY:
        scan_expr(names, expr->operation.left);
        scan_expr(names, expr->operation.right);
        break;
    case SYNTAX_PARENS:
        scan_exprs(names, &expr->items);
        break;
    case SYNTAX_IMPLIED_DO:
        scan_exprs(names, &expr->implied_do.items);
        scan_control(names, &expr->implied_do.control);
        break;
    case SYNTAX_CONSTRUCTOR:
        scan_exprs(names, &expr->constructor.items);
        break;
    case SYNTAX_KEYWORD:
        scan_expr(names, expr->keyword.value);
        break;
    case SYNTAX_RANGE:
        scan_expr(names, expr->triplet.first);
        scan_expr(names, expr->triplet.last);
        scan_expr(names, expr->triplet.step);
        break;
    default:
        break;
    }
}

static void scan_call(CalledNames *names, const SyntaxExpr *call)
{
    if (call->kind == SYNTAX_APPLY) {
        scan_exprs(names, &call->apply.arguments);
        call = call->apply.base;
    }
    if (call->kind == SYNTAX_NAME)
        mark(names, &names->subroutines, call->name);
}

/* The target's own name is left out: `a(i) = 0` is a mistake about an array far more often than a pointer function. */
static void scan_assignment(CalledNames *names, const SyntaxStmt *stmt)
{
    const SyntaxExpr *target = stmt->assignment.target;
    if (target->kind == SYNTAX_APPLY && target->apply.base->kind == SYNTAX_NAME)
        scan_exprs(names, &target->apply.arguments);
    else
        scan_expr(names, target);
    scan_expr(names, stmt->assignment.value);
}

static void scan_construct(CalledNames *names, const SyntaxStmt *stmt, bool is_nested)
{
    if (stmt->kind == SYNTAX_DO) {
        scan_control(names, &stmt->loop.control);
        scan_expr(names, stmt->loop.condition);
        scan_block(names, &stmt->loop.body, is_nested);
    } else if (stmt->kind == SYNTAX_DO_CONCURRENT || stmt->kind == SYNTAX_FORALL) {
        for (int i = 0; i < stmt->concurrent.controls.count; i++)
            scan_control(names, &stmt->concurrent.controls.items[i]);
        scan_expr(names, stmt->concurrent.mask);
        scan_block(names, &stmt->concurrent.body, is_nested);
    } else if (stmt->kind == SYNTAX_ASSOCIATE || stmt->kind == SYNTAX_BLOCK) {
        const SyntaxExprList *associations = &stmt->block.associations;
        for (int i = 0; i < associations->count; i++)
            if (associations->items[i]->kind == SYNTAX_KEYWORD)
                mark(names, &names->redeclared, associations->items[i]->keyword.name.text);
        scan_exprs(names, associations);
        scan_block(names, &stmt->block.body, true);
    } else {
        scan_expr(names, stmt->choice.selector);
        for (int i = 0; i < stmt->choice.branches.count; i++) {
            scan_exprs(names, &stmt->choice.branches.items[i].tests);
            scan_block(names, &stmt->choice.branches.items[i].body, is_nested);
        }
    }
}

static void scan_statement(CalledNames *names, const SyntaxStmt *stmt, bool is_nested)
{
    switch (stmt->kind) {
    case SYNTAX_DECLARATION:
    case SYNTAX_PROCEDURE:
    case SYNTAX_ATTRIBUTE:
        for (int i = 0; is_nested && i < stmt->declaration.entities.count; i++)
            mark(names, &names->redeclared, stmt->declaration.entities.items[i].name.text);
        break;
    case SYNTAX_ASSIGNMENT:
    case SYNTAX_POINTER_ASSIGNMENT:
        scan_assignment(names, stmt);
        break;
    case SYNTAX_CALL:
        scan_call(names, stmt->expr);
        break;
    case SYNTAX_BRANCHING_CALL:
        scan_call(names, stmt->jump.selector);
        break;
    case SYNTAX_RETURN:
        scan_expr(names, stmt->expr);
        break;
    case SYNTAX_IF ... SYNTAX_BLOCK:
        scan_construct(names, stmt, is_nested);
        break;
    case SYNTAX_GO_TO:
    case SYNTAX_ARITHMETIC_IF:
        scan_expr(names, stmt->jump.selector);
        break;
    case SYNTAX_ALLOCATE:
        scan_exprs(names, &stmt->allocate.arguments);
        break;
    case SYNTAX_READ ... SYNTAX_WAIT:
        scan_exprs(names, &stmt->io.controls);
        scan_exprs(names, &stmt->io.items);
        break;
    default:
        break;
    }
}

static void scan_block(CalledNames *names, const SyntaxBlock *block, bool is_nested)
{
    for (int i = 0; i < block->count; i++)
        scan_statement(names, block->items[i], is_nested);
}

static CalledNames *scan_unit(Arena *arena, const SyntaxStmt *unit)
{
    CalledNames *names = ARENA_NEW(arena, CalledNames);
    names->arena = arena;
    scan_block(names, &unit->unit.body, false);
    for (int i = 0; i < unit->unit.contained.count; i++) {
        const SyntaxStmt *inner = unit->unit.contained.items[i];
        mark(names, &names->redeclared, inner->unit.result_name.text);
        for (int j = 0; j < inner->unit.dummies.count; j++)
            mark(names, &names->redeclared, inner->unit.dummies.items[j].text);
        scan_block(names, &inner->unit.body, true);
    }
    return names;
}

bool is_name_called(const Scope *scope, const char *name)
{
    const CalledNames *names = scope->state->called_names;
    return names && (string_map_get(&names->functions, name) || string_map_get(&names->subroutines, name));
}

CallForm how_name_is_called(Sema *sema, const char *name)
{
    ScopeState *state = sema->scope->state;
    if (!state->unit)
        return PERHAPS_CALLED;
    if (!state->called_names)
        state->called_names = scan_unit(sema->arena, state->unit);
    const CalledNames *names = state->called_names;
    bool is_function = string_map_get(&names->functions, name) != NULL;
    if (!is_function && !string_map_get(&names->subroutines, name))
        return NOT_CALLED;
    if (string_map_get(&names->redeclared, name))
        return PERHAPS_CALLED;
    return is_function ? CALLED_AS_FUNCTION : CALLED_AS_SUBROUTINE;
}
