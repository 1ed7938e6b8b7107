/* How many values a triplet has. Bounds of kind 8 may lie at the ends of their range, as HUGE does when it stands for
 * "no limit" or is what MINVAL finds in nothing, and the plain formula would then overflow. */
#include "frontend/irgen/expr/triplet.h"
#include "ir/linear.h"

/* No loop gets this far, and sums of a few such numbers do not overflow. */
static const int64_t ENDLESS = INT64_MAX / 8;

static IrValue *wrapping(IrBuilder *b, IrOpcode opcode, IrValue *left, IrValue *right)
{
    return ir_binary_with(b, opcode, left, right, IR_FLAG(WRAPS));
}

static IrValue *unsigned_op(IrBuilder *b, IrOpcode opcode, IrValue *left, IrValue *right)
{
    return ir_binary_with(b, opcode, left, right, IR_FLAG(UNSIGNED));
}

/* Of an unsigned number by a positive one. */
static IrValue *unsigned_quotient(IrBuilder *b, IrValue *number, IrValue *divisor)
{
    if (ir_is_integer_constant(divisor, 1))
        return number;
    IrValue *half =
        ir_binary(b, OP_DIV, ir_binary(b, OP_LSHR, number, ir_integer(b->module, number->type, 1)), divisor);
    IrValue *even = wrapping(b, OP_ADD, half, half),
            *rest = wrapping(b, OP_SUB, number, wrapping(b, OP_MUL, even, divisor));
    return wrapping(b, OP_ADD, even, ir_convert(b, unsigned_op(b, OP_GE, rest, divisor), even->type, 0));
}

IrValue *gen_any_trip_count(Generator *g, IrValue *first, IrValue *last, IrValue *step)
{
    IrBuilder *b = g->b;
    IrValue *zero = ir_integer(b->module, step->type, 0), *endless = ir_integer(b->module, step->type, ENDLESS);
    IrValue *ascends = ir_binary(b, OP_GT, step, zero);
    IrValue *low = ir_select(b, ascends, first, last), *high = ir_select(b, ascends, last, first);
    IrValue *size = ir_select(b, ascends, step, wrapping(b, OP_SUB, zero, step));
    IrValue *steps = unsigned_quotient(b, wrapping(b, OP_SUB, high, low), size);
    IrValue *is_endless = unsigned_op(b, OP_GT, steps, endless);
    IrValue *count = ir_add_constant(b, ir_to_index(b, ir_select(b, is_endless, endless, steps)), 1);
    return ir_not_negative(b, ir_select(b, ir_binary(b, OP_LT, high, low), ir_index(b, 0), count));
}

/* Where it can, this keeps the plain formula, in which the passes see how extents are related. */
IrValue *gen_trip_count(Generator *g, IrValue *first, IrValue *last, IrValue *step)
{
    IrBuilder *b = g->b;
    int64_t distance;
    bool is_short = constant_difference(last, first, &distance) && distance > -ENDLESS && distance < ENDLESS;
    bool is_from_one = ir_is_integer_constant(first, 1) && ir_is_integer_constant(step, 1);
    if (!may_be_near_limit(step) && (is_short || is_from_one || !(may_be_near_limit(first) || may_be_near_limit(last))))
        return ir_trip_count(b, first, last, step);
    if (step->kind != VALUE_INTEGER || may_be_near_limit(step))
        return gen_any_trip_count(g, first, last, step);
    IrOpcode towards_last = step->integer > 0 ? OP_MAX : OP_MIN;
    if (step->integer == 1 || !may_be_near_limit(first))
        return ir_trip_count(b, first, ir_binary(b, towards_last, last, ir_sub(b, first, step)), step);
    /* There may be no number one step before the first. */
    IrValue *steps = ir_binary(b, OP_DIV, ir_sub(b, ir_binary(b, towards_last, last, first), first), step);
    IrValue *is_empty = ir_binary(b, step->integer > 0 ? OP_LT : OP_GT, last, first);
    return ir_not_negative(b, ir_select(b, is_empty, ir_index(b, 0), ir_add_constant(b, steps, 1)));
}

IrValue *gen_loop_end(Generator *g, IrValue *last)
{
    if (may_be_near_limit(last))
        last =
            ir_binary(g->b, OP_MAX, ir_binary(g->b, OP_MIN, last, ir_index(g->b, ENDLESS)), ir_index(g->b, -ENDLESS));
    return ir_add_constant(g->b, last, 1);
}
