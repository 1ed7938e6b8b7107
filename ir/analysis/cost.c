/* The cost model. */
#include "ir/analysis/cost.h"

#include "ir/analysis/loops.h"
#include "ir/analysis/positions.h"
#include "ir/analysis/reductions.h"

#include <stdlib.h>
#include <string.h>

enum { CALL_COST = 40, DIVISION_COST = 8, FEWEST_LANES = 4 };
enum { REAL_LATENCY = 7, DIVISION_LATENCY = 28, FUNCTION_LATENCY = 100 };

/* Addresses, index arithmetic and masks are nearly free in a vector loop. */
int op_cost(const IrOp *op)
{
    if (ir_has_trait(op, IR_CALLS | IR_ALLOCATES))
        return op->opcode == OP_LOCAL ? 0 : CALL_COST;
    if (op->opcode == OP_MATH && ir_is_exact_function(op->name) && !ir_is_complex(ir_result(op)->type))
        return strcmp(op->name, "sqrt") ? 1 : DIVISION_COST;
    if (op->opcode == OP_POW && ir_operand(op, 1)->kind == VALUE_INTEGER)
        return ir_operand(op, 1)->integer < 0 ? DIVISION_COST : 1 + (ir_operand(op, 1)->integer > 2);
    if (op->opcode == OP_MATH || op->opcode == OP_POW)
        return FUNCTION_COST;
    if (ir_has_trait(op, IR_DIVIDES))
        return DIVISION_COST;
    if (ir_has_trait(op, IR_ARITHMETIC))
        return ir_result(op)->type.kind != IR_I64 && ir_result(op)->type.kind != IR_I1;
    return ir_has_trait(op, IR_READS | IR_WRITES) && op->opcode != OP_ARRAY_LOAD;
}

int op_latency(const IrOp *op)
{
    int cost = op_cost(op);
    if (cost >= DIVISION_COST)
        return cost > DIVISION_COST ? FUNCTION_LATENCY : DIVISION_LATENCY;
    return op->results.count && !ir_is_integer(ir_result(op)->type) ? cost * REAL_LATENCY : 2 * cost;
}

int64_t cached_count(const IrModule *module, int bytes_each)
{
    assert(bytes_each > 0 && bytes_each <= module->target.cache_bytes);
    return (int64_t)1 << (31 - __builtin_clz((unsigned)(module->target.cache_bytes / bytes_each)));
}

/* Shorter sums overlap in the processor anyway. Costlier terms hide the wait, and gain more from vectors. */
bool waits_for_its_sum(Arena *scratch, const IrOp *loop)
{
    enum { COSTLIEST_TRIP = 8 };
    if (loop->opcode != OP_DO || loop->results.count != 1 || !ir_is_real(ir_result(loop)->type) ||
        ir_is_wide(ir_result(loop)->type) || loop->flags & IR_FLAG(COLD) ||
        contains_any(loop, IR_LOOP | IR_WRITES | IR_JUMPS | IR_CALLS) || has_fewer_trips(loop, SHORTEST_SUM))
        return false;
    int cost = 0;
    IR_EACH_NESTED_OP (op, loop->regions[0])
        cost += op_cost(op);
    Reduction sum = find_reduction(scratch, loop, 0);
    return cost <= COSTLIEST_TRIP && sum.opcode == OP_ADD && !sum.may_regroup;
}

/* Tuples of up to four are sorted into vectors by a few shuffles. */
static bool is_lane_by_lane(const IrOp *loop, const IrOp *access)
{
    int64_t bytes;
    const IrOp *element = accessed_element(access);
    if (!element || stride_in(loop, element) != STRIDE_WIDE)
        return false;
    return !bytes_per_trip(loop, access, &bytes) || llabs(bytes) > FEWEST_LANES * ir_type_size(accessed_type(access));
}

bool is_mostly_strided(const IrOp *loop)
{
    enum { FEWEST_ACCESSES = 8, LANE_COST = 4 };
    int strided = 0, rest = 0;
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        if ((op->opcode == OP_LOAD || op->opcode == OP_STORE) && is_lane_by_lane(loop, op))
            strided++;
        else
            rest += op_cost(op);
    }
    return strided >= FEWEST_ACCESSES && rest < LANE_COST * strided;
}

static bool only_strides_widely(const IrOp *loop)
{
    bool has_wide = false;
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        StrideKind kind = op->opcode == OP_ELEMENT ? stride_in(loop, op) : STRIDE_NONE;
        if (kind == STRIDE_UNIT)
            return false;
        has_wide |= kind == STRIDE_WIDE;
    }
    return has_wide;
}

/* A loop along contiguous elements soon fills vectors of its own. One across them never does. */
bool should_unroll(const IrOp *loop, UnrollPurpose purpose)
{
    static const struct {
        int trips, ops_afterwards;
    } most[] = {
        [UNROLL_FOR_FUSION] = {27, 1500}, [UNROLL_FOR_PLANES] = {MOST_PLANES, 600}, [UNROLL_FOR_VECTORS] = {16, 400}};
    int64_t trips = constant_trips(loop);
    if (trips == UNKNOWN_TRIPS || trips > most[purpose].trips || trips * op_count(loop) > most[purpose].ops_afterwards)
        return false;
    return purpose != UNROLL_FOR_VECTORS || trips <= FEWEST_LANES ||
           trips * (int64_t)sizeof(double) < ir_module_of(loop)->target.vector_bytes || only_strides_widely(loop);
}
