/* What the command line tells the frontend. */
#pragma once

#include "support/vector.h"

#include <stdbool.h>
#include <stdint.h>

/* Lines of fixed form with a D in column 1. */
typedef enum { D_LINES_REFUSED, D_LINES_AS_CODE, D_LINES_AS_COMMENTS } DebugLines;

#define COARRAYS_WITHOUT_OPTION "coarrays on several images (use MPI); -fcoarray=single runs them on one"

enum { EVERY_COLUMN = -1 };

typedef enum { OVERFLOW_UNDEFINED, OVERFLOW_WRAPS, OVERFLOW_TRAPS } IntegerOverflow;

typedef enum {
    PRESET_NONE,
    PRESET_ZERO,
    PRESET_INFINITY,
    PRESET_NEGATIVE_INFINITY,
    PRESET_NAN,
    PRESET_SIGNALLING_NAN
} RealPreset;

typedef enum {
    INTRINSICS_OF_1995,
    INTRINSICS_OF_2003,
    INTRINSICS_OF_2008,
    INTRINSICS_OF_2018,
    INTRINSICS_OF_2023,
    INTRINSICS_OF_GNU
} IntrinsicOrigin;

/* -finit-real and its kin. */
typedef struct {
    RealPreset real;
    bool has_integer, has_logical, has_character, covers_components;
    int64_t integer;
    bool logical;
    int character;
} Presets;

typedef struct {
    StringList include_directories; /* for INCLUDE */
    const char *module_directory;   /* -J: where .mod files are written */
    StringList module_path;         /* where they are sought; in both, NULL is the working directory */
    _Atomic(const char *) *draft;   /* if not NULL, names a .mod file's draft while there is one, for clean-up */
    bool fixed_form;
    int last_column;        /* that fixed form reads: 0 for the standard's 72, or EVERY_COLUMN */
    bool keeps_lines_short; /* a string that is continued in fixed form is not padded to that column */
    DebugLines d_lines;
    bool default_real_8, default_double_8, default_integer_8;
    bool default_real_10, default_real_16, integer_4_as_8;
    bool real_4_as_8, real_4_as_10, real_4_as_16, real_8_as_4, real_8_as_10, real_8_as_16;
    int standard;            /* the year of the one that the source must keep to, or 0 */
    bool has_all_intrinsics; /* although a standard is asked for */
    bool hides_intrinsics[INTRINSICS_OF_GNU + 1];
    bool has_dec_operators, converts_strings, has_default_widths; /* parts of -fdec */
    bool packs_common, modules_are_private, ignores_sign_of_zero, calls_as_f2c;
    bool is_legacy, ignores_ranges;
    bool saves_locals, keeps_allocations; /* -fno-automatic, -fno-realloc-lhs */
    int64_t smallest_static_local;        /* in bytes; 0 if size makes none static */
    Presets presets;
    IntegerOverflow integer_overflow;
    bool omits_underscore, adds_second_underscore;
    int byte_order, record_marker, longest_subrecord; /* of unformatted files, as situ_configure takes them */
    bool openmp, openmp_simd;
    bool coarrays; /* on one image */
    bool implicit_none;
    bool allow_argument_mismatch;
    bool backslash_escapes;
    bool check_bounds, check_loops, check_bits, check_recursion, check_all;
    bool strict_floating_point;
    bool debug_info;
    bool rounding_may_vary;
    unsigned float_traps;     /* from bit 0, as in libgfortran: invalid, denormal, zero, overflow, underflow, inexact */
    bool shares_bodies;       /* small procedures are written to module files, and read from them, for inlining */
    const char *code_options; /* spells every option that changes what a procedure's code does */
} FrontendOptions;
