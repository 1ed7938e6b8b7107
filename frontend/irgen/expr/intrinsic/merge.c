/* The functions that choose one of their arguments: MERGE, MAX and MIN. */
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/intrinsic/recipe.h"

typedef struct {
    bool may_fault, has_side_effects;
} Hazards;

static bool may_fault(const Expr *expr)
{
    bool is_integer = expr->type.category == TYPE_INTEGER;
    switch (expr->kind) {
    case EXPR_BINARY:
        return is_integer && expr->operation.op == OPERATOR_DIVIDE && expr->operation.right->kind != EXPR_CONSTANT;
    case EXPR_INTRINSIC:
        return is_integer && (expr->intrinsic.row->id == INTRINSIC_MOD || expr->intrinsic.row->id == INTRINSIC_MODULO);
    case EXPR_VARIABLE:
        return expr->rank == 0 && symbol_has(expr->symbol, ATTR_OPTIONAL | ATTR_POINTER | ATTR_ALLOCATABLE);
    case EXPR_COMPONENT:
    case EXPR_SUBSCRIPT:
        return expr->rank == 0;
    default:
        return expr->kind == EXPR_CALL;
    }
}

static bool note_hazards(const Expr *expr, void *context)
{
    Hazards *hazards = context;
    hazards->may_fault |= may_fault(expr);
    hazards->has_side_effects |= is_impure_call(expr);
    return true;
}

/* Programs write MERGE(x, 0, PRESENT(x)) and MERGE(n/d, 0, d /= 0), and F2018 10.1.7 lets the unused operand go
 * unevaluated. Others count on an impure function being called. */
static bool should_skip_unused_operand(const Call *call)
{
    Hazards hazards = {0};
    expr_walk(argument(call, 0), note_hazards, &hazards);
    expr_walk(argument(call, 1), note_hazards, &hazards);
    return (hazards.may_fault || call->g->options->float_traps) && !hazards.has_side_effects;
}

static IrValue *scalar_in_own_level(const Call *call, int position)
{
    int level = begin_cleanup_level(call->g);
    IrValue *scalar = scalar_argument(call, position);
    end_cleanup_level(call->g, level);
    return scalar;
}

static IrValue *merge_scalars(const Call *call, IrValue *mask)
{
    if (!should_skip_unused_operand(call)) {
        IrValue *if_true = scalar_argument(call, 0);
        return ir_select(call->b, mask, if_true, scalar_argument(call, 1));
    }
    IrOp *branch = ir_begin_if(call->b, mask);
    ir_else(call->b, branch, IR_VALUES(scalar_in_own_level(call, 0)));
    ir_end(call->b, branch, IR_VALUES(scalar_in_own_level(call, 1)));
    return ir_result(branch);
}

/* As with numbers, the operand that is not chosen need not exist. */
static Value merged_operand(const Call *call, int position, IrValue *mask)
{
    const Expr *operand = argument(call, position);
    Value value = gen_value_or_null(call->g, operand);
    if (call->g->options->check_all && may_be_absent(operand)) {
        IrOp *chosen = ir_begin_if(call->b, position == 0 ? mask : ir_not(call->b, mask));
        check_defined(call->g, operand, value.address);
        ir_end(call->b, chosen, NULL, 0);
    }
    return value;
}

Value gen_merge(const Call *call)
{
    IrValue *mask = scalar_argument(call, 2);
    if (!is_held_in_memory(call->expr->type))
        return (Value){.scalar = merge_scalars(call, mask)};
    Value if_true = merged_operand(call, 0, mask);
    Value if_false = merged_operand(call, 1, mask);
    if (!may_be_absent(argument(call, 0)) && !may_be_absent(argument(call, 1)))
        check_same_length(call->g, if_true.length, if_false.length, "TSOURCE and FSOURCE of merge");
    return (Value){.address = ir_select(call->b, mask, if_true.address, if_false.address), .length = if_true.length};
}

static void evaluate_string(const Call *call, const Expr *expr, IrValue **address_and_length)
{
    Value string = gen_value(call->g, expr);
    address_and_length[0] = string.address;
    address_and_length[1] = string.length;
}

/* F2018 16.9.125: the result is as long as the longest argument. */
static Value gen_extreme_argument(const Call *call)
{
    IrBuilder *b = call->b;
    Value best = value_argument(call, 0);
    IrValue *longest = best.length;
    for (int i = 1; i < call->expr->intrinsic.arguments.count; i++) {
        IrValue *parts[] = {best.address, best.length};
        optional_argument(call, i, evaluate_string, parts, COUNT_OF(parts));
        Value next = {.address = parts[0], .length = parts[1]};
        IrValue *order = compare_strings(call->g, next, best);
        IrValue *is_better =
            ir_binary(b, call->recipe->opcode == OP_MAX ? OP_GT : OP_LT, order, number_like(call, order, 0));
        best.address = ir_select(b, is_better, next.address, best.address);
        best.length = ir_select(b, is_better, next.length, best.length);
        longest = ir_binary(b, OP_MAX, longest, next.length);
    }
    Value result = temporary_string(call->g, longest, "the result of MAX or MIN");
    construct_value(call->g, result, best, call->expr->type);
    return result;
}

Value gen_max_or_min(const Call *call)
{
    if (call->expr->type.category == TYPE_CHARACTER)
        return gen_extreme_argument(call);
    IrValue *best = apply_opcode(call);
    for (int i = 2; i < call->expr->intrinsic.arguments.count; i++)
        best = ir_binary(call->b, call->recipe->opcode, best, optional_scalar(call, i, best));
    return (Value){.scalar = best};
}
