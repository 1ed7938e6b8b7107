/* Divides each sweep into loops whose iterations are independent, so that those at the seam can be left for later. */
#include "ir/analysis/dependence.h"
#include "ir/analysis/positions.h"
#include "ir/analysis/time/survey.h"

static bool add_stage_touch(TimeLoop *t, Phase *stage, const Access *access, const Field *field, IrValue *position)
{
    Touch touch = {.access = access, .field = field};
    IrValue *unit;
    if (!position || !bound_touch(t, stage, position, &touch, &unit))
        return false;
    VECTOR_PUSH(t->arena, &stage->touches, touch);
    return (unit ? ir_is_integer_constant(unit, 1) : is_single_trip(loop_of(stage))) &&
           !is_form_made_in(t, stage->sweep, &touch.low) && !is_form_made_in(t, stage->sweep, &touch.high);
}

static Phase *stage_around(TimeLoop *t, Phase *sweep, IrOp *op)
{
    IrOp *loop = sweep->ops.items[0];
    if (loop->flags == IR_FLAG(SLIDING))
        loop = ir_ancestor_in(op, loop->regions[0]);
    if (sweep->stages.count && VECTOR_LAST(&sweep->stages)->ops.items[0] == loop)
        return VECTOR_LAST(&sweep->stages);
    if (loop->opcode != OP_DO || loop->results.count)
        return NULL;
    Phase *stage = ARENA_NEW(t->arena, Phase);
    stage->sweep = sweep;
    VECTOR_PUSH(t->arena, &stage->ops, loop);
    VECTOR_PUSH(t->arena, &sweep->stages, stage);
    return stage;
}

/* Its elements will be readdressed, so nothing else may name it. */
static bool add_window(TimeLoop *t, Phase *sweep, IrOp *window)
{
    for (int i = 0; i < sweep->windows.count; i++)
        if (sweep->windows.items[i] == window)
            return true;
    VECTOR_PUSH(t->arena, &sweep->windows, window);
    IR_EACH_USE (use, ir_result(window))
        if (!ir_has_trait(use->user, IR_DEBUG) && !(use->user->opcode == OP_ELEMENT && row_in_ring(use->user) &&
                                                    ir_op_contains(sweep->ops.items[0], use->user)))
            return false;
    return true;
}

static bool add_to_stage(TimeLoop *t, Phase *sweep, const Access *access)
{
    IrOp *window = window_behind(t, access);
    const Field *field = field_of(t, accessed_array(t, access));
    if (!window && !field)
        return true;
    Phase *stage = stage_around(t, sweep, access->op);
    if (!stage || !access->ref)
        return false;
    if (window)
        return add_window(t, sweep, window) &&
               add_stage_touch(t, stage, access, NULL, row_in_ring(access->positions[0].user));
    return !field->is_history && add_stage_touch(t, stage, access, field, access->positions[field->dimension].value);
}

static bool are_equal(const LinearForm *first, const LinearForm *second)
{
    int64_t difference;
    return linear_constant_difference(*first, second, &difference) && !difference;
}

/* Arrays of different names are tested to lie apart, so this can tell more than the dependence analysis. */
static bool keeps_to_its_columns(const TimeLoop *t, const Phase *stage)
{
    for (int i = 0; i < stage->touches.count; i++) {
        const Touch *write = &stage->touches.items[i];
        for (int j = 0; j < stage->touches.count && write->access->is_write; j++) {
            const Touch *other = &stage->touches.items[j];
            if (accessed_array(t, write->access) == accessed_array(t, other->access) &&
                (other->periods.count || !are_equal(&write->low, &other->high) ||
                 !are_equal(&write->high, &other->low)))
                return false;
        }
    }
    return true;
}

static bool divide_into_stages(TimeLoop *t, Phase *sweep)
{
    const IrOp *loop = loop_of(sweep);
    /* What stages passed to each other in storage of the block's own would not be among the accesses. */
    IR_EACH_OP (op, loop->regions[0])
        if (loop->flags == IR_FLAG(SLIDING) && ir_has_trait(op, IR_ALLOCATES))
            return false;
    for (int i = 0; i < sweep->effects.accesses.count; i++)
        if (!add_to_stage(t, sweep, &sweep->effects.accesses.items[i]))
            return false;
    for (int i = 0; i < sweep->stages.count; i++) {
        const Phase *stage = sweep->stages.items[i];
        if (!is_single_trip(loop_of(stage)) && !keeps_to_its_columns(t, stage) &&
            !is_independent(t->arena, stage->ops.items[0]))
            return false;
    }
    return !sweep->is_mirrored && !t->descends;
}

void find_stages(TimeLoop *t)
{
    for (int s = 0; s < t->phases.count; s++) {
        Phase *sweep = t->phases.items[s];
        if (sweep->unit && !divide_into_stages(t, sweep))
            exclude(t, sweep->ops.items[0], "must go through the columns in order, but the edges are periodic");
    }
}
