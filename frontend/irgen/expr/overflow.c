/* Integer arithmetic that the program writes, as -fwrapv and -ftrapv define it, and as hashes expect it. */
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/values.h"
#include "frontend/tree/intrinsic.h"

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

/* ---- Hashes. `h = 31*h + c` and `h = ishft(h, 5) + h + c` overflow within a few trips, and count on the wrap-around
 * that the standard does not promise. A variable that grows so is no index of a loop, so nothing is lost by giving it.
 */

typedef enum { UNRELATED, FOLLOWS, SCALES } Growth; /* in rising order */

static bool is_same_scalar(const Expr *one, const Expr *other)
{
    if (one->kind == EXPR_COMPONENT && other->kind == EXPR_COMPONENT)
        return one->component.symbol == other->component.symbol &&
               is_same_scalar(one->component.base, other->component.base);
    return expr_is_same_variable(one, other);
}

static Growth greater(Growth one, Growth other)
{
    return one > other ? one : other;
}

static Growth growth(const Expr *expr, const Expr *variable)
{
    if (!expr || expr->type.category != TYPE_INTEGER)
        return UNRELATED;
    Growth found = UNRELATED;
    switch (expr->kind) {
    case EXPR_PARENS:
    case EXPR_CONVERT:
        return growth(expr->operand, variable);
    case EXPR_UNARY:
        return growth(expr->operation.right, variable);
    case EXPR_BINARY:
        found = greater(growth(expr->operation.left, variable), growth(expr->operation.right, variable));
        return found != UNRELATED && expr->operation.op == OPERATOR_MULTIPLY ? SCALES : found;
    case EXPR_INTRINSIC:
        for (int i = 0; i < expr->intrinsic.arguments.count; i++)
            found = greater(found, growth(expr->intrinsic.arguments.items[i], variable));
        IntrinsicId id = expr->intrinsic.row->id;
        return found != UNRELATED && (id == INTRINSIC_ISHFT || id == INTRINSIC_SHIFTL) ? SCALES : found;
    default:
        return is_same_scalar(expr, variable) ? FOLLOWS : UNRELATED;
    }
}

Value gen_next_value(Generator *g, const Expr *variable, const Expr *value)
{
    bool is_hash = g->options->integer_overflow == OVERFLOW_UNDEFINED && growth(value, variable) == SCALES;
    g->procedure->hash = is_hash ? variable : NULL;
    Value next = gen_detached_value(g, value);
    g->procedure->hash = NULL;
    return next;
}

bool is_step_of_hash(const Generator *g, const Expr *operation)
{
    return g->procedure->hash && growth(operation, g->procedure->hash) != UNRELATED;
}
