/* Resolution of generic names, defined operators and defined assignment (F2018 15.5.5.2). */
#include "frontend/semantics/expressions/expressions.h"
#include "frontend/semantics/intrinsics/check.h"

/* Procedures are told apart only by their results (F2018 15.4.3.4.5). */
static bool procedure_selects(const Procedure *dummy, const Procedure *actual)
{
    if (dummy->result && actual->result)
        return types_match(dummy->result->type, actual->result->type) && dummy->result->rank == actual->result->rank;
    if (dummy->result)
        return !actual->has_explicit_interface;
    return !actual->result || !dummy->has_explicit_interface;
}

static bool rank_selects(const Procedure *procedure, const Symbol *dummy, const Expr *actual)
{
    if (dummy->shape_kind == SHAPE_ASSUMED_RANK || dummy->convention == CONVENTION_UNCHECKED)
        return true;
    return !is_assumed_rank(actual) && (procedure->is_elemental || dummy->rank == actual->rank);
}

static bool argument_selects(const Procedure *procedure, const Symbol *dummy, const Expr *actual)
{
    if (actual->type.category == TYPE_NONE)
        return symbol_has(dummy, ATTR_POINTER | ATTR_ALLOCATABLE | ATTR_OPTIONAL);
    if (dummy->kind == SYMBOL_PROCEDURE)
        return actual->type.category == TYPE_PROCEDURE && procedure_selects(dummy->procedure, actual->type.interface);
    if ((symbol_has(dummy, ATTR_ALLOCATABLE) && is_whole_with(actual, ATTR_POINTER)) ||
        (symbol_has(dummy, ATTR_POINTER) && is_whole_with(actual, ATTR_ALLOCATABLE) &&
         (dummy->attributes & (ATTR_INTENT_IN | ATTR_INTENT_OUT)) != ATTR_INTENT_IN))
        return false;
    return type_accepts(dummy->type, actual->type) && rank_selects(procedure, dummy, actual);
}

bool call_selects(Sema *trial, const Procedure *procedure, const CallSite *site)
{
    ExprList slots = {0};
    if (site->is_subroutine != !procedure->result ||
        !match_actuals(trial, procedure, &site->actuals, site->range, &slots))
        return false;
    for (int i = 0; i < slots.count; i++)
        if (slots.items[i] && !argument_selects(procedure, procedure->dummies.items[i], slots.items[i]))
            return false;
    return true;
}

/* An elemental procedure is chosen only if no other matches. */
static Symbol *select_specific(const Sema *sema, const Symbol *generic, const CallSite *site)
{
    Arena scratch = {0};
    Sema trial = *sema;
    trial.arena = &scratch;
    trial.diags = NULL;
    Symbol *chosen = NULL;
    for (int i = 0; i < generic->members.count && (!chosen || chosen->procedure->is_elemental); i++) {
        Symbol *specific = generic->members.items[i];
        if (specific->procedure && !(chosen && specific->procedure->is_elemental) &&
            call_selects(&trial, specific->procedure, site))
            chosen = specific;
    }
    arena_release(&scratch);
    return chosen;
}

static Expr *resolve_generic(Sema *sema, SyntaxName name, const CallSite *site)
{
    const Symbol *tried = NULL;
    for (Scope *scope = sema->scope; scope; scope = scope->host) {
        const Symbol *generic = scope_lookup_from(sema, scope, name);
        if (!generic || generic->kind != SYMBOL_GENERIC)
            break;
        Symbol *specific = generic == tried ? NULL : select_specific(sema, generic, site);
        if (specific)
            return check_call(sema, make_procedure_reference(sema, specific, name.range), site);
        tried = generic;
    }
    return NULL;
}

/* The type or intrinsic procedure that a generic name also stands for, or NULL. */
static Symbol *extended_meaning(Sema *sema, SyntaxName name)
{
    for (Scope *scope = sema->scope; scope; scope = scope->host) {
        Symbol *symbol = scope_lookup_from(sema, scope, name);
        if (symbol && symbol->kind == SYMBOL_GENERIC)
            symbol = symbol->hidden;
        if (symbol && (symbol->kind == SYMBOL_DERIVED_TYPE || symbol->kind == SYMBOL_INTRINSIC))
            return symbol;
    }
    return NULL;
}

static const char *describe_actuals(Sema *sema, const ActualList *actuals)
{
    enum { MOST_SHOWN = 8 };
    const char *text = "";
    for (int i = 0; i < actuals->count && i < MOST_SHOWN; i++) {
        const Expr *value = actuals->items[i].value;
        const char *rank = value->rank ? arena_format(sema->arena, "rank-%d ", value->rank) : "";
        text = arena_format(sema->arena, "%s%s%s%s", text, i ? ", " : "", rank, spell_type(sema, value));
    }
    return actuals->count > MOST_SHOWN ? arena_format(sema->arena, "%s, ...", text) : text;
}

Expr *report_no_specific(Sema *sema, const char *generic, const CallSite *site)
{
    return expr_error(sema, site->range, "no specific %s of the generic '%s' takes the arguments (%s)",
                      site->is_subroutine ? "subroutine" : "function", generic, describe_actuals(sema, &site->actuals));
}

static void note_unfit_argument(Sema *sema, const Procedure *procedure, const Symbol *dummy, const Expr *actual)
{
    bool has_type = dummy->kind != SYMBOL_PROCEDURE && type_accepts(dummy->type, actual->type);
    const char *wanted = dummy->kind == SYMBOL_PROCEDURE   ? "a procedure with its interface"
                         : !has_type                       ? type_spelling(sema->arena, dummy->type)
                         : dummy->rank != actual->rank     ? spell_rank(sema, dummy->rank)
                         : symbol_has(dummy, ATTR_POINTER) ? "a pointer"
                                                           : "an allocatable";
    diag_note(sema->diags, actual->range, "'%s' needs %s for '%s'", procedure->name, wanted, dummy->name);
}

void note_why_unfit(Sema *sema, const Procedure *procedure, const CallSite *site)
{
    Diagnostics notes = *sema->diags;
    notes.errors_are_notes = true;
    Sema again = *sema;
    again.diags = &notes;
    ExprList slots = {0};
    if (site->is_subroutine != !procedure->result)
        diag_note(&notes, site->range, "'%s' is a %s", procedure->name, procedure->result ? "function" : "subroutine");
    else if (match_actuals(&again, procedure, &site->actuals, site->range, &slots))
        for (int i = 0; i < slots.count; i++)
            if (slots.items[i] && !argument_selects(procedure, procedure->dummies.items[i], slots.items[i])) {
                note_unfit_argument(sema, procedure, procedure->dummies.items[i], slots.items[i]);
                return;
            }
}

static void note_candidates(Sema *sema, SyntaxName name, const CallSite *site)
{
    enum { MOST_LISTED = 12 };
    const Symbol *generic = scope_lookup(sema, name);
    int count = generic && generic->kind == SYMBOL_GENERIC && sema->diags ? generic->members.count : 0;
    for (int i = 0; i < count && i < MOST_LISTED; i++)
        if (generic->members.items[i]->procedure)
            note_why_unfit(sema, generic->members.items[i]->procedure, site);
    if (count > MOST_LISTED)
        diag_note(sema->diags, name.range, "%d more do not fit either", count - MOST_LISTED);
}

Expr *check_generic_call(Sema *sema, SyntaxName name, const CallSite *site)
{
    Expr *call = resolve_generic(sema, name, site);
    if (call)
        return call;
    Symbol *other = extended_meaning(sema, name);
    if (other)
        return check_named_call(sema, name, other, site);
    const Intrinsic *intrinsic = implicit_intrinsic(name.text, site);
    if (intrinsic)
        return check_intrinsic_call(sema, intrinsic, site);
    Expr *error = report_no_specific(sema, name.text, site);
    note_candidates(sema, name, site);
    return error;
}

static CallSite site_of_operands(Sema *sema, Expr *left, Expr *right, SourceRange range)
{
    CallSite site = {.range = range};
    if (left)
        VECTOR_PUSH(sema->arena, &site.actuals, (Actual){.value = left, .range = left->range});
    VECTOR_PUSH(sema->arena, &site.actuals, (Actual){.value = right, .range = right->range});
    return site;
}

static Expr *resolve_operation(Sema *sema, const char *name, const CallSite *site)
{
    Expr *call = resolve_bound_operation(sema, name, site, false);
    if (!call)
        call = resolve_generic(sema, (SyntaxName){name, site->range}, site);
    return call ? call : resolve_bound_operation(sema, name, site, true);
}

Expr *resolve_defined_operator(Sema *sema, const char *spelling, Expr *left, Expr *right, SourceRange range)
{
    CallSite site = site_of_operands(sema, left, right, range);
    return resolve_operation(sema, arena_format(sema->arena, "operator(%s)", spelling), &site);
}

void note_operator_candidates(Sema *sema, const char *spelling, Expr *left, Expr *right, SourceRange range)
{
    CallSite site = site_of_operands(sema, left, right, range);
    note_candidates(sema, (SyntaxName){arena_format(sema->arena, "operator(%s)", spelling), range}, &site);
}

Expr *resolve_defined_assignment(Sema *sema, Expr *target, Expr *value, SourceRange range)
{
    if (is_invalid(target) || is_invalid(value))
        return NULL;
    CallSite site = site_of_operands(sema, target, value, range);
    site.is_subroutine = true;
    return resolve_operation(sema, "assignment(=)", &site);
}

void note_assignment_candidates(Sema *sema, Expr *target, Expr *value, SourceRange range)
{
    CallSite site = site_of_operands(sema, target, value, range);
    site.is_subroutine = true;
    note_candidates(sema, (SyntaxName){"assignment(=)", range}, &site);
}
