/* Follows a carried value through an iteration, to see what is done to it. */
#include "ir/analysis/reductions.h"

#include "ir/flow.h"

/* The values that hold the running result at some point of an iteration. */
typedef struct {
    Arena *arena;
    IrValueList values;
    PointerMap members;
    bool is_broken;
} Chain;

static void extend(IrValue *value, void *context)
{
    Chain *chain = context;
    if (pointer_map_add(chain->arena, &chain->members, value))
        VECTOR_PUSH(chain->arena, &chain->values, value);
}

static void require_member(IrValue *value, void *context)
{
    Chain *chain = context;
    chain->is_broken |= !pointer_map_get(&chain->members, value);
}

/* Complex products are left out: multiplying by one changes an infinity. */
static IrOpcode combining_opcode(const IrUse *use)
{
    switch (use->user->opcode) {
    case OP_SUB:
        return ir_use_index(use) == 0 ? OP_ADD : OP_COUNT;
    case OP_MUL:
        return ir_is_complex(use->value->type) ? OP_COUNT : OP_MUL;
    case OP_ADD:
    case OP_MIN:
    case OP_MAX:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return use->user->opcode;
    default:
        return OP_COUNT;
    }
}

static void follow_use(Chain *chain, Reduction *reduction, const IrUse *use)
{
    if (ir_has_trait(use->user, IR_DEBUG) || each_merge_fed(use, extend, chain))
        return;
    IrOpcode opcode = combining_opcode(use);
    if (opcode == OP_COUNT || (reduction->steps.count && opcode != reduction->opcode)) {
        chain->is_broken = true;
        return;
    }
    reduction->opcode = opcode;
    VECTOR_PUSH(chain->arena, &reduction->steps, (ReductionStep){use->user, ir_use_index(use), NULL});
    extend(ir_result(use->user), chain);
}

static IrOp *guard_of(const ReductionStep *step, const IrOp *loop)
{
    IrOp *branch = ir_parent(step->op);
    const IrUse *use = ir_result(step->op)->uses;
    bool guards = branch->opcode == OP_IF && ir_parent(branch) == loop && ir_has_one_use(ir_result(step->op)) &&
                  use->user == branch->regions[0]->last &&
                  !ir_is_defined_inside(ir_operand(step->op, step->side), branch) &&
                  ir_operand(branch->regions[1]->last, ir_use_index(use)) == ir_operand(step->op, step->side);
    return guards ? branch : NULL;
}

static void describe_steps(Reduction *reduction, Chain *chain, const IrOp *loop)
{
    int explained = 1;
    for (ReductionStep *step = reduction->steps.items; step < reduction->steps.items + reduction->steps.count; step++) {
        chain->is_broken |= pointer_map_get(&chain->members, ir_operand(step->op, !step->side)) != NULL;
        step->guard = guard_of(step, loop);
        explained += step->guard ? 2 : ir_parent(step->op) == loop && ir_result(step->op)->uses;
        reduction->may_regroup &= ir_is_integer(ir_result(step->op)->type) || reduction->opcode == OP_MIN ||
                                  reduction->opcode == OP_MAX || step->op->flags & IR_FLAG(REASSOCIATE);
    }
    reduction->is_straight = explained == chain->values.count;
}

Reduction find_reduction(Arena *arena, const IrOp *loop, int index)
{
    const IrOp *yield = loop->regions[0]->last;
    Reduction reduction = {.opcode = OP_COUNT, .may_regroup = true};
    Chain chain = {.arena = arena};
    extend(ir_loop_carried(loop, index), &chain);
    for (int i = 0; i < chain.values.count && !chain.is_broken; i++) {
        chain.is_broken = !ir_is_defined_inside(chain.values.items[i], loop); /* a jump has taken it out */
        IR_EACH_USE (use, chain.values.items[i]) {
            if (use->user == yield)
                chain.is_broken |= ir_use_index(use) != index;
            else
                follow_use(&chain, &reduction, use);
        }
    }
    require_member(ir_operand(yield, index), &chain);
    for (int i = 1; i < chain.values.count; i++)
        each_merged_value(chain.values.items[i], require_member, &chain);
    if (reduction.steps.count && !chain.is_broken)
        describe_steps(&reduction, &chain, loop);
    return chain.is_broken ? (Reduction){.opcode = OP_COUNT} : reduction;
}
