/* Folds arithmetic. Floating-point results keep their bits: only identities that hold for every value are used. */
#include "ir/dynamic_types.h"
#include "ir/fold.h"
#include "ir/linear.h"

#include <math.h>
#include <string.h>

/* Other values may signal when they are made or used. That is left for run time, where it may trap. */
static bool is_ordinary(double value, IrType type)
{
    return value == 0 || (type.kind == IR_F32 || type.kind == IR_C32 ? isnormal((float)value) : isnormal(value));
}

/* Single-precision results are right too: rounding twice is harmless for the four basic operations. */
static IrValue *evaluate_reals(IrBuilder *b, const IrOp *op, double left, double right)
{
    IrType type = ir_result(op)->type;
    if (ir_has_trait(op, IR_COMPARES))
        return ir_bool(b, isunordered(left, right)
                              ? op->opcode == OP_NE
                              : comparison_holds(op->opcode, isgreater(left, right), isless(left, right)));
    if (op->opcode == OP_COMPLEX)
        return ir_complex(b->module, type, left, right);
    bool is_sum = op->opcode == OP_ADD || op->opcode == OP_SUB;
    if (ir_is_wide(type) || !(is_sum || op->opcode == OP_MUL || (op->opcode == OP_DIV && right != 0)))
        return NULL;
    double result = is_sum                 ? (op->opcode == OP_ADD ? left + right : left - right)
                    : op->opcode == OP_MUL ? left * right
                                           : left / right;
    bool underflows = result == 0 && !is_sum && left != 0 && right != 0;
    bool is_quiet = is_ordinary(left, type) && is_ordinary(right, type) && is_ordinary(result, type) && !underflows;
    return is_quiet ? ir_real(b->module, type, result) : NULL;
}

static IrOp *constant_addition(const IrValue *value)
{
    IrOp *add = ir_defined_by(value, OP_ADD);
    return add && !add->flags && ir_operand(add, 1)->kind == VALUE_INTEGER ? add : NULL;
}

/* Index sums lose the terms that cancel, and keep their constant outermost, so that equal sums look alike. */
static IrValue *fold_index_sum(IrBuilder *b, IrOp *op, IrValue *left, IrValue *right)
{
    LinearForm sum = linear_form(left);
    LinearForm addend = linear_form(right);
    int terms = sum.count + addend.count;
    int64_t sign = op->opcode == OP_ADD ? 1 : -1;
    if (!linear_add(&sum, &addend, sign))
        return NULL;
    if (sum.count < terms || !sum.count)
        return linear_build(b, &sum);
    if (right->kind == VALUE_INTEGER || sum.constant != (int32_t)sum.constant)
        return NULL;
    IrOp *inner = constant_addition(left);
    if (inner)
        return ir_add(b, ir_binary(b, op->opcode, ir_operand(inner, 0), right), ir_operand(inner, 1));
    inner = constant_addition(right);
    if (inner)
        return ir_binary(b, op->opcode, ir_binary(b, op->opcode, left, ir_operand(inner, 0)), ir_operand(inner, 1));
    return NULL;
}

static IrValue *fold_sum(IrBuilder *b, IrOp *op, IrValue *left, IrValue *right)
{
    if (ir_is_integer_constant(right, 0))
        return left;
    if (op->flags)
        return NULL;
    if (right->kind == VALUE_INTEGER) {
        int64_t total;
        IrOp *inner = op->opcode == OP_ADD ? constant_addition(left) : NULL;
        bool overflows = inner ? __builtin_add_overflow(ir_operand(inner, 1)->integer, right->integer, &total)
                               : __builtin_sub_overflow(0, right->integer, &total);
        if ((inner || op->opcode == OP_SUB) && !overflows && ir_integer(b->module, left->type, total)->integer == total)
            return ir_add_constant(b, inner ? ir_operand(inner, 0) : left, total);
        return NULL;
    }
    return left->type.kind == IR_I64 ? fold_index_sum(b, op, left, right) : NULL;
}

/* Only index arithmetic is reasoned about: narrower integers are the programmer's, and some rely on wrapping. */
static int64_t least_difference(IrValue *left, IrValue *right)
{
    if (left == right)
        return 0;
    return left->type.kind == IR_I64 ? difference_lower_bound(left, right) : INT64_MIN;
}

static bool is_equality(const IrOp *op)
{
    return op->opcode == OP_EQ || op->opcode == OP_NE;
}

static IrValue *fold_integer_comparison(IrBuilder *b, IrOp *op, IrValue *left, IrValue *right)
{
    IrOp *widened = ir_defined_by(left, OP_CONVERT);
    if (widened && ir_operand(widened, 0)->type.kind == IR_I1 && ir_is_integer_constant(right, 0) && is_equality(op))
        return op->opcode == OP_NE ? ir_operand(widened, 0) : ir_not(b, ir_operand(widened, 0));
    if (op->flags)
        return NULL;
    int64_t least = least_difference(left, right), least_reversed = least_difference(right, left);
    bool may_hold = false, may_fail = false;
    for (int sign = -1; sign <= 1; sign++)
        if (sign < 0 ? least < 0 : sign > 0 ? least_reversed < 0 : least <= 0 && least_reversed <= 0)
            *(comparison_holds(op->opcode, sign, 0) ? &may_hold : &may_fail) = true;
    return may_hold == may_fail ? NULL : ir_bool(b, may_hold);
}

static IrValue *fold_not(IrBuilder *b, IrValue *value)
{
    const IrOp *op = value->kind == VALUE_RESULT ? value->op : NULL;
    if (op && op->opcode == OP_XOR && ir_operand(op, 1) == ir_integer(b->module, value->type, -1))
        return ir_operand(op, 0);
    if (op && ir_has_trait(op, IR_COMPARES) && (is_equality(op) || ir_is_integer(ir_operand(op, 0)->type)))
        return ir_binary_with(b, negated_comparison(op->opcode), ir_operand(op, 0), ir_operand(op, 1), op->flags);
    return NULL;
}

static IrValue *fold_logic(IrBuilder *b, const IrOp *op, IrValue *left, IrValue *right)
{
    if (ir_is_integer_constant(right, 0))
        return op->opcode == OP_AND ? right : left;
    if (right == ir_integer(b->module, right->type, -1)) {
        if (op->opcode == OP_XOR)
            return fold_not(b, left);
        return op->opcode == OP_AND ? left : right;
    }
    return left == right && op->opcode != OP_XOR ? left : NULL;
}

/* Random number generators and hashes multiply by a large odd constant, add another, and count on the wrap-around that
 * the standard does not promise. Subscripts hardly ever look so, and lose only speed if they do. */
static bool is_hash_product(const IrOp *op)
{
    enum { LEAST_MULTIPLIER = 1 << 14 };
    const IrValue *factor = op && op->opcode == OP_MUL ? ir_operand(op, 1) : NULL;
    return factor && factor->kind == VALUE_INTEGER && factor->integer % 2 &&
           (factor->integer > LEAST_MULTIPLIER || factor->integer < -LEAST_MULTIPLIER);
}

static bool is_meant_to_wrap(const IrOp *op)
{
    if (op->opcode != OP_ADD && op->opcode != OP_SUB)
        return is_hash_product(op);
    return is_hash_product(ir_defined_by(ir_operand(op, 0), OP_MUL)) ||
           is_hash_product(ir_defined_by(ir_operand(op, 1), OP_MUL));
}

static IrValue *fold_integers(IrBuilder *b, IrOp *op, IrValue *left, IrValue *right)
{
    if (ir_is_wide(ir_result(op)->type)) /* the result may not fit a plain constant */
        return NULL;
    if (left->kind == VALUE_INTEGER && right->kind == VALUE_INTEGER) {
        Int128 exact;
        bool has_value = apply_to_integers(op, (int64_t[]){left->integer, right->integer}, &exact);
        return has_value ? ir_integer(b->module, ir_result(op)->type, (int64_t)exact) : NULL;
    }
    if (is_meant_to_wrap(op))
        op->flags |= IR_FLAG(WRAPS);
    switch (op->opcode) {
    case OP_ADD:
    case OP_SUB:
        return fold_sum(b, op, left, right);
    case OP_MUL:
        if (ir_is_integer_constant(right, 0))
            return right;
        return ir_is_integer_constant(right, 1) ? left : NULL;
    case OP_DIV:
    case OP_POW:
        return ir_is_integer_constant(right, 1) ? left : NULL;
    case OP_MIN:
    case OP_MAX:
        if (least_difference(left, right) >= 0)
            return op->opcode == OP_MAX ? left : right;
        if (least_difference(right, left) >= 0)
            return op->opcode == OP_MAX ? right : left;
        return NULL;
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return fold_logic(b, op, left, right);
    default:
        return ir_has_trait(op, IR_COMPARES) ? fold_integer_comparison(b, op, left, right) : NULL;
    }
}

static IrValue *fold_binary(IrBuilder *b, IrOp *op)
{
    IrValue *left = ir_operand(op, 0);
    IrValue *right = ir_operand(op, 1);
    if (ir_has_trait(op, IR_COMMUTATIVE) && ir_is_constant(left) && !ir_is_constant(right) &&
        (ir_is_integer(left->type) || left->type.kind == IR_PTR))
        return ir_binary_with(b, op->opcode, right, left, op->flags);
    IrValue *answer = fold_type_test(b, op);
    if (answer)
        return answer;
    if (ir_is_integer(left->type))
        return fold_integers(b, op, left, right);
    if (left->kind == VALUE_REAL && right->kind == VALUE_REAL)
        return evaluate_reals(b, op, left->real, right->real);
    if (left->type.kind == IR_PTR && (left == right || (right->kind == VALUE_NULL && is_never_null(left))))
        return ir_bool(b, (left == right) == (op->opcode == OP_EQ));
    if (op->opcode == OP_POW && ir_is_integer_constant(right, 2))
        return ir_binary_with(b, OP_MUL, left, left, op->flags);
    return NULL;
}

/* A large divisor takes the high bits of a hash or a random number, whose arithmetic is meant to wrap. */
static bool is_index_divisor(const IrValue *divisor)
{
    enum { LARGEST_DIVISOR = 1024 };
    return divisor->kind == VALUE_INTEGER && divisor->integer > 0 && divisor->integer <= LARGEST_DIVISOR;
}

/* A subscript is computed in 64 bits from its leaves, so that passes see the same sum however it was typed. */
static IrValue *widen_arithmetic(IrBuilder *b, IrOp *inner)
{
    if (inner->flags)
        return NULL;
    if (inner->opcode == OP_NEG)
        return ir_unary(b, OP_NEG, ir_to_index(b, ir_operand(inner, 0)));
    /* A product of variables is an unknown to every analysis, and must stay the same unknown in both widths. */
    if (inner->opcode == OP_MUL && !ir_is_constant(ir_operand(inner, 1)))
        return NULL;
    bool is_exact_when_wider = ir_has_trait(inner, IR_MAY_OVERFLOW) || inner->opcode == OP_MIN ||
                               inner->opcode == OP_MAX ||
                               (inner->opcode == OP_DIV && is_index_divisor(ir_operand(inner, 1)));
    if (!is_exact_when_wider)
        return NULL;
    IrValue *operands[2];
    for (int i = 0; i < 2; i++) {
        /* Left unfolded for `simplify` to reach, which keeps a shared subexpression from being widened twice. */
        operands[i] = ir_operand(inner, i);
        IrOp *widened = ir_build(b, OP_CONVERT, &operands[i], 1);
        widened->flags = IR_FLAG(EXACT);
        bool is_leaf = !ir_defined_with(operands[i], IR_ARITHMETIC) || ir_defined_by(operands[i], OP_CONVERT);
        operands[i] = is_leaf ? ir_finish(widened, ir_type(IR_I64)) : ir_add_result(widened, ir_type(IR_I64));
    }
    return ir_binary(b, inner->opcode, operands[0], operands[1]);
}

static IrValue *fold_integer_conversion(IrBuilder *b, IrOp *op, IrValue *value, IrType type)
{
    IrOp *inner = value->kind == VALUE_RESULT ? value->op : NULL;
    if (!inner || op->flags & IR_FLAG(UNSIGNED) || value->type.kind == IR_I1 || type.kind == IR_I1)
        return NULL;
    if (inner->opcode == OP_CONVERT && !(inner->flags & IR_FLAG(UNSIGNED))) {
        IrValue *original = ir_operand(inner, 0);
        bool kept_value = original->type.kind < value->type.kind || inner->flags & IR_FLAG(EXACT);
        if (ir_is_integer(original->type) && kept_value)
            return ir_convert(b, original, type, op->flags & inner->flags);
    }
    return op->flags & IR_FLAG(EXACT) && type.kind == IR_I64 && !ir_is_wide(value->type) ? widen_arithmetic(b, inner)
                                                                                         : NULL;
}

static IrValue *fold_conversion(IrBuilder *b, IrOp *op, IrValue *value, IrType type)
{
    if (value->type.kind == type.kind)
        return value;
    if (op->flags & IR_FLAG(UNSIGNED) && (ir_is_wide(value->type) || ir_is_wide(type)))
        return NULL;
    if (value->kind == VALUE_INTEGER && type.kind != IR_I1) {
        int64_t integer =
            op->flags & IR_FLAG(UNSIGNED) ? (int64_t)as_unsigned(value->integer, value->type) : value->integer;
        return ir_is_integer(type) || integer == (int32_t)integer ? ir_number(b->module, type, integer) : NULL;
    }
    if (value->kind == VALUE_REAL && !ir_is_integer(type) && is_ordinary(value->real, type))
        return ir_is_real(type) ? ir_real(b->module, type, value->real) : ir_complex(b->module, type, value->real, 0);
    return ir_is_integer(value->type) && ir_is_integer(type) ? fold_integer_conversion(b, op, value, type) : NULL;
}

static IrValue *fold_select(IrValue *condition, IrValue *if_true, IrValue *if_false)
{
    if (condition->kind == VALUE_INTEGER)
        return condition->integer ? if_true : if_false;
    if (if_true->type.kind == IR_I1 && ir_is_integer_constant(if_true, 1) && ir_is_integer_constant(if_false, 0))
        return condition;
    return if_true == if_false ? if_true : NULL;
}

static IrValue *fold_unary(IrBuilder *b, const IrOp *op, IrValue *value, IrType type)
{
    if (op->opcode == OP_NEG || op->opcode == OP_ABS) {
        if (value->kind == VALUE_REAL)
            return ir_real(b->module, type, op->opcode == OP_NEG ? -value->real : fabs(value->real));
        if (value->kind != VALUE_INTEGER || ir_is_wide(type))
            return NULL;
        bool negates = op->opcode == OP_NEG || value->integer < 0;
        return negates ? ir_integer(b->module, type, (int64_t)(0 - (uint64_t)value->integer)) : value;
    }
    bool is_imaginary = op->opcode == OP_IMAGINARY_PART;
    if (value->kind == VALUE_COMPLEX)
        return ir_real(b->module, type, is_imaginary ? value->imaginary : value->real);
    return ir_defined_by(value, OP_COMPLEX) ? ir_operand(value->op, is_imaginary) : NULL;
}

IrValue *fold_arithmetic(IrBuilder *b, IrOp *op)
{
    IrValue *first = ir_operand(op, 0);
    IrType type = ir_result(op)->type;
    switch (op->opcode) {
    case OP_MATH:
        return NULL;
    case OP_SELECT:
        return fold_select(first, ir_operand(op, 1), ir_operand(op, 2));
    case OP_CONVERT:
        return fold_conversion(b, op, first, type);
    case OP_BITCAST:
        if (ir_defined_by(first, OP_BITCAST) && ir_operand(first->op, 0)->type.kind == type.kind)
            return ir_operand(first->op, 0);
        return first->type.kind == type.kind ? first : NULL;
    default:
        return op->operands.count == 1 ? fold_unary(b, op, first, type) : fold_binary(b, op);
    }
}

bool can_run_anywhere(const IrOp *op)
{
    if (ir_has_trait(op, IR_DIVIDES))
        return ir_operand(op, 1)->kind == VALUE_INTEGER && ir_operand(op, 1)->integer > 0;
    return ir_has_trait(op, IR_PURE) && !ir_has_trait(op, IR_MAY_TRAP);
}
