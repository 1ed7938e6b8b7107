/* Which intrinsics each standard has. A program that keeps to one may give any other name to an external procedure. */
#include "frontend/semantics/warnings/warnings.h"

#include <string.h>

static const char *const NAMES[] = {
    [INTRINSICS_OF_1995] =
        " abs achar acos adjustl adjustr aimag aint all allocated alog alog10 amax0 amax1 amin0 amin1 amod anint any"
        " asin associated atan atan2 bit_size btest cabs ccos ceiling cexp char clog cmplx conjg cos cosh count"
        " cpu_time cshift csin csqrt dabs dacos dasin datan datan2 date_and_time dble dcos dcosh ddim dexp digits dim"
        " dint dlog dlog10 dmax1 dmin1 dmod dnint dot_product dprod dsign dsin dsinh dsqrt dtan dtanh eoshift epsilon"
        " exp exponent float floor fraction huge iabs iachar iand ibclr ibits ibset ichar idim idint idnint ieor ifix"
        " index int ior ishft ishftc isign kind lbound len len_trim lge lgt lle llt log log10 logical matmul max max0"
        " max1 maxexponent maxloc maxval merge min min0 min1 minexponent minloc minval mod modulo mvbits nearest nint"
        " not null pack precision present product radix random_number random_seed range real repeat reshape rrspacing"
        " scale scan selected_int_kind selected_real_kind set_exponent shape sign sin sinh size sngl spacing spread"
        " sqrt sum system_clock tan tanh tiny transfer transpose trim ubound unpack verify ",
    [INTRINSICS_OF_2003] =
        " command_argument_count extends_type_of get_command get_command_argument get_environment_variable"
        " is_iostat_end is_iostat_eor move_alloc new_line same_type_as selected_char_kind ",
    [INTRINSICS_OF_2008] =
        " acosh asinh atanh bessel_j0 bessel_j1 bessel_jn bessel_y0 bessel_y1 bessel_yn bge bgt ble blt dshiftl dshiftr"
        " erf erfc erfc_scaled execute_command_line findloc gamma hypot iall iany iparity is_contiguous leadz log_gamma"
        " maskl maskr merge_bits norm2 parity popcnt poppar shifta shiftl shiftr storage_size trailz ",
    [INTRINSICS_OF_2018] = " out_of_range random_init rank reduce ",
    [INTRINSICS_OF_2023] =
        " acosd acospi asind asinpi atan2d atan2pi atand atanpi cosd cospi selected_logical_kind sind"
        " sinpi split tand tanpi tokenize ",
};

static bool lists(const char *names, const char *name)
{
    for (const char *found = names; (found = strstr(found, name)); found++)
        if (found[-1] == ' ' && found[strlen(name)] == ' ')
            return true;
    return false;
}

static bool is_hidden(const Sema *sema, SyntaxName name)
{
    if (!sema->options->hides_intrinsics[INTRINSICS_OF_GNU])
        return false;
    if (sema->diags && !sema->scope->is_imported && !is_written_by_user(sema, name.range))
        return false; /* situ's own Fortran may use any */
    IntrinsicOrigin origin = INTRINSICS_OF_1995;
    while (origin < INTRINSICS_OF_GNU && !lists(NAMES[origin], name.text))
        origin++;
    return sema->options->hides_intrinsics[origin];
}

bool hides_intrinsic(Sema *sema, SyntaxName name)
{
    if (!is_hidden(sema, name))
        return false;
    if (is_written_by_user(sema, name.range))
        diag_warn(sema->diags, WARN_INTRINSICS_STD, name.range,
                  "in Fortran %d, '%s' is an external procedure; see -fall-intrinsics", sema->options->standard,
                  name.text);
    return true;
}

void reject_hidden_intrinsic(Sema *sema, SyntaxName name)
{
    if (is_hidden(sema, name) && is_written_by_user(sema, name.range))
        diag_error(sema->diags, name.range, "Fortran %d has no intrinsic '%s'; see -fall-intrinsics",
                   sema->options->standard, name.text);
}
