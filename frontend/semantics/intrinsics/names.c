/* The names of intrinsic procedures: the generic ones of the table, their synonyms and their specific names. */
#include "frontend/semantics/intrinsics/check.h"

#include <string.h>

/* clang-format off */
#define ALIAS(spelling, generic, how, ...) \
    {.id = INTRINSIC_##generic, .name = (spelling), .class = INTRINSIC_##how, .specific = &(const SpecificName){__VA_ARGS__}}
/* clang-format on */
#define SYNONYM(spelling, generic, how) ALIAS(spelling, generic, how, .argument = TYPE_NONE)
#define SINGLE(spelling, generic, type) ALIAS(spelling, generic, ELEMENTAL, .argument = TYPE_##type)
#define DOUBLE(spelling, generic, type) ALIAS(spelling, generic, ELEMENTAL, .argument = TYPE_##type, .is_double = true)
#define MIXED(spelling, generic, from, to)                                                                             \
    ALIAS(spelling, generic, ELEMENTAL, .argument = TYPE_##from, .result = TYPE_##to)

/* clang-format off */
static const Intrinsic aliases[] = {
    SYNONYM("achar", CHAR, ELEMENTAL), SYNONYM("iachar", ICHAR, ELEMENTAL), SYNONYM("lnblnk", LEN_TRIM, ELEMENTAL),
    SYNONYM("imag", AIMAG, ELEMENTAL), SYNONYM("isnan", IEEE_IS_NAN, ELEMENTAL),
    SYNONYM("lgamma", LOG_GAMMA, ELEMENTAL), SYNONYM("lshift", SHIFTL, ELEMENTAL), SYNONYM("rshift", SHIFTA, ELEMENTAL),
    SYNONYM("imagpart", AIMAG, ELEMENTAL), SYNONYM("realpart", REAL, ELEMENTAL), SYNONYM("short", INT2, ELEMENTAL),
    SYNONYM("besj0", BESSEL_J0, ELEMENTAL), SYNONYM("besj1", BESSEL_J1, ELEMENTAL),
    SYNONYM("besy0", BESSEL_Y0, ELEMENTAL), SYNONYM("besy1", BESSEL_Y1, ELEMENTAL),
    SYNONYM("besjn", BESSEL_JN, ELEMENTAL), SYNONYM("besyn", BESSEL_YN, ELEMENTAL),
    SYNONYM("dbesjn", BESSEL_JN, ELEMENTAL), SYNONYM("dbesyn", BESSEL_YN, ELEMENTAL),
    SYNONYM("c_sizeof", SIZEOF, INQUIRY), SYNONYM("iargc", COMMAND_ARGUMENT_COUNT, TRANSFORMATIONAL),
    SYNONYM("ran", RAND, IMPURE_FUNCTION), SYNONYM("getenv", GET_ENVIRONMENT_VARIABLE, SUBROUTINE),

    SYNONYM("ieee_selected_real_kind", SELECTED_REAL_KIND, TRANSFORMATIONAL), SYNONYM("ieee_scalb", SCALE, ELEMENTAL),
    SYNONYM("ieee_support_denormal", IEEE_SUPPORT, INQUIRY), SYNONYM("ieee_support_divide", IEEE_SUPPORT, INQUIRY),
    SYNONYM("ieee_support_inf", IEEE_SUPPORT, INQUIRY), SYNONYM("ieee_support_io", IEEE_SUPPORT, INQUIRY),
    SYNONYM("ieee_support_nan", IEEE_SUPPORT, INQUIRY), SYNONYM("ieee_support_sqrt", IEEE_SUPPORT, INQUIRY),
    SYNONYM("ieee_support_standard", IEEE_SUPPORT, INQUIRY), SYNONYM("ieee_support_subnormal", IEEE_SUPPORT, INQUIRY),

    SINGLE("iabs", ABS, INTEGER), SINGLE("idim", DIM, INTEGER), SINGLE("isign", SIGN, INTEGER),
    SINGLE("max0", MAX, INTEGER), SINGLE("min0", MIN, INTEGER), SINGLE("float", REAL, INTEGER),
    SINGLE("dfloat", DBLE, INTEGER),
    SINGLE("alog", LOG, REAL), SINGLE("alog10", LOG10, REAL), SINGLE("amod", MOD, REAL), SINGLE("amax1", MAX, REAL),
    SINGLE("amin1", MIN, REAL), SINGLE("ifix", INT, REAL), SINGLE("sngl", REAL, REAL),
    SINGLE("algama", LOG_GAMMA, REAL),
    SINGLE("cabs", ABS, COMPLEX), SINGLE("ccos", COS, COMPLEX), SINGLE("cexp", EXP, COMPLEX),
    SINGLE("clog", LOG, COMPLEX), SINGLE("csin", SIN, COMPLEX), SINGLE("csqrt", SQRT, COMPLEX),
    MIXED("amax0", MAX, INTEGER, REAL), MIXED("amin0", MIN, INTEGER, REAL),
    MIXED("max1", MAX, REAL, INTEGER), MIXED("min1", MIN, REAL, INTEGER),

    DOUBLE("dabs", ABS, REAL), DOUBLE("dacos", ACOS, REAL), DOUBLE("dacosh", ACOSH, REAL), DOUBLE("dasin", ASIN, REAL),
    DOUBLE("dasinh", ASINH, REAL), DOUBLE("datan", ATAN, REAL), DOUBLE("datan2", ATAN2, REAL),
    DOUBLE("datanh", ATANH, REAL), DOUBLE("dcos", COS, REAL), DOUBLE("dcosh", COSH, REAL), DOUBLE("ddim", DIM, REAL),
    DOUBLE("derf", ERF, REAL), DOUBLE("derfc", ERFC, REAL), DOUBLE("dexp", EXP, REAL), DOUBLE("dgamma", GAMMA, REAL),
    DOUBLE("dint", AINT, REAL), DOUBLE("dlgama", LOG_GAMMA, REAL), DOUBLE("dlog", LOG, REAL),
    DOUBLE("dlog10", LOG10, REAL), DOUBLE("dmax1", MAX, REAL), DOUBLE("dmin1", MIN, REAL), DOUBLE("dmod", MOD, REAL),
    DOUBLE("dnint", ANINT, REAL), DOUBLE("dsign", SIGN, REAL), DOUBLE("dsin", SIN, REAL), DOUBLE("dsinh", SINH, REAL),
    DOUBLE("dsqrt", SQRT, REAL), DOUBLE("dtan", TAN, REAL), DOUBLE("dtanh", TANH, REAL), DOUBLE("idint", INT, REAL),
    DOUBLE("idnint", NINT, REAL), DOUBLE("dcosd", COSD, REAL), DOUBLE("dsind", SIND, REAL), DOUBLE("dtand", TAND, REAL),
    DOUBLE("dacosd", ACOSD, REAL), DOUBLE("dasind", ASIND, REAL), DOUBLE("datand", ATAND, REAL),
    DOUBLE("datan2d", ATAN2D, REAL), DOUBLE("dcotan", COTAN, REAL), DOUBLE("dcotand", COTAND, REAL),
    DOUBLE("dbesj0", BESSEL_J0, REAL), DOUBLE("dbesj1", BESSEL_J1, REAL), DOUBLE("dbesy0", BESSEL_Y0, REAL),
    DOUBLE("dbesy1", BESSEL_Y1, REAL), SINGLE("ccotan", COTAN, COMPLEX), DOUBLE("zcotan", COTAN, COMPLEX),

    DOUBLE("dconjg", CONJG, COMPLEX), DOUBLE("dimag", AIMAG, COMPLEX), DOUBLE("dreal", DBLE, COMPLEX),
    DOUBLE("cdabs", ABS, COMPLEX), DOUBLE("cdcos", COS, COMPLEX), DOUBLE("cdexp", EXP, COMPLEX),
    DOUBLE("cdlog", LOG, COMPLEX), DOUBLE("cdsin", SIN, COMPLEX), DOUBLE("cdsqrt", SQRT, COMPLEX),
    DOUBLE("zabs", ABS, COMPLEX), DOUBLE("zcos", COS, COMPLEX), DOUBLE("zexp", EXP, COMPLEX),
    DOUBLE("zlog", LOG, COMPLEX), DOUBLE("zsin", SIN, COMPLEX), DOUBLE("zsqrt", SQRT, COMPLEX),
};
/* clang-format on */

/* The procedures of an intrinsic module share a few prefixes. The first that fits counts. */
static bool belongs_to(const char *name, const char *module)
{
    static const struct {
        const char *prefix, *module;
    } modules[] = {{"c_", "iso_c_binding"},
                   {"f_c_string", "iso_c_binding"},
                   {"compiler_", "iso_fortran_env"},
                   {"ieee_get_rounding", "ieee_arithmetic"},
                   {"ieee_set_rounding", "ieee_arithmetic"},
                   {"ieee_get_underflow", "ieee_arithmetic"},
                   {"ieee_set_underflow", "ieee_arithmetic"},
                   {"ieee_get_", "ieee_exceptions"},
                   {"ieee_set_", "ieee_exceptions"},
                   {"ieee_support_flag", "ieee_exceptions"},
                   {"ieee_support_halting", "ieee_exceptions"},
                   {"ieee_", "ieee_arithmetic"}};
    for (int i = 0; i < COUNT_OF(modules); i++)
        if (strncmp(name, modules[i].prefix, strlen(modules[i].prefix)) == 0)
            return module && strcmp(module, modules[i].module) == 0;
    return !module;
}

/* NULL past the last. */
static const Intrinsic *entry(int index)
{
    if (index < NUMBER_OF_INTRINSICS)
        return intrinsic_row((IntrinsicId)index);
    index -= NUMBER_OF_INTRINSICS;
    return index < COUNT_OF(aliases) ? &aliases[index] : NULL;
}

const Intrinsic *intrinsic_named(const char *name, const char *module)
{
    for (int i = 0; entry(i); i++)
        if (strcmp(entry(i)->name, name) == 0)
            return belongs_to(name, module) ? entry(i) : NULL;
    return NULL;
}

static bool is_subroutine(const Intrinsic *intrinsic)
{
    return intrinsic->class == INTRINSIC_SUBROUTINE || intrinsic->class == INTRINSIC_ELEMENTAL_SUBROUTINE;
}

const Intrinsic *intrinsic_in_form(const Intrinsic *named, bool as_subroutine)
{
    if (is_subroutine(named) == as_subroutine)
        return named;
    for (int i = 0; entry(i); i++)
        if (is_subroutine(entry(i)) == as_subroutine && strcmp(entry(i)->name, named->name) == 0)
            return entry(i);
    return NULL;
}

const char *intrinsic_module_procedure(const char *module, int index)
{
    for (int i = 0; entry(i); i++)
        if (belongs_to(entry(i)->name, module) && index-- == 0)
            return entry(i)->name;
    return NULL;
}

bool is_refused_intrinsic(const char *name)
{
    static const char *const names[] = {"co_broadcast", "co_max",        "co_min",       "co_reduce",     "co_sum",
                                        "coshape",      "failed_images", "image_status", "stopped_images"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}
