/* Builds, adds and bounds linear forms. */
#include "ir/linear.h"

#include <string.h>

/* Bounds on the work for one question, so that long chains cost linear time overall. */
enum { DEEPEST_SUM = 6, DEEPEST_BOUND = 5 };

static bool add_term(LinearForm *sum, IrValue *value, int64_t coefficient)
{
    int at = 0;
    while (at < sum->count && sum->terms[at].value->id < value->id)
        at++;
    LinearTerm *term = &sum->terms[at];
    size_t bytes_from_here = (size_t)(sum->count - at) * sizeof *term;
    if (at < sum->count && term->value == value) {
        if (__builtin_add_overflow(term->coefficient, coefficient, &term->coefficient))
            return false;
        if (!term->coefficient) {
            memmove(term, term + 1, bytes_from_here - sizeof *term);
            sum->count--;
        }
    } else if (coefficient) {
        if (sum->count == MOST_LINEAR_TERMS)
            return false;
        memmove(term + 1, term, bytes_from_here);
        *term = (LinearTerm){value, coefficient};
        sum->count++;
    }
    return true;
}

static bool add_product(int64_t *sum, int64_t left, int64_t right)
{
    int64_t product;
    return !__builtin_mul_overflow(left, right, &product) && !__builtin_add_overflow(*sum, product, sum);
}

bool linear_add(LinearForm *sum, const LinearForm *addend, int64_t factor)
{
    for (int i = 0; i < addend->count; i++) {
        int64_t coefficient = 0;
        if (!add_product(&coefficient, addend->terms[i].coefficient, factor) ||
            !add_term(sum, addend->terms[i].value, coefficient))
            return false;
    }
    return add_product(&sum->constant, addend->constant, factor);
}

static const IrOp *exact_arithmetic(const IrValue *value)
{
    bool is_exact = value->kind == VALUE_RESULT && value->type.kind != IR_I1 && ir_is_integer(value->type) &&
                    !ir_is_wide(value->type) && !(value->op->flags & (IR_FLAG(WRAPS) | IR_FLAG(UNSIGNED)));
    return is_exact ? value->op : NULL;
}

static bool add_value(LinearForm *sum, IrValue *value, int64_t factor, int depth)
{
    if (value->kind == VALUE_INTEGER)
        return add_product(&sum->constant, value->integer, factor);
    const IrOp *op = depth && factor != INT64_MIN ? exact_arithmetic(value) : NULL;
    if (op && (op->opcode == OP_ADD || op->opcode == OP_SUB))
        return add_value(sum, ir_operand(op, 0), factor, depth - 1) &&
               add_value(sum, ir_operand(op, 1), op->opcode == OP_ADD ? factor : -factor, depth - 1);
    if (op && op->opcode == OP_NEG)
        return add_value(sum, ir_operand(op, 0), -factor, depth - 1);
    if (op && op->opcode == OP_MUL && ir_operand(op, 1)->kind == VALUE_INTEGER)
        return !__builtin_mul_overflow(factor, ir_operand(op, 1)->integer, &factor) &&
               add_value(sum, ir_operand(op, 0), factor, depth - 1);
    return add_term(sum, value, factor);
}

LinearForm linear_form(IrValue *value)
{
    LinearForm form = {0};
    return add_value(&form, value, 1, DEEPEST_SUM) ? form : (LinearForm){.count = 1, .terms = {{value, 1}}};
}

int64_t linear_coefficient(const LinearForm *form, const IrValue *value)
{
    for (int i = 0; i < form->count; i++)
        if (form->terms[i].value == value)
            return form->terms[i].coefficient;
    return 0;
}

bool linear_difference(IrValue *left, IrValue *right, LinearForm *difference)
{
    *difference = linear_form(left);
    LinearForm subtrahend = linear_form(right);
    return linear_add(difference, &subtrahend, -1);
}

bool constant_difference(IrValue *left, IrValue *right, int64_t *difference)
{
    LinearForm form = {0};
    if (left != right && (!linear_difference(left, right, &form) || form.count))
        return false;
    *difference = form.constant;
    return true;
}

bool linear_constant_difference(LinearForm left, const LinearForm *right, int64_t *difference)
{
    bool is_constant = linear_add(&left, right, -1) && !left.count;
    *difference = left.constant;
    return is_constant;
}

IrValue *linear_build(IrBuilder *b, const LinearForm *form)
{
    IrValue *sum = NULL;
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (int i = 0; i < form->count; i++) {
            LinearTerm term = form->terms[i];
            if ((term.coefficient > 0) != (sign > 0))
                continue;
            IrValue *multiple = ir_mul(b, term.value, ir_index(b, sum ? sign * term.coefficient : term.coefficient));
            sum = sum ? ir_binary(b, sign > 0 ? OP_ADD : OP_SUB, sum, multiple) : multiple;
        }
    }
    return sum ? ir_add_constant(b, sum, form->constant) : ir_index(b, form->constant);
}

static int64_t lower_bound(IrValue *value, int depth);

static int64_t index_lower_bound(const IrValue *argument, int depth)
{
    const IrOp *loop = argument->region->parent;
    if (!loop || argument->index >= ir_loop_index_count(loop))
        return INT64_MIN;
    return loop->opcode == OP_DO ? lower_bound(ir_do_first(loop), depth) : 0;
}

static int64_t binary_lower_bound(const IrOp *op, int depth)
{
    int first = op->opcode == OP_SELECT;
    int64_t left = lower_bound(ir_operand(op, first), depth);
    int64_t right = lower_bound(ir_operand(op, first + 1), depth);
    int64_t sum;
    switch (op->opcode) {
    case OP_ADD:
        return left == INT64_MIN || right == INT64_MIN || __builtin_add_overflow(left, right, &sum) ? INT64_MIN : sum;
    case OP_MAX:
        return left > right ? left : right;
    case OP_MIN:
    case OP_SELECT:
        return left < right ? left : right;
    case OP_MODULO:
        return right >= 0 ? 0 : INT64_MIN;
    default:
        return left >= 0 && right >= 0 ? 0 : INT64_MIN;
    }
}

static int64_t lower_bound(IrValue *value, int depth)
{
    if (value->kind == VALUE_INTEGER)
        return value->integer;
    if (value->kind == VALUE_ARGUMENT && depth)
        return index_lower_bound(value, depth - 1);
    const IrOp *op = depth ? exact_arithmetic(value) : NULL;
    switch (op ? op->opcode : OP_COUNT) {
    case OP_REF_EXTENT:
    case OP_REF_ELEMENT_SIZE:
        return 0;
    case OP_CONVERT: {
        IrType from = ir_operand(op, 0)->type;
        if (from.kind == IR_I1)
            return 0;
        bool keeps_value = ir_is_integer(from) && (from.kind < value->type.kind || op->flags & IR_FLAG(EXACT));
        return keeps_value ? lower_bound(ir_operand(op, 0), depth - 1) : INT64_MIN;
    }
    case OP_ADD:
    case OP_MUL:
    case OP_DIV:
    case OP_MODULO:
    case OP_MAX:
    case OP_MIN:
    case OP_SELECT:
        /* A product of user values may have wrapped, as hashes do; only sizes and positions are trusted. */
        return op->opcode == OP_MUL && value->type.kind != IR_I64 ? INT64_MIN : binary_lower_bound(op, depth - 1);
    default:
        return INT64_MIN;
    }
}

int64_t known_lower_bound(IrValue *value)
{
    return lower_bound(value, DEEPEST_BOUND);
}

int64_t linear_lower_bound(const LinearForm *form)
{
    int64_t bound = form->constant;
    for (int i = 0; i < form->count; i++) {
        int64_t least = form->terms[i].coefficient > 0 ? known_lower_bound(form->terms[i].value) : INT64_MIN;
        if (least == INT64_MIN || !add_product(&bound, least, form->terms[i].coefficient))
            return INT64_MIN;
    }
    return bound;
}

int64_t difference_lower_bound(IrValue *left, IrValue *right)
{
    LinearForm difference;
    return linear_difference(left, right, &difference) ? linear_lower_bound(&difference) : INT64_MIN;
}

static bool is_near_limit_within(const IrValue *value, int depth)
{
    if (value->type.kind != IR_I64)
        return false;
    if (value->kind == VALUE_INTEGER)
        return value->integer > INT64_MAX / 8 || value->integer < INT64_MIN / 8;
    if (value->kind == VALUE_ARGUMENT)
        return !value->region->parent || value->index >= ir_loop_index_count(value->region->parent);
    if (value->kind != VALUE_RESULT || !ir_has_trait(value->op, IR_PURE) || depth == 0)
        return true;
    IrOpcode opcode = value->op->opcode;
    if (opcode == OP_SHL || opcode == OP_BITCAST ||
        (opcode == OP_CONVERT && ir_operand(value->op, 0)->type.kind > IR_I64))
        return true;
    for (int i = 0; i < value->op->operands.count; i++)
        if (is_near_limit_within(ir_operand(value->op, i), depth - 1))
            return true;
    return false;
}

bool may_be_near_limit(const IrValue *value)
{
    enum { DEEPEST_OPERAND = 8 };
    return is_near_limit_within(value, DEEPEST_OPERAND);
}
