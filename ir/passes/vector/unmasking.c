/* An element exists if the loop touches it anyway, if the bounds prove it, or if a test before the loop says so. */
#include "ir/passes/vector/unmasking.h"

#include "ir/analysis/bounds.h"
#include "ir/rewrite/bounds_test.h"

typedef enum { NEVER, AFTER_A_TEST, ALWAYS } Permission;

static bool covers_its_element(const IrOp *access)
{
    const IrOp *element = accessed_element(access);
    return element && ir_type_size(accessed_type(access)) == ir_operand(element, 0)->type.element_size;
}

static bool is_accessed_unmasked(const IrOp *loop, const IrOp *element, bool by_store)
{
    IR_EACH_OP (op, loop->regions[0])
        if ((!by_store || op->opcode == OP_STORE) && covers_its_element(op) &&
            is_same_element(element, accessed_element(op)))
            return true;
    return false;
}

static Permission permission_for(const IrOp *loop, const IrOp *access)
{
    const IrOp *element = accessed_element(access);
    bool is_store = access->opcode == OP_STORE;
    if (!element || access->flags & IR_FLAG(VOLATILE) || (is_store && stride_in(loop, element) != STRIDE_UNIT))
        return NEVER;
    /* No other thread may write an element that this one writes anyway. */
    if (is_accessed_unmasked(loop, element, is_store && !may_be_rewritten(element)))
        return ALWAYS;
    if (is_store && !may_be_rewritten(element))
        return NEVER;
    return is_within_bounds(element) ? ALWAYS : can_test_bounds(loop, element) ? AFTER_A_TEST : NEVER;
}

bool may_run_unmasked(const IrOp *loop, const IrOp *access)
{
    return permission_for(loop, access) != NEVER;
}

void guard_unmasked(Arena *scratch, IrOp *loop, IrOpList accesses)
{
    IrBuilder b = ir_builder_before(loop);
    IrValue *all_exist = ir_bool(&b, true);
    for (int i = 0; i < accesses.count; i++)
        if (permission_for(loop, accesses.items[i]) == AFTER_A_TEST)
            all_exist = ir_binary(&b, OP_AND, all_exist, test_bounds(&b, loop, accessed_element(accesses.items[i])));
    if (ir_is_integer_constant(all_exist, 1))
        return;
    IrOp *guard = ir_begin_if(&b, ir_not(&b, all_exist));
    const IrOp *masked = ir_clone_op(&b, loop, &(IrMapping){.arena = scratch});
    end_version(&b, guard, masked->results.items, loop);
}
