/* Intrinsic functions that are too long to generate inline. None has any state. */
#pragma once

#include "abi/runtime/variable.h"

/* ---- Reals. A real(4) is passed as a double, and the result is rounded. */

int32_t situ_exponent(double x);
double situ_fraction(double x);
double situ_scale(double x, int64_t power);
double situ_bessel_jn(int64_t order, double x);
double situ_bessel_yn(int64_t order, double x);
double situ_erfc_scaled(double x);
double situ_sind(double degrees);
double situ_cosd(double degrees);
double situ_tand(double degrees);

/* ---- The same for kinds 10 and 16. A real(10) is passed as a Quad. */

int32_t situ_exponent_wide(Quad x);
Quad situ_fraction_wide(Quad x);
Quad situ_scale_wide(Quad x, int64_t power);
Quad situ_bessel_jn_wide(int64_t order, Quad x);
Quad situ_bessel_yn_wide(int64_t order, Quad x);
Quad situ_erfc_scaled_wide(Quad x);
Quad situ_sind_wide(Quad degrees);
Quad situ_cosd_wide(Quad degrees);
Quad situ_tand_wide(Quad degrees);

/* ---- Kinds */

int32_t situ_selected_char_kind(SituVariable name);
int32_t situ_selected_int_kind(SituVariable range);
int32_t situ_selected_real_kind(SituVariable precision, SituVariable range, SituVariable radix);

/* ---- Strings. A result does not overlap an argument. */

int64_t situ_len_trim(const char *string, int64_t length);
bool situ_spells(SituVariable text, const char *word); /* but for case and trailing blanks */
void situ_adjustl(char *result, const char *string, int64_t length);
void situ_adjustr(char *result, const char *string, int64_t length);
void situ_repeat(char *result, const char *string, int64_t length, int64_t copies);
int64_t situ_index(const char *string, int64_t length, const char *substring, int64_t substring_length, int32_t back);
int64_t situ_scan(const char *string, int64_t length, const char *set, int64_t set_length, int32_t back);
int64_t situ_verify(const char *string, int64_t length, const char *set, int64_t set_length, int32_t back);
