/* The kinds of number that there are, their models (F2018 16.4), and types that are wide enough for any of them. */
#pragma once

#include <stdint.h>
#include <string.h>

typedef __int128 Int128;
typedef unsigned __int128 Unsigned128;
typedef __float128 Quad; /* holds a real of any kind exactly */

/* glibc's, which its headers declare only for GCC. */
Quad ceilf128(Quad), floorf128(Quad), roundf128(Quad), truncf128(Quad), sqrtf128(Quad), expf128(Quad), erfcf128(Quad),
    sinf128(Quad), cosf128(Quad), fmodf128(Quad, Quad), nextafterf128(Quad, Quad), remquof128(Quad, Quad, int *),
    fmaf128(Quad, Quad, Quad), frexpf128(Quad, int *), scalblnf128(Quad, long), jnf128(int, Quad), ynf128(int, Quad),
    strtof128(const char *, char **);
int strfromf128(char *, size_t, const char *, Quad);

#define QUAD_PI 3.14159265358979323846264338327950288Q

/* ---- Integers and logicals: the kind is the size */

enum { WIDEST_KIND = 16 };

static inline Int128 largest_integer(int kind)
{
    return (Int128)(~(Unsigned128)0 >> (129 - 8 * kind));
}

/* For a count, a bound or a position: beyond the range of 64 bits, one value is as impossible as another. */
static inline int64_t saturated(Int128 value)
{
    return value > INT64_MAX ? INT64_MAX : value < INT64_MIN ? INT64_MIN : (int64_t)value;
}

static inline int integer_range(int kind)
{
    return (8 * kind - 1) * 30103 / 100000; /* times log10(2) */
}

static inline int select_integer_kind(Int128 range)
{
    for (int kind = 1; kind <= WIDEST_KIND; kind *= 2)
        if (range <= integer_range(kind))
            return kind;
    return -1;
}

/* ---- Reals. Kind 10 is the x87's format: 10 bytes of value, and 6 of padding. */

enum { EXTENDED_KIND = 10, REAL_KIND_COUNT = 4 };

typedef struct {
    int kind, size, digits, min_exponent, max_exponent, precision, range;
} RealModel;

static const RealModel real_models[REAL_KIND_COUNT] = {
    {4, 4, 24, -125, 128, 6, 37},
    {8, 8, 53, -1021, 1024, 15, 307},
    {10, 16, 64, -16381, 16384, 18, 4931},
    {16, 16, 113, -16381, 16384, 33, 4931},
};

static inline const RealModel *real_model(int kind)
{
    return &real_models[(kind > 4) + (kind > 8) + (kind > EXTENDED_KIND)];
}

static inline Quad real_epsilon(int kind)
{
    return scalblnf128(1, 1 - real_model(kind)->digits);
}

static inline Quad smallest_normal_real(int kind)
{
    return scalblnf128(1, real_model(kind)->min_exponent - 1);
}

static inline Quad largest_real(int kind)
{
    return scalblnf128(2 - real_epsilon(kind), real_model(kind)->max_exponent - 1);
}

/* F2018 16.9.170: -1 if no kind has the precision, -2 if none has the range, -3 for both, -5 for the radix. */
static inline int select_real_kind(Int128 precision, Int128 range, Int128 radix)
{
    if (radix != 2)
        return -5;
    for (int i = 0; i < REAL_KIND_COUNT; i++)
        if (precision <= real_models[i].precision && range <= real_models[i].range)
            return real_models[i].kind;
    const RealModel *widest = real_model(WIDEST_KIND);
    return -(precision > widest->precision) - 2 * (range > widest->range);
}

typedef union {
    float kind_4;
    double kind_8;
    long double kind_10;
    Quad kind_16;
} AnyReal;

static inline Quad load_real(const void *bytes, int kind)
{
    AnyReal real = {.kind_16 = 0};
    memcpy(&real, bytes, (size_t)kind);
    if (kind < EXTENDED_KIND)
        return kind == 4 ? real.kind_4 : real.kind_8;
    return kind == EXTENDED_KIND ? real.kind_10 : real.kind_16;
}

/* Rounds the value. Padding is left as it is. */
static inline void store_real(void *bytes, int kind, Quad value)
{
    AnyReal real = {.kind_16 = value};
    if (kind == 4)
        real.kind_4 = (float)value;
    else if (kind == 8)
        real.kind_8 = (double)value;
    else if (kind == EXTENDED_KIND)
        real.kind_10 = (long double)value;
    memcpy(bytes, &real, (size_t)kind);
}

static inline Quad round_to_kind(Quad value, int kind)
{
    AnyReal real;
    store_real(&real, kind, value);
    return load_real(&real, kind);
}
