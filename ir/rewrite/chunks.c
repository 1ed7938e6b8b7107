/* The times of a sliding window are cut into chunks, each with windows of its own. In every chunk but the first, each
 * stage starts late by its skew, so that the chunks are independent. What they leave out is a small triangle, the seam:
 *
 *     stage 0   . . . . . . . | s . . . . . . .
 *     stage 1   . . . . . . . | s s s . . . . .
 *     stage 2   . . . . . . . | s s s s . . . .
 *
 * The seams run after all the chunks, and are independent too. The rows of a window that a seam needs are saved for it,
 * by the chunks on both sides, in two extra stages. Nothing is computed twice, so arrays may be updated in place.
 * Where a shift wraps around, the last few times are one more seam, which runs after the others. */
#include "ir/analysis/dependence.h"
#include "ir/rewrite/loops.h"
#include "ir/rewrite/skew.h"
#include "ir/rewrite/work.h"

enum { SEAMS_PER_CHUNK = 16 }; /* a chunk is this much longer than a seam; three would be enough for safety */
enum { CHUNK_ALIGNMENT = 16, LONG_CHUNK = 8 * CHUNK_ALIGNMENT };

typedef struct {
    Arena *arena;
    const SlideStage *stages;
    const SlideBuffer *buffers;
    int stage_count, buffer_count;
    Skews skews;
    IrValue *seam_length;
    IrValue *start, *length, *count; /* of the times that the chunks cover, and how many they are */
    IrValue *seam_count;
    IrValue *has_long_chunks; /* so that they can start at whole vectors, and stay about equal */
    IrValue **saved;          /* for each buffer, the rows of every seam */
} Chunking;

static IrValue *chunk_start(IrBuilder *b, const Chunking *c, IrValue *number)
{
    IrValue *offset = ir_binary(b, OP_DIV, ir_mul(b, c->length, number), c->count);
    IrValue *is_rounded = ir_binary(b, OP_AND, c->has_long_chunks, ir_binary(b, OP_LT, number, c->count));
    return ir_add(b, c->start,
                  ir_select(b, is_rounded, ir_binary(b, OP_AND, offset, ir_index(b, -CHUNK_ALIGNMENT)), offset));
}

/* ---- Saved rows. Those of the seam at time t begin with the oldest that is live then. */

static IrValue *rows_per_seam(IrBuilder *b, const Chunking *c, int buffer)
{
    return ir_add(b, c->buffers[buffer].span, c->seam_length);
}

static IrValue *oldest_row(IrBuilder *b, const SlideBuffer *buffer, IrValue *time)
{
    return ir_sub(b, ir_add(b, time, buffer->nearest), buffer->span);
}

/* What to add to a row's position to find it among the saved rows. Seams are numbered from 1. */
static IrValue *saved_shift(IrBuilder *b, const Chunking *c, int buffer, IrValue *seam, IrValue *time)
{
    IrValue *first = ir_mul(b, ir_add_constant(b, seam, -1), rows_per_seam(b, c, buffer));
    return ir_sub(b, first, oldest_row(b, &c->buffers[buffer], time));
}

static IrValue *allocate_saved_rows(IrBuilder b, const Chunking *c, int buffer)
{
    const IrOp *whole = c->buffers[buffer].buffer;
    IrShape shape = ir_requested_shape(whole);
    shape.extents[shape.rank - 1] = ir_mul(&b, c->seam_count, rows_per_seam(&b, c, buffer));
    b.source = whole->source;
    return ir_buffer_alloc(&b, &shape, whole->flags | IR_FLAG(CONTRACTED), whole->name);
}

static IrValue *row_address(IrBuilder *b, IrValue *ref, IrValue *row)
{
    IrValue *positions[IR_MAX_RANK];
    for (int d = 0; d < ref->type.rank; d++)
        positions[d] = d == ref->type.rank - 1 ? row : ir_index(b, 0);
    return ir_element(b, ref, positions);
}

typedef struct {
    IrValue *seam, *time; /* the seam that the rows are for */
    IrValue *first, *count;
} RowRange;

/* A stage that copies each row as it leaves the window. `before` builds what it uses. */
static SlideStage save_rows(IrBuilder *before, IrBuilder *b, const Chunking *c, int buffer, RowRange rows)
{
    const SlideBuffer *window = &c->buffers[buffer];
    IrShape row = ir_requested_shape(window->buffer);
    IrValue *depth = row.extents[--row.rank];
    IrValue *bytes = ir_mul(before, ir_element_count(before, &row), row.element_size);
    IrValue *shift = saved_shift(before, c, buffer, rows.seam, rows.time);
    IrValue *end = ir_binary(before, OP_MIN, ir_add(before, rows.first, rows.count), depth);
    IrOp *loop = ir_begin_do(b, ir_not_negative(before, rows.first), end, NULL, 0);
    IrValue *index = ir_loop_index(loop, 0);
    IrValue *destination = row_address(b, c->saved[buffer], ir_add(b, index, shift));
    ir_copy(b, destination, row_address(b, ir_result(window->buffer), index), bytes);
    ir_end(b, loop, NULL, 0);
    return (SlideStage){loop, ir_sub(before, window->span, window->nearest)};
}

/* ---- The two loops */

static IrOp *begin_chunk_loop(IrBuilder *b, IrValue *first, IrValue *end, IrValueList carried)
{
    IrOp *loop = ir_begin_do(b, first, end, carried.items, carried.count);
    loop->flags = IR_FLAG(CHUNKS) | IR_FLAG(SLIDING) | IR_FLAG(INDEPENDENT);
    return loop;
}

/* Limits a stage's loop to the times from ... to - 1. */
static void confine(IrBuilder *b, IrOp *loop, IrValue *lag, IrValue *from, IrValue *to)
{
    IrValue *first = ir_sub(b, from, lag);
    narrow_range(b, loop, first, ir_sub(b, to, lag));
}

/* A stage's loop goes on from the next values that `outer` carries, and adds its results to those to be yielded. */
static void carry_through(Arena *arena, const IrOp *outer, IrOp *loop, IrValueList *results)
{
    for (int i = 0; i < loop->results.count; i++) {
        ir_set_initial(loop, i, ir_loop_carried(outer, results->count));
        VECTOR_PUSH(arena, results, loop->results.items[i]);
    }
}

static void use_saved_rows(const Chunking *c, const IrOp *loop, IrValue *const *shifts)
{
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        for (int i = 0; i < c->buffer_count && op->opcode == OP_ELEMENT; i++) {
            if (ir_operand(op, 0) != ir_result(c->buffers[i].buffer))
                continue;
            IrBuilder b = ir_builder_before(op);
            ir_set_operand(op, op->operands.count - 1, ir_add(&b, ir_last_operand(op), shifts[i]));
            ir_set_operand(op, 0, c->saved[i]);
        }
    }
}

static IrOp *build_seams(IrBuilder *b, const Chunking *c, IrValue *is_trailing, IrValueList carried)
{
    IrValue *first = ir_select(b, is_trailing, c->count, ir_index(b, 1));
    IrValue *after = ir_select(b, is_trailing, ir_add_constant(b, c->seam_count, 1), c->count);
    IrOp *seams = begin_chunk_loop(b, first, after, carried);
    IrValue *time = chunk_start(b, c, ir_loop_index(seams, 0));
    IrValue **shifts = ARENA_ARRAY(c->arena, IrValue *, c->buffer_count);
    for (int i = 0; i < c->buffer_count; i++)
        shifts[i] = saved_shift(b, c, i, ir_loop_index(seams, 0), time);
    IrValueList results = {0};
    for (int i = 0; i < c->stage_count; i++) {
        IrValue *end = ir_add(b, time, ir_select(b, is_trailing, c->seam_length, c->skews.of_stage[i]));
        IrOp *copy = ir_clone_op(b, c->stages[i].loop, &(IrMapping){.arena = c->arena});
        IrBuilder before = ir_builder_before(copy);
        confine(&before, copy, c->stages[i].lag, time, end);
        carry_through(c->arena, seams, copy, &results);
        use_saved_rows(c, copy, shifts);
    }
    ir_end(b, seams, results.items, results.count);
    return seams;
}

/* A loop of two rounds lets the trailing seam share the code of the others. */
static IrOp *build_all_seams(IrBuilder *b, const Chunking *c, IrValueList carried)
{
    if (!c->skews.trailing)
        return build_seams(b, c, ir_bool(b, false), carried);
    IrOp *rounds = ir_begin_do(b, ir_index(b, 0), ir_index(b, 2), carried.items, carried.count);
    IrValue *is_trailing = ir_binary(b, OP_NE, ir_loop_index(rounds, 0), ir_index(b, 0));
    const IrOp *seams = build_seams(b, c, is_trailing, ir_all_carried(rounds));
    ir_end(b, rounds, seams->results.items, seams->results.count);
    return rounds;
}

/* Moves the stages themselves into the loop. */
static IrOp *build_chunks(IrBuilder *b, const Chunking *c, IrValueList carried, IrValue *row_bytes)
{
    IrOp *chunks = begin_chunk_loop(b, ir_index(b, 0), c->count, carried);
    IrValue *number = ir_loop_index(chunks, 0), *next = ir_add_constant(b, number, 1), *zero = ir_index(b, 0);
    IrValue *from = chunk_start(b, c, number), *to = chunk_start(b, c, next);
    IrValue *is_first = ir_binary(b, OP_EQ, number, zero), *is_last = ir_binary(b, OP_GT, next, c->seam_count);
    VECTOR(SlideStage) stages = {0};
    IrValueList results = {0};
    for (int i = 0; i < c->stage_count; i++)
        confine(b, c->stages[i].loop, c->stages[i].lag,
                ir_add(b, from, ir_select(b, is_first, zero, c->skews.of_stage[i])), to);
    for (int i = 0; i < c->stage_count; i++) {
        ir_move_op(c->stages[i].loop, b->region, NULL);
        carry_through(c->arena, chunks, c->stages[i].loop, &results);
        VECTOR_PUSH(c->arena, &stages, c->stages[i]);
    }
    IrBuilder before = ir_builder_before(c->stages[0].loop);
    for (int i = 0; i < c->buffer_count; i++) {
        const SlideBuffer *buffer = &c->buffers[i];
        RowRange head = {number, from, ir_add(&before, from, buffer->nearest),
                         ir_select(&before, is_first, zero, c->seam_length)};
        RowRange tail = {next, to, oldest_row(&before, buffer, to), ir_select(&before, is_last, zero, buffer->span)};
        VECTOR_PUSH(c->arena, &stages, save_rows(&before, b, c, i, head));
        VECTOR_PUSH(c->arena, &stages, save_rows(&before, b, c, i, tail));
    }
    ir_end(b, chunks, results.items, results.count);
    slide_loops(stages.items, stages.count, c->buffers, c->buffer_count, row_bytes);
    return chunks;
}

static void slide_in_chunks(const Chunking *c, IrValue *row_bytes)
{
    IrValueList firsts = {0}, results = {0};
    for (int i = 0; i < c->stage_count; i++) {
        const IrOp *loop = c->stages[i].loop;
        for (int j = 0; j < loop->results.count; j++) {
            VECTOR_PUSH(c->arena, &firsts, ir_loop_initial(loop, j));
            VECTOR_PUSH(c->arena, &results, loop->results.items[j]);
        }
    }
    /* The seams are built first, since they copy the stages as they were. */
    IrBuilder b = ir_builder_before(c->stages[0].loop);
    IrOp *seams = build_all_seams(&b, c, firsts);
    for (int i = 0; i < results.count; i++)
        ir_replace_uses(results.items[i], seams->results.items[i]);
    b = ir_builder_before(seams);
    const IrOp *chunks = build_chunks(&b, c, firsts, row_bytes);
    for (int i = 0; i < results.count; i++)
        ir_set_initial(seams, i, chunks->results.items[i]);
}

/* ---- Whether, and into how many */

static void cut_times(IrBuilder *b, Chunking *c, IrValue *work)
{
    IrValue *one = ir_index(b, 1);
    c->seam_length = ir_binary(b, OP_MAX, c->skews.trailing ?: one, one);
    for (int i = 0; i < c->stage_count; i++)
        c->seam_length = ir_binary(b, OP_MAX, c->seam_length, c->skews.of_stage[i]);
    IrValue *shortest = ir_mul(b, c->seam_length, ir_index(b, SEAMS_PER_CHUNK));
    c->count = count_chunks(b, work, ir_binary(b, OP_DIV, c->length, shortest));
    IrValue *trails = c->skews.trailing ? ir_binary(b, OP_GT, c->count, one) : ir_bool(b, false);
    c->seam_count = ir_select(b, trails, c->count, ir_sub(b, c->count, one));
    c->length = ir_select(b, trails, ir_sub(b, c->length, c->seam_length), c->length);
    c->has_long_chunks = ir_binary(b, OP_GE, c->length, ir_mul(b, c->count, ir_index(b, LONG_CHUNK)));
}

static bool is_inside_independent_loop(const IrOp *op)
{
    while ((op = ir_parent(op)))
        if (op->flags & (IR_FLAG(INDEPENDENT) | IR_FLAG(SLIDING)))
            return true;
    return false;
}

/* Every skew is at least every span, so that no row is used by two chunks. */
static const char *why_serial(IrBuilder *b, Chunking *c, const IrPassOptions *options)
{
    for (int i = 0; i < c->stage_count; i++) {
        const char *obstacle = why_iterations_depend(c->arena, c->stages[i].loop, options->strict_floating_point);
        if (obstacle)
            return obstacle;
    }
    IrValue *widest_span = ir_index(b, 0);
    for (int i = 0; i < c->buffer_count; i++)
        widest_span = ir_binary(b, OP_MAX, widest_span, c->buffers[i].span);
    IrValue *end = ir_add(b, c->start, c->length);
    bool is_bounded = find_skews(b, c->arena, c->stages, c->stage_count, widest_span, end, &c->skews);
    return is_bounded ? NULL : "its rows depend on each other at no fixed distance";
}

static bool plan_chunks(Chunking *c, const IrPassOptions *options)
{
    IrOp *first = c->stages[0].loop;
    if (!shares_loops_out(first->region->function, options) || first->flags & IR_FLAG(COLD) ||
        is_inside_independent_loop(first))
        return false;
    IrBuilder b = ir_builder_before(first);
    IrValue *work = ir_index(&b, 0);
    for (int i = 0; i < c->stage_count; i++)
        work = ir_wrapping(&b, OP_ADD, work, estimate_work(&b, c->stages[i].loop));
    if (is_surely_little(work))
        return false;
    SlideTimes times = slide_times(&b, c->stages, c->stage_count);
    c->start = times.start;
    c->length = ir_not_negative(&b, times.length);
    const char *obstacle = why_serial(&b, c, options);
    if (obstacle) {
        ir_remark(&b, "serial", obstacle);
        return false;
    }
    cut_times(&b, c, work);
    c->saved = ARENA_ARRAY(c->arena, IrValue *, c->buffer_count);
    for (int i = 0; i < c->buffer_count; i++)
        c->saved[i] = allocate_saved_rows(b, c, i);
    return true;
}

static bool may_be_time_step(const Chunking *c)
{
    const IrOp *around = c->stages[0].loop;
    do
        around = ir_parent(around);
    while (around && around->opcode == OP_IF);
    for (int i = 0; i < c->stage_count; i++)
        if (c->stages[i].loop->results.count)
            return false;
    return around && ir_has_trait(around, IR_LOOP);
}

/* Time steps that are tiled are shared out whole, and so need the window in one piece. */
static void add_unchunked_version(const Chunking *c, IrValue *row_bytes)
{
    IrBuilder b = ir_builder_before(c->stages[0].loop);
    IrOp *branch = ir_begin_if(&b, ir_binary(&b, OP_GT, c->count, ir_index(&b, 1)));
    branch->flags |= IR_FLAG(CHUNKS);
    for (int i = 0; i < c->stage_count; i++)
        ir_move_op(c->stages[i].loop, b.region, NULL);
    ir_else(&b, branch, NULL, 0);
    IrMapping mapping = {.arena = c->arena};
    SlideBuffer *buffers = arena_copy(c->arena, c->buffers, (size_t)c->buffer_count * sizeof *buffers);
    SlideStage *stages = arena_copy(c->arena, c->stages, (size_t)c->stage_count * sizeof *stages);
    for (int i = 0; i < c->buffer_count; i++)
        buffers[i].buffer = ir_clone_op(&b, buffers[i].buffer, &mapping);
    for (int i = 0; i < c->stage_count; i++)
        stages[i].loop = ir_clone_op(&b, stages[i].loop, &mapping);
    ir_end(&b, branch, NULL, 0);
    slide_loops(stages, c->stage_count, buffers, c->buffer_count, row_bytes);
}

void slide_for_threads(const SlideStage *stages, int stage_count, const SlideBuffer *buffers, int buffer_count,
                       IrValue *row_bytes, const IrPassOptions *options)
{
    Arena scratch = {0};
    Chunking chunking = {&scratch, stages, buffers, .stage_count = stage_count, .buffer_count = buffer_count};
    bool is_chunked = plan_chunks(&chunking, options);
    if (is_chunked && options->optimization_level >= 2 && may_be_time_step(&chunking))
        add_unchunked_version(&chunking, row_bytes);
    if (is_chunked)
        slide_in_chunks(&chunking, row_bytes);
    else
        slide_loops(stages, stage_count, buffers, buffer_count, row_bytes);
    arena_release(&scratch);
}
