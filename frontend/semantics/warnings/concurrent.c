/* Iterations of a DO CONCURRENT that depend on each other (F2018 11.1.7.5). */
#include "frontend/semantics/warnings/warnings.h"

/* Whether two trips of one index give these subscripts the same value. Where the bounds are not known, a long distance
 * may be meant to clear them. */
static bool are_trips_apart(const LoopControl *control, const Expr *one, const Expr *other)
{
    enum { LONGEST_LIKELY_DISTANCE = 4 };
    AffineForm first = affine_form(one), second = affine_form(other);
    int64_t step;
    if (!is_affine_in(first, control->variable) || !is_affine_in(second, control->variable) ||
        first.scale != second.scale || !expr_integer_value(control->step, &step) || step == 0)
        return false;
    Int128 distance = first.offset - second.offset, stride = (Int128)step * first.scale;
    Int128 trips = distance / stride < 0 ? -(distance / stride) : distance / stride;
    Triplet values;
    return trips > 0 && distance % stride == 0 &&
           (known_loop(control, &values) ? trips < values.count : trips <= LONGEST_LIKELY_DISTANCE);
}

static bool are_of_one_array(const Expr *set, const Expr *read)
{
    return set->kind == EXPR_SUBSCRIPT && read->kind == EXPR_SUBSCRIPT &&
           expr_is_same_variable(set->subscript.base, read->subscript.base);
}

static bool meets_neighbour(const Stmt *loop, const Expr *set, const Expr *read)
{
    int shifted = 0;
    for (int d = 0; d < set->subscript.count; d++) {
        const Subscript *one = &set->subscript.items[d], *other = &read->subscript.items[d];
        bool is_shifted = false;
        for (int i = 0; i < loop->concurrent.controls.count; i++)
            is_shifted |= are_trips_apart(&loop->concurrent.controls.items[i], one->value, other->value);
        if (!is_shifted && !is_same_subscript(one, other))
            return false;
        shifted += is_shifted;
    }
    return shifted == 1;
}

/* Whether each subscript is a constant or follows another index. */
static bool ignores_index(const Stmt *loop, const Expr *element, const Symbol *index)
{
    for (int d = 0; d < element->subscript.count; d++) {
        const Subscript *item = &element->subscript.items[d];
        AffineForm form = affine_form(item->value);
        bool is_fixed = item->kind == SUBSCRIPT_SCALAR ? !form.base : !item->first && !item->last && !item->value;
        for (int i = 0; i < loop->concurrent.controls.count; i++) {
            const Symbol *other = loop->concurrent.controls.items[i].variable;
            is_fixed |= other != index && is_affine_in(form, other);
        }
        if (!is_fixed)
            return false;
    }
    return true;
}

/* As in `a(i) = a(i) + b(i, j)`, where j is an index too. */
static bool is_updated_by_many(const Stmt *loop, const Expr *set, const Expr *read)
{
    for (int d = 0; d < set->subscript.count; d++)
        if (!is_same_subscript(&set->subscript.items[d], &read->subscript.items[d]))
            return false;
    for (int i = 0; i < loop->concurrent.controls.count; i++) {
        const LoopControl *control = &loop->concurrent.controls.items[i];
        Triplet values;
        if (ignores_index(loop, set, control->variable) && (!known_loop(control, &values) || values.count > 1))
            return true;
    }
    return false;
}

static bool is_outer(const Symbol *variable)
{
    return variable->scope->kind != SCOPE_CONSTRUCT && !variable->declaration->is_shared;
}

/* A test on the index may keep the elements that are read apart from those that are set. */
static bool conflicts(const Stmt *loop, const Reference *set, const Reference *read)
{
    if (expr_is_same_variable(set->designator, read->designator))
        return is_outer(read->designator->symbol);
    return set->is_certain && read->is_certain && are_of_one_array(set->designator, read->designator) &&
           (meets_neighbour(loop, set->designator, read->designator) ||
            (is_outer(expr_root_symbol(read->designator)) &&
             is_updated_by_many(loop, set->designator, read->designator)));
}

/* Reading is right only after the same iteration has set it. */
static bool depends_on_other_trip(const Stmt *loop, const Trip *trip, int position)
{
    const Reference *read = &trip->references.items[position];
    for (int i = 0; i < trip->references.count; i++) {
        const Reference *other = &trip->references.items[i];
        if (other->kind == USE_READ || expr_root_symbol(other->designator) != expr_root_symbol(read->designator))
            continue;
        if (i < position)
            return false;
        if (other->kind == USE_SET && conflicts(loop, other, read))
            return true;
    }
    return false;
}

void warn_of_concurrent_dependence(Sema *sema, const Stmt *loop)
{
    enum { MOST_REFERENCES = 1000 };
    Trip trip = trip_of_loop(loop);
    for (int i = 0; i < trip.references.count && i < MOST_REFERENCES; i++) {
        const Reference *read = &trip.references.items[i];
        if (read->kind != USE_READ || !depends_on_other_trip(loop, &trip, i))
            continue;
        diag_warn(sema->diags, WARN_CONCURRENT_DEPENDENCE, read->designator->range,
                  "this reads what another iteration of the DO CONCURRENT assigns to '%s'",
                  expr_root_symbol(read->designator)->name);
        break;
    }
    arena_release(&trip.arena);
}
