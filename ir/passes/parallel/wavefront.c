/* wavefront: under -fparallel, two nested loops that both carry dependences get a copy that runs as tiles, behind a
 * test of their work. A band of the outer range is one thread's, which stays behind the band before it:
 *
 *     thread 0   # # # # # . . .
 *     thread 1   # # # # . . . .
 *     thread 2   # # # . . . . .
 *
 * That suits Gauss-Seidel sweeps, tables filled by a recurrence, and loops over pairs that update both partners.
 * It must come before `accumulate`.  Preserves: the order of the operations on
 * each element. */
#include "abi/runtime/parallel.h"
#include "ir/analysis/dependence.h"
#include "ir/passes/parallel/outline.h"
#include "ir/rewrite/loop_pass.h"
#include "ir/rewrite/parts.h"
#include "ir/rewrite/work.h"

enum {
    NARROWEST_TILE = 64, /* in trips of an innermost loop, which must still fill vectors */
    NARROWEST_DEEP_TILE = 4,
    LARGEST_NEST = 2000,
};

/* ---- Finding the nest */

static bool has_no_effect(const IrOp *op)
{
    return ir_has_trait(op, IR_PURE | IR_DEBUG | IR_TERMINATOR);
}

/* The last loop in the body, if what follows it does nothing, and what precedes it is cheap to repeat for each tile. */
static IrOp *inner_loop(const IrOp *outer)
{
    IrOp *inner = outer->regions[0]->last;
    while (inner && has_no_effect(inner))
        inner = inner->previous;
    if (!inner || inner->opcode != OP_DO || inner->results.count || inner->flags & ~IR_FLAG(READS_AHEAD))
        return NULL;
    for (const IrOp *op = inner->previous; op; op = op->previous)
        if (!has_no_effect(op) && op->opcode != OP_LOAD && op->opcode != OP_STORE && op->opcode != OP_LOCAL &&
            op->opcode != OP_BUFFER_ALLOC)
            return NULL;
    return inner;
}

/* Each tile makes the outer trip's own storage anew. */
static bool writes_storage_of_trip(Arena *arena, const IrOp *outer, IrOp *inner)
{
    Effects effects = effects_of(arena, inner);
    for (int i = 0; i < effects.accesses.count; i++) {
        const Access *access = &effects.accesses.items[i];
        if (access->is_write && ir_is_defined_inside(storage_root(access->location.base), outer))
            return true;
    }
    return false;
}

/* If both bounds moved, the iterations would be a diagonal strip, whose tiles all wait for each other. */
static bool is_rectangle_or_triangle(const IrOp *outer, const IrOp *inner)
{
    int64_t first, end;
    return slope_in(outer, ir_do_first(inner), &first) && slope_in(outer, ir_do_end(inner), &end) && (!first || !end);
}

static int64_t narrowest_tile(const IrOp *inner)
{
    return is_innermost_loop(inner) ? NARROWEST_TILE : NARROWEST_DEEP_TILE;
}

static bool suits_wavefront(Arena *arena, IrOp *outer, IrOp *inner)
{
    return !outer->results.count && !has_fewer_trips(inner, 2 * narrowest_tile(inner)) &&
           op_count(outer) <= LARGEST_NEST && is_rectangle_or_triangle(outer, inner) && !is_independent(arena, inner) &&
           !writes_storage_of_trip(arena, outer, inner) && are_permutable(arena, outer, inner);
}

/* ---- The tiles */

/* The inner range of every outer trip lies in this one. */
static Parts hull_of(IrBuilder *b, const IrOp *outer, const IrOp *inner)
{
    IrValue *ends[] = {ir_do_first(outer), ir_add_constant(b, ir_do_end(outer), -1)}, *bounds[2];
    for (int i = 0; i < 2; i++) {
        IrValue *at_first = value_in_trip(b, outer, ir_operand(inner, i), ends[0]);
        bounds[i] = ir_binary(b, i ? OP_MAX : OP_MIN, at_first, value_in_trip(b, outer, ir_operand(inner, i), ends[1]));
    }
    return (Parts){.first = bounds[0],
                   .length = ir_wrapping(b, OP_SUB, bounds[1], bounds[0]),
                   .grain = is_innermost_loop(inner) ? 2 * b->module->target.vector_bytes / (int)sizeof(float) : 1};
}

/* One loop over all the tiles, band after band. */
static IrOp *build_tiles(IrBuilder *b, Arena *arena, const IrOp *outer, Parts bands, Parts tiles)
{
    IrOp *loop = ir_begin_do(b, ir_index(b, 0), ir_mul(b, bands.count, tiles.count), NULL, 0);
    loop->flags = IR_FLAG(SLIDING);
    IrValue *band = ir_binary(b, OP_DIV, ir_loop_index(loop, 0), tiles.count);
    IrValue *tile = ir_binary(b, OP_REM, ir_loop_index(loop, 0), tiles.count);
    IrValue *left = start_of_part(b, tiles, tile), *right = start_of_part(b, tiles, ir_add_constant(b, tile, 1));
    IrValue *top = start_of_part(b, bands, band), *bottom = start_of_part(b, bands, ir_add_constant(b, band, 1));
    IrOp *inner = inner_loop(clone_range(b, arena, outer, top, bottom, NULL));
    IrBuilder before = ir_builder_before(inner);
    narrow_range(&before, inner, left, right);
    ir_end(b, loop, NULL, 0);
    return loop;
}

static void add_tiled_version(Arena *arena, IrOp *outer, const IrOp *inner, IrValue *work, const IrPassOptions *options)
{
    IrBuilder b = ir_builder_before(outer);
    ir_remark(&b, "parallel", "its tiles run on several threads as a wavefront, if it is large enough");
    Parts bands = {.first = ir_do_first(outer), .length = ir_sub(&b, ir_do_end(outer), ir_do_first(outer)), .grain = 1};
    Parts tiles = hull_of(&b, outer, inner);
    IrValue *most_tiles = ir_binary(&b, OP_DIV, tiles.length, ir_index(&b, narrowest_tile(inner)));
    IrValue *is_wide = ir_binary(&b, OP_GT, most_tiles, ir_index(&b, 1));
    IrValue *is_tall = ir_binary(&b, OP_GT, bands.length, ir_index(&b, 1));
    IrValue *pays = ir_binary(&b, OP_AND, ir_binary(&b, OP_AND, is_wide, is_tall), reaches_threshold(&b, work));
    IrOp *branch = ir_begin_if(&b, pays);
    tiles.count = ir_call_runtime(&b, RUNTIME(situ_tile_count), IR_VALUES(work, most_tiles));
    bands.count = ir_call_runtime(&b, RUNTIME(situ_band_count), IR_VALUES(work, tiles.count, bands.length));
    IrOp *loop = build_tiles(&b, arena, outer, bands, tiles);
    Captures captures;
    if (survey_captures(arena, loop, &captures)) {
        run_as_wavefront(&b, arena, loop, &captures, tiles.count, options);
        ir_erase_op(loop);
    }
    end_version(&b, branch, NULL, outer);
}

static bool try_wavefront(Arena *arena, IrOp *outer, const IrPassOptions *options)
{
    IrOp *inner = inner_loop(outer);
    Captures captures;
    if (!inner || !suits_wavefront(arena, outer, inner) || !survey_captures(arena, outer, &captures))
        return false;
    IrBuilder b = ir_builder_before(outer);
    IrValue *work = estimate_work(&b, outer);
    if (!is_surely_little(work))
        add_tiled_version(arena, outer, inner, work, options);
    return true;
}

/* A loop that can be shared out as it is keeps the threads to itself. */
static void visit_region(IrRegion *region, const IrPassOptions *options)
{
    IR_EACH_OP (op, region) {
        bool is_settled = op->opcode == OP_DO && (op->flags || is_innermost_loop(op));
        if (op->opcode == OP_DO && !is_settled) {
            Arena scratch = {0};
            is_settled = !why_iterations_depend(&scratch, op, options->strict_floating_point) ||
                         try_wavefront(&scratch, op, options);
            arena_release(&scratch);
        }
        for (int i = ir_first_warm_region(op); i < 2 && op->regions[i] && !is_settled; i++)
            visit_region(op->regions[i], options);
    }
}

void run_wavefront(IrModule *module, const IrPassOptions *options)
{
    int count = module->functions.count; /* not those that are made here */
    for (int i = 0; i < count; i++) {
        const IrFunction *function = module->functions.items[i];
        if (function->body && !(function->flags & IR_FLAG(IMPORTED)) && shares_loops_out(function, options))
            visit_region(function->body, options);
    }
}
