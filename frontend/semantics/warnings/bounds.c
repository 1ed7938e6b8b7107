/* Subscripts outside constant bounds. These are only warnings, since the reference may never be executed. */
#include "frontend/semantics/warnings/warnings.h"

#include <inttypes.h>

typedef struct {
    int64_t lower, upper;
} KnownBounds;

static bool known_bounds(const Expr *array, int dimension, KnownBounds *bounds)
{
    if (array->extents[dimension] == UNKNOWN_EXTENT || !constant_lower_bound(array, dimension, &bounds->lower))
        return false;
    bounds->upper = bounds->lower + (array->extents[dimension] - 1);
    return true;
}

/* Gives the first or the last of the values, if it makes the subscript leave the bounds. */
static bool find_stray(Triplet values, AffineForm subscript, KnownBounds bounds, int64_t *stray)
{
    int64_t ends[] = {values.first, (int64_t)(values.first + (Int128)(values.count - 1) * values.step)};
    for (int i = 0; i < COUNT_OF(ends) && values.count > 0; i++) {
        Int128 position = (Int128)ends[i] * subscript.scale + subscript.offset;
        *stray = ends[i];
        if (position < bounds.lower || position > bounds.upper)
            return true;
    }
    return false;
}

void warn_of_constant_subscript(Sema *sema, const Expr *array, int dimension, const Subscript *item, SourceRange range)
{
    KnownBounds bounds;
    Triplet values;
    int64_t stray;
    if (sema->diags && !sema->needs_constant && known_bounds(array, dimension, &bounds) &&
        known_subscript(array, dimension, item, &values) &&
        find_stray(values, (AffineForm){.scale = 1}, bounds, &stray))
        diag_warn(sema->diags, WARN_ARRAY_BOUNDS, range,
                  "subscript %" PRId64 " is outside the bounds %" PRId64 ":%" PRId64, stray, bounds.lower,
                  bounds.upper);
}

/* Old programs declare a dummy as `a(1)` where they mean `a(*)`. */
static bool warn_if_outside(Sema *sema, const Expr *element, int dimension, const Symbol *index, Triplet values)
{
    const Expr *array = element->subscript.base, *subscript = element->subscript.items[dimension].value;
    const Symbol *whole = expr_whole_symbol(array);
    KnownBounds bounds;
    int64_t stray;
    AffineForm form = affine_form(subscript);
    if (!whole || whole->rank != array->rank || !is_affine_in(form, index) ||
        !known_bounds(array, dimension, &bounds) || (bounds.lower == bounds.upper && symbol_has(whole, ATTR_DUMMY)) ||
        !find_stray(values, form, bounds, &stray))
        return false;
    diag_warn(sema->diags, WARN_DO_SUBSCRIPT, subscript->range,
              "when '%s' is %" PRId64 ", this subscript is outside the bounds %" PRId64 ":%" PRId64, index->name, stray,
              bounds.lower, bounds.upper);
    return true;
}

/* An actual argument may name the element past the end, for an array with no elements. */
static void warn_of_first_stray(Sema *sema, Trip trip, const Symbol *index, Triplet values)
{
    bool has_warned = false;
    for (int i = 0; i < trip.references.count; i++) {
        const Reference *reference = &trip.references.items[i];
        if (!reference->is_certain || reference->kind == USE_OTHER)
            continue;
        for (const Expr *part = reference->designator; part; part = expr_base(part))
            for (int d = 0; part->kind == EXPR_SUBSCRIPT && d < part->subscript.count && !has_warned; d++)
                has_warned = warn_if_outside(sema, part, d, index, values);
    }
    arena_release(&trip.arena);
}

/* A loop from n + 1 to n is the usual empty one. */
void warn_of_loop_control(Sema *sema, const Stmt *loop, const LoopControl *control)
{
    Triplet values;
    int64_t last;
    if (!known_loop(control, &values))
        return;
    if (values.count > 0)
        warn_of_first_stray(sema, trip_of_loop(loop), control->variable, values);
    else if (values.step == 1 && expr_integer_value(control->last, &last) && (last == 0 || last == 1) &&
             values.first > last + 2)
        diag_warn(sema->diags, WARN_ZEROTRIP, loop->range, "this loop never runs; to count down, give it a step of -1");
}

void warn_of_subscripts_in_items(Sema *sema, const Stmt *io, const ExprList *items)
{
    for (int i = 0; i < items->count; i++) {
        const Expr *item = items->items[i];
        Triplet values;
        if (item->kind == EXPR_IMPLIED_DO && item->implied_do.control.variable->type.category == TYPE_INTEGER &&
            known_loop(&item->implied_do.control, &values) && values.count > 0) {
            warn_of_first_stray(sema, trip_of_implied_do(io, item), item->implied_do.control.variable, values);
            warn_of_subscripts_in_items(sema, io, &item->implied_do.items);
        }
    }
}
