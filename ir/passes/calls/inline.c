/* inline: puts a callee's body in its caller where that lets array statements meet: functions in array expressions, and
 * procedures that return or receive a temporary or a work array. Other calls are left to LLVM, which keeps their
 * dummies' distinctness. An inlined body keeps its own dummy_scope; what may overlap in it is decided anew, from the
 * actual arguments. On the way, dynamic types are made known (by_type.h), and the calls that this makes direct are
 * treated likewise. Then drops the functions and type descriptors that nothing refers to.
 * Requires: simplified IR.  Preserves: that. */
#include "ir/analysis/effects.h"
#include "ir/analysis/loops.h"
#include "ir/dynamic_types.h"
#include "ir/linear.h"
#include "ir/passes/calls/by_type.h"
#include "ir/rewrite/simplify/simplify.h"

/* Sizes count ops. */
enum { TINY = 24, LARGEST_PRODUCT = 60, LARGEST_ELEMENTAL = 150, LARGEST_KERNEL = 200, LARGEST_ARRAY_PROCEDURE = 700 };
enum { LARGEST_TIME_STEP = 1500, MOST_GROWTH = 4000, DEEPEST_WRAPPER = 3 };

enum { DEEPEST_CALL = 16, MOST_ROUNDS = 8 };

typedef struct {
    int size;
    int widest_rank; /* of the arrays that it subscripts in loops */
    bool has_do_loops, has_array_loops, is_inlinable, is_unfinished;
    /* These three count what it calls, too. */
    int whole_size;
    bool has_stencil, is_opaque;
} Profile;

/* Does a loop read an array at two neighbouring columns? */
static bool is_stencil_access(const IrOp *op)
{
    const IrValue *array = ir_operand(op, 0);
    if (!array->type.rank || !loop_depth(op))
        return false;
    int looked_at = 0;
    for (const IrOp *other = op->previous; other && looked_at++ < LARGEST_PRODUCT; other = other->previous) {
        int64_t distance;
        if (other->opcode == op->opcode && ir_operand(other, 0) == array && !ir_is_constant(ir_last_operand(op)) &&
            constant_difference(ir_last_operand(op), ir_last_operand(other), &distance) && distance)
            return true;
    }
    return false;
}

static bool is_in_branch(const IrOp *op, const IrRegion *whole)
{
    while (op->region != whole && op->opcode != OP_IF)
        op = ir_parent(op);
    return op->opcode == OP_IF;
}

static void add_to_whole(Profile *profile, const IrOp *op, const IrRegion *whole, const PointerMap *profiles)
{
    profile->whole_size += !ir_has_trait(op, IR_DEBUG | IR_TERMINATOR);
    profile->has_stencil |= (op->opcode == OP_ELEMENT || op->opcode == OP_ARRAY_FETCH) && is_stencil_access(op);
    /* A call in a branch, such as one that prints now and then, only ends a pass. */
    if (!ir_has_trait(op, IR_CALLS) || is_in_branch(op, whole))
        return;
    const Profile *callee = op->opcode == OP_CALL ? pointer_map_get(profiles, op->callee) : NULL;
    profile->is_opaque |= !callee || callee->is_opaque || !callee->is_inlinable;
    profile->whole_size += callee ? callee->whole_size : 0;
    profile->has_stencil |= callee && callee->has_stencil;
}

static Profile *profile_of(Arena *arena, const IrFunction *function, const PointerMap *profiles)
{
    Profile *profile = ARENA_NEW(arena, Profile);
    profile->is_inlinable = !(function->flags & (IR_FLAG(FENV) | IR_FLAG(LAUNCHED)));
    IR_EACH_NESTED_OP (op, function->body) {
        profile->size += !ir_has_trait(op, IR_DEBUG | IR_TERMINATOR);
        add_to_whole(profile, op, function->body, profiles);
        profile->has_do_loops |= op->opcode == OP_DO || op->opcode == OP_LOOP;
        profile->has_array_loops |= op->opcode == OP_ARRAY_LOOP;
        if (ir_has_trait(op, IR_SUBSCRIPTED) && loop_depth(op) >= ir_operand(op, 0)->type.rank &&
            ir_operand(op, 0)->type.rank > profile->widest_rank)
            profile->widest_rank = ir_operand(op, 0)->type.rank;
        profile->is_inlinable &= op->callee != function && op->opcode != OP_TRAMPOLINE;
    }
    for (int i = 0; i < function->parameters.count; i++)
        profile->is_inlinable &= !(function->parameters.items[i].flags & (IR_FLAG(BY_VALUE) | IR_FLAG(CHAIN))) &&
                                 !function->parameters.items[i].c_type_code;
    return profile;
}

static bool is_in_array_loop(const IrOp *op)
{
    while (op && op->opcode != OP_ARRAY_LOOP)
        op = ir_parent(op);
    return op;
}

/* A record or an allocatable's descriptor that the caller made up for this call. */
static bool is_unnamed_record(const IrValue *root)
{
    IR_EACH_USE (use, root)
        if (use->user->opcode == OP_DECLARE && !(ir_defined_by(root, OP_LOCAL) && root->op->flags & IR_FLAG(TEMPORARY)))
            return false;
    return ir_defined_by(root, OP_LOCAL) && root->op->immediate >= descriptor_size(DESCRIPTOR_FULL, 1);
}

/* Does the function go over the array just once in each place? Only then can a statement outside take its place. */
static bool is_streamed(const IrValue *array, int rank)
{
    IR_EACH_USE (use, array) {
        const IrOp *user = use->user;
        bool is_derived = user->opcode == OP_ARRAY_LOAD || user->opcode == OP_ARRAY_REF ||
                          (user->results.count == 1 && ir_is_view(ir_result(user)));
        if (is_derived ? !is_streamed(ir_result(user), rank)
                       : ir_has_trait(user, IR_CALLS) || loop_depth(user) + (user->opcode == OP_ARRAY_LOOP) > rank)
            return false;
    }
    return true;
}

static bool is_small_buffer(const IrValue *root)
{
    IrShape shape = ir_defined_by(root, OP_BUFFER_ALLOC) ? ir_requested_shape(root->op) : (IrShape){0};
    for (int d = 0; d < shape.rank; d++)
        if (!is_short_extent(shape.extents[d]))
            return false;
    return true;
}

/* A temporary is as nothing beside work on an array of higher rank, so there the callee must be small, and be sure to
 * lose it. */
static bool exchanges_temporary(const IrOp *call, const Profile *callee)
{
    for (int i = 0; i < call->operands.count; i++) {
        const IrValue *root = storage_root(ir_operand(call, i));
        if (!(call->callee->parameters.items[i].flags & IR_FLAG(RESULT)) && !is_unnamed_record(root) &&
            !(ir_defined_by(root, OP_BUFFER_ALLOC) && root->op->flags & IR_FLAG(TEMPORARY)))
            continue;
        int rank = root->type.rank;
        if (rank >= callee->widest_rank || is_small_buffer(root) ||
            (callee->size <= LARGEST_PRODUCT && is_streamed(call->callee->body->arguments.items[i], rank)))
            return true;
    }
    return false;
}

/* A local record with an allocatable array, which is a value like any other once no call takes the record. */
static bool owns_array(const IrValue *address)
{
    IR_EACH_USE (use, address) {
        const IrOp *user = use->user;
        if (user->opcode == OP_OFFSET ? owns_array(ir_result(user))
                                      : user->opcode == OP_DESCRIPTOR_STORE && ir_operand(user, 0)->type.rank > 0)
            return true;
    }
    return false;
}

static bool takes_work_array(const IrOp *call)
{
    for (int i = 0; i < call->operands.count; i++) {
        const IrValue *root = storage_root(ir_operand(call, i));
        if (ir_defined_by(root, OP_BUFFER_ALLOC) || ir_defined_by(root, OP_ALLOCATE) || ir_defined_by(root, OP_FIT) ||
            (ir_defined_by(root, OP_LOCAL) && owns_array(root)))
            return true;
    }
    return false;
}

static bool exchanges_array(const IrOp *call)
{
    for (int i = 0; i < call->operands.count; i++) {
        const IrValue *root = storage_root(ir_operand(call, i));
        bool is_string = root->type.element_size == 1;
        if ((root->type.kind == IR_REF && !is_string) || is_unnamed_record(root))
            return true;
    }
    return false;
}

/* While the callee runs, pointers may reach a TARGET dummy although its actual argument is no target. */
static bool targets_stay_targets(const IrOp *call)
{
    for (int i = 0; i < call->operands.count; i++)
        if (call->callee->parameters.items[i].flags & IR_FLAG(TARGET) && !may_be_target(ir_operand(call, i)))
            return false;
    return true;
}

/* Such as a dot product, in a loop over columns: the two loops can then be reordered. */
static bool sums_a_column(const IrOp *call, const Profile *callee)
{
    const IrOp *loop = ir_parent(call);
    if (!loop || loop->opcode != OP_DO || call->results.count != 1 || !callee->has_do_loops || callee->is_opaque ||
        callee->size > TINY)
        return false;
    for (int i = 0; i < call->operands.count; i++)
        if (ir_defined_by(ir_operand(call, i), OP_SECTION) && ir_is_defined_inside(ir_operand(call, i), loop))
            return true;
    return false;
}

static bool is_worth_inlining(const IrOp *call, const Profile *callee)
{
    if (!callee->has_do_loops && !callee->has_array_loops &&
        callee->size <= (is_in_array_loop(call) ? LARGEST_ELEMENTAL : TINY))
        return true;
    if (sums_a_column(call, callee))
        return true;
    if (exchanges_temporary(call, callee))
        return callee->has_array_loops
                   ? callee->size <= LARGEST_ARRAY_PROCEDURE
                   : callee->has_do_loops && callee->size <= LARGEST_KERNEL && exchanges_array(call);
    return callee->has_array_loops && !callee->has_do_loops && callee->size <= LARGEST_KERNEL && takes_work_array(call);
}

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

static bool keeps_its_arrays(const IrOp *call, const IrOp *loop)
{
    for (int i = 0; i < call->operands.count; i++) {
        IrValue *argument = ir_operand(call, i);
        const IrValue *array = ir_defined_by(argument, OP_REF_BASE) ? ir_operand(argument->op, 0) : argument;
        bool is_part = ir_defined_by(array, OP_SECTION) || ir_defined_by(array, OP_ELEMENT);
        if ((is_part && array->type.kind == IR_REF && ir_is_defined_inside(array, loop)) ||
            (array->type.kind == IR_REF && may_be_target(argument)))
            return false;
    }
    return true;
}

/* The steps of a time loop can be tiled only if all its sweeps are in sight. */
static bool is_time_loop(const IrOp *loop, const PointerMap *profiles)
{
    Profile step = {0};
    IR_EACH_NESTED_OP (op, loop->regions[0]) {
        add_to_whole(&step, op, loop->regions[0], profiles);
        if (step.is_opaque || step.whole_size > LARGEST_TIME_STEP ||
            (op->opcode == OP_CALL && ir_parent(op) == loop && !keeps_its_arrays(op, loop)))
            return false;
    }
    return step.has_stencil;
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

static const char *why_not_worth_it(const IrOp *call, const Profile *callee)
{
    int limit = callee->has_array_loops ? LARGEST_ARRAY_PROCEDURE : callee->has_do_loops ? LARGEST_KERNEL : TINY;
    if (limit == TINY)
        return "it has no loop of its own that a statement could join";
    if (callee->size > limit)
        return arena_format(ir_module_of(call)->arena, "it is too large (%d operations; the limit is %d)", callee->size,
                            limit);
    return "it loops over arrays of higher rank, beside which this one costs little";
}

static bool calls_itself(const IrFunction *function)
{
    IR_EACH_NESTED_OP (op, function->body)
        if (op->callee == function)
            return true;
    return false;
}

static const char *why_kept(const IrOp *call, const Profile *callee)
{
    if (!callee || callee->is_unfinished || (!callee->is_inlinable && calls_itself(call->callee)))
        return "it is recursive";
    if (!callee->is_inlinable)
        return "it uses IEEE's flags or modes, passes on an internal procedure, or takes arguments as C does";
    if (!is_worth_inlining(call, callee))
        return why_not_worth_it(call, callee);
    if (!targets_stay_targets(call))
        return "a pointer may reach one of its dummies; dropping TARGET from that would rule it out";
    return "too much has been inlined into its caller already, or it lies under too many wrappers";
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

typedef struct {
    Arena *arena;
    PointerMap seen;
    IrFunctionList reached;
} Reachability;

static void reach(Reachability *r, const IrValue *value);

static void reach_contents(Reachability *r, IrGlobal *global)
{
    if (!pointer_map_add(r->arena, &r->seen, global))
        return;
    for (int i = 0; i < global->relocations.count; i++)
        reach(r, global->relocations.items[i].address);
}

static void reach(Reachability *r, const IrValue *value)
{
    if (ir_is_type_descriptor(value))
        reach_contents(r, value->global);
    if (value->kind == VALUE_FUNCTION && pointer_map_add(r->arena, &r->seen, value->function))
        VECTOR_PUSH(r->arena, &r->reached, value->function);
}

static void drop_unreached_globals(IrModule *module, const PointerMap *seen)
{
    int kept = 0;
    for (int i = 0; i < module->globals.count; i++) {
        IrGlobal *global = module->globals.items[i];
        if (pointer_map_get(seen, global))
            module->globals.items[kept++] = global;
        else
            string_map_put(module->arena, &module->symbols, global->name, NULL);
    }
    module->globals.count = kept;
}

static void drop_unused_functions(Arena *arena, IrModule *module, bool whole_program)
{
    Reachability r = {.arena = arena};
    const IrValue *entry = whole_program ? ir_find_symbol(module, "main") : NULL;
    for (int i = 0; i < module->functions.count; i++) {
        const IrFunction *function = module->functions.items[i];
        bool is_exported =
            entry ? function->address == entry : !(function->flags & (IR_FLAG(INTERNAL) | IR_FLAG(IMPORTED)));
        if (is_exported || !function->body)
            reach(&r, function->address);
    }
    for (int i = 0; i < module->globals.count; i++)
        if (!ir_is_type_descriptor(module->globals.items[i]->address))
            reach_contents(&r, module->globals.items[i]);
    for (int i = 0; i < r.reached.count; i++) {
        if (!r.reached.items[i]->body)
            continue;
        IR_EACH_NESTED_OP (op, r.reached.items[i]->body) {
            if (op->callee)
                reach(&r, op->callee->address);
            for (int j = 0; j < op->operands.count; j++)
                reach(&r, ir_operand(op, j));
        }
    }
    int kept = 0;
    for (int i = 0; i < module->functions.count; i++) {
        IrFunction *function = module->functions.items[i];
        if (pointer_map_get(&r.seen, function))
            module->functions.items[kept++] = function;
        else
            string_map_put(module->arena, &module->symbols, function->name, NULL);
    }
    module->functions.count = kept;
    drop_unreached_globals(module, &r.seen);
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
