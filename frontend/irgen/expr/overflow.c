/* Integer arithmetic that the program writes, as -fwrapv and -ftrapv define it. */
#include "frontend/irgen/expr/checks.h"

bool traps_overflow(const Generator *g, Type type)
{
    return type.category == TYPE_INTEGER && g->options->integer_overflow == OVERFLOW_TRAPS;
}

IrValue *gen_integer_arithmetic(Generator *g, IrOpcode opcode, IrValue *left, IrValue *right, int kind)
{
    IrBuilder *b = g->b;
    IntegerOverflow overflow = g->options->integer_overflow;
    IrValue *result = ir_binary_with(b, opcode, left, right, overflow == OVERFLOW_UNDEFINED ? 0 : IR_FLAG(WRAPS));
    if (overflow != OVERFLOW_TRAPS || kind == WIDEST_KIND)
        return result;
    IrType wider = ir_integer_type(2 * kind);
    IrValue *exact = ir_binary(b, opcode, ir_convert(b, left, wider, 0), ir_convert(b, right, wider, 0));
    gen_failure_if(g, ir_binary(b, OP_NE, exact, ir_convert(b, result, wider, 0)),
                   arena_format(g->arena, "the result overflows integer(%d)", kind), NULL, 0);
    return result;
}
