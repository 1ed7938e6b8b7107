/* A work array whose last dimension counts a few components, such as the fluxes f(n, 3), is one array for each. Its
 * loops over the components are written out, so that fusion follows the long dimensions. */
#include "ir/analysis/cost.h"
#include "ir/analysis/loops.h"
#include "ir/linear.h"
#include "ir/passes/schedule/steps.h"
#include "ir/rewrite/loops.h"
#include "ir/rewrite/slide.h"
#include "ir/rewrite/uses.h"

static IrOp *short_loop_of(IrValue *position)
{
    LinearForm form = linear_form(position);
    IrOp *loop = form.count == 1 ? loop_of_index(form.terms[0].value) : NULL;
    return loop && loop->flags == IR_FLAG(INDEPENDENT) && ir_is_constant(ir_do_first(loop)) &&
                   should_unroll(loop, UNROLL_FOR_PLANES)
               ? loop
               : NULL;
}

/* How many planes the buffer has, if it is large and each access is to a plane that is or will be constant; or 0. */
static int64_t plane_count(Arena *arena, const IrOp *buffer)
{
    IrShape shape = ir_requested_shape(buffer);
    const IrValue *planes = shape.extents[shape.rank - 1];
    BufferUseList uses;
    if (shape.rank < 2 || planes->kind != VALUE_INTEGER || planes->integer > MOST_PLANES ||
        buffer->flags & IR_FLAG(CONTRACTED) || !collect_buffer_uses(arena, buffer, &uses))
        return 0;
    for (int i = 0; i < uses.count; i++) {
        const IrOp *element = uses.items[i].subscripted;
        if (!element || (ir_last_operand(element)->kind != VALUE_INTEGER && !short_loop_of(ir_last_operand(element))))
            return 0;
    }
    const IrValue *first = shape.extents[0];
    return first->kind != VALUE_INTEGER || first->integer > MOST_PLANES ? planes->integer : 0;
}

static IrOp *next_short_loop(const IrOp *buffer)
{
    IR_EACH_USE (use, ir_result(buffer))
        if (use->user->opcode == OP_ELEMENT && short_loop_of(ir_last_operand(use->user)))
            return short_loop_of(ir_last_operand(use->user));
    return NULL;
}

static bool unroll_loops_over(Arena *scratch, IrOp *buffer)
{
    if (!buffer->region || !plane_count(scratch, buffer))
        return false;
    bool changed = false;
    for (IrOp *loop; (loop = next_short_loop(buffer)); changed = true)
        unroll_loop(loop);
    return changed;
}

bool unroll_plane_loops(Arena *scratch, IrFunction *function)
{
    return transform_buffers(scratch, function, unroll_loops_over);
}

static bool split_buffer(Arena *arena, IrOp *buffer)
{
    int64_t count = plane_count(arena, buffer);
    IR_EACH_USE (use, ir_result(buffer)) {
        const IrValue *plane = ir_last_operand(use->user);
        if (use->user->opcode == OP_ELEMENT &&
            (plane->kind != VALUE_INTEGER || plane->integer < 0 || plane->integer >= count))
            return false;
    }
    if (!count)
        return false;
    IrShape shape = ir_requested_shape(buffer);
    shape.rank--;
    IrBuilder b = ir_builder_before(buffer);
    IrValue *planes[MOST_PLANES];
    for (int i = 0; i < count; i++)
        planes[i] = ir_buffer_alloc(&b, &shape, buffer->flags, buffer->name);
    IR_EACH_USE (use, ir_result(buffer)) {
        IrOp *element = use->user;
        if (element->opcode != OP_ELEMENT)
            continue;
        ir_set_operand(element, 0, planes[ir_last_operand(element)->integer]);
        ir_remove_operand(element, element->operands.count - 1);
    }
    erase_storage(buffer);
    return true;
}

bool split_planes(Arena *scratch, IrFunction *function)
{
    return transform_buffers(scratch, function, split_buffer);
}
