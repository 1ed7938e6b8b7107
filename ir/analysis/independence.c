/* Proves that a loop's iterations may run on several threads, and finds its reductions. */
#include "ir/analysis/independence.h"

#include "ir/analysis/dependence.h"
#include "ir/flow.h"

/* ---- Reductions */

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
    if (pointer_map_get(&chain->members, value))
        return;
    pointer_map_put(chain->arena, &chain->members, value, value);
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
    VECTOR_PUSH(chain->arena, &reduction->steps, use->user);
    extend(ir_result(use->user), chain);
}

Reduction find_reduction(Arena *arena, const IrOp *loop, int index)
{
    const IrOp *yield = loop->regions[0]->last;
    Reduction reduction = {.opcode = OP_COUNT};
    Chain chain = {.arena = arena};
    extend(ir_loop_carried(loop, index), &chain);
    for (int i = 0; i < chain.values.count && !chain.is_broken; i++) {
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
    for (int i = 0; i < reduction.steps.count; i++) {
        const IrOp *step = reduction.steps.items[i];
        chain.is_broken |= pointer_map_get(&chain.members, ir_operand(step, 0)) &&
                           pointer_map_get(&chain.members, ir_operand(step, 1));
    }
    return chain.is_broken ? (Reduction){.opcode = OP_COUNT} : reduction;
}

static bool may_be_regrouped(const Reduction *reduction, IrType type, const IrPassOptions *options)
{
    if (ir_is_integer(type))
        return true;
    for (int i = 0; i < reduction->steps.count; i++)
        if (reduction->opcode != OP_MIN && reduction->opcode != OP_MAX &&
            !(reduction->steps.items[i]->flags & IR_FLAG(REASSOCIATE)))
            return false;
    return !options->strict_floating_point;
}

/* ---- Memory */

static bool stays_in_its_iteration(const Access *first, const Access *second, void *stage)
{
    return moves_in_step(stage, first, stage, second);
}

static bool calls_write_shared_memory(const Effects *effects)
{
    return effects_are_observable(&(Effects){.hidden = effects->hidden});
}

const char *why_iterations_depend(Arena *arena, IrOp *loop, const IrPassOptions *options)
{
    Stage stage = stage_of(arena, loop);
    if (stage.effects.jumps)
        return "it may end early";
    if (stage.effects.does_io || calls_write_shared_memory(&stage.effects))
        return "it does I/O, or calls a procedure that has side effects";
    bool runs_once = ir_is_integer_constant(ir_do_first(loop), 0) && ir_is_integer_constant(ir_do_end(loop), 1);
    if (!(loop->flags & IR_FLAG(INDEPENDENT)) && !runs_once &&
        !each_dependence(&stage, &stage, stays_in_its_iteration, &stage))
        return "an iteration may touch what another writes";
    for (int i = 0; i < loop->results.count; i++) {
        Reduction reduction = find_reduction(arena, loop, i);
        if (reduction.opcode == OP_COUNT)
            return "each iteration needs a value from the one before";
        if (!may_be_regrouped(&reduction, loop->results.items[i]->type, options))
            return "its floating-point operations must keep their order";
    }
    return NULL;
}
