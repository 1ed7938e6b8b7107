/* Array constructors (F2018 7.8). */
#include "frontend/semantics/expressions/expressions.h"

static bool check_items(Sema *sema, Expr *array, const SyntaxExprList *syntax, ExprList *items);

/* The bounds are outside the scope of the index: an `i` there is the one of the enclosing scope. */
static Expr *check_implied_do(Sema *sema, Expr *array, const SyntaxExpr *syntax)
{
    const SyntaxLoopControl *written = &syntax->implied_do.control;
    Expr *bounds[] = {check_scalar(sema, written->first, TYPE_INTEGER, "a bound of an implied DO"), NULL, NULL};
    bounds[1] = check_scalar(sema, written->last, TYPE_INTEGER, "a bound of an implied DO");
    bounds[2] = written->step ? check_scalar(sema, written->step, TYPE_INTEGER, "the step of an implied DO")
                              : make_integer(sema, 1, sema->default_integer_kind, syntax->range);
    int64_t step = 1;
    if (expr_integer_value(bounds[2], &step) && step == 0)
        return expr_error(sema, bounds[2]->range, "the step of an implied DO cannot be zero");

    ExprList items = {0};
    scope_enter_construct(sema);
    Symbol *index = scope_declare_implied_index(sema, written);
    bool is_valid = index->type.category == TYPE_INTEGER && check_items(sema, array, &syntax->implied_do.items, &items);
    scope_leave(sema);
    for (int i = 0; is_valid && i < COUNT_OF(bounds); i++) {
        bounds[i] = make_conversion(sema, bounds[i], index->type);
        is_valid = !is_invalid(bounds[i]);
    }
    if (!is_valid)
        return invalid_expr(sema, syntax->range);
    Expr *loop = new_expr(sema, EXPR_IMPLIED_DO, array->type, syntax->range);
    loop->implied_do.items = items;
    loop->implied_do.control = (LoopControl){index, bounds[0], bounds[1], bounds[2]};
    return loop;
}

static Expr *check_value(Sema *sema, Expr *array, const SyntaxExpr *syntax)
{
    Expr *value = check_expr(sema, syntax);
    if (is_invalid(value))
        return value;
    if (array->array.has_type_spec)
        return convert_for_assignment(sema, value, array->type);
    if (value->type.category == TYPE_BOZ)
        return expr_error(sema, value->range, "a BOZ constant in an array constructor needs a type");
    if (is_unlimited(value->type))
        return expr_error(sema, value->range, "a value of class(*) cannot be in an array constructor");
    value = make_declared_part(sema, value);
    if (array->type.category == TYPE_NONE)
        array->type = value->type;
    if (!types_match(array->type, value->type))
        return expr_error(sema, value->range, "the values of an array constructor must have one type, not %s and %s",
                          spell_type(sema, array), spell_type(sema, value));
    return value;
}

static bool check_items(Sema *sema, Expr *array, const SyntaxExprList *syntax, ExprList *items)
{
    for (int i = 0; i < syntax->count; i++) {
        const SyntaxExpr *written = syntax->items[i];
        Expr *item = written->kind == SYNTAX_IMPLIED_DO ? check_implied_do(sema, array, written)
                                                        : check_value(sema, array, written);
        if (is_invalid(item))
            return false;
        VECTOR_PUSH(sema->arena, items, item);
    }
    return true;
}

Expr *check_array_constructor(Sema *sema, const SyntaxExpr *syntax)
{
    Expr *array = new_expr(sema, EXPR_ARRAY, (Type){.category = TYPE_NONE}, syntax->range);
    if (syntax->constructor.type) {
        array->array.has_type_spec = true;
        array->type = check_type_spec(sema, syntax->constructor.type);
        if (array->type.length_kind == LENGTH_ASSUMED || array->type.length_kind == LENGTH_DEFERRED)
            return expr_error(sema, syntax->constructor.type->range, "an array constructor needs a definite length");
    } else if (syntax->constructor.items.count == 0) {
        return expr_error(sema, syntax->range, "an empty array constructor needs a type, as in [integer ::]");
    }
    if (is_invalid(array) || !check_items(sema, array, &syntax->constructor.items, &array->array.items))
        return invalid_expr(sema, syntax->range);
    if (array->type.category == TYPE_CHARACTER && !array->array.has_type_spec)
        set_known_length(array, known_length(array));
    return complete_expr(sema, array);
}
