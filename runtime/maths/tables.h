/* What the kernels look up. make_tables.c computes it when situ is built. A value is two doubles, high then low. */
#pragma once

enum { EXP_STEPS = 128, LOG_STEPS = 128, SINE_STEPS = 128, ATAN_STEPS = 64, ERF_STEPS = 128, ERF_END = 6 };

/* The bits of 11/16. LOG brings its argument between this and its double. */
#define LOG_START 0x3fe6000000000000

#define SITU_TABLE extern __attribute__((visibility("hidden"), aligned(32))) const double

SITU_TABLE situ_exp_table[EXP_STEPS][2];       /* 2^(i/128), and its relative error */
SITU_TABLE situ_log_table[LOG_STEPS][4];       /* -log(c), whose high part is a multiple of 2^-42; a short c near 1/x */
SITU_TABLE situ_sine_table[SINE_STEPS][4];     /* the sine and cosine of i*pi/64 */
SITU_TABLE situ_atan_table[ATAN_STEPS + 1][2]; /* atan(i/64) */
SITU_TABLE situ_erfc_table[ERF_END * ERF_STEPS + 1][4]; /* erfc(i/128), and the derivative of erf there */
