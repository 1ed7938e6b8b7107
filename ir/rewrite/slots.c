/* A condition is kept as a byte, and a ref as a descriptor. */
#include "ir/rewrite/slots.h"

static IrType stored_type(IrType type)
{
    return type.kind == IR_I1 ? ir_type(IR_I8) : type;
}

int64_t slot_size(IrType type)
{
    return ir_type_size(stored_type(type));
}

void store_slot(IrBuilder *b, IrValue *value, IrValue *slot)
{
    if (value->type.kind == IR_REF)
        ir_descriptor_store(b, value, slot, ir_descriptor_form(value->type));
    else
        ir_store(b, ir_convert(b, value, stored_type(value->type), 0), slot);
}

IrValue *load_slot(IrBuilder *b, IrValue *slot, IrType type)
{
    if (type.kind == IR_REF)
        return ir_descriptor_load(b, slot, ir_descriptor_form(type), type, 0, NULL);
    IrValue *value = ir_load(b, slot, stored_type(type), 0);
    return type.kind == IR_I1 ? ir_binary(b, OP_NE, value, ir_integer(b->module, value->type, 0)) : value;
}

IrValue *new_counter(IrBuilder *b, IrValue *initial)
{
    IrValue *counter = ir_local(b, sizeof(int64_t), 0);
    ir_store(b, initial, counter);
    return counter;
}

IrValue *load_counter(IrBuilder *b, IrValue *counter)
{
    return ir_load(b, counter, ir_type(IR_I64), 0);
}
