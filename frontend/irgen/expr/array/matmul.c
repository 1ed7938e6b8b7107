/* DOT_PRODUCT and MATMUL. An element of a product is a sum over a line of each operand; a product of two real matrices
 * that are not small is the `matmul` op instead. */
#include "frontend/irgen/expr/array/intrinsics.h"
#include "frontend/irgen/expr/checks.h"

enum { SMALL_EXTENT = 8 };

/* ---- Inner products */

typedef struct {
    Array array;
    const Array *left, *right;
    bool conjugates;
} Terms;

static Value term_element(Generator *g, const Array *array, IrValue *const *positions)
{
    const Terms *terms = (const Terms *)array;
    IrValue *left = scalar_at(g, terms->left, positions);
    IrValue *right = scalar_at(g, terms->right, positions);
    if (terms->conjugates) {
        IrValue *real = ir_unary(g->b, OP_REAL_PART, left);
        left = ir_binary(g->b, OP_COMPLEX, real, ir_unary(g->b, OP_NEG, ir_unary(g->b, OP_IMAGINARY_PART, left)));
    }
    if (traps_overflow(g, array->type))
        return (Value){.scalar = gen_integer_arithmetic(g, OP_MUL, left, right, array->type.kind)};
    return (Value){.scalar = ir_binary(g->b, array->type.category == TYPE_LOGICAL ? OP_AND : OP_MUL, left, right)};
}

static Value inner_product(Generator *g, const Array *left, const Array *right, IrValue *extent, bool conjugates)
{
    Terms terms = {array_like(left, 1, term_element), left, right, conjugates};
    terms.array.extents[0] = extent;
    IntrinsicId fold = left->type.category == TYPE_LOGICAL ? INTRINSIC_ANY : INTRINSIC_SUM;
    return (Value){.scalar = fold_elements(g, fold, &terms.array, NULL)};
}

Array *prepare_dot_product(Generator *g, const Expr *call)
{
    Array *left = prepare_operand(g, intrinsic_argument(call, "vector_a"));
    Array *right = prepare_operand(g, intrinsic_argument(call, "vector_b"));
    conform(g, left, right);
    return scalar_array(g, inner_product(g, left, right, left->extents[0], call->type.category == TYPE_COMPLEX),
                        call->type);
}

/* ---- MATMUL by elements */

typedef struct {
    Array array;
    Array *left, *right;
    IrValue *inner_extent;
} Product;

static IrValue *conform_inner_extents(Generator *g, const Expr *left, IrValue *columns, const Expr *right,
                                      IrValue *rows)
{
    check_extents(g, (Extent){columns, left->rank - 1, left}, (Extent){rows, 0, right});
    return common_extent(g, columns, rows);
}

static Value product_element(Generator *g, const Array *array, IrValue *const *positions)
{
    const Product *product = (const Product *)array;
    const Array *row = line_of(g, product->left, ir_index(g->b, 1), &positions[0]);
    const Array *column = line_of(g, product->right, ir_index(g->b, 0), &positions[array->rank - 1]);
    return inner_product(g, row, column, product->inner_extent, false);
}

static Array *prepare_by_elements(Generator *g, const Expr *call, const Expr *left, const Expr *right)
{
    Product *product = ARENA_NEW(g->arena, Product);
    Array *array = &product->array;
    *array = (Array){.type = call->type, .element = product_element, .is_costly = true};
    product->left = right->rank == 2 ? prepare_reused(g, left) : prepare_operand(g, left);
    product->right = left->rank == 2 ? prepare_reused(g, right) : prepare_operand(g, right);
    product->inner_extent =
        conform_inner_extents(g, left, product->left->extents[left->rank - 1], right, product->right->extents[0]);
    if (left->rank == 2)
        array->extents[array->rank++] = product->left->extents[0];
    if (right->rank == 2)
        array->extents[array->rank++] = product->right->extents[1];
    return array;
}

/* ---- MATMUL as one op */

static IrValue *matrix_ref(Generator *g, const Expr *matrix)
{
    if (matrix->kind != EXPR_INTRINSIC || matrix->intrinsic.row->id != INTRINSIC_TRANSPOSE)
        return materialized_ref(g, prepare_stream(g, matrix), "an argument of matmul");
    IrValue *ref = matrix_ref(g, first_argument(matrix));
    IrShape shape = {.rank = 2, .element_size = ir_ref_element_size(g->b, ref)};
    IrValue *strides[2];
    for (int d = 0; d < 2; d++) {
        shape.extents[d] = ir_ref_extent(g->b, ref, 1 - d);
        strides[d] = ir_ref_stride(g->b, ref, 1 - d);
    }
    return ir_array_ref(g->b, ir_ref_base(g->b, ref), &shape, strides);
}

static Array *prepare_as_op(Generator *g, const Expr *call, const Expr *left_expr, const Expr *right_expr)
{
    IrValue *left = matrix_ref(g, left_expr);
    IrValue *right = matrix_ref(g, right_expr);
    IrValue *columns = ir_ref_extent(g->b, left, 1);
    conform_inner_extents(g, left_expr, columns, right_expr, ir_ref_extent(g->b, right, 0));
    IrShape shape = {.rank = 2, .element_size = element_size(g, call->type, NULL)};
    shape.extents[0] = ir_ref_extent(g->b, left, 0);
    shape.extents[1] = ir_ref_extent(g->b, right, 1);
    IrValue *result = ir_buffer_alloc(g->b, &shape, IR_FLAG(TEMPORARY), "the result of matmul");
    IrType type = stored_type(call->type);
    ir_build(g->b, OP_MATMUL, IR_VALUES(result, left, right, ir_real(g->module, type, 1), ir_real(g->module, type, 0)));
    return temporary_in(g, result, call->type);
}

static bool is_small(const Expr *matrix)
{
    for (int d = 0; d < matrix->rank; d++)
        if (matrix->extents[d] == UNKNOWN_EXTENT || matrix->extents[d] > SMALL_EXTENT)
            return false;
    return true;
}

Array *prepare_matmul(Generator *g, const Expr *call)
{
    const Expr *left = intrinsic_argument(call, "matrix_a");
    const Expr *right = intrinsic_argument(call, "matrix_b");
    /* The op sums in an order of its own. */
    bool suits_op = call->type.category == TYPE_REAL && !is_wide_floating(call->type) && call->rank == 2 &&
                    !g->options->strict_floating_point;
    if (suits_op && !(is_small(left) && is_small(right)))
        return prepare_as_op(g, call, left, right);
    return prepare_by_elements(g, call, left, right);
}
