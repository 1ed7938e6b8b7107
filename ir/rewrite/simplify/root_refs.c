/* Makes array statements address the variable's own ref: sections become arithmetic on positions, and components become
 * offsets, so that analyses meet one form. */
#include "ir/flow.h"
#include "ir/fold.h"
#include "ir/rewrite/simplify/simplify.h"

typedef struct {
    Arena arena;
    IrValueList values;
    IrOpList accesses, stores;
} Chain;

static void add_to_chain(IrValue *array, void *context)
{
    Chain *chain = context;
    for (int i = 0; i < chain->values.count; i++)
        if (chain->values.items[i] == array)
            return;
    VECTOR_PUSH(&chain->arena, &chain->values, array);
}

static void collect_chain(Chain *chain, IrValue *loaded)
{
    add_to_chain(loaded, chain);
    for (int i = 0; i < chain->values.count; i++) {
        IR_EACH_USE (use, chain->values.items[i]) {
            IrOp *user = use->user;
            if (ir_has_trait(user, IR_SUBSCRIPTED))
                VECTOR_PUSH(&chain->arena, &chain->accesses, user);
            if (user->opcode == OP_ARRAY_UPDATE || user->opcode == OP_ARRAY_MODIFY)
                add_to_chain(ir_result(user), chain);
            else if (user->opcode == OP_ARRAY_MERGE_STORE)
                VECTOR_PUSH(&chain->arena, &chain->stores, user);
            else
                each_merge_fed(use, add_to_chain, chain);
        }
    }
}

static void readdress(IrOp *access, IrValue *view)
{
    IrBuilder b = ir_builder_before(access);
    IrValue *positions[IR_MAX_RANK];
    ir_positions(access, positions);
    ElementPath path = element_path(&b, view, positions);
    IrValue *trailing[2];
    int trailing_count = access->operands.count - 1 - view->type.rank;
    for (int i = 0; i < trailing_count; i++)
        trailing[i] = ir_operand(access, 1 + view->type.rank + i);
    while (access->operands.count > 1)
        ir_remove_operand(access, access->operands.count - 1);
    for (int d = 0; d < path.ref->type.rank; d++)
        ir_add_operand(access, path.positions[d]);
    for (int i = 0; i < trailing_count; i++)
        ir_add_operand(access, trailing[i]);
    access->immediate += path.offset;
}

static void retarget_load(IrOp *load, IrValue *root)
{
    Chain chain = {0};
    collect_chain(&chain, ir_result(load));
    for (int i = 0; i < chain.accesses.count; i++)
        readdress(chain.accesses.items[i], ir_operand(load, 0));
    for (int i = 0; i < chain.values.count; i++)
        chain.values.items[i]->type.rank = root->type.rank;
    for (int i = 0; i < chain.stores.count; i++)
        ir_set_operand(chain.stores.items[i], 2, root);
    ir_set_operand(load, 0, root);
    arena_release(&chain.arena);
}

/* Fetches from two loads with no effect between them may as well use the first. */
static bool share_earlier_load(IrOp *load)
{
    enum { FURTHEST_LOOK_BACK = 200 };
    IrOp *earliest = NULL;
    IrOp *op = load->previous;
    for (int steps = 0; op && steps < FURTHEST_LOOK_BACK; op = op->previous, steps++) {
        if (op->opcode == OP_ARRAY_LOAD && ir_operand(op, 0) == ir_operand(load, 0))
            earliest = op;
        else if (op->regions[0] || ir_has_trait(op, IR_WRITES | IR_FREES | IR_CALLS))
            break;
    }
    bool changed = false;
    IR_EACH_USE (use, ir_result(load)) {
        if (earliest && use->user->opcode == OP_ARRAY_FETCH) {
            ir_set_operand(use->user, 0, ir_result(earliest));
            changed = true;
        }
    }
    return changed;
}

/* In a loop that is not ordered, no plain store writes what the statement reads, so a load is a fetch. */
static bool fetch_instead(IrOp *load)
{
    int64_t offset = 0;
    IrValue *address = ir_operand(load, 0);
    if (ir_defined_by(address, OP_OFFSET) && ir_operand(address->op, 1)->kind == VALUE_INTEGER) {
        offset = ir_operand(address->op, 1)->integer;
        address = ir_operand(address->op, 0);
    }
    IrOp *element = ir_defined_by(address, OP_ELEMENT);
    IrValue *ref = element ? ir_operand(element, 0) : NULL;
    if (!ref || load->flags || offset < 0 || offset + ir_type_size(ir_result(load)->type) > ref->type.element_size)
        return false;
    IrBuilder b = ir_builder_before(load);
    const IrOp *loop = outermost_loop_without(&b, ref);
    for (const IrOp *around = loop; around; around = ir_parent(around))
        if (around->flags & IR_FLAG(ORDERED) || around->opcode == OP_ARRAY_MODIFY)
            return false;
    if (!loop)
        return false;
    IrValue *positions[IR_MAX_RANK];
    ir_positions(element, positions);
    IrValue *fetched = ir_fetch_element(&b, ref, positions, ir_result(load)->type);
    fetched->op->immediate += offset;
    ir_replace_op(load, &fetched);
    return true;
}

bool address_root_refs(IrFunction *function)
{
    Arena scratch = {0};
    IrOpList loads = {0};
    bool changed = false;
    IR_EACH_NESTED_OP (op, function->body) {
        if (op->opcode == OP_LOAD)
            VECTOR_PUSH(&scratch, &loads, op);
        if (op->opcode != OP_ARRAY_LOAD)
            continue;
        IrValue *root = addressed_ref(ir_operand(op, 0));
        if (root != ir_operand(op, 0)) {
            retarget_load(op, root);
            changed = true;
        }
        changed |= share_earlier_load(op);
    }
    for (int i = 0; i < loads.count; i++)
        changed |= fetch_instead(loads.items[i]);
    arena_release(&scratch);
    return changed;
}
