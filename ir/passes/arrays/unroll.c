/* unroll: writes out short constant DO loops over array statements, so that statements of different trips can be fused
 * and the elements of constant tables fold. An inner loop over the earlier trips is written out with them.
 * Preserves: the order of everything. */
#include "ir/analysis/cost.h"
#include "ir/analysis/loops.h"
#include "ir/linear.h"
#include "ir/rewrite/loops.h"
#include "ir/rewrite/simplify/simplify.h"

enum { SMALL_EXTENT = 16, DEEPEST_CONDITION = 4 };

static bool is_large_statement(const IrOp *op)
{
    for (int d = 0; op->opcode == OP_ARRAY_LOOP && d < ir_loop_index_count(op); d++)
        if (ir_operand(op, d)->kind != VALUE_INTEGER || ir_operand(op, d)->integer > SMALL_EXTENT)
            return true;
    return false;
}

static bool needs_reduction(const IrValue *value, const IrOp *loop, int depth)
{
    if (value->kind != VALUE_RESULT || !ir_is_defined_inside(value, loop))
        return false;
    for (int i = 0; depth && i < value->op->operands.count; i++)
        if (needs_reduction(ir_operand(value->op, i), loop, depth - 1))
            return true;
    return is_large_statement(value->op);
}

/* As in a Runge-Kutta tableau. Its trips are constant once the stages are written out. */
static bool counts_earlier_stages(const IrOp *inner, const IrOp *stages)
{
    int64_t lead = 0;
    return ir_parent(inner) == stages && ir_is_constant(ir_do_first(inner)) &&
           constant_difference(ir_do_end(inner), ir_loop_index(stages, 0), &lead) && (uint64_t)lead <= 1;
}

static bool picks_a_plane(const IrOp *op, const IrOp *loop)
{
    int rank = ir_has_trait(op, IR_SUBSCRIPTED) ? ir_operand(op, 0)->type.rank : 0;
    for (int d = 0; d < rank && rank > 1; d++) {
        LinearForm position = linear_form(ir_operand(op, 1 + d));
        if (linear_coefficient(&position, ir_loop_index(loop, 0)))
            return true;
    }
    return false;
}

/* Trips cannot be fused if they repeat work, as no array depends on the index, or if each waits for a reduction to
 * decide what it does. Many trips over the same arrays are time steps, which `tile-steps` runs together. */
static bool is_worth_unrolling(const IrOp *loop)
{
    bool has_statement = false, has_planes = false;
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        if ((op->opcode == OP_DO && !counts_earlier_stages(op, loop)) || op->opcode == OP_LOOP ||
            ir_has_trait(op, IR_CALLS | IR_JUMPS))
            return false;
        if (op->opcode == OP_IF && contains_any(op, IR_LOOP) &&
            needs_reduction(ir_operand(op, 0), loop, DEEPEST_CONDITION))
            return false;
        has_statement |= is_large_statement(op);
        has_planes |= picks_a_plane(op, loop);
    }
    return has_statement && ir_loop_index(loop, 0)->uses && (has_planes || constant_trips(loop) <= MOST_PLANES);
}

static bool unroll_each(Arena *scratch, IrFunction *function)
{
    IrOpList ops = ir_collect_ops(scratch, function->body);
    bool changed = false;
    for (int i = ops.count - 1; i >= 0; i--) {
        IrOp *op = ops.items[i];
        if (op->opcode == OP_DO && should_unroll(op, UNROLL_FOR_FUSION) && is_worth_unrolling(op)) {
            unroll_loop(op);
            changed = true;
        }
    }
    return changed;
}

bool unroll_loops(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    if (!unroll_each(scratch, function))
        return false;
    simplify_function(function, options);
    return unroll_each(scratch, function);
}
