/* inline: puts a callee's body in its caller where that lets array statements meet: functions in array expressions, and
 * procedures that return or receive a temporary or a work array. Other calls are left to LLVM, which keeps their
 * dummies' distinctness. An inlined body keeps its own dummy_scope; what may overlap in it is decided anew, from the
 * actual arguments. On the way, dynamic types are made known (by_type.h), and the calls that this makes direct are
 * treated likewise. Then drops the functions and type descriptors that nothing refers to.
 * Requires: simplified IR.  Preserves: that. */
#include "ir/analysis/effects.h"
#include "ir/builder.h"
#include "ir/passes/calls/by_type.h"
#include "ir/passes/calls/profile.h"
#include "ir/passes/calls/unused.h"
#include "ir/rewrite/simplify/simplify.h"

enum { MOST_GROWTH = 4000, DEEPEST_WRAPPER = 3, DEEPEST_CALL = 16, MOST_ROUNDS = 8 };

static void inline_call(IrOp *call)
{
    Arena scratch = {0};
    const IrRegion *body = call->callee->body;
    IrMapping mapping = {.arena = &scratch};
    for (int i = 0; i < call->operands.count; i++)
        ir_map(&mapping, body->arguments.items[i], ir_operand(call, i));
    IrBuilder b = ir_builder_before(call);
    ir_clone_ops(&b, body, &mapping);
    for (int i = 0; i < call->results.count; i++)
        ir_replace_uses(call->results.items[i], ir_mapped(&mapping, ir_operand(body->last, i)));
    ir_erase_op(call);
    arena_release(&scratch);
}

static bool inline_steps(Arena *arena, IrFunction *function, const PointerMap *profiles)
{
    bool changed = false;
    IrOpList ops = ir_collect_ops(arena, function->body);
    for (int i = 0; i < ops.count; i++) {
        const IrOp *loop = ops.items[i]->region && ops.items[i]->opcode == OP_CALL ? ir_parent(ops.items[i]) : NULL;
        if (!loop || !ir_has_trait(loop, IR_LOOP) || loop->opcode == OP_ARRAY_LOOP || !is_time_loop(loop, profiles))
            continue;
        for (IrOp *op = loop->regions[0]->first, *before = NULL; op;
             op = before ? before->next : loop->regions[0]->first) {
            const Profile *callee = op->opcode == OP_CALL ? pointer_map_get(profiles, op->callee) : NULL;
            if (callee && callee->is_inlinable && targets_stay_targets(op)) {
                inline_call(op);
                changed = true;
            } else {
                before = op;
            }
        }
    }
    return changed;
}

/* For name-obstacles. */
static void explain_kept_calls(IrFunction *function, const PointerMap *profiles)
{
    IR_EACH_NESTED_OP (op, function->body)
        if (op->opcode == OP_CALL && op->callee->body)
            op->text = why_kept(op, pointer_map_get(profiles, op->callee));
}

typedef struct {
    Arena *arena;
    const IrPassOptions *options;
    PointerMap profiles;
    Versioner versioner;
    int depth;
} Inliner;

static const Profile *inline_into(Inliner *in, IrFunction *function);

static IrOpList calls_in(Arena *arena, const IrFunction *function, IrOpcode opcode)
{
    IrOpList calls = {0};
    IR_EACH_NESTED_OP (op, function->body)
        if (op->opcode == opcode)
            VECTOR_PUSH(arena, &calls, op);
    return calls;
}

/* Returns how much the caller grew. */
static int inline_calls(Inliner *in, const IrOpList *calls, int allowance)
{
    int growth = 0;
    for (int i = 0; i < calls->count && growth < allowance; i++) {
        IrOp *call = calls->items[i];
        call_version_for_types(&in->versioner, call);
        const Profile *callee = inline_into(in, call->callee);
        if (callee && callee->is_inlinable && is_worth_inlining(call, callee) && targets_stay_targets(call)) {
            growth += callee->size + 1;
            inline_call(call);
        }
    }
    return growth;
}

/* The calls that an inlined body brings are judged again, since a wrapper may turn out to hand on a temporary. */
static int inline_through_wrappers(Inliner *in, const IrFunction *function, IrOpList calls, int allowance)
{
    int growth = inline_calls(in, &calls, allowance);
    for (int depth = 1, before = 0; depth < DEEPEST_WRAPPER && growth > before; depth++) {
        before = growth;
        IrOpList all = calls_in(in->arena, function, OP_CALL), handing_on = {0};
        for (int i = 0; i < all.count; i++) {
            const Profile *callee = pointer_map_get(&in->profiles, all.items[i]->callee);
            if (callee && callee->is_inlinable && exchanges_temporary(all.items[i], callee))
                VECTOR_PUSH(in->arena, &handing_on, all.items[i]);
        }
        growth += inline_calls(in, &handing_on, allowance - growth);
    }
    return growth;
}

/* Returns the calls that have become direct, or have come to pass known types. */
static IrOpList simplify_calls(Inliner *in, IrFunction *function)
{
    PointerMap was_indirect = {0};
    IrOpList calls = calls_in(in->arena, function, OP_CALL_INDIRECT), changed = {0};
    for (int i = 0; i < calls.count; i++)
        pointer_map_put(in->arena, &was_indirect, calls.items[i], function);
    simplify_function(function, in->options);
    calls = calls_in(in->arena, function, OP_CALL);
    for (int i = 0; i < calls.count; i++)
        if (pointer_map_get(&was_indirect, calls.items[i]) || call_version_for_types(&in->versioner, calls.items[i]))
            VECTOR_PUSH(in->arena, &changed, calls.items[i]);
    return changed;
}

static bool test_for_types(Inliner *in, IrFunction *function)
{
    IrOpList calls = calls_in(in->arena, function, OP_CALL_INDIRECT);
    bool changed = false;
    for (int i = 0; i < calls.count; i++)
        changed |= calls.items[i]->region && test_likely_types(in->arena, calls.items[i]);
    return changed;
}

/* A function is not inlinable until it is done, so a cycle of calls is never unrolled. NULL if it is not begun. */
static const Profile *inline_into(Inliner *in, IrFunction *function)
{
    const Profile *known = pointer_map_get(&in->profiles, function);
    if (known || !function->body || in->depth == DEEPEST_CALL)
        return known;
    pointer_map_put(in->arena, &in->profiles, function,
                    arena_copy(in->arena, &(Profile){.is_unfinished = true}, sizeof(Profile)));
    in->depth++;
    IrOpList calls = calls_in(in->arena, function, OP_CALL);
    int allowance = MOST_GROWTH;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        int growth = inline_through_wrappers(in, function, calls, allowance);
        allowance -= growth;
        if (!growth && !(allowance > 0 && test_for_types(in, function)))
            break;
        calls = simplify_calls(in, function);
    }
    in->depth--;
    if (in->options->optimization_level >= 2 && inline_steps(in->arena, function, &in->profiles))
        simplify_function(function, in->options);
    if (in->options->explain)
        explain_kept_calls(function, &in->profiles);
    Profile *profile = profile_of(in->arena, function, &in->profiles);
    pointer_map_put(in->arena, &in->profiles, function, profile);
    return profile;
}

void run_inline(IrModule *module, const IrPassOptions *options)
{
    Arena scratch = {0};
    Inliner in = {.arena = &scratch, .options = options, .versioner = {.arena = &scratch, .options = options}};
    summarize_effects(module);
    IrFunctionList order = functions_callees_first(&scratch, module);
    for (int i = 0; i < order.count; i++)
        inline_into(&in, order.items[i]);
    drop_unused_functions(&scratch, module, options->whole_program);
    arena_release(&scratch);
}
