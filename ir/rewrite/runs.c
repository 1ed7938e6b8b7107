/* Brings the values of a loop's body to the runs that use them. */
#include "ir/rewrite/runs.h"

enum { DEEPEST_RECOMPUTATION = 5 };

Run *begin_run(Runs *runs, IrValue *const *carried, int count)
{
    Run *run = ARENA_NEW(runs->arena, Run);
    *run = (Run){.b = runs->b, .copies.arena = runs->arena};
    IrValue *index;
    run->lanes = begin_lanes(&run->b, &runs->strips, carried, count, &index);
    ir_map(&run->copies, ir_loop_index(runs->loop, 0), index);
    return runs->run = run;
}

void carry_in_run(Runs *runs, IrValue *old, int index)
{
    ir_map(&runs->run->copies, old, ir_loop_carried(runs->run->lanes, index));
    pointer_map_put(runs->arena, &runs->homes, old, runs->run);
}

static Run *open_run(Runs *runs)
{
    return runs->run ?: begin_run(runs, NULL, 0);
}

void close_run(Runs *runs)
{
    if (runs->run)
        ir_end(&runs->run->b, runs->run->lanes, NULL, 0);
    runs->run = NULL;
}

LaneVariable *give_variable(Runs *runs, const IrValue *value)
{
    LaneVariable *variable = ARENA_NEW(runs->arena, LaneVariable);
    *variable = new_lane_variable(&runs->strips, value->type);
    pointer_map_put(runs->arena, &runs->variables, value, variable);
    return variable;
}

static bool is_shared(const Runs *runs, const IrValue *value)
{
    return !ir_is_defined_inside(value, runs->loop) || pointer_map_get(&runs->shared.copies, value);
}

static bool is_cheap_to_recompute(const Runs *runs, const IrValue *value, int depth)
{
    if (is_shared(runs, value) || value == ir_loop_index(runs->loop, 0))
        return true;
    const IrOp *op = depth && ir_is_integer(value->type) ? ir_defined_with(value, IR_PURE) : NULL;
    for (int i = 0; op && i < op->operands.count; i++)
        if (!is_cheap_to_recompute(runs, ir_operand(op, i), depth - 1))
            return false;
    return op && !ir_has_trait(op, IR_MAY_TRAP);
}

static void clone_into_run(Runs *runs, const IrOp *op);

static LaneVariable *variable_of(Runs *runs, IrValue *value)
{
    LaneVariable *variable = pointer_map_get(&runs->variables, value);
    if (variable)
        return variable;
    const Run *home = pointer_map_get(&runs->homes, value);
    IrBuilder at_home = ir_builder_at_end(home->lanes->regions[0]);
    variable = give_variable(runs, value);
    store_lane(&at_home, variable, lane_of(home), ir_mapped(&home->copies, value));
    return variable;
}

IrValue *lane_value(Runs *runs, IrValue *value)
{
    Run *run = open_run(runs);
    if (pointer_map_get(&run->copies.copies, value))
        return ir_mapped(&run->copies, value);
    if (is_shared(runs, value))
        ir_map(&run->copies, value, ir_mapped(&runs->shared, value));
    else if (value->type.kind >= IR_PTR || is_cheap_to_recompute(runs, value, DEEPEST_RECOMPUTATION))
        clone_into_run(runs, value->op);
    else
        ir_map(&run->copies, value, load_lane(&run->b, variable_of(runs, value), lane_of(run)));
    return ir_mapped(&run->copies, value);
}

static void bring_operands(Runs *runs, const IrOp *op, const IrOp *outermost)
{
    for (int i = 0; i < op->operands.count; i++)
        if (!ir_is_defined_inside(ir_operand(op, i), outermost))
            lane_value(runs, ir_operand(op, i));
    for (int i = 0; i < 2 && op->regions[i]; i++)
        IR_EACH_OP (inner, op->regions[i])
            bring_operands(runs, inner, outermost);
}

static void clone_into_run(Runs *runs, const IrOp *op)
{
    Run *run = open_run(runs);
    bring_operands(runs, op, op);
    ir_clone_op(&run->b, op, &run->copies);
}

void copy_into_run(Runs *runs, const IrOp *op)
{
    clone_into_run(runs, op);
    for (int i = 0; i < op->results.count; i++)
        pointer_map_put(runs->arena, &runs->homes, op->results.items[i], runs->run);
}

void share_op(Runs *runs, const IrOp *op)
{
    IrBuilder b = runs->run ? ir_builder_before(runs->run->lanes) : runs->b;
    ir_clone_op(&b, op, &runs->shared);
}
