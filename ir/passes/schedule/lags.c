/* Turns the dependences between loops into lags, and lags into the live rows of each buffer. */
#include "ir/passes/schedule/lags.h"

#include <stdlib.h>

enum { WIDEST_SPAN = 64 };

bool offset_of(const Member *member, const Access *access, int dimension, LinearForm *offset)
{
    Track track;
    if (!find_track(&member->stage, access, dimension, &track) || track.slope != (member->stage.index != NULL))
        return false;
    *offset = track.rest;
    return true;
}

static LinearForm estimated(const LinearForm *form)
{
    LinearForm estimate = {.constant = form->constant};
    for (int i = 0; i < form->count; i++) {
        if (ir_defined_by(form->terms[i].value, OP_REF_LOWER))
            estimate.constant += form->terms[i].coefficient;
        else
            estimate.terms[estimate.count++] = form->terms[i];
    }
    return estimate;
}

/* The offsets of an empty section may be anything, and arithmetic on such lags would overflow. */
static bool is_moderate(const LinearForm *form)
{
    for (int i = 0; i < form->count; i++)
        if (may_be_near_limit(form->terms[i].value))
            return false;
    return form->constant == (int32_t)form->constant;
}

bool stays_near(const Member *member, const Member *first)
{
    for (int i = 0; i < member->delays.count; i++)
        if (!is_moderate(&member->delays.items[i].distance))
            return false;
    LinearForm gap = member->estimate;
    return gap.constant == (int32_t)gap.constant && linear_add(&gap, &first->estimate, -1) && is_moderate(&gap);
}

void place_at(Member *member, const LinearForm *lag)
{
    member->own_lag = *lag;
    member->estimate = estimated(lag);
}

typedef struct {
    Arena *arena;
    const Member *earlier;
    Member *later;
} Pair;

static bool add_delay(const Pair *pair, const LinearForm *distance)
{
    Member *later = pair->later;
    LinearForm needed = estimated(distance);
    int64_t excess = 1;
    if (!linear_add(&needed, &pair->earlier->estimate, 1) ||
        (later->delays.count && !linear_constant_difference(needed, &later->estimate, &excess)))
        return false;
    if (excess > 0)
        later->estimate = needed;
    for (int i = 0; i < later->delays.count; i++) {
        Delay *known = &later->delays.items[i];
        if (known->earlier == pair->earlier && linear_constant_difference(*distance, &known->distance, &excess)) {
            known->distance.constant += excess > 0 ? excess : 0;
            return true;
        }
    }
    VECTOR_PUSH(pair->arena, &later->delays, (Delay){pair->earlier, *distance});
    return true;
}

/* The later member's iteration k meets the earlier one's k - gap, and may not precede it. */
static bool obey_distance(const Distance *distance, void *pair)
{
    LinearForm delay = {0};
    return distance->pace == 1 && !distance->wraps && linear_add(&delay, &distance->gap, -1) && add_delay(pair, &delay);
}

bool lag_behind(Arena *arena, const Member *earlier, Member *later)
{
    return each_distance(&earlier->stage, &later->stage, obey_distance, &(Pair){arena, earlier, later});
}

bool has_few_live_rows(const Member *members, int count, const IrValue *buffer)
{
    LinearForm first = {0};
    bool has_first = false;
    for (const Member *member = members; member < members + count; member++) {
        for (int i = 0; i < member->stage.effects.accesses.count; i++) {
            const Access *access = &member->stage.effects.accesses.items[i];
            LinearForm offset;
            if (storage_root(access->location.base) != buffer)
                continue;
            if (access->ref != buffer || !offset_of(member, access, buffer->type.rank - 1, &offset))
                return false;
            LinearForm ahead = estimated(&offset);
            int64_t excess = 0;
            if (!linear_add(&ahead, &member->estimate, -1) ||
                (has_first && (!linear_constant_difference(ahead, &first, &excess) || llabs(excess) > WIDEST_SPAN)))
                return false;
            first = has_first ? first : ahead;
            has_first = true;
        }
    }
    return has_first;
}

IrValue *build_lag(IrBuilder *b, Member *member)
{
    for (int i = 0; i < member->delays.count; i++) {
        const Delay *delay = &member->delays.items[i];
        IrValue *needed = ir_add(b, delay->earlier->lag, linear_build(b, &delay->distance));
        member->lag = ir_running(b, OP_MAX, i ? member->lag : NULL, needed);
    }
    if (!member->delays.count)
        member->lag = linear_build(b, &member->own_lag);
    return member->lag;
}

SlideBuffer build_live_rows(IrBuilder *b, const Member *members, int count, IrOp *buffer)
{
    IrValue *nearest = NULL;
    IrValue *furthest = NULL;
    for (const Member *member = members; member < members + count; member++) {
        for (int i = 0; i < member->stage.effects.accesses.count; i++) {
            const Access *access = &member->stage.effects.accesses.items[i];
            LinearForm offset;
            if (access->ref != ir_result(buffer) || !offset_of(member, access, access->ref->type.rank - 1, &offset))
                continue;
            IrValue *ahead = ir_sub(b, linear_build(b, &offset), member->lag);
            nearest = ir_running(b, OP_MAX, nearest, ahead);
            furthest = ir_running(b, OP_MIN, furthest, ahead);
        }
    }
    return (SlideBuffer){buffer, nearest, ir_sub(b, nearest, furthest)};
}
