/* localize: gives a local allocatable a buffer for each value that it is assigned, so that fusion treats it as any
 * other work array; a small scalar gets a local. It applies when the allocation never leaves the procedure, its status
 * is never tested, and each allocation is used only below the op that makes it.
 * Preserves: bounds, and every observable effect. */
#include "ir/analysis/alias.h"
#include "ir/builder.h"
#include "ir/flow.h"
#include "ir/rewrite/simplify/simplify.h"

/* The values that one allocatable takes: its allocations, and what control flow merges them into. */
typedef struct {
    Arena *arena;
    PointerMap *visited;
    IrValueList values;
    IrOpList allocations, frees;
    bool reads_bounds;
    bool is_refused;
} Web;

static bool is_allocation(const IrValue *value)
{
    return ir_defined_by(value, OP_ALLOCATE) || ir_defined_by(value, OP_FIT);
}

static void join(IrValue *value, void *context)
{
    Web *web = context;
    const Web *owner = ir_is_constant(value) ? web : pointer_map_get(web->visited, value);
    if (owner) {
        web->is_refused |= owner != web; /* only a refused web is left incomplete */
        return;
    }
    pointer_map_put(web->arena, web->visited, value, web);
    VECTOR_PUSH(web->arena, &web->values, value);
}

/* Is the storage used only through this value and its views, and only before `replacement`? With the same shape, a
 * later assignment would write the same storage, and a view that outlived it would see that. */
static bool is_used_in_place(Web *web, const IrValue *value, const IrOp *user, const IrOp *replacement)
{
    IrOpcode opcode = user->opcode;
    if (opcode == OP_DECLARE)
        return true;
    if (opcode == OP_YIELD || opcode == OP_LEAVE || opcode == OP_RETURN || opcode == OP_SELECT ||
        ((opcode == OP_STORE || opcode == OP_DESCRIPTOR_STORE) && ir_operand(user, 0) == value) ||
        opcode == OP_BITCAST || ir_has_trait(user, IR_FREES) || opcode == OP_FIT ||
        (ir_has_trait(user, IR_LOOP) && value->type.kind != IR_ARRAY))
        return false;
    if (replacement) {
        const IrOp *ancestor = ir_ancestor_in(user, replacement->region);
        if (!ancestor || !ir_op_precedes(ancestor, replacement))
            return false;
    }
    web->reads_bounds |= opcode == OP_REF_LOWER;
    for (int i = 0; i < user->results.count && !ir_has_trait(user, IR_CALLS); i++) {
        const IrValue *derived = user->results.items[i];
        if (storage_root((IrValue *)derived) == derived && opcode != OP_COPY_IN)
            continue;
        IR_EACH_USE (use, derived)
            if (!is_used_in_place(web, derived, use->user, replacement))
                return false;
    }
    return true;
}

static bool is_handed_on(const IrUse *use)
{
    const IrOp *user = use->user;
    return user->opcode == OP_FIT || user->opcode == OP_RELEASE || user->opcode == OP_DEALLOCATE ||
           user->opcode == OP_YIELD || user->opcode == OP_LEAVE || user->opcode == OP_SELECT ||
           ir_has_trait(user, IR_LOOP);
}

/* The first op of the allocation's own region that hands it on, or holds one that may go on to reuse it. */
static const IrOp *first_handover(const IrValue *allocation)
{
    const IrOp *first = NULL;
    IR_EACH_USE (use, allocation) {
        const IrOp *user = use->user;
        bool is_reuse = user->opcode == OP_RELEASE ? ir_use_index(use) == 0
                                                   : is_handed_on(use) && user->opcode != OP_FIT &&
                                                         user->opcode != OP_DEALLOCATE && user->opcode != OP_LEAVE;
        const IrOp *ancestor = is_reuse ? ir_ancestor_in(user, allocation->op->region) : NULL;
        if (ancestor && (!first || ir_op_precedes(ancestor, first)))
            first = ancestor;
    }
    return first;
}

static void examine(Web *web, IrValue *value)
{
    if (is_allocation(value)) {
        VECTOR_PUSH(web->arena, &web->allocations, value->op);
        web->is_refused |= (value->op->flags & (IR_FLAG(TARGET) | IR_FLAG(MAY_FAIL) | IR_FLAG(VOLATILE))) != 0;
        if (value->op->opcode == OP_FIT)
            join(ir_operand(value->op, 0), web);
    } else if (!each_merged_value(value, join, web)) {
        web->is_refused = true;
        return;
    }
    const IrOp *handover = is_allocation(value) ? first_handover(value) : NULL;
    IR_EACH_USE (use, value) {
        IrOp *user = use->user;
        if (!is_handed_on(use))
            web->is_refused |= !is_allocation(value) || !is_used_in_place(web, value, user, handover);
        else if (user->opcode == OP_FIT)
            join(ir_result(user), web);
        else if (ir_has_trait(user, IR_FREES) && ir_use_index(use) == 0)
            VECTOR_PUSH(web->arena, &web->frees, user);
        else if (user->opcode == OP_RELEASE)
            join(ir_operand(user, 0), web);
        else
            each_merge_fed(use, join, web);
    }
}

/* An assignment of the same shape keeps the old bounds, which a new buffer has only if all bounds are alike. */
static bool has_uniform_bounds(const Web *web)
{
    IrShape first = ir_requested_shape(web->allocations.items[0]);
    for (int i = 0; i < web->allocations.count; i++) {
        IrShape shape = ir_requested_shape(web->allocations.items[i]);
        for (int d = 0; d < shape.rank && web->reads_bounds; d++) {
            bool keeps_old_bounds = web->allocations.count > 1 || web->allocations.items[i]->opcode == OP_FIT;
            if (keeps_old_bounds && (!ir_is_constant(shape.lowers[d]) || shape.lowers[d] != first.lowers[d]))
                return false;
        }
    }
    return true;
}

/* A small scalar becomes a local, whose fields `simplify` can make values of. */
static IrValue *storage_for(IrOp *allocation)
{
    enum { LARGEST_LOCAL = 1024 };
    IrBuilder b = ir_builder_before(allocation);
    IrShape shape = ir_requested_shape(allocation);
    const IrValue *size = shape.element_size;
    if (shape.rank > 0 || size->kind != VALUE_INTEGER || size->integer > LARGEST_LOCAL)
        return ir_buffer_alloc(&b, &shape, allocation->flags, allocation->name);
    IrValue *address = ir_local(&b, size->integer, allocation->flags & IR_FLAG(TEMPORARY));
    address->op->name = allocation->name;
    return ir_array_ref(&b, address, &shape, NULL);
}

static void replace_with_buffers(const Web *web)
{
    for (int i = 0; i < web->frees.count; i++)
        ir_erase_op(web->frees.items[i]);
    for (int i = 0; i < web->allocations.count; i++) {
        IrValue *allocation = ir_result(web->allocations.items[i]);
        IR_EACH_USE (use, allocation)
            if (is_handed_on(use))
                ir_set_operand(use->user, ir_use_index(use), ir_null(ir_module_of(allocation->op), allocation->type));
    }
    for (int i = 0; i < web->allocations.count; i++) {
        IrOp *op = web->allocations.items[i];
        IrValue *buffer = storage_for(op);
        buffer->name = ir_result(op)->name;
        ir_replace_op(op, &buffer);
    }
}

/* Sets `made_locals` if some scalar was among them. */
static bool localize_webs(Arena *scratch, IrFunction *function, bool *made_locals)
{
    PointerMap visited = {0};
    IrOpList ops = ir_collect_ops(scratch, function->body);
    bool changed = false;
    for (int i = 0; i < ops.count; i++) {
        IrOp *op = ops.items[i];
        if (!op->region || (op->opcode != OP_ALLOCATE && op->opcode != OP_FIT) ||
            pointer_map_get(&visited, ir_result(op)))
            continue;
        Web *web = ARENA_NEW(scratch, Web);
        *web = (Web){.arena = scratch, .visited = &visited};
        join(ir_result(op), web);
        for (int j = 0; j < web->values.count; j++)
            examine(web, web->values.items[j]);
        if (!web->is_refused && has_uniform_bounds(web)) {
            *made_locals |= ir_result(op)->type.rank == 0;
            replace_with_buffers(web);
            changed = true;
        }
    }
    return changed;
}

/* What a scalar record owned may follow it. */
bool localize_function(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    enum { MOST_LEVELS = 3 };
    bool made_locals = false, changed = localize_webs(scratch, function, &made_locals);
    for (int level = 1; made_locals && level < MOST_LEVELS; level++) {
        simplify_function(function, options);
        made_locals = false;
        localize_webs(scratch, function, &made_locals);
    }
    return changed;
}
