/* A program that the build runs: it prints the tables of tables.h, computed in quadruple precision. */
#include "runtime/maths/tables.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>

typedef __float128 Quad;

/* From libquadmath, whose header only GCC has. */
Quad exp2q(Quad), expq(Quad), logq(Quad), sinq(Quad), atanq(Quad), erfcq(Quad), sqrtq(Quad);

static Quad pi(void)
{
    return 4 * atanq(1);
}

static void print_parts(Quad value, double high)
{
    printf("%a, %a, ", high, (double)(value - high));
}

static void print_value(Quad value)
{
    print_parts(value, (double)value);
}

static void print_exp(int i)
{
    Quad value = exp2q((Quad)i / EXP_STEPS);
    printf("%a, %a", (double)value, (double)(value / (double)value - 1));
}

/* c has so few bits that x*c - 1 is exact, and is 1 on both sides of 1. */
static void print_log(int i)
{
    union {
        uint64_t bits;
        double value;
    } middle = {LOG_START + ((2 * (uint64_t)i + 1) << 44)};
    double unit = middle.value < 1 ? 0x1p-7 : 0x1p-8;
    double c =
        fabs(middle.value - 1) < 0x1.8p-8 && middle.value > 1 - 0x1p-8 ? 1 : round(1 / middle.value / unit) * unit;
    Quad value = 0 - logq(c);
    print_parts(value, round((double)value * 0x1p42) * 0x1p-42);
    printf("%a", c);
}

static Quad sine_of_step(int i)
{
    return i % (SINE_STEPS / 2) ? sinq(2 * pi() * i / SINE_STEPS) : 0;
}

static void print_sine(int i)
{
    print_value(sine_of_step(i));
    print_value(sine_of_step(i + SINE_STEPS / 4));
}

static void print_atan(int i)
{
    print_value(atanq((Quad)i / ATAN_STEPS));
}

static void print_erfc(int i)
{
    Quad x = (Quad)i / ERF_STEPS;
    print_value(erfcq(x));
    print_value(2 / sqrtq(pi()) * expq(-x * x));
}

static void print_table(const char *name, int rows, int columns, void (*print_row)(int))
{
    printf("const double situ_%s_table[%d][%d] = {\n", name, rows, columns);
    for (int i = 0; i < rows; i++) {
        printf("{");
        print_row(i);
        puts("},");
    }
    puts("};");
}

int main(void)
{
    puts("#include \"runtime/maths/tables.h\"");
    print_table("exp", EXP_STEPS, 2, print_exp);
    print_table("log", LOG_STEPS, 4, print_log);
    print_table("sine", SINE_STEPS, 4, print_sine);
    print_table("atan", ATAN_STEPS + 1, 2, print_atan);
    print_table("erfc", ERF_END * ERF_STEPS + 1, 4, print_erfc);
    return fflush(stdout) != 0;
}
