/* tile-steps: runs several steps of a time loop in one pass over its arrays, as a wavefront, so that each column comes
 * from memory once. Each pass is first rehearsed without its phases, which shows how many steps fit the cache and come
 * before the next that must run alone. Steps that are in no pass run as they were.
 * Requires: simplified IR with loops, not yet collapsed.  Preserves: the order of the accesses to each element. */
#include "abi/runtime/parallel.h"
#include "abi/runtime/steps.h"
#include "ir/passes/schedule/time/seam.h"
#include "ir/rewrite/strips.h"
#include "ir/rewrite/sweeps.h"
#include "ir/rewrite/uses.h"

enum { ALWAYS_CACHED_BYTES = 512 * 1024, WINDOW_ALIGNMENT = 16 };

/* What the rehearsal finds. These are addresses of counters, which cover the steps that passed. */
typedef struct {
    IrValue *count, *first, *end, *column_bytes;
    IrValue *patience; /* how many steps run as they were if there is no pass; doubles each time */
    IrValue **window_sizes;
} Plan;

static IrValue *column_bytes(IrBuilder *b, IrValue *ref, int dimension)
{
    IrShape column = ir_ref_shape(b, ref);
    column.extents[dimension] = column.element_size;
    return ir_element_count(b, &column);
}

/* The last test of a step: the wavefront must still fit the cache. */
static void accept_step(Replay *r, const Plan *plan, IrValue *first_length)
{
    IrBuilder *b = r->b;
    const TimeLoop *t = r->t;
    IrValue *zero = ir_index(b, 0), *bytes = zero, *total = zero;
    for (int i = 0; i < t->swept.count; i++) {
        IrValue *ref = ir_mapped(&r->mapping, t->swept.items[i].ref);
        IrValue *own = column_bytes(b, ref, t->swept.items[i].dimension);
        bytes = ir_add(b, bytes, own);
        total = ir_add(b, total, ir_mul(b, own, ir_ref_extent(b, ref, t->swept.items[i].dimension)));
    }
    IrValue *room = ir_call_runtime(b, RUNTIME(situ_columns_in_cache), IR_VALUES(bytes, total));
    IrValue *is_cached = ir_binary(b, OP_EQ, room, zero);
    ir_store(b, ir_select(b, is_cached, ir_index(b, ENDLESS), load_counter(b, plan->patience)), plan->patience);
    end_pass_if(r, is_cached);
    if (t->has_seam)
        end_pass_if_seam_is_wide(r, room);
    for (int i = 0; i < t->must_be_apart.count; i++) {
        RefPair pair = t->must_be_apart.items[i];
        Sweep first = sweep_of_ref(b, ir_mapped(&r->mapping, pair.first));
        Sweep second = sweep_of_ref(b, ir_mapped(&r->mapping, pair.second));
        end_pass_if(r, ir_not(b, are_apart(b, &first, &second)));
    }
    IrValue *first = load_counter(b, r->needs.first), *end = load_counter(b, r->needs.end);
    IrValue *length = ir_sub(b, end, first), *count = load_counter(b, plan->count);
    IrValue *shortest = ir_select(b, ir_binary(b, OP_EQ, count, zero), length, load_counter(b, first_length));
    end_pass_if(r, ir_binary(b, OP_GT, ir_sub(b, length, shortest), room));
    ir_store(b, shortest, first_length);
    ir_store(b, first, plan->first);
    ir_store(b, end, plan->end);
    ir_store(b, bytes, plan->column_bytes);
    ir_store(b, ir_add_constant(b, count, 1), plan->count);
}

/* Its results are what is carried after the steps that passed. */
static IrOp *rehearse(IrBuilder *b, const TimeLoop *t, Plan *plan, IrValue *first, IrValue *end, IrValueList carried)
{
    IrValue *zero = ir_index(b, 0);
    plan->count = new_counter(b, zero);
    plan->first = new_counter(b, zero);
    plan->end = new_counter(b, zero);
    plan->column_bytes = new_counter(b, zero);
    plan->window_sizes = ARENA_ARRAY(t->arena, IrValue *, t->windows.count);
    for (int i = 0; i < t->windows.count; i++)
        plan->window_sizes[i] = new_counter(b, zero);
    Replay r = {.t = t, .b = b};
    r.needs = (Needs){new_counter(b, ir_index(b, ENDLESS)), new_counter(b, ir_index(b, -ENDLESS)), plan->window_sizes};
    IrValue *first_length = new_counter(b, zero);
    begin_replay(&r);
    r.rehearsal = ir_begin_scope(b);
    IrValue *most = ir_binary(b, OP_MIN, ir_sub(b, end, first), ir_index(b, SITU_MOST_STEPS));
    IrOp *steps = ir_begin_do(b, first, ir_add(b, first, most), carried.items, carried.count);
    IrValueList next = replay_step(&r, steps);
    accept_step(&r, plan, first_length);
    ir_end(b, steps, next.items, next.count);
    ir_end(b, r.rehearsal, steps->results.items, steps->results.count);
    return r.rehearsal;
}

static IrValue **allocate_windows(IrBuilder *b, const TimeLoop *t, const Plan *plan)
{
    IrValue **buffers = ARENA_ARRAY(t->arena, IrValue *, t->windows.count);
    for (int i = 0; i < t->windows.count; i++) {
        const IrOp *window = t->windows.items[i];
        IrValue *size = ir_add_constant(b, load_counter(b, plan->window_sizes[i]), WINDOW_ALIGNMENT - 1);
        IrShape shape = {
            2, ir_index(b, ir_result(window)->type.element_size),
            .extents = {ir_binary(b, OP_AND, size, ir_index(b, -WINDOW_ALIGNMENT)), load_counter(b, plan->count)}};
        buffers[i] = ir_buffer_alloc(b, &shape, window->flags & ~IR_FLAG(TEMPORARY), window->name);
    }
    return buffers;
}

static void run_step(Replay *r, IrOp *steps, IrValue *step, IrValue *const *windows)
{
    r->window_storage = ARENA_ARRAY(r->t->arena, IrValue *, r->t->windows.count);
    for (int i = 0; i < r->t->windows.count; i++)
        r->window_storage[i] = ir_element(r->b, windows[i], (IrValue *[]){ir_index(r->b, 0), step});
    IrValueList next = replay_step(r, steps);
    ir_end(r->b, steps, next.items, next.count);
}

static void run_seam(IrBuilder *b, const TimeLoop *t, IrValue *first, IrValue *count, IrValueList carried,
                     IrValue *const *windows)
{
    Replay r = {.t = t, .b = b, .runs_seam = true};
    begin_replay(&r);
    IrOp *steps = ir_begin_do(b, first, ir_add(b, first, count), carried.items, carried.count);
    run_step(&r, steps, ir_sub(b, ir_loop_index(steps, 0), first), windows);
}

/* Each thread takes some of the steps, and is one wave behind the thread that has those before. */
static void run_waves(IrBuilder *b, const TimeLoop *t, const Plan *plan, IrValue *first, IrValueList carried,
                      bool threaded)
{
    IrValue *zero = ir_index(b, 0), *one = ir_index(b, 1), *count = load_counter(b, plan->count);
    IrValue *threads =
        threaded ? ir_call_runtime(b, RUNTIME(situ_share_count), IR_VALUES(ir_index(b, ENDLESS), count)) : one;
    IrValue *width =
        ir_call_runtime(b, RUNTIME(situ_wave_width), IR_VALUES(load_counter(b, plan->column_bytes), threads));
    IrValue **windows = allocate_windows(b, t, plan), *origin = load_counter(b, plan->first);
    IrValue *length = ir_not_negative(b, ir_sub(b, load_counter(b, plan->end), origin));
    IrOp *waves = ir_begin_do(b, zero, ir_add(b, ir_binary(b, OP_DIV, length, width), threads), NULL, 0);
    IrOp *chunks = threaded ? ir_begin_do(b, zero, threads, NULL, 0) : NULL;
    IrValue *thread = chunks ? ir_loop_index(chunks, 0) : zero;
    Replay r = {.t = t, .b = b};
    r.start = ir_add(b, origin, ir_mul(b, ir_sub(b, ir_loop_index(waves, 0), thread), width));
    IrValue *own_first = ir_binary(b, OP_DIV, ir_mul(b, thread, count), threads);
    IrValue *own_end = ir_binary(b, OP_DIV, ir_mul(b, ir_add(b, thread, one), count), threads);
    begin_replay(&r);
    IrOp *steps = ir_begin_do(b, first, ir_add(b, first, own_end), carried.items, carried.count);
    IrValue *step = ir_sub(b, ir_loop_index(steps, 0), first);
    r.width = chunks ? ir_select(b, ir_binary(b, OP_GE, step, own_first), width, zero) : width;
    run_step(&r, steps, step, windows);
    if (chunks) {
        chunks->flags |= IR_FLAG(CHUNKS) | IR_FLAG(INDEPENDENT);
        ir_end(b, chunks, NULL, 0);
    }
    ir_end(b, waves, NULL, 0);
    if (t->has_seam)
        run_seam(b, t, first, count, carried, windows);
}

/* Moves the body of the loop into a new one. */
static IrOp *run_untiled(IrBuilder *b, IrOp *loop, IrValue *first, IrValue *end, IrValueList carried)
{
    IrRegion *body = loop->regions[0];
    IrOp *steps = ir_begin_do(b, first, end, carried.items, carried.count);
    const IrValueList *new = &steps->regions[0]->arguments;
    for (int i = 1; i <= body->arguments.count; i++)
        ir_replace_uses(body->arguments.items[body->arguments.count - i], new->items[new->count - i]);
    ir_splice_ops(b, body);
    ir_end(b, steps, NULL, 0);
    for (int i = 0; i < carried.count; i++)
        ir_add_operand(steps->regions[0]->last, ir_loop_next(loop, i));
    return steps;
}

static void tile(const TimeLoop *t, bool threaded)
{
    IrOp *loop = t->loop;
    for (int i = 0; i < t->work_arrays.count; i++)
        ir_move_op(t->work_arrays.items[i], loop->region, loop);
    IrBuilder builder = ir_builder_before(loop), *b = &builder;
    bool is_counted = loop->opcode == OP_DO;
    IrValue *one = ir_index(b, 1), *end = is_counted ? ir_do_end(loop) : ir_index(b, ENDLESS);
    IrValue *next_step = new_counter(b, is_counted ? ir_do_first(loop) : one);
    Plan plan = {.patience = new_counter(b, one)};
    IrValueList initial = first_carried(t->arena, loop);

    IrOp *all = ir_begin_scope(b), *passes = ir_begin_loop(b, initial.items, initial.count);
    IrValueList carried = ir_all_carried(passes);
    IrValue *first = load_counter(b, next_step);
    leave_if(b, ir_binary(b, OP_GE, first, end), all, carried.items, carried.count);
    const IrOp *rehearsal = rehearse(b, t, &plan, first, end, carried);
    IrValue *count = load_counter(b, plan.count);
    IrOp *choice = ir_begin_if(b, ir_binary(b, OP_GT, count, one));
    run_waves(b, t, &plan, first, carried, threaded);
    ir_store(b, ir_add(b, first, count), next_step);
    ir_store(b, one, plan.patience);
    ir_else(b, choice, rehearsal->results.items, rehearsal->results.count);
    IrValue *patience = load_counter(b, plan.patience);
    IrValue *stop = ir_add(b, first, ir_binary(b, OP_MIN, patience, ir_sub(b, end, first)));
    ir_store(b, stop, next_step);
    ir_store(b, ir_add(b, patience, patience), plan.patience);
    const IrOp *untiled = run_untiled(b, loop, first, stop, carried);
    ir_end(b, choice, untiled->results.items, untiled->results.count);
    ir_end(b, passes, choice->results.items, choice->results.count);
    ir_build(b, OP_UNREACHABLE, NULL, 0);
    ir_end(b, all, initial.items, initial.count);
    for (int i = 0; i < loop->results.count; i++)
        ir_replace_uses(loop->results.items[i], all->results.items[i]);
    ir_erase_op(loop);
}

static bool is_surely_cached(const TimeLoop *t)
{
    int64_t total = 0;
    for (int i = 0; i < t->swept.count; i++) {
        IrValue *ref = t->swept.items[i].ref;
        IrBuilder b = ir_builder_before(t->loop->regions[0]->last);
        const IrValue *bytes = ir_mul(&b, column_bytes(&b, ref, 0), ir_ref_extent(&b, ref, 0));
        total +=
            bytes->kind == VALUE_INTEGER && bytes->integer < ALWAYS_CACHED_BYTES ? bytes->integer : ALWAYS_CACHED_BYTES;
    }
    return total < ALWAYS_CACHED_BYTES;
}

static bool tile_loop(IrOp *loop, const IrPassOptions *options)
{
    Arena scratch = {0};
    TimeLoop t = {.arena = &scratch, .loop = loop};
    bool is_possible = survey_time_loop(&t), is_large = t.has_stencil && !is_surely_cached(&t);
    IrBuilder b = ir_builder_before(loop);
    if (is_possible && is_large) {
        ir_remark(&b, "tiled", "several steps run in one pass over the arrays, where those do not fit the cache");
        tile(&t, options->parallel);
    } else if (is_large && t.obstacle && options->explain) {
        ir_remark(&b, "not tiled", arena_format(b.module->arena, "%s %s", line_phrase(t.obstacle), t.why));
    }
    arena_release(&scratch);
    return is_possible && is_large;
}

/* Inner loops first: the sweeps of a smoother lie inside the loop over time. That may itself be a stage of a sliding
 * loop, if it was fused with the clearing of a record. */
static bool tile_region(IrRegion *region, const IrPassOptions *options)
{
    bool changed = false;
    IR_EACH_OP (op, region) {
        if (op->flags & (IR_FLAG(COLD) | IR_FLAG(INDEPENDENT)))
            continue;
        bool has_tiles = false;
        for (int i = 0; i < 2 && op->regions[i]; i++)
            has_tiles |= tile_region(op->regions[i], options);
        bool may_be_over_time = ir_has_trait(op, IR_LOOP) && !(op->flags & IR_FLAG(SLIDING));
        changed |= has_tiles || (may_be_over_time && tile_loop(op, options));
    }
    return changed;
}

bool tile_time_loops(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    (void)scratch;
    return tile_region(function->body, options);
}
