/* Operators and conversions on single values. */
#include "frontend/evaluate/fold/fold.h"

#include <complex.h>
#include <math.h>
#include <string.h>

Int128 wrap_integer(Unsigned128 bits, int kind)
{
    int unused = 8 * (WIDEST_KIND - kind);
    return (Int128)(bits << unused) >> unused;
}

Scalar checked_integer(Int128 value, int kind, Fault *fault)
{
    Int128 wrapped = wrap_integer((Unsigned128)value, kind);
    if (wrapped != value)
        *fault = FAULT_OVERFLOW;
    return (Scalar){.integer = wrapped};
}

Scalar real_to_integer(Quad whole, int kind, Fault *fault)
{
    if (whole >= -0x1p127 && whole < 0x1p127)
        return checked_integer((Int128)whole, kind, fault);
    *fault = FAULT_OVERFLOW;
    return (Scalar){.integer = 0};
}

Scalar scalar_rounded(Type type, Scalar value)
{
    if (type.category == TYPE_REAL && type.kind == 4)
        value.real = (float)value.real;
    if (type.category == TYPE_COMPLEX && type.kind == 4)
        value.complex_value = (float complex)value.complex_value;
    return value;
}

bool scalar_is_finite(Type type, Scalar value)
{
    if (is_wide_floating(type))
        return __builtin_isfinite(real_part(type, value)) && __builtin_isfinite(imaginary_part(type, value));
    if (type.category == TYPE_COMPLEX)
        return isfinite(creal(value.complex_value)) && isfinite(cimag(value.complex_value));
    return type.category != TYPE_REAL || isfinite(value.real);
}

static Scalar operate_on_integers(Operator op, int kind, Int128 left, Int128 right, Fault *fault)
{
    Int128 result = 0;
    bool overflows = false;
    if (op == OPERATOR_ADD)
        overflows = __builtin_add_overflow(left, right, &result);
    else if (op == OPERATOR_SUBTRACT)
        overflows = __builtin_sub_overflow(left, right, &result);
    else if (op == OPERATOR_MULTIPLY || right == -1)
        overflows = __builtin_mul_overflow(left, right, &result);
    else if (right != 0)
        result = left / right;
    else
        *fault = FAULT_DIVISION_BY_ZERO;
    if (overflows)
        *fault = FAULT_OVERFLOW;
    return checked_integer(result, kind, fault);
}

static Scalar integer_power(Int128 base, Int128 exponent, int kind, Fault *fault)
{
    if (base == 0 && exponent < 0)
        *fault = FAULT_DIVISION_BY_ZERO;
    if (base >= -1 && base <= 1 && exponent != 0)
        return (Scalar){.integer = exponent % 2 ? base : base * base};
    Scalar result = {.integer = exponent >= 0};
    for (; exponent > 0 && !*fault; exponent--)
        result = operate_on_integers(OPERATOR_MULTIPLY, kind, result.integer, base, fault);
    return result;
}

/* For these four operations, rounding first to double and then to single precision does no harm. */
static double operate_on_reals(Operator op, double left, double right)
{
    switch (op) {
    case OPERATOR_ADD:
        return left + right;
    case OPERATOR_SUBTRACT:
        return left - right;
    case OPERATOR_MULTIPLY:
        return left * right;
    case OPERATOR_DIVIDE:
        return left / right;
    default:
        return (double)powl(left, right);
    }
}

static double complex operate_on_complex(Operator op, int kind, double complex left, double complex right)
{
    switch (op) {
    case OPERATOR_ADD:
        return left + right;
    case OPERATOR_SUBTRACT:
        return left - right;
    case OPERATOR_MULTIPLY:
        return kind == 4 ? (float complex)left * (float complex)right : left * right;
    case OPERATOR_DIVIDE:
        return kind == 4 ? (float complex)left / (float complex)right : left / right;
    default:
        return (double complex)cpowl(left, right);
    }
}

static bool operate_on_logicals(Operator op, bool left, bool right)
{
    if (op == OPERATOR_AND || op == OPERATOR_OR)
        return op == OPERATOR_AND ? left && right : left || right;
    return (left == right) == (op == OPERATOR_EQV);
}

static bool is_zero(Type type, Scalar value)
{
    return scalar_compare(OPERATOR_EQ, type, value, type, (Scalar){.integer = 0});
}

Scalar scalar_conjugate(Arena *arena, Type type, Scalar value)
{
    return complex_scalar(arena, type.kind, real_part(type, value), -imaginary_part(type, value));
}

Scalar scalar_operate(Arena *arena, Operator op, Type type, Scalar left, Scalar right, Fault *fault)
{
    if (type.category == TYPE_INTEGER && op == OPERATOR_POWER)
        return integer_power(left.integer, right.integer, type.kind, fault);
    if (type.category == TYPE_INTEGER)
        return operate_on_integers(op, type.kind, left.integer, right.integer, fault);
    if (type.category == TYPE_LOGICAL)
        return (Scalar){.integer = operate_on_logicals(op, left.integer, right.integer)};
    if (op == OPERATOR_DIVIDE && is_zero(type, right))
        *fault = FAULT_DIVISION_BY_ZERO;
    if (is_wide_floating(type))
        return wide_operate(arena, op, type, left, right);
    Scalar result = {0};
    if (type.category == TYPE_REAL)
        result.real = operate_on_reals(op, left.real, right.real);
    else
        result.complex_value = operate_on_complex(op, type.kind, left.complex_value, right.complex_value);
    return scalar_rounded(type, result);
}

/* By repeated squaring, which is exact for small whole parts where a logarithm is not. */
static long double complex complex_power(long double complex base, Int128 exponent)
{
    long double complex result = 1;
    long double complex square = exponent < 0 ? 1 / base : base;
    bool is_first = true;
    for (Unsigned128 rest = exponent < 0 ? 0 - (Unsigned128)exponent : (Unsigned128)exponent; rest; rest >>= 1) {
        if (rest & 1) {
            result = is_first ? square : result * square;
            is_first = false;
        }
        square *= square;
    }
    return result;
}

/* In extended precision, so that `10d0**(-300)` is `1d-300`. */
static Scalar floating_power(Element *element)
{
    Type type = element->node->type;
    Scalar base = element->values[0];
    Int128 exponent = element->values[1].integer;
    if (exponent < 0 && is_zero(type, base))
        element->fault = FAULT_DIVISION_BY_ZERO;
    if (is_wide_floating(type))
        return fold_wide_function(element);
    if (type.category == TYPE_REAL)
        return scalar_rounded(type, (Scalar){.real = (double)powl(base.real, (long double)exponent)});
    return scalar_rounded(type, (Scalar){.complex_value = (double complex)complex_power(base.complex_value, exponent)});
}

/* The shorter is taken as padded with blanks. */
static int compare_strings(const char *left, int64_t left_length, const char *right, int64_t right_length)
{
    for (int64_t i = 0; i < left_length || i < right_length; i++) {
        int difference =
            (i < left_length ? (unsigned char)left[i] : ' ') - (i < right_length ? (unsigned char)right[i] : ' ');
        if (difference)
            return difference;
    }
    return 0;
}

static bool compare_reals(Operator op, double left, double right)
{
    switch (op) {
    case OPERATOR_EQ:
        return left == right;
    case OPERATOR_NE:
        return left != right;
    case OPERATOR_LT:
        return left < right;
    case OPERATOR_LE:
        return left <= right;
    case OPERATOR_GT:
        return left > right;
    default:
        return left >= right;
    }
}

static bool compare_wide(Operator op, Type type, Scalar left, Scalar right)
{
    Quad first = real_part(type, left), second = real_part(type, right);
    if (first == second && imaginary_part(type, left) == imaginary_part(type, right))
        return compare_reals(op, 0, 0);
    return compare_reals(op, first < second ? -1 : first > second ? 1 : NAN, 0);
}

bool scalar_compare(Operator op, Type left_type, Scalar left, Type right_type, Scalar right)
{
    if (is_wide_floating(left_type))
        return compare_wide(op, left_type, left, right);
    switch (left_type.category) {
    case TYPE_REAL:
        return compare_reals(op, left.real, right.real);
    case TYPE_COMPLEX:
        return (left.complex_value == right.complex_value) == (op == OPERATOR_EQ);
    case TYPE_CHARACTER:
        return compare_reals(op, compare_strings(left.string, left_type.length, right.string, right_type.length), 0);
    default:
        return compare_reals(op, (left.integer > right.integer) - (left.integer < right.integer), 0);
    }
}

Scalar resize_string(Arena *arena, Scalar string, int64_t from, int64_t to)
{
    if (to <= from)
        return string;
    char *text = arena_alloc(arena, (size_t)to);
    memset(mempcpy(text, string.string, (size_t)from), ' ', (size_t)(to - from));
    return (Scalar){.string = text};
}

static Scalar concatenate(const Element *element)
{
    char *text = arena_alloc(element->arena, (size_t)element->node->type.length);
    char *end = text;
    for (int i = 0; i < 2; i++)
        end = mempcpy(end, element->values[i].string, (size_t)element->operands[i]->type.length);
    return (Scalar){.string = text};
}

static Scalar negate(Element *element, Type type, Scalar value)
{
    switch (type.category) {
    case TYPE_INTEGER:
        return operate_on_integers(OPERATOR_SUBTRACT, type.kind, 0, value.integer, &element->fault);
    case TYPE_LOGICAL:
        return (Scalar){.integer = !value.integer};
    case TYPE_REAL:
        return is_wide_floating(type) ? (Scalar){.wide_real = -value.wide_real} : (Scalar){.real = -value.real};
    default:
        return complex_scalar(element->arena, type.kind, -real_part(type, value), -imaginary_part(type, value));
    }
}

Scalar fold_operation_element(Element *element)
{
    Operator op = element->node->operation.op;
    Type type = element->node->type;
    Scalar left = element->values[0];
    Scalar right = element->values[1];
    if (!element->operands[0])
        return negate(element, type, right);
    if (op == OPERATOR_CONCAT)
        return concatenate(element);
    if (op >= OPERATOR_EQ && op <= OPERATOR_GE)
        return (Scalar){.integer =
                            scalar_compare(op, element->operands[0]->type, left, element->operands[1]->type, right)};
    if (type.category != element->operands[1]->type.category)
        return floating_power(element);
    if (op == OPERATOR_POWER && is_wide_floating(type))
        return fold_wide_function(element);
    return scalar_operate(element->arena, op, type, left, right, &element->fault);
}

/* Directly, since an integer of kind 16 may be rounded on its way to the widest real too. */
static Scalar integer_to_real(Int128 value, int kind)
{
    if (kind > 8)
        return (Scalar){.wide_real = kind == EXTENDED_KIND ? (long double)value : (Quad)value};
    return (Scalar){.real = kind == 4 ? (float)value : (double)value};
}

Scalar fold_conversion_element(Element *element)
{
    Type from = element->operands[0]->type;
    Type to = element->node->type;
    Scalar value = element->values[0];
    if (to.category == TYPE_CHARACTER)
        return resize_string(element->arena, value, from.length, to.length);
    if (from.category == TYPE_LOGICAL || to.category == TYPE_LOGICAL)
        return (Scalar){.integer = value.integer != 0};
    if (from.category == TYPE_INTEGER && to.category == TYPE_INTEGER)
        return checked_integer(value.integer, to.kind, &element->fault);
    if (from.category == TYPE_INTEGER) {
        from = intrinsic_type(TYPE_REAL, to.kind);
        value = integer_to_real(value.integer, to.kind);
    }
    if (from.category == to.category && !is_wide_floating(from) && !is_wide_floating(to))
        return value;
    if (to.category == TYPE_INTEGER)
        return real_to_integer(truncf128(real_part(from, value)), to.kind, &element->fault);
    if (to.category == TYPE_REAL)
        return real_scalar(to.kind, real_part(from, value));
    return complex_scalar(element->arena, to.kind, real_part(from, value), imaginary_part(from, value));
}
