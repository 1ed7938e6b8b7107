/* Follows a ref back to its root, and compares their places in bytes. */
#include "ir/rewrite/storage.h"

#include "ir/analysis/alias.h"
#include "ir/fold.h"
#include "ir/rewrite/ranges.h"

/* The bytes from an address on that are known to exist. */
static int64_t room_at(IrValue *address)
{
    int64_t offset = 0, size = 0;
    address = strip_constant_offsets(address, &offset);
    if (address->kind == VALUE_GLOBAL)
        size = address->global->size;
    else if (ir_defined_by(address, OP_LOCAL))
        size = address->op->immediate;
    else if (ir_defined_by(address, OP_ELEMENT) && is_within_bounds(address->op))
        size = ir_operand(address->op, 0)->type.element_size;
    return offset < 0 ? 0 : size - offset;
}

static bool fits_its_room(const IrOp *array_ref)
{
    int64_t size = ir_requested_bytes(array_ref);
    return ir_result(array_ref)->type.contiguous && size > 0 && size <= room_at(ir_operand(array_ref, 0));
}

static bool has_shape_of(const IrOp *at, const IrOp *array_ref, IrValue *original)
{
    IrType type = ir_result(array_ref)->type;
    bool is_same = type.rank == original->type.rank && type.element_size == original->type.element_size;
    for (int d = 0; is_same && d < type.rank; d++)
        is_same = is_extent_at(at, ir_stated(array_ref, OP_REF_EXTENT, d), original, d);
    return is_same;
}

bool stays_in_storage(const IrOp *at, IrValue *ref)
{
    if (ref == storage_root(ref))
        return true;
    if (ir_defined_by(ref, OP_REBOUND) || ir_defined_by(ref, OP_COMPONENT))
        return stays_in_storage(at, ir_operand(ref->op, 0));
    if (!ir_defined_by(ref, OP_ARRAY_REF))
        return false;
    const IrOp *base = ir_defined_by(ir_operand(ref->op, 0), OP_REF_BASE);
    return base ? has_shape_of(at, ref->op, ir_operand(base, 0)) && stays_in_storage(at, ir_operand(base, 0))
                : fits_its_room(ref->op);
}

/* ---- The test. Its operands may be anything, so its arithmetic wraps, and no address is formed. */

static IrValue *wrapping(IrBuilder *b, IrOpcode opcode, IrValue *left, IrValue *right)
{
    return ir_binary_with(b, opcode, left, right, IR_FLAG(WRAPS));
}

static IrValue *bytes_along(IrBuilder *b, IrValue *ref, int dimension, IrValue *position)
{
    return wrapping(b, OP_MUL, position, ir_ref_stride(b, ref, dimension));
}

static IrValue *offset_from_root(IrBuilder *b, IrValue *derived)
{
    if (derived == storage_root(derived))
        return ir_index(b, 0);
    const IrOp *op = derived->op;
    IrValue *from = ir_operand(op, 0), *offset = offset_from_root(b, from);
    if (op->opcode == OP_OFFSET || op->opcode == OP_COMPONENT)
        return wrapping(b, OP_ADD, offset, ir_operand(op, 1));
    for (int d = 0; (op->opcode == OP_SECTION || op->opcode == OP_ELEMENT) && d < from->type.rank; d++) {
        IrValue *position = op->opcode == OP_SECTION ? ir_slice_of(op, d).first : ir_operand(op, 1 + d);
        offset = wrapping(b, OP_ADD, offset, bytes_along(b, from, d, position));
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
        IrValue *reach = bytes_along(b, root, d, wrapping(b, OP_SUB, extent, ir_index(b, 1)));
        span.first = wrapping(b, OP_ADD, span.first, ir_binary(b, OP_MIN, reach, zero));
        span.end = wrapping(b, OP_ADD, span.end, ir_binary(b, OP_MAX, reach, zero));
        is_empty = ir_binary(b, OP_OR, is_empty, ir_binary(b, OP_EQ, extent, zero));
    }
    return (Span){span.first, ir_select(b, is_empty, span.first, span.end)};
}

IrValue *test_storage(IrBuilder *b, IrValue *ref, IrValue *const *positions)
{
    IrValue *offset = offset_from_root(b, ref);
    for (int d = 0; d < ref->type.rank; d++)
        offset = wrapping(b, OP_ADD, offset, bytes_along(b, ref, d, positions[d]));
    Span span = span_of(b, storage_root(ref));
    IrValue *last = wrapping(b, OP_SUB, span.end, ir_ref_element_size(b, ref));
    return ir_binary(b, OP_AND, ir_binary(b, OP_GE, offset, span.first), ir_binary(b, OP_LE, offset, last));
}
