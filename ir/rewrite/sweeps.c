/* Builds the ends of a sweep, and compares them. */
#include "ir/rewrite/sweeps.h"

void add_stride(IrBuilder *b, Sweep *sweep, IrValue *stride, IrValue *count)
{
    VECTOR_PUSH(b->module->arena, &sweep->strides, stride);
    VECTOR_PUSH(b->module->arena, &sweep->counts, count);
}

void add_strides_of(IrBuilder *b, Sweep *sweep, IrValue *ref)
{
    for (int d = 0; d < ref->type.rank; d++)
        add_stride(b, sweep, ir_ref_stride(b, ref, d), ir_ref_extent(b, ref, d));
}

Sweep sweep_of_ref(IrBuilder *b, IrValue *ref)
{
    Sweep sweep = {.origin = ir_bitcast(b, ir_ref_base(b, ref), ir_type(IR_I64))};
    sweep.size = ir_ref_element_size(b, ref);
    add_strides_of(b, &sweep, ref);
    return sweep;
}

IrValue *sweep_travel(IrBuilder *b, const Sweep *sweep, int level)
{
    IrValue *steps = ir_binary_with(b, OP_ADD, sweep->counts.items[level], ir_index(b, -1), sweep->flags);
    return ir_binary_with(b, OP_MUL, sweep->strides.items[level], steps, sweep->flags);
}

IrValue *sweep_end(IrBuilder *b, const Sweep *sweep, IrOpcode extreme)
{
    IrValue *zero = ir_index(b, 0);
    IrValue *end = ir_binary_with(b, OP_ADD, sweep->origin, extreme == OP_MAX ? sweep->size : zero, sweep->flags);
    for (int i = 0; i < sweep->strides.count; i++)
        end = ir_binary_with(b, OP_ADD, end, ir_binary(b, extreme, sweep_travel(b, sweep, i), zero), sweep->flags);
    return end;
}

IrValue *are_apart(IrBuilder *b, const Sweep *first, const Sweep *second)
{
    IrValue *end = sweep_end(b, first, OP_MAX), *start = sweep_end(b, first, OP_MIN);
    IrValue *is_below = ir_binary(b, OP_LE, end, sweep_end(b, second, OP_MIN));
    return ir_binary(b, OP_OR, is_below, ir_binary(b, OP_LE, sweep_end(b, second, OP_MAX), start));
}
