/* independent-loops: marks an innermost `do` as `independent` when its subscripts show that no iteration touches what
 * another writes. LLVM sees only addresses, so it cannot know that a(i, j) and a(i + 1, j - 1) are different elements,
 * and would test for overlap before each run of the loop.
 * Requires: no array values.
 * Preserves: everything. */
#include "ir/analysis/alias.h"
#include "ir/linear.h"
#include "ir/passes/passes.h"

enum { MOST_ACCESSES = 128 };

typedef struct {
    IrValue *variable;   /* defined outside the loop */
    const IrOp *element; /* of `variable`; NULL if the address is anything else */
    bool is_write;
} LoopAccess;

/* False unless the position is `step` times the index plus what does not change in the loop. */
static bool find_step(IrValue *position, const IrOp *loop, int64_t *step)
{
    LinearForm form = linear_form(position);
    for (int i = 0; i < form.count; i++)
        if (form.terms[i].value != ir_loop_index(loop, 0) && ir_is_defined_inside(form.terms[i].value, loop))
            return false;
    *step = linear_coefficient(&form, ir_loop_index(loop, 0));
    return true;
}

static bool are_equal_only_in_one_iteration(IrValue *first, IrValue *second, const IrOp *loop)
{
    int64_t step = 0, difference = 0;
    if (!find_step(first, loop, &step) || !constant_difference(first, second, &difference))
        return false;
    if (step == 0)
        return difference != 0;
    return difference == 0 || (step != -1 && difference % step != 0);
}

static bool may_conflict(const LoopAccess *write, const LoopAccess *other, const IrOp *loop)
{
    if (write->variable != other->variable)
        return may_alias(whole_location(write->variable), whole_location(other->variable));
    for (int d = 0; write->element && other->element && d < write->variable->type.rank; d++)
        if (are_equal_only_in_one_iteration(ir_operand(write->element, 1 + d), ir_operand(other->element, 1 + d), loop))
            return false;
    return true;
}

static LoopAccess access_of(const IrOp *op)
{
    bool is_write = op->opcode == OP_STORE;
    IrValue *address = ir_operand(op, is_write);
    const IrOp *element = ir_defined_by(address, OP_ELEMENT);
    int64_t size = ir_type_size(is_write ? ir_operand(op, 0)->type : ir_result(op)->type);
    if (element && size <= ir_operand(element, 0)->type.element_size)
        return (LoopAccess){ir_operand(element, 0), element, is_write};
    return (LoopAccess){storage_root(address), NULL, is_write};
}

static bool has_disjoint_iterations(const IrOp *loop)
{
    LoopAccess accesses[MOST_ACCESSES];
    int count = 0;
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        if (ir_has_trait(op, IR_PURE | IR_DEBUG | IR_TERMINATOR) || op->opcode == OP_IF)
            continue;
        if ((op->opcode != OP_LOAD && op->opcode != OP_STORE) || (op->flags & IR_FLAG(VOLATILE)) ||
            count == MOST_ACCESSES)
            return false;
        accesses[count] = access_of(op);
        if (ir_is_defined_inside(accesses[count++].variable, loop))
            return false;
    }
    for (int i = 0; i < count; i++)
        for (int j = 0; accesses[i].is_write && j < count; j++)
            if (may_conflict(&accesses[i], &accesses[j], loop))
                return false;
    return true;
}

void run_independent_loops(IrModule *module, const IrPassOptions *options)
{
    (void)options;
    for (int i = 0; i < module->functions.count; i++) {
        const IrRegion *body = module->functions.items[i]->body;
        if (!body)
            continue;
        IR_EACH_NESTED_OP (op, body)
            if (op->opcode == OP_DO && !(op->flags & IR_FLAG(INDEPENDENT)) && has_disjoint_iterations(op))
                op->flags |= IR_FLAG(INDEPENDENT);
    }
}
