/* small-products: makes loops of a matmul whose extents have turned out to be small constants, as those of a(:,:,k)
 * often do. Calling the runtime would take several times as long.
 * Preserves: every value, but for the grouping of the sums. */
#include "ir/analysis/loops.h"
#include "ir/builder.h"
#include "ir/rewrite/simplify/simplify.h"

static IrValue *load_element(IrBuilder *b, IrValue *matrix, IrValue *row, IrValue *column, IrType type)
{
    return ir_load(b, ir_element(b, matrix, (IrValue *[]){row, column}), type, 0);
}

static void compute_element(IrBuilder *b, const IrOp *matmul, IrValue *row, IrValue *column, int64_t depth)
{
    IrValue *alpha = ir_operand(matmul, 3), *beta = ir_operand(matmul, 4), *sum = ir_number(b->module, alpha->type, 0);
    for (int64_t k = 0; k < depth; k++) {
        IrValue *left = load_element(b, ir_operand(matmul, 1), row, ir_index(b, k), alpha->type);
        IrValue *right = load_element(b, ir_operand(matmul, 2), ir_index(b, k), column, alpha->type);
        sum = ir_binary_with(b, OP_ADD, sum, ir_mul(b, left, right), IR_FLAG(REASSOCIATE));
    }
    IrValue *address = ir_element(b, ir_operand(matmul, 0), (IrValue *[]){row, column});
    IrValue *value = ir_mul(b, alpha, sum);
    if (beta->real != 0)
        value = ir_add(b, ir_mul(b, beta, ir_load(b, address, alpha->type, 0)), value);
    ir_store(b, value, address);
}

static void expand_if_small(IrOp *matmul)
{
    IrBuilder b = ir_builder_before(matmul);
    IrShape shape = ir_ref_shape(&b, ir_operand(matmul, 0));
    IrValue *depth = ir_ref_extent(&b, ir_operand(matmul, 1), 1);
    if (!is_short_extent(shape.extents[0]) || !is_short_extent(shape.extents[1]) || !is_short_extent(depth) ||
        ir_operand(matmul, 4)->kind != VALUE_REAL)
        return;
    IrValue *positions[2];
    ir_begin_nest(&b, &shape, IR_FLAG(INDEPENDENT), positions);
    compute_element(&b, matmul, positions[0], positions[1], depth->integer);
    ir_end_nest(&b, &shape);
    ir_erase_op(matmul);
}

bool expand_products(Arena *scratch, IrFunction *function, const IrPassOptions *options)
{
    (void)options;
    IrOpList ops = ir_collect_ops(scratch, function->body);
    bool has_product = false;
    for (int i = 0; i < ops.count; i++) {
        if (ops.items[i]->opcode == OP_MATMUL) {
            expand_if_small(ops.items[i]);
            has_product = true; /* if it stays, the extents that were asked for are dead */
        }
    }
    return has_product;
}
