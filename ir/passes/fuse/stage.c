#include "ir/passes/fuse/stage.h"

#include "ir/passes/fuse/definition.h"

enum { MOST_OBSTACLES = 8, MOST_ACCESS_PAIRS = 40000 };

Stage stage_of(Arena *arena, IrOp *op)
{
    return (Stage){op, op->opcode == OP_DO ? ir_loop_index(op, 0) : NULL, effects_of(arena, op)};
}

bool track_of(const Stage *stage, const Access *access, int dimension, Track *track)
{
    return access->ref && !ir_is_defined_inside(access->ref, stage->op) &&
           separate_index(access->positions[dimension].value, stage->index, stage->op, &track->coefficient,
                          &track->offset);
}

static bool difference_is_constant(const Track *first, const Track *second, int64_t *difference)
{
    LinearForm form = second->offset;
    *difference = 0;
    if (!linear_add(&form, &first->offset, -1) || form.count)
        return false;
    *difference = form.constant;
    return true;
}

static bool lie_in_different_slices(const Stage *first, const Access *in_first, const Stage *second,
                                    const Access *in_second)
{
    for (int d = 0; in_first->ref && in_first->ref == in_second->ref && d < in_first->ref->type.rank; d++) {
        Track one;
        Track other;
        int64_t difference;
        if (track_of(first, in_first, d, &one) && track_of(second, in_second, d, &other) && !one.coefficient &&
            !other.coefficient && difference_is_constant(&one, &other, &difference) && difference)
            return true;
    }
    return false;
}

bool moves_in_step(const Stage *first, const Access *in_first, const Stage *second, const Access *in_second)
{
    for (int d = 0; in_first->ref && in_first->ref == in_second->ref && d < in_first->ref->type.rank; d++) {
        Track one;
        Track other;
        int64_t difference;
        if (track_of(first, in_first, d, &one) && track_of(second, in_second, d, &other) && one.coefficient &&
            one.coefficient == other.coefficient && difference_is_constant(&one, &other, &difference) && !difference)
            return true;
    }
    return false;
}

bool each_dependence(const Stage *earlier, const Stage *later, DependenceVisitor *visit, void *context)
{
    if ((int64_t)earlier->effects.accesses.count * later->effects.accesses.count > MOST_ACCESS_PAIRS ||
        earlier->effects.does_io || later->effects.does_io || later->effects.may_stop ||
        !only_accesses_conflict(&earlier->effects, &later->effects))
        return false;
    for (int i = 0; i < earlier->effects.accesses.count; i++) {
        const Access *first = &earlier->effects.accesses.items[i];
        for (int j = 0; j < later->effects.accesses.count; j++) {
            const Access *second = &later->effects.accesses.items[j];
            if ((first->is_write || second->is_write) && may_alias(first->location, second->location) &&
                !lie_in_different_slices(earlier, first, later, second) && !visit(first, second, context))
                return false;
        }
    }
    return true;
}

bool share_an_array(const Stage *first, const Stage *second, bool counting_overwrites)
{
    for (int i = 0; i < first->effects.accesses.count; i++) {
        const Access *access = &first->effects.accesses.items[i];
        for (int j = 0; access->ref && j < second->effects.accesses.count; j++) {
            const Access *other = &second->effects.accesses.items[j];
            if (other->ref == access->ref && (counting_overwrites || !access->is_write || !other->is_write))
                return true;
        }
    }
    return false;
}

static bool is_reduction_step(const IrValue *value)
{
    const IrOp *op = value->kind == VALUE_RESULT ? value->op : NULL;
    if (op && op->opcode == OP_IF)
        return is_reduction_step(ir_operand(op->regions[0]->last, value->index));
    return op && (op->flags & IR_FLAG(REASSOCIATE) || op->opcode == OP_MIN || op->opcode == OP_MAX ||
                  (ir_is_integer(value->type) && op->opcode != OP_SELECT));
}

bool is_vectorizable(const IrOp *loop)
{
    for (int i = 0; i < loop->results.count; i++)
        if (!is_reduction_step(ir_operand(loop->regions[0]->last, i)))
            return false;
    IR_EACH_NESTED_OP (op, loop->regions[0])
        if (ir_has_trait(op, IR_CALLS | IR_JUMPS) || op->opcode == OP_COPY || op->opcode == OP_FILL)
            return false;
    return loop->flags & IR_FLAG(INDEPENDENT);
}

int op_count(const IrOp *op)
{
    int count = 1;
    for (int i = 0; i < 2 && op->regions[i]; i++)
        IR_EACH_NESTED_OP (inner, op->regions[i])
            count += !ir_has_trait(inner, IR_DEBUG);
    return count;
}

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
    if (!ir_has_trait(stage->op, IR_LOOP) && can_gather(gathering, stage) &&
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
