/* Links the steps of a body by what they need, and sends each ordered one to the side where it takes least with it. */
#include "ir/passes/vector/phases.h"

#include "ir/analysis/dependence.h"

enum { MOST_ACCESSES = 200 };

static Step *step_around(const Phases *p, const IrOp *op)
{
    return pointer_map_get(&p->step_of, ir_ancestor_in(op, p->loop->regions[0]));
}

Step *step_behind(const Phases *p, const IrValue *value)
{
    return pointer_map_get(&p->step_of, value->kind == VALUE_RESULT ? (const void *)value->op : value);
}

static Step *add_step(Phases *p, const void *key)
{
    Step *step = ARENA_NEW(p->arena, Step);
    pointer_map_put(p->arena, &p->step_of, key, step);
    VECTOR_PUSH(p->arena, &p->steps, step);
    return step;
}

static void link_steps(Phases *p, Step *needed, Step *step)
{
    if (!needed || needed == step || needed->phase == PHASE_SHARED)
        return;
    VECTOR_PUSH(p->arena, &step->links[NEEDS], needed);
    VECTOR_PUSH(p->arena, &needed->links[NEEDED_BY], step);
}

static void tie_steps(Phases *p, Step *first, Step *second)
{
    first->is_ordered = second->is_ordered = true;
    link_steps(p, first, second);
    link_steps(p, second, first);
}

static void tie_ops(const IrOp *first, const IrOp *second, void *phases)
{
    tie_steps(phases, step_around(phases, first), step_around(phases, second));
}

static bool can_be_shared(const Phases *p, const IrOp *op)
{
    if (op->regions[0] || op->results.count != 1 || varies(&p->lanes, ir_result(op)) || op->flags & IR_FLAG(VOLATILE))
        return ir_has_trait(op, IR_ALLOCATES);
    for (int i = 0; i < op->operands.count; i++) {
        const Step *source = step_behind(p, ir_operand(op, i));
        if (source && source->phase != PHASE_SHARED)
            return false;
    }
    return true;
}

/* An address cannot be kept for each lane. */
static bool add_op(Phases *p, IrOp *op)
{
    Step *step = add_step(p, op);
    *step = (Step){op, can_be_shared(p, op) ? PHASE_SHARED : PHASE_LANES, .effects.arena = p->arena};
    if (step->phase == PHASE_SHARED)
        return true;
    for (int i = 0; i < op->results.count; i++)
        if (op->results.items[i]->type.kind >= IR_PTR && !ir_has_trait(op, IR_PURE))
            return false;
    step->is_ordered = !can_run_in_lanes(&p->lanes, op);
    step->cost = cost_in_lanes(&p->lanes, op, p->width);
    effects_add(&step->effects, op);
    return true;
}

static void link_users(Phases *p, const IrValue *value)
{
    Step *source = step_behind(p, value);
    IR_EACH_USE (use, value) {
        Step *user = use->user == p->loop->regions[0]->last
                         ? step_behind(p, ir_loop_carried(p->loop, ir_use_index(use)))
                         : step_around(p, use->user);
        if (user && !ir_has_trait(use->user, IR_DEBUG))
            source->op ? link_steps(p, source, user) : tie_steps(p, source, user);
    }
}

static bool touches_memory(const Step *step)
{
    return step->effects.accesses.count || step->effects.hidden.count || step->effects.does_io;
}

/* What calls do unseen is not known to keep within a trip. */
static void link_by_effects(Phases *p, int later)
{
    Step *second = p->steps.items[later];
    for (int i = 0; i < later && touches_memory(second); i++) {
        Step *first = p->steps.items[i];
        if (!touches_memory(first))
            continue;
        if (!only_accesses_conflict(&first->effects, &second->effects))
            tie_steps(p, first, second);
        else if (effects_conflict(&first->effects, &second->effects))
            link_steps(p, first, second);
    }
}

static bool link_all(Phases *p, const Stage *stage)
{
    int accesses = 0;
    for (int i = 0; i < p->steps.count; i++) {
        const Step *step = p->steps.items[i];
        for (int k = 0; step->op && k < step->op->results.count; k++)
            link_users(p, step->op->results.items[k]);
        if ((accesses += touches_memory(step)) > MOST_ACCESSES)
            return false;
        link_by_effects(p, i);
    }
    for (int i = 0; i < p->loop->results.count; i++)
        link_users(p, ir_loop_carried(p->loop, i));
    return each_carried_pair(stage, tie_ops, p);
}

/* What the steps that are reached from this one would gain in lanes. With a phase, it puts them there. */
static double follow(Phases *p, Step *step, int direction, Phase phase)
{
    if (step->visit == p->visits || step->phase != PHASE_LANES)
        return 0;
    step->visit = p->visits;
    step->phase = phase;
    double gain = step->is_ordered ? 0 : p->width * step->cost.of_trip - step->cost.of_lanes;
    for (int i = 0; i < step->links[direction].count; i++)
        gain += follow(p, step->links[direction].items[i], direction, phase);
    return gain;
}

static double follow_anew(Phases *p, Step *step, int direction, Phase phase)
{
    p->visits++;
    return follow(p, step, direction, phase);
}

bool find_phases(Arena *arena, IrOp *loop, int width, Phases *p)
{
    Stage stage = stage_of(arena, loop);
    if (stage.effects.jumps || stage.effects.may_stop || stage.effects.moves_ownership)
        return false;
    *p = (Phases){arena, loop, find_lanes(arena, loop), .width = width};
    IR_EACH_OP (op, loop->regions[0])
        if (!ir_has_trait(op, IR_DEBUG | IR_TERMINATOR) && !add_op(p, op))
            return false;
    for (int i = 0; i < loop->results.count; i++) {
        if (loop->results.items[i]->type.kind >= IR_PTR)
            return false;
        add_step(p, ir_loop_carried(loop, i))->is_ordered = true;
    }
    if (!link_all(p, &stage))
        return false;
    for (int i = 0; i < p->steps.count; i++) {
        Step *step = p->steps.items[i];
        if (!step->is_ordered || step->phase != PHASE_LANES)
            continue;
        bool goes_first = follow_anew(p, step, NEEDS, PHASE_LANES) < follow_anew(p, step, NEEDED_BY, PHASE_LANES);
        follow_anew(p, step, goes_first ? NEEDS : NEEDED_BY, goes_first ? PHASE_BEFORE : PHASE_AFTER);
    }
    return true;
}
