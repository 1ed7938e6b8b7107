/* collapse: makes one loop of two that run over whole columns of contiguous arrays, when the columns are short.
 * Preserves: the order of everything. */
#include "ir/analysis/bounds.h"
#include "ir/rewrite/loop_pass.h"

/* Longer columns gain nothing, and may be shared among threads. */
enum { LONGEST_COLUMN = 64 };

static IrOp *only_inner_loop(const IrOp *outer)
{
    IrOp *inner = outer->regions[0]->first;
    const IrOp *yield = outer->regions[0]->last;
    if (inner->opcode != OP_DO || inner->next != yield || inner->results.count != outer->results.count)
        return NULL;
    for (int i = 0; i < inner->results.count; i++) {
        const IrValue *carried = ir_loop_carried(outer, i);
        if (ir_loop_initial(inner, i) != carried || carried->uses->next ||
            ir_operand(yield, i) != inner->results.items[i])
            return NULL;
    }
    return inner;
}

static bool addresses_whole_columns(const IrOp *element, const IrOp *outer, const IrOp *inner)
{
    if (element->opcode != OP_ELEMENT)
        return false;
    IrValue *ref = ir_operand(element, 0);
    return ref->type.contiguous && ref->type.rank >= 2 && !ir_is_defined_inside(ref, outer) &&
           ir_operand(element, 1) == ir_loop_index(inner, 0) && ir_operand(element, 2) == ir_loop_index(outer, 0) &&
           is_extent_at(outer, ir_do_end(inner), ref, 0);
}

static bool indexes_only_columns(const IrOp *outer, const IrOp *inner)
{
    const IrOp *loops[] = {inner, outer};
    for (int d = 0; d < COUNT_OF(loops); d++)
        IR_EACH_USE (use, ir_loop_index(loops[d], 0))
            if (ir_use_index(use) != 1 + d || !addresses_whole_columns(use->user, outer, inner))
                return false;
    return true;
}

/* The array with its first two dimensions as one. */
static IrValue *flattened(IrBuilder *b, IrValue *ref)
{
    IrShape shape = ir_ref_shape(b, ref);
    shape.extents[0] = ir_mul(b, shape.extents[0], shape.extents[1]);
    shape.rank--;
    for (int d = 0; d < shape.rank; d++) {
        shape.lowers[d] = NULL;
        shape.extents[d] = shape.extents[d ? d + 1 : 0];
    }
    return ir_array_ref(b, ir_ref_base(b, ref), &shape, NULL);
}

bool collapse_columns(Arena *scratch, IrOp *outer)
{
    IrOp *inner = only_inner_loop(outer);
    if (!inner || !ir_is_integer_constant(ir_do_first(inner), 0) || !is_innermost_loop(inner))
        return false;
    int64_t length = constant_trips(inner);
    if (length <= 0 || length > LONGEST_COLUMN || !(outer->flags & inner->flags & IR_FLAG(INDEPENDENT)) ||
        !indexes_only_columns(outer, inner))
        return false;
    IrBuilder b = ir_builder_before(outer);
    IR_EACH_USE (use, ir_loop_index(inner, 0))
        ir_set_operand(use->user, 0, flattened(&b, ir_operand(use->user, 0)));
    IR_EACH_NESTED_OP (op, inner->regions[0])
        if (op->opcode == OP_ELEMENT && op->operands.count > 2 && ir_operand(op, 2) == ir_loop_index(outer, 0))
            ir_remove_operand(op, 2);
    IrValue *first = ir_mul(&b, ir_do_first(outer), ir_index(&b, length));
    IrValue *end = ir_mul(&b, ir_do_end(outer), ir_index(&b, length));
    ir_replace_op(outer,
                  clone_range(&b, scratch, inner, first, end, first_carried(scratch, outer).items)->results.items);
    return true;
}
