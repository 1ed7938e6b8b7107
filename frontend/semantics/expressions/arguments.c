/* Whether an actual argument suits its dummy (F2018 15.5.2). */
#include "frontend/semantics/expressions/expressions.h"

#include <inttypes.h>

typedef struct {
    Sema *sema;
    const Procedure *procedure;
    Symbol *dummy;
    const Expr *actual;
} Association;

/* "argument 'x' of 'f' ...". Gives false. */
__attribute__((format(printf, 2, 3))) static bool refuse(const Association *pair, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *reason = arena_vformat(pair->sema->arena, format, arguments);
    va_end(arguments);
    return reject(pair->sema, pair->actual->range, "argument '%s' of '%s' %s", pair->dummy->name, pair->procedure->name,
                  reason);
}

static bool is_sequence(const Symbol *dummy)
{
    return dummy->shape_kind == SHAPE_EXPLICIT || dummy->shape_kind == SHAPE_ASSUMED_SIZE;
}

Expr *as_sequence_start(Expr *actual)
{
    return is_constant(actual) && actual->constant.element ? actual->constant.element : actual;
}

/* F2018 15.5.2.11: an array, an element or a string may start the sequence that the dummy sees. */
static bool check_sequence(const Association *pair)
{
    const Expr *actual = pair->actual;
    if (actual->type.category == TYPE_CHARACTER)
        return true;
    if (actual->rank == 0 && actual->kind == EXPR_SUBSCRIPT)
        return expr_is_simply_contiguous(actual->subscript.base) ||
               refuse(pair, "is an array, so it cannot be given an element of a pointer or assumed-shape array");
    if (actual->rank == 0)
        return refuse(pair, "must be an array, not a scalar");
    int64_t needed = expr_element_count(make_variable(pair->sema, pair->dummy, actual->range));
    int64_t given = expr_element_count(actual);
    if (given != UNKNOWN_EXTENT && given < needed)
        return refuse(pair, "needs %" PRId64 " elements, but is given %" PRId64, needed, given);
    return true;
}

/* F2018 C715. */
static bool check_any_rank(const Association *pair)
{
    const Expr *actual = pair->actual;
    if (!is_opaque_object(actual))
        return true;
    if (!has_opaque_descriptor(actual->symbol))
        return refuse(pair, "has an assumed rank, so it cannot be given a TYPE(*) object that has no descriptor");
    return true;
}

static bool check_rank(const Association *pair)
{
    const Symbol *dummy = pair->dummy;
    if (dummy->shape_kind == SHAPE_ASSUMED_RANK)
        return check_any_rank(pair);
    if (is_assumed_rank(pair->actual) && dummy->convention != CONVENTION_UNCHECKED)
        return refuse(pair, "must have an assumed rank to be given '%s'", pair->actual->symbol->name);
    if (dummy->type.category == TYPE_ASSUMED && is_sequence(dummy))
        return true;
    if (is_sequence(dummy))
        return check_sequence(pair);
    if (is_whole_assumed_size(pair->actual))
        return refuse(pair, "cannot be a whole assumed-size array: its shape is unknown");
    if (pair->procedure->is_elemental || dummy->rank == pair->actual->rank)
        return true;
    return refuse(pair, "must be %s, not %s", spell_rank(pair->sema, dummy->rank),
                  spell_rank(pair->sema, pair->actual->rank));
}

static bool check_length(const Association *pair)
{
    const Symbol *dummy = pair->dummy;
    const Symbol *whole = expr_whole_symbol(pair->actual);
    int64_t length = known_length(pair->actual);
    bool shares_descriptor = whole && (dummy->attributes & whole->attributes & (ATTR_POINTER | ATTR_ALLOCATABLE));
    bool is_deferred = dummy->type.length_kind == LENGTH_DEFERRED;
    if (shares_descriptor && is_deferred != (whole->type.length_kind == LENGTH_DEFERRED))
        return refuse(pair, "must %shave a deferred length", is_deferred ? "" : "not ");
    if (!has_constant_length(dummy->type) || length == UNKNOWN_EXTENT || is_sequence(dummy))
        return true;
    if (length != dummy->type.length && (shares_descriptor || dummy->shape_kind != SHAPE_SCALAR))
        return refuse(pair, "must have length %" PRId64 ", not %" PRId64, dummy->type.length, length);
    if (length < dummy->type.length && pair->sema->diags)
        diag_warning(pair->sema->diags, pair->actual->range,
                     "argument '%s' of '%s' has length %" PRId64 ", but is given only %" PRId64 " characters",
                     dummy->name, pair->procedure->name, dummy->type.length, length);
    return true;
}

static bool check_attributes(const Association *pair)
{
    const Symbol *dummy = pair->dummy;
    const Expr *actual = pair->actual;
    if (symbol_has(dummy, ATTR_ALLOCATABLE) && !is_whole_with(actual, ATTR_ALLOCATABLE) && actual->kind != EXPR_NULL)
        return refuse(pair, "must be allocatable");
    if (symbol_has(dummy, ATTR_POINTER) && !is_pointer(actual)) {
        if (!symbol_has(dummy, ATTR_INTENT_IN) || symbol_has(dummy, ATTR_INTENT_OUT))
            return refuse(pair, "must be a pointer");
        if (actual->kind != EXPR_PROCEDURE && (!is_target(actual) || expr_has_vector_subscript(actual)))
            return refuse(pair, "must be a pointer or a target");
    }
    if (!symbol_has(dummy, ATTR_INTENT_OUT))
        return true;
    const char *intent = symbol_has(dummy, ATTR_INTENT_IN) ? "INOUT" : "OUT";
    if (!expr_is_variable(actual))
        return refuse(pair, "is INTENT(%s), so it must be a variable", intent);
    if (expr_has_vector_subscript(actual) && !pair->procedure->is_elemental)
        return refuse(pair, "is INTENT(%s), so it cannot have a vector subscript", intent);
    return check_definable(pair->sema, actual, symbol_has(dummy, ATTR_POINTER));
}

/* F2018 15.5.2.5: the dummy may give the actual argument any type that it accepts. An INTENT(IN) pointer cannot. */
static bool needs_same_declaration(const Symbol *dummy)
{
    return symbol_has(dummy, ATTR_ALLOCATABLE) ||
           (symbol_has(dummy, ATTR_POINTER) &&
            (dummy->attributes & (ATTR_INTENT_IN | ATTR_INTENT_OUT)) != ATTR_INTENT_IN);
}

static bool check_data_argument(const Association *pair)
{
    const Expr *actual = pair->actual;
    Type declared = pair->dummy->type;
    bool is_declared_alike =
        types_match(declared, actual->type) && declared.is_polymorphic == actual->type.is_polymorphic;
    if (needs_same_declaration(pair->dummy) ? !is_declared_alike : !type_accepts(declared, actual->type))
        return refuse(pair, "must be %s, not %s", type_spelling(pair->sema->arena, pair->dummy->type),
                      spell_type(pair->sema, actual));
    if (actual->type.is_polymorphic && is_whole_assumed_size(actual) && declared.category == TYPE_DERIVED &&
        !declared.is_polymorphic)
        return refuse(pair, "must be polymorphic to be given a polymorphic array of assumed size"); /* F2018 15.5.2.4 */
    return check_rank(pair) && (actual->type.category != TYPE_CHARACTER || check_length(pair));
}

static int64_t elements_to_hold(const Expr *text, const Symbol *dummy)
{
    int64_t bytes = symbol_storage_size(dummy) > text->type.length ? symbol_storage_size(dummy) : text->type.length;
    return dummy->rank ? (bytes + type_size(dummy->type) - 1) / type_size(dummy->type) : 0;
}

Expr *check_argument(Sema *sema, const Procedure *procedure, Symbol *dummy, Expr *actual)
{
    if (dummy->type.category == TYPE_INVALID)
        return invalid_expr(sema, actual->range);
    if (actual->kind == EXPR_NULL && !symbol_has(dummy, ATTR_POINTER | ATTR_ALLOCATABLE))
        return symbol_has(dummy, ATTR_OPTIONAL) ? NULL : require_value(sema, actual);
    if (actual->type.category == TYPE_NONE)
        actual = make_null_like(sema, make_variable(sema, dummy, actual->range), actual->range);
    if (dummy->kind == SYMBOL_UNKNOWN && actual->type.category == TYPE_PROCEDURE)
        return actual;
    if (is_sequence(dummy))
        actual = as_sequence_start(actual);
    const Expr *text = actual->kind == EXPR_SUBSTRING ? actual->substring.base : actual;
    if (is_hollerith_for(text, dummy->type))
        actual = hollerith_as(sema, text, dummy->type, elements_to_hold(text, dummy));
    Association pair = {sema, procedure, dummy, actual};
    bool suits = dummy->kind == SYMBOL_PROCEDURE ? check_interface(sema, actual, dummy->procedure, dummy->name)
                                                 : check_data_argument(&pair);
    return suits && check_attributes(&pair) ? actual : invalid_expr(sema, actual->range);
}
