/* The parts of a FORALL's expressions that do not depend on its indices. They are evaluated before its loops, and given
 * substitutes. */
#include "frontend/irgen/stmt/array/forall.h"
#include "frontend/tree/intrinsic.h"

static bool is_index(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && symbol_has(expr->symbol, ATTR_INDEX);
}

static bool is_number_or_logical(const Expr *expr)
{
    return expr->rank == 0 && (type_is_numeric(expr->type) || expr->type.category == TYPE_LOGICAL);
}

static bool is_always_readable(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && is_number_or_logical(expr) && !may_be_null(expr) &&
           !symbol_has(expr->symbol, ATTR_INDEX | ATTR_VOLATILE);
}

static Value value_if_reached(Generator *g, const Expr *expr, IrValue *is_reached)
{
    Choice choice = begin_choice(g, is_reached, expr->type);
    choose_otherwise(g, &choice, gen_value(g, expr));
    IrValue *zero = zero_of(g, expr->type);
    return end_choice(g, &choice, (Value){.scalar = zero}, NULL);
}

bool hoist_part(const Expr *expr, void *context)
{
    Hoister *hoister = context;
    Generator *g = hoister->g;
    bool is_worthwhile = expr->kind == EXPR_SUBSCRIPT || is_costly_operation(expr);
    if (is_always_readable(expr))
        substitute(g, expr, (Value){.scalar = gen_scalar(g, expr)});
    else if (hoister->is_reached && is_worthwhile && is_number_or_logical(expr) && !expr_contains(expr, is_index))
        substitute(g, expr, value_if_reached(g, expr, hoister->is_reached));
    else
        return reads_all_operands(expr);
    VECTOR_PUSH(g->arena, &hoister->hoisted, expr);
    return false;
}

void forget_hoisted(const Hoister *hoister)
{
    for (int i = 0; i < hoister->hoisted.count; i++)
        remove_substitute(hoister->g, hoister->hoisted.items[i]);
}

bool find_changeable(const Expr *expr, void *found)
{
    if (is_inquiry(expr)) {
        const Expr *subject = expr->intrinsic.arguments.items[0];
        const Expr *dim = intrinsic_argument(expr, "dim");
        *(bool *)found |= subject->kind != EXPR_VARIABLE || may_be_null(subject) || (dim && dim->kind != EXPR_CONSTANT);
        return false;
    }
    bool is_arithmetic = is_elemental_operation(expr) && reads_all_operands(expr);
    *(bool *)found |= !is_arithmetic && expr->kind != EXPR_CONSTANT && !is_index(expr) && !is_always_readable(expr);
    return true;
}
