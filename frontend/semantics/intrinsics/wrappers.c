/* An intrinsic that is an actual argument or a pointer target becomes a small procedure that calls it (F2018 16.8). */
#include "frontend/semantics/intrinsics/check.h"

/* The type of the arguments of the specific function of this name, or TYPE_NONE if there is none. */
static Type argument_type(const Sema *sema, const Intrinsic *named)
{
    const Intrinsic *row = intrinsic_row(named->id);
    unsigned rules = row->arguments[0].rules;
    Type none = {.category = TYPE_NONE};
    if (named->id == INTRINSIC_LEN || named->id == INTRINSIC_INDEX)
        return (Type){.category = TYPE_CHARACTER, .kind = 1, .length_kind = LENGTH_ASSUMED};
    if (row->class != INTRINSIC_ELEMENTAL || (rules & (ARG_BOZ | ARG_CHARACTER)))
        return none;
    if (named->specific && named->specific->is_double)
        return intrinsic_type(named->specific->argument, sema->double_precision_kind);
    if (named->specific)
        return named->specific->argument == TYPE_NONE ? none : default_type(sema, named->specific->argument);
    if (named->id == INTRINSIC_MOD)
        return default_type(sema, TYPE_INTEGER);
    if (rules & (ARG_REAL | ARG_COMPLEX))
        return default_type(sema, (rules & ARG_REAL) ? TYPE_REAL : TYPE_COMPLEX);
    return none;
}

static Procedure *build_wrapper(Sema *sema, const Intrinsic *named, Type type, SourceRange range)
{
    Procedure *wrapper = begin_made_up_function(sema, named->name, range);
    CallSite site = {.range = range};
    const IntrinsicArgument *arguments = intrinsic_row(named->id)->arguments;
    for (; arguments->keyword && !(arguments->rules & ARG_OPTIONAL); arguments++) {
        Expr *dummy = add_made_up_dummy(sema, wrapper, arguments->keyword, type);
        VECTOR_PUSH(sema->arena, &site.actuals, (Actual){.value = dummy, .range = range});
    }
    Expr *value = check_intrinsic_call(sema, named, &site);
    if (is_invalid(value))
        return NULL;
    finish_made_up_function(sema, wrapper, value);
    wrapper->address_is_taken = true;
    sema_add_procedure(sema, wrapper);
    return wrapper;
}

Expr *make_intrinsic_wrapper(Sema *sema, Symbol *intrinsic, SourceRange range)
{
    Type type = argument_type(sema, intrinsic->intrinsic);
    if (type.category == TYPE_NONE)
        return expr_error(sema, range, "the intrinsic '%s' can only be called", intrinsic->name);
    if (!intrinsic->procedure)
        intrinsic->procedure = build_wrapper(sema, intrinsic->intrinsic, type, range);
    return intrinsic->procedure ? made_up_reference(sema, intrinsic->procedure, range) : invalid_expr(sema, range);
}
