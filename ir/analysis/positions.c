/* Finds the slope of a position by following the arithmetic that computes it. */
#include "ir/analysis/positions.h"

#include "ir/fold.h"

enum { DEEPEST_POSITION = 8, MOST_OPS_IN_POSITION = 32 };

bool keeps_its_value(const IrOp *conversion)
{
    IrType from = ir_operand(conversion, 0)->type;
    return ir_is_integer(from) && from.kind != IR_I1 && !(conversion->flags & IR_FLAG(UNSIGNED)) &&
           (from.kind <= ir_result(conversion)->type.kind || conversion->flags & IR_FLAG(EXACT));
}

Track track_of(LinearForm position, const IrValue *index, const IrOp *scope)
{
    Track track = {.rest.constant = position.constant};
    for (const LinearTerm *term = position.terms; term < position.terms + position.count; term++) {
        if (term->value == index) {
            track.slope = term->coefficient;
            continue;
        }
        track.rest.terms[track.rest.count++] = *term;
        if (scope && ir_is_defined_inside(term->value, scope) && !track.stray_count++)
            track.stray = *term;
    }
    return track;
}

static bool find_slope(const IrOp *loop, IrValue *value, bool inner_indices_rest, int depth, int64_t *slope);

static bool find_slope_of_stray(const IrOp *loop, const IrValue *stray, bool inner_indices_rest, int depth,
                                int64_t *slope)
{
    const IrOp *op = depth ? ir_defined_with(stray, IR_PURE) : NULL;
    if (!op || op->flags & (IR_FLAG(WRAPS) | IR_FLAG(UNSIGNED)))
        return inner_indices_rest && loop_of_index(stray);
    if (op->opcode == OP_CONVERT)
        return keeps_its_value(op) && find_slope(loop, ir_operand(op, 0), inner_indices_rest, depth - 1, slope);
    for (int i = 0; inner_indices_rest && i < op->operands.count; i++)
        if (!find_slope(loop, ir_operand(op, i), true, depth - 1, slope) || *slope)
            return false;
    return inner_indices_rest;
}

/* With `inner_indices_rest`, the indices of the loops inside count as invariant. */
static bool find_slope(const IrOp *loop, IrValue *value, bool inner_indices_rest, int depth, int64_t *slope)
{
    *slope = 0;
    if (!ir_is_integer(value->type) || value->type.kind == IR_I1 || ir_is_wide(value->type))
        return false;
    Track track = track_of(linear_form(value), ir_loop_index(loop, 0), loop);
    *slope = track.slope;
    for (const LinearTerm *term = track.rest.terms; track.stray_count && term < track.rest.terms + track.rest.count;
         term++) {
        int64_t own = 0;
        if (ir_is_defined_inside(term->value, loop) &&
            (!find_slope_of_stray(loop, term->value, inner_indices_rest, depth, &own) ||
             __builtin_mul_overflow(own, term->coefficient, &own) || __builtin_add_overflow(*slope, own, slope)))
            return false;
    }
    return true;
}

bool slope_in(const IrOp *loop, IrValue *value, int64_t *slope)
{
    return find_slope(loop, value, false, DEEPEST_POSITION, slope);
}

static bool reaches(const IrValue *value, const IrValue *index, bool through_memory, int *budget)
{
    bool goes_on = value->kind == VALUE_RESULT && ir_is_defined_inside(value, index->region->parent) &&
                   (through_memory || ir_has_trait(value->op, IR_PURE)) && --*budget >= 0;
    for (int i = 0; goes_on && i < value->op->operands.count; i++)
        if (reaches(ir_operand(value->op, i), index, through_memory, budget))
            return true;
    return value == index;
}

bool depends_on(const IrValue *value, const IrValue *index, bool through_memory)
{
    return reaches(value, index, through_memory, &(int){MOST_OPS_IN_POSITION});
}

StrideKind stride_in(const IrOp *loop, const IrOp *element)
{
    const IrValue *ref = ir_operand(element, 0);
    StrideKind kind = STRIDE_NONE;
    for (int d = 0; d < ref->type.rank; d++) {
        int64_t slope;
        if (!find_slope(loop, ir_operand(element, 1 + d), true, DEEPEST_POSITION, &slope) ||
            (slope && (d || slope < -1 || slope > 1)))
            return STRIDE_WIDE;
        if (slope)
            kind = STRIDE_UNIT;
    }
    return ir_is_defined_inside(ref, loop) ? STRIDE_WIDE : kind;
}

int64_t constant_stride(const IrValue *ref, int dimension)
{
    const IrValue *stated = ref->kind == VALUE_RESULT ? ir_stated(ref->op, OP_REF_STRIDE, dimension) : NULL;
    if (stated && stated->kind == VALUE_INTEGER)
        return stated->integer;
    int64_t stride = ref->type.contiguous && ref->type.element_size > 0 ? ref->type.element_size : 0;
    for (int d = 0; d < dimension; d++) {
        const IrValue *extent = ref->kind == VALUE_RESULT ? ir_stated(ref->op, OP_REF_EXTENT, d) : NULL;
        if (!extent || extent->kind != VALUE_INTEGER || __builtin_mul_overflow(stride, extent->integer, &stride))
            return 0;
    }
    return stride;
}

static bool add_steps(const IrValue *ref, int dimension, int64_t steps, int64_t *bytes)
{
    int64_t stride = constant_stride(ref, dimension);
    return (!steps || stride) && !__builtin_mul_overflow(steps, stride, &steps) &&
           !__builtin_add_overflow(*bytes, steps, bytes);
}

bool bytes_per_trip(const IrOp *loop, const IrOp *access, int64_t *bytes)
{
    *bytes = 0;
    if (!ir_is_defined_inside(ir_last_operand(access), loop))
        return true;
    const IrOp *element = accessed_element(access);
    const IrValue *ref = element ? ir_operand(element, 0) : NULL;
    int64_t slope = 0;
    for (int d = 0; ref && d < ref->type.rank; d++)
        if (!slope_in(loop, ir_operand(element, 1 + d), &slope) || !add_steps(ref, d, slope, bytes))
            return false;
    return ref && !ir_is_defined_inside(ref, loop);
}

bool bytes_between(const IrOp *from, const IrOp *to, int64_t *bytes)
{
    int64_t start = 0, steps = 0;
    *bytes = 0;
    const IrOp *first = ir_defined_by(strip_constant_offsets(ir_last_operand(from), &start), OP_ELEMENT);
    const IrOp *second = ir_defined_by(strip_constant_offsets(ir_last_operand(to), bytes), OP_ELEMENT);
    if (!first || !second || ir_operand(first, 0) != ir_operand(second, 0))
        return false;
    for (int i = 1; i < first->operands.count; i++)
        if (!constant_difference(ir_operand(second, i), ir_operand(first, i), &steps) ||
            !add_steps(ir_operand(first, 0), i - 1, steps, bytes))
            return false;
    return !__builtin_sub_overflow(*bytes, start, bytes);
}

IrOp *accessed_element(const IrOp *op)
{
    if (op->opcode != OP_LOAD && op->opcode != OP_STORE)
        return NULL;
    int64_t offset = 0;
    IrOp *element = ir_defined_by(strip_constant_offsets(ir_last_operand(op), &offset), OP_ELEMENT);
    bool stays_inside =
        element && offset >= 0 && offset + ir_access_size(op) <= ir_operand(element, 0)->type.element_size;
    return stays_inside ? element : NULL;
}

bool is_same_element(const IrOp *first, const IrOp *second)
{
    int64_t difference = 0;
    for (int i = 1; i < first->operands.count && ir_operand(first, 0) == ir_operand(second, 0); i++)
        if (!constant_difference(ir_operand(first, i), ir_operand(second, i), &difference) || difference)
            return false;
    return ir_operand(first, 0) == ir_operand(second, 0);
}

IrType accessed_type(const IrOp *access)
{
    return (access->opcode == OP_LOAD ? ir_result(access) : ir_operand(access, 0))->type;
}

bool are_different_elements(const IrOp *first, const IrOp *second)
{
    int64_t difference;
    for (int i = 1; first && second && ir_operand(first, 0) == ir_operand(second, 0) && i < first->operands.count; i++)
        if (constant_difference(ir_operand(first, i), ir_operand(second, i), &difference) && difference)
            return true;
    return false;
}

IrValue *positions_owner(IrValue *ref)
{
    while (ir_defined_by(ref, OP_COMPONENT) || ir_defined_by(ref, OP_REBOUND) || ir_defined_by(ref, OP_FIT))
        ref = ir_operand(ref->op, 0);
    return ref;
}

static bool is_ring_mask(const IrValue *value)
{
    const IrOp *shift = ir_defined_by(value, OP_LSHR);
    return shift && ir_is_integer_constant(ir_operand(shift, 0), -1);
}

static IrValue *masked_row(const IrOp *element)
{
    const IrOp *masking = element->opcode == OP_ELEMENT ? ir_defined_by(ir_last_operand(element), OP_AND) : NULL;
    for (int i = 0; masking && i < 2; i++)
        if (is_ring_mask(ir_operand(masking, i)))
            return ir_operand(masking, !i);
    return NULL;
}

/* Of the rows, only 0 is folded with a mask that is no constant. */
IrValue *row_in_ring(const IrOp *element)
{
    if (!ir_is_integer_constant(ir_last_operand(element), 0))
        return masked_row(element);
    IR_EACH_USE (use, ir_operand(element, 0))
        if (masked_row(use->user))
            return ir_last_operand(element);
    return NULL;
}

bool is_assumed_size(IrValue *ref)
{
    const IrOp *maker = ir_defined_by(positions_owner(ref), OP_ARRAY_REF);
    const IrValue *extent = maker && ref->type.rank > 0 ? ir_operand(maker, maker->operands.count - 2) : NULL;
    return extent && ir_defined_by(extent, OP_ASSUMED_EXTENT);
}
