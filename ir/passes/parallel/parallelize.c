/* parallelize: under -fparallel, each outermost loop whose iterations are independent, but for reductions, gets a copy
 * that runs in chunks on several threads, behind a test of its work. The original stays for small sizes. A matmul is
 * first made a loop over parts of its result.
 * Preserves: every value but those of floating-point reductions, which are regrouped in a way that depends
 * only on sizes. */
#include "abi/runtime/parallel.h"
#include "ir/analysis/dependence.h"
#include "ir/analysis/loops.h"
#include "ir/linear.h"
#include "ir/passes/parallel/outline.h"
#include "ir/rewrite/loops.h"
#include "ir/rewrite/parts.h"
#include "ir/rewrite/work.h"

enum {
    FEWEST_TRIPS = 4,    /* a shorter loop leaves the threads to the loops inside it */
    NARROWEST_PART = 12, /* of a matmul */
    ROW_GRAIN = 8,       /* these two suit the tiles of its kernels */
    COLUMN_GRAIN = 2,
    LARGEST_NEST = 4000,
};

typedef struct {
    Arena *arena;
    const IrPassOptions *options;
} Pass;

/* With no `work`, each iteration is a chunk already. */
static void add_parallel_version(const Pass *pass, IrOp *loop, const Captures *captures, IrValue *work)
{
    IrBuilder b = ir_builder_before(loop);
    IrValue *trips = ir_sub(&b, ir_do_end(loop), ir_do_first(loop));
    IrValue *pays = ir_binary(&b, OP_GT, trips, ir_index(&b, 1));
    if (work)
        pays = ir_binary(&b, OP_AND, pays, reaches_threshold(&b, work));
    IrOp *branch = ir_begin_if(&b, pays);
    IrValue *count = work ? count_chunks(&b, work, trips) : trips;
    IrValueList results = run_in_chunks(&b, pass->arena, loop, captures, count, pass->options);
    end_version(&b, branch, results.items, loop);
}

/* ---- MATMUL */

static IrSlice part_of(IrBuilder *b, IrValue *extent, int64_t grain, IrValue *is_cut, const IrOp *parts)
{
    IrValue *number = ir_select(b, is_cut, ir_loop_index(parts, 0), ir_index(b, 0));
    Parts cut = {ir_index(b, 0), extent, ir_select(b, is_cut, ir_do_end(parts), ir_index(b, 1)), grain};
    IrValue *first = start_of_part(b, cut, number), *end = start_of_part(b, cut, ir_add_constant(b, number, 1));
    return (IrSlice){first, ir_sub(b, end, first), ir_index(b, 1)};
}

/* The longer side of the result is cut, since every thread reads all of the operand that is not. The kernels give the
 * same bits for any cut. */
static void parallelize_matmul(const Pass *pass, IrOp *matmul)
{
    IrBuilder b = ir_builder_before(matmul);
    IrValue *work = estimate_work(&b, matmul);
    if (is_surely_little(work))
        return;
    ir_remark(&b, "parallel", "each thread computes a part of the product, if it is large enough");
    IrValue *rows = ir_ref_extent(&b, ir_operand(matmul, 0), 0), *columns = ir_ref_extent(&b, ir_operand(matmul, 0), 1);
    IrSlice depth = {ir_index(&b, 0), ir_ref_extent(&b, ir_operand(matmul, 1), 1), ir_index(&b, 1)};
    IrValue *by_rows = ir_binary(&b, OP_GT, rows, columns), *narrowest = ir_index(&b, NARROWEST_PART);
    IrValue *most = ir_binary(&b, OP_DIV, ir_select(&b, by_rows, rows, columns), narrowest);

    IrOp *parts = ir_begin_do(&b, ir_index(&b, 0),
                              ir_call_runtime(&b, RUNTIME(situ_share_count), IR_VALUES(work, most)), NULL, 0);
    IrSlice down = part_of(&b, rows, ROW_GRAIN, by_rows, parts);
    IrSlice across = part_of(&b, columns, COLUMN_GRAIN, ir_not(&b, by_rows), parts);
    const IrSlice slices[][2] = {{down, across}, {down, depth}, {depth, across}};
    for (int i = 0; i < COUNT_OF(slices); i++)
        ir_set_operand(matmul, i, ir_section(&b, ir_operand(matmul, i), slices[i]));
    ir_move_op(matmul, b.region, NULL);
    b.before = NULL;
    ir_end(&b, parts, NULL, 0);
    Captures captures;
    if (survey_captures(pass->arena, parts, &captures))
        add_parallel_version(pass, parts, &captures, NULL);
}

/* ---- Loops */

static bool follows_a_loop_around(IrValue *position, const IrOp *loop)
{
    LinearForm form = linear_form(position);
    for (const IrOp *outer = ir_parent(loop); outer; outer = ir_parent(outer))
        if (outer->opcode == OP_DO && !has_fewer_trips(outer, FEWEST_TRIPS) &&
            linear_coefficient(&form, ir_loop_index(outer, 0)))
            return true;
    return false;
}

/* One column of many, such as the coordinates of a particle, is short: even the test of its size would cost. */
static bool covers_one_column(const IrOp *loop)
{
    bool has_column = false;
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        if (ir_has_trait(op, IR_LOOP | IR_CALLS))
            return false;
        for (int i = 2; op->opcode == OP_ELEMENT && i < op->operands.count; i++)
            has_column |= follows_a_loop_around(ir_operand(op, i), loop);
    }
    return has_column;
}

/* Returns whether the loop is settled; if not, those inside it are tried. */
static bool parallelize_loop(const Pass *pass, IrOp *loop)
{
    bool is_chunked = loop->flags & IR_FLAG(CHUNKS);
    if (!is_chunked &&
        (has_fewer_trips(loop, FEWEST_TRIPS) || op_count(loop) > LARGEST_NEST || covers_one_column(loop)))
        return false;
    IrBuilder b = ir_builder_before(loop);
    Captures captures;
    const char *obstacle = why_iterations_depend(pass->arena, loop, pass->options->strict_floating_point);
    if (!obstacle && !survey_captures(pass->arena, loop, &captures))
        obstacle = "it may reach one array in two ways";
    if (obstacle) {
        if (loop->flags & IR_FLAG(INDEPENDENT))
            ir_remark(&b, "serial", obstacle);
        return is_chunked;
    }
    IrValue *work = is_chunked ? NULL : estimate_work(&b, loop);
    if (work && is_surely_little(work))
        return true;
    ir_remark(&b, "parallel", "its chunks run on several threads, if it is large enough");
    add_parallel_version(pass, loop, &captures, work);
    return true;
}

/* The blocks of a window are too small for threads, and cold loops too rare. */
static void parallelize_region(IrRegion *region, const IrPassOptions *options)
{
    IR_EACH_OP (op, region) {
        bool is_window = op->flags & IR_FLAG(SLIDING) && !(op->flags & IR_FLAG(INDEPENDENT));
        if (op->opcode == OP_DO && (is_window || op->flags & IR_FLAG(COLD)))
            continue;
        Arena scratch = {0};
        Pass pass = {&scratch, options};
        if (op->opcode == OP_MATMUL && !options->external_blas)
            parallelize_matmul(&pass, op);
        bool is_settled = op->opcode == OP_DO && parallelize_loop(&pass, op);
        arena_release(&scratch);
        for (int i = ir_first_warm_region(op); i < 2 && op->regions[i] && !is_settled; i++)
            parallelize_region(op->regions[i], options);
    }
}

void run_parallelize(IrModule *module, const IrPassOptions *options)
{
    int count = module->functions.count; /* not those that are made here */
    for (int i = 0; i < count; i++) {
        const IrFunction *function = module->functions.items[i];
        if (function->body && !(function->flags & IR_FLAG(IMPORTED)) && shares_loops_out(function, options))
            parallelize_region(function->body, options);
    }
}
