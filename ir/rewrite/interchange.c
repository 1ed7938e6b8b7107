/* The inner loops, and the branches that go the same way for the whole strip, stay as they are; each run of ops between
 * them becomes a loop over the strip's lanes. What they carry, and what passes from one run to the next, is kept for
 * each lane. */
#include "ir/rewrite/interchange.h"

#include "ir/analysis/dependence.h"
#include "ir/rewrite/runs.h"

enum { LARGEST_BODY = 1500, MOST_LANE_VARIABLES = 24 };

/* ---- What is the same in every lane */

typedef struct {
    Arena *arena;
    IrOp *loop;
    Effects effects;
    PointerMap uniform; /* values inside the loop; and ops that run once for a strip, with or without regions */
    IrOp *last_shared;  /* the last op of the body itself that has regions and runs once */
    int variables;
    InterchangeGain *gain_of;
    int gain;
    bool is_possible;
} Plan;

static bool is_uniform(const Plan *plan, const IrValue *value)
{
    return !ir_is_defined_inside(value, plan->loop) || pointer_map_get(&plan->uniform, value);
}

/* Only numbers are kept for each lane. */
static bool is_number(const IrValue *value)
{
    return value->type.kind < IR_PTR;
}

static bool runs_once(const Plan *plan, const IrOp *op)
{
    return pointer_map_get(&plan->uniform, op);
}

static void mark_uniform(Plan *plan, void *value_or_op)
{
    pointer_map_put(plan->arena, &plan->uniform, value_or_op, value_or_op);
}

/* An inner loop that is better as it is stays whole, in each lane. */
static bool can_run_once(const Plan *plan, const IrOp *op)
{
    int deciding = op->opcode == OP_DO ? 2 : op->operands.count;
    for (int i = 0; i < deciding; i++)
        if (!is_uniform(plan, ir_operand(op, i)))
            return false;
    if (op->opcode == OP_LOAD)
        return !effects_may_write(&plan->effects, loaded_location(op));
    if (op->opcode == OP_IF)
        return ir_parent(op) != plan->loop || contains_any(op, IR_LOOP);
    if (op->opcode == OP_DO)
        return !is_innermost_loop(op) || plan->gain_of(plan->loop, op) >= 0;
    return ir_has_trait(op, IR_PURE | IR_DEBUG);
}

static void plan_region(Plan *plan, IrRegion *region)
{
    IR_EACH_OP (op, region) {
        if (ir_has_trait(op, IR_TERMINATOR))
            continue;
        if (!can_run_once(plan, op)) {
            for (int i = 0; i < op->results.count; i++)
                plan->is_possible &= is_number(op->results.items[i]) || ir_has_trait(op, IR_PURE);
            continue;
        }
        mark_uniform(plan, op);
        for (int i = 0; i < op->results.count; i++) {
            if (op->regions[0])
                plan->is_possible &= is_number(op->results.items[i]) && ++plan->variables <= MOST_LANE_VARIABLES;
            else
                mark_uniform(plan, op->results.items[i]);
        }
        if (op->opcode == OP_DO)
            mark_uniform(plan, ir_loop_index(op, 0));
        if (op->opcode == OP_DO && is_innermost_loop(op))
            plan->gain += plan->gain_of(plan->loop, op);
        for (int i = 0; i < 2 && op->regions[i]; i++)
            plan_region(plan, op->regions[i]);
        if (op->regions[0] && ir_parent(op) == plan->loop)
            plan->last_shared = op;
    }
}

/* ---- The new nest */

/* Gives the results of `owner` the operands of `source`, from `first` on. All are read before any is written. */
static void assign_results(Runs *runs, const IrOp *owner, const IrOp *source, int first)
{
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < owner->results.count; i++) {
            const LaneVariable *variable = pointer_map_get(&runs->variables, owner->results.items[i]);
            if (pointer_map_get(&runs->variables, ir_operand(source, first + i)) == variable)
                continue;
            IrValue *value = lane_value(runs, ir_operand(source, first + i));
            if (pass)
                store_lane(&runs->run->b, variable, lane_of(runs->run), value);
        }
    }
}

static void emit_op(const Plan *plan, Runs *runs, const IrOp *op);

/* What a loop yields can go straight to its variable from a branch that ends its body. */
static const IrValue *overwritten_by(const IrOp *branch, int result)
{
    const IrOp *loop = ir_parent(branch);
    const IrUse *use = branch->results.items[result]->uses;
    bool is_yielded =
        branch->opcode == OP_IF && loop->opcode == OP_DO && branch->next == branch->region->last && use && !use->next;
    for (int i = 0; is_yielded && i < loop->results.count; i++)
        is_yielded = ir_defined_by(ir_operand(branch->next, i), OP_IF) == branch;
    return is_yielded ? ir_loop_carried(loop, ir_use_index(use)) : NULL;
}

static void emit_shared(const Plan *plan, Runs *runs, const IrOp *op)
{
    for (int i = 0; i < op->results.count; i++) {
        const IrValue *old = overwritten_by(op, i);
        LaneVariable *variable = old ? pointer_map_get(&runs->variables, old) : NULL;
        if (variable)
            pointer_map_put(runs->arena, &runs->variables, op->results.items[i], variable);
        else
            variable = give_variable(runs, op->results.items[i]);
        if (op->opcode == OP_DO)
            pointer_map_put(runs->arena, &runs->variables, ir_loop_carried(op, i), variable);
    }
    if (op->opcode == OP_DO)
        assign_results(runs, op, op, 2);
    close_run(runs);
    IrValue *first = ir_mapped(&runs->shared, ir_operand(op, 0));
    IrOp *copy = op->opcode == OP_IF
                     ? ir_begin_if(&runs->b, first)
                     : ir_begin_do(&runs->b, first, ir_mapped(&runs->shared, ir_operand(op, 1)), NULL, 0);
    if (op->opcode == OP_DO)
        ir_map(&runs->shared, ir_loop_index(op, 0), ir_loop_index(copy, 0));
    for (int i = 0; i < 2 && op->regions[i]; i++) {
        if (i)
            ir_else(&runs->b, copy, NULL, 0);
        for (const IrOp *inner = op->regions[i]->first; inner->next; inner = inner->next)
            emit_op(plan, runs, inner);
        assign_results(runs, op, op->regions[i]->last, 0);
        close_run(runs);
    }
    ir_end(&runs->b, copy, NULL, 0);
}

static void emit_op(const Plan *plan, Runs *runs, const IrOp *op)
{
    if (!runs_once(plan, op))
        copy_into_run(runs, op);
    else if (op->regions[0])
        emit_shared(plan, runs, op);
    else
        share_op(runs, op);
}

/* The loop's own reductions are carried by the last loop over the lanes, which meets the elements in their order. */
static void emit_strips(const Plan *plan, int64_t width)
{
    IrOp *loop = plan->loop;
    IrValueList carried = first_carried(plan->arena, loop);
    Runs runs = {plan->arena, loop, .b = ir_builder_before(loop), .shared.arena = plan->arena};
    runs.strips = begin_strips(&runs.b, loop, width, carried.items, carried.count);
    runs.strips.loop->flags = IR_FLAG(INDEPENDENT);
    const IrOp *op = loop->regions[0]->first;
    for (; op != plan->last_shared->next; op = op->next)
        emit_op(plan, &runs, op);
    Run *last = begin_run(&runs, ir_all_carried(runs.strips.loop).items, carried.count);
    for (int i = 0; i < carried.count; i++)
        carry_in_run(&runs, ir_loop_carried(loop, i), i);
    for (; op->next; op = op->next)
        emit_op(plan, &runs, op);
    for (int i = 0; i < carried.count; i++)
        carried.items[i] = lane_value(&runs, ir_operand(op, i));
    ir_end(&last->b, last->lanes, carried.items, carried.count);
    ir_end(&runs.b, runs.strips.loop, last->lanes->results.items, carried.count);
    ir_replace_op(loop, runs.strips.loop->results.items);
}

bool interchange_loop(Arena *scratch, IrOp *loop, int64_t width, InterchangeGain *gain_of)
{
    if (is_innermost_loop(loop) || contains_any(loop, IR_CALLS | IR_JUMPS | IR_ALLOCATES | IR_FREES) ||
        op_count(loop) > LARGEST_BODY)
        return false;
    Plan plan = {scratch, loop, effects_of(scratch, loop), .gain_of = gain_of, .is_possible = true};
    plan_region(&plan, loop->regions[0]);
    if (!plan.is_possible || plan.gain <= 0 || plan.effects.does_io || !carries_only_after(loop, plan.last_shared) ||
        !is_independent(scratch, loop))
        return false;
    emit_strips(&plan, width);
    return true;
}
