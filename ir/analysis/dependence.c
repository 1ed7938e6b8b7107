/* Compares the accesses of two loops pair by pair, by the linear forms of their positions. */
#include "ir/analysis/dependence.h"

enum { MOST_ACCESS_PAIRS = 40000 };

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

/* The first or the last index of a loop that has trips. */
static bool end_of_range(const IrOp *loop, bool is_last, LinearForm *index)
{
    IrValue *bound = ir_operand(loop, is_last);
    const IrOp *clamp = is_last ? ir_defined_by(bound, OP_MAX) : NULL;
    *index = linear_form(clamp && ir_operand(clamp, 1) == ir_do_first(loop) ? ir_operand(clamp, 0) : bound);
    return !__builtin_sub_overflow(index->constant, is_last, &index->constant);
}

static bool end_of_track(const Stage *stage, const Track *track, bool is_highest, LinearForm *position)
{
    LinearForm index;
    *position = track->offset;
    return !track->coefficient || (end_of_range(stage->op, is_highest == (track->coefficient > 0), &index) &&
                                   linear_add(position, &index, track->coefficient));
}

static bool stays_below(const Stage *first, const Track *lower, const Stage *second, const Track *higher)
{
    LinearForm top, gap;
    return end_of_track(first, lower, true, &top) && end_of_track(second, higher, false, &gap) &&
           linear_add(&gap, &top, -1) && linear_lower_bound(&gap) > 0;
}

static bool lie_in_different_slices(const Stage *first, const Access *in_first, const Stage *second,
                                    const Access *in_second)
{
    for (int d = 0; in_first->ref && in_first->ref == in_second->ref && d < in_first->ref->type.rank; d++) {
        Track one;
        Track other;
        if (track_of(first, in_first, d, &one) && track_of(second, in_second, d, &other) &&
            (stays_below(first, &one, second, &other) || stays_below(second, &other, first, &one)))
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

static bool stays_in_one_iteration(const Access *earlier, const Access *later, void *stage)
{
    return moves_in_step(stage, earlier, stage, later);
}

bool is_independent(Arena *scratch, IrOp *loop)
{
    if (loop->flags & IR_FLAG(INDEPENDENT))
        return true;
    Stage stage = stage_of(scratch, loop);
    return !stage.effects.jumps && each_dependence(&stage, &stage, stays_in_one_iteration, &stage);
}
