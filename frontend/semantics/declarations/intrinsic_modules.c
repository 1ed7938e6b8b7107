/* The intrinsic modules. Their types and constants are Fortran source, with gfortran's values; their procedures are
 * rows of the table of intrinsics. A kind that situ does not have is negative, as the standard asks. */
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/syntax/omp_lib.h"

#include <string.h>

static const char ISO_FORTRAN_ENV[] =
    "module iso_fortran_env\n"
    "integer, parameter :: int8 = 1, int16 = 2, int32 = 4, int64 = 8, real16 = -2, real32 = 4, real64 = 8\n"
    "integer, parameter :: real128 = 16, logical8 = 1, logical16 = 2, logical32 = 4, logical64 = 8\n"
    "integer, parameter :: integer_kinds(5) = [1, 2, 4, 8, 16], logical_kinds(5) = [1, 2, 4, 8, 16]\n"
    "integer, parameter :: real_kinds(4) = [4, 8, 10, 16], character_kinds(1) = [1]\n"
    "integer, parameter :: input_unit = 5, output_unit = 6, error_unit = 0\n"
    "integer, parameter :: iostat_end = -1, iostat_eor = -2, iostat_inquire_internal_unit = 5018\n"
    "integer, parameter :: character_storage_size = 8, file_storage_size = 8, numeric_storage_size = 32\n"
    "integer, parameter :: atomic_int_kind = 4, atomic_logical_kind = 4\n"
    "integer, parameter :: stat_unlocked = 0, stat_locked = 1, stat_locked_other_image = 2\n"
    "integer, parameter :: stat_stopped_image = 6000, stat_failed_image = 6001\n"
    "type lock_type; logical, private :: is_locked = .false.; end type\n"
    "type event_type; integer, private :: count = 0; end type\n"
    "type, bind(c) :: team_type; integer(8), private :: address = 0; end type\n"
    "integer, parameter :: initial_team = 0, parent_team = 1, current_team = 2\n"
    "end module\n";

/* What coarrays need of the runtime. */
static const char SITU_IMAGES[] =
    "module situ_images\n"
    "use, intrinsic :: iso_fortran_env, only: team_type\n"
    "interface\n"
    "pure integer(4) function situ_image_count() bind(c); end\n"
    "pure integer(8) function situ_cobound(address, index) bind(c); integer(8), value :: address, index; end\n"
    "subroutine situ_keep_cobounds(address, values, count) bind(c)\n"
    "integer(8), value :: address, count; integer(8), intent(in) :: values(*); end\n"
    "pure type(team_type) function situ_get_team(level) bind(c); import; integer(8), optional, intent(in) :: level; "
    "end\n"
    "pure integer(8) function situ_team_number(team) bind(c); import; type(team_type), optional, intent(in) :: team; "
    "end\n"
    "type(team_type) function situ_form_team(number) bind(c); import; integer(8), value :: number; end\n"
    "subroutine situ_enter_team(team) bind(c); import; type(team_type), intent(in) :: team; end\n"
    "end interface\n"
    "end module\n";

static const char ISO_C_BINDING[] =
    "module iso_c_binding\n"
    "integer, parameter :: c_signed_char = 1, c_short = 2, c_int = 4, c_long = 8, c_long_long = 8\n"
    "integer, parameter :: c_size_t = 8, c_intmax_t = 8, c_intptr_t = 8, c_ptrdiff_t = 8\n"
    "integer, parameter :: c_int8_t = 1, c_int16_t = 2, c_int32_t = 4, c_int64_t = 8, c_int128_t = 16\n"
    "integer, parameter :: c_int_least128_t = 16, c_int_fast128_t = 16\n"
    "integer, parameter :: c_int_least8_t = 1, c_int_least16_t = 2, c_int_least32_t = 4, c_int_least64_t = 8\n"
    "integer, parameter :: c_int_fast8_t = 1, c_int_fast16_t = 8, c_int_fast32_t = 8, c_int_fast64_t = 8\n"
    "integer, parameter :: c_float = 4, c_double = 8, c_long_double = 10, c_float128 = 16\n"
    "integer, parameter :: c_float_complex = 4, c_double_complex = 8, c_long_double_complex = 10\n"
    "integer, parameter :: c_float128_complex = 16, c_bool = 1, c_char = 1\n"
    "character, parameter :: c_null_char = achar(0), c_alert = achar(7), c_backspace = achar(8)\n"
    "character, parameter :: c_horizontal_tab = achar(9), c_new_line = achar(10), c_vertical_tab = achar(11)\n"
    "character, parameter :: c_form_feed = achar(12), c_carriage_return = achar(13)\n"
    "type, bind(c) :: c_ptr; integer(8), private :: address; end type\n"
    "type, bind(c) :: c_funptr; integer(8), private :: address; end type\n"
    "type(c_ptr), parameter :: c_null_ptr = c_ptr(0)\n"
    "type(c_funptr), parameter :: c_null_funptr = c_funptr(0)\n"
    "end module\n";

static const char IEEE_EXCEPTIONS[] =
    "module ieee_exceptions\n"
    "type ieee_flag_type; integer, private :: flag; end type\n"
    "type ieee_status_type; integer, private :: status; end type\n"
    "type ieee_modes_type; integer, private :: status; end type\n"
    "type(ieee_flag_type), parameter :: ieee_invalid = ieee_flag_type(1), ieee_overflow = ieee_flag_type(8), &\n"
    "  ieee_divide_by_zero = ieee_flag_type(4), ieee_underflow = ieee_flag_type(16), &\n"
    "  ieee_inexact = ieee_flag_type(32), ieee_usual(3) = [ieee_overflow, ieee_divide_by_zero, ieee_invalid], &\n"
    "  ieee_all(5) = [ieee_usual, ieee_underflow, ieee_inexact]\n"
    "end module\n";

/* The two operators are only names to import: expression checking compares classes and rounding modes itself. */
static const char IEEE_ARITHMETIC[] =
    "module ieee_arithmetic\n"
    "use, intrinsic :: ieee_exceptions\n"
    "type ieee_class_type; integer, private :: class; end type\n"
    "type(ieee_class_type), parameter :: ieee_other_value = ieee_class_type(0), &\n"
    "  ieee_signaling_nan = ieee_class_type(1), ieee_quiet_nan = ieee_class_type(2), &\n"
    "  ieee_negative_inf = ieee_class_type(3), ieee_negative_normal = ieee_class_type(4), &\n"
    "  ieee_negative_subnormal = ieee_class_type(5), ieee_negative_zero = ieee_class_type(6), &\n"
    "  ieee_positive_zero = ieee_class_type(7), ieee_positive_subnormal = ieee_class_type(8), &\n"
    "  ieee_positive_normal = ieee_class_type(9), ieee_positive_inf = ieee_class_type(10), &\n"
    "  ieee_negative_denormal = ieee_negative_subnormal, ieee_positive_denormal = ieee_positive_subnormal\n"
    "type ieee_round_type; integer, private :: mode; end type\n"
    "type(ieee_round_type), parameter :: ieee_other = ieee_round_type(0), ieee_down = ieee_round_type(1), &\n"
    "  ieee_nearest = ieee_round_type(2), ieee_to_zero = ieee_round_type(3), ieee_up = ieee_round_type(4), &\n"
    "  ieee_away = ieee_round_type(5)\n"
    "interface operator(==); end interface\n"
    "interface operator(/=); end interface\n"
    "end module\n";

static const char IEEE_FEATURES[] =
    "module ieee_features\n"
    "type ieee_features_type; integer, private :: feature; end type\n"
    "type(ieee_features_type), parameter :: ieee_datatype = ieee_features_type(0), &\n"
    "  ieee_denormal = ieee_features_type(1), ieee_subnormal = ieee_denormal, ieee_divide = ieee_features_type(2), &\n"
    "  ieee_inf = ieee_features_type(5), ieee_nan = ieee_features_type(7), ieee_sqrt = ieee_features_type(9), &\n"
    "  ieee_halting = ieee_features_type(3), ieee_inexact_flag = ieee_features_type(4), &\n"
    "  ieee_invalid_flag = ieee_features_type(6), ieee_rounding = ieee_features_type(8), &\n"
    "  ieee_underflow_flag = ieee_features_type(10)\n"
    "end module\n";

static const struct {
    const char *name, *source;
} MODULES[] = {
    {"iso_fortran_env", ISO_FORTRAN_ENV}, {"iso_c_binding", ISO_C_BINDING}, {"ieee_exceptions", IEEE_EXCEPTIONS},
    {"ieee_arithmetic", IEEE_ARITHMETIC}, {"ieee_features", IEEE_FEATURES}, {"omp_lib", OMP_LIB},
    {"omp_lib_kinds", OMP_LIB_KINDS},     {"situ_images", SITU_IMAGES},
};

static const struct {
    const char *module, *name;
} BUILTIN_TYPES[] = {
    [BUILTIN_C_PTR] = {"iso_c_binding", "c_ptr"},
    [BUILTIN_C_FUNPTR] = {"iso_c_binding", "c_funptr"},
    [BUILTIN_IEEE_CLASS] = {"ieee_arithmetic", "ieee_class_type"},
    [BUILTIN_IEEE_FLAG] = {"ieee_exceptions", "ieee_flag_type"},
    [BUILTIN_IEEE_ROUND] = {"ieee_arithmetic", "ieee_round_type"},
    [BUILTIN_IEEE_STATUS] = {"ieee_exceptions", "ieee_status_type"},
    [BUILTIN_IEEE_MODES] = {"ieee_exceptions", "ieee_modes_type"},
};

static void add_builtins(Sema *sema)
{
    Scope *module = sema->scope;
    const char *name;
    for (int i = 0; (name = intrinsic_module_procedure(module->name, i)); i++) {
        Symbol *symbol = symbol_new(sema, SYMBOL_INTRINSIC, (SyntaxName){.text = name});
        symbol->intrinsic = intrinsic_named(name, module->name);
        if (!string_map_get(&module->names, name))
            scope_add(sema, symbol);
    }
    for (BuiltinType which = BUILTIN_C_PTR; (int)which < COUNT_OF(BUILTIN_TYPES); which++) {
        const Symbol *type = string_map_get(&module->names, BUILTIN_TYPES[which].name);
        if (type)
            type->type.derived->builtin = which;
    }
    publish_declared_names(sema);
}

static Scope *check_intrinsic_module(Sema *sema, const char *name, const char *source)
{
    static const FrontendOptions defaults = {0};
    SourceFile *file = source_add(sema->diags->sources, name, source, strlen(source));
    file->is_generated = true;
    SyntaxBlock units = parse_file(sema->arena, sema->diags, &defaults, file);
    Scope *module = module_new(sema, name, &defaults, true);
    check_module_statements(sema, module, units.items[0]);
    Sema inner = sema_for_scope(sema, module);
    add_builtins(&inner);
    string_map_put(sema->arena, &sema->file->intrinsic_modules, name, module);
    return module;
}

Scope *find_intrinsic_module(Sema *sema, const char *name)
{
    Scope *module = string_map_get(&sema->file->intrinsic_modules, name);
    for (int i = 0; !module && i < COUNT_OF(MODULES); i++)
        if (strcmp(MODULES[i].name, name) == 0)
            module = check_intrinsic_module(sema, MODULES[i].name, MODULES[i].source);
    return module;
}

Type builtin_type(Sema *sema, BuiltinType which)
{
    const Scope *module = find_intrinsic_module(sema, BUILTIN_TYPES[which].module);
    const Symbol *symbol = string_map_get(&module->names, BUILTIN_TYPES[which].name);
    return symbol->type;
}
