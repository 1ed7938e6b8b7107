/* References to procedures (F2018 15.5.1). */
#include "frontend/semantics/coarrays/coarrays.h"
#include "frontend/semantics/expressions/expressions.h"
#include "frontend/semantics/intrinsics/check.h"
#include "frontend/semantics/warnings/warnings.h"
#include "frontend/tree/bindings.h"

#include <string.h>

bool check_actuals(Sema *sema, const SyntaxExprList *syntax, ActualList *actuals)
{
    bool is_valid = true;
    for (int i = 0; i < syntax->count; i++) {
        const SyntaxExpr *item = syntax->items[i];
        Actual actual = {.range = item->range};
        if (item->kind == SYNTAX_KEYWORD && *item->keyword.name.text == '%') {
            actual.form = strcmp(item->keyword.name.text, "%val") ? ARGUMENT_BY_ADDRESS : ARGUMENT_BY_VALUE;
            item = item->keyword.value;
        } else if (item->kind == SYNTAX_KEYWORD) {
            actual.keyword = item->keyword.name.text;
            item = item->keyword.value;
        } else if (i > 0 && VECTOR_LAST(actuals).keyword) {
            return reject(sema, item->range, "an argument that follows a keyword argument needs a keyword too");
        }
        actual.value = check_actual(sema, item);
        is_valid &= !is_invalid(actual.value);
        VECTOR_PUSH(sema->arena, actuals, actual);
    }
    return is_valid;
}

static int dummy_position(const Procedure *procedure, const char *keyword)
{
    for (int i = 0; i < procedure->dummies.count; i++)
        if (strcmp(procedure->dummies.items[i]->name, keyword) == 0)
            return i;
    return -1;
}

bool match_actuals(Sema *sema, const Procedure *procedure, const ActualList *actuals, SourceRange range,
                   ExprList *slots)
{
    int count = procedure->dummies.count;
    *slots = (ExprList){ARENA_ARRAY(sema->arena, Expr *, count), count, count};
    for (int i = 0; i < actuals->count; i++) {
        const Actual *actual = &actuals->items[i];
        int position = actual->keyword ? dummy_position(procedure, actual->keyword) : i;
        if (position < 0)
            return reject(sema, actual->range, "'%s' has no argument '%s'", procedure->name, actual->keyword);
        if (position >= count)
            return reject(sema, actual->range, "too many arguments: '%s' takes %d", procedure->name, count);
        if (slots->items[position])
            return reject(sema, actual->range, "argument '%s' is given twice", actual->keyword);
        if (actual->form &&
            (actual->form == ARGUMENT_BY_VALUE) != symbol_has(procedure->dummies.items[position], ATTR_VALUE))
            return reject(sema, actual->range, "%%VAL or %%REF contradicts the interface of '%s'", procedure->name);
        slots->items[position] = actual->value;
    }
    for (int i = 0; i < count; i++)
        if (!slots->items[i] && !symbol_has(procedure->dummies.items[i], ATTR_OPTIONAL))
            return reject(sema, range, "argument '%s' of '%s' is missing", procedure->dummies.items[i]->name,
                          procedure->name);
    return true;
}

bool pass_to_explicit_interface(Sema *sema, const Procedure *procedure, const CallSite *site, ExprList *slots)
{
    if (!match_actuals(sema, procedure, &site->actuals, site->range, slots))
        return false;
    bool is_valid = true;
    for (int i = 0; i < slots->count; i++) {
        if (slots->items[i])
            slots->items[i] = check_argument(sema, procedure, procedure->dummies.items[i], slots->items[i]);
        is_valid &= !is_invalid(slots->items[i]);
    }
    return is_valid;
}

static bool pass_to_implicit_interface(Sema *sema, const char *name, const CallSite *site, ExprList *slots)
{
    for (int i = 0; i < site->actuals.count; i++) {
        const Actual *actual = &site->actuals.items[i];
        if (actual->keyword)
            return reject(sema, actual->range, "a keyword argument needs an explicit interface for '%s'", name);
        if (actual->value->type.category == TYPE_NONE)
            return reject(sema, actual->range, "passing NULL() needs an explicit interface for '%s'", name);
        if (is_unlimited(actual->value->type))
            return reject(sema, actual->range, "passing class(*) needs an explicit interface for '%s'", name);
        if (is_opaque_object(actual->value))
            return reject(sema, actual->range, "passing an assumed rank or type needs an explicit interface for '%s'",
                          name);
        if (actual->value->type.category == TYPE_BOZ)
            return reject(sema, actual->range, "a BOZ constant cannot be an argument of '%s'", name);
        Type type = actual->value->type;
        if (actual->form == ARGUMENT_BY_VALUE &&
            (actual->value->rank > 0 || type.category == TYPE_PROCEDURE || type_size(type) <= 0))
            return reject(sema, actual->range, "%%VAL takes a scalar of constant size");
        VECTOR_PUSH(sema->arena, slots, as_sequence_start(actual->value));
    }
    return true;
}

/* F2018 15.8.3: an elemental call on arrays cannot store all its results in one scalar. */
static bool check_elemental_outputs(Sema *sema, const Procedure *procedure, const Expr *call)
{
    for (int i = 0; call->rank && i < procedure->dummies.count; i++) {
        const Symbol *dummy = procedure->dummies.items[i];
        const Expr *actual = call->call.arguments.items[i];
        if (actual && actual->rank == 0 && symbol_has(dummy, ATTR_INTENT_OUT))
            return reject(sema, actual->range,
                          "argument '%s' of '%s' is changed, so it must be an array like the others", dummy->name,
                          procedure->name);
    }
    return true;
}

bool check_purity(Sema *sema, const char *name, bool is_pure, SourceRange range)
{
    return is_pure || !sema->pure_context ||
           reject(sema, range, "'%s' is not pure, so it cannot be called in %s", name, sema->pure_context);
}

static const char *callee_name(const Expr *callee)
{
    if (callee->kind == EXPR_BINDING)
        return callee->binding.specific->name;
    return callee->kind == EXPR_COMPONENT ? callee->component.symbol->name : callee->symbol->name;
}

static bool check_callee(Sema *sema, const Procedure *procedure, const char *name, const CallSite *site)
{
    if (procedure->refusal)
        return reject(sema, site->range, "not supported: %s", procedure->refusal);
    if (site->is_subroutine && procedure->result)
        return reject(sema, site->range, "'%s' is a function, not a subroutine", name);
    if (!site->is_subroutine && !procedure->result)
        return reject(sema, site->range, "'%s' is a subroutine, not a function", name);
    if (!check_purity(sema, name, procedure->is_pure, site->range))
        return false;
    return !procedure->result || procedure->result->type.category != TYPE_INVALID;
}

/* %VAL and %REF give a call an implicit interface of its own. */
static void note_argument_forms(Sema *sema, Expr *callee, const ActualList *actuals)
{
    ArgumentForm *forms = NULL;
    for (int i = 0; i < actuals->count; i++) {
        if (actuals->items[i].form && !forms) {
            callee->type.interface = arena_copy(sema->arena, callee->type.interface, sizeof(Procedure));
            callee->type.interface->argument_forms = forms = ARENA_ARRAY(sema->arena, ArgumentForm, actuals->count);
        }
        if (forms)
            forms[i] = actuals->items[i].form;
    }
}

Expr *check_call(Sema *sema, Expr *callee, const CallSite *site)
{
    if (is_invalid(callee))
        return callee;
    const Procedure *procedure = callee->type.interface;
    const char *name = callee_name(callee);
    ExprList arguments = {0};
    if (!check_callee(sema, procedure, name, site) ||
        !(procedure->has_explicit_interface ? pass_to_explicit_interface(sema, procedure, site, &arguments)
                                            : pass_to_implicit_interface(sema, name, site, &arguments)))
        return invalid_expr(sema, site->range);
    if (!procedure->has_explicit_interface)
        note_argument_forms(sema, callee, &site->actuals);
    Expr *call = procedure->result ? make_variable(sema, procedure->result, site->range)
                                   : new_expr(sema, EXPR_CALL, (Type){.category = TYPE_NONE}, site->range);
    call->kind = EXPR_CALL;
    call->call.callee = callee;
    call->call.arguments = arguments;
    call = complete_expr(sema, call);
    if (procedure->is_elemental && !check_elemental_outputs(sema, procedure, call))
        return invalid_expr(sema, site->range);
    if (call->kind == EXPR_CALL)
        sema_note_call(sema, call);
    return call;
}

const Intrinsic *implicit_intrinsic(const char *name, const CallSite *site)
{
    const Intrinsic *intrinsic = intrinsic_named(name, NULL);
    return intrinsic ? intrinsic_in_form(intrinsic, site->is_subroutine) : NULL;
}

/* A standard program may give such a name to an external procedure, and not say so. */
static bool misses_intrinsic(Sema *sema, SyntaxName name, const Intrinsic *intrinsic, const CallSite *site)
{
    if (hides_intrinsic(sema, name))
        return true;
    if (!is_gnu_intrinsic(intrinsic) || arguments_fit_intrinsic(sema, intrinsic, site))
        return false;
    if (sema->diags)
        diag_warning(sema->diags, name.range,
                     "these arguments do not suit the intrinsic '%s', so it is taken for an external procedure",
                     name.text);
    return true;
}

/* A name that has at most a type is an intrinsic's, or failing that an external procedure's (F2018 15.5.5.4). */
static Expr *call_undeclared(Sema *sema, SyntaxName name, Symbol *symbol, const CallSite *site)
{
    const Intrinsic *intrinsic = implicit_intrinsic(name.text, site);
    if (intrinsic && !(symbol && symbol_has(symbol, ATTR_DUMMY | ATTR_EXTERNAL)) &&
        !misses_intrinsic(sema, name, intrinsic, site))
        return check_intrinsic_call(sema, intrinsic, site);
    bool is_undeclared = !symbol || (sema->options->coarrays && !symbol_has(symbol, ATTR_DUMMY | ATTR_EXTERNAL));
    if (is_undeclared && !site->is_subroutine && is_image_function(name.text))
        return check_image_function(sema, name.text, site);
    if (!symbol && is_refused_intrinsic(name.text) && !check_images_are_enabled(sema, name.range))
        return invalid_expr(sema, site->range);
    if (!symbol && sema->options->coarrays && is_refused_intrinsic(name.text))
        return expr_error(sema, name.range, "not supported: the intrinsic '%s', used so", name.text);
    symbol = scope_declare_external(sema, name, symbol, !site->is_subroutine);
    if (symbol->kind != SYMBOL_PROCEDURE)
        return invalid_expr(sema, site->range);
    return check_call(sema, make_procedure_reference(sema, symbol, name.range), site);
}

Expr *check_named_call(Sema *sema, SyntaxName name, Symbol *symbol, const CallSite *site)
{
    if (!symbol || symbol->kind == SYMBOL_UNKNOWN)
        return call_undeclared(sema, name, symbol, site);
    if (symbol->type.category == TYPE_INVALID)
        return invalid_expr(sema, site->range);
    switch (symbol->kind) {
    case SYMBOL_PROCEDURE:
        if (!site->is_subroutine && !symbol->procedure->has_explicit_interface && !symbol->procedure->result)
            symbol = scope_declare_external(sema, name, symbol, true);
        return check_call(sema, make_procedure_reference(sema, symbol, name.range), site);
    case SYMBOL_INTRINSIC:
        if (intrinsic_in_form(symbol->intrinsic, site->is_subroutine))
            return check_intrinsic_call(sema, intrinsic_in_form(symbol->intrinsic, site->is_subroutine), site);
        break;
    case SYMBOL_GENERIC:
        return check_generic_call(sema, name, site);
    case SYMBOL_DERIVED_TYPE:
        return check_structure_constructor(sema, symbol->type.derived, site);
    case SYMBOL_STATEMENT_FUNCTION:
        return check_statement_function_call(sema, symbol, site);
    default:
        break;
    }
    return expr_error(sema, name.range, "'%s' is not a %s", name.text, site->is_subroutine ? "subroutine" : "function");
}

static bool stop_at_impure_call(const Expr *expr, void *context)
{
    const Expr **found = context;
    if (!*found && is_impure_call(expr))
        *found = expr;
    return !*found;
}

const Expr *find_impure_call(const Expr *expr)
{
    const Expr *found = NULL;
    expr_walk(expr, stop_at_impure_call, (void *)&found);
    return found;
}

static bool is_inquiry(const Symbol *symbol, const char *name)
{
    const Intrinsic *intrinsic = symbol ? symbol->intrinsic : intrinsic_named(name, NULL);
    return intrinsic && intrinsic->class == INTRINSIC_INQUIRY;
}

/* As in gfortran, `len(f())` may stand in a pure context when it is constant: `f` is then never called. */
Expr *check_function_reference(Sema *sema, const SyntaxExpr *syntax, Symbol *symbol)
{
    SyntaxName name = {syntax->apply.base->name, syntax->apply.base->range};
    const char *pure_context = sema->pure_context;
    bool defers_purity = pure_context && is_inquiry(symbol, name.text);
    CallSite site = {.range = syntax->range};
    if (defers_purity)
        sema->pure_context = NULL;
    bool is_valid = check_actuals(sema, &syntax->apply.arguments, &site.actuals);
    sema->pure_context = pure_context;
    Expr *call = is_valid ? check_named_call(sema, name, symbol, &site) : invalid_expr(sema, syntax->range);
    warn_of_conversion_call(sema, syntax, &site.actuals, call);
    const Expr *impure = defers_purity ? find_impure_call(call) : NULL;
    if (impure &&
        !check_purity(sema, impure->kind == EXPR_CALL ? callee_name(impure->call.callee) : impure->intrinsic.row->name,
                      false, impure->range))
        return invalid_expr(sema, syntax->range);
    return call;
}

Expr *check_subroutine_call(Sema *sema, const SyntaxExpr *call)
{
    CallSite site = {.range = call->range, .is_subroutine = true};
    if (call->kind == SYNTAX_APPLY && !check_actuals(sema, &call->apply.arguments, &site.actuals))
        return invalid_expr(sema, call->range);
    const SyntaxExpr *designator = call->kind == SYNTAX_APPLY ? call->apply.base : call;
    if (designator->kind == SYNTAX_NAME) {
        SyntaxName name = {designator->name, designator->range};
        return check_named_call(sema, name, scope_lookup(sema, name), &site);
    }
    Expr *object = designator->kind == SYNTAX_MEMBER ? check_object_of(sema, designator) : NULL;
    if (object && names_procedure_of(sema, object, designator->member.name.text))
        return check_member_call(sema, object, designator, &site);
    Expr *other = object ? select_member(sema, object, designator, NULL) : check_reference(sema, designator);
    return is_invalid(other) ? other : expr_error(sema, designator->range, "only a subroutine can be called");
}
