/* Interval arithmetic over linear forms. The values may never be used, so it wraps. */
#include "ir/rewrite/ranges.h"

#include "ir/linear.h"

enum { DEEPEST_BOUND = 6 };

static const IrOp *extremum_behind(const IrValue *value)
{
    const IrOp *op = ir_defined_by(value, OP_MIN) ?: ir_defined_by(value, OP_MAX);
    return op && !op->flags ? op : NULL;
}

static bool is_bounded(const IrOp *nest, IrValue *value, int depth)
{
    LinearForm form = linear_form(value);
    for (const LinearTerm *term = form.terms; term < form.terms + form.count; term++) {
        const IrOp *source = loop_of_index(term->value) ?: extremum_behind(term->value);
        if (ir_is_defined_inside(term->value, nest) &&
            !(source && depth && is_bounded(nest, ir_operand(source, 0), depth - 1) &&
              is_bounded(nest, ir_operand(source, 1), depth - 1)))
            return false;
    }
    return value->type.kind == IR_I64;
}

bool has_range(const IrOp *nest, IrValue *value)
{
    return is_bounded(nest, value, DEEPEST_BOUND);
}

static IrValue *extreme_of(IrBuilder *b, const IrOp *nest, IrValue *value, bool is_highest);

static IrValue *extreme_of_term(IrBuilder *b, const IrOp *nest, IrValue *term, bool is_highest)
{
    const IrOp *loop = loop_of_index(term);
    if (!ir_is_defined_inside(term, nest))
        return term;
    if (loop)
        return is_highest ? ir_wrapping(b, OP_SUB, extreme_of(b, nest, ir_do_end(loop), true), ir_index(b, 1))
                          : extreme_of(b, nest, ir_do_first(loop), false);
    IrValue *left = extreme_of(b, nest, ir_operand(term->op, 0), is_highest);
    return ir_binary(b, term->op->opcode, left, extreme_of(b, nest, ir_operand(term->op, 1), is_highest));
}

static IrValue *extreme_of(IrBuilder *b, const IrOp *nest, IrValue *value, bool is_highest)
{
    LinearForm form = linear_form(value);
    IrValue *sum = ir_index(b, form.constant);
    for (const LinearTerm *term = form.terms; term < form.terms + form.count; term++) {
        IrValue *extreme = extreme_of_term(b, nest, term->value, is_highest == (term->coefficient > 0));
        sum = ir_wrapping(b, OP_ADD, sum, ir_wrapping(b, OP_MUL, extreme, ir_index(b, term->coefficient)));
    }
    return sum;
}

Range range_of(IrBuilder *b, const IrOp *nest, IrValue *value)
{
    IrValue *first = extreme_of(b, nest, value, false);
    return (Range){first, ir_wrapping(b, OP_ADD, extreme_of(b, nest, value, true), ir_index(b, 1))};
}

Range joined_ranges(IrBuilder *b, Range one, Range other)
{
    IrValue *first = ir_binary(b, OP_MIN, one.first, other.first);
    return (Range){first, ir_binary(b, OP_MAX, one.end, other.end)};
}
