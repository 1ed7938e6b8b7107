/* What a loop holds, how often it runs, and whether it can become vector code. */
#include "ir/analysis/loops.h"

#include "ir/analysis/reductions.h"
#include "ir/linear.h"

bool contains_any(const IrOp *op, unsigned traits)
{
    for (int i = 0; i < 2 && op->regions[i]; i++)
        IR_EACH_NESTED_OP (inner, op->regions[i])
            if (ir_has_trait(inner, traits))
                return true;
    return false;
}

bool has_exit(const IrOp *op)
{
    for (int i = 0; i < 2 && op->regions[i]; i++)
        IR_EACH_NESTED_OP (inner, op->regions[i])
            if (inner->opcode == OP_LEAVE && !ir_op_contains(op, inner->target))
                return true;
    return false;
}

bool is_innermost_loop(const IrOp *loop)
{
    return !contains_any(loop, IR_LOOP);
}

bool carries_only_after(const IrOp *loop, const IrOp *op)
{
    for (int i = 0; i < loop->results.count; i++)
        IR_EACH_USE (use, ir_loop_carried(loop, i))
            if (!ir_op_precedes(op, ir_ancestor_in(use->user, loop->regions[0])))
                return false;
    return true;
}

bool has_invariant_bounds(const IrOp *inner, const IrOp *outer)
{
    return !ir_is_defined_inside(ir_do_first(inner), outer) && !ir_is_defined_inside(ir_do_end(inner), outer);
}

int64_t constant_trips(const IrOp *loop)
{
    int64_t trips;
    return constant_difference(ir_do_end(loop), ir_do_first(loop), &trips) && trips >= 0 ? trips : UNKNOWN_TRIPS;
}

bool has_fewer_trips(const IrOp *loop, int64_t limit)
{
    int64_t trips = constant_trips(loop);
    return trips != UNKNOWN_TRIPS && trips < limit;
}

enum { SHORT_EXTENT = 8 };

bool is_short_extent(const IrValue *extent)
{
    return extent->kind == VALUE_INTEGER && extent->integer <= SHORT_EXTENT;
}

int loop_depth(const IrOp *op)
{
    int depth = 0;
    for (op = ir_parent(op); op; op = ir_parent(op)) {
        depth += op->opcode == OP_LOOP || (op->opcode == OP_DO && !has_fewer_trips(op, 1 + SHORT_EXTENT));
        for (int d = 0; op->opcode == OP_ARRAY_LOOP && d < ir_loop_index_count(op); d++)
            depth += !is_short_extent(ir_operand(op, d));
    }
    return depth;
}

/* A counter is no reduction if it is also read, but vector code can compute it. */
static bool can_carry_in_vectors(const IrOp *loop, int index)
{
    Arena scratch = {0};
    bool may_regroup = find_reduction(&scratch, loop, index).may_regroup;
    arena_release(&scratch);
    int64_t step;
    IrValue *carried = ir_loop_carried(loop, index);
    return may_regroup || (ir_is_integer(carried->type) &&
                           (!carried->uses || constant_difference(ir_loop_next(loop, index), carried, &step)));
}

static bool has_wide_values(const IrOp *loop)
{
    IR_EACH_NESTED_OP (op, loop->regions[0])
        for (int i = 0; i < op->operands.count; i++)
            if (ir_is_wide(ir_operand(op, i)->type))
                return true;
    return false;
}

bool is_vectorizable(const IrOp *loop)
{
    if (has_wide_values(loop))
        return false;
    for (int i = 0; i < loop->results.count; i++)
        if (!can_carry_in_vectors(loop, i))
            return false;
    IR_EACH_NESTED_OP (op, loop->regions[0])
        if (ir_has_trait(op, IR_CALLS | IR_JUMPS) || op->opcode == OP_COPY || op->opcode == OP_FILL)
            return false;
    return loop->flags & IR_FLAG(INDEPENDENT);
}

int op_count(const IrOp *op)
{
    int count = 1;
    for (int i = 0; i < 2 && op->regions[i]; i++)
        IR_EACH_NESTED_OP (inner, op->regions[i])
            count += !ir_has_trait(inner, IR_DEBUG);
    return count;
}
