/* The resize rung. An allocatable that is rebuilt from itself keeps its storage, which grows before the loops or
 * shrinks after them. One that is not read is released as soon as its successor is known. */
#include "ir/passes/copy/emit/emit.h"

void release_early(const Statement *statement)
{
    IrOp *release = statement->release;
    IrOp *fit = release ? statement->target->op : NULL;
    if (release && fit->next != release && !is_needed_between(statement->arena, fit->next, release, ir_operand(fit, 0)))
        ir_move_op(release, fit->region, fit->next);
}

static IrValue *resize_if(IrBuilder *b, IrValue *condition, IrValue *ref, const IrOp *fit)
{
    IrShape shape = ir_requested_shape(fit);
    IrOp *branch = ir_begin_if(b, condition);
    ir_else(b, branch, IR_VALUES(ir_resize(b, ref, &shape, fit->flags, fit->name)));
    ir_end(b, branch, IR_VALUES(ref));
    return ir_result(branch);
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
    /* Empty arrays may differ in any extent. */
    IrValue *resized = resize_if(b, ir_extents_differ(b, roomy, &shape), roomy, fit);
    ir_erase_op(statement->release);
    /* The statement's own loads precede the new ref, and are about to be erased. Later ones must see the new ref. */
    IR_EACH_USE (use, statement->target)
        if (use->user->opcode == OP_ARRAY_LOAD && !ir_is_available_at(resized, use->user))
            ir_set_operand(use->user, 0, old);
    ir_replace_uses(statement->target, resized);
}
