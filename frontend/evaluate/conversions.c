/* Conversions between types and kinds. */
#include "frontend/evaluate/fold/fold.h"

Type common_type(Type left, Type right)
{
    if (left.category == TYPE_INTEGER && right.category != TYPE_INTEGER)
        return right;
    if (right.category == TYPE_INTEGER && left.category != TYPE_INTEGER)
        return left;
    Type type = right.category == TYPE_COMPLEX ? right : left;
    type.kind = left.kind > right.kind ? left.kind : right.kind;
    return type;
}

Expr *type_boz(Sema *sema, Expr *value, Type type)
{
    if (!value || value->type.category != TYPE_BOZ)
        return value;
    if (type.category == TYPE_COMPLEX)
        type.category = TYPE_REAL;
    const Int128 *bits = &value->constant.elements->integer;
    return make_scalar(sema, type, scalar_from_bytes(sema, type, (const char *)bits), value->range);
}

Expr *make_conversion(Sema *sema, Expr *operand, Type type)
{
    operand = type_boz(sema, operand, type);
    /* As in gfortran, such a literal keeps its value in a type that can hold it. */
    if (is_constant(operand) && operand->rank == 0 && operand->constant.unwrapped && !types_match(operand->type, type))
        operand = operand->constant.unwrapped;
    bool changes_length = has_constant_length(type) && known_length(operand) != type.length;
    if (is_invalid(operand) || (types_match(operand->type, type) && !changes_length))
        return operand;
    Expr *expr = new_expr(sema, EXPR_CONVERT, type, operand->range);
    expr->operand = operand;
    return complete_expr(sema, expr);
}

Expr *make_declared_part(Sema *sema, Expr *value)
{
    if (!value->type.is_polymorphic)
        return value;
    Expr *part = new_expr(sema, EXPR_CONVERT, without_polymorphism(value->type), value->range);
    part->operand = value;
    part->keeps_bounds = expr_whole_symbol(value) != NULL;
    return complete_expr(sema, part);
}

static bool is_assignable(Type from, Type to)
{
    if (to.is_polymorphic)
        return type_accepts(to, from);
    if (from.category == TYPE_BOZ)
        return to.category == TYPE_INTEGER || to.category == TYPE_REAL;
    if (from.category == TYPE_LOGICAL)
        return to.category == TYPE_LOGICAL;
    return (type_is_numeric(from) && type_is_numeric(to)) || types_match(from, to);
}

bool mixes_integer_and_logical(Type from, Type to)
{
    return (from.category == TYPE_INTEGER && to.category == TYPE_LOGICAL) ||
           (from.category == TYPE_LOGICAL && to.category == TYPE_INTEGER);
}

/* F2018 10.2.1.3: an allocatable takes the bounds of the value as it was written. */
static Expr *convert_with_bounds(Sema *sema, Expr *value, Type type)
{
    Expr *converted = make_conversion(sema, value, type);
    if (converted == value || value->rank == 0)
        return converted;
    if (is_constant(converted))
        converted->constant.lowers = value->constant.lowers;
    else if (converted->kind == EXPR_CONVERT)
        converted->keeps_bounds = expr_whole_symbol(value) || is_constant(value);
    return converted;
}

Expr *convert_for_assignment(Sema *sema, Expr *value, Type type)
{
    if (is_invalid(value) || type.category == TYPE_INVALID)
        return invalid_expr(sema, value->range);
    if (value->kind == EXPR_NULL)
        return expr_error(sema, value->range, "NULL() has no value: it can only stand for a pointer");
    if (is_hollerith_for(value, type))
        return hollerith_as(sema, value, type, 0);
    if (sema->options->converts_strings && is_text_for(value, type))
        return hollerith_as(sema, value, type, 0);
    if (mixes_integer_and_logical(value->type, type)) {
        if (sema->diags && !sema->options->is_legacy && !sema->options->standard)
            diag_warning(sema->diags, value->range, "converting %s to %s is an extension", spell_type(sema, value),
                         type_spelling(sema->arena, type));
        return convert_with_bounds(sema, value, type);
    }
    if (!is_assignable(value->type, type))
        return expr_error(sema, value->range, "cannot convert %s to %s", spell_type(sema, value),
                          type_spelling(sema->arena, type));
    if (type.category == TYPE_DERIVED)
        return type.is_polymorphic ? value : make_declared_part(sema, value);
    if (type.category != TYPE_CHARACTER)
        return convert_with_bounds(sema, value, type);
    /* A long run of blanks is better made by the assignment, so only a short one is added here. */
    Expr *padded = is_constant(value) ? convert_with_bounds(sema, value, type) : value;
    return padded->kind == EXPR_CONVERT ? value : padded;
}
