/* Folding for reals of kinds 10 and 16. The four operations take the steps that compiled code takes. Powers and
 * mathematical functions come from MPFR and MPC, which round correctly. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/tree/intrinsic.h"

#include <math.h>
#include <mpc.h>

/* MPFR's header names the type of these as only GCC does. */
int mpfr_set_float128(mpfr_ptr, Quad, mpfr_rnd_t);
Quad mpfr_get_float128(mpfr_srcptr, mpfr_rnd_t);

/* ---- The four operations */

static Quad operate(Operator op, int kind, Quad left, Quad right)
{
    long double first = (long double)left, second = (long double)right;
    bool is_extended = kind == EXTENDED_KIND;
    switch (op) {
    case OPERATOR_ADD:
        return is_extended ? first + second : left + right;
    case OPERATOR_SUBTRACT:
        return is_extended ? first - second : left - right;
    case OPERATOR_MULTIPLY:
        return is_extended ? first * second : left * right;
    default:
        return is_extended ? first / second : left / right;
    }
}

static Quad add_product(int kind, Quad term, Quad left, Quad right)
{
    return operate(OPERATOR_ADD, kind, term, operate(OPERATOR_MULTIPLY, kind, left, right));
}

/* (a + bi) / (c + di), by Smith's method. */
static Scalar complex_quotient(Arena *arena, int kind, Quad a, Quad b, Quad c, Quad d)
{
    if (__builtin_fabsf128(c) < __builtin_fabsf128(d))
        return complex_quotient(arena, kind, b, -a, d, -c);
    Quad ratio = operate(OPERATOR_DIVIDE, kind, d, c), denominator = add_product(kind, c, d, ratio);
    return complex_scalar(arena, kind, operate(OPERATOR_DIVIDE, kind, add_product(kind, a, b, ratio), denominator),
                          operate(OPERATOR_DIVIDE, kind, add_product(kind, b, -a, ratio), denominator));
}

Scalar wide_operate(Arena *arena, Operator op, Type type, Scalar left, Scalar right)
{
    int kind = type.kind;
    Quad a = real_part(type, left), b = imaginary_part(type, left);
    Quad c = real_part(type, right), d = imaginary_part(type, right);
    if (type.category == TYPE_REAL)
        return real_scalar(kind, operate(op, kind, a, c));
    if (op == OPERATOR_DIVIDE)
        return complex_quotient(arena, kind, a, b, c, d);
    if (op != OPERATOR_MULTIPLY)
        return complex_scalar(arena, kind, operate(op, kind, a, c), operate(op, kind, b, d));
    return complex_scalar(arena, kind, add_product(kind, operate(op, kind, a, c), -b, d),
                          add_product(kind, operate(op, kind, a, d), b, c));
}

/* ---- Functions that MPFR has in another form */

enum { EXACT_BITS = 128, WORKING_BITS = 256, DEGREES_IN_A_TURN = 360 };

static int wide_sine_of_degrees(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    return mpfr_sinu(result, x, DEGREES_IN_A_TURN, rounding);
}

static int wide_cosine_of_degrees(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    return mpfr_cosu(result, x, DEGREES_IN_A_TURN, rounding);
}

static int wide_tangent_of_degrees(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    return mpfr_tanu(result, x, DEGREES_IN_A_TURN, rounding);
}

static int wide_log_gamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    int sign = 0;
    return mpfr_lgamma(result, &sign, x, rounding);
}

/* For a large x the two factors leave even MPFR's range, and the asymptotic series takes over. */
static int wide_scaled_erfc(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    enum { SERIES_START = 1000, SERIES_TERMS = 10 };
    MPFR_DECL_INIT(square, WORKING_BITS);
    MPFR_DECL_INIT(factor, WORKING_BITS);
    mpfr_sqr(square, x, rounding);
    if (mpfr_cmp_si(x, SERIES_START) < 0) {
        mpfr_exp(square, square, rounding);
        mpfr_erfc(factor, x, rounding);
        return mpfr_mul(result, square, factor, rounding);
    }
    MPFR_DECL_INIT(sum, WORKING_BITS);
    mpfr_set_si(sum, 1, rounding);
    for (int term = SERIES_TERMS; term > 0; term--) {
        mpfr_mul_d(sum, sum, term - 0.5, rounding);
        mpfr_div(sum, sum, square, rounding);
        mpfr_si_sub(sum, 1, sum, rounding);
    }
    mpfr_const_pi(factor, rounding);
    mpfr_sqrt(factor, factor, rounding);
    mpfr_mul(factor, factor, x, rounding);
    return mpfr_div(result, sum, factor, rounding);
}

/* ---- Powers and functions */

typedef struct {
    int (*of_real)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    int (*of_complex)(mpc_ptr, mpc_srcptr, mpc_rnd_t);
} Function;

#define FOLDING_NEVER NULL, NULL
#define FOLDING_BY_ELEMENT(folder) FOLDING_NEVER
#define FOLDING_FROM_CONSTANTS(folder) FOLDING_NEVER
#define FOLDING_FROM_ANY(folder) FOLDING_NEVER
#define FOLDING_REAL_MATHS(real, wide_real) wide_real, NULL
#define FOLDING_MATHS(real, complex, wide_real, wide_complex) wide_real, wide_complex

static const Function functions[] = {
#define INTRINSIC(id, name, class, result, folding, ...) {FOLDING_##folding},
#include "frontend/tree/intrinsics.def"
#undef INTRINSIC
};

static void set_exactly(mpc_ptr number, Type type, Scalar value)
{
    mpc_set_si(number, 0, MPC_RNDNN);
    mpfr_ptr real = mpc_realref(number);
    if (type.category == TYPE_INTEGER) {
        mpfr_set_si_2exp(real, (long)(value.integer >> 64), 64, MPFR_RNDN);
        mpfr_add_ui(real, real, (unsigned long)value.integer, MPFR_RNDN);
        return;
    }
    mpfr_set_float128(real, real_part(type, value), MPFR_RNDN);
    mpfr_set_float128(mpc_imagref(number), imaginary_part(type, value), MPFR_RNDN);
}

static void compute_real(const Expr *node, mpfr_ptr result, mpfr_srcptr first, mpfr_srcptr second)
{
    switch (node->kind == EXPR_INTRINSIC ? node->intrinsic.row->id : NUMBER_OF_INTRINSICS) {
    case NUMBER_OF_INTRINSICS:
        mpfr_pow(result, first, second, MPFR_RNDN);
        break;
    case INTRINSIC_ATAN2:
        mpfr_atan2(result, first, second, MPFR_RNDN);
        break;
    case INTRINSIC_HYPOT:
        mpfr_hypot(result, first, second, MPFR_RNDN);
        break;
    case INTRINSIC_BESSEL_JN:
        mpfr_jn(result, mpfr_get_si(first, MPFR_RNDN), second, MPFR_RNDN);
        break;
    case INTRINSIC_BESSEL_YN:
        mpfr_yn(result, mpfr_get_si(first, MPFR_RNDN), second, MPFR_RNDN);
        break;
    default:
        functions[node->intrinsic.row->id].of_real(result, first, MPFR_RNDN);
    }
}

/* Beyond the limit no kind can tell two results apart, and MPC would work to millions of bits to round them. */
static void limit_growth(IntrinsicId id, mpc_ptr operand)
{
    enum { LIMIT = 6000 };
    mpfr_ptr growing = id == INTRINSIC_TAN ? mpc_imagref(operand) : mpc_realref(operand);
    if ((id == INTRINSIC_TAN || id == INTRINSIC_TANH) && mpfr_cmpabs_ui(growing, LIMIT) > 0)
        mpfr_set_si(growing, mpfr_signbit(growing) ? -LIMIT : LIMIT, MPFR_RNDN);
}

static void compute_complex(const Expr *node, mpc_ptr result, mpc_ptr first, mpc_srcptr second)
{
    if (node->type.category == TYPE_REAL) {
        mpc_abs(mpc_realref(result), first, MPFR_RNDN);
    } else if (node->kind == EXPR_INTRINSIC) {
        limit_growth(node->intrinsic.row->id, first);
        functions[node->intrinsic.row->id].of_complex(result, first, MPC_RNDNN);
    } else {
        mpc_pow(result, first, second, MPC_RNDNN);
    }
}

Scalar fold_wide_function(Element *element)
{
    const Expr *node = element->node;
    mpc_t operands[2], result;
    mpc_init2(result, real_model(node->type.kind)->digits);
    mpc_set_si(result, 0, MPC_RNDNN);
    for (int i = 0; i < 2; i++) {
        mpc_init2(operands[i], EXACT_BITS);
        if (i < element->count)
            set_exactly(operands[i], element->operands[i]->type, element->values[i]);
    }
    if (element->operands[0]->type.category != TYPE_COMPLEX)
        compute_real(node, mpc_realref(result), mpc_realref(operands[0]), mpc_realref(operands[1]));
    else
        compute_complex(node, result, operands[0], operands[1]);
    Quad real = mpfr_get_float128(mpc_realref(result), MPFR_RNDN);
    Quad imaginary = mpfr_get_float128(mpc_imagref(result), MPFR_RNDN);
    mpc_clear(operands[0]);
    mpc_clear(operands[1]);
    mpc_clear(result);
    mpfr_free_cache();
    return node->type.category == TYPE_REAL ? real_scalar(node->type.kind, real)
                                            : complex_scalar(element->arena, node->type.kind, real, imaginary);
}
