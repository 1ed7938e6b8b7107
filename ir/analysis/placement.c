/* Reads off an op where the `buffers` pass has put its storage. */
#include "ir/analysis/placement.h"

int64_t buffer_size(const IrOp *buffer)
{
    int64_t size = 1;
    for (int i = 0; i <= 2 * ir_result(buffer)->type.rank; i += 2) {
        const IrValue *factor = ir_operand(buffer, i);
        if (factor->kind != VALUE_INTEGER || __builtin_mul_overflow(size, factor->integer, &size))
            return IR_DYNAMIC_SIZE;
    }
    return size;
}

BufferPlace buffer_place(const IrOp *op)
{
    if (op->opcode != OP_BUFFER_ALLOC)
        return op->opcode == OP_LOCAL ? BUFFER_ON_STACK : BUFFER_ON_HEAP;
    int64_t size = buffer_size(op), area = buffer_pool_of(op) ? buffer_pool_of(op)->op->immediate : op->immediate;
    if (area == 0 || size > area)
        return BUFFER_ON_HEAP;
    return size == IR_DYNAMIC_SIZE ? BUFFER_ON_EITHER : BUFFER_ON_STACK;
}
