/* Follows a ref back to its root, and compares their places in bytes. The operands may be anything, so the arithmetic
 * wraps, and no address is formed. */
#include "ir/rewrite/bounds_test.h"

#include "ir/analysis/alias.h"
#include "ir/analysis/bounds.h"
#include "ir/fold.h"
#include "ir/rewrite/loops.h"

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

/* Offsets from the root's address. */
typedef struct {
    IrValue *first, *end;
} Span;

static Span span_of(IrBuilder *b, IrValue *root)
{
    IrValue *zero = ir_index(b, 0);
    if (root->type.kind != IR_REF)
        return (Span){zero, ir_index(b, room_at(root))};
    Span span = {zero, ir_ref_element_size(b, root)};
    IrValue *is_empty = ir_bool(b, false);
    for (int d = 0; d < root->type.rank; d++) {
        IrValue *extent = ir_ref_extent(b, root, d);
        IrValue *reach = bytes_along(b, root, d, ir_wrapping(b, OP_SUB, extent, ir_index(b, 1)));
        span.first = ir_wrapping(b, OP_ADD, span.first, ir_binary(b, OP_MIN, reach, zero));
        span.end = ir_wrapping(b, OP_ADD, span.end, ir_binary(b, OP_MAX, reach, zero));
        is_empty = ir_binary(b, OP_OR, is_empty, ir_binary(b, OP_EQ, extent, zero));
    }
    return (Span){span.first, ir_select(b, is_empty, span.first, span.end)};
}

static IrValue *test_storage(IrBuilder *b, IrValue *ref, IrValue *const *positions)
{
    IrValue *offset = offset_from_root(b, ref);
    for (int d = 0; d < ref->type.rank; d++)
        offset = ir_wrapping(b, OP_ADD, offset, bytes_along(b, ref, d, positions[d]));
    Span span = span_of(b, storage_root(ref));
    IrValue *last = ir_wrapping(b, OP_SUB, span.end, ir_ref_element_size(b, ref));
    return ir_binary(b, OP_AND, ir_binary(b, OP_GE, offset, span.first), ir_binary(b, OP_LE, offset, last));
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
