/* The resize rung: when an allocatable that is rebuilt from itself can keep its storage. */
#include "ir/analysis/bounds.h"
#include "ir/passes/copy/plan/plan.h"

static bool keeps_extents(const Statement *statement, const IrOp *fit, int count)
{
    IrShape shape = ir_requested_shape(fit);
    for (int d = 0; d < count; d++)
        if (!proves(statement->first, statement->old_extents[d], OP_EQ, shape.extents[d]))
            return false;
    return true;
}

bool keeps_shape(const Statement *statement, const IrOp *fit)
{
    return keeps_extents(statement, fit, ir_result(fit)->type.rank);
}

bool is_needed_between(Arena *arena, IrOp *first, const IrOp *end, IrValue *old)
{
    Effects effects = {.arena = arena};
    for (IrOp *op = first; op != end; op = op->next)
        effects_add(&effects, op);
    return effects.jumps || effects_may_read(&effects, whole_location(old)) || has_side_effects(&effects);
}

/* Inside the statement, the old ref will stand for the resized one, whose bounds differ. */
static bool is_only_subscripted(const Statement *statement, IrValue *old)
{
    IR_EACH_USE (use, old) {
        const IrOp *user = ir_ancestor_in(use->user, statement->merge->region);
        if (user && !ir_op_precedes(user, statement->first) && ir_op_precedes(user, statement->merge) &&
            use->user->opcode != OP_ELEMENT)
            return false;
    }
    return true;
}

/* Once the storage has moved, only reads that the rewrite can send after it may remain. */
static bool reads_only_by_position(const Statement *statement, IrValue *old)
{
    bool is_read = false;
    for (int i = 0; i < statement->reads.count; i++) {
        const Access *read = statement->reads.items[i];
        if (!may_alias(read->location, whole_location(old)))
            continue;
        if (read->ref != old || !element_op(read) || is_invariant(statement, ir_result(element_op(read))))
            return false;
        is_read = true;
    }
    for (int i = 0; i < statement->hidden_calls.count; i++)
        if (call_may_reach(statement->hidden_calls.items[i], whole_location(old), false))
            return false;
    return is_read;
}

static bool is_used_only_by_statement(const Statement *statement)
{
    IR_EACH_USE (use, statement->target) {
        const IrOp *user = ir_ancestor_in(use->user, statement->merge->region);
        if (use->user->opcode != OP_ARRAY_LOAD && ir_op_precedes(user, statement->merge))
            return false;
    }
    return true;
}

static bool needs_no_temporary(const Plan *plan)
{
    if (!plan->guard)
        return plan->rung != RUNG_TEMPORARY;
    return plan->guard->kind == GUARD_FORMULA && needs_no_temporary(plan->guard->if_true) &&
           needs_no_temporary(plan->guard->if_false);
}

bool may_resize(const Analysis *analysis, const Plan *plan)
{
    const Statement *statement = analysis->statement;
    const IrOp *release = statement->release;
    if (!release || statement->has_side_effects || !needs_no_temporary(plan))
        return false;
    const IrOp *fit = statement->target->op;
    IrValue *old = ir_operand(fit, 0);
    int rank = old->type.rank;
    return rank > 0 && ir_is_integer_constant(ir_operand(fit, 1), old->type.element_size) &&
           reads_only_by_position(statement, old) && is_only_subscripted(statement, old) &&
           is_used_only_by_statement(statement) &&
           !is_needed_between(statement->arena, statement->merge, release, old) &&
           keeps_extents(statement, fit, rank - 1) && !keeps_shape(statement, fit);
}
