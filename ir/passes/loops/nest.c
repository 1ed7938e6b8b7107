#include "ir/passes/loops/nest.h"

#include "ir/fold.h"
#include "ir/passes/fuse/stage.h"

enum { DEEPEST_POSITION = 8 };

static bool transform_region(IrRegion *region, const IrPassOptions *options, LoopTransform *transform)
{
    bool changed = false;
    IR_EACH_OP (op, region) {
        for (int i = op->opcode == OP_IF && (op->flags & IR_FLAG(COLD)); i < 2 && op->regions[i]; i++)
            changed |= transform_region(op->regions[i], options, transform);
        if (op->opcode == OP_DO && !(op->flags & IR_FLAG(COLD))) {
            Arena scratch = {0};
            changed |= transform(&scratch, op, options);
            arena_release(&scratch);
        }
    }
    return changed;
}

void transform_loops(IrModule *module, const IrPassOptions *options, LoopTransform *transform)
{
    for (int i = 0; i < module->functions.count && options->optimization_level >= 2; i++) {
        IrFunction *function = module->functions.items[i];
        if (function->body && transform_region(function->body, options, transform))
            simplify_function(function, options);
    }
}

bool contains_any(const IrOp *op, unsigned traits)
{
    for (int i = 0; i < 2 && op->regions[i]; i++)
        IR_EACH_NESTED_OP (inner, op->regions[i])
            if (ir_has_trait(inner, traits))
                return true;
    return false;
}

bool is_innermost_loop(const IrOp *loop)
{
    return !contains_any(loop, IR_LOOP);
}

bool has_invariant_bounds(const IrOp *inner, const IrOp *outer)
{
    return !ir_is_defined_inside(ir_operand(inner, 0), outer) && !ir_is_defined_inside(ir_operand(inner, 1), outer);
}

int64_t constant_trips(const IrOp *loop)
{
    int64_t trips;
    return constant_difference(ir_operand(loop, 1), ir_operand(loop, 0), &trips) && trips >= 0 ? trips : UNKNOWN_TRIPS;
}

static bool stays_in_one_iteration(const Access *earlier, const Access *later, void *stage)
{
    return moves_in_step(stage, earlier, stage, later);
}

bool is_independent(Arena *scratch, IrOp *loop)
{
    if (loop->flags & IR_FLAG(INDEPENDENT))
        return true;
    Stage stage = stage_of(scratch, loop);
    return !stage.effects.jumps && each_dependence(&stage, &stage, stays_in_one_iteration, &stage);
}

/* ---- Positions */

static bool keeps_its_value(const IrOp *conversion)
{
    IrType from = ir_operand(conversion, 0)->type;
    return ir_is_integer(from) && from.kind != IR_I1 &&
           (from.kind < ir_result(conversion)->type.kind || (conversion->flags & IR_FLAG(EXACT)));
}

/* With `inner_indices_rest`, the indices of the loops inside count as invariant. */
static bool find_slope(const IrOp *loop, const IrValue *value, bool inner_indices_rest, int depth, int64_t *slope)
{
    *slope = value == ir_loop_index(loop, 0);
    if (!ir_is_integer(value->type) || value->type.kind == IR_I1)
        return false;
    if (*slope || !ir_is_defined_inside(value, loop))
        return true;
    if (value->kind == VALUE_ARGUMENT)
        return inner_indices_rest && value->index == 0 && value->region->parent->opcode == OP_DO;
    const IrOp *op = value->op;
    int64_t left;
    int64_t right = 0;
    if (!depth || (op->flags & (IR_FLAG(WRAPS) | IR_FLAG(UNSIGNED))) || !ir_has_trait(op, IR_PURE) ||
        op->operands.count > 2 || !find_slope(loop, ir_operand(op, 0), inner_indices_rest, depth - 1, &left) ||
        (op->operands.count == 2 && !find_slope(loop, ir_operand(op, 1), inner_indices_rest, depth - 1, &right)))
        return false;
    switch (op->opcode) {
    case OP_ADD:
        return !__builtin_add_overflow(left, right, slope);
    case OP_SUB:
        return !__builtin_sub_overflow(left, right, slope);
    case OP_NEG:
        return !__builtin_sub_overflow(0, left, slope);
    case OP_CONVERT:
        *slope = left;
        return keeps_its_value(op);
    case OP_MUL:
        if (ir_operand(op, 1)->kind == VALUE_INTEGER)
            return !__builtin_mul_overflow(left, ir_operand(op, 1)->integer, slope);
        return inner_indices_rest && !left && !right;
    default:
        return inner_indices_rest && !left && !right;
    }
}

bool slope_in(const IrOp *loop, const IrValue *value, int64_t *slope)
{
    return find_slope(loop, value, false, DEEPEST_POSITION, slope);
}

IrValue *value_at(IrBuilder *b, const IrOp *loop, IrValue *value, IrValue *index)
{
    if (value == ir_loop_index(loop, 0))
        return index;
    if (!ir_is_defined_inside(value, loop))
        return value;
    const IrOp *op = value->op;
    IrValue *operands[1 + IR_MAX_RANK];
    for (int i = 0; i < op->operands.count; i++)
        operands[i] = value_at(b, loop, ir_operand(op, i), index);
    IrOp *copy = ir_build(b, op->opcode, operands, op->operands.count);
    if (op->opcode != OP_CONVERT && op->opcode != OP_ELEMENT)
        copy->flags = IR_FLAG(WRAPS);
    return ir_finish(b, copy, value->type);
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

IrOp *accessed_element(const IrOp *op)
{
    if (op->opcode != OP_LOAD && op->opcode != OP_STORE)
        return NULL;
    int64_t offset = 0;
    return ir_defined_by(strip_constant_offsets(ir_last_operand(op), &offset), OP_ELEMENT);
}

/* ---- Copies */

IrValueList first_carried(Arena *scratch, const IrOp *loop)
{
    IrValueList values = {0};
    for (int i = 0; i < loop->results.count; i++)
        VECTOR_PUSH(scratch, &values, ir_operand(loop, 2 + i));
    return values;
}

IrValueList clone_trip(IrBuilder *b, const IrOp *loop, IrMapping *mapping, IrValue *index, IrValue *const *carried)
{
    ir_map(mapping, ir_loop_index(loop, 0), index);
    for (int i = 0; i < loop->results.count; i++)
        ir_map(mapping, ir_loop_carried(loop, i), carried[i]);
    ir_clone_ops(b, loop->regions[0], mapping);
    IrValueList next = {0};
    for (int i = 0; i < loop->results.count; i++)
        VECTOR_PUSH(mapping->arena, &next, ir_mapped(mapping, ir_operand(loop->regions[0]->last, i)));
    return next;
}

IrOp *clone_range(IrBuilder *b, Arena *scratch, const IrOp *loop, IrValue *first, IrValue *end, IrValue *const *carried)
{
    IrOp *copy = ir_clone_op(b, loop, &(IrMapping){.arena = scratch});
    ir_set_operand(copy, 0, first);
    ir_set_operand(copy, 1, end);
    for (int i = 0; i < loop->results.count; i++)
        ir_set_operand(copy, 2 + i, carried[i]);
    return copy;
}

void replace_op(IrOp *op, IrValue *const *results)
{
    for (int i = 0; i < op->results.count; i++)
        ir_replace_uses(op->results.items[i], results[i]);
    ir_erase_op(op);
}
