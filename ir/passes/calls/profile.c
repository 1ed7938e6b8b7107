/* Measures callees, and weighs each call against what its callee is like. */
#include "ir/passes/calls/profile.h"

#include "ir/analysis/effects.h"
#include "ir/analysis/lanes.h"
#include "ir/analysis/loops.h"
#include "ir/builder.h"
#include "ir/linear.h"

/* Sizes count ops. */
enum { TINY = 24, LARGEST_PRODUCT = 60, LARGEST_ELEMENTAL = 150, LARGEST_KERNEL = 200, LARGEST_ARRAY_PROCEDURE = 700 };
enum { LARGEST_TIME_STEP = 1500, LONG_LOOP = 16, MOST_CLUTTER = 4, DEEPEST_CONDITION = 5 };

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

static bool keeps_to_column(const IrOp *access)
{
    const IrValue *position = ir_operand(access, ir_operand(access, 0)->type.rank > 0);
    return position->kind == VALUE_ARGUMENT && !position->index && position->region->parent &&
           position->region->parent->opcode == OP_ARRAY_LOOP;
}

static bool is_extent_of_allocatable(IrValue *count)
{
    LinearForm form = linear_form(count);
    const IrOp *extent = form.count == 1 ? ir_defined_by(form.terms[0].value, OP_REF_EXTENT) : NULL;
    return extent && ir_defined_by(ir_operand(extent, 0), OP_DESCRIPTOR_LOAD);
}

/* As against the options, extents and types that a caller may know. */
static bool depends_on_data(const IrValue *value, int depth)
{
    if (value->kind != VALUE_RESULT || depth == DEEPEST_CONDITION)
        return false;
    bool depends = ir_is_real(value->type) || ir_has_trait(value->op, IR_LOOP | IR_CALLS);
    for (int i = 0; i < value->op->operands.count && !depends && ir_has_trait(value->op, IR_ARITHMETIC); i++)
        depends = depends_on_data(ir_operand(value->op, i), depth + 1);
    return depends;
}

/* Weighs what no fusion reaches, and each caller would have to compile again: calls, and loops that the data choose. */
static int clutter_of(const IrOp *op)
{
    if (op->opcode == OP_CALL)
        return !loop_depth(op) && !(op->callee->flags & IR_FLAG(NORETURN));
    if (!ir_has_trait(op, IR_LOOP) || loop_depth(op))
        return 0;
    const IrOp *branch = ir_enclosing(op, OP_IF);
    while (branch && !depends_on_data(ir_operand(branch, 0), 0))
        branch = ir_enclosing(branch, OP_IF);
    return branch ? 2 : 0;
}

Profile *profile_of(Arena *arena, const IrFunction *function, const PointerMap *profiles)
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
        profile->has_stages |=
            op->opcode == OP_DO && is_extent_of_allocatable(ir_do_end(op)) && contains_any(op, IR_ON_ARRAY_VALUES);
        profile->has_calls |= ir_has_trait(op, IR_CALLS);
        profile->has_buffers |= op->opcode == OP_BUFFER_ALLOC;
        profile->clutter += clutter_of(op);
        profile->has_recurrence |= is_real_recurrence(arena, op);
        profile->has_long_loops |= op->opcode == OP_LOOP || (op->opcode == OP_DO && !has_fewer_trips(op, LONG_LOOP));
        for (int d = 0; op->opcode == OP_ARRAY_LOOP && d < ir_loop_index_count(op); d++)
            profile->has_long_loops |= !is_short_extent(ir_operand(op, d));
        profile->mixes_columns |=
            ir_has_trait(op, IR_CALLS) || (ir_has_trait(op, IR_SUBSCRIPTED) && !keeps_to_column(op));
        profile->is_inlinable &= op->callee != function && op->opcode != OP_TRAMPOLINE;
    }
    for (int i = 0; i < function->parameters.count; i++)
        profile->is_inlinable &= !(function->parameters.items[i].flags & (IR_FLAG(BY_VALUE) | IR_FLAG(CHAIN))) &&
                                 !function->parameters.items[i].c_type_code;
    return profile;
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
bool exchanges_temporary(const IrOp *call, const Profile *callee)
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

bool targets_stay_targets(const IrOp *call)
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

/* Such as a tridiagonal solver on a work array of many columns: `column-strips` can then shrink that. */
static bool works_by_column(const IrOp *call, const Profile *callee)
{
    if (callee->mixes_columns || callee->widest_rank < 2 || callee->size > LARGEST_ARRAY_PROCEDURE)
        return false;
    for (int i = 0; i < call->operands.count; i++) {
        const IrOp *maker = ir_defined_with(storage_root(ir_operand(call, i)), IR_ALLOCATES);
        if (maker && ir_result(maker)->type.rank > 1 && maker->opcode != OP_COPY_IN &&
            !ir_is_constant(ir_requested_shape(maker).extents[0]))
            return true;
    }
    return false;
}

/* Such as an iteration to a root, a tridiagonal solve or a small element matrix, for each of many: `across` can then
 * run several calls together. */
static bool suits_lanes(const IrOp *call, const Profile *callee)
{
    const IrOp *loop = ir_parent(call);
    if (!loop || !ir_has_trait(loop, IR_LOOP) || loop->opcode == OP_LOOP || callee->has_calls ||
        (loop->opcode == OP_DO && has_fewer_trips(loop, LONG_LOOP)))
        return false;
    IR_EACH_OP (op, loop->regions[0])
        if (op->opcode == OP_CALL_INDIRECT || (op->opcode == OP_CALL && !op->callee->body))
            return false;
    return callee->size <= LARGEST_KERNEL &&
           (callee->has_recurrence || (callee->has_do_loops && !callee->has_long_loops));
}

/* Such as a Runge-Kutta method whose tableau the caller has set up: the number of its stages is then a constant. */
static bool takes_its_stages(const IrOp *call, const Profile *callee)
{
    for (int i = 0; i < call->operands.count && callee->has_stages && callee->size <= LARGEST_ARRAY_PROCEDURE; i++)
        if (ir_defined_by(ir_operand(call, i), OP_LOCAL) && owns_array(ir_operand(call, i)))
            return true;
    return false;
}

bool is_worth_inlining(const IrOp *call, const Profile *callee)
{
    if (!callee->has_do_loops && !callee->has_array_loops && !(callee->has_buffers && callee->has_calls) &&
        callee->size <= (ir_enclosing(call, OP_ARRAY_LOOP) ? LARGEST_ELEMENTAL : TINY))
        return true;
    if (sums_a_column(call, callee) || works_by_column(call, callee) || suits_lanes(call, callee) ||
        takes_its_stages(call, callee))
        return true;
    if (callee->clutter > MOST_CLUTTER)
        return false;
    if (exchanges_temporary(call, callee))
        return callee->has_array_loops
                   ? callee->size <= LARGEST_ARRAY_PROCEDURE
                   : callee->has_do_loops && callee->size <= LARGEST_KERNEL && exchanges_array(call);
    return callee->has_array_loops && !callee->has_do_loops && callee->size <= LARGEST_KERNEL && takes_work_array(call);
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

bool is_time_loop(const IrOp *loop, const PointerMap *profiles)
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

static const char *why_not_worth_it(const IrOp *call, const Profile *callee)
{
    int limit = callee->has_array_loops ? LARGEST_ARRAY_PROCEDURE : callee->has_do_loops ? LARGEST_KERNEL : TINY;
    if (limit == TINY)
        return "it has no loop of its own that a statement could join";
    if (callee->clutter > MOST_CLUTTER)
        return "it is mostly calls, or loops under conditions, which no statement could join";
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

const char *why_kept(const IrOp *call, const Profile *callee)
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
