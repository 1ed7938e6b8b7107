/* Weighs a loop's body as it is against the same in lanes. Only speed depends on the answer. */
#include "ir/analysis/cost.h"
#include "ir/analysis/dependence.h"
#include "ir/analysis/lanes.h"
#include "ir/analysis/loops.h"
#include "ir/analysis/positions.h"
#include "ir/analysis/reductions.h"
#include "ir/builder.h"

#include <math.h>

enum { LIKELY_TRIPS = 16, OVERLAPPING_TRIPS = 8, MASK_COST = 2, STORE_TO_LOAD = 12 };

typedef struct {
    const Lanes *lanes;
    int width;
    bool is_masked;
} Scales;

static double cost_of_access(const Scales *s, const IrOp *access)
{
    LaneLayout layout = layout_of(s->lanes, access);
    if (layout == LANES_SHARE)
        return 1;
    if (layout == LANES_ADJOIN && (!s->is_masked || may_ignore_mask(s->lanes, access)))
        return 1 + 2 * (s->is_masked && access->opcode == OP_STORE) + 3 * ir_is_complex(accessed_type(access));
    return s->width * (1.5 + ir_is_complex(accessed_type(access)) + s->is_masked);
}

static double cost_for_lanes(const Scales *s, const IrOp *op)
{
    if (op->opcode == OP_LOAD || op->opcode == OP_STORE)
        return cost_of_access(s, op);
    if (!ir_has_trait(op, IR_ARITHMETIC) || !varies(s->lanes, ir_result(op)))
        return op_cost(op);
    if (!has_vector_form(op))
        return s->width * (op_cost(op) + 2);
    return op_cost(op) > 1 ? 1.5 * op_cost(op) : op_cost(op);
}

static LaneCost weigh(Scales s, const IrOp *op);

static LaneCost weigh_region(Scales s, const IrRegion *region)
{
    LaneCost sum = {0};
    IR_EACH_OP (op, region) {
        LaneCost cost = weigh(s, op);
        sum = (LaneCost){sum.of_trip + cost.of_trip, sum.of_lanes + cost.of_lanes};
    }
    return sum;
}

static intptr_t later(intptr_t one, intptr_t other)
{
    return one > other ? one : other;
}

/* How long each trip waits for the one before, by what it carries or by what that one stored. */
static int wait_between_trips(Arena *arena, IrOp *loop)
{
    Effects effects = loop->flags & IR_FLAG(INDEPENDENT) ? (Effects){.arena = arena} : effects_of(arena, loop);
    PointerMap ready = {0}; /* value -> its delay, plus 1 */
    for (int i = ir_loop_index_count(loop); i < loop->regions[0]->arguments.count; i++)
        if (loop->opcode != OP_DO || !find_reduction(arena, loop, i - 1).may_regroup)
            pointer_map_put(arena, &ready, loop->regions[0]->arguments.items[i], (void *)1);
    intptr_t longest = 0;
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        bool is_reload = op->opcode == OP_LOAD && !(loop->flags & IR_FLAG(INDEPENDENT)) &&
                         effects_may_write(&effects, whole_location(ir_operand(op, 0)));
        intptr_t delay = is_reload ? STORE_TO_LOAD : 0;
        for (int i = 0; i < op->operands.count; i++)
            delay = later(delay, (intptr_t)pointer_map_get(&ready, ir_operand(op, i)));
        if (delay && op->results.count && !op->regions[0])
            pointer_map_put(arena, &ready, ir_result(op), (void *)(delay + op_latency(op)));
        if (op->opcode == OP_STORE || op->opcode == OP_YIELD)
            longest = later(longest, delay);
    }
    return (int)longest;
}

/* Sums that keep their order do not stop LLVM. */
static bool is_vector_code_already(Arena *arena, const IrOp *loop)
{
    bool only_reduces = loop->opcode == OP_DO && is_innermost_loop(loop) && !contains_any(loop, IR_JUMPS);
    for (int i = 0; only_reduces && i < loop->results.count; i++)
        only_reduces = find_reduction(arena, loop, i).opcode != OP_COUNT;
    return only_reduces && (loop->flags & (IR_FLAG(INDEPENDENT) | IR_FLAG(COLD))) == IR_FLAG(INDEPENDENT);
}

static double cost_as_vector_code(const IrOp *loop, double of_trip, int width)
{
    double apart = 0;
    IR_EACH_NESTED_OP (op, loop->regions[0])
        apart += accessed_element(op) && stride_in(loop, accessed_element(op)) == STRIDE_WIDE;
    return fmin(of_trip, of_trip / width + apart);
}

static LaneCost weigh_loop(Scales s, IrOp *loop)
{
    int64_t known = loop->opcode == OP_DO ? constant_trips(loop) : UNKNOWN_TRIPS;
    double trips = known == UNKNOWN_TRIPS ? LIKELY_TRIPS : (double)known;
    LaneCost cost = weigh_region(s, loop->regions[0]);
    if ((trips >= LIKELY_TRIPS || known % s.width == 0) && is_vector_code_already(s.lanes->arena, loop))
        cost.of_trip = cost_as_vector_code(loop, cost.of_trip, s.width);
    double wait = trips > OVERLAPPING_TRIPS && is_innermost_loop(loop) ? wait_between_trips(s.lanes->arena, loop) : 0;
    bool has_idle_lanes = diverges(s.lanes, loop) || has_exit(loop);
    return (LaneCost){trips * fmax(cost.of_trip, wait), trips * fmax(cost.of_lanes, wait) * (has_idle_lanes ? 1.5 : 1)};
}

static LaneCost weigh(Scales s, const IrOp *op)
{
    if (!op->regions[0])
        return ir_has_trait(op, IR_ALLOCATES) ? (LaneCost){0} : (LaneCost){op_cost(op), cost_for_lanes(&s, op)};
    bool has_mask = diverges(s.lanes, op);
    s.is_masked |= has_mask;
    if (ir_has_trait(op, IR_LOOP))
        return weigh_loop(s, (IrOp *)op);
    LaneCost first = weigh_region(s, op->regions[0]);
    if (op->opcode == OP_SCOPE)
        return first;
    LaneCost second = weigh_region(s, op->regions[1]);
    if (op->flags & IR_FLAG(COLD))
        return second;
    double both = first.of_lanes + second.of_lanes;
    return (LaneCost){1 + (first.of_trip + second.of_trip) / 2,
                      has_mask ? both + MASK_COST + op->results.count : 1 + both / 2};
}

LaneCost cost_in_lanes(const Lanes *lanes, const IrOp *op, int width)
{
    return weigh((Scales){lanes, width, false}, op);
}

bool is_real_recurrence(Arena *arena, IrOp *loop)
{
    if ((loop->opcode != OP_DO && loop->opcode != OP_LOOP) || !is_innermost_loop(loop))
        return false;
    IrValueList carried = ir_all_carried(loop);
    for (int i = 0; i < carried.count; i++)
        if (ir_is_real(carried.items[i]->type) && carried.items[i]->uses &&
            (loop->opcode == OP_LOOP || find_reduction(arena, loop, i).opcode == OP_COUNT))
            return true;
    bool divides = false;
    IR_EACH_OP (op, loop->regions[0])
        divides |= op->opcode == OP_DIV && ir_is_real(ir_result(op)->type);
    return divides && loop->opcode == OP_DO && !is_independent(arena, loop);
}
