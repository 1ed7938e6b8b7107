/* Follows the addresses in a work array down to its accesses, and numbers its elements in the order of its storage. */
#include "ir/passes/vector/work_arrays.h"

#include "ir/analysis/positions.h"

enum { LARGEST_WORK_ARRAY = 1 << 16 };

static bool is_whole_elements(const IrValue *bytes, int64_t size)
{
    const IrValue *factor = ir_defined_by(bytes, OP_MUL) ? ir_operand(bytes->op, 1) : bytes;
    return factor->kind == VALUE_INTEGER && factor->integer % size == 0;
}

static bool keeps_to_elements(const IrOp *op, int64_t size)
{
    switch (op->opcode) {
    case OP_LOAD:
    case OP_STORE:
        return ir_access_size(op) == size && accessed_type(op).kind < IR_PTR;
    case OP_OFFSET:
        return is_whole_elements(ir_operand(op, 1), size);
    case OP_ARRAY_REF:
        for (int d = 0; d < ir_result(op)->type.rank && !ir_result(op)->type.contiguous; d++)
            if (!is_whole_elements(ir_stated(op, OP_REF_STRIDE, d), size))
                return false;
        return ir_result(op)->type.element_size == size;
    default:
        return op->opcode == OP_ELEMENT || op->opcode == OP_SECTION || op->opcode == OP_REBOUND ||
               op->opcode == OP_REF_BASE || ir_has_trait(op, IR_DEBUG);
    }
}

static bool is_only_accessed(const IrValue *address, int64_t size)
{
    IR_EACH_USE (use, address)
        if (!keeps_to_elements(use->user, size) ||
            (ir_has_trait(use->user, IR_PURE) && !is_only_accessed(ir_result(use->user), size)))
            return false;
    return true;
}

/* That of the first access that is found, or 0. */
static int64_t piece_size(const IrValue *address)
{
    int64_t size = 0;
    for (const IrUse *use = address->uses; use && !size; use = use->next) {
        const IrOp *user = use->user;
        if (user->opcode == OP_LOAD || user->opcode == OP_STORE)
            size = ir_access_size(user);
        else if (ir_has_trait(user, IR_PURE) && ir_is_address(ir_result(user)->type))
            size = piece_size(ir_result(user));
    }
    return size;
}

bool can_expand(const IrOp *loop, const IrOp *storage)
{
    if ((storage->opcode != OP_BUFFER_ALLOC && storage->opcode != OP_LOCAL) || storage->flags & IR_FLAG(TARGET) ||
        ir_has_operand_inside(storage, loop))
        return false;
    bool is_local = storage->opcode == OP_LOCAL;
    int64_t size = is_local ? piece_size(ir_result(storage)) ?: 1 : ir_result(storage)->type.element_size;
    return size > 0 && (is_local ? storage->immediate : ir_requested_bytes(storage)) <= LARGEST_WORK_ARRAY &&
           is_only_accessed(ir_result(storage), size);
}

/* ---- Flattening */

static IrValue *advanced(IrBuilder *b, IrValue *number, IrValue *steps, IrValue *bytes, IrValue *flat)
{
    return ir_add(b, number, ir_mul(b, steps, ir_binary(b, OP_DIV, bytes, ir_index(b, flat->type.element_size))));
}

/* The number of the element at which a view or an address starts, given that of its operand. */
static IrValue *number_after(IrOp *op, IrValue *number, IrValue *flat)
{
    IrBuilder b = ir_builder_before(op);
    IrValue *source = ir_operand(op, 0);
    if (op->opcode == OP_OFFSET)
        return advanced(&b, number, ir_index(&b, 1), ir_operand(op, 1), flat);
    for (int d = 0; d < source->type.rank && (op->opcode == OP_ELEMENT || op->opcode == OP_SECTION); d++) {
        IrValue *position = op->opcode == OP_ELEMENT ? ir_operand(op, 1 + d) : ir_slice_of(op, d).first;
        number = advanced(&b, number, position, ir_ref_stride(&b, source, d), flat);
    }
    return number;
}

/* Moves the accesses to the flat buffer, and erases the op that made the address. */
static void redirect(IrValue *address, IrValue *number, IrValue *flat)
{
    while (address->uses) {
        IrOp *user = address->uses->user;
        IrBuilder b = ir_builder_before(user);
        if (ir_has_trait(user, IR_DEBUG))
            ir_erase_op(user);
        else if (ir_has_trait(user, IR_PURE))
            redirect(ir_result(user), number_after(user, number, flat), flat);
        else
            ir_set_operand(user, user->operands.count - 1, ir_element(&b, flat, &number));
    }
    ir_erase_op(address->op);
}

static IrOp *flatten(IrOp *loop, IrOp *storage)
{
    IrBuilder b = ir_builder_before(loop);
    IrShape shape = {.rank = 1};
    if (storage->opcode == OP_LOCAL) {
        int64_t size = piece_size(ir_result(storage)) ?: 1;
        shape = (IrShape){1, ir_index(&b, size), .extents = {ir_index(&b, (storage->immediate + size - 1) / size)}};
    } else {
        IrShape old = ir_requested_shape(storage);
        shape = (IrShape){1, old.element_size, .extents = {ir_element_count(&b, &old)}};
    }
    for (IrOp *around = ir_parent(storage); around != loop; around = ir_parent(around))
        around->flags &= ~IR_FLAG(INDEPENDENT); /* their trips now share it */
    b = ir_builder_before(loop->regions[0]->first);
    IrValue *flat = ir_buffer_alloc(&b, &shape, 0, storage->name);
    redirect(ir_result(storage), ir_index(&b, 0), flat);
    return flat->op;
}

IrOpList flatten_work_arrays(Arena *scratch, IrOp *loop)
{
    IrOpList buffers = {0};
    IR_EACH_NESTED_OP (op, loop->regions[0])
        if (ir_has_trait(op, IR_ALLOCATES))
            VECTOR_PUSH(scratch, &buffers, op);
    for (int i = 0; i < buffers.count; i++)
        buffers.items[i] = flatten(loop, buffers.items[i]);
    return buffers;
}

/* ---- Expanding */

IrValue *are_small(IrBuilder *b, const IrOpList *buffers)
{
    IrValue *all = ir_bool(b, true);
    for (int i = 0; i < buffers->count; i++) {
        IrShape shape = ir_requested_shape(buffers->items[i]);
        IrValue *most = ir_index(b, LARGEST_WORK_ARRAY / shape.element_size->integer);
        all = ir_binary(b, OP_AND, all, ir_binary(b, OP_LE, shape.extents[0], most));
    }
    return all;
}

void expand_work_arrays(Runs *runs, const IrOpList *buffers)
{
    for (int i = 0; i < buffers->count; i++) {
        const IrOp *buffer = buffers->items[i];
        IrShape flat = ir_requested_shape(buffer),
                shape = {2, flat.element_size, .extents = {runs->strips.count, flat.extents[0]}};
        ir_map(&runs->shared, ir_result(buffer), ir_buffer_alloc(&runs->b, &shape, IR_FLAG(CONTRACTED), buffer->name));
    }
}

void subscript_by_lane(const Runs *runs, const IrOpList *buffers)
{
    IrOpList elements = {0};
    for (int i = 0; i < buffers->count; i++)
        IR_EACH_USE (use, ir_mapped(&runs->shared, ir_result(buffers->items[i])))
            VECTOR_PUSH(runs->arena, &elements, use->user);
    for (int i = 0; i < elements.count; i++) {
        IrOp *element = elements.items[i];
        ir_add_operand(element, ir_operand(element, 1));
        ir_set_operand(element, 1, ir_loop_index(ir_ancestor_in(element, runs->strips.loop->regions[0]), 0));
    }
}
