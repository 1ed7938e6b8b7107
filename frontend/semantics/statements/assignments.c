/* Assignment, pointer assignment and NULLIFY. */
#include "frontend/semantics/intrinsics/check.h"
#include "frontend/semantics/statements/statements.h"
#include "frontend/semantics/warnings/warnings.h"

#include <inttypes.h>

/* Like check_definable, and knows the variables of the enclosing DO loops (F2018 11.1.7.4.3). */
bool check_assignable(Body *body, const Expr *target)
{
    if (!check_definable(body->sema, target, false))
        return false;
    for (const Construct *outer = body->constructs; outer && target->kind == EXPR_VARIABLE; outer = outer->outer) {
        if (outer->stmt->kind == STMT_DO && outer->stmt->loop.control.variable == target->symbol) {
            diag_error(body->sema->diags, target->range, "'%s' cannot be changed inside the DO loop that it controls",
                       target->symbol->name);
            return false;
        }
    }
    return true;
}

static void check_masked_target(const Body *body, const Expr *target)
{
    const Expr *mask = enclosing_mask(body);
    if (mask && target->rank == 0)
        diag_error(body->sema->diags, target->range, "the variable of an assignment in WHERE must be an array");
    else if (mask)
        check_conformable(body->sema, mask, target, "the mask and the variable");
}

/* F2018 15.4.3.4.3: of such assignments, a program can redefine none. */
static bool is_always_intrinsic(const Expr *target, const Expr *value)
{
    Type left = target->type, right = value->type;
    bool is_convertible = (type_is_numeric(left) && type_is_numeric(right)) ||
                          (left.category == right.category && left.category != TYPE_DERIVED);
    return is_convertible && (value->rank == 0 || value->rank == target->rank);
}

static void note_if_filled(const Expr *target)
{
    bool is_section = target->kind == EXPR_SUBSCRIPT;
    for (int i = 0; is_section && i < target->subscript.count; i++) {
        const Subscript *item = &target->subscript.items[i];
        if (item->kind != SUBSCRIPT_TRIPLET || item->first || item->last || item->step)
            return;
    }
    Symbol *whole = expr_whole_symbol(is_section ? target->subscript.base : target);
    if (whole && whole->rank > 0)
        whole->attributes |= ATTR_FILLED;
}

static bool is_owning_dummy(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && expr->rank == 0 && symbol_has(expr->symbol, ATTR_DUMMY) &&
           expr->type.derived && expr->type.derived->has_allocatables;
}

/* Such a procedure has no array statement that the aliasing rules would speed up. */
static bool only_assigns(const SyntaxStmt *unit)
{
    for (int i = 0; i < unit->unit.body.count; i++) {
        const SyntaxStmt *stmt = unit->unit.body.items[i];
        bool is_whole = stmt->kind == SYNTAX_ASSIGNMENT && stmt->assignment.target->kind == SYNTAX_NAME &&
                        stmt->assignment.value->kind == SYNTAX_NAME;
        if (!is_whole && !is_specification_statement(stmt) && stmt->kind != SYNTAX_RETURN)
            return false;
    }
    return true;
}

/* F2018 15.5.2.13 forbids swapping a record with itself, but sorting and shuffling do it, and other compilers cope.
 * Taken to be apart, the two dummies would free one allocation twice. */
static void note_if_swapped(const SyntaxStmt *unit, const Expr *target, const Expr *value)
{
    if (!is_owning_dummy(target) || !is_owning_dummy(value) || !only_assigns(unit))
        return;
    target->symbol->attributes |= ATTR_SHARED;
    value->symbol->attributes |= ATTR_SHARED;
}

/* gfortran does not know the size of `a = transfer(b, a)`, and so lets a result that is too long fill the variable. */
static Expr *cut_long_transfer(Sema *sema, const Expr *target, Expr *value)
{
    if (value->kind != EXPR_INTRINSIC || value->intrinsic.row->id != INTRINSIC_TRANSFER || value->rank != 1)
        return value;
    Expr **arguments = value->intrinsic.arguments.items;
    int64_t room = target->extents[0], size = value->extents[0];
    if (arguments[2] || room == UNKNOWN_EXTENT || size == UNKNOWN_EXTENT || size <= room)
        return value;
    diag_warning(sema->diags, value->range, "TRANSFER gives %" PRId64 " elements, but the variable takes only %" PRId64,
                 size, room);
    Operands operands = {{arguments[0], arguments[1], make_integer(sema, room, 8, value->range)}};
    return make_intrinsic(sema, INTRINSIC_TRANSFER, value->type, value->range, operands);
}

void check_assignment(Body *body, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    Expr *target = check_expr(sema, syntax->assignment.target);
    Expr *value = check_expr(sema, syntax->assignment.value);
    if (target->type.category == TYPE_INVALID || value->type.category == TYPE_INVALID)
        return;
    check_masked_target(body, target);
    Expr *call =
        is_always_intrinsic(target, value) ? NULL : resolve_defined_assignment(sema, target, value, syntax->range);
    if (call) {
        if (enclosing_mask(body) && call->kind == EXPR_CALL && !call->call.callee->type.interface->is_elemental)
            diag_error(sema->diags, syntax->range, "a defined assignment in WHERE must be elemental");
        add_statement(body, STMT_DEFINED_ASSIGN, syntax->range)->expr = call;
        return;
    }
    if (!check_assignable(body, target))
        return;
    if (target->type.is_polymorphic && (!is_whole_with(target, ATTR_ALLOCATABLE) || enclosing_mask(body))) {
        diag_error(sema->diags, target->range,
                   "a polymorphic variable can be assigned only if it is a whole allocatable, and not in WHERE");
        return;
    }
    if (value->rank != 0 && value->rank != target->rank) {
        if (target->rank == 0)
            diag_error(sema->diags, value->range, "cannot assign a rank-%d array to a scalar", value->rank);
        else
            diag_error(sema->diags, value->range, "cannot assign a rank-%d value to a rank-%d variable", value->rank,
                       target->rank);
        return;
    }
    value = cut_long_transfer(sema, target, value);
    check_conformable(sema, target, value, "the two sides of an assignment");
    warn_of_assigned_value(sema, syntax->assignment.value, value, target->type);
    if (!enclosing_mask(body))
        note_if_filled(target);
    note_if_swapped(sema->scope->procedure->scope->state->unit, target, value);
    Stmt *stmt = add_statement(body, STMT_ASSIGN, syntax->range);
    stmt->assign.target = target;
    stmt->assign.value = convert_for_assignment(sema, value, target->type);
    if (is_invalid(stmt->assign.value) && (target->type.derived || value->type.derived))
        note_assignment_candidates(sema, target, value, syntax->range);
}

/* NULL after an error. */
static Expr *check_pointer(Sema *sema, const SyntaxExpr *syntax)
{
    Expr *pointer = check_reference(sema, syntax);
    if (pointer->type.category == TYPE_INVALID)
        return NULL;
    const Symbol *symbol = expr_whole_symbol(pointer);
    if (symbol && symbol_has(symbol, ATTR_POINTER))
        return check_definable(sema, pointer, true) ? pointer : NULL;
    if (symbol)
        diag_error(sema->diags, syntax->range, "'%s' is not a pointer", symbol->name);
    else
        diag_error(sema->diags, syntax->range, "this is not a pointer");
    return NULL;
}

/* `lower:` in every dimension, or `lower:upper` in every dimension. NULL after an error. */
static Bounds *check_pointer_bounds(Sema *sema, const SyntaxExpr *syntax, int rank)
{
    const SyntaxExprList *list = &syntax->apply.arguments;
    if (list->count != rank || rank == 0) {
        diag_error(sema->diags, syntax->range, "the pointer has rank %d, but bounds are given for %d", rank,
                   list->count);
        return NULL;
    }
    Bounds *bounds = ARENA_ARRAY(sema->arena, Bounds, rank);
    for (int i = 0; i < rank; i++) {
        const SyntaxExpr *item = list->items[i];
        if (item->kind != SYNTAX_RANGE || !item->triplet.first || item->triplet.step ||
            !item->triplet.last != !list->items[0]->triplet.last) {
            diag_error(sema->diags, item->range, "a pointer's bounds must all be 'lower:' or all be 'lower:upper'");
            return NULL;
        }
        bounds[i].lower = check_scalar(sema, item->triplet.first, TYPE_INTEGER, "a pointer's bound");
        bounds[i].upper = check_scalar(sema, item->triplet.last, TYPE_INTEGER, "a pointer's bound");
    }
    return bounds;
}

void check_pointer_assignment(Body *body, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    const SyntaxExpr *left = syntax->assignment.target;
    bool has_bounds = left->kind == SYNTAX_APPLY;
    Expr *pointer = check_pointer(sema, has_bounds ? left->apply.base : left);
    Expr *target = check_target_reference(sema, pointer, syntax->assignment.value);
    Bounds *bounds = pointer && has_bounds ? check_pointer_bounds(sema, left, pointer->rank) : NULL;
    if (!pointer || (has_bounds && !bounds))
        return;
    Stmt *stmt = add_statement(body, STMT_POINTER_ASSIGN, syntax->range);
    stmt->assign.target = pointer;
    stmt->assign.bounds = bounds;
    stmt->assign.value = check_pointer_target(sema, pointer, target, bounds && bounds[0].upper);
}

void check_nullify(Body *body, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    for (int i = 0; i < syntax->arguments.count; i++) {
        Expr *pointer = check_pointer(sema, syntax->arguments.items[i]);
        if (!pointer)
            continue;
        Expr *null = ARENA_NEW(sema->arena, Expr);
        *null = (Expr){.kind = EXPR_NULL, .range = pointer->range};
        Stmt *stmt = add_statement(body, STMT_POINTER_ASSIGN, syntax->range);
        stmt->assign.target = pointer;
        stmt->assign.value = check_pointer_target(sema, pointer, null, false);
    }
}
