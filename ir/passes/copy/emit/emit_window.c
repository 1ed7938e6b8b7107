/* Emits a window: a temporary and its copy back as two loops, which slide_loops then interleaves. */
#include "ir/analysis/placement.h"
#include "ir/passes/copy/emit/emit.h"
#include "ir/rewrite/slide.h"

static IrOp *emit_stage(Emitter *emitter, const Delay *delay, bool is_draining, int place)
{
    emit_delayed(emitter, delay, is_draining, place);
    return emitter->b.before ? emitter->b.before->previous : emitter->b.region->last;
}

static IrValue *row_bytes(IrBuilder *b, const Delay *delay)
{
    IrValue *widest = ir_index(b, 1);
    for (int i = 0; i < delay->stashes.count; i++) {
        IrShape row = ir_requested_shape(delay->stashes.items[i]->grid->op);
        row.rank--;
        widest = ir_binary(b, OP_MAX, widest, ir_mul(b, ir_element_count(b, &row), row.element_size));
    }
    return widest;
}

void emit_window(Emitter *emitter, const Level *level, int place)
{
    IrBuilder *b = &emitter->b;
    const Formula *planned = emitter->plan->levels[level->number].lag;
    IrValue *lag = formula_build_integer(b, planned), *zero = ir_index(b, 0);
    /* The formula holds only if the reads happen at all. */
    if (planned->kind != FORMULA_CONSTANT)
        lag = ir_not_negative(b, ir_binary(b, OP_MIN, lag, emitter->extents[level->number]));
    const char *name = storage_label(emitter, STORAGE_WINDOW);
    const Delay *delay = delay_begin(b, &emitter->mapping, emitter->statement, level->loop, level->depth, name);
    SlideBuffer *buffers = ARENA_ARRAY(emitter->statement->arena, SlideBuffer, delay->stashes.count + 1);
    for (int i = 0; i < delay->stashes.count; i++)
        buffers[i] = (SlideBuffer){delay->stashes.items[i]->grid->op, zero, lag};
    IrValue *bytes = row_bytes(b, delay);
    SlideStage stages[2];
    stages[0] = (SlideStage){emit_stage(emitter, delay, false, place), zero};
    stages[1] = (SlideStage){emit_stage(emitter, delay, true, place), lag};
    slide_for_threads(stages, COUNT_OF(stages), buffers, delay->stashes.count, bytes, emitter->options);
}
