/* Literal constants. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/semantics/expressions/expressions.h"
#include "frontend/semantics/warnings/warnings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Zero after an error. */
static int literal_kind(Sema *sema, const SyntaxExpr *syntax, TypeCategory category)
{
    const SyntaxExpr *suffix = syntax->literal.kind;
    int64_t kind = 0;
    if (!suffix)
        return default_type(sema, category).kind;
    if (!check_integer_constant(sema, suffix, "a kind", &kind) || !check_kind(sema, category, kind, suffix->range))
        return 0;
    return promoted_kind(sema->options, category, (int)kind);
}

static char *literal_text(Sema *sema, const SyntaxExpr *syntax)
{
    return arena_string(sema->arena, syntax->literal.text, syntax->literal.length);
}

static Expr *check_integer(Sema *sema, const SyntaxExpr *syntax, bool is_negative, SourceRange range)
{
    int kind = literal_kind(sema, syntax, TYPE_INTEGER);
    if (!kind)
        return invalid_expr(sema, range);
    const char *digits = literal_text(sema, syntax);
    Unsigned128 magnitude = 0, limit = (Unsigned128)largest_integer(kind) + is_negative;
    for (const char *digit = digits; *digit; digit++)
        if (__builtin_mul_overflow(magnitude, 10U, &magnitude) ||
            __builtin_add_overflow(magnitude, (unsigned)(*digit - '0'), &magnitude) ||
            (magnitude > limit && !sema->options->ignores_ranges))
            return expr_error(sema, range, "%s is too large for integer(%d)", digits, kind);
    Unsigned128 bits = is_negative ? 0 - magnitude : magnitude;
    Expr *literal = make_integer(sema, wrap_integer(bits, kind), kind, range);
    if (magnitude > limit)
        literal->constant.unwrapped = make_integer(sema, (Int128)bits, WIDEST_KIND, range);
    return literal;
}

Expr *check_negative_integer(Sema *sema, const SyntaxExpr *digits, SourceRange range)
{
    return check_integer(sema, digits, true, range);
}

static Scalar read_real(const char *text, int kind)
{
    if (kind > 8)
        return (Scalar){.wide_real = kind == EXTENDED_KIND ? strtold(text, NULL) : strtof128(text, NULL)};
    return (Scalar){.real = kind == 4 ? strtof(text, NULL) : strtod(text, NULL)};
}

/* The exponent letter Q is an extension. */
static Expr *check_real(Sema *sema, const SyntaxExpr *syntax)
{
    char *text = literal_text(sema, syntax);
    char *letter = strpbrk(text, "dq");
    if (letter && syntax->literal.kind)
        return expr_error(sema, syntax->range, "a constant with the exponent letter '%c' cannot have a kind", *letter);
    int kind = !letter          ? literal_kind(sema, syntax, TYPE_REAL)
               : *letter == 'd' ? sema->double_precision_kind
                                : WIDEST_KIND;
    if (!kind)
        return invalid_expr(sema, syntax->range);
    if (letter)
        *letter = 'e';
    Type type = intrinsic_type(TYPE_REAL, kind);
    Scalar value = read_real(text, kind);
    if (!scalar_is_finite(type, value) && !sema->options->ignores_ranges)
        return expr_error(sema, syntax->range, "%s is too large for real(%d)", literal_text(sema, syntax), kind);
    return make_scalar(sema, type, value, syntax->range);
}

static Expr *check_boz(Sema *sema, const SyntaxExpr *syntax)
{
    const char *text = literal_text(sema, syntax);
    int base = 16;
    if (text[0] == 'b' || text[0] == 'o')
        base = text[0] == 'b' ? 2 : 8;
    Unsigned128 bits = 0; /* any beyond 128 are lost, as they would be in every type (F2018 16.3.3) */
    for (const char *digit = text + 1; *digit; digit++) {
        int value = isdigit((unsigned char)*digit) ? *digit - '0' : tolower((unsigned char)*digit) - 'a' + 10;
        bits = bits * (unsigned)base + (unsigned)value;
    }
    return make_scalar(sema, (Type){.category = TYPE_BOZ, .kind = WIDEST_KIND}, (Scalar){.integer = (Int128)bits},
                       syntax->range);
}

Expr *check_literal(Sema *sema, const SyntaxExpr *syntax)
{
    reject_extended_literal(sema, syntax);
    if (syntax->kind == SYNTAX_INTEGER)
        return check_integer(sema, syntax, false, syntax->range);
    if (syntax->kind == SYNTAX_REAL)
        return check_real(sema, syntax);
    if (syntax->kind == SYNTAX_HOLLERITH)
        return make_hollerith(sema, syntax->literal.text, (int64_t)syntax->literal.length, syntax->range);
    if (syntax->kind == SYNTAX_BOZ)
        return check_boz(sema, syntax);
    int kind = literal_kind(sema, syntax, syntax->kind == SYNTAX_STRING ? TYPE_CHARACTER : TYPE_LOGICAL);
    if (!kind)
        return invalid_expr(sema, syntax->range);
    if (syntax->kind == SYNTAX_STRING)
        return make_string(sema, syntax->literal.text, (int64_t)syntax->literal.length, syntax->range);
    Scalar truth = {.integer = syntax->literal.text[0] == 't'};
    return make_scalar(sema, intrinsic_type(TYPE_LOGICAL, kind), truth, syntax->range);
}

static Expr *check_complex_part(Sema *sema, const SyntaxExpr *syntax)
{
    Expr *part = check_expr(sema, syntax);
    bool is_number = part->type.category == TYPE_INTEGER || part->type.category == TYPE_REAL;
    if (is_invalid(part) || (is_number && is_constant(part) && part->rank == 0))
        return part;
    return expr_error(sema, part->range, "a part of a complex literal must be an integer or real constant; use CMPLX");
}

Expr *check_complex_literal(Sema *sema, const SyntaxExpr *syntax)
{
    Expr *real = check_complex_part(sema, syntax->items.items[0]);
    Expr *imaginary = is_invalid(real) ? real : check_complex_part(sema, syntax->items.items[1]);
    if (is_invalid(imaginary))
        return imaginary;
    Type type = common_type(real->type, imaginary->type);
    if (type.category == TYPE_INTEGER)
        type = default_type(sema, TYPE_REAL);
    Scalar value =
        complex_scalar(sema->arena, type.kind, real_part(type, *make_conversion(sema, real, type)->constant.elements),
                       real_part(type, *make_conversion(sema, imaginary, type)->constant.elements));
    return make_scalar(sema, intrinsic_type(TYPE_COMPLEX, type.kind), value, syntax->range);
}
