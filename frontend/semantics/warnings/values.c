/* Values that lose something on the way: digits, a fraction, an imaginary part, or the end of a string. */
#include "frontend/semantics/warnings/warnings.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { SINGLE_KIND = 4 };

static bool is_floating(Type type)
{
    return type.category == TYPE_REAL || type.category == TYPE_COMPLEX;
}

/* Checking such an expression again has no effects. */
static bool has_no_references(const SyntaxExpr *syntax)
{
    if (syntax->kind == SYNTAX_PARENS)
        return has_no_references(syntax->items.items[0]);
    if (syntax->kind == SYNTAX_UNARY || syntax->kind == SYNTAX_BINARY)
        return syntax->operation.op != OPERATOR_DEFINED && has_no_references(syntax->operation.right) &&
               (!syntax->operation.left || has_no_references(syntax->operation.left));
    return syntax->kind == SYNTAX_INTEGER || syntax->kind == SYNTAX_NAME;
}

static void warn_of_division(Sema *sema, const SyntaxExpr *syntax)
{
    int64_t dividend, divisor;
    if (diag_wants(sema->diags, WARN_INTEGER_DIVISION) && has_no_references(syntax) &&
        expr_integer_value(check_expr(sema, syntax->operation.right), &divisor) && divisor > 1 &&
        expr_integer_value(check_expr(sema, syntax->operation.left), &dividend) && dividend % divisor)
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

/* Looks through the arithmetic that gives a value of this category. */
static void warn_of_terms(Sema *sema, const SyntaxExpr *syntax, TypeCategory category)
{
    enum { SINGLE_DIGITS = 9 }; /* that tell all single-precision numbers apart */
    const SyntaxExprList *items = syntax->kind == SYNTAX_PARENS ? &syntax->items
                                  : syntax->kind == SYNTAX_CONSTRUCTOR && !syntax->constructor.type
                                      ? &syntax->constructor.items
                                      : NULL;
    for (int i = 0; items && i < items->count; i++)
        warn_of_terms(sema, items->items[i], category);
    if ((syntax->kind == SYNTAX_UNARY || syntax->kind == SYNTAX_BINARY) && syntax->operation.op <= OPERATOR_POWER) {
        if (syntax->operation.left)
            warn_of_terms(sema, syntax->operation.left, category);
        if (syntax->operation.op != OPERATOR_POWER)
            warn_of_terms(sema, syntax->operation.right, category);
        if (syntax->operation.op == OPERATOR_DIVIDE && category == TYPE_INTEGER)
            warn_of_division(sema, syntax);
    }
    if (syntax->kind == SYNTAX_REAL && !syntax->literal.kind &&
        significant_digits(syntax->literal.text) > SINGLE_DIGITS)
        diag_warn(sema->diags, WARN_CONVERSION, syntax->range,
                  "this constant is single precision, and keeps only 7 of its digits; give it a kind");
}

/* For a value that is about to take this type. */
static void warn_of_constants(Sema *sema, const SyntaxExpr *syntax, const Expr *value, Type type)
{
    bool is_widened = is_floating(value->type) && value->type.kind == SINGLE_KIND && type.kind > SINGLE_KIND;
    if (is_floating(type) && (is_widened || value->type.category == TYPE_INTEGER))
        warn_of_terms(sema, syntax, value->type.category);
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

void warn_of_truncation(Sema *sema, SourceRange range, const Expr *value, Type type)
{
    if (sema->diags && has_constant_length(type) && value->type.category == TYPE_CHARACTER &&
        known_length(value) > type.length && !loses_only_blanks(value, type.length))
        diag_warn(sema->diags, WARN_CHARACTER_TRUNCATION, range,
                  "this string of %" PRId64 " characters is cut to %" PRId64, known_length(value), type.length);
}

void warn_of_assigned_value(Sema *sema, const SyntaxExpr *syntax, const Expr *value, Type type)
{
    if (!sema->diags || sema->scope->is_imported)
        return;
    warn_of_constants(sema, syntax, value, type);
    if (sema->options->standard && mixes_integer_and_logical(value->type, type))
        reject_extension(sema, syntax->range, "assignment between integers and logicals");
    if (diag_wants(sema->diags, WARN_CONVERSION) && may_change(value->type, type) &&
        !(is_constant(value) && keeps_value(value, type)))
        diag_warn(sema->diags, WARN_CONVERSION, syntax->range, "converting %s to %s %s the value",
                  spell_type(sema, value), type_spelling(sema->arena, type),
                  is_constant(value) ? "changes" : "may change");
    warn_of_truncation(sema, syntax->range, value, type);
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
    warn_of_constants(sema, operation->operation.left, left, type);
    if (op != OPERATOR_POWER || (expr_integer_value(right, &exponent) && exponent >= -1 && exponent <= 1))
        warn_of_constants(sema, operation->operation.right, right, type);
    if ((op == OPERATOR_EQ || op == OPERATOR_NE) && is_floating(type))
        diag_warn(sema->diags, WARN_COMPARE_REALS, operation->range, "%s values are compared exactly",
                  type.category == TYPE_REAL ? "real" : "complex");
}

/* Without KIND=, CMPLX gives default precision whatever it is given. */
void warn_of_conversion_call(Sema *sema, const SyntaxExpr *syntax, const ActualList *actuals, const Expr *result)
{
    const char *name = syntax->apply.base->name;
    bool is_cmplx = !strcmp(name, "cmplx");
    if (!sema->diags || result->kind == EXPR_CALL || !is_floating(result->type) || !actuals->count ||
        !(is_cmplx || !strcmp(name, "real") || !strcmp(name, "dble")) ||
        syntax->apply.arguments.items[0]->kind == SYNTAX_KEYWORD)
        return;
    const Expr *first = actuals->items[0].value;
    const char *last_keyword = VECTOR_LAST(actuals).keyword;
    warn_of_constants(sema, syntax->apply.arguments.items[0], first, result->type);
    if (is_cmplx && actuals->count < 3 && !(last_keyword && !strcmp(last_keyword, "kind")) &&
        is_floating(first->type) && first->type.kind > result->type.kind &&
        !(is_constant(first) && keeps_value(first, result->type)))
        diag_warn(sema->diags, WARN_CONVERSION, syntax->range, "without KIND=, CMPLX rounds %s to default precision",
                  spell_type(sema, first));
}
