/* Where a cut usually lies is found by evaluating its arithmetic for sample sizes. That only guesses at cost. */
#include "ir/passes/vector/cuts.h"

#include "ir/fold.h"

enum { THIN_EDGE = 8, SHORTEST_SAMPLE = 3 * THIN_EDGE, MOST_UNKNOWNS = 32, MOST_LOOPS = 64, DEEPEST_USE = 4 };

/* Unknowns get the values first, first + step... in the order in which they are met. Two of the samples put any pair of
 * them in opposite orders, so that a cut between unrelated values is not taken for one at an edge. */
static const struct {
    int64_t first, step;
} samples[] = {{4096, 64}, {8192, -64}, {40, 14}};

typedef struct {
    int sample, loops;
    const IrValue *unknowns[MOST_UNKNOWNS];
    int count;
} Estimator;

static int64_t estimate(Estimator *e, const IrValue *value);

static bool estimate_unknown(const IrValue *value, void *context, int64_t *number)
{
    Estimator *e = context;
    const IrOp *loop = loop_of_index(value);
    if (loop && ++e->loops <= MOST_LOOPS) {
        int64_t first = estimate(e, ir_do_first(loop));
        *number = (first + estimate(e, ir_do_end(loop))) / 2;
        return true;
    }
    int at = 0;
    while (at < e->count && e->unknowns[at] != value)
        at++;
    if (at == e->count && at < MOST_UNKNOWNS)
        e->unknowns[e->count++] = value;
    *number = samples[e->sample].first + at * samples[e->sample].step;
    return true;
}

/* One that cannot be evaluated is taken to be huge. Results are kept small enough to add. */
static int64_t estimate(Estimator *e, const IrValue *value)
{
    int64_t number;
    if (!evaluate_integer(value, estimate_unknown, e, &number) || number > INT32_MAX)
        return INT32_MAX;
    return number < -INT32_MAX ? -INT32_MAX : number;
}

static Zone usual_zone(const IrOp *loop, const Cut *cut)
{
    bool is_early = true;
    bool is_late = true;
    for (int sample = 0; sample < COUNT_OF(samples); sample++) {
        Estimator e = {.sample = sample};
        int64_t trips = estimate(&e, ir_do_end(loop));
        trips -= estimate(&e, ir_do_first(loop));
        int64_t gap = estimate(&e, cut->high);
        gap -= estimate(&e, cut->low);
        is_early &= trips < SHORTEST_SAMPLE || gap <= THIN_EDGE;
        is_late &= trips < SHORTEST_SAMPLE || gap >= trips - THIN_EDGE;
    }
    return is_early == is_late ? ZONE_AT : is_early ? ZONE_AFTER : ZONE_BEFORE;
}

/* A choice between numbers is as cheap in a vector as the split would make it. */
static bool steers(const IrValue *condition, int depth)
{
    IR_EACH_USE (use, condition) {
        const IrOp *user = use->user;
        bool is_logic = user->opcode == OP_AND || user->opcode == OP_OR || user->opcode == OP_XOR;
        IrTypeKind chosen = user->opcode == OP_SELECT ? ir_result(user)->type.kind : IR_VOID;
        if (user->opcode == OP_IF || chosen == IR_PTR || chosen == IR_I64 ||
            ((is_logic || chosen == IR_I1) && depth && steers(ir_result(user), depth - 1)))
            return true;
        if (chosen == IR_I32) {
            int64_t slope;
            const IrOp *loop = ir_parent(user);
            for (int i = 1; i <= 2 && loop->opcode == OP_DO; i++)
                if (slope_in(loop, ir_operand(user, i), &slope) && slope)
                    return true;
        }
    }
    return false;
}

Cut cut_between(IrOp *loop, IrValue *moving, IrValue *bound)
{
    IrBuilder b = ir_builder_before(loop);
    int64_t slope;
    slope_in(loop, moving, &slope);
    IrValue *start = ir_convert(&b, value_in_trip(&b, loop, moving, ir_do_first(loop)), ir_type(IR_I64), 0);
    bound = ir_convert(&b, value_in_trip(&b, loop, bound, ir_do_first(loop)), ir_type(IR_I64), 0);
    Cut cut = {.low = slope > 0 ? start : bound, .high = slope > 0 ? bound : start};
    cut.usual = usual_zone(loop, &cut);
    return cut;
}

bool find_cut(IrOp *loop, IrOp *op, Cut *cut)
{
    int64_t slopes[2];
    if (!ir_has_trait(op, IR_COMPARES) || op->flags || !slope_in(loop, ir_operand(op, 0), &slopes[0]) ||
        !slope_in(loop, ir_operand(op, 1), &slopes[1]))
        return false;
    int moving = slopes[1] != 0;
    if (slopes[!moving] || (slopes[moving] != 1 && slopes[moving] != -1) || !steers(ir_result(op), DEEPEST_USE))
        return false;
    *cut = cut_between(loop, ir_operand(op, moving), ir_operand(op, !moving));
    cut->op = op;
    int64_t growth = slopes[0] - slopes[1]; /* of the left side over the right */
    for (Zone zone = ZONE_BEFORE; zone < ZONE_COUNT; zone++)
        cut->holds[zone] = comparison_holds(op->opcode, growth * ((int)zone - ZONE_AT), 0);
    return true;
}

/* Differences are unsigned, so a bound of HUGE does not overflow. */
IrValue *zone_end(IrOp *loop, const Cut *cut, Zone zone)
{
    IrBuilder b = ir_builder_before(loop);
    IrValue *first = ir_do_first(loop);
    IrValue *end = ir_binary(&b, OP_MAX, ir_do_end(loop), first);
    IrValue *gap = ir_wrapping(&b, OP_SUB, cut->high, cut->low);
    IrValue *trips = ir_wrapping(&b, OP_SUB, end, first);
    IrValue *meeting = ir_wrapping(&b, OP_ADD, first, gap);
    if (zone == ZONE_AT)
        meeting = ir_wrapping(&b, OP_ADD, meeting, ir_index(&b, 1));
    IrValue *inside = ir_select(&b, ir_binary_with(&b, OP_LT, gap, trips, IR_FLAG(UNSIGNED)), meeting, end);
    return ir_select(&b, ir_binary(&b, OP_LE, cut->low, cut->high), inside, first);
}
