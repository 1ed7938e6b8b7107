/* Folding of array constructors, by running their implied DO loops. */
#include "frontend/evaluate/fold/fold.h"

enum { TRIPS_PER_VALUE = 4, MOST_IDLE_TRIPS = 1 << 20 };

typedef struct {
    Sema *sema;
    Arena *storage; /* for the values, while `sema` may use a scratch arena */
    Expr *array;
    VECTOR(Scalar) values;
    int64_t room;  /* for further values */
    int64_t trips; /* that loops may still make, lest empty ones run for ever */
    bool has_error;
} Expansion;

static bool give_up(Expansion *state, const Expr *cause)
{
    state->has_error = is_invalid(cause);
    return false;
}

static bool run_out_of_room(Expansion *state)
{
    return give_up(state, state->sema->needs_constant ? report_too_large(state->sema, state->array) : NULL);
}

static bool append_values(Expansion *state, Expr *item)
{
    Expr *array = state->array;
    if (!is_constant(item))
        return give_up(state, item);
    bool is_string = array->type.category == TYPE_CHARACTER;
    if (is_string && !has_constant_length(array->type))
        set_known_length(array, item->type.length);
    if (is_string && !array->array.has_type_spec && item->type.length != array->type.length)
        return give_up(state, expr_error(state->sema, item->range,
                                         "the strings in an array constructor with no type must have one length"));
    for (int64_t i = 0, count = expr_element_count(item); i < count; i++) {
        Scalar value = item->constant.elements[i];
        state->room -= 1 + array->type.length / CHARACTERS_PER_ELEMENT;
        if (state->room < 0)
            return run_out_of_room(state);
        if (is_string) {
            value = resize_string(state->sema->arena, value, item->type.length, array->type.length);
            value.string = arena_copy(state->storage, value.string, (size_t)array->type.length);
        }
        if (array->type.category == TYPE_COMPLEX && is_wide_floating(array->type) && value.wide_parts)
            value.wide_parts = arena_copy(state->storage, value.wide_parts, 2 * sizeof(Quad));
        VECTOR_PUSH(state->storage, &state->values, value);
        state->trips += state->trips > 0 ? TRIPS_PER_VALUE : 0;
    }
    return true;
}

static bool append_items(Expansion *state, const ExprList *items, const Binding *bindings);

/* Each trip works in an arena of its own, unless its values are structures, which refer to what it made. */
static bool append_trip(Expansion *state, const Expr *loop, int64_t index, const Binding *outer)
{
    Arena scratch = {0};
    Arena *arena = state->sema->arena;
    if (state->array->type.category != TYPE_DERIVED)
        state->sema->arena = &scratch;
    const Symbol *variable = loop->implied_do.control.variable;
    Binding binding = {variable, make_integer(state->sema, index, variable->type.kind, loop->range), outer};
    bool is_folded = append_items(state, &loop->implied_do.items, &binding);
    state->sema->arena = arena;
    arena_release(&scratch);
    return is_folded;
}

static bool append_loop(Expansion *state, const Expr *loop, const Binding *bindings)
{
    LoopControl control = loop->implied_do.control;
    Expr **bounds[] = {&control.first, &control.last, &control.step};
    for (int i = 0; i < COUNT_OF(bounds); i++) {
        *bounds[i] = bindings ? substitute_values(state->sema, *bounds[i], bindings) : *bounds[i];
        if (!is_constant(*bounds[i]))
            return give_up(state, *bounds[i]);
    }
    Triplet range;
    if (!known_loop(&control, &range))
        return give_up(state, NULL);
    for (int64_t trip = 0; trip < range.count; trip++) {
        if (--state->trips < 0)
            return run_out_of_room(state);
        if (!append_trip(state, loop, range.first + trip * range.step, bindings))
            return false;
    }
    return true;
}

static bool append_items(Expansion *state, const ExprList *items, const Binding *bindings)
{
    for (int i = 0; i < items->count; i++) {
        Expr *item = items->items[i];
        if (item->kind == EXPR_IMPLIED_DO
                ? !append_loop(state, item, bindings)
                : !append_values(state, bindings ? substitute_values(state->sema, item, bindings) : item))
            return false;
    }
    return true;
}

static bool expand(Expansion *state)
{
    const ExprList *items = &state->array->array.items;
    int64_t count = state->array->extents[0];
    if (count > state->room)
        return run_out_of_room(state);
    Expr *refusal = state->sema->needs_constant ? charge_for_folding(state->sema, state->array, count) : NULL;
    if (refusal)
        return give_up(state, refusal);
    if (count != UNKNOWN_EXTENT && (state->sema->needs_constant || are_all_constant(items->items, items->count))) {
        state->values.items = ARENA_ARRAY(state->storage, Scalar, count);
        state->values.capacity = (int)count;
    }
    return append_items(state, items, NULL);
}

/* Values that are written out take no more room than the source does. */
static int64_t room_for(const Sema *sema, const Expr *array)
{
    const ExprList *items = &array->array.items;
    if (sema->needs_constant)
        return MAX_CONSTANT_ELEMENTS;
    int64_t largest = 0;
    for (int i = 0; i < items->count; i++)
        if (is_constant(items->items[i]) && expr_element_count(items->items[i]) > largest)
            largest = expr_element_count(items->items[i]);
    return SMALL_CONSTANT_ELEMENTS + (items->count + largest) * (1 + array->type.length / CHARACTERS_PER_ELEMENT);
}

Expr *fold_array_constructor(Sema *sema, Expr *array)
{
    int64_t length = 0;
    if (array->type.category == TYPE_CHARACTER && array->type.length_kind == LENGTH_COMPUTED &&
        array->array.has_type_spec) {
        if (!expr_integer_value(array->type.length_expr, &length))
            return array;
        set_known_length(array, length < 0 ? 0 : length);
    }
    Sema trial = *sema; /* where no constant is needed, a fault is left to run time */
    if (!sema->needs_constant)
        trial.diags = NULL;
    Expr model = *array;
    Expansion state = {.sema = &trial, .storage = sema->arena, .array = &model, .room = room_for(sema, array)};
    /* A trial runs no loops of its own: nested constructors would multiply their limits. */
    state.trips = !sema->diags ? 0 : sema->needs_constant ? MOST_IDLE_TRIPS : state.room;
    if (!expand(&state))
        return sema->needs_constant && state.has_error ? invalid_expr(sema, array->range) : array;
    Expr *result = new_expr(sema, EXPR_CONSTANT, model.type, array->range);
    if (result->type.category == TYPE_CHARACTER)
        set_known_length(result, model.type.length);
    set_shape(sema, result, 1, &(int64_t){state.values.count});
    result->constant.elements = state.values.items;
    return result;
}
