/* Builds regions and calls. */
#include "ir/builder.h"

static IrOp *enter(IrBuilder *b, IrOp *op, int region)
{
    b->region = op->regions[region];
    b->before = NULL;
    return op;
}

IrOp *ir_begin_if(IrBuilder *b, IrValue *condition)
{
    return enter(b, ir_build(b, OP_IF, &condition, 1), 0);
}

IrOp *ir_begin_scope(IrBuilder *b)
{
    return enter(b, ir_build(b, OP_SCOPE, NULL, 0), 0);
}

/* A loop that is built in another's place starts from the same values, and its trips give back no better ones: a
 * pointer that starts contiguous may not stay so. */
static IrType type_to_carry(IrValue *initial)
{
    IrType type = initial->type;
    if (type.kind != IR_REF)
        return type;
    IR_EACH_USE (use, initial) {
        int index = ir_has_trait(use->user, IR_LOOP) ? ir_use_index(use) - ir_loop_bound_count(use->user) : -1;
        if (index >= 0)
            type = ir_common_type(type, ir_loop_carried(use->user, index)->type);
    }
    return type;
}

static IrOp *begin_loop(IrBuilder *b, IrOp *loop, IrValue *const *carried, int count)
{
    for (int d = 0; d < ir_loop_index_count(loop); d++)
        ir_add_argument(loop->regions[0], ir_type(IR_I64));
    for (int i = 0; i < count; i++) {
        IrType type = type_to_carry(carried[i]);
        ir_add_operand(loop, carried[i]);
        ir_add_argument(loop->regions[0], type);
        if (loop->opcode != OP_LOOP)
            ir_add_result(loop, type);
    }
    return enter(b, loop, 0);
}

IrOp *ir_begin_do(IrBuilder *b, IrValue *first, IrValue *end, IrValue *const *carried, int count)
{
    return begin_loop(b, ir_build(b, OP_DO, IR_VALUES(first, end)), carried, count);
}

IrOp *ir_begin_array_loop(IrBuilder *b, IrValue *const *extents, int rank, IrValue *const *carried, int count)
{
    IrOp *loop = ir_build(b, OP_ARRAY_LOOP, extents, rank);
    loop->immediate = rank;
    return begin_loop(b, loop, carried, count);
}

IrOp *ir_begin_loop(IrBuilder *b, IrValue *const *carried, int count)
{
    return begin_loop(b, ir_build(b, OP_LOOP, NULL, 0), carried, count);
}

static void merge_result_types(IrOp *op, IrValue *const *values, int count)
{
    for (int i = 0; i < count; i++) {
        if (i == op->results.count)
            ir_add_result(op, values[i]->type);
        op->results.items[i]->type = ir_common_type(op->results.items[i]->type, values[i]->type);
    }
}

static void close_region(IrBuilder *b, IrOp *op, IrValue *const *values, int count)
{
    ir_build(b, OP_YIELD, values, count);
    if (op->opcode == OP_IF || op->opcode == OP_SCOPE)
        merge_result_types(op, values, count);
}

void ir_else(IrBuilder *b, IrOp *branch, IrValue *const *values, int count)
{
    close_region(b, branch, values, count);
    enter(b, branch, 1);
}

void ir_end(IrBuilder *b, IrOp *op, IrValue *const *values, int count)
{
    if (op->opcode == OP_IF && b->region == op->regions[0])
        ir_else(b, op, NULL, 0);
    close_region(b, op, values, count);
    b->region = op->region;
    b->before = op->next;
}

void ir_leave(IrBuilder *b, IrOp *scope, IrValue *const *values, int count)
{
    ir_set_target(ir_build(b, OP_LEAVE, values, count), scope);
    merge_result_types(scope, values, count);
}

void ir_begin_nest(IrBuilder *b, const IrShape *shape, IrFlags flags, IrValue **positions)
{
    for (int d = shape->rank - 1; d >= 0; d--) {
        IrOp *loop = ir_begin_do(b, ir_index(b, 0), shape->extents[d], NULL, 0);
        loop->flags = flags;
        positions[d] = ir_loop_index(loop, 0);
    }
}

void ir_end_nest(IrBuilder *b, const IrShape *shape)
{
    for (int d = 0; d < shape->rank; d++)
        ir_end(b, b->region->parent, NULL, 0);
}

static IrOp *finish_call(IrOp *call, IrFunction *callee, IrValue *const *arguments, int count)
{
    call->callee = callee;
    for (int i = 0; i < count; i++)
        ir_add_operand(call, arguments[i]);
    for (int i = 0; i < callee->results.count; i++)
        ir_add_result(call, callee->results.items[i]);
    return call;
}

IrOp *ir_call(IrBuilder *b, IrFunction *callee, IrValue *const *arguments, int count)
{
    return finish_call(ir_build(b, OP_CALL, NULL, 0), callee, arguments, count);
}

IrOp *ir_call_indirect(IrBuilder *b, IrFunction *prototype, IrValue *pointer, IrValue *const *arguments, int count)
{
    return finish_call(ir_build(b, OP_CALL_INDIRECT, &pointer, 1), prototype, arguments, count);
}
