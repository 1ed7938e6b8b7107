/* The operations of IEEE_ARITHMETIC. Those that only look at a real's bits are in real_model.c. */
#include "abi/runtime/ieee.h"
#include "frontend/irgen/expr/environment.h"
#include "frontend/irgen/expr/intrinsic/recipe.h"

IrValue *apply_math_to_all(const Call *call)
{
    IrValue *operands[MAX_INTRINSIC_ARGUMENTS];
    int count = call->expr->intrinsic.arguments.count;
    for (int i = 0; i < count; i++)
        operands[i] = scalar_argument(call, i);
    return ir_math(call->b, call->recipe->name, operands, count);
}

/* ---- Comparisons */

/* An ordered comparison may signal for a quiet NaN, so it is given none. */
IrValue *gen_quiet_comparison(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *left = scalar_argument(call, 0), *right = scalar_argument(call, 1), *zero = number_like(call, left, 0);
    IrValue *is_unordered = are_unordered(call->g, left, right);
    left = ir_select(b, is_unordered, zero, left);
    IrValue *holds = ir_binary(b, call->recipe->opcode, left, ir_select(b, is_unordered, zero, right));
    return ir_binary(b, OP_AND, ir_not(b, is_unordered), holds);
}

IrValue *gen_signaling_comparison(const Call *call)
{
    IrValue *left = scalar_argument(call, 0), *right = scalar_argument(call, 1);
    signal_invalid_if(call->g, are_unordered(call->g, left, right));
    return ir_binary(call->b, call->recipe->opcode, left, right);
}

/* Y may have another kind, and lie between X and its neighbour. */
IrValue *gen_ieee_next_after(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *x = scalar_argument(call, 0), *y = scalar_argument(call, 1);
    IrType common = ir_real_kind(x->type) > ir_real_kind(y->type) ? x->type : y->type;
    IrValue *from = ir_convert(b, x, common, 0), *to = ir_convert(b, y, common, 0), *zero = number_like(call, to, 0);
    IrValue *is_unordered = are_unordered(call->g, from, to);
    from = ir_select(b, is_unordered, zero, from);
    to = ir_select(b, is_unordered, zero, to);
    IrValue *goal = ir_select(b, is_unordered, ir_real(b->module, x->type, __builtin_nan("")), x);
    goal = ir_select(b, ir_binary(b, OP_LT, from, to), ir_real(b->module, x->type, __builtin_inf()), goal);
    goal = ir_select(b, ir_binary(b, OP_GT, from, to), ir_real(b->module, x->type, -__builtin_inf()), goal);
    return ir_math(b, "nextafter", IR_VALUES(x, goal));
}

/* ---- Rounding to a whole number */

static void load_rounding(const Call *call, const Expr *rounding, IrValue **value)
{
    *value = value_scalar(call->g, gen_value(call->g, rounding), intrinsic_type(TYPE_INTEGER, 4));
}

/* Only the function that is chosen may run, since the one for the current mode signals IEEE_INEXACT. */
static IrValue *round_in_mode(const Call *call, IrValue *x, IrValue *rounding, SituRounding mode)
{
    static const char *const names[] = {
        [SITU_ROUND_OTHER] = "rint",    [SITU_ROUND_DOWN] = "floor", [SITU_ROUND_NEAREST] = "roundeven",
        [SITU_ROUND_TO_ZERO] = "trunc", [SITU_ROUND_UP] = "ceil",    [SITU_ROUND_AWAY] = "round"};
    if (mode == SITU_ROUND_OTHER)
        return ir_math(call->b, names[mode], &x, 1);
    IrOp *choice = ir_begin_if(call->b, ir_binary(call->b, OP_EQ, rounding, number_like(call, rounding, mode)));
    ir_else(call->b, choice, IR_VALUES(ir_math(call->b, names[mode], &x, 1)));
    ir_end(call->b, choice, IR_VALUES(round_in_mode(call, x, rounding, mode - 1)));
    return ir_result(choice);
}

IrValue *gen_ieee_rint(const Call *call)
{
    IrValue *x = scalar_argument(call, 0), *rounding = ir_integer(call->g->module, ir_type(IR_I32), SITU_ROUND_OTHER);
    optional_argument(call, 1, load_rounding, &rounding, 1);
    return round_in_mode(call, x, rounding, argument(call, 1) ? SITU_ROUND_AWAY : SITU_ROUND_OTHER);
}

/* Out of range, the result is the nearest integer of the kind; for a NaN, the largest. */
IrValue *gen_ieee_int(const Call *call)
{
    IrBuilder *b = call->b;
    IrType type = stored_type(call->expr->type);
    Int128 largest = largest_integer(call->expr->type.kind);
    IrValue *whole = gen_ieee_rint(call);
    IrValue *is_low = ir_binary(b, OP_LT, whole, ir_wide_real(b->module, whole->type, (Quad)(-largest - 1)));
    IrValue *is_below_limit = ir_binary(b, OP_LT, whole, ir_wide_real(b->module, whole->type, -(Quad)(-largest - 1)));
    IrValue *is_outside = ir_binary(b, OP_OR, is_low, ir_not(b, is_below_limit));
    signal_invalid_if(call->g, is_outside);
    IrValue *nearest =
        ir_select(b, is_low, ir_wide_integer(b->module, type, -largest - 1), ir_wide_integer(b->module, type, largest));
    IrValue *integer = ir_convert(b, ir_select(b, is_outside, number_like(call, whole, 0), whole), type, 0);
    return ir_select(b, is_outside, nearest, integer);
}
