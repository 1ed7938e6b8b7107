/* Cuts the body of a time loop into phases, and finds the branches that must end a pass. */
#include "ir/analysis/loops.h"
#include "ir/analysis/time/survey.h"

enum { LARGEST_TIME_LOOP = 4000, MOST_PHASES = 40, MOST_ATTEMPTS = 6 };

static bool is_excluded(const TimeLoop *t, const void *op_or_region)
{
    return pointer_map_get(&t->excluded, op_or_region);
}

void exclude(TimeLoop *t, const IrOp *op, const char *why)
{
    bool is_at_top = ir_parent(op) == t->loop;
    if (why && !t->is_prevented && (is_at_top || !t->obstacle)) {
        t->obstacle = op;
        t->why = why;
    }
    t->is_prevented |= is_at_top;
    t->is_outdated = true;
    pointer_map_put(t->arena, &t->excluded, is_at_top ? (const void *)op : op->region, t);
    const IrOp *branch = ir_parent(op);
    if (!is_at_top && is_excluded(t, branch->regions[0]) && is_excluded(t, branch->regions[1]))
        exclude(t, branch, why);
}

bool is_idle(const IrOp *op)
{
    if (op->opcode == OP_RELEASE)
        return ir_defined_by(ir_operand(op, 1), OP_FIT) && ir_operand(ir_operand(op, 1)->op, 0) == ir_operand(op, 0);
    if (op->opcode != OP_DESCRIPTOR_STORE)
        return op->opcode == OP_FIT;
    const IrOp *fit = ir_defined_by(ir_operand(op, 0), OP_FIT);
    const IrOp *load = fit ? ir_defined_by(ir_operand(fit, 0), OP_DESCRIPTOR_LOAD) : NULL;
    return load && ir_operand(load, 0) == ir_operand(op, 1);
}

/* NULL if it may be run out of order. */
static const char *why_fixed(const IrOp *op, const Effects *effects)
{
    if (effects->does_io || writes_hidden(effects))
        return "does input or output, or calls a procedure that was not inlined";
    if (effects->may_stop || effects->jumps || ir_has_trait(op, IR_JUMPS))
        return "may leave the loop or stop the program";
    if (effects->moves_ownership || ir_has_trait(op, IR_ALLOCATES | IR_FREES))
        return "allocates, frees or moves storage";
    return op->flags & IR_FLAG(CHUNKS) ? "is shared out among threads" : NULL;
}

static const IrFlags thin_buffer = IR_FLAG(CONTRACTED) | IR_FLAG(SLICE);

static bool is_work_array(const TimeLoop *t, const IrOp *op)
{
    return op->opcode == OP_BUFFER_ALLOC && !(op->flags & thin_buffer) && ir_parent(op) == t->loop &&
           !ir_has_operand_inside(op, t->loop);
}

static bool is_window(const IrOp *op)
{
    return op->opcode == OP_BUFFER_ALLOC && op->flags & thin_buffer &&
           ir_result(op)->type.element_size != IR_DYNAMIC_SIZE;
}

static void exclude_fixed_ops(TimeLoop *t, const IrRegion *region)
{
    IR_EACH_OP (op, region) {
        if (op->opcode == OP_IF) {
            if (op->flags & (IR_FLAG(COLD) | IR_FLAG(CHUNKS)))
                exclude(t, op->regions[0]->last, NULL);
            for (int i = 0; i < 2; i++)
                if (!is_excluded(t, op->regions[i]))
                    exclude_fixed_ops(t, op->regions[i]);
        } else if (!ir_has_trait(op, IR_PURE | IR_DEBUG | IR_TERMINATOR) && !is_idle(op) && !is_window(op) &&
                   !is_work_array(t, op)) {
            Effects effects = effects_of(t->arena, op);
            const char *why = why_fixed(op, &effects);
            if (why)
                exclude(t, op, why);
        }
    }
}

static void add_effects(const TimeLoop *t, const IrRegion *region, Effects *effects)
{
    IR_EACH_OP (op, region) {
        if (is_excluded(t, op) || is_idle(op))
            continue;
        if (op->opcode != OP_IF)
            effects_add(effects, op);
        for (int i = 0; op->opcode == OP_IF && i < 2; i++)
            if (!is_excluded(t, op->regions[i]))
                add_effects(t, op->regions[i], effects);
    }
}

static bool needs_a_phase(const TimeLoop *t, IrOp *op, const Effects *all)
{
    if (op->opcode == OP_CALL && op->callee->flags & IR_FLAG(ISOLATED))
        return effects_of(t->arena, op).accesses.count;
    if (op->regions[0] || ir_has_trait(op, IR_CALLS | IR_WRITES))
        return true;
    Effects own = ir_has_trait(op, IR_READS) ? effects_of(t->arena, op) : (Effects){0};
    for (int i = 0; i < own.accesses.count; i++)
        if (effects_may_write(all, own.accesses.items[i].location))
            return true;
    return false;
}

static bool may_end_a_pass(const TimeLoop *t, const IrOp *op)
{
    for (int i = 0; op->opcode == OP_IF && i < 2; i++) {
        if (is_excluded(t, op->regions[i]))
            return true;
        IR_EACH_OP (inner, op->regions[i])
            if (may_end_a_pass(t, inner))
                return true;
    }
    return false;
}

/* Whatever uses a result joins the phase too. Returns the last that has. */
static const IrOp *join_phase(TimeLoop *t, Phase *phase, IrOp *op, const IrOp *last)
{
    VECTOR_PUSH(t->arena, &phase->ops, op);
    pointer_map_put(t->arena, &t->phase_of, op, phase);
    effects_add(&phase->effects, op);
    if (why_fixed(op, &phase->effects) || may_end_a_pass(t, op) || ir_has_trait(op, IR_TERMINATOR))
        exclude(t, phase->ops.items[0], "gives a value that the rest of the loop waits for");
    last = last && ir_op_precedes(op, last) ? last : op;
    for (int i = 0; i < op->results.count; i++) {
        IR_EACH_USE (use, op->results.items[i]) {
            const IrOp *user = ir_ancestor_in(use->user, op->region);
            pointer_map_put(t->arena, &t->phase_of, user, phase);
            last = ir_op_precedes(last, user) ? user : last;
        }
    }
    return last;
}

static void find_phases(TimeLoop *t, const IrRegion *region, const Effects *all)
{
    Phase *phase = NULL;
    const IrOp *last = NULL;
    IR_EACH_OP (op, region) {
        bool joins = pointer_map_get(&t->phase_of, op) ||
                     (op->opcode == OP_IF ? phase != NULL : !is_idle(op) && needs_a_phase(t, op, all));
        if (!joins || is_excluded(t, op)) {
            if (op->opcode == OP_BUFFER_ALLOC)
                VECTOR_PUSH(t->arena, is_window(op) ? &t->windows : &t->work_arrays, op);
            for (int i = 0; op->opcode == OP_IF && i < 2; i++)
                if (!is_excluded(t, op->regions[i]))
                    find_phases(t, op->regions[i], all);
        } else {
            if (!phase) {
                phase = ARENA_NEW(t->arena, Phase);
                phase->effects.arena = t->arena;
                VECTOR_PUSH(t->arena, &t->phases, phase);
            }
            last = join_phase(t, phase, op, last);
        }
        phase = op == last ? NULL : phase;
    }
}

static bool survey_phases(TimeLoop *t)
{
    *t = (TimeLoop){t->arena,
                    t->loop,
                    t->excluded,
                    t->obstacle,
                    t->why,
                    t->is_prevented,
                    .has_seam = t->has_seam,
                    .may_be_periodic = t->may_be_periodic};
    Effects all = {.arena = t->arena};
    add_effects(t, t->loop->regions[0], &all);
    find_phases(t, t->loop->regions[0], &all);
    if (t->phases.count > MOST_PHASES)
        return false;
    for (int i = 0; i < t->phases.count; i++)
        separate_chosen_loads(&t->phases.items[i]->effects);
    find_fields(t);
    if (!find_touches(t) || !t->has_stencil)
        return false;
    if (t->has_seam && !t->is_outdated)
        find_stages(t);
    return true;
}

static bool survey_until_settled(TimeLoop *t)
{
    exclude_fixed_ops(t, t->loop->regions[0]);
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        if (!survey_phases(t)) {
            t->has_stencil = attempt > 0;
            return false;
        }
        if (t->is_prevented || !t->is_outdated)
            return !t->is_prevented;
    }
    return false;
}

bool survey_time_loop(TimeLoop *t)
{
    if (is_innermost_loop(t->loop) || op_count(t->loop) > LARGEST_TIME_LOOP)
        return false;
    bool is_possible = survey_until_settled(t);
    if (!t->may_be_periodic)
        return is_possible;
    TimeLoop periodic = {.arena = t->arena, .loop = t->loop, .has_seam = true};
    bool is_possible_with_seam = survey_until_settled(&periodic);
    bool is_better =
        is_possible ? is_possible_with_seam && periodic.phases.count > t->phases.count : periodic.has_stencil;
    if (is_better)
        *t = periodic;
    return is_better ? is_possible_with_seam : is_possible;
}
