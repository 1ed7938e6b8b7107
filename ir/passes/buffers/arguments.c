/* copy_in and copy_out as branches and loops. The copy comes from a pool, which remembers whether it was made: that is
 * the flag of ownership where the copy and the borrowed original merge. */
#include "ir/passes/buffers/steps.h"

static void copy_elements(IrBuilder *b, IrValue *to, IrValue *from)
{
    IrShape shape = ir_ref_shape(b, to);
    IrValue *positions[IR_MAX_RANK];
    ir_begin_nest(b, &shape, 0, positions);
    IrValue *destination = ir_element(b, to, positions), *source = ir_element(b, from, positions);
    ir_copy(b, destination, source, ir_ref_element_size(b, to));
    ir_end_nest(b, &shape);
}

static void expand_copy_in(IrOp *op)
{
    IrBuilder b = ir_builder_before(op);
    IrValue *original = ir_operand(op, 0);
    IrShape shape = ir_ref_shape(&b, original);
    IrValue *is_usable = ir_binary(&b, OP_OR, ir_is_null(&b, original), ir_is_contiguous(&b, original));
    IrValue *result = ir_array_ref(&b, ir_ref_base(&b, original), &shape, NULL);
    if (!ir_is_integer_constant(is_usable, true)) {
        IrValue *pool = ir_add_result(ir_build(&b, OP_BUFFER_POOL, NULL, 0), ir_type(IR_PTR));
        IrOp *branch = ir_begin_if(&b, is_usable);
        ir_else(&b, branch, &result, 1);
        IrValue *copy = ir_buffer_alloc(&b, &shape, (op->flags & ~IR_FLAG(UNDEFINED)) | IR_FLAG(TEMPORARY), op->name);
        copy->op->text = op->text;
        ir_add_operand(copy->op, pool);
        if (!(op->flags & IR_FLAG(UNDEFINED)))
            copy_elements(&b, copy, original);
        ir_end(&b, branch, &copy, 1);
        result = ir_result(branch);
    }
    ir_replace_op(op, &result);
}

static void expand_copy_out(IrOp *op)
{
    IrBuilder b = ir_builder_before(op);
    IrValue *copy = ir_operand(op, 0), *original = ir_operand(op, 1);
    IrValue *copy_base = ir_ref_base(&b, copy), *original_base = ir_ref_base(&b, original);
    if (copy_base != original_base) {
        IrOp *branch = ir_begin_if(&b, ir_binary(&b, OP_NE, copy_base, original_base));
        copy_elements(&b, original, copy);
        ir_end(&b, branch, NULL, 0);
    }
    ir_erase_op(op);
}

void expand_argument_copies(IrFunction *function, Arena *scratch)
{
    IrOpList ops = ir_collect_ops(scratch, function->body);
    for (int i = 0; i < ops.count; i++) {
        if (ops.items[i]->opcode == OP_COPY_IN)
            expand_copy_in(ops.items[i]);
        else if (ops.items[i]->opcode == OP_COPY_OUT)
            expand_copy_out(ops.items[i]);
    }
}
