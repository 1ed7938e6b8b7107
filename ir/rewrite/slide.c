/* Builds the loop over blocks, clips each stage to a block, and readdresses the buffers. */
#include "ir/rewrite/slide.h"

#include "ir/analysis/cost.h"
#include "ir/analysis/lanes.h"
#include "ir/linear.h"
#include "ir/rewrite/loops.h"

static const int64_t NEVER = INT64_MAX / 4; /* a time after all others, with room for arithmetic */

enum {
    BLOCKS_IN_CACHE = 16, /* one of each array that the stages touch */
    SPANS_PER_STRIP = 8,  /* so that moving the live end of a strip to its front costs little */
    LANES = 8,            /* a block has a multiple of these rows, if `across` may run them together */
};

typedef struct {
    IrValue *start, *length; /* of all the times */
    IrValue *block;
} Timeline;

static bool is_strip(const SlideBuffer *buffer)
{
    return ir_result(buffer->buffer)->type.rank == 1;
}

static bool start_together(const SlideStage *first, const SlideStage *second)
{
    int64_t difference;
    return constant_difference(first->lag, second->lag, &difference) &&
           constant_difference(ir_do_first(first->loop), ir_do_first(second->loop), &difference);
}

/* The bounds of an empty section may be anything, so such a stage must not stretch the times. */
SlideTimes slide_times(IrBuilder *b, const SlideStage *stages, int stage_count)
{
    bool are_close = true;
    for (int i = 1; i < stage_count; i++)
        are_close &= start_together(&stages[0], &stages[i]);
    IrValue *start = NULL, *end = NULL;
    for (int i = 0; i < stage_count; i++) {
        IrValue *first = ir_do_first(stages[i].loop), *after = ir_do_end(stages[i].loop);
        IrValue *from = ir_add(b, first, stages[i].lag), *to = ir_add(b, after, stages[i].lag);
        IrValue *counts = are_close || ir_is_constant(from) ? ir_bool(b, true) : ir_binary(b, OP_LT, first, after);
        start = ir_running(b, OP_MIN, start, ir_select(b, counts, from, ir_index(b, NEVER)));
        end = ir_running(b, OP_MAX, end, ir_select(b, counts, to, ir_index(b, -NEVER)));
    }
    return (SlideTimes){start, ir_sub(b, end, start)};
}

static bool wants_lanes(const SlideStage *stages, int stage_count)
{
    Arena scratch = {0};
    bool waits = false;
    for (int i = 0; i < stage_count; i++)
        IR_EACH_NESTED_OP (op, stages[i].loop->regions[0])
            waits = waits || is_real_recurrence(&scratch, op);
    arena_release(&scratch);
    return waits;
}

static Timeline build_timeline(IrBuilder *b, const SlideStage *stages, int stage_count, const SlideBuffer *buffers,
                               int buffer_count, IrValue *row_bytes)
{
    SlideTimes times = slide_times(b, stages, stage_count);
    IrValue *one = ir_index(b, 1);
    Timeline timeline = {.start = times.start, .length = times.length};
    timeline.block = ir_running(b, OP_MAX,
                                ir_binary(b, OP_DIV, ir_index(b, cached_count(b->module, BLOCKS_IN_CACHE)),
                                          ir_running(b, OP_MAX, row_bytes, one)),
                                one);
    if (wants_lanes(stages, stage_count))
        timeline.block = ir_binary(b, OP_AND, ir_add_constant(b, timeline.block, LANES - 1), ir_index(b, -LANES));
    for (int i = 0; i < buffer_count; i++) {
        if (!is_strip(&buffers[i]))
            continue;
        IrValue *wanted = ir_mul(b, buffers[i].span, ir_index(b, SPANS_PER_STRIP));
        timeline.block = ir_running(b, OP_MAX, timeline.block,
                                    ir_is_constant(wanted) ? wanted : ir_running(b, OP_MIN, wanted, timeline.length));
    }
    return timeline;
}

/* All ones, up to the highest bit of a value that is not negative. */
static IrValue *mask_covering(IrBuilder *b, IrValue *value)
{
    IrValue *zeros = ir_math(b, "leading_zeros", IR_VALUES(ir_binary(b, OP_OR, value, ir_index(b, 1))));
    return ir_binary(b, OP_LSHR, ir_index(b, -1), zeros);
}

typedef struct {
    IrValue *ref;
    IrValue *mask; /* of a ring of rows; a strip has none, and moves instead */
} Window;

static Window allocate_window(IrBuilder *b, const SlideBuffer *buffer, const Timeline *timeline)
{
    IrBuilder here = *b;
    here.source = buffer->buffer->source;
    IrShape shape = ir_requested_shape(buffer->buffer);
    IrValue **depth = &shape.extents[shape.rank - 1];
    IrValue *live = ir_add(b, timeline->block, buffer->span);
    Window window = {.mask = is_strip(buffer) ? NULL : mask_covering(b, ir_add_constant(b, live, -1))};
    *depth = window.mask ? ir_running(b, OP_MIN, ir_add_constant(b, window.mask, 1), *depth) : live;
    window.ref = ir_buffer_alloc(&here, &shape, buffer->buffer->flags | IR_FLAG(CONTRACTED), buffer->buffer->name);
    return window;
}

static void redirect_accesses(IrBuilder *in_block, const SlideBuffer *buffer, Window window, IrValue *time)
{
    int last = window.ref->type.rank;
    IrValue *front = window.mask ? NULL : ir_sub(in_block, ir_add(in_block, time, buffer->nearest), buffer->span);
    IR_EACH_USE (use, ir_result(buffer->buffer)) {
        IrOp *element = use->user;
        if (element->opcode != OP_ELEMENT)
            continue;
        IrBuilder b = ir_builder_before(element);
        IrValue *position = ir_operand(element, last);
        ir_set_operand(element, last,
                       front ? ir_sub(&b, position, front) : ir_binary(&b, OP_AND, position, window.mask));
        ir_set_operand(element, 0, window.ref);
    }
}

static void move_live_end_to_front(IrBuilder *b, const SlideBuffer *buffer, Window window, const Timeline *timeline)
{
    if (!window.mask && !ir_is_integer_constant(buffer->span, 0))
        ir_copy(b, ir_ref_base(b, window.ref), ir_element(b, window.ref, &timeline->block),
                ir_mul(b, buffer->span, ir_ref_element_size(b, window.ref)));
}

/* The stage's carried values travel through the loop over blocks. */
static void run_stage_in_block(IrBuilder *b, const SlideStage *stage, IrOp *blocks, IrValue *time, IrValue *block)
{
    IrOp *loop = stage->loop;
    IrValue *first = ir_sub(b, time, stage->lag);
    narrow_range(b, loop, first, ir_add(b, first, block));
    ir_move_op(loop, b->region, b->before);
    for (int i = 0; i < loop->results.count; i++) {
        IrValue *result = loop->results.items[i];
        ir_add_operand(blocks, ir_loop_initial(loop, i));
        ir_set_initial(loop, i, ir_add_argument(blocks->regions[0], result->type));
        ir_replace_uses(result, ir_add_result(blocks, result->type));
        ir_add_operand(blocks->regions[0]->last, result);
    }
}

void slide_loops(const SlideStage *stages, int stage_count, const SlideBuffer *buffers, int buffer_count,
                 IrValue *row_bytes)
{
    Arena scratch = {0};
    IrBuilder b = ir_builder_before(stages[0].loop);
    Timeline timeline = build_timeline(&b, stages, stage_count, buffers, buffer_count, row_bytes);
    Window *windows = ARENA_ARRAY(&scratch, Window, buffer_count);
    for (int i = 0; i < buffer_count; i++)
        windows[i] = allocate_window(&b, &buffers[i], &timeline);

    IrValue *rounded_up = ir_add_constant(&b, ir_add(&b, timeline.length, timeline.block), -1);
    IrOp *blocks = ir_begin_do(&b, ir_index(&b, 0), ir_binary(&b, OP_DIV, rounded_up, timeline.block), NULL, 0);
    blocks->flags = IR_FLAG(SLIDING);
    ir_end(&b, blocks, NULL, 0);
    b = ir_builder_at_end(blocks->regions[0]);
    IrValue *time = ir_add(&b, timeline.start, ir_mul(&b, ir_loop_index(blocks, 0), timeline.block));
    for (int i = 0; i < buffer_count; i++)
        redirect_accesses(&b, &buffers[i], windows[i], time);
    for (int i = 0; i < stage_count; i++)
        run_stage_in_block(&b, &stages[i], blocks, time, timeline.block);
    for (int i = 0; i < buffer_count; i++) {
        move_live_end_to_front(&b, &buffers[i], windows[i], &timeline);
        erase_storage(buffers[i].buffer);
    }
    arena_release(&scratch);
}

void erase_storage(IrOp *op)
{
    for (int i = 0; i < op->results.count; i++)
        while (op->results.items[i]->uses)
            erase_storage(op->results.items[i]->uses->user);
    ir_erase_op(op);
}
