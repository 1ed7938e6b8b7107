/* Derives where each stage starts in a chunk from the dependences between the stages. */
#include "ir/rewrite/skew.h"

#include "ir/analysis/dependence.h"

/* The dependences of one stage on another. */
typedef struct {
    IrBuilder *b;
    IrValue *to_end;   /* the distance from the earlier one's first iteration to the end of all times */
    IrValue *longest;  /* NULL while there are none */
    IrValue *trailing; /* see Skews */
} Distances;

/* A wrapped distance that is most of the array reaches only the last few times. */
static bool note_distance(const Distance *found, void *context)
{
    Distances *distances = context;
    IrBuilder *b = distances->b;
    if (!found->pace)
        return false;
    IrValue *distance = ir_binary(b, OP_DIV, linear_build(b, &found->gap), ir_index(b, found->pace));
    if (found->wraps) {
        IrValue *reached = ir_sub(b, distances->to_end, distance), *zero = ir_index(b, 0);
        IrValue *is_far = ir_binary(b, OP_LT, reached, distance);
        distances->trailing = ir_running(b, OP_MAX, distances->trailing, ir_select(b, is_far, reached, zero));
        distance = ir_select(b, is_far, zero, distance);
    }
    distances->longest = ir_running(b, OP_MAX, distances->longest, distance);
    return true;
}

bool find_skews(IrBuilder *b, Arena *arena, const SlideStage *stages, int count, IrValue *least, IrValue *end,
                Skews *skews)
{
    Stage *surveyed = ARENA_ARRAY(arena, Stage, count);
    *skews = (Skews){.of_stage = ARENA_ARRAY(arena, IrValue *, count)};
    for (int i = 0; i < count; i++) {
        surveyed[i] = stage_of(arena, stages[i].loop);
        skews->of_stage[i] = least;
        for (int j = 0; j < i; j++) {
            IrValue *to_end = ir_sub(b, ir_sub(b, end, stages[i].lag), ir_do_first(stages[j].loop));
            Distances distances = {b, to_end, NULL, skews->trailing};
            if (!each_distance(&surveyed[j], &surveyed[i], note_distance, &distances))
                return false;
            skews->trailing = distances.trailing;
            if (!distances.longest)
                continue;
            IrValue *delay = ir_add(b, distances.longest, ir_sub(b, stages[i].lag, stages[j].lag));
            skews->of_stage[i] = ir_running(b, OP_MAX, skews->of_stage[i], ir_add(b, skews->of_stage[j], delay));
        }
    }
    return true;
}
