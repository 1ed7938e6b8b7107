/* The procedures of the IEEE modules (F2018 17.11): the types of their arguments, those that are expressed through
 * others, and what their use means for the procedure that holds it. */
#include "abi/runtime/ieee.h"
#include "frontend/semantics/declarations/declarations.h"
#include "frontend/semantics/intrinsics/check.h"

#include <string.h>

bool is_ieee_procedure(const Intrinsic *row)
{
    return strncmp(intrinsic_row(row->id)->name, "ieee_", strlen("ieee_")) == 0;
}

/* In these modules, an argument's keyword tells its type. */
static BuiltinType type_for_keyword(const char *keyword)
{
    static const struct {
        const char *keyword;
        BuiltinType type;
    } types[] = {{"class", BUILTIN_IEEE_CLASS},         {"flag", BUILTIN_IEEE_FLAG},
                 {"round", BUILTIN_IEEE_ROUND},         {"round_value", BUILTIN_IEEE_ROUND},
                 {"status_value", BUILTIN_IEEE_STATUS}, {"modes", BUILTIN_IEEE_MODES}};
    for (int i = 0; i < COUNT_OF(types); i++)
        if (strcmp(types[i].keyword, keyword) == 0)
            return types[i].type;
    return BUILTIN_NONE;
}

bool check_ieee_arguments(Sema *sema, Expr *call)
{
    const Intrinsic *row = call->intrinsic.row;
    Expr **arguments = call->intrinsic.arguments.items;
    for (int i = 0; i < call->intrinsic.arguments.count; i++) {
        BuiltinType wanted = type_for_keyword(row->arguments[i].keyword);
        if (arguments[i] && wanted != BUILTIN_NONE && !is_builtin(arguments[i], wanted))
            return refuse_intrinsic_argument(sema, call, i, "must be %s",
                                             type_spelling(sema->arena, builtin_type(sema, wanted)));
    }
    bool is_setter = row->id == INTRINSIC_IEEE_SET_FLAG || row->id == INTRINSIC_IEEE_SET_HALTING_MODE;
    if (is_setter && arguments[0]->rank < arguments[1]->rank)
        return refuse_intrinsic_argument(sema, call, 1, "must conform to 'flag'");
    if (row->id == INTRINSIC_IEEE_REM)
        call->type = common_type(arguments[0]->type, arguments[1]->type);
    return true;
}

bool are_comparable_ieee_values(const Expr *left, const Expr *right)
{
    return (is_builtin(left, BUILTIN_IEEE_CLASS) || is_builtin(left, BUILTIN_IEEE_ROUND)) &&
           types_match(left->type, right->type);
}

/* ---- Flags and modes */

static FloatingEnvironment environment_of_call(const Expr *call, const Procedure *caller)
{
    switch (call->intrinsic.row->id) {
    case INTRINSIC_IEEE_GET_FLAG:
    case INTRINSIC_IEEE_GET_STATUS:
    case INTRINSIC_IEEE_SET_ROUNDING_MODE:
    case INTRINSIC_IEEE_SET_MODES:
    case INTRINSIC_IEEE_SET_STATUS:
        return ENVIRONMENT_WATCHED;
    case INTRINSIC_IEEE_SET_HALTING_MODE: {
        const Expr *halts = intrinsic_argument(call, "halting");
        bool is_off = is_constant(halts) && halts->rank == 0 && !halts->constant.elements->integer;
        return is_off ? ENVIRONMENT_CHANGED : ENVIRONMENT_HALTING;
    }
    case INTRINSIC_IEEE_SET_UNDERFLOW_MODE:
        return ENVIRONMENT_CHANGED;
    case INTRINSIC_IEEE_SET_FLAG: /* a main program has no caller who would see the result */
        return caller->kind == PROCEDURE_MAIN ? ENVIRONMENT_IGNORED : ENVIRONMENT_CHANGED;
    default:
        return ENVIRONMENT_IGNORED;
    }
}

static void note_environment(Procedure *procedure, FloatingEnvironment environment)
{
    if (environment > procedure->environment)
        procedure->environment = environment;
}

void note_access_to_ieee_modules(Sema *sema, Procedure *procedure)
{
    static const char *const features[] = {"ieee_halting", "ieee_inexact_flag", "ieee_invalid_flag", "ieee_rounding",
                                           "ieee_underflow_flag"};
    const Symbol *get_flag = find_symbol(sema, procedure->scope, "ieee_get_flag");
    if (get_flag && get_flag->kind == SYMBOL_INTRINSIC)
        note_environment(procedure, ENVIRONMENT_ACCESSIBLE);
    for (int i = 0; i < COUNT_OF(features); i++)
        if (find_symbol(sema, procedure->scope, features[i]))
            note_environment(procedure, ENVIRONMENT_WATCHED);
}

/* ---- Rewriting */

static Expr *make_logical(Sema *sema, const Expr *call, bool value)
{
    return make_scalar(sema, call->type, (Scalar){.integer = value}, call->range);
}

static Expr *is_supported_rounding(Sema *sema, const Expr *call, Expr *rounding)
{
    SourceRange range = call->range;
    Expr *number = ieee_number(sema, rounding);
    return make_binary(sema, OPERATOR_AND,
                       make_binary(sema, OPERATOR_NE, number, make_integer(sema, SITU_ROUND_OTHER, 4, range), range),
                       make_binary(sema, OPERATOR_NE, number, make_integer(sema, SITU_ROUND_AWAY, 4, range), range),
                       range);
}

Expr *rewrite_ieee_procedure(Sema *sema, Expr *call)
{
    Expr **arguments = call->intrinsic.arguments.items;
    if (sema->scope->procedure)
        note_environment(sema->scope->procedure, environment_of_call(call, sema->scope->procedure));
    switch (call->intrinsic.row->id) {
    case INTRINSIC_IEEE_SUPPORT:
    case INTRINSIC_IEEE_SUPPORT_FLAG:
    case INTRINSIC_IEEE_SUPPORT_HALTING:
        return make_logical(sema, call, true);
    case INTRINSIC_IEEE_SUPPORT_ROUNDING:
        return is_supported_rounding(sema, call, arguments[0]);
    case INTRINSIC_IEEE_SUPPORT_UNDERFLOW_CONTROL: /* only the SSE unit can flush to zero */
        return make_logical(sema, call, arguments[0] && !is_wide_floating(arguments[0]->type));
    case INTRINSIC_IEEE_CLASS:
        call->type = intrinsic_type(TYPE_INTEGER, 4);
        return reinterpret_elements(sema, complete_expr(sema, call), builtin_type(sema, BUILTIN_IEEE_CLASS));
    case INTRINSIC_IEEE_VALUE:
        return make_intrinsic(sema, INTRINSIC_IEEE_VALUE, call->type, call->range,
                              (Operands){{arguments[0], ieee_number(sema, arguments[1])}});
    case INTRINSIC_IEEE_REAL:
        return make_parens(sema, make_conversion(sema, arguments[0], call->type), call->range);
    case INTRINSIC_IEEE_REM:
        return make_intrinsic(sema, INTRINSIC_IEEE_REM, call->type, call->range,
                              (Operands){{make_conversion(sema, arguments[0], call->type),
                                          make_conversion(sema, arguments[1], call->type)}});
    default:
        return complete_expr(sema, call);
    }
}

Expr *ieee_number(Sema *sema, Expr *value)
{
    return reinterpret_elements(sema, value, intrinsic_type(TYPE_INTEGER, 4));
}
