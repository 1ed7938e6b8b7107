/* Shares out whole grains, so that a part holds whole vectors or whole tiles of a kernel. */
#include "ir/rewrite/parts.h"

IrValue *start_of_part(IrBuilder *b, Parts parts, IrValue *number)
{
    IrValue *grain = ir_index(b, parts.grain);
    IrValue *grains = ir_binary(b, OP_DIV, ir_add_constant(b, parts.length, parts.grain - 1), grain);
    IrValue *before = ir_mul(b, ir_binary(b, OP_DIV, ir_mul(b, grains, number), parts.count), grain);
    return ir_add(b, parts.first, ir_binary(b, OP_MIN, before, parts.length));
}
