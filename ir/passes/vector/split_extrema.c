/* split-extrema: MIN and MAX of reals ignore a NaN, which takes three instructions in a row and keeps a reduction from
 * being vectorised. So such a reduction in an innermost loop becomes two that can be: the extremum of the numbers
 * alone, and whether there was any. They are joined with the starting value after the loop.
 * Requires: `do` loops.
 * Preserves: the result, but for the sign of a zero, so it does nothing under strict arithmetic. */
#include "ir/analysis/loops.h"
#include "ir/builder.h"
#include "ir/passes/passes.h"

#include <math.h>

/* The op, if `value` is only passed on and is the extremum of `running` and something else. */
static IrOp *step_of(const IrValue *value, const IrValue *running)
{
    IrOp *step = ir_defined_by(value, OP_MIN) ? value->op : ir_defined_by(value, OP_MAX);
    if (!step || !ir_has_one_use(value) || (step->flags & IR_FLAG(NO_NAN)))
        return NULL;
    return (ir_operand(step, 0) == running) != (ir_operand(step, 1) == running) ? step : NULL;
}

static IrValue *candidate_of(const IrOp *step, const IrValue *running)
{
    return ir_operand(step, ir_operand(step, 0) == running);
}

static IrValue *worst_for(const IrOp *step)
{
    return ir_real(ir_module_of(step), ir_result(step)->type, step->opcode == OP_MAX ? -INFINITY : INFINITY);
}

/* Takes a masked step, `if (mask) running = max(running, x)`, out of its branch, and returns the mask; or NULL. Where
 * that is false the candidate is an infinity, since comparing a NaN would signal. The step must then be split. */
static IrValue *unmask(IrValue *next, IrValue *running)
{
    IrOp *branch = ir_defined_by(next, OP_IF);
    if (!branch || !ir_has_one_use(next) || !running->uses || !running->uses->next || running->uses->next->next)
        return NULL;
    IrOp *taken = branch->regions[0]->last, *skipped = branch->regions[1]->last;
    IrOp *step = step_of(ir_operand(taken, next->index), running);
    if (!step || ir_operand(skipped, next->index) != running)
        return NULL;
    ir_set_operand(taken, next->index, candidate_of(step, running));
    ir_set_operand(skipped, next->index, worst_for(step));
    ir_move_op(step, branch->region, branch->next);
    ir_replace_uses(next, ir_result(step));
    ir_set_operand(step, 0, running);
    ir_set_operand(step, 1, next);
    return ir_operand(branch, 0);
}

static void split(IrOp *loop, int index, IrOp *step, IrValue *mask)
{
    IrRegion *body = loop->regions[0];
    IrValue *running = ir_loop_carried(loop, index), *candidate = candidate_of(step, running);
    bool is_max = step->opcode == OP_MAX;
    IrBuilder b = ir_builder_before(step);
    IrValue *worst = worst_for(step);
    IrValue *start = ir_loop_initial(loop, index);
    ir_set_initial(loop, index, worst);

    IrValue *number = ir_select(&b, ir_binary(&b, is_max ? OP_GT : OP_LT, candidate, worst), candidate, worst);
    ir_set_operand(step, 0, running);
    ir_set_operand(step, 1, number);
    step->flags |= IR_FLAG(NO_NAN);

    /* A mask as wide as the numbers is what a vector comparison gives. */
    IrType mask_type = ir_integer_type(ir_type_size(running->type));
    IrValue *none = ir_integer(b.module, mask_type, 0);
    IrValue *is_number = ir_binary(&b, is_max ? OP_GE : OP_LE, candidate, worst);
    IrValue *found = ir_select(&b, is_number, ir_integer(b.module, mask_type, -1), none);
    if (mask) /* by 1, not all ones: LLVM would make a form of that which it cannot vectorise */
        found = ir_binary(&b, OP_AND, found, ir_convert(&b, mask, mask_type, 0));
    ir_add_operand(loop, none);
    ir_add_operand(body->last, ir_binary(&b, OP_OR, ir_add_argument(body, mask_type), found));
    IrValue *any = ir_add_result(loop, mask_type), *extremum = loop->results.items[index];

    b = ir_builder_after(loop);
    IrValue *has_number = ir_binary(&b, OP_NE, any, none);
    IrOp *join = ir_build(&b, step->opcode, IR_VALUES(start, start));
    IrOp *choice = ir_build(&b, OP_SELECT, IR_VALUES(has_number, ir_add_result(join, running->type), start));
    ir_replace_uses(extremum, ir_add_result(choice, running->type));
    ir_set_operand(join, 1, extremum);
}

static void split_in_loop(IrOp *loop)
{
    const IrOp *yield = loop->regions[0]->last;
    for (int i = loop->results.count - 1; i >= 0; i--) {
        IrValue *running = ir_loop_carried(loop, i);
        if (!ir_is_real(running->type) || ir_is_wide(running->type))
            continue;
        IrValue *mask = unmask(ir_operand(yield, i), running);
        IrOp *step = step_of(ir_operand(yield, i), running);
        if (step && ir_has_one_use(running))
            split(loop, i, step, mask);
    }
}

void run_split_extrema(IrModule *module, const IrPassOptions *options)
{
    if (options->optimization_level < 2 || options->strict_floating_point || options->traps)
        return;
    for (int i = 0; i < module->functions.count; i++) {
        const IrRegion *body = module->functions.items[i]->body;
        if (!body)
            continue;
        IR_EACH_NESTED_OP (op, body)
            if (op->opcode == OP_DO && !(op->flags & IR_FLAG(COLD)) && op->results.count &&
                !contains_any(op, IR_LOOP | IR_JUMPS))
                split_in_loop(op);
    }
}
