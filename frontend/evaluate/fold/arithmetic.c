/* Operators and conversions on single values. */
#include "frontend/evaluate/fold/fold.h"

#include <complex.h>
#include <float.h>
#include <math.h>
#include <string.h>

int64_t largest_integer(int kind)
{
    return INT64_MAX >> (64 - 8 * kind);
}

double largest_real(int kind)
{
    return kind == 4 ? FLT_MAX : DBL_MAX;
}

int64_t wrap_integer(uint64_t bits, int kind)
{
    int unused = 64 - 8 * kind;
    return (int64_t)(bits << unused) >> unused;
}

Scalar checked_integer(__int128 value, int kind, Fault *fault)
{
    int64_t wrapped = wrap_integer((uint64_t)value, kind);
    if (wrapped != value)
        *fault = FAULT_OVERFLOW;
    return (Scalar){.integer = wrapped};
}

Scalar real_to_integer(double whole, int kind, Fault *fault)
{
    return checked_integer(fabs(whole) < 0x1p64 ? (__int128)whole : (__int128)1 << 64, kind, fault);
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
    if (type.category == TYPE_COMPLEX)
        return isfinite(creal(value.complex_value)) && isfinite(cimag(value.complex_value));
    return type.category != TYPE_REAL || isfinite(value.real);
}

static Scalar integer_power(int64_t base, int64_t exponent, int kind, Fault *fault)
{
    if (base == 0 && exponent < 0)
        *fault = FAULT_DIVISION_BY_ZERO;
    if (base >= -1 && base <= 1 && exponent != 0)
        return (Scalar){.integer = exponent % 2 ? base : base * base};
    Scalar result = {.integer = exponent >= 0};
    for (; exponent > 0 && !*fault; exponent--)
        result = checked_integer((__int128)result.integer * base, kind, fault);
    return result;
}

static Scalar operate_on_integers(Operator op, int kind, __int128 left, __int128 right, Fault *fault)
{
    switch (op) {
    case OPERATOR_ADD:
        return checked_integer(left + right, kind, fault);
    case OPERATOR_SUBTRACT:
        return checked_integer(left - right, kind, fault);
    case OPERATOR_MULTIPLY:
        return checked_integer(left * right, kind, fault);
    case OPERATOR_DIVIDE:
        if (right == 0)
            *fault = FAULT_DIVISION_BY_ZERO;
        return checked_integer(right ? left / right : 0, kind, fault);
    default:
        return integer_power((int64_t)left, (int64_t)right, kind, fault);
    }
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
    return type.category == TYPE_COMPLEX ? value.complex_value == 0 : value.real == 0;
}

Scalar scalar_operate(Operator op, Type type, Scalar left, Scalar right, Fault *fault)
{
    if (type.category == TYPE_INTEGER)
        return operate_on_integers(op, type.kind, left.integer, right.integer, fault);
    if (type.category == TYPE_LOGICAL)
        return (Scalar){.integer = operate_on_logicals(op, left.integer, right.integer)};
    if (op == OPERATOR_DIVIDE && is_zero(type, right))
        *fault = FAULT_DIVISION_BY_ZERO;
    Scalar result = {0};
    if (type.category == TYPE_REAL)
        result.real = operate_on_reals(op, left.real, right.real);
    else
        result.complex_value = operate_on_complex(op, type.kind, left.complex_value, right.complex_value);
    return scalar_rounded(type, result);
}

/* By repeated squaring, which is exact for small whole parts where a logarithm is not. */
static long double complex complex_power(long double complex base, int64_t exponent)
{
    long double complex result = 1;
    long double complex square = exponent < 0 ? 1 / base : base;
    bool is_first = true;
    for (uint64_t rest = exponent < 0 ? 0 - (uint64_t)exponent : (uint64_t)exponent; rest; rest >>= 1) {
        if (rest & 1) {
            result = is_first ? square : result * square;
            is_first = false;
        }
        square *= square;
    }
    return result;
}

/* In extended precision, so that `10d0**(-300)` is `1d-300`. */
static Scalar floating_power(Type type, Scalar base, int64_t exponent, Fault *fault)
{
    if (exponent < 0 && is_zero(type, base))
        *fault = FAULT_DIVISION_BY_ZERO;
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

bool scalar_compare(Operator op, Type left_type, Scalar left, Type right_type, Scalar right)
{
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

static Scalar negate(Type type, Scalar value, Fault *fault)
{
    if (type.category == TYPE_INTEGER)
        return checked_integer(-(__int128)value.integer, type.kind, fault);
    if (type.category == TYPE_LOGICAL)
        return (Scalar){.integer = !value.integer};
    return type.category == TYPE_REAL ? (Scalar){.real = -value.real} : (Scalar){.complex_value = -value.complex_value};
}

Scalar fold_operation_element(Element *element)
{
    Operator op = element->node->operation.op;
    Type type = element->node->type;
    Scalar left = element->values[0];
    Scalar right = element->values[1];
    if (!element->operands[0])
        return negate(type, right, &element->fault);
    if (op == OPERATOR_CONCAT)
        return concatenate(element);
    if (op >= OPERATOR_EQ && op <= OPERATOR_GE)
        return (Scalar){.integer =
                            scalar_compare(op, element->operands[0]->type, left, element->operands[1]->type, right)};
    if (type.category != element->operands[1]->type.category)
        return floating_power(type, left, right.integer, &element->fault);
    return scalar_operate(op, type, left, right, &element->fault);
}

Scalar fold_conversion_element(Element *element)
{
    Type from = element->operands[0]->type;
    Type to = element->node->type;
    Scalar value = element->values[0];
    if (to.category == TYPE_CHARACTER)
        return resize_string(element->arena, value, from.length, to.length);
    if (from.category == to.category)
        return to.category == TYPE_INTEGER ? checked_integer(value.integer, to.kind, &element->fault) : value;
    double real = from.category == TYPE_COMPLEX ? creal(value.complex_value) : value.real;
    if (from.category == TYPE_INTEGER)
        real = to.kind == 4 ? (float)value.integer : (double)value.integer;
    if (to.category == TYPE_INTEGER)
        return real_to_integer(trunc(real), to.kind, &element->fault);
    return to.category == TYPE_REAL ? (Scalar){.real = real} : (Scalar){.complex_value = real};
}
