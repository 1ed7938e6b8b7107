/* Shares out a function's budget of stack: first to storage of constant size, smallest first, then a small area to each
 * buffer whose size is known only at run time. What gets nothing is on the heap, so no amount of data overflows the
 * stack. */
#include "ir/passes/buffers/steps.h"

#include <stdlib.h>

enum {
    ALWAYS_ON_STACK = 256, /* scalars, descriptors and the like: their total is bounded by the size of the source */
    RECURSIVE_SHARE = 32,  /* a recursive function has this fraction of the budget */
    AREA_SHARE = 32,       /* and a buffer of unknown size this fraction of its function's */
    LEAST_AREA = 128,
};

int64_t frame_budget(const IrFunction *function, const IrPassOptions *options)
{
    return options->stack_buffer_limit / (function->flags & IR_FLAG(RECURSIVE) ? RECURSIVE_SHARE : 1);
}

typedef struct {
    IrOp *op;
    int64_t size; /* or IR_DYNAMIC_SIZE */
} Request;

/* A pool asks for the most that any of its buffers does. */
static int64_t requested_size(const IrOp *op)
{
    if (op->opcode != OP_BUFFER_POOL)
        return op->opcode == OP_LOCAL ? op->immediate : ir_requested_bytes(op);
    int64_t largest = 0;
    for (const IrUse *use = ir_result(op)->uses; use && largest != IR_DYNAMIC_SIZE; use = use->next) {
        int64_t size = use->user->opcode == OP_BUFFER_ALLOC ? ir_requested_bytes(use->user) : 0;
        if (size == IR_DYNAMIC_SIZE || size > largest)
            largest = size;
    }
    return largest;
}

static int compare_requests(const void *left_item, const void *right_item)
{
    const Request *left = left_item, *right = right_item;
    if (left->size != right->size)
        return (uint64_t)left->size < (uint64_t)right->size ? -1 : 1; /* so dynamic sizes come last */
    return ir_result(left->op)->id - ir_result(right->op)->id;
}

static void move_local_to_heap(IrOp *local)
{
    IrBuilder b = ir_builder_before(local);
    IrShape shape = {.element_size = ir_index(&b, local->immediate)};
    IrValue *buffer = ir_buffer_alloc(&b, &shape, local->flags, local->name);
    ir_replace_op(local, (IrValue *[]){ir_ref_base(&b, buffer)});
}

void lay_out_frame(IrFunction *function, const IrPassOptions *options, Arena *scratch)
{
    VECTOR(Request) requests = {0};
    IR_EACH_NESTED_OP (op, function->body)
        if (owns_storage(op) || (op->opcode == OP_LOCAL && op->immediate > ALWAYS_ON_STACK))
            VECTOR_PUSH(scratch, &requests, (Request){op, requested_size(op)});
    if (requests.count)
        qsort(requests.items, (size_t)requests.count, sizeof(Request), compare_requests);

    int64_t left = frame_budget(function, options);
    int64_t area = left / AREA_SHARE > LEAST_AREA ? left / AREA_SHARE : LEAST_AREA;
    for (int i = 0; i < requests.count; i++) {
        IrOp *op = requests.items[i].op;
        int64_t size = requests.items[i].size;
        int64_t wanted = size == IR_DYNAMIC_SIZE ? (options->exposes_ends ? 0 : area) : size + (size == 0);
        int64_t granted = wanted <= left ? wanted : 0;
        left -= granted;
        if (op->opcode != OP_LOCAL)
            op->immediate = granted;
        else if (!granted)
            move_local_to_heap(op);
    }
}
