/* Follows a ref back to its root, and compares their places in bytes. The operands may be anything, so the arithmetic
 * wraps, and no address is formed. */
#include "ir/rewrite/bounds_test.h"

#include "ir/analysis/alias.h"
#include "ir/analysis/bounds.h"
#include "ir/fold.h"
#include "ir/rewrite/loops.h"
#include "ir/rewrite/sweeps.h"

static IrValue *bytes_along(IrBuilder *b, IrValue *ref, int dimension, IrValue *position)
{
    return ir_wrapping(b, OP_MUL, position, ir_ref_stride(b, ref, dimension));
}

static IrValue *offset_from_root(IrBuilder *b, IrValue *derived)
{
    if (derived == storage_root(derived))
        return ir_index(b, 0);
    const IrOp *op = derived->op;
    IrValue *from = ir_operand(op, 0), *offset = offset_from_root(b, from);
    if (op->opcode == OP_OFFSET || op->opcode == OP_COMPONENT)
        return ir_wrapping(b, OP_ADD, offset, ir_operand(op, 1));
    for (int d = 0; (op->opcode == OP_SECTION || op->opcode == OP_ELEMENT) && d < from->type.rank; d++) {
        IrValue *position = op->opcode == OP_SECTION ? ir_slice_of(op, d).first : ir_operand(op, 1 + d);
        offset = ir_wrapping(b, OP_ADD, offset, bytes_along(b, from, d, position));
    }
    return offset;
}

/* In offsets from the root's address. */
static Sweep storage_of(IrBuilder *b, IrValue *root)
{
    IrValue *size = root->type.kind == IR_REF ? ir_ref_element_size(b, root) : ir_index(b, room_at(root));
    Sweep sweep = {ir_index(b, 0), size, .flags = IR_FLAG(WRAPS)};
    add_strides_of(b, &sweep, root);
    return sweep;
}

static IrValue *test_storage(IrBuilder *b, IrValue *ref, IrValue *const *positions)
{
    IrValue *offset = offset_from_root(b, ref);
    for (int d = 0; d < ref->type.rank; d++)
        offset = ir_wrapping(b, OP_ADD, offset, bytes_along(b, ref, d, positions[d]));
    Sweep storage = storage_of(b, storage_root(ref));
    IrValue *last = ir_wrapping(b, OP_SUB, sweep_end(b, &storage, OP_MAX), ir_ref_element_size(b, ref));
    IrValue *is_inside = ir_binary(b, OP_GE, offset, sweep_end(b, &storage, OP_MIN));
    for (int i = 0; i < storage.counts.count; i++)
        is_inside = ir_binary(b, OP_AND, is_inside, ir_binary(b, OP_NE, storage.counts.items[i], ir_index(b, 0)));
    return ir_binary(b, OP_AND, is_inside, ir_binary(b, OP_LE, offset, last));
}

IrValue *test_bounds(IrBuilder *b, const IrOp *loop, const IrOp *element)
{
    IrValue *ref = ir_operand(element, 0);
    IrValue *ends[] = {ir_do_first(loop), ir_wrapping(b, OP_SUB, ir_do_end(loop), ir_index(b, 1))};
    IrValue *exists = ir_not(b, ir_is_null(b, storage_root(ref)));
    for (int i = 0; i < COUNT_OF(ends); i++) {
        IrValue *positions[IR_MAX_RANK];
        for (int d = 0; d < ref->type.rank; d++) {
            positions[d] = value_in_trip(b, loop, ir_operand(element, 1 + d), ends[i]);
            IrValue *is_inside = ir_binary_with(b, OP_LT, positions[d], ir_ref_extent(b, ref, d), IR_FLAG(UNSIGNED));
            exists = ir_binary(b, OP_AND, exists, is_inside);
        }
        if (!stays_in_storage(loop, ref))
            exists = ir_binary(b, OP_AND, exists, test_storage(b, ref, positions));
    }
    return exists;
}
