/* accumulate: an innermost loop that updates one element in every trip carries it instead, when its bounds show that
 * its other accesses to the array are elsewhere: f(i) and f(j), for j > i. LLVM does not see that. A real sum in a
 * dummy or a module is carried too, so that later passes know it for one.
 * Preserves: the order of the arithmetic. */
#include "ir/analysis/dependence.h"
#include "ir/rewrite/loop_pass.h"

enum { MOST_ACCESSES = 200 };

static bool is_plain_access_to(const IrOp *op, const IrValue *address, IrType type)
{
    const IrValue *value = op->opcode == OP_LOAD ? ir_result(op) : op->opcode == OP_STORE ? ir_operand(op, 0) : NULL;
    return value && ir_last_operand(op) == address && value->type.kind == type.kind;
}

static bool can_carry(const Stage *stage, const Access *write)
{
    const IrOp *store = write->op;
    if (store->opcode != OP_STORE || ir_parent(store) != stage->op)
        return false;
    IrValue *address = ir_operand(store, 1);
    IrType type = ir_operand(store, 0)->type;
    bool is_sum = ir_is_real(type) && ir_defined_by(ir_operand(store, 0), OP_ADD);
    if (!(ir_defined_by(address, OP_ELEMENT) || is_sum) || ir_is_defined_inside(address, stage->op) ||
        type.kind >= IR_PTR)
        return false;
    for (int i = 0; i < stage->effects.accesses.count; i++) {
        const Access *access = &stage->effects.accesses.items[i];
        if (is_plain_access_to(access->op, address, type) ? access->op->region != store->region
                                                          : may_meet(stage, write, access))
            return false;
    }
    return true;
}

static void carry_element(IrOp *loop, IrValue *address, IrType type)
{
    IrRegion *body = loop->regions[0];
    IrBuilder b = ir_builder_before(loop);
    ir_add_operand(loop, ir_load(&b, address, type, 0));
    IrValue *current = ir_add_argument(body, type);
    IR_EACH_OP (op, body) {
        if (!is_plain_access_to(op, address, type))
            continue;
        if (op->opcode == OP_STORE)
            current = ir_operand(op, 0);
        ir_replace_op(op, &current);
    }
    ir_add_operand(body->last, current);
    b = ir_builder_after(loop);
    ir_store(&b, ir_add_result(loop, type), address);
}

/* The element need not exist if there are no trips. */
static void guard_by_trips(Arena *scratch, IrOp *loop)
{
    IrBuilder b = ir_builder_before(loop);
    IrOp *branch = ir_begin_if(&b, ir_binary(&b, OP_GE, ir_do_first(loop), ir_do_end(loop)));
    end_version(&b, branch, first_carried(scratch, loop).items, loop);
}

bool carry_elements(Arena *scratch, IrOp *loop)
{
    if ((loop->flags & IR_FLAG(INDEPENDENT)) || contains_any(loop, IR_LOOP | IR_CALLS | IR_JUMPS))
        return false;
    Stage stage = stage_of(scratch, loop);
    if (stage.effects.does_io || stage.effects.accesses.count > MOST_ACCESSES)
        return false;
    IrOpList stores = {0};
    for (int i = 0; i < stage.effects.accesses.count; i++)
        if (can_carry(&stage, &stage.effects.accesses.items[i]))
            VECTOR_PUSH(scratch, &stores, stage.effects.accesses.items[i].op);
    if (!stores.count)
        return false;
    guard_by_trips(scratch, loop);
    for (int i = 0; i < stores.count; i++)
        if (stores.items[i]->region) /* or it went with another store to the element */
            carry_element(loop, ir_operand(stores.items[i], 1), ir_operand(stores.items[i], 0)->type);
    if (is_independent(scratch, loop))
        loop->flags |= IR_FLAG(INDEPENDENT);
    return true;
}
