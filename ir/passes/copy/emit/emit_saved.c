/* Emits saved slices: the copies before the statement, and the choice between copy and array at each read. */
#include "ir/analysis/placement.h"
#include "ir/fold.h"
#include "ir/passes/copy/emit/emit.h"

/* A read of a whole number is copied as that number, so that the loop vectorises. */
static void copy_element(IrBuilder *b, const Access *read, IrValue *destination, IrValue *source, IrValue *size)
{
    IrType type = read->op->opcode == OP_LOAD ? ir_result(read->op)->type : ir_type(IR_VOID);
    if (type.kind != IR_VOID && ir_is_integer_constant(size, ir_type_size(type)))
        ir_store(b, ir_load(b, source, type, 0), destination);
    else
        ir_copy(b, destination, source, size);
}

static void fill_slice(Emitter *emitter, const SliceCopy *slice, IrValue *ref, const IrShape *shape)
{
    IrBuilder *b = &emitter->b;
    IrOp *loops[IR_MAX_RANK];
    IrValue *inside[IR_MAX_RANK], *positions[IR_MAX_RANK];
    for (int d = shape->rank - 1; d >= 0; d--) {
        loops[d] = begin_level(emitter, ir_index(b, 0), shape->extents[d], true, (IrValueList){0});
        inside[d] = ir_loop_index(loops[d], 0);
        positions[d] = ir_add(b, slice->starts[d], inside[d]);
    }
    IrValue *source = ir_element(b, ref, positions);
    copy_element(b, slice->plan->read, ir_element(b, slice->buffer, inside), source, shape->element_size);
    for (int d = 0; d < shape->rank; d++)
        ir_end(b, loops[d], NULL, 0);
}

/* The plan's box may reach outside the array where a mask, or an empty loop, keeps the read from happening. */
static SliceCopy save_slice(Emitter *emitter, const SavedSlice *plan)
{
    IrBuilder *b = &emitter->b;
    IrValue *ref = ir_mapped(&emitter->mapping, plan->read->ref);
    SliceCopy slice = {.plan = plan};
    IrShape shape = {ref->type.rank, .element_size = ir_ref_element_size(b, ref)};
    IrShape room = shape;
    for (int d = 0; d < shape.rank; d++) {
        IrValue *start = formula_build_integer(b, plan->starts[d]);
        IrValue *end = ir_add(b, start, formula_build_integer(b, plan->counts[d]));
        slice.starts[d] = ir_not_negative(b, start);
        end = ir_binary(b, OP_MIN, end, ir_ref_extent(b, ref, d));
        shape.extents[d] = room.extents[d] = ir_not_negative(b, ir_sub(b, end, slice.starts[d]));
        if (plan->capacities[d] > 0) {
            room.extents[d] = ir_index(b, plan->capacities[d]);
            shape.extents[d] = ir_binary(b, OP_MIN, shape.extents[d], room.extents[d]);
        }
    }
    slice.first = plan->first ? formula_build_integer(b, plan->first) : NULL;
    slice.last = plan->last ? formula_build_integer(b, plan->last) : NULL;
    slice.buffer =
        ir_buffer_alloc(b, &room, IR_FLAG(TEMPORARY) | IR_FLAG(SLICE), storage_label(emitter, STORAGE_SLICE));
    fill_slice(emitter, &slice, ref, &shape);
    return slice;
}

void emit_saved_slices(Emitter *emitter)
{
    emitter->slices.count = 0;
    for (int i = 0; i < emitter->plan->slices.count; i++)
        VECTOR_PUSH(emitter->statement->arena, &emitter->slices, save_slice(emitter, &emitter->plan->slices.items[i]));
}

/* Returns the address in the slice where the slice applies, and `otherwise` elsewhere. */
static IrValue *choose_address(IrBuilder *b, const Emitter *emitter, const SliceCopy *slice, IrValue *offset,
                               IrValue *otherwise)
{
    IrValue *positions[IR_MAX_RANK];
    ir_positions(element_op(slice->plan->read), positions);
    for (int d = 0; d < slice->buffer->type.rank; d++)
        positions[d] = ir_sub(b, ir_mapped(&emitter->mapping, positions[d]), slice->starts[d]);
    IrValue *address = ir_offset(b, ir_element(b, slice->buffer, positions), offset);
    IrValue *const bounds[] = {slice->first, slice->last};
    for (int i = 0; i < COUNT_OF(bounds); i++) {
        if (!bounds[i])
            continue;
        IrValue *index = ir_mapped(&emitter->mapping, slice->plan->level->index);
        address = ir_select(b, ir_binary(b, i == 0 ? OP_GE : OP_LE, index, bounds[i]), address, otherwise);
    }
    return address;
}

/* Only the read itself is redirected: another user of its element may run in other iterations. */
static IrValue *redirected(IrBuilder *b, const Emitter *emitter, const SliceCopy *slice, IrValue *original,
                           IrValue *copy)
{
    IrValue *element = ir_result(element_op(slice->plan->read));
    const IrOp *offset = ir_defined_by(original, OP_OFFSET);
    if (original != element && !(offset && ir_operand(offset, 0) == element))
        return copy;
    return choose_address(b, emitter, slice, offset ? ir_operand(offset, 1) : ir_index(b, 0), copy);
}

IrValue *redirect_operand(IrBuilder *b, const Emitter *emitter, const IrUse *use)
{
    IrValue *address = ir_mapped(&emitter->mapping, use->value);
    for (int i = 0; i < emitter->slices.count; i++)
        if (emitter->slices.items[i].plan->read->op == use->user)
            address = redirected(b, emitter, &emitter->slices.items[i], use->value, address);
    return address;
}

void redirect_reads(const Emitter *emitter, const IrOp *original, IrOp *copy)
{
    IrBuilder b = ir_builder_before(copy);
    for (int i = 0; i < original->operands.count; i++)
        if (ir_operand(original, i)->type.kind == IR_PTR)
            ir_set_operand(copy, i, redirect_operand(&b, emitter, &original->operands.items[i]));
    for (int r = 0; r < ir_op_table[original->opcode].region_count; r++) {
        IrOp *inner_copy = copy->regions[r]->first;
        for (const IrOp *inner = original->regions[r]->first; inner; inner = inner->next, inner_copy = inner_copy->next)
            redirect_reads(emitter, inner, inner_copy);
    }
}
