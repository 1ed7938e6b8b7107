/* The register classes of the IR's types and parameters. */
#pragma once

#include "abi/registers.h"
#include "ir/ir.h"

static inline RegisterClass ir_register_class(IrType type)
{
    return ir_is_real(type) || ir_is_complex(type) ? REGISTER_VECTOR : REGISTER_INTEGER;
}

/* False if too few remain for it. */
static inline bool ir_take_registers(Registers *taken, const IrParameter *parameter)
{
    if (parameter->flags & (IR_FLAG(BY_VALUE) | IR_FLAG(RETURNED) | IR_FLAG(CHAIN)))
        return true;
    if (parameter->type.kind == IR_F80) /* the x87's class never gets one */
        return true;
    /* An f128 fills one vector register. */
    bool takes_one = ir_is_address(parameter->type) || parameter->type.kind == IR_F128;
    int64_t size = takes_one ? EIGHTBYTE : ir_type_size(parameter->type);
    Eightbytes value = eightbytes_of_size(size);
    classify_field(&value, 0, size, ir_register_class(parameter->type));
    return take_registers(taken, value);
}
