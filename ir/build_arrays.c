/* Builds references, storage and the operations of array statements. */
#include "ir/fold.h"

static int64_t static_size(const IrValue *size)
{
    return size->kind == VALUE_INTEGER ? size->integer : IR_DYNAMIC_SIZE;
}

static IrValue *lower_or_one(IrBuilder *b, IrValue *const *lowers, int dimension)
{
    return lowers && lowers[dimension] ? lowers[dimension] : ir_index(b, 1);
}

IrValue *ir_array_ref(IrBuilder *b, IrValue *address, const IrShape *shape, IrValue *const *strides)
{
    IrValue *operands[2 + 3 * IR_MAX_RANK] = {address, shape->element_size};
    IrValue *dense_stride = shape->element_size;
    for (int d = 0; d < shape->rank; d++) {
        if (!strides && d)
            dense_stride = ir_mul(b, dense_stride, shape->extents[d - 1]);
        operands[2 + 3 * d] = lower_or_one(b, shape->lowers, d);
        operands[3 + 3 * d] = shape->extents[d];
        operands[4 + 3 * d] = strides ? strides[d] : dense_stride;
    }
    return ir_finish(ir_build(b, OP_ARRAY_REF, operands, 2 + 3 * shape->rank),
                     ir_ref_type(shape->rank, static_size(shape->element_size), !strides || !shape->rank));
}

static IrValue *ref_field(IrBuilder *b, IrOpcode opcode, IrValue *ref, int dimension)
{
    IrOp *op = ir_build(b, opcode, &ref, 1);
    op->immediate = dimension;
    return ir_finish(op, ir_type(opcode == OP_REF_BASE ? IR_PTR : IR_I64));
}

IrValue *ir_ref_base(IrBuilder *b, IrValue *ref)
{
    return ref_field(b, OP_REF_BASE, ref, 0);
}

IrValue *ir_ref_element_size(IrBuilder *b, IrValue *ref)
{
    return ref_field(b, OP_REF_ELEMENT_SIZE, ref, 0);
}

IrValue *ir_ref_lower(IrBuilder *b, IrValue *ref, int dimension)
{
    return ref_field(b, OP_REF_LOWER, ref, dimension);
}

IrValue *ir_ref_extent(IrBuilder *b, IrValue *ref, int dimension)
{
    return ref_field(b, OP_REF_EXTENT, ref, dimension);
}

IrValue *ir_ref_stride(IrBuilder *b, IrValue *ref, int dimension)
{
    return ref_field(b, OP_REF_STRIDE, ref, dimension);
}

IrShape ir_ref_shape(IrBuilder *b, IrValue *ref)
{
    IrShape shape = {.rank = ref->type.rank, .element_size = ir_ref_element_size(b, ref)};
    for (int d = 0; d < shape.rank; d++) {
        shape.lowers[d] = ir_ref_lower(b, ref, d);
        shape.extents[d] = ir_ref_extent(b, ref, d);
    }
    return shape;
}

IrValue *ir_element_count(IrBuilder *b, const IrShape *shape)
{
    IrValue *count = ir_index(b, 1);
    for (int d = 0; d < shape->rank; d++)
        count = ir_mul(b, count, shape->extents[d]);
    return count;
}

IrValue *ir_extents_differ(IrBuilder *b, IrValue *ref, const IrShape *shape)
{
    IrValue *differs = ir_bool(b, false);
    for (int d = 0; d < shape->rank; d++)
        differs = ir_binary(b, OP_OR, differs, ir_binary(b, OP_NE, ir_ref_extent(b, ref, d), shape->extents[d]));
    return differs;
}

IrValue *ir_is_contiguous(IrBuilder *b, IrValue *ref)
{
    IrValue *is_dense = ir_bool(b, true);
    if (ref->type.contiguous)
        return is_dense;
    IrValue *bytes = ir_ref_element_size(b, ref);
    for (int d = 0; d < ref->type.rank; d++) {
        IrValue *extent = ir_ref_extent(b, ref, d);
        IrValue *steps_densely = ir_binary(b, OP_EQ, ir_ref_stride(b, ref, d), bytes);
        IrValue *never_steps = ir_binary(b, OP_EQ, extent, ir_index(b, 1));
        is_dense = ir_binary(b, OP_AND, is_dense, ir_binary(b, OP_OR, steps_densely, never_steps));
        bytes = ir_mul(b, bytes, extent);
    }
    return ir_binary(b, OP_OR, is_dense, ir_binary(b, OP_EQ, bytes, ir_index(b, 0)));
}

IrValue *ir_section(IrBuilder *b, IrValue *ref, const IrSlice *slices)
{
    IrOp *op = ir_build(b, OP_SECTION, &ref, 1);
    IrValue *one = ir_index(b, 1);
    for (int d = 0; d < ref->type.rank; d++) {
        ir_add_operand(op, slices[d].first);
        ir_add_operand(op, slices[d].count ? slices[d].count : one);
        ir_add_operand(op, slices[d].count && slices[d].step ? slices[d].step : one);
        op->immediate |= slices[d].count ? 1 << d : 0;
    }
    return ir_finish(op, ir_ref_type(__builtin_popcountll((uint64_t)op->immediate), ref->type.element_size, false));
}

IrValue *ir_component(IrBuilder *b, IrValue *ref, IrValue *offset, IrValue *size)
{
    return ir_finish(ir_build(b, OP_COMPONENT, IR_VALUES(ref, offset, size)),
                     ir_ref_type(ref->type.rank, static_size(size), false));
}

IrValue *ir_rebound(IrBuilder *b, IrValue *ref, IrValue *const *lowers)
{
    IrOp *op = ir_build(b, OP_REBOUND, &ref, 1);
    for (int d = 0; d < ref->type.rank; d++)
        ir_add_operand(op, lower_or_one(b, lowers, d));
    return ir_finish(op, ref->type);
}

static IrOp *build_subscripted(IrBuilder *b, IrOpcode opcode, IrValue *base, IrValue *const *positions)
{
    IrOp *op = ir_build(b, opcode, &base, 1);
    for (int d = 0; d < base->type.rank; d++)
        ir_add_operand(op, positions[d]);
    return op;
}

void ir_positions(const IrOp *op, IrValue **positions)
{
    for (int d = 0; d < ir_operand(op, 0)->type.rank; d++)
        positions[d] = ir_operand(op, 1 + d);
}

IrValue *ir_element(IrBuilder *b, IrValue *ref, IrValue *const *positions)
{
    return ir_finish(build_subscripted(b, OP_ELEMENT, ref, positions), ir_type(IR_PTR));
}

static IrValue *build_storage(IrBuilder *b, IrOpcode opcode, IrValue *old, const IrShape *shape, IrFlags flags,
                              const char *name)
{
    IrOp *op = ir_build(b, opcode, &old, old != NULL);
    op->flags = flags;
    op->name = name;
    if (opcode != OP_RESIZE)
        ir_add_operand(op, shape->element_size);
    for (int d = 0; d < shape->rank; d++) {
        ir_add_operand(op, lower_or_one(b, shape->lowers, d));
        ir_add_operand(op, shape->extents[d]);
    }
    int64_t element_size = old && opcode == OP_RESIZE ? old->type.element_size : static_size(shape->element_size);
    return ir_finish(op, ir_ref_type(shape->rank, element_size, true));
}

IrValue *ir_buffer_alloc(IrBuilder *b, const IrShape *shape, IrFlags flags, const char *name)
{
    return build_storage(b, OP_BUFFER_ALLOC, NULL, shape, flags, name);
}

IrValue *ir_allocate(IrBuilder *b, const IrShape *shape, IrFlags flags, const char *name)
{
    return build_storage(b, OP_ALLOCATE, NULL, shape, flags, name);
}

IrValue *ir_fit(IrBuilder *b, IrValue *old, const IrShape *shape, IrFlags flags, const char *name)
{
    return build_storage(b, OP_FIT, old, shape, flags, name);
}

IrValue *ir_resize(IrBuilder *b, IrValue *old, const IrShape *shape, IrFlags flags, const char *name)
{
    return build_storage(b, OP_RESIZE, old, shape, flags, name);
}

IrValue *ir_copy_in(IrBuilder *b, IrValue *ref, IrFlags flags, const char *name)
{
    IrOp *op = ir_build(b, OP_COPY_IN, &ref, 1);
    op->flags = flags;
    op->name = name;
    return ir_finish(op, ir_ref_type(ref->type.rank, ref->type.element_size, true));
}

IrShape ir_requested_shape(const IrOp *op)
{
    int first = op->opcode == OP_FIT || op->opcode == OP_ARRAY_REF, fields = op->opcode == OP_ARRAY_REF ? 3 : 2;
    assert(first || op->opcode == OP_BUFFER_ALLOC || op->opcode == OP_ALLOCATE);
    IrShape shape = {.rank = ir_result(op)->type.rank, .element_size = ir_operand(op, first)};
    for (int d = 0; d < shape.rank; d++) {
        shape.lowers[d] = ir_operand(op, first + 1 + fields * d);
        shape.extents[d] = ir_operand(op, first + 2 + fields * d);
    }
    return shape;
}

int64_t ir_requested_bytes(const IrOp *op)
{
    IrShape shape = ir_requested_shape(op);
    int64_t size = static_size(shape.element_size);
    for (int d = 0; d < shape.rank && size != IR_DYNAMIC_SIZE; d++)
        if (shape.extents[d]->kind != VALUE_INTEGER || __builtin_mul_overflow(size, shape.extents[d]->integer, &size))
            return IR_DYNAMIC_SIZE;
    return size;
}

IrValue *ir_array_load(IrBuilder *b, IrValue *ref)
{
    return ir_add_result(ir_build(b, OP_ARRAY_LOAD, &ref, 1), (IrType){.kind = IR_ARRAY, .rank = ref->type.rank});
}

IrValue *ir_array_fetch(IrBuilder *b, IrValue *array, IrValue *const *positions, IrType type)
{
    return ir_add_result(build_subscripted(b, OP_ARRAY_FETCH, array, positions), type);
}

IrValue *ir_array_update(IrBuilder *b, IrValue *array, IrValue *const *positions, IrValue *value)
{
    IrOp *op = build_subscripted(b, OP_ARRAY_UPDATE, array, positions);
    ir_add_operand(op, value);
    return ir_add_result(op, array->type);
}

IrOp *ir_begin_array_modify(IrBuilder *b, IrValue *array, IrValue *const *positions, IrValue *address, IrValue *size)
{
    IrOp *op = build_subscripted(b, OP_ARRAY_MODIFY, array, positions);
    ir_add_operand(op, address);
    ir_add_operand(op, size);
    ir_add_result(op, array->type);
    ir_add_argument(op->regions[0], ir_type(IR_PTR));
    ir_add_argument(op->regions[0], ir_type(IR_PTR));
    b->region = op->regions[0];
    b->before = NULL;
    return op;
}

IrOp *outermost_loop_without(const IrBuilder *b, const IrValue *ref)
{
    IrOp *loop = NULL;
    const IrRegion *home = ir_defining_region(ref);
    for (const IrRegion *region = b->region; region != home && region->parent; region = region->parent->region) {
        IrOpcode around = region->parent->opcode;
        if (around == OP_ARRAY_LOOP)
            loop = region->parent;
        else if (around != OP_IF && around != OP_SCOPE)
            break;
    }
    return loop;
}

static IrValue *load_before(IrOp *loop, IrValue *ref)
{
    for (IrOp *op = loop->previous; op && op->opcode == OP_ARRAY_LOAD; op = op->previous)
        if (ir_operand(op, 0) == ref)
            return ir_result(op);
    IrBuilder before_loop = ir_builder_before(loop);
    return ir_array_load(&before_loop, ref);
}

IrValue *ir_fetch_element(IrBuilder *b, IrValue *ref, IrValue *const *positions, IrType type)
{
    IrOp *loop = outermost_loop_without(b, addressed_ref(ref));
    if (!loop)
        return ir_load(b, ir_element(b, ref, positions), type, 0);
    ElementPath path = element_path(b, ref, positions);
    IrValue *value = ir_array_fetch(b, load_before(loop, path.ref), path.positions, type);
    value->op->immediate = path.offset;
    return value;
}
