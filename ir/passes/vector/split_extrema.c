/* split-extrema: MIN and MAX of reals ignore a NaN, which takes three instructions in a row and keeps a reduction from
 * being vectorised. So such a reduction in an innermost loop becomes two that can be: the extremum of the numbers
 * alone, and whether there was any. They are joined with the starting value after the loop.
 * Preserves: the result, but for the sign of a zero, so it does nothing under strict arithmetic. */
#include "ir/passes/vector/sinking.h"
#include "ir/rewrite/loop_pass.h"

#include <math.h>

/* Takes the step's candidate into `best`, which is a number, and returns whether it was one too. Only a trip's last
 * step stays. Where a guard is false the candidate is an infinity, since comparing a NaN would signal. */
static IrValue *split_step(ReductionStep step, IrValue *worst, IrValue **best, bool is_last)
{
    if (step.guard)
        sink_step(step, worst);
    IrBuilder b = ir_builder_before(step.op);
    IrValue *running = ir_operand(step.op, step.side), *candidate = ir_operand(step.op, !step.side);
    bool is_max = step.op->opcode == OP_MAX;
    IrValue *is_number = ir_binary(&b, is_max ? OP_GE : OP_LE, candidate, worst);
    if (step.guard)
        is_number = ir_binary(&b, OP_AND, is_number, ir_operand(step.guard, 0));
    *best = ir_select(&b, ir_binary(&b, is_max ? OP_GT : OP_LT, candidate, *best), candidate, *best);
    ir_set_operand(step.op, 0, running);
    ir_set_operand(step.op, 1, *best);
    step.op->flags |= IR_FLAG(NO_NAN);
    if (!is_last)
        ir_replace_op(step.op, &running);
    return is_number;
}

static void split(IrOp *loop, int index, const Reduction *reduction)
{
    IrBuilder b = ir_builder_at_end(loop->regions[0]);
    IrValue *start = ir_loop_initial(loop, index), *extremum = loop->results.items[index], *found = ir_bool(&b, false);
    IrValue *worst = ir_real(b.module, start->type, reduction->opcode == OP_MAX ? -INFINITY : INFINITY);
    IrValue *best = worst;
    for (int i = 0, last = reduction->steps.count - 1; i <= last; i++)
        found = ir_binary(&b, OP_OR, found, split_step(reduction->steps.items[i], worst, &best, i == last));
    if (start->kind == VALUE_REAL && !isnan(start->real)) /* then there is always a number */
        return;
    ir_set_initial(loop, index, worst);
    /* A mask as wide as the numbers is what a vector comparison gives. Adding is cheaper, if it cannot overflow. */
    IrValue *none = ir_integer(b.module, ir_integer_type(ir_type_size(start->type)), 0);
    IrValue *so_far = ir_add_argument(loop->regions[0], none->type);
    ir_add_operand(loop, none);
    ir_add_operand(loop->regions[0]->last, ir_binary(&b, none->type.kind == IR_I64 ? OP_ADD : OP_OR, so_far,
                                                     ir_convert(&b, found, none->type, 0)));

    b = ir_builder_after(loop);
    IrValue *has_number = ir_binary(&b, OP_NE, ir_add_result(loop, none->type), none);
    IrOp *join = ir_build(&b, reduction->opcode, IR_VALUES(start, start));
    IrOp *choice = ir_build(&b, OP_SELECT, IR_VALUES(has_number, ir_add_result(join, start->type), start));
    ir_replace_uses(extremum, ir_add_result(choice, start->type));
    ir_set_operand(join, 1, extremum);
}

bool split_extrema(Arena *scratch, IrOp *loop)
{
    for (int i = loop->results.count - 1; i >= 0; i--) {
        IrType type = loop->results.items[i]->type;
        if (!ir_is_real(type) || ir_is_wide(type) || contains_any(loop, IR_LOOP | IR_JUMPS))
            continue;
        Reduction reduction = find_reduction(scratch, loop, i);
        if ((reduction.opcode == OP_MIN || reduction.opcode == OP_MAX) && reduction.is_straight &&
            !(reduction.steps.items[0].op->flags & IR_FLAG(NO_NAN)))
            split(loop, i, &reduction);
    }
    return false; /* there is nothing to simplify */
}
