#include "ir/passes/parallel/skew.h"

#include "ir/passes/fuse/stage.h"

/* The dependences of one stage on another. A distance is the later one's iteration minus the earlier one's. */
typedef struct {
    IrBuilder *b;
    const Stage *earlier, *later;
    IrValue *longest; /* NULL while there are none */
} Distances;

/* The index of a stage that runs once is 0, so any coefficient is true of it. */
static bool runs_once(const Stage *stage)
{
    return ir_is_integer_constant(ir_operand(stage->op, 0), 0) && ir_is_integer_constant(ir_operand(stage->op, 1), 1);
}

/* 0 if they have none. */
static int64_t common_coefficient(const Distances *distances, const Track *earlier, const Track *later)
{
    if (runs_once(distances->earlier))
        return runs_once(distances->later) ? 1 : later->coefficient;
    return runs_once(distances->later) || earlier->coefficient == later->coefficient ? earlier->coefficient : 0;
}

static bool note_distance(const Access *earlier, const Access *later, void *context)
{
    Distances *distances = context;
    IrBuilder *b = distances->b;
    for (int d = earlier->ref && earlier->ref == later->ref ? earlier->ref->type.rank - 1 : -1; d >= 0; d--) {
        Track first, second;
        if (!track_of(distances->earlier, earlier, d, &first) || !track_of(distances->later, later, d, &second))
            continue;
        int64_t coefficient = common_coefficient(distances, &first, &second);
        if (!coefficient || !linear_add(&first.offset, &second.offset, -1))
            continue;
        IrValue *distance = ir_binary(b, OP_DIV, linear_build(b, &first.offset), ir_index(b, coefficient));
        distances->longest = distances->longest ? ir_binary(b, OP_MAX, distances->longest, distance) : distance;
        return true;
    }
    return false;
}

bool find_skews(IrBuilder *b, Arena *arena, const SlideStage *stages, int count, IrValue *least, IrValue **skews)
{
    Stage *surveyed = ARENA_ARRAY(arena, Stage, count);
    for (int i = 0; i < count; i++) {
        surveyed[i] = stage_of(arena, stages[i].loop);
        skews[i] = least;
        for (int j = 0; j < i; j++) {
            Distances distances = {b, &surveyed[j], &surveyed[i], NULL};
            if (!each_dependence(&surveyed[j], &surveyed[i], note_distance, &distances))
                return false;
            if (!distances.longest)
                continue;
            IrValue *delay = ir_add(b, distances.longest, ir_sub(b, stages[i].lag, stages[j].lag));
            skews[i] = ir_binary(b, OP_MAX, skews[i], ir_add(b, skews[j], delay));
        }
    }
    return true;
}
