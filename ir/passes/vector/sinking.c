/* Moves the stores of a branch to after it, where each stores the value that the branch computed or the old one.
 * The step of a sum moves likewise. */
#include "ir/passes/vector/sinking.h"

#include "ir/fold.h"
#include "ir/passes/vector/unmasking.h"
#include "ir/rewrite/loops.h"

enum { DEEPEST_ADDRESS = 8 };

static bool can_leave(const IrValue *value, const IrOp *branch, int depth)
{
    if (!ir_is_defined_inside(value, branch))
        return true;
    if (!depth || value->kind != VALUE_RESULT || !can_run_anywhere(value->op))
        return false;
    for (int i = 0; i < value->op->operands.count; i++)
        if (!can_leave(ir_operand(value->op, i), branch, depth - 1))
            return false;
    return true;
}

static bool is_read_later(const Effects *effects, int write, const IrOp *branch)
{
    const Access *accesses = effects->accesses.items;
    bool is_in_first = ir_ancestor_in(accesses[write].op, branch->regions[0]);
    for (int i = write + 1; i < effects->accesses.count; i++) {
        if (is_in_first && ir_ancestor_in(accesses[i].op, branch->regions[1]))
            break;
        if (!accesses[i].is_write && may_alias(accesses[write].location, accesses[i].location))
            return true;
    }
    return false;
}

/* An assumption says nothing about the lanes that do not reach it. */
static bool is_plain_branch(const IrOp *branch)
{
    for (int side = 0; side < 2; side++)
        IR_EACH_OP (op, branch->regions[side])
            if (op->regions[0] ? op->opcode != OP_IF || !is_plain_branch(op)
                               : ir_has_trait(op, IR_ALLOCATES) || op->opcode == OP_ASSUME)
                return false;
    return !(branch->flags & IR_FLAG(COLD));
}

bool can_sink_stores(Arena *scratch, const IrOp *loop, IrOp *branch)
{
    if (!is_plain_branch(branch))
        return false;
    Effects effects = effects_of(scratch, branch);
    for (int i = 0; i < effects.accesses.count; i++) {
        const IrOp *op = effects.accesses.items[i].op;
        if (effects.accesses.items[i].is_write &&
            (op->opcode != OP_STORE || accessed_type(op).kind >= IR_PTR || !may_run_unmasked(loop, op) ||
             !can_leave(ir_operand(op, 1), branch, DEEPEST_ADDRESS) || is_read_later(&effects, i, branch)))
            return false;
    }
    return !effects.does_io;
}

/* The result of `branch` that is the value where `op` has run, and zero where it has not. */
static IrValue *yield_outwards(IrValue *value, const IrOp *op, const IrOp *branch)
{
    for (; op != branch; op = ir_parent(op)) {
        IrOp *parent = ir_parent(op);
        IrValue *zero = ir_number(ir_module_of(op), value->type, 0);
        for (int side = 0; side < 2; side++)
            ir_add_operand(parent->regions[side]->last, parent->regions[side] == op->region ? value : zero);
        value = ir_add_result(parent, value->type);
    }
    return value;
}

void sink_stores(Arena *scratch, IrOp *branch)
{
    Effects effects = effects_of(scratch, branch);
    IrBuilder b = ir_builder_after(branch);
    for (int i = 0; i < effects.accesses.count; i++) {
        if (!effects.accesses.items[i].is_write)
            continue;
        IrOp *store = effects.accesses.items[i].op;
        IrValue *address = ir_operand(store, 1), *value = yield_outwards(ir_operand(store, 0), store, branch);
        IrValue *has_run = yield_outwards(ir_bool(&b, true), store, branch);
        move_before(address, branch);
        b.source = store->source;
        ir_store(&b, ir_select(&b, has_run, value, ir_load(&b, address, value->type, 0)), address);
        ir_erase_op(store);
    }
}

void sink_step(ReductionStep step, IrValue *neutral)
{
    int index = ir_use_index(ir_result(step.op)->uses);
    IrValue *term = step.guard->results.items[index];
    ir_set_operand(step.guard->regions[0]->last, index, ir_operand(step.op, !step.side));
    ir_set_operand(step.guard->regions[1]->last, index, neutral);
    ir_move_op(step.op, step.guard->region, step.guard->next);
    ir_replace_uses(term, ir_result(step.op));
    ir_set_operand(step.op, !step.side, term);
}

bool sink_additions(Arena *scratch, const IrOp *loop)
{
    bool changed = false;
    for (int i = 0; i < loop->results.count; i++) {
        Reduction sum = find_reduction(scratch, loop, i);
        IrType type = loop->results.items[i]->type;
        for (int j = 0; ir_is_real(type) && j < sum.steps.count; j++) {
            ReductionStep step = sum.steps.items[j];
            if (step.op->opcode == OP_ADD && step.guard && ir_is_defined_inside(ir_operand(step.guard, 0), loop)) {
                sink_step(step, ir_real(ir_module_of(loop), type, -0.0));
                changed = true;
            }
        }
    }
    return changed;
}
