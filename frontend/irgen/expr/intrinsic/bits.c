/* Bit manipulation. Fortran allows a shift by the whole width, which the IR's shifts do not. */
#include "frontend/irgen/expr/intrinsic/recipe.h"

#include <limits.h>

static IrValue *width_of(const Call *call, const IrValue *word)
{
    return number_like(call, word, ir_type_size(word->type) * CHAR_BIT);
}

/* -fcheck=bits */
static void check_range(const Call *call, int position, IrValue *value, IrValue *least, IrValue *most)
{
    if (!call->g->options->check_bits)
        return;
    IrValue *values[] = {value, least, most};
    for (int i = 0; i < COUNT_OF(values); i++)
        values[i] = ir_convert(call->b, values[i], ir_type(IR_I64), 0);
    const Intrinsic *row = call->expr->intrinsic.row;
    IrValue *is_below = ir_binary(call->b, OP_LT, values[0], values[1]);
    gen_failure_if(call->g, ir_binary(call->b, OP_OR, is_below, ir_binary(call->b, OP_GT, values[0], values[2])),
                   arena_format(call->g->arena, "the argument '%s' of %s is %%ld, which is outside %%ld:%%ld",
                                row->arguments[position].keyword, row->name),
                   values, COUNT_OF(values));
}

/* A position or count in the type of its limits, where every valid one fits. */
static IrValue *argument_between(const Call *call, int position, IrValue *least, IrValue *most)
{
    IrValue *count = scalar_argument(call, position);
    check_range(call, position, count, least, most);
    return ir_convert(call->b, count, most->type, 0);
}

static IrValue *argument_up_to(const Call *call, int position, IrValue *most)
{
    return argument_between(call, position, number_like(call, most, 0), most);
}

static IrValue *count_argument(const Call *call, int position, const IrValue *word)
{
    return argument_up_to(call, position, width_of(call, word));
}

/* Where a field of that length starts. */
static IrValue *start_argument(const Call *call, int position, IrValue *length)
{
    return argument_up_to(call, position, ir_sub(call->b, width_of(call, length), length));
}

static IrValue *signed_count_argument(const Call *call, int position, IrValue *most)
{
    return argument_between(call, position, ir_unary(call->b, OP_NEG, most), most);
}

/* Logical. A count outside 0..width-1 shifts everything out. */
static IrValue *shift(const Call *call, IrOpcode direction, IrValue *word, IrValue *count)
{
    IrValue *is_partial = ir_binary_with(call->b, OP_LT, count, width_of(call, word), IR_FLAG(UNSIGNED));
    if (ir_is_integer_constant(is_partial, false))
        return number_like(call, word, 0);
    return ir_select(call->b, is_partial, ir_binary(call->b, direction, word, count), number_like(call, word, 0));
}

static IrValue *low_ones(const Call *call, IrValue *count)
{
    return ir_not(call->b, shift(call, OP_SHL, number_like(call, count, -1), count));
}

/* The bits of `ones` where the mask has ones, and those of `zeros` elsewhere. The rest may be undefined. */
static IrValue *blend(IrBuilder *b, IrValue *ones, IrValue *zeros, IrValue *mask)
{
    IrValue *kept = ir_binary(b, OP_AND, zeros, ir_not(b, mask));
    return ir_binary(b, OP_OR, kept, ir_binary(b, OP_AND, ones, mask));
}

/* `high` moved left by `count`, and filled from the top of `low`, which has `width` bits. */
static IrValue *funnel(const Call *call, IrValue *high, IrValue *low, IrValue *count, IrValue *width)
{
    IrValue *kept = shift(call, OP_SHL, high, count);
    return ir_binary(call->b, OP_OR, kept, shift(call, OP_LSHR, low, ir_sub(call->b, width, count)));
}

IrValue *gen_bit_comparison(const Call *call)
{
    IrValue *left = scalar_argument(call, 0);
    IrValue *right = scalar_argument(call, 1);
    IrType wider = ir_type_size(left->type) > ir_type_size(right->type) ? left->type : right->type;
    left = ir_convert(call->b, left, wider, IR_FLAG(UNSIGNED));
    right = ir_convert(call->b, right, wider, IR_FLAG(UNSIGNED));
    return ir_binary_with(call->b, call->recipe->opcode, left, right, IR_FLAG(UNSIGNED));
}

IrValue *gen_bit_not(const Call *call)
{
    return ir_not(call->b, scalar_argument(call, 0));
}

/* A position outside the word is not valid. It wraps, as in gfortran's code, so that the shift stays defined. */
static IrValue *chosen_bit(const Call *call, const IrValue *word)
{
    IrValue *last = ir_add_constant(call->b, width_of(call, word), -1);
    IrValue *position = ir_binary(call->b, OP_AND, argument_up_to(call, 1, last), last);
    return ir_binary(call->b, OP_SHL, number_like(call, word, 1), position);
}

IrValue *gen_btest(const Call *call)
{
    IrValue *word = scalar_argument(call, 0);
    IrValue *bit = ir_binary(call->b, OP_AND, word, chosen_bit(call, word));
    return ir_binary(call->b, OP_NE, bit, number_like(call, word, 0));
}

IrValue *gen_ibclr(const Call *call)
{
    IrValue *word = scalar_argument(call, 0);
    return ir_binary(call->b, OP_AND, word, ir_not(call->b, chosen_bit(call, word)));
}

IrValue *gen_ibset(const Call *call)
{
    IrValue *word = scalar_argument(call, 0);
    return ir_binary(call->b, OP_OR, word, chosen_bit(call, word));
}

IrValue *gen_logical_shift(const Call *call)
{
    IrValue *word = scalar_argument(call, 0);
    return shift(call, call->recipe->opcode, word, count_argument(call, 1, word));
}

IrValue *gen_ibits(const Call *call)
{
    IrValue *word = scalar_argument(call, 0);
    IrValue *length = count_argument(call, 2, word);
    IrValue *shifted = shift(call, OP_LSHR, word, start_argument(call, 1, length));
    return ir_binary(call->b, OP_AND, shifted, low_ones(call, length));
}

IrValue *gen_shifta(const Call *call)
{
    IrValue *word = scalar_argument(call, 0);
    IrValue *count = count_argument(call, 1, word);
    count = ir_binary(call->b, OP_MIN, count, ir_add_constant(call->b, width_of(call, word), -1));
    return ir_binary(call->b, OP_ASHR, word, count);
}

/* The shift in the wrong direction has a negative count, and gives zero. */
IrValue *gen_ishft(const Call *call)
{
    IrValue *word = scalar_argument(call, 0);
    IrValue *count = signed_count_argument(call, 1, width_of(call, word));
    IrValue *left = shift(call, OP_SHL, word, count);
    return ir_binary(call->b, OP_OR, left, shift(call, OP_LSHR, word, ir_unary(call->b, OP_NEG, count)));
}

IrValue *gen_ishftc(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *word = scalar_argument(call, 0);
    IrValue *size = optional_scalar(call, 2, width_of(call, word));
    check_range(call, 2, size, number_like(call, word, 1), width_of(call, word));
    IrValue *count = signed_count_argument(call, 1, size);
    IrValue *zero = number_like(call, word, 0);
    IrValue *leftward = ir_add(b, count, ir_select(b, ir_binary(b, OP_LT, count, zero), size, zero));
    IrValue *mask = low_ones(call, size);
    IrValue *field = ir_binary(b, OP_AND, word, mask);
    return blend(b, funnel(call, field, field, leftward, size), word, mask);
}

IrValue *gen_double_shift(const Call *call)
{
    IrValue *high = scalar_argument(call, 0);
    IrValue *low = scalar_argument(call, 1);
    IrValue *count = count_argument(call, 2, high);
    IrValue *width = width_of(call, high);
    return funnel(call, high, low, call->recipe->opcode == OP_SHL ? count : ir_sub(call->b, width, count), width);
}

IrValue *gen_bit_mask(const Call *call)
{
    IrValue *ones = ir_integer(call->g->module, stored_type(call->expr->type), -1);
    return ir_not(call->b, shift(call, call->recipe->opcode, ones, count_argument(call, 0, ones)));
}

IrValue *gen_merge_bits(const Call *call)
{
    IrValue *ones = scalar_argument(call, 0);
    IrValue *zeros = scalar_argument(call, 1);
    return blend(call->b, ones, zeros, scalar_argument(call, 2));
}

IrValue *gen_poppar(const Call *call)
{
    IrValue *count = apply_math(call);
    return ir_binary(call->b, OP_AND, count, number_like(call, count, 1));
}

void gen_mvbits(const Call *call)
{
    Type type = argument(call, 3)->type;
    IrValue *word = scalar_argument(call, 0);
    IrValue *length = count_argument(call, 2, word);
    IrValue *field = shift(call, OP_LSHR, word, start_argument(call, 1, length));
    IrValue *position = start_argument(call, 4, length);
    field = shift(call, OP_SHL, field, position);
    IrValue *mask = shift(call, OP_SHL, low_ones(call, length), position);
    Value to = value_argument(call, 3);
    assign_value(call->g, to, (Value){.scalar = blend(call->b, field, value_scalar(call->g, to, type), mask)}, type);
}
