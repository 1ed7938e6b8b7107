/* A buffer of which each iteration of one loop uses only its own slice needs no more than that slice; at last, a
 * scalar. */
#include "ir/analysis/dependence.h"
#include "ir/fold.h"
#include "ir/passes/schedule/steps.h"
#include "ir/rewrite/slide.h"
#include "ir/rewrite/uses.h"

static IrOp *only_user_loop(const IrOp *buffer, const BufferUseList *uses)
{
    const IrOp *first = uses->items[0].op;
    const IrOp *last = VECTOR_LAST(uses).op;
    IrOp *loop = NULL;
    for (IrOp *op = ir_parent(first); op != ir_parent(buffer); op = ir_parent(op))
        if (ir_has_trait(op, IR_LOOP))
            loop = op;
    return loop && loop->opcode == OP_DO && ir_op_contains(loop, last) ? loop : NULL;
}

/* A callee that only asks for an array's shape makes no access, yet needs the whole array. */
static bool is_used_by_element(const BufferUseList *uses, const IrValue *buffer)
{
    for (int i = 0; i < uses->count; i++) {
        const IrOp *user = uses->items[i].op;
        for (int k = 0; k < user->operands.count; k++) {
            int64_t offset = 0;
            IrValue *address = strip_constant_offsets(ir_operand(user, k), &offset);
            const IrOp *element = ir_defined_by(address, OP_ELEMENT);
            if (storage_root(address) == buffer && (!element || ir_operand(element, 0) != buffer))
                return false;
        }
    }
    return true;
}

static bool all_elements_are_inside(const IrValue *buffer, const IrOp *loop)
{
    IR_EACH_USE (use, buffer)
        if (use->user->opcode == OP_ELEMENT && !ir_op_contains(loop, use->user))
            return false;
    return true;
}

static IrValue *allocate_slice(IrOp *buffer, IrOp *loop, int dimension)
{
    IrBuilder b = ir_builder_before(loop->regions[0]->first);
    b.source = buffer->source;
    IrShape shape = ir_requested_shape(buffer);
    shape.rank--;
    for (int d = dimension; d < shape.rank; d++) {
        shape.lowers[d] = shape.lowers[d + 1];
        shape.extents[d] = shape.extents[d + 1];
    }
    if (shape.rank)
        return ir_buffer_alloc(&b, &shape, buffer->flags | IR_FLAG(CONTRACTED), buffer->name);
    IrValue *scalar = ir_local(&b, shape.element_size->integer, 0);
    b = ir_builder_before(loop);
    b.source = buffer->source;
    ir_remark(&b, "contracted",
              arena_format(b.module->arena, "%s is a scalar in the loop of %s", buffer->name ?: "the array",
                           line_phrase(loop)));
    return scalar;
}

static IrOp *contract_buffer(Arena *arena, IrOp *buffer)
{
    BufferUseList uses;
    IrValue *ref = ir_result(buffer);
    if (ref->type.element_size == IR_DYNAMIC_SIZE || !collect_buffer_uses(arena, buffer, &uses))
        return NULL;
    IrOp *loop = only_user_loop(buffer, &uses);
    if (!loop || !is_used_by_element(&uses, ref) || !all_elements_are_inside(ref, loop))
        return NULL;
    Stage stage = stage_of(arena, loop);
    int dimension = private_dimension(&stage, ref);
    if (dimension < 0)
        return NULL;
    IrValue *slice = allocate_slice(buffer, loop, dimension);
    IR_EACH_USE (use, ref) {
        IrOp *element = use->user;
        if (element->opcode == OP_ELEMENT && slice->type.kind == IR_PTR) {
            ir_replace_uses(ir_result(element), slice);
        } else if (element->opcode == OP_ELEMENT) {
            ir_remove_operand(element, 1 + dimension);
            ir_set_operand(element, 0, slice);
        }
    }
    erase_storage(buffer);
    return slice->op;
}

static bool contract_repeatedly(Arena *scratch, IrOp *buffer)
{
    bool changed = false;
    while (buffer->opcode == OP_BUFFER_ALLOC && (buffer = contract_buffer(scratch, buffer)))
        changed = true;
    return changed;
}

bool contract_private_buffers(Arena *scratch, IrFunction *function)
{
    return transform_buffers(scratch, function, contract_repeatedly);
}
