/* Values that lose something on the way: digits, a fraction, an imaginary part, or the end of a string. */
#include "frontend/semantics/warnings/warnings.h"

#include <ctype.h>
#include <inttypes.h>

static bool is_floating(Type type)
{
    return type.category == TYPE_REAL || type.category == TYPE_COMPLEX;
}

static const SyntaxExpr *without_sign(const SyntaxExpr *syntax)
{
    if (syntax->kind == SYNTAX_PARENS && syntax->items.count == 1)
        return without_sign(syntax->items.items[0]);
    return syntax->kind == SYNTAX_UNARY ? without_sign(syntax->operation.right) : syntax;
}

static void warn_of_division(Sema *sema, const SyntaxExpr *syntax)
{
    int64_t dividend, divisor;
    if (syntax->kind == SYNTAX_BINARY && syntax->operation.op == OPERATOR_DIVIDE &&
        diag_wants(sema->diags, WARN_INTEGER_DIVISION) &&
        expr_integer_value(check_expr(sema, syntax->operation.left), &dividend) &&
        expr_integer_value(check_expr(sema, syntax->operation.right), &divisor) && divisor > 1 && dividend % divisor)
        diag_warn(sema->diags, WARN_INTEGER_DIVISION, syntax->range,
                  "this divides integers, and gives %" PRId64 "; make one of them real to keep the fraction",
                  dividend / divisor);
}

static int significant_digits(const char *literal)
{
    int count = 0, zeros = 0;
    for (; isdigit((unsigned char)*literal) || *literal == '.'; literal++) {
        if (*literal == '0') {
            zeros += count > 0;
        } else if (*literal != '.') {
            count += zeros + 1;
            zeros = 0;
        }
    }
    return count;
}

/* For a constant that is about to become a real or complex of this type. */
static void warn_of_constant(Sema *sema, const SyntaxExpr *syntax, const Expr *value, Type type)
{
    enum { SINGLE_KIND = 4, SINGLE_DIGITS = 9 }; /* that tell all single-precision numbers apart */
    if (!is_constant(value) || !is_floating(type))
        return;
    syntax = without_sign(syntax);
    if (value->type.category == TYPE_INTEGER)
        warn_of_division(sema, syntax);
    else if (syntax->kind == SYNTAX_REAL && !syntax->literal.kind && value->type.kind == SINGLE_KIND &&
             type.kind > SINGLE_KIND && significant_digits(syntax->literal.text) > SINGLE_DIGITS)
        diag_warn(sema->diags, WARN_CONVERSION, syntax->range,
                  "this constant is single precision, and keeps only 7 of its digits; give it a kind");
}

static bool may_change(Type from, Type to)
{
    if (!type_is_numeric(from) || !type_is_numeric(to))
        return false;
    if (is_floating(from) != is_floating(to))
        return is_floating(from);
    return to.kind < from.kind || (from.category == TYPE_COMPLEX && to.category == TYPE_REAL);
}

/* An integer that does not fit is an error anyway. */
static bool keeps_value(const Expr *constant, Type to)
{
    Type from = constant->type;
    for (int64_t i = 0; is_floating(from) && i < expr_element_count(constant); i++) {
        Scalar element = constant->constant.elements[i];
        Quad parts[] = {real_part(from, element), from.category == TYPE_COMPLEX ? imaginary_part(from, element) : 0};
        if (to.category != TYPE_COMPLEX && parts[1] != 0)
            return false;
        for (int j = 0; j < COUNT_OF(parts); j++) {
            bool is_whole = parts[j] > INT64_MIN && parts[j] < INT64_MAX && parts[j] == (Quad)(int64_t)parts[j];
            if (is_floating(to)
                    ? real_part(intrinsic_type(TYPE_REAL, to.kind), real_scalar(to.kind, parts[j])) != parts[j]
                    : !is_whole)
                return false;
        }
    }
    return true;
}

static bool loses_only_blanks(const Expr *value, int64_t length)
{
    for (int64_t i = 0; is_constant(value) && i < expr_element_count(value); i++)
        for (int64_t j = length; j < value->type.length; j++)
            if (value->constant.elements[i].string[j] != ' ')
                return false;
    return is_constant(value);
}

void warn_of_assigned_value(Sema *sema, const SyntaxExpr *syntax, const Expr *value, Type type)
{
    if (!sema->diags || sema->scope->is_imported)
        return;
    warn_of_constant(sema, syntax, value, type);
    if (sema->options->standard && mixes_integer_and_logical(value->type, type))
        reject_extension(sema, syntax->range, "assignment between integers and logicals");
    if (diag_wants(sema->diags, WARN_CONVERSION) && may_change(value->type, type) &&
        !(is_constant(value) && keeps_value(value, type)))
        diag_warn(sema->diags, WARN_CONVERSION, syntax->range, "converting %s to %s %s the value",
                  spell_type(sema, value), type_spelling(sema->arena, type),
                  is_constant(value) ? "changes" : "may change");
    if (has_constant_length(type) && value->type.category == TYPE_CHARACTER && known_length(value) > type.length &&
        !loses_only_blanks(value, type.length))
        diag_warn(sema->diags, WARN_CHARACTER_TRUNCATION, syntax->range,
                  "this string of %" PRId64 " characters is cut to %" PRId64, known_length(value), type.length);
}

void warn_of_operands(Sema *sema, const SyntaxExpr *operation, const Expr *left, const Expr *right)
{
    Operator op = operation->operation.op;
    if (!sema->diags || !type_is_numeric(left->type) || !type_is_numeric(right->type))
        return;
    const SyntaxExpr *second = operation->operation.right;
    if (op <= OPERATOR_POWER && second->kind == SYNTAX_UNARY && second->operation.op != OPERATOR_DEFINED)
        reject_extension(sema, second->range, "a sign straight after an operator");
    Type type = common_type(left->type, right->type);
    int64_t exponent;
    warn_of_constant(sema, operation->operation.left, left, type);
    if (op != OPERATOR_POWER || (expr_integer_value(right, &exponent) && exponent >= -1 && exponent <= 1))
        warn_of_constant(sema, operation->operation.right, right, type);
    if ((op == OPERATOR_EQ || op == OPERATOR_NE) && is_floating(type))
        diag_warn(sema->diags, WARN_COMPARE_REALS, operation->range, "%s values are compared exactly",
                  type.category == TYPE_REAL ? "real" : "complex");
}
