/* Intrinsic functions that are too long to generate inline. None has any state. */
#pragma once

#include "abi/runtime/signature.h"

#include <stddef.h>

/* ---- Reals. A real(4) is passed as a double, and the result is rounded. */

SITU_FUNCTION(int32_t, situ_exponent, ISOLATED, (VALUE, double, x));
SITU_FUNCTION(double, situ_fraction, ISOLATED, (VALUE, double, x));
SITU_FUNCTION(double, situ_scale, ISOLATED, (VALUE, double, x), (VALUE, int64_t, power));
SITU_FUNCTION(double, situ_bessel_jn, ISOLATED, (VALUE, int64_t, order), (VALUE, double, x));
SITU_FUNCTION(double, situ_bessel_yn, ISOLATED, (VALUE, int64_t, order), (VALUE, double, x));
SITU_FUNCTION(double, situ_erfc_scaled, ISOLATED, (VALUE, double, x));
SITU_FUNCTION(double, situ_sind, ISOLATED, (VALUE, double, degrees));
SITU_FUNCTION(double, situ_cosd, ISOLATED, (VALUE, double, degrees));
SITU_FUNCTION(double, situ_tand, ISOLATED, (VALUE, double, degrees));

/* ---- The same for kinds 10 and 16. A real(10) is passed as a Quad. */

SITU_FUNCTION(int32_t, situ_exponent_wide, ISOLATED, (VALUE, Quad, x));
SITU_FUNCTION(Quad, situ_fraction_wide, ISOLATED, (VALUE, Quad, x));
SITU_FUNCTION(Quad, situ_scale_wide, ISOLATED, (VALUE, Quad, x), (VALUE, int64_t, power));
SITU_FUNCTION(Quad, situ_bessel_jn_wide, ISOLATED, (VALUE, int64_t, order), (VALUE, Quad, x));
SITU_FUNCTION(Quad, situ_bessel_yn_wide, ISOLATED, (VALUE, int64_t, order), (VALUE, Quad, x));
SITU_FUNCTION(Quad, situ_erfc_scaled_wide, ISOLATED, (VALUE, Quad, x));
SITU_FUNCTION(Quad, situ_sind_wide, ISOLATED, (VALUE, Quad, degrees));
SITU_FUNCTION(Quad, situ_cosd_wide, ISOLATED, (VALUE, Quad, degrees));
SITU_FUNCTION(Quad, situ_tand_wide, ISOLATED, (VALUE, Quad, degrees));

/* ---- Kinds */

SITU_FUNCTION(int32_t, situ_selected_char_kind, ISOLATED, (READS, SituVariable, name));
SITU_FUNCTION(int32_t, situ_selected_int_kind, ISOLATED, (READS, SituVariable, range));
SITU_FUNCTION(int32_t, situ_selected_real_kind, ISOLATED, (READS, SituVariable, precision),
              (READS, SituVariable, range), (READS, SituVariable, radix));

/* ---- Strings. A result does not overlap an argument. */

SITU_FUNCTION(int64_t, situ_len_trim, ISOLATED, (STRING, const char *, string), (VALUE, int64_t, length));

/* Negative, zero or positive as `left` is less, equal or greater, once blanks have made the two equally long. */
SITU_FUNCTION(int, situ_compare_strings, ISOLATED, (STRING, const char *, left), (VALUE, size_t, left_length),
              (STRING, const char *, right), (VALUE, size_t, right_length));

SITU_FUNCTION(void, situ_adjustl, ISOLATED, (WRITES, char *, result), (STRING, const char *, string),
              (VALUE, int64_t, length));
SITU_FUNCTION(void, situ_adjustr, ISOLATED, (WRITES, char *, result), (STRING, const char *, string),
              (VALUE, int64_t, length));
SITU_FUNCTION(void, situ_repeat, ISOLATED, (WRITES, char *, result), (STRING, const char *, string),
              (VALUE, int64_t, length), (VALUE, int64_t, copies));
SITU_FUNCTION(int64_t, situ_index, ISOLATED, (STRING, const char *, string), (VALUE, int64_t, length),
              (STRING, const char *, substring), (VALUE, int64_t, substring_length), (VALUE, int32_t, back));
SITU_FUNCTION(int64_t, situ_scan, ISOLATED, (STRING, const char *, string), (VALUE, int64_t, length),
              (STRING, const char *, set), (VALUE, int64_t, set_length), (VALUE, int32_t, back));
SITU_FUNCTION(int64_t, situ_verify, ISOLATED, (STRING, const char *, string), (VALUE, int64_t, length),
              (STRING, const char *, set), (VALUE, int64_t, set_length), (VALUE, int32_t, back));
SITU_FUNCTION(void, situ_split, ISOLATED, (READS, SituVariable, string), (READS, SituVariable, set),
              (WRITES, SituVariable, position), (READS, SituVariable, back));
