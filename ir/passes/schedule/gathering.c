/* Decides which way each op between two loops can move, and then moves it. */
#include "ir/passes/schedule/gathering.h"

enum { MOST_OBSTACLES = 8 };

static bool uses_held_result(const Gathering *gathering, const IrOp *op)
{
    for (int i = 0; i < op->operands.count; i++)
        if (ir_operand(op, i)->kind == VALUE_RESULT && pointer_map_get(&gathering->held, ir_operand(op, i)->op))
            return true;
    for (int i = 0; i < 2 && op->regions[i]; i++)
        IR_EACH_OP (inner, op->regions[i])
            if (uses_held_result(gathering, inner))
                return true;
    return false;
}

Gathering gathering_from(Arena *arena, const Stage *first)
{
    Gathering gathering = {.arena = arena, .first = first->op, .members.arena = arena, .deferred_effects.arena = arena};
    gather(&gathering, first);
    return gathering;
}

bool can_gather(const Gathering *gathering, const Stage *stage)
{
    return !uses_held_result(gathering, stage->op) && !effects_conflict(&gathering->deferred_effects, &stage->effects);
}

void gather(Gathering *gathering, const Stage *stage)
{
    gathering->last = stage->op;
    gathering->raised_for_members = gathering->raised.count;
    gathering->deferred_for_members = gathering->deferred.count;
    pointer_map_put(gathering->arena, &gathering->held, stage->op, stage->op);
    effects_add(&gathering->members, stage->op);
}

/* I/O stays between the statements that it was between: it may be a clock that times one of them. */
bool pass_over(Gathering *gathering, const Stage *stage)
{
    const Effects *effects = &stage->effects;
    if (effects->does_io || effects->may_stop || effects->jumps || ir_has_trait(stage->op, IR_TERMINATOR))
        return false;
    if ((gathering->raises_loops || !ir_has_trait(stage->op, IR_LOOP)) && can_gather(gathering, stage) &&
        !effects_conflict(&gathering->members, effects)) {
        VECTOR_PUSH(gathering->arena, &gathering->raised, stage->op);
        return true;
    }
    VECTOR_PUSH(gathering->arena, &gathering->deferred, stage->op);
    pointer_map_put(gathering->arena, &gathering->held, stage->op, stage->op);
    effects_add(&gathering->deferred_effects, stage->op);
    return !effects->accesses.count || ++gathering->obstacles <= MOST_OBSTACLES;
}

void close_ranks(const Gathering *gathering)
{
    IrRegion *region = gathering->first->region;
    for (int i = 0; i < gathering->raised_for_members; i++)
        ir_move_op(gathering->raised.items[i], region, gathering->first);
    IrOp *after = gathering->last->next;
    for (int i = 0; i < gathering->deferred_for_members; i++)
        ir_move_op(gathering->deferred.items[i], region, after);
}
