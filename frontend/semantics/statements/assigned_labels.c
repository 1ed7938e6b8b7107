/* ASSIGN, which Fortran 95 deleted. The variable holds the label's number, and a GO TO or a format that names it
 * chooses among the labels that the procedure assigns. */
#include "frontend/semantics/intrinsics/check.h"
#include "frontend/semantics/statements/statements.h"

#include <string.h>

struct AssignedUse {
    Expr *variable;
    int position;
    const SyntaxStmt *syntax;
    Stmt *choice;  /* of a GO TO, */
    Expr **format; /* or of a transfer */
};

static Expr *check_label_variable(Sema *sema, const SyntaxExpr *name)
{
    enum { SMALLEST_KIND = 4 };
    Expr *variable = check_scalar(sema, name, TYPE_INTEGER, "what holds a label");
    if (is_invalid(variable) || (variable->kind == EXPR_VARIABLE && variable->type.kind >= SMALLEST_KIND))
        return variable;
    return expr_error(sema, name->range, "a label must be held in a variable of at least 4 bytes");
}

void check_assign_label(Body *body, const SyntaxStmt *syntax)
{
    Sema *sema = body->sema;
    Expr *variable = check_label_variable(sema, syntax->jump.selector);
    if (is_invalid(variable) || !check_assignable(body, variable))
        return;
    Stmt *stmt = add_statement(body, STMT_ASSIGN, syntax->range);
    stmt->assign.target = variable;
    stmt->assign.value = make_integer(sema, syntax->jump.labels.items[0], variable->type.kind, syntax->range);
    VECTOR_PUSH(sema->arena, &body->assigned_labels, stmt->assign.value);
}

static void add_use(Body *body, AssignedUse use)
{
    use.position = body->position;
    if (!is_invalid(use.variable))
        VECTOR_PUSH(body->sema->arena, &body->assigned_uses, arena_copy(body->sema->arena, &use, sizeof use));
}

void check_assigned_go_to(Body *body, const SyntaxStmt *syntax)
{
    static const char FAULT[] = "the variable of an assigned GO TO holds no label that it can go to";
    Sema *sema = body->sema;
    Stmt *choice = add_statement(body, STMT_SELECT_CASE, syntax->range);
    choice->choice.selector = check_label_variable(sema, syntax->jump.selector);
    add_use(body, (AssignedUse){.variable = choice->choice.selector, .syntax = syntax, .choice = choice});
    Stmt *failure = add_statement(body, STMT_STOP, syntax->range);
    failure->stop.is_error = true;
    failure->stop.code = make_string(sema, FAULT, (int64_t)strlen(FAULT), syntax->range);
    if (enclosing_construct(body, STMT_DO_CONCURRENT))
        diag_unsupported(sema->diags, syntax->range, "an assigned GO TO in a DO CONCURRENT");
}

void use_assigned_format(Body *body, const SyntaxExpr *name, Expr **slot)
{
    add_use(body, (AssignedUse){.variable = check_label_variable(body->sema, name), .format = slot});
}

static int number_of(const Expr *label)
{
    return (int)label->constant.elements->integer;
}

static bool is_listed(const SyntaxStmt *go_to, int label)
{
    for (int i = 0; i < go_to->jump.labels.count; i++)
        if (go_to->jump.labels.items[i] == label)
            return true;
    return false;
}

static void complete_go_to(Body *body, const AssignedUse *use)
{
    Arena *arena = body->sema->arena;
    for (int i = 0; i < body->assigned_labels.count; i++) {
        Expr *label = body->assigned_labels.items[i];
        if (!can_jump_to(body, number_of(label), is_listed(use->syntax, number_of(label))))
            continue;
        Branch branch = {.range = use->choice->range};
        VECTOR_PUSH(arena, &branch.cases, (CaseRange){label, label});
        body->block = &branch.body;
        Stmt *jump = add_statement(body, STMT_GO_TO, branch.range);
        VECTOR_PUSH(arena, &jump->jump.targets, NULL);
        use_jump_label(body, number_of(label), branch.range, jump->jump.targets.items);
        VECTOR_PUSH(arena, &use->choice->choice.branches, branch);
    }
    body->block = NULL;
}

static const char *format_at(const Body *body, const Expr *label)
{
    const SyntaxStmt *stmt = labelled_statement(body, number_of(label));
    return stmt && stmt->kind == SYNTAX_FORMAT ? stmt->format : NULL;
}

static Expr *padded(Sema *sema, const char *text, int length, SourceRange range)
{
    return make_string(sema, arena_format(sema->arena, "%-*s", length, text), length, range);
}

/* Any other value gives a blank format, which the transfer reports. */
static Expr *choose_format(Body *body, Expr *variable)
{
    Sema *sema = body->sema;
    const ExprList *labels = &body->assigned_labels;
    SourceRange range = variable->range;
    int longest = 0;
    for (int i = 0; i < labels->count; i++)
        if (format_at(body, labels->items[i]) && (int)strlen(format_at(body, labels->items[i])) > longest)
            longest = (int)strlen(format_at(body, labels->items[i]));
    if (!longest)
        return expr_error(sema, range, "a format must be '*', a string, or the label of a FORMAT, perhaps by ASSIGN");
    Expr *chosen = padded(sema, "", longest, range);
    for (int i = 0; i < labels->count; i++) {
        const char *format = format_at(body, labels->items[i]);
        Expr *is_held = make_binary(sema, OPERATOR_EQ, variable, labels->items[i], range);
        if (format)
            chosen = make_intrinsic(sema, INTRINSIC_MERGE, character_type(longest), range,
                                    (Operands){{padded(sema, format, longest, range), chosen, is_held}});
    }
    return chosen;
}

void complete_assigned_uses(Body *body)
{
    for (int i = 0; i < body->assigned_labels.count; i++) {
        const Expr *label = body->assigned_labels.items[i];
        if (!labelled_statement(body, number_of(label)))
            diag_error(body->sema->diags, label->range, "label %d is not defined", number_of(label));
    }
    for (int i = 0; i < body->assigned_uses.count; i++) {
        const AssignedUse *use = body->assigned_uses.items[i];
        body->position = use->position;
        if (use->choice)
            complete_go_to(body, use);
        else
            *use->format = choose_format(body, use->variable);
    }
}
