/* buffers: expands copy_in and copy_out, allocates each buffer as late as it can, chooses stack or heap, and frees it
 * after the last use of every alias and on every jump that ends its life early.
 * Preserves: every temporary as an op with its name and source. */
#include "ir/analysis/alias.h"
#include "ir/passes/buffers/steps.h"

typedef struct {
    Arena *arena;
    Lifetimes lifetimes;
    IrOpList live;          /* owners that may hold heap storage here, outermost first */
    PointerMap live_before; /* scope -> how many of those there were when it began */
} Placement;

static void free_owner(IrBuilder b, const IrOp *owner)
{
    ir_build(&b, OP_BUFFER_FREE, IR_VALUES(ir_result(owner)));
}

static void end_life(Placement *placement, IrOp *after, const IrOp *owner)
{
    IrOpList *live = &placement->live;
    int index = live->count - 1;
    while (index >= 0 && live->items[index] != owner)
        index--;
    if (index < 0)
        return;
    for (live->count--; index < live->count; index++)
        live->items[index] = live->items[index + 1];
    if (!ir_has_trait(after, IR_JUMPS))
        free_owner(ir_builder_after(after), owner);
}

static void place_frees(Placement *placement, IrRegion *region)
{
    IrOpList *live = &placement->live;
    IR_EACH_OP (op, region) {
        if (owns_storage(op) && (op->opcode == OP_BUFFER_POOL || buffer_place(op) != BUFFER_ON_STACK))
            VECTOR_PUSH(placement->arena, live, op);
        if (op->opcode == OP_SCOPE)
            pointer_map_put(placement->arena, &placement->live_before, op,
                            arena_copy(placement->arena, &live->count, sizeof live->count));
        if (op->opcode == OP_LEAVE) {
            const int *survivors = pointer_map_get(&placement->live_before, op->target);
            for (int i = live->count - 1; i >= *survivors; i--)
                free_owner(ir_builder_before(op), live->items[i]);
        }
        for (int i = 0; i < ir_op_table[op->opcode].region_count; i++)
            place_frees(placement, op->regions[i]);
        IrOpList ending = owners_ending_after(&placement->lifetimes, op);
        for (int i = 0; i < ending.count; i++)
            end_life(placement, op, ending.items[i]);
    }
}

/* Static storage is zero at no cost, and takes memory only where it is touched. */
static void make_cleared_buffers_static(IrFunction *function)
{
    enum { LEAST_STATIC_BYTES = 4096 };
    IR_EACH_OP (fill, function->body) {
        IrOp *buffer =
            fill->flags & IR_FLAG(INITIAL) ? ir_defined_by(storage_root(ir_operand(fill, 0)), OP_BUFFER_ALLOC) : NULL;
        if (!buffer || buffer->flags & IR_FLAG(FILLED) || ir_last_operand(fill)->kind != VALUE_INTEGER ||
            ir_last_operand(fill)->integer < LEAST_STATIC_BYTES)
            continue;
        IrModule *module = function->module;
        const char *name = ir_fresh_name(module, arena_format(module->arena, "%s.%s", function->name, buffer->name));
        IrGlobal *global = ir_global_new(module, name, ir_last_operand(fill)->integer, IR_FLAG(INTERNAL));
        IrBuilder b = ir_builder_before(buffer);
        IrShape shape = ir_requested_shape(buffer);
        ir_erase_op(fill);
        ir_replace_op(buffer, (IrValue *[]){ir_array_ref(&b, global->address, &shape, NULL)});
    }
}

static void place_buffers(IrFunction *function, const IrPassOptions *options, Arena *scratch)
{
    make_cleared_buffers_static(function);
    lay_out_frame(function, options, scratch);
    sink_buffers(function, scratch);
    Placement placement = {.arena = scratch, .lifetimes = find_lifetimes(function, scratch)};
    place_frees(&placement, function->body);
}

void run_buffer_step(IrModule *module, const IrPassOptions *options, BufferStep *step)
{
    for (int i = 0; i < module->functions.count; i++) {
        IrFunction *function = module->functions.items[i];
        if (!function->body)
            continue;
        Arena scratch = {0};
        expand_argument_copies(function, &scratch);
        step(function, options, &scratch);
        arena_release(&scratch);
    }
}

void run_buffers(IrModule *module, const IrPassOptions *options)
{
    run_buffer_step(module, options, place_buffers);
}
