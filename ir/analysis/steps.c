/* Splits a position into a start and a count of steps, and compares the parts. */
#include "ir/analysis/steps.h"

#include "ir/analysis/bounds.h"
#include "ir/analysis/positions.h"

/* start + factor * count * step */
typedef struct {
    LinearForm start;
    int64_t factor;
    IrValue *count, *step;
} Progression;

static bool find_progression(Stepper stepper, Progression *p)
{
    Track track = track_of(linear_form(stepper.position), NULL, stepper.scope);
    const IrOp *product = track.stray_count == 1 ? ir_defined_by(track.stray.value, OP_MUL) : NULL;
    if (!product || product->flags)
        return false;
    int side = ir_is_defined_inside(ir_operand(product, 0), stepper.scope);
    *p = (Progression){track.rest, track.stray.coefficient, ir_operand(product, !side), ir_operand(product, side)};
    return !ir_is_defined_inside(p->step, stepper.scope) &&
           linear_add(&p->start, &(LinearForm){.count = 1, .terms = {track.stray}}, -1);
}

/* The count of a section's elements, or of a loop's trips, has been divided by the step. */
static bool is_never_zero(IrValue *step, const IrOp *at)
{
    IR_EACH_USE (use, step)
        if (use->user->opcode == OP_DIV && ir_use_index(use) == 1 && ir_is_available_at(ir_result(use->user), at))
            return true;
    return proves(at, step, OP_NE, ir_integer(ir_module_of(at), step->type, 0));
}

/* Leaves in `one` how far its start is from the other's. */
static bool have_one_step(Stepper first, Stepper second, Progression *one, Progression *other)
{
    return find_progression(first, one) && find_progression(second, other) && one->step == other->step &&
           one->factor == other->factor && linear_add(&one->start, &other->start, -1);
}

bool step_between_each_other(Stepper first, Stepper second)
{
    Progression one, other;
    LinearForm step = {0}, cross = {0};
    if (!have_one_step(first, second, &one, &other) || !one.start.count)
        return false;
    LinearForm unit = linear_form(one.step);
    int64_t part = one.start.terms[0].coefficient;
    if (!linear_add(&step, &unit, one.factor) || part == INT64_MIN)
        return false;
    int64_t whole = linear_coefficient(&step, one.start.terms[0].value);
    return whole && part % whole && linear_add(&cross, &one.start, whole) && linear_add(&cross, &step, -part) &&
           !cross.count && !cross.constant && is_never_zero(one.step, first.scope);
}

bool step_together(Stepper first, const IrValue *first_index, Stepper second, const IrValue *second_index)
{
    Progression one, other;
    return have_one_step(first, second, &one, &other) && !one.start.count && !one.start.constant &&
           one.count == first_index && other.count == second_index && is_never_zero(one.step, first.scope);
}
