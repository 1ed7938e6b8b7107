/* Reads off an op where the `buffers` pass has put its storage. */
#include "ir/analysis/placement.h"

BufferPlace buffer_place(const IrOp *op)
{
    if (op->opcode != OP_BUFFER_ALLOC)
        return op->opcode == OP_LOCAL ? BUFFER_ON_STACK : BUFFER_ON_HEAP;
    int64_t size = ir_requested_bytes(op),
            area = buffer_pool_of(op) ? buffer_pool_of(op)->op->immediate : op->immediate;
    if (area == 0 || size > area)
        return BUFFER_ON_HEAP;
    return size == IR_DYNAMIC_SIZE ? BUFFER_ON_EITHER : BUFFER_ON_STACK;
}
