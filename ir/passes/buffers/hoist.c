/* hoist-buffers: a buffer inside a loop takes its storage from a pool that stands before the outermost loop. A pool
 * allocates only when a buffer needs more than it has. So a size that does not change costs one allocation, one that
 * varies costs a few, and a loop of no trips or a branch not taken costs none. Buffers that are never live together
 * share a pool.
 * Preserves: every buffer_alloc where it stands, or later. */
#include "ir/passes/buffers/steps.h"

enum {
    SMALL_SHARE = 16, /* a constant size within this fraction of the frame's budget is best left on the stack */
    LARGEST_NUMBER =
        16, /* larger elements may hold descriptors, which lowering assumes never share memory with numbers */
};

typedef struct {
    Arena *arena;
    const IrPassOptions *options;
    Lifetimes lifetimes;
    IrOp *outermost;     /* the loop that pools now go before, or NULL */
    IrValueList idle;    /* its pools that may be shared, and that no live buffer uses */
    PointerMap borrowed; /* an owner -> the pool to return to `idle` when its life ends */
    IrOpList replaced;   /* pools that were in the loop */
} Hoisting;

static bool holds_numbers(const IrOp *owner)
{
    const IrOp *buffer = owner->opcode == OP_BUFFER_POOL ? ir_result(owner)->uses->user : owner;
    int64_t element_size = ir_result(buffer)->type.element_size;
    return element_size != IR_DYNAMIC_SIZE && element_size <= LARGEST_NUMBER;
}

static bool is_worth_hoisting(const Hoisting *hoisting, const IrOp *owner)
{
    int64_t size = owner->opcode == OP_BUFFER_POOL ? IR_DYNAMIC_SIZE : ir_requested_bytes(owner);
    return size == IR_DYNAMIC_SIZE || size > frame_budget(owner->region->function, hoisting->options) / SMALL_SHARE;
}

static void hoist(Hoisting *hoisting, IrOp *owner)
{
    bool may_share = holds_numbers(owner);
    IrBuilder b = ir_builder_before(hoisting->outermost);
    IrValue *pool = may_share && hoisting->idle.count
                        ? VECTOR_POP(&hoisting->idle)
                        : ir_add_result(ir_build(&b, OP_BUFFER_POOL, NULL, 0), ir_type(IR_PTR));
    if (may_share)
        pointer_map_put(hoisting->arena, &hoisting->borrowed, owner, pool);
    if (owner->opcode == OP_BUFFER_POOL) {
        ir_replace_uses(ir_result(owner), pool);
        VECTOR_PUSH(hoisting->arena, &hoisting->replaced, owner);
    } else {
        ir_add_operand(owner, pool);
    }
    /* Their iterations now write the same memory. */
    for (IrOp *around = ir_parent(owner); around != ir_parent(hoisting->outermost); around = ir_parent(around))
        around->flags &= ~IR_FLAG(INDEPENDENT);
}

static void hoist_in_region(Hoisting *hoisting, IrRegion *region);

static void hoist_in_op(Hoisting *hoisting, IrOp *op)
{
    /* Iterations that may go to different threads need storage of their own. */
    bool is_parallel = shares_loops_out(op->region->function, hoisting->options) && (op->flags & IR_FLAG(INDEPENDENT));
    bool starts_afresh = ir_has_trait(op, IR_LOOP) && (!hoisting->outermost || is_parallel);
    IrOp *outermost = hoisting->outermost;
    IrValueList idle = hoisting->idle;
    if (starts_afresh) {
        hoisting->outermost = is_parallel ? NULL : op;
        hoisting->idle = (IrValueList){0};
    }
    for (int i = 0; i < ir_op_table[op->opcode].region_count; i++)
        hoist_in_region(hoisting, op->regions[i]);
    if (starts_afresh) {
        hoisting->outermost = outermost;
        hoisting->idle = idle;
    }
}

static void hoist_in_region(Hoisting *hoisting, IrRegion *region)
{
    IR_EACH_OP (op, region) {
        if (hoisting->outermost && owns_storage(op) && is_worth_hoisting(hoisting, op))
            hoist(hoisting, op);
        hoist_in_op(hoisting, op);
        IrOpList ending = owners_ending_after(&hoisting->lifetimes, op);
        for (int i = 0; i < ending.count; i++) {
            IrValue *pool = pointer_map_get(&hoisting->borrowed, ending.items[i]);
            if (pool)
                VECTOR_PUSH(hoisting->arena, &hoisting->idle, pool);
        }
    }
}

static void hoist_buffers(IrFunction *function, const IrPassOptions *options, Arena *scratch)
{
    sink_buffers(function, scratch);
    Hoisting hoisting = {.arena = scratch, .options = options, .lifetimes = find_lifetimes(function, scratch)};
    hoist_in_region(&hoisting, function->body);
    while (hoisting.replaced.count)
        ir_erase_op(VECTOR_POP(&hoisting.replaced));
}

void run_hoist_buffers(IrModule *module, const IrPassOptions *options)
{
    run_buffer_step(module, options, hoist_buffers);
}
