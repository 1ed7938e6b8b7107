/* Puts values in place of variables: the arguments of a statement function, or the index of an implied DO. */
#include "frontend/evaluate/nodes.h"

typedef struct {
    Sema *sema;
    const Binding *bindings;
    bool has_failed;
} Substitution;

static Expr *copy_with_values(Substitution *state, Expr *expr);

static void replace(Substitution *state, Expr **slot)
{
    if (!*slot)
        return;
    *slot = copy_with_values(state, *slot);
    state->has_failed |= is_invalid(*slot);
}

static void replace_list(Substitution *state, ExprList *list)
{
    list->items = arena_copy(state->sema->arena, list->items, (size_t)list->count * sizeof(Expr *));
    list->capacity = list->count;
    for (int i = 0; i < list->count; i++)
        replace(state, &list->items[i]);
}

static void replace_subscripts(Substitution *state, Expr *expr)
{
    size_t size = (size_t)expr->subscript.count * sizeof(Subscript);
    expr->subscript.items = arena_copy(state->sema->arena, expr->subscript.items, size);
    for (int i = 0; i < expr->subscript.count; i++) {
        Subscript *item = &expr->subscript.items[i];
        replace(state, &item->value);
        replace(state, &item->first);
        replace(state, &item->last);
        replace(state, &item->step);
    }
}

static void replace_operands(Substitution *state, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_COMPONENT:
        replace(state, &expr->component.base);
        break;
    case EXPR_SUBSCRIPT:
        replace(state, &expr->subscript.base);
        replace_subscripts(state, expr);
        break;
    case EXPR_SUBSTRING:
        replace(state, &expr->substring.base);
        replace(state, &expr->substring.first);
        replace(state, &expr->substring.last);
        break;
    case EXPR_COMPLEX_PART:
        replace(state, &expr->complex_part.base);
        break;
    case EXPR_UNARY:
    case EXPR_BINARY:
        replace(state, &expr->operation.left);
        replace(state, &expr->operation.right);
        break;
    case EXPR_PARENS:
    case EXPR_CONVERT:
        replace(state, &expr->operand);
        break;
    case EXPR_BINDING:
        replace(state, &expr->binding.object);
        break;
    case EXPR_CALL:
        replace(state, &expr->call.callee);
        replace_list(state, &expr->call.arguments);
        break;
    case EXPR_INTRINSIC:
        replace_list(state, &expr->intrinsic.arguments);
        break;
    case EXPR_ARRAY:
        replace(state, &expr->type.length_expr);
        replace_list(state, &expr->array.items);
        break;
    case EXPR_IMPLIED_DO:
        replace(state, &expr->implied_do.control.first);
        replace(state, &expr->implied_do.control.last);
        replace(state, &expr->implied_do.control.step);
        replace_list(state, &expr->implied_do.items);
        break;
    case EXPR_STRUCTURE:
        replace_list(state, &expr->values);
        break;
    default:
        break;
    }
}

static Expr *copy_with_values(Substitution *state, Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT || state->has_failed)
        return expr;
    if (expr->kind == EXPR_VARIABLE) {
        for (const Binding *binding = state->bindings; binding; binding = binding->next)
            if (binding->symbol == expr->symbol)
                return binding->value;
        return expr;
    }
    Expr *copy = copy_expr(state->sema, expr);
    replace_operands(state, copy);
    if (state->has_failed)
        return invalid_expr(state->sema, expr->range);
    Expr *result = complete_expr(state->sema, copy);
    return is_invalid(result) && !state->sema->diags ? copy : result;
}

Expr *substitute_values(Sema *sema, Expr *expr, const Binding *bindings)
{
    Substitution state = {.sema = sema, .bindings = bindings};
    return copy_with_values(&state, expr);
}
