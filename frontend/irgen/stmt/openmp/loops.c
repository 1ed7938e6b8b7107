/* Loops that are shared out. Their iterations are numbered from 0, and a thread or a task runs chunks of those numbers.
 * The innermost loop stays a plain counted loop, also under COLLAPSE, so that the passes and the vectoriser know it. */
#include "frontend/irgen/expr/triplet.h"
#include "frontend/irgen/stmt/openmp/openmp.h"
#include "ir/linear.h"

#include <stddef.h>

typedef struct {
    IrValue *first, *step, *count;
} Range;

typedef struct {
    const Directive *directive;
    Range *ranges;  /* of each governed loop */
    IrValue *count; /* of the iterations that are shared out */
} Nest;

typedef struct {
    IrValue *first, *end;
} Chunk;

static const LoopControl *control_of(const Nest *nest, int depth)
{
    return &nest->directive->loops.items[depth]->loop.control;
}

static const Nest *evaluate_nest(Generator *g, const Directive *directive)
{
    Nest *nest = ARENA_NEW(g->arena, Nest);
    *nest = (Nest){directive, ARENA_ARRAY(g->arena, Range, directive->loops.count),
                   ir_index(g->b, directive->leaf == LEAF_SECTIONS ? directive->body.count : 1)};
    int level = begin_cleanup_level(g);
    for (int d = 0; d < directive->loops.count; d++) {
        const LoopControl *control = control_of(nest, d);
        IrValue *first = gen_index(g, control->first), *last = gen_index(g, control->last);
        IrValue *step = gen_index(g, control->step);
        bool is_wide = may_be_near_limit(first) || may_be_near_limit(last) || may_be_near_limit(step);
        nest->ranges[d] = (Range){first, step, (is_wide ? gen_any_trip_count : gen_trip_count)(g, first, last, step)};
        if (d < directive->collapse)
            nest->count = ir_mul(g->b, nest->count, nest->ranges[d].count);
    }
    end_cleanup_level(g, level);
    return nest;
}

static Value loop_variable(Generator *g, const Nest *nest, int depth)
{
    Symbol *variable = control_of(nest, depth)->variable;
    return gen_value(g, &(Expr){.kind = EXPR_VARIABLE, .type = variable->type, .symbol = variable});
}

/* The value that follows the last trip need not fit the variable. */
static void set_loop_variable(Generator *g, const Nest *nest, int depth, IrValue *trip, bool is_in_loop)
{
    const Range *range = &nest->ranges[depth];
    Type type = control_of(nest, depth)->variable->type;
    IrFlags wraps = type.kind >= (int)sizeof(int64_t) && !(is_in_loop && ir_is_integer_constant(range->step, 1))
                        ? IR_FLAG(WRAPS)
                        : 0;
    IrValue *value =
        ir_binary_with(g->b, OP_ADD, range->first, ir_binary_with(g->b, OP_MUL, trip, range->step, wraps), wraps);
    value = ir_convert(g->b, value, stored_type(type), is_in_loop ? IR_FLAG(EXACT) : 0);
    construct_value(g, loop_variable(g, nest, depth), (Value){.scalar = value}, type);
}

/* ---- One chunk */

static void gen_innermost(Generator *g, const Nest *nest, const Copies *copies, Chunk trips, IrValue *earlier)
{
    int depth = nest->directive->collapse - 1;
    const Stmt *stmt = nest->directive->loops.items[depth];
    const IrSource *outer = g->b->source;
    g->b->source = statement_source(g, stmt->range);
    IrOp *loop = ir_begin_do(g->b, trips.first, trips.end, NULL, 0);
    set_loop_variable(g, nest, depth, ir_loop_index(loop, 0), true);
    set_linear_variables(g, copies, ir_add(g->b, earlier, ir_loop_index(loop, 0)));
    Exit *cycle = begin_exit(g);
    pointer_map_put(g->arena, &g->procedure->cycles, stmt, cycle);
    gen_block(g, &stmt->loop.body);
    end_exit(g, cycle);
    ir_end(g->b, loop, NULL, 0);
    g->b->source = outer;
}

/* A row is all the trips of the innermost loop. The chunk may start and end in the middle of one. */
static void gen_rows(Generator *g, const Nest *nest, const Copies *copies, Chunk chunk)
{
    IrBuilder *b = g->b;
    int innermost = nest->directive->collapse - 1;
    IrValue *length = nest->ranges[innermost].count;
    IrOp *has_trips = ir_begin_if(b, ir_binary(b, OP_LT, chunk.first, chunk.end));
    IrValue *last_row = ir_binary(b, OP_DIV, ir_add_constant(b, chunk.end, -1), length);
    IrOp *rows = ir_begin_do(b, ir_binary(b, OP_DIV, chunk.first, length), ir_add_constant(b, last_row, 1), NULL, 0);
    IrValue *rest = ir_loop_index(rows, 0), *earlier = ir_mul(b, rest, length);
    for (int d = innermost - 1; d >= 0; d--) {
        set_loop_variable(g, nest, d, d ? ir_binary(b, OP_REM, rest, nest->ranges[d].count) : rest, true);
        rest = d ? ir_binary(b, OP_DIV, rest, nest->ranges[d].count) : NULL;
    }
    Chunk trips = {ir_not_negative(b, ir_sub(b, chunk.first, earlier)),
                   ir_binary(b, OP_MIN, ir_sub(b, chunk.end, earlier), length)};
    gen_innermost(g, nest, copies, trips, earlier);
    ir_end(b, rows, NULL, 0);
    ir_end(b, has_trips, NULL, 0);
}

static void gen_sections(Generator *g, const Block *sections, Chunk chunk)
{
    for (int i = 0; i < sections->count; i++) {
        IrOp *is_mine = ir_begin_if(g->b, ir_binary(g->b, OP_EQ, chunk.first, ir_index(g->b, i)));
        gen_statement(g, sections->items[i]);
        ir_end(g->b, is_mine, NULL, 0);
    }
}

/* Returns whether it holds the last iteration. */
static IrValue *gen_chunk(Generator *g, const Nest *nest, const Copies *copies, Chunk chunk)
{
    const Directive *directive = nest->directive;
    if (directive->leaf == LEAF_SECTIONS)
        gen_sections(g, &directive->body, chunk);
    else if (directive->collapse > 1)
        gen_rows(g, nest, copies, chunk);
    else
        gen_innermost(g, nest, copies, chunk, ir_index(g->b, 0));
    return ir_binary(g->b, OP_AND, ir_binary(g->b, OP_LT, chunk.first, chunk.end),
                     ir_binary(g->b, OP_EQ, chunk.end, nest->count));
}

static void set_final_values(Generator *g, const Nest *nest)
{
    for (int d = 0; d < nest->directive->collapse; d++)
        set_loop_variable(g, nest, d, nest->ranges[d].count, false);
}

/* ---- ORDERED(n). To libgomp, the collapsed loops are one. */

static int doacross_depth(const Directive *loop)
{
    return loop->loops.count - loop->collapse + 1;
}

static IrValue *as_vector(Generator *g, const Nest *nest, IrValue *collapsed, IrValue *const *inner)
{
    const Directive *loop = nest->directive;
    IrValue *vector = ir_local(g->b, doacross_depth(loop) * (int64_t)sizeof(int64_t), 0);
    for (int i = 0; i < doacross_depth(loop); i++)
        ir_store(g->b, i ? inner[loop->collapse + i - 1] : collapsed,
                 offset_by(g, vector, i * (int64_t)sizeof(int64_t)));
    return vector;
}

/* Posts the iteration in which the variables have these values, or waits for it. There may be none. */
static void gen_iteration_event(Generator *g, const Nest *nest, IrValue **values, bool waits)
{
    IrBuilder *b = g->b;
    IrValue *exists = ir_bool(b, true), *collapsed = ir_index(b, 0), *zero = collapsed;
    for (int d = 0; d < nest->directive->loops.count; d++) {
        const Range *range = &nest->ranges[d];
        IrValue *distance = ir_sub(b, values[d], range->first);
        values[d] = ir_binary(b, OP_DIV, distance, range->step);
        exists = ir_binary(b, OP_AND, exists, ir_binary(b, OP_EQ, ir_binary(b, OP_REM, distance, range->step), zero));
        exists = ir_binary(b, OP_AND, exists, ir_binary_with(b, OP_LT, values[d], range->count, IR_FLAG(UNSIGNED)));
        if (d < nest->directive->collapse)
            collapsed = ir_add(b, ir_mul(b, collapsed, range->count), values[d]);
    }
    IrOp *test = ir_begin_if(b, exists);
    IrValue *vector = as_vector(g, nest, collapsed, values);
    if (waits)
        ir_call_runtime(g->b, RUNTIME(situ_omp_doacross_wait),
                        IR_VALUES(vector, ir_index(b, doacross_depth(nest->directive))));
    else
        ir_call_runtime(g->b, RUNTIME(situ_omp_doacross_post), &vector, 1);
    ir_end(b, test, NULL, 0);
}

void gen_doacross(Generator *g, const Directive *ordered)
{
    const Directive *loop = enclosing_leaf(ordered, LEAF_DO);
    const Nest *nest = pointer_map_get(&g->procedure->nests, loop);
    IrValue *values[SITU_MOST_ORDERED_LOOPS];
    for (int i = 0; i < ordered->sinks.count; i++) {
        for (int d = 0; d < loop->loops.count; d++)
            values[d] = gen_index(g, ordered->sinks.items[i].items[d]);
        gen_iteration_event(g, nest, values, true);
    }
    if (!ordered->is_source)
        return;
    for (int d = 0; d < loop->loops.count; d++)
        values[d] = ir_to_index(g->b, value_scalar(g, loop_variable(g, nest, d), control_of(nest, d)->variable->type));
    gen_iteration_event(g, nest, values, false);
}

/* ---- A thread's chunks */

static bool asks_for_chunks(const Directive *directive)
{
    return directive->leaf == LEAF_SECTIONS || directive->schedule != SITU_SCHEDULE_STATIC ||
           directive->values[CLAUSE_SCHEDULE] || directive->has[CLAUSE_ORDERED];
}

static IrValue *start_asking(Generator *g, const Nest *nest, IrValue *chunk_size)
{
    const Directive *directive = nest->directive;
    IrValue *state = ir_local(g->b, sizeof(SituLoop), 0);
    IrValue *schedule = ir_index(g->b, directive->leaf == LEAF_SECTIONS ? SITU_SCHEDULE_DYNAMIC : directive->schedule);
    if (!directive->values[CLAUSE_ORDERED]) {
        IrValue *is_ordered = ir_index(g->b, directive->has[CLAUSE_ORDERED]);
        ir_call_runtime(g->b, RUNTIME(situ_omp_loop_start),
                        IR_VALUES(state, nest->count, schedule, chunk_size, is_ordered));
        return state;
    }
    IrValue *counts[SITU_MOST_ORDERED_LOOPS], *depth = ir_index(g->b, doacross_depth(directive));
    for (int d = 0; d < directive->loops.count; d++)
        counts[d] = nest->ranges[d].count;
    pointer_map_put(g->arena, &g->procedure->nests, directive, (void *)nest);
    ir_call_runtime(g->b, RUNTIME(situ_omp_doacross_start),
                    IR_VALUES(state, depth, as_vector(g, nest, nest->count, counts), schedule, chunk_size));
    return state;
}

static void run_chunk(Generator *g, const Nest *nest, const Copies *copies, Chunk chunk, IrValue *ran_last)
{
    ir_store(g->b, ir_convert(g->b, gen_chunk(g, nest, copies, chunk), ir_type(IR_I64), 0), ran_last);
}

/* Chunks come in increasing order, so only a thread's last can hold the last iteration. */
static void run_asked_chunks(Generator *g, const Nest *nest, const Copies *copies, IrValue *state, IrValue *ran_last)
{
    Exit *done = begin_exit(g);
    IrOp *loop = ir_begin_loop(g->b, NULL, 0);
    IrOp *is_over =
        ir_begin_if(g->b, ir_not(g->b, is_not_zero(g, ir_call_runtime(g->b, RUNTIME(situ_omp_loop_next), &state, 1))));
    take_exit(g, done);
    ir_end(g->b, is_over, NULL, 0);
    Chunk chunk = {ir_load(g->b, offset_by(g, state, offsetof(SituLoop, first)), ir_type(IR_I64), 0),
                   ir_load(g->b, offset_by(g, state, offsetof(SituLoop, end)), ir_type(IR_I64), 0)};
    run_chunk(g, nest, copies, chunk, ran_last);
    ir_end(g->b, loop, NULL, 0);
    end_exit(g, done);
}

static Chunk even_share(Generator *g, const Nest *nest)
{
    if (nest->directive->leaf != LEAF_DO)
        return (Chunk){ir_index(g->b, 0), nest->count};
    IrValue *first = ir_call_runtime(g->b, RUNTIME(situ_omp_share_start), IR_VALUES(nest->count, ir_index(g->b, 0)));
    return (Chunk){first,
                   ir_call_runtime(g->b, RUNTIME(situ_omp_share_start), IR_VALUES(nest->count, ir_index(g->b, 1)))};
}

void gen_shared_loop(Generator *g, const Directive *directive)
{
    const Nest *nest = evaluate_nest(g, directive);
    IrValue *chunk_size = index_of_clause(g, directive, CLAUSE_SCHEDULE);
    Copies copies = prepare_copies(g, directive);
    create_copies(g, &copies);
    use_copies(g, &copies);
    IrValue *ran_last = ir_local(g->b, sizeof(int64_t), 0);
    ir_store(g->b, ir_index(g->b, 0), ran_last);
    IrValue *state = asks_for_chunks(directive) ? start_asking(g, nest, chunk_size) : NULL;
    Exit *cancelled = begin_cancellable(g, directive);
    if (state)
        run_asked_chunks(g, nest, &copies, state, ran_last);
    else
        run_chunk(g, nest, &copies, even_share(g, nest), ran_last);
    end_exit(g, cancelled);
    if (state)
        ir_call_runtime(g->b, RUNTIME(situ_omp_loop_end), NULL, 0);
    set_final_values(g, nest);
    use_originals(g);
    finish_copies(g, &copies, is_not_zero(g, ir_load(g->b, ran_last, ir_type(IR_I64), 0)));
    if ((directive->leaf == LEAF_DO || directive->leaf == LEAF_SECTIONS) && !directive->has[CLAUSE_NOWAIT])
        gen_barrier(g, directive);
}

/* ---- TASKLOOP */

typedef struct {
    const Nest *nest;
    Chunk chunk;
} TaskShare;

static IrValue *gen_task_share(Generator *g, const Copies *copies, const void *data)
{
    const TaskShare *share = data;
    Exit *cancelled = begin_cancellable(g, copies->directive);
    gen_chunk(g, share->nest, copies, share->chunk);
    end_exit(g, cancelled);
    set_final_values(g, share->nest);
    return ir_binary(g->b, OP_EQ, share->chunk.end, share->nest->count);
}

static IrValue *start_of_share(IrBuilder *b, IrValue *count, IrValue *tasks, IrValue *number)
{
    IrValue *longer_shares = ir_binary(b, OP_MIN, number, ir_binary(b, OP_REM, count, tasks));
    return ir_add(b, ir_mul(b, ir_binary(b, OP_DIV, count, tasks), number), longer_shares);
}

void gen_taskloop(Generator *g, const Directive *directive)
{
    IrBuilder *b = g->b;
    const Nest *nest = evaluate_nest(g, directive);
    IrValue *grain = index_of_clause(g, directive, CLAUSE_GRAINSIZE);
    IrValue *wanted = index_of_clause(g, directive, CLAUSE_NUM_TASKS), *request = gen_request(g, directive);
    IrValue *tasks = ir_call_runtime(g->b, RUNTIME(situ_omp_task_count), IR_VALUES(nest->count, grain, wanted));
    if (!directive->has[CLAUSE_NOGROUP])
        ir_call_runtime(g->b, RUNTIME(situ_omp_taskgroup_start), NULL, 0);
    IrOp *loop = ir_begin_do(b, ir_index(b, 0), tasks, NULL, 0);
    IrValue *number = ir_loop_index(loop, 0), *first = start_of_share(b, nest->count, tasks, number);
    TaskShare share = {nest, {first, start_of_share(b, nest->count, tasks, ir_add_constant(b, number, 1))}};
    gen_task(g, directive, request, gen_task_share, &share);
    ir_end(b, loop, NULL, 0);
    if (!directive->has[CLAUSE_NOGROUP])
        ir_call_runtime(g->b, RUNTIME(situ_omp_taskgroup_end), NULL, 0);
}
