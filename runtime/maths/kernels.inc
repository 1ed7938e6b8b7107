/* The algorithms, written once for a double and for a vector of them. Only the fused operations that stand here are
 * fused, so both round alike. Each looks up a nearby point and adds a short Taylor series, keeping the leading terms as
 * pairs of doubles. NAME_fits says which arguments NAME_of can take; NAMEf_of need only be good enough for a float.
 *
 * The includer defines KERNEL, Real, Bits, Mask, Pair and Row, and fused, square_root, bits_of, real_of, choose,
 * is_below, is_equal, pair_at and row_at. */
#include "runtime/maths/tables.h"

#define SPREAD(x) ((x) - (Real){0})
#define FUSED(a, b, c) fused(SPREAD(a), SPREAD(b), SPREAD(c))

/* Added to a small number, this leaves it rounded to an integer in the low bits. */
static const double ROUNDER = 0x1.8p52;
static const double LN2 = 0x1.62e42fefa38p-1, LN2_REST = 0x1.ef35793c7673p-45; /* the first has 42 bits */
static const double PI = 0x1.921fb54442d18p+1, PI_REST = 0x1.1a62633145c07p-53, PI_LAST = -0x1.f1976b7ed8fbcp-109;
static const double LOG10_E = 0x1.bcb7b1526e50ep-2, LOG10_E_REST = 0x1.95355baaafad3p-57;
static const uint64_t SIGN = (uint64_t)1 << 63;
enum { FRACTION_BITS = 52 };

/* ---- Bits, and arithmetic on pairs */

KERNEL Real magnitude(Real x)
{
    return real_of(bits_of(x) & ~SIGN);
}

KERNEL Real with_sign_of(Real x, Real size)
{
    return real_of(bits_of(size) ^ (bits_of(x) & SIGN));
}

/* On the bits, so that a NaN signals nothing. It is not smaller. */
KERNEL Mask is_smaller(Real x, double limit)
{
    return is_below(bits_of(magnitude(x)), bits_of(SPREAD(limit)));
}

KERNEL Mask is_zero(Real x)
{
    return is_equal(bits_of(magnitude(x)), (Bits){0});
}

KERNEL Real at_most(Real size, double limit)
{
    return choose(is_smaller(size, limit), size, SPREAD(limit));
}

KERNEL Pair exactly(Real x)
{
    return (Pair){x, SPREAD(0.0)};
}

KERNEL Pair ordered_sum(Real larger, Real smaller)
{
    Real sum = larger + smaller;
    return (Pair){sum, (larger - sum) + smaller};
}

KERNEL Pair exact_sum(Real a, Real b)
{
    Real sum = a + b, part = sum - a;
    return (Pair){sum, (a - (sum - part)) + (b - part)};
}

KERNEL Pair exact_product(Real a, Real b)
{
    return (Pair){a * b, fused(a, b, -(a * b))};
}

KERNEL Pair plus(Pair a, Real small)
{
    return (Pair){a.high, a.low + small};
}

KERNEL Pair tidied(Pair a)
{
    return ordered_sum(a.high, a.low);
}

KERNEL Real rounded(Pair a)
{
    return a.high + a.low;
}

KERNEL Pair quotient(Pair a, Pair b)
{
    Real inverse = 1.0 / b.high, high = a.high * inverse;
    return (Pair){high, fused(-high, b.low, fused(-high, b.high, a.high) + a.low) * inverse};
}

/* The coefficients start with the highest. */
KERNEL Real horner(Real x, const double *coefficients, int count)
{
    Real sum = SPREAD(coefficients[0]);
#pragma GCC unroll 16
    for (int i = 1; i < count; i++)
        sum = FUSED(sum, x, coefficients[i]);
    return sum;
}

#define POLYNOMIAL(x, ...) horner(x, (const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

/* ---- Exponentials */

/* exp(x) is scale * (1 + error) * exp(high + low). */
typedef struct {
    Real scale, error, high, steps;
} Exponent;

KERNEL Exponent split_exponent(Real x)
{
    Real shifted = FUSED(x, EXP_STEPS / (LN2 + LN2_REST), ROUNDER), steps = shifted - ROUNDER;
    Pair entry = pair_at(situ_exp_table, bits_of(shifted) % EXP_STEPS);
    Real scale = real_of(bits_of(entry.high) + (bits_of(shifted) / EXP_STEPS << FRACTION_BITS));
    return (Exponent){scale, entry.low, FUSED(steps, -LN2 / EXP_STEPS, x), steps};
}

KERNEL Real finish_exp(Exponent e, Real r)
{
    Real square = r * r;
    Real series = fused(square, FUSED(r, 1.0 / 120, 1.0 / 24), FUSED(r, 1.0 / 6, 0.5));
    return fused(e.scale, fused(square, series, r + e.error), e.scale);
}

KERNEL Mask exp_fits(Real x)
{
    return is_smaller(x, 700);
}

KERNEL Real exp_of(Real x)
{
    Exponent e = split_exponent(x);
    return finish_exp(e, FUSED(e.steps, -LN2_REST / EXP_STEPS, e.high));
}

/* Of a size, which is not negative. */
KERNEL Pair exp_minus_one(Real x)
{
    Exponent e = split_exponent(x);
    Pair r = exact_sum(e.high, e.steps * (-LN2_REST / EXP_STEPS));
    Real small = fused(r.low + e.error, r.high, r.low + e.error);
    Real rest = fused(r.high * r.high, POLYNOMIAL(r.high, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5), small);
    Pair start = ordered_sum(e.scale, SPREAD(-1.0)), step = exact_product(e.scale, r.high);
    return tidied(plus(ordered_sum(start.high, step.high), fused(e.scale, rest, start.low + step.low)));
}

KERNEL Pair plus_constant(Pair a, double constant)
{
    return plus(exact_sum(a.high, SPREAD(constant)), a.low);
}

KERNEL Real mean_of(Pair larger, Pair smaller)
{
    return 0.5 * rounded(plus(exact_sum(larger.high, smaller.high), larger.low + smaller.low));
}

#define sinh_fits exp_fits
#define cosh_fits exp_fits

KERNEL Real sinh_of(Real x)
{
    Pair excess = exp_minus_one(magnitude(x));
    return with_sign_of(x, mean_of(excess, quotient(excess, plus_constant(excess, 1))));
}

KERNEL Real cosh_of(Real x)
{
    Pair power = plus_constant(exp_minus_one(magnitude(x)), 1);
    return mean_of(power, quotient(exactly(SPREAD(1.0)), power));
}

KERNEL Mask tanh_fits(Real x)
{
    return is_smaller(x, __builtin_inf());
}

KERNEL Real tanh_of(Real x)
{
    Pair excess = exp_minus_one(2.0 * at_most(magnitude(x), 22));
    return with_sign_of(x, rounded(quotient(excess, plus_constant(excess, 2))));
}

/* exp(x) is high * (1 + low), to 32 bits and with no table. */
KERNEL Pair short_exp(Real x)
{
    Real shifted = FUSED(x, 1 / (LN2 + LN2_REST), ROUNDER), r = FUSED(shifted - ROUNDER, -(LN2 + LN2_REST), x);
    Real square = r * r, odd = POLYNOMIAL(square, 1.0 / 5040, 1.0 / 120, 1.0 / 6);
    Real even = POLYNOMIAL(square, 1.0 / 40320, 1.0 / 720, 1.0 / 24, 0.5);
    return (Pair){real_of((bits_of(shifted) << FRACTION_BITS) + bits_of(SPREAD(1.0))),
                  fused(square, fused(r, odd, even), r)};
}

KERNEL Real expf_of(Real x)
{
    Pair e = short_exp(x);
    return fused(e.high, e.low, e.high);
}

KERNEL Real tanhf_of(Real x)
{
    Pair e = short_exp(2.0 * at_most(magnitude(x), 22));
    Real excess = fused(e.high, e.low, e.high - 1.0);
    return with_sign_of(x, excess / (excess + 2.0));
}

/* ---- Logarithms and powers */

/* x is high * 2^low, where high is from `start`, given as bits, up to its double. */
KERNEL Pair split_binade(Real x, uint64_t start)
{
    enum { BIAS = 1024 };
    Bits exponent = (bits_of(x) - start + ((uint64_t)BIAS << FRACTION_BITS)) >> FRACTION_BITS;
    return (Pair){real_of(bits_of(x) - ((exponent - BIAS) << FRACTION_BITS)),
                  real_of(exponent | bits_of(SPREAD(0x1p52))) - (0x1p52 + BIAS)};
}

/* log(x) is `start` + log(1 + r). */
KERNEL Pair start_log(Real x, Real *r)
{
    Pair parts = split_binade(x, LOG_START);
    Row row = row_at(situ_log_table, ((bits_of(x) - LOG_START) >> (FRACTION_BITS - 7)) % LOG_STEPS);
    *r = FUSED(parts.high, row.second.high, -1.0);
    return plus(exact_sum(FUSED(parts.low, LN2, row.first.high), *r), FUSED(parts.low, LN2_REST, row.first.low));
}

KERNEL Mask log_fits(Real x)
{
    return is_below(bits_of(SPREAD(0x1p-1022)), bits_of(x)) & is_smaller(x, __builtin_inf());
}

KERNEL Pair log_pair(Real x)
{
    Real r;
    Pair sum = start_log(x, &r);
    Real square = r * r, odd = POLYNOMIAL(square, 1.0 / 7, 1.0 / 5, 1.0 / 3);
    Real even = POLYNOMIAL(square, -1.0 / 8, -1.0 / 6, -1.0 / 4, -0.5);
    return (Pair){sum.high, fused(square, fused(r, odd, even), sum.low)};
}

KERNEL Real log_of(Real x)
{
    return rounded(log_pair(x));
}

#define log10_fits log_fits

KERNEL Real log10_of(Real x)
{
    Pair log = log_pair(x);
    return FUSED(log.high, LOG10_E, FUSED(log.low, LOG10_E, log.high * LOG10_E_REST));
}

/* From the exponent of x alone, y*log(x) must be seen to suit exp. */
KERNEL Mask pow_fits(Real x, Real y)
{
    Real binades = magnitude(split_binade(x, LOG_START).low) + 0.55;
    return log_fits(x) & is_smaller(at_most(magnitude(y), 0x1p20) * binades, 1000);
}

/* Compiled code makes one exact operation of these powers where it sees the exponent. */
KERNEL Real unless_simple(Real power, Real x, Real y)
{
    if (!in_any_lane(is_equal(bits_of(y) << (64 - FRACTION_BITS), bits_of(SPREAD(0.0)))))
        return power;
    power = choose(is_equal(bits_of(y), bits_of(SPREAD(0.5))), square_root(x), power);
    Mask is_square = is_equal(bits_of(y), bits_of(SPREAD(2.0))), is_inverse = is_equal(bits_of(y), bits_of(SPREAD(-1.0)));
    return choose(is_square, x * choose(is_square, x, SPREAD(1.0)), choose(is_inverse, 1.0 / x, power));
}

KERNEL Real pow_of(Real x, Real y)
{
    Real r;
    Pair start = start_log(x, &r), second = exact_product(-0.5 * r, r);
    Real square = r * r, odd = POLYNOMIAL(square, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3);
    Real even = POLYNOMIAL(square, -1.0 / 10, -1.0 / 8, -1.0 / 6, -1.0 / 4);
    Pair log = plus(ordered_sum(start.high, second.high), fused(square * r, fused(r, even, odd), start.low + second.low));
    log = tidied(log);
    Pair product = exact_product(y, log.high);
    Exponent e = split_exponent(product.high);
    Real power = finish_exp(e, e.high + FUSED(e.steps, -LN2_REST / EXP_STEPS, fused(y, log.low, product.low)));
    return unless_simple(power, x, y);
}

/* Twice the inverse hyperbolic tangent of (z - 1)/(z + 1), for z between the square roots of 1/2 and 2. */
KERNEL Real logf_of(Real x)
{
    Pair parts = split_binade(x, 0x3fe6a09e667f3bcd);
    Real s = (parts.high - 1.0) / (parts.high + 1.0);
    Real series = POLYNOMIAL(s * s, 2.0 / 13, 2.0 / 11, 2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2);
    return FUSED(parts.low, LN2 + LN2_REST, s * series);
}

KERNEL Real log10f_of(Real x)
{
    return logf_of(x) * LOG10_E;
}

KERNEL Real powf_of(Real x, Real y)
{
    return unless_simple(expf_of(y * logf_of(x)), x, y);
}

/* ---- Circular functions */

KERNEL Mask sin_fits(Real x)
{
    return is_smaller(x, 0x1p22);
}

#define cos_fits sin_fits
#define tan_fits sin_fits

/* Of x plus so many right angles. */
KERNEL Pair sine_pair(Real x, uint64_t right_angles)
{
    const double step = 2.0 / SINE_STEPS;
    Real shifted = FUSED(x, 1 / (PI * step), ROUNDER), steps = shifted - ROUNDER;
    Pair excess = exact_product(steps, SPREAD(-PI_REST * step));
    Pair r = plus(exact_sum(FUSED(steps, -PI * step, x), excess.high), FUSED(steps, -PI_LAST * step, excess.low));
    Row row = row_at(situ_sine_table, (bits_of(shifted) + right_angles * (SINE_STEPS / 4)) % SINE_STEPS);
    Pair sine = row.first, cosine = row.second, rise = exact_product(cosine.high, r.high);
    Real square = r.high * r.high;
    Real curve = fused(sine.high, POLYNOMIAL(square, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -0.5),
                       rise.high * POLYNOMIAL(square, -1.0 / 5040, 1.0 / 120, -1.0 / 6));
    Real rest = fused(cosine.high, r.low, fused(cosine.low, r.high, sine.low + rise.low));
    return plus(ordered_sum(sine.high, rise.high), fused(square, curve, rest));
}

KERNEL Real sin_of(Real x)
{
    return with_sign_of(x, rounded(sine_pair(magnitude(x), 0)));
}

KERNEL Real cos_of(Real x)
{
    return rounded(sine_pair(x, 1));
}

KERNEL Real tan_of(Real x)
{
    return with_sign_of(x, rounded(quotient(sine_pair(magnitude(x), 0), tidied(sine_pair(magnitude(x), 1)))));
}

/* Of x - half_turns*pi, which is within a right angle; negated if the low bit of `shifted` is set. */
KERNEL Real short_sine(Real x, Real half_turns, Real shifted)
{
    Real r = FUSED(half_turns, -PI_REST, FUSED(half_turns, -PI, x)), square = r * r, fourth = square * square;
    Real odd = POLYNOMIAL(fourth, -1.0 / 1307674368000, -1.0 / 39916800, -1.0 / 5040, -1.0 / 6);
    Real even = POLYNOMIAL(fourth, 1.0 / 6227020800, 1.0 / 362880, 1.0 / 120, 1);
    return real_of(bits_of(r * fused(square, odd, even)) ^ (bits_of(shifted) << 63));
}

KERNEL Real sinf_of(Real x)
{
    Real shifted = FUSED(x, 1 / PI, ROUNDER);
    return short_sine(x, shifted - ROUNDER, shifted);
}

KERNEL Real cosf_of(Real x)
{
    Real shifted = FUSED(x, 1 / PI, 0.5) + ROUNDER;
    return short_sine(x, shifted - ROUNDER - 0.5, shifted);
}

KERNEL Pair choose_pair(Mask mask, Pair if_set, Pair otherwise)
{
    return (Pair){choose(mask, if_set.high, otherwise.high), choose(mask, if_set.low, otherwise.low)};
}

/* a + c*b */
KERNEL Pair plus_multiple(Pair a, Real c, Pair b)
{
    Pair product = exact_product(c, b.high);
    return plus(exact_sum(a.high, product.high), fused(c, b.low, a.low + product.low));
}

/* The angle of a point whose coordinates have these sizes, and whose abscissa has the sign of `side`. */
KERNEL Real angle_of(Pair rise, Pair run, Real side)
{
    Mask is_steep = is_below(bits_of(run.high), bits_of(rise.high)), is_left = is_below(bits_of(side), (Bits){0});
    Pair less = choose_pair(is_steep, run, rise), more = choose_pair(is_steep, rise, run);
    Real shifted = FUSED(less.high / more.high, (double)ATAN_STEPS, ROUNDER), slope = (shifted - ROUNDER) / ATAN_STEPS;
    Pair start = pair_at(situ_atan_table, bits_of(shifted) % (2 * ATAN_STEPS));
    Pair u = quotient(plus_multiple(less, -slope, more), plus_multiple(more, slope, less));
    Real square = u.high * u.high, series = POLYNOMIAL(square, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3);
    Pair angle = plus(ordered_sum(start.high, u.high), fused(square * u.high, series, start.low + u.low));
    Real half_turns = choose(is_steep, SPREAD(0.5), choose(is_left, SPREAD(1.0), SPREAD(0.0)));
    Real direction = choose(is_steep ^ is_left, SPREAD(-1.0), SPREAD(1.0));
    Pair sum = ordered_sum(half_turns * PI, direction * angle.high);
    return rounded(plus(sum, fused(direction, angle.low, half_turns * PI_REST)));
}

KERNEL Mask atan_fits(Real x)
{
    return is_smaller(x, 0x1p200) & (is_zero(x) | is_below(bits_of(SPREAD(0x1p-200)), bits_of(magnitude(x))));
}

KERNEL Mask atan2_fits(Real y, Real x)
{
    return atan_fits(y) & atan_fits(x) & is_below((Bits){0}, bits_of(magnitude(x)) | bits_of(magnitude(y)));
}

KERNEL Real atan2_of(Real y, Real x)
{
    return with_sign_of(y, angle_of(exactly(magnitude(y)), exactly(magnitude(x)), x));
}

KERNEL Real atan_of(Real x)
{
    return atan2_of(x, SPREAD(1.0));
}

KERNEL Mask asin_fits(Real x)
{
    return is_smaller(x, 1) & atan_fits(x);
}

#define acos_fits asin_fits

/* The square root of 1 - x*x. */
KERNEL Pair other_side(Real x)
{
    Pair square = exact_product(-x, x), rest = tidied(plus(ordered_sum(SPREAD(1.0), square.high), square.low));
    Real root = square_root(rest.high);
    return (Pair){root, (fused(-root, root, rest.high) + rest.low) / (2.0 * root)};
}

KERNEL Real asin_of(Real x)
{
    return with_sign_of(x, angle_of(exactly(magnitude(x)), other_side(x), SPREAD(1.0)));
}

KERNEL Real acos_of(Real x)
{
    return angle_of(other_side(x), exactly(magnitude(x)), x);
}

/* ---- The error function */

/* start + direction*erfc(size). The terms of the derivative's series follow the recurrence of Hermite's polynomials. */
KERNEL Real with_erfc(Real size, Real start, Real direction, int terms)
{
    Real shifted = FUSED(size, (double)ERF_STEPS, ROUNDER), near = (shifted - ROUNDER) / ERF_STEPS, d = size - near;
    Row row = row_at(situ_erfc_table, bits_of(shifted) % (8 * ERF_STEPS));
    Real along = -2.0 * near * d, across = -2.0 * d * d, older = SPREAD(1.0), term = along, series = 0.5 * along;
#pragma GCC unroll 16
    for (int n = 2; n <= terms; n++) {
        Real next = fused(along, term, across * older) * (1.0 / n);
        older = term;
        term = next;
        series = FUSED(term, 1.0 / (n + 1), series);
    }
    Real step = -direction * d;
    Pair change = exact_product(row.second.high, step), base = exact_sum(start, direction * row.first.high);
    Real rest = fused(row.second.low, step, fused(direction, row.first.low, base.low) + change.low);
    return rounded(plus(ordered_sum(base.high, change.high), fused(change.high, series, rest)));
}

KERNEL Mask erf_fits(Real x)
{
    return tanh_fits(x) & (is_zero(x) | is_below(bits_of(SPREAD(0x1p-500)), bits_of(magnitude(x))));
}

KERNEL Real erf_with(Real x, int terms)
{
    return with_sign_of(x, with_erfc(at_most(magnitude(x), ERF_END), SPREAD(1.0), SPREAD(-1.0), terms));
}

KERNEL Mask erfc_fits(Real x)
{
    return tanh_fits(x) & is_below(bits_of(x), bits_of(SPREAD((double)ERF_END)));
}

KERNEL Real erfc_with(Real x, int terms)
{
    Real direction = with_sign_of(x, SPREAD(1.0));
    return with_erfc(at_most(magnitude(x), ERF_END), 1.0 - direction, direction, terms);
}

#define erf_of(x) erf_with(x, 6)
#define erfc_of(x) erfc_with(x, 8)
#define erff_of(x) erf_with(x, 3)
#define erfcf_of(x) erfc_with(x, 4)

#define tanf_of(x) (sinf_of(x) / cosf_of(x))
#define asinf_of asin_of
#define acosf_of acos_of
#define atanf_of atan_of
#define atan2f_of atan2_of
#define sinhf_of sinh_of
#define coshf_of cosh_of
