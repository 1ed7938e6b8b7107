/* blend: turns the masked stores of an independent innermost loop into plain stores of the new value or the old, when
 * the elements are known to exist, or a test before the loop shows it. A masked vector store costs several plain ones
 * on many processors. If the rest of the branch may run unmasked too, the branch goes; otherwise it only computes the
 * values.
 * Preserves: every value; it does nothing if arithmetic may trap. */

#include "ir/analysis/bounds.h"
#include "ir/analysis/dependence.h"
#include "ir/fold.h"
#include "ir/passes/vector/sinking.h"
#include "ir/passes/vector/unmasking.h"
#include "ir/rewrite/loop_pass.h"

#include <string.h>

enum { DEEPEST_CHOICE = 5, LARGEST_LOOP = 1000 };

static bool can_run_unmasked(const IrOp *loop, const IrOp *op)
{
    if (op->opcode == OP_LOAD || op->opcode == OP_STORE)
        return may_run_unmasked(loop, op);
    if (op->opcode == OP_IF)
        return !(op->flags & IR_FLAG(COLD));
    if (op->opcode == OP_DIV || (op->opcode == OP_MATH && !strcmp(op->name, "sqrt")))
        return ir_is_real(ir_result(op)->type) || can_run_anywhere(op);
    return can_run_anywhere(op) || op->opcode == OP_YIELD || op->opcode == OP_REMARK;
}

static bool can_blend(const IrOp *loop, const IrOp *branch)
{
    for (int i = 0; i < branch->results.count; i++)
        if (branch->results.items[i]->type.kind >= IR_REF)
            return false;
    for (int i = 0; i < 2; i++)
        IR_EACH_NESTED_OP (op, branch->regions[i])
            if (!can_run_unmasked(loop, op))
                return false;
    return can_run_unmasked(loop, branch);
}

static void blend(IrOp *branch)
{
    IrValue *condition = ir_operand(branch, 0);
    IrBuilder b = ir_builder_before(branch);
    for (int side = 0; side < 2; side++) {
        IR_EACH_OP (op, branch->regions[side])
            if (op->opcode == OP_IF)
                blend(op);
        IR_EACH_OP (op, branch->regions[side]) {
            if (op->opcode == OP_STORE) {
                IrValue *choices[2];
                choices[side] = ir_operand(op, 0);
                choices[!side] = ir_load(&b, ir_operand(op, 1), choices[side]->type, 0);
                ir_set_operand(op, 0, ir_select(&b, condition, choices[0], choices[1]));
            }
            if (op->next)
                ir_move_op(op, b.region, b.before);
        }
    }
    for (int i = 0; i < branch->results.count; i++)
        ir_replace_uses(branch->results.items[i], ir_select(&b, condition, ir_operand(branch->regions[0]->last, i),
                                                            ir_operand(branch->regions[1]->last, i)));
    ir_erase_op(branch);
}

/* Each lane must store to its own element, or the loop would no longer be independent. */
static bool is_contiguous(const IrOp *loop)
{
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        const IrOp *element = accessed_element(op);
        StrideKind kind = element ? stride_in(loop, element) : STRIDE_NONE;
        if (kind == STRIDE_WIDE || (op->opcode == OP_STORE && kind != STRIDE_UNIT))
            return false;
    }
    return true;
}

static void list_accesses(Arena *scratch, const IrOp *branch, unsigned traits, IrOpList *accesses)
{
    for (int side = 0; side < 2; side++)
        IR_EACH_NESTED_OP (op, branch->regions[side])
            if (ir_has_trait(op, traits))
                VECTOR_PUSH(scratch, accesses, op);
}

bool blend_in_loop(Arena *scratch, IrOp *loop)
{
    if (!is_innermost_loop(loop) || !is_vectorizable(loop) || op_count(loop) > LARGEST_LOOP)
        return false;
    IrOpList blended = {0}, sunk = {0}, accesses = {0};
    bool may_blend = is_contiguous(loop), has_sums = sink_additions(scratch, loop);
    IR_EACH_OP (op, loop->regions[0]) {
        if (op->opcode != OP_IF || !ir_is_defined_inside(ir_operand(op, 0), loop) || !contains_any(op, IR_WRITES))
            continue;
        bool goes = may_blend && can_blend(loop, op);
        if ((goes || can_sink_stores(scratch, loop, op)) && is_independent_unmasked(scratch, op)) {
            IrOpList *list = goes ? &blended : &sunk;
            VECTOR_PUSH(scratch, list, op);
            list_accesses(scratch, op, goes ? IR_READS | IR_WRITES : IR_WRITES, &accesses);
        }
    }
    guard_unmasked(scratch, loop, accesses);
    for (int i = 0; i < sunk.count; i++)
        sink_stores(scratch, sunk.items[i]);
    for (int i = 0; i < blended.count; i++)
        blend(blended.items[i]);
    return accesses.count || has_sums;
}

/* ---- Keeping them blended */

/* The load of `address` that a stored value leaves as it is when a condition fails, or NULL. */
static IrOp *kept_load(const IrValue *value, const IrValue *address, bool is_chosen, int depth)
{
    IrOp *op = value->kind == VALUE_RESULT && depth ? value->op : NULL;
    if (op && op->opcode == OP_LOAD)
        return is_chosen && ir_operand(op, 0) == address ? op : NULL;
    if (!op || (op->opcode != OP_SELECT && !ir_has_trait(op, IR_PARTS)))
        return NULL;
    IrOp *load = NULL;
    for (int i = op->opcode == OP_SELECT; i < op->operands.count && !load; i++)
        load = kept_load(ir_operand(op, i), address, is_chosen || op->opcode == OP_SELECT, depth - 1);
    return load;
}

/* LLVM 22 makes a masked store of such a choice whatever that costs, if it sees that the two addresses are one. */
bool hide_kept_loads(Arena *scratch, IrOp *loop)
{
    (void)scratch;
    if (!is_innermost_loop(loop) || !is_vectorizable(loop))
        return false;
    IR_EACH_OP (op, loop->regions[0]) {
        IrOp *load = op->opcode == OP_STORE && !op->flags
                         ? kept_load(ir_operand(op, 0), ir_operand(op, 1), false, DEEPEST_CHOICE)
                         : NULL;
        if (!load || ir_parent(load) != loop || ir_is_defined_inside(storage_root(ir_operand(op, 1)), loop))
            continue;
        IrBuilder b = ir_builder_before(loop);
        IrValue *zero = ir_opaque_zero(&b);
        b = ir_builder_before(load);
        ir_set_operand(load, 0, ir_offset(&b, ir_operand(load, 0), zero));
    }
    return false; /* there is nothing to simplify */
}
