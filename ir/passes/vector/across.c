/* across: vectorises a loop that LLVM would not, with a lane for each trip: one that holds short loops, recurrences or
 * iterations of its own, as a loop over finite elements or tridiagonal systems does; or one of which only a part must
 * keep its order, such as a scatter. That part runs trip by trip, before or after the lanes. Each lane gets its own
 * copy of the body's work arrays. The loop itself stays for the trips that are left over. Preserves: the order of the
 * operations on each element and on each carried value, and that of calls. */
#include "ir/analysis/loops.h"
#include "ir/analysis/positions.h"
#include "ir/analysis/reductions.h"
#include "ir/passes/passes.h"
#include "ir/passes/vector/phases.h"
#include "ir/passes/vector/work_arrays.h"
#include "ir/rewrite/loops.h"

#include <math.h>

enum { NARROWEST_VECTOR = 32, FEWEST_TRIPS = 16, LARGEST_BODY = 2500 };
enum { LEAST_WORK = 12, STRIP_COST = 8 };
static const double least_gain = 1.6;

/* ---- Which loops */

static bool is_left_to_llvm(Arena *scratch, const IrOp *loop)
{
    bool only_reduces = true;
    for (int i = 0; i < loop->results.count; i++)
        only_reduces &= !ir_loop_carried(loop, i)->uses || find_reduction(scratch, loop, i).opcode != OP_COUNT;
    return is_innermost_loop(loop) && (is_vectorizable(loop) || (loop->flags & IR_FLAG(INDEPENDENT) && only_reduces));
}

/* As many lanes as fill a vector with the widest reals that the body computes; 0 if the loop does not suit. */
static int width_for(Arena *scratch, const IrOp *loop)
{
    if (loop->flags & ~IR_FLAG(INDEPENDENT) || has_fewer_trips(loop, FEWEST_TRIPS) || op_count(loop) > LARGEST_BODY ||
        is_left_to_llvm(scratch, loop))
        return 0;
    int64_t widest = 0;
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        if (ir_has_trait(op, IR_ALLOCATES | IR_FREES) && !can_expand(loop, op))
            return 0;
        IrType type = ir_has_trait(op, IR_ARITHMETIC) ? ir_result(op)->type : ir_type(IR_VOID);
        if ((ir_is_real(type) || ir_is_complex(type)) && ir_type_size(type) >> ir_is_complex(type) > widest)
            widest = ir_type_size(type) >> ir_is_complex(type);
    }
    int bytes = ir_module_of(loop)->target.vector_bytes;
    return widest ? (bytes > NARROWEST_VECTOR ? bytes : NARROWEST_VECTOR) / (int)widest : 0;
}

/* Subscripts and addresses are computed again instead. */
static bool is_kept_for_each_lane(const Step *step)
{
    for (int i = 0; step->op && step->op->results.count && i < step->links[NEEDED_BY].count; i++)
        if (step->links[NEEDED_BY].items[i]->phase != step->phase)
            return ir_result(step->op)->type.kind != IR_I64 && ir_result(step->op)->type.kind < IR_PTR;
    return false;
}

/* How many times as fast the loop would run. */
static double gain_of(const Phases *p)
{
    double before = 0, in_lanes = 0, after = STRIP_COST;
    for (int i = 0; i < p->steps.count; i++) {
        const Step *step = p->steps.items[i];
        before += p->width * step->cost.of_trip;
        in_lanes += step->phase == PHASE_LANES ? step->cost.of_trip : 0;
        after += step->phase == PHASE_LANES ? step->cost.of_lanes : p->width * step->cost.of_trip;
        after += is_kept_for_each_lane(step) ? p->width : 0;
    }
    return in_lanes < LEAST_WORK ? 0 : before / after;
}

/* ---- The strips */

/* Gives what the strip carries on its new values, for those that this phase holds. */
static void emit_phase(const Phases *p, Runs *runs, Phase phase, IrValue **carried)
{
    IrValueList values = {0};
    VECTOR(int) held = {0};
    for (int i = 0; i < p->loop->results.count; i++) {
        if (step_behind(p, ir_loop_carried(p->loop, i))->phase == phase) {
            VECTOR_PUSH(p->arena, &held, i);
            VECTOR_PUSH(p->arena, &values, carried[i]);
        }
    }
    Run *run = begin_run(runs, values.items, values.count);
    run->lanes->flags = phase == PHASE_LANES ? IR_FLAG(INDEPENDENT) | IR_FLAG(ACROSS) : 0;
    for (int i = 0; i < held.count; i++)
        carry_in_run(runs, ir_loop_carried(p->loop, held.items[i]), i);
    for (int i = 0; i < p->steps.count; i++)
        if (p->steps.items[i]->op && p->steps.items[i]->phase == phase)
            copy_into_run(runs, p->steps.items[i]->op);
    for (int i = 0; i < held.count; i++)
        values.items[i] = lane_value(runs, ir_loop_next(p->loop, held.items[i]));
    ir_end(&run->b, run->lanes, values.items, values.count);
    runs->run = NULL;
    for (int i = 0; i < held.count; i++)
        carried[held.items[i]] = run->lanes->results.items[i];
}

/* Whole strips only, and none if a work array turns out to be large. */
static Strips begin_whole_strips(IrBuilder *b, const Phases *p, const IrOpList *buffers, IrOp *rest)
{
    IrValue *first = ir_do_first(p->loop), *width = ir_index(b, p->width), *none = ir_index(b, 0);
    IrValue *count = ir_binary(b, OP_DIV, ir_not_negative(b, ir_sub(b, ir_do_end(p->loop), first)), width);
    count = ir_select(b, are_small(b, buffers), count, none);
    ir_set_operand(rest, 0, ir_add(b, first, ir_mul(b, count, width)));
    IrOp *strips = ir_begin_do(b, none, count, first_carried(p->arena, p->loop).items, p->loop->results.count);
    return (Strips){strips, p->width, ir_add(b, first, ir_mul(b, ir_loop_index(strips, 0), width)), width};
}

static void emit_strips(const Phases *p, const IrOpList *buffers, IrOp *rest)
{
    Runs runs = {p->arena, p->loop, .b = ir_builder_before(p->loop), .shared.arena = p->arena};
    runs.strips = begin_whole_strips(&runs.b, p, buffers, rest);
    expand_work_arrays(&runs, buffers);
    for (int i = 0; i < p->steps.count; i++)
        if (p->steps.items[i]->phase == PHASE_SHARED && p->steps.items[i]->op->opcode != OP_BUFFER_ALLOC)
            share_op(&runs, p->steps.items[i]->op);
    IrValueList carried = {0};
    for (int i = 0; i < rest->results.count; i++)
        VECTOR_PUSH(p->arena, &carried, ir_loop_carried(runs.strips.loop, i));
    emit_phase(p, &runs, PHASE_BEFORE, carried.items);
    emit_phase(p, &runs, PHASE_LANES, carried.items);
    emit_phase(p, &runs, PHASE_AFTER, carried.items);
    ir_end(&runs.b, runs.strips.loop, carried.items, carried.count);
    subscript_by_lane(&runs, buffers);
    for (int i = 0; i < carried.count; i++)
        ir_set_initial(rest, i, runs.strips.loop->results.items[i]);
}

static void vectorize(Arena *scratch, IrOp *loop)
{
    int width = width_for(scratch, loop);
    IrBuilder after = ir_builder_after(loop);
    IrOp *rest = ir_clone_op(&after, loop, &(IrMapping){.arena = scratch});
    IrOpList buffers = flatten_work_arrays(scratch, loop);
    Phases phases;
    if (find_phases(scratch, loop, width, &phases))
        emit_strips(&phases, &buffers, rest);
    ir_replace_op(loop, rest->results.items);
}

/* ---- The best loop of each nest */

/* Returns the greatest gain among those that it adds. */
static double choose_loops(Arena *scratch, const IrRegion *region, IrOpList *chosen)
{
    double best = 0;
    IR_EACH_OP (op, region) {
        int outside = chosen->count;
        double inside = 0;
        for (int i = ir_first_warm_region(op); i < 2 && op->regions[i]; i++)
            inside = fmax(inside, choose_loops(scratch, op->regions[i], chosen));
        Arena arena = {0};
        Phases phases;
        int width = op->opcode == OP_DO ? width_for(&arena, op) : 0;
        double own = width > 1 && find_phases(&arena, op, width, &phases) ? gain_of(&phases) : 0;
        arena_release(&arena);
        if (own >= least_gain && own > inside) {
            chosen->count = outside;
            VECTOR_PUSH(scratch, chosen, op);
            inside = own;
        }
        best = fmax(best, inside);
    }
    return best;
}

bool vectorize_across(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    (void)options;
    IrOpList chosen = {0};
    choose_loops(scratch, function->body, &chosen);
    for (int i = 0; i < chosen.count; i++)
        vectorize(scratch, chosen.items[i]);
    return chosen.count;
}
