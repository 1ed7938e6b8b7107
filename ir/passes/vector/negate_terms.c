/* negate-terms: LLVM vectorises a loop whose real sum must keep its order only if the terms are added. Where they are
 * costly and are subtracted, they are multiplied by a -1 that LLVM cannot see, and added.
 * Requires: simplified IR with no array statements.  Preserves: every value, but for the sign of a NaN. */
#include "ir/rewrite/loop_pass.h"

static bool has_costly_arithmetic(const IrOp *loop)
{
    IR_EACH_NESTED_OP (op, loop->regions[0])
        if (ir_has_trait(op, IR_MAY_TRAP) && ir_is_real(ir_result(op)->type))
            return true;
    return false;
}

static IrValue *hidden_minus_one(IrBuilder *b, IrType type)
{
    return ir_convert(b, ir_add_constant(b, hidden_zero(b), -1), type, 0);
}

static bool negate_terms(Arena *scratch, IrOp *loop, const IrPassOptions *options)
{
    (void)scratch;
    if (options->traps || contains_any(loop, IR_LOOP | IR_CALLS | IR_JUMPS) || !has_costly_arithmetic(loop))
        return false;
    bool changed = false;
    for (int i = 0; i < loop->results.count; i++) {
        IrValue *sum = ir_loop_carried(loop, i);
        IrOp *step = ir_defined_by(ir_loop_next(loop, i), OP_SUB);
        if (!step || !ir_is_real(sum->type) || step->flags || ir_operand(step, 0) != sum || !ir_has_one_use(sum) ||
            !ir_has_one_use(ir_result(step)))
            continue;
        IrBuilder b = ir_builder_before(loop);
        IrValue *minus_one = hidden_minus_one(&b, sum->type);
        b = ir_builder_before(step);
        IrValue *next = ir_add(&b, sum, ir_mul(&b, ir_operand(step, 1), minus_one));
        replace_op(step, &next);
        changed = true;
    }
    return changed;
}

void run_negate_terms(IrModule *module, const IrPassOptions *options)
{
    transform_loops(module, options, negate_terms);
}
