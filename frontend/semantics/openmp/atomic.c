/* ATOMIC: finds the variable, and where its assignments read it (OpenMP 4.5, 2.13.6). */
#include "frontend/semantics/openmp/openmp.h"
#include "frontend/tree/intrinsic.h"

typedef struct {
    Arena *arena;
    VECTOR(const Expr *) nodes;
} Flattening;

static bool add_node(const Expr *expr, void *context)
{
    Flattening *flat = context;
    VECTOR_PUSH(flat->arena, &flat->nodes, expr);
    return true;
}

static bool nodes_match(const Expr *left, const Expr *right)
{
    int64_t left_value = 0, right_value = 0;
    if (left->kind != right->kind)
        return false;
    switch (left->kind) {
    case EXPR_VARIABLE:
    case EXPR_PROCEDURE:
        return left->symbol == right->symbol;
    case EXPR_COMPONENT:
        return left->component.symbol == right->component.symbol;
    case EXPR_COMPLEX_PART:
        return left->complex_part.is_imaginary == right->complex_part.is_imaginary;
    case EXPR_BINARY:
        return left->operation.op == right->operation.op;
    case EXPR_INTRINSIC:
        return left->intrinsic.row == right->intrinsic.row;
    default:
        expr_integer_value(left, &left_value);
        expr_integer_value(right, &right_value);
        return left_value == right_value;
    }
}

static bool is_written_alike(Sema *sema, const Expr *left, const Expr *right)
{
    Flattening first = {.arena = sema->arena}, second = {.arena = sema->arena};
    expr_walk(left, add_node, &first);
    expr_walk(right, add_node, &second);
    bool is_alike = first.nodes.count == second.nodes.count;
    for (int i = 0; is_alike && i < first.nodes.count; i++)
        is_alike = nodes_match(first.nodes.items[i], second.nodes.items[i]);
    return is_alike;
}

static Expr *unconverted(Expr *expr)
{
    while (expr->kind == EXPR_CONVERT || expr->kind == EXPR_PARENS)
        expr = expr->operand;
    return expr;
}

static ExprList operands_of(Sema *sema, const Expr *expr)
{
    ExprList operands = {0};
    IntrinsicId id = expr->kind == EXPR_INTRINSIC ? expr->intrinsic.row->id : NUMBER_OF_INTRINSICS;
    if (id == INTRINSIC_MAX || id == INTRINSIC_MIN || id == INTRINSIC_IAND || id == INTRINSIC_IOR ||
        id == INTRINSIC_IEOR)
        return expr->intrinsic.arguments;
    if (expr->kind == EXPR_BINARY) {
        VECTOR_PUSH(sema->arena, &operands, expr->operation.left);
        VECTOR_PUSH(sema->arena, &operands, expr->operation.right);
    }
    return operands;
}

/* Looks for the variable among the operands. On the way to it, records the others. */
static bool find_old_value(Sema *sema, Atomic *atomic, Expr *expr)
{
    expr = unconverted(expr);
    if (expr->kind == atomic->variable->kind && is_written_alike(sema, expr, atomic->variable)) {
        atomic->old_value = expr;
        return true;
    }
    ExprList operands = operands_of(sema, expr);
    int holder = 0;
    while (holder < operands.count && !(operands.items[holder] && find_old_value(sema, atomic, operands.items[holder])))
        holder++;
    for (int i = 0; holder < operands.count && i < operands.count; i++)
        if (i != holder && operands.items[i])
            VECTOR_PUSH(sema->arena, &atomic->operands, operands.items[i]);
    return holder < operands.count;
}

static bool is_atomic_assignment(const Stmt *stmt)
{
    if (stmt->kind != STMT_ASSIGN || stmt->assign.target->rank > 0)
        return false;
    return type_is_numeric(stmt->assign.target->type) || stmt->assign.target->type.category == TYPE_LOGICAL;
}

static void take_capture(Sema *sema, Atomic *atomic, Stmt *capture)
{
    atomic->capture = capture;
    atomic->captured = unconverted(capture->assign.value);
    if (!atomic->variable)
        atomic->variable = atomic->captured;
    if (!expr_is_variable(atomic->captured) || !is_written_alike(sema, atomic->captured, atomic->variable))
        diag_error(sema->diags, capture->range, "this must read just the variable that ATOMIC applies to");
}

void check_atomic(Sema *sema, Directive *directive, SourceRange range)
{
    const bool *has = directive->has;
    Atomic *atomic = &directive->atomic;
    Block assignments = {0};
    for (int i = 0; i < directive->body.count; i++) {
        Stmt *stmt = directive->body.items[i];
        if (is_atomic_assignment(stmt))
            VECTOR_PUSH(sema->arena, &assignments, stmt);
        if (stmt->kind == STMT_ASSIGN && is_invalid(stmt->assign.value))
            return;
    }
    if (has[CLAUSE_READ] + has[CLAUSE_WRITE] + has[CLAUSE_UPDATE] + has[CLAUSE_CAPTURE] > 1) {
        diag_error(sema->diags, range, "ATOMIC takes only one of READ, WRITE, UPDATE and CAPTURE");
        return;
    }
    if (!assignments.count || assignments.count != 1 + has[CLAUSE_CAPTURE]) {
        diag_error(sema->diags, range, "ATOMIC applies to the assignment of a scalar number or logical");
        return;
    }
    Stmt *first = assignments.items[0], *last = VECTOR_LAST(&assignments);
    atomic->captures_old_value =
        has[CLAUSE_READ] ||
        (has[CLAUSE_CAPTURE] && is_written_alike(sema, unconverted(first->assign.value), last->assign.target));
    Stmt *update = atomic->captures_old_value ? last : first;
    if (!has[CLAUSE_READ]) {
        atomic->variable = update->assign.target;
        atomic->value = update->assign.value;
        bool must_update = !has[CLAUSE_WRITE] && !atomic->captures_old_value;
        if ((has[CLAUSE_WRITE] || !find_old_value(sema, atomic, atomic->value)) && must_update)
            diag_error(sema->diags, update->range,
                       "an ATOMIC update has its variable as an operand, or in MAX, MIN, IAND, IOR or IEOR");
    }
    if (has[CLAUSE_READ] || has[CLAUSE_CAPTURE])
        take_capture(sema, atomic, atomic->captures_old_value ? first : last);
}
