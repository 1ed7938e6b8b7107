/* Alternate returns (F2018 15.6.2.7). As in gfortran, the subroutine returns an int that counts among the labels. */
#include "frontend/semantics/statements/statements.h"

static Symbol *new_return_index(Sema *sema, SourceRange range)
{
    Symbol *index = symbol_new(sema, SYMBOL_VARIABLE, (SyntaxName){"the alternate return", range});
    index->attributes = ATTR_RESULT;
    index->type = intrinsic_type(TYPE_INTEGER, sizeof(int32_t));
    return index;
}

void declare_alternate_returns(Sema *sema, Procedure *subroutine, int count)
{
    subroutine->alternate_returns = count;
    if (!count)
        return;
    subroutine->return_index = new_return_index(sema, subroutine->range);
    scope_add(sema, subroutine->return_index);
}

void set_return_index(Body *body, Expr *value)
{
    Sema *sema = body->sema;
    Symbol *index = sema->scope->procedure->return_index;
    if (!index || is_invalid(value))
        return;
    Stmt *stmt = add_statement(body, STMT_ASSIGN, value->range);
    stmt->assign.target = make_variable(sema, index, value->range);
    stmt->assign.value = convert_for_assignment(sema, value, index->type);
}

void check_alternate_return(Body *body, const SyntaxExpr *syntax)
{
    const Procedure *procedure = body->sema->scope->procedure;
    if (procedure->result || procedure->kind == PROCEDURE_MAIN)
        diag_error(body->sema->diags, syntax->range, "only a subroutine has alternate returns");
    set_return_index(body, check_scalar(body->sema, syntax, TYPE_INTEGER, "an alternate return"));
}

void check_label_count(Sema *sema, const Expr *call, int count)
{
    const Procedure *callee = call->kind == EXPR_CALL ? call->call.callee->type.interface : NULL;
    int expected = callee ? callee->alternate_returns : 0;
    if (!is_invalid(call) && (!callee || callee->has_explicit_interface) && count != expected)
        diag_error(sema->diags, call->range, "the subroutine has %d alternate returns, but is given %d labels",
                   expected, count);
}

Expr *check_branching_call(Sema *sema, const SyntaxStmt *syntax)
{
    Expr *call = check_subroutine_call(sema, syntax->jump.selector);
    check_label_count(sema, call, syntax->jump.labels.count);
    if (call->kind != EXPR_CALL)
        return call;
    if (call->rank > 0)
        return expr_error(sema, call->range, "an elemental call cannot have alternate returns");
    Expr *callee = call->call.callee;
    Procedure *interface = callee->type.interface;
    if (!interface->return_index) {
        interface = callee->type.interface = arena_copy(sema->arena, interface, sizeof *interface);
        interface->return_index = new_return_index(sema, call->range);
    }
    Expr *index = copy_expr(sema, call);
    index->type = interface->return_index->type;
    return index;
}
