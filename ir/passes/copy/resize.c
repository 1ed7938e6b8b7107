/* The resize rung. An allocatable that is rebuilt from itself keeps its storage, which grows before the loops or
 * shrinks after them. One that is not read is released as soon as its successor is known. */
#include "ir/passes/copy/emit.h"

static bool keeps_extents(const Statement *statement, const IrOp *fit, int count)
{
    IrShape shape = ir_requested_shape(fit);
    for (int d = 0; d < count; d++)
        if (!affine_proves(statement->first, statement->old_extents[d], OP_EQ, shape.extents[d]))
            return false;
    return true;
}

bool keeps_shape(const Statement *statement, const IrOp *fit)
{
    return keeps_extents(statement, fit, ir_result(fit)->type.rank);
}

/* Could an op from `first` up to `end` touch the old array, or leave before the release? */
static bool is_needed_between(Arena *arena, IrOp *first, const IrOp *end, IrValue *old)
{
    Effects effects = {.arena = arena};
    for (IrOp *op = first; op != end; op = op->next)
        effects_add(&effects, op);
    return effects.jumps || effects_may_read(&effects, whole_location(old)) || has_side_effects(&effects);
}

void release_early(const Statement *statement)
{
    IrOp *release = statement->release;
    IrOp *fit = release ? statement->target->op : NULL;
    if (release && fit->next != release && !is_needed_between(statement->arena, fit->next, release, ir_operand(fit, 0)))
        ir_move_op(release, fit->region, fit->next);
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

static IrValue *resize_if(IrBuilder *b, IrValue *condition, IrValue *ref, const IrOp *fit)
{
    IrShape shape = ir_requested_shape(fit);
    IrOp *branch = ir_begin_if(b, condition);
    ir_else(b, branch, IR_VALUES(ir_resize(b, ref, &shape, fit->flags, fit->name)));
    ir_end(b, branch, IR_VALUES(ref));
    return ir_result(branch);
}

/* Empty arrays may differ in any extent. */
static IrValue *differs_in_shape(IrBuilder *b, IrValue *ref, const IrShape *shape)
{
    IrValue *differs = ir_bool(b, false);
    for (int d = 0; d < shape->rank; d++)
        differs = ir_binary(b, OP_OR, differs, ir_binary(b, OP_NE, ir_ref_extent(b, ref, d), shape->extents[d]));
    return differs;
}

void emit_resized(Emitter *emitter, const Plan *plan)
{
    IrBuilder *b = &emitter->b;
    const Statement *statement = emitter->statement;
    IrOp *fit = statement->target->op;
    IrValue *old = ir_operand(fit, 0);
    IrShape shape = ir_requested_shape(fit);
    IrValue *grows = ir_binary(b, OP_GT, shape.extents[shape.rank - 1], statement->old_extents[shape.rank - 1]);
    IrValue *roomy = resize_if(b, ir_binary(b, OP_OR, grows, ir_is_null(b, old)), old, fit);
    ir_map(&emitter->mapping, old, roomy);
    ir_map(&emitter->mapping, statement->target, roomy);
    emit_plan(emitter, plan);
    IrValue *resized = resize_if(b, differs_in_shape(b, roomy, &shape), roomy, fit);
    ir_erase_op(statement->release);
    /* The statement's own loads precede the new ref, and are about to be erased. Later ones must see the new ref. */
    IR_EACH_USE (use, statement->target)
        if (use->user->opcode == OP_ARRAY_LOAD && !ir_is_available_at(resized, use->user))
            ir_set_operand(use->user, 0, old);
    ir_replace_uses(statement->target, resized);
}
