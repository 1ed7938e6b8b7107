/* Actual arguments that overlap although the callee defines one of them (F2018 15.5.2.13). */
#include "frontend/semantics/warnings/warnings.h"

static bool known_values(const Expr *section, int dimension, Triplet *values)
{
    const Subscript *item = &section->subscript.items[dimension];
    const Expr *array = section->subscript.base;
    return (item->kind == SUBSCRIPT_SCALAR || array->rank == section->subscript.count) &&
           known_subscript(array, dimension, item, values) && values->step == 1;
}

/* False unless it is a range with no step, whose length is not constant. */
static bool start_of_long_range(const Expr *section, int dimension, AffineForm *start)
{
    const Subscript *item = &section->subscript.items[dimension];
    const Expr *array = section->subscript.base;
    *start = affine_form(item->first);
    return item->kind == SUBSCRIPT_TRIPLET && !item->step && array->rank == section->subscript.count &&
           (item->first || constant_lower_bound(array, dimension, &start->offset)) &&
           !(item->last && differ_by_constant(*start, affine_form(item->last)));
}

/* As do `a(:n-1)` and `a(2:)`. */
static bool start_side_by_side(const Expr *left, const Expr *right, int dimension)
{
    AffineForm one, other;
    return start_of_long_range(left, dimension, &one) && start_of_long_range(right, dimension, &other) &&
           differ_by_constant(one, other) && (Int128)one.offset - other.offset <= 1 &&
           (Int128)other.offset - one.offset <= 1;
}

static bool is_colon(const Subscript *item)
{
    return item->kind == SUBSCRIPT_TRIPLET && !item->first && !item->last && !item->step;
}

static bool subscripts_meet(const Expr *left, const Expr *right, int dimension)
{
    const Subscript *one = &left->subscript.items[dimension], *other = &right->subscript.items[dimension];
    Triplet first, second;
    if (known_values(left, dimension, &first) && known_values(right, dimension, &second))
        return first.count > 0 && second.count > 0 && (Int128)first.first + first.count > second.first &&
               (Int128)second.first + second.count > first.first;
    return is_colon(one) || is_colon(other) || is_same_subscript(one, other) ||
           start_side_by_side(left, right, dimension);
}

static int depth_of(const Expr *designator)
{
    return designator ? 1 + depth_of(expr_base(designator)) : 0;
}

static bool surely_overlap(const Expr *left, const Expr *right)
{
    if (depth_of(left) != depth_of(right))
        return depth_of(left) > depth_of(right) ? surely_overlap(expr_base(left), right) : surely_overlap(right, left);
    if (left->kind != right->kind || left->kind == EXPR_VARIABLE)
        return expr_is_same_variable(left, right);
    bool meet = left->kind == EXPR_SUBSCRIPT ||
                (left->kind == EXPR_COMPONENT && left->component.symbol == right->component.symbol);
    if (!meet || !surely_overlap(expr_base(left), expr_base(right)))
        return false;
    for (int d = 0; left->kind == EXPR_SUBSCRIPT && d < left->subscript.count; d++)
        meet &= subscripts_meet(left, right, d);
    return meet;
}

/* A record is often passed beside a component that the callee leaves alone, and an array may be longer than its dummy.
 * So the two must be of one type, and a whole array counts against a part only if the dummy takes its shape. */
static bool is_violation(const Symbol *defined, const Expr *output, const Symbol *other, const Expr *input)
{
    const unsigned exempt = ATTR_VALUE | ATTR_POINTER | ATTR_TARGET;
    if (!output || !input || !symbol_has(defined, ATTR_INTENT_OUT) || symbol_has(defined, exempt) ||
        symbol_has(other, exempt) || !expr_is_variable(output) || !expr_is_variable(input) ||
        !types_match(output->type, input->type) || !surely_overlap(output, input))
        return false;
    if (depth_of(output) == depth_of(input))
        return true;
    return (depth_of(output) < depth_of(input) ? defined : other)->shape_kind == SHAPE_ASSUMED;
}

void warn_of_overlapping_arguments(Sema *sema, const Expr *call)
{
    const Procedure *callee = call->call.callee->type.interface;
    const ExprList *actuals = &call->call.arguments;
    Symbol *const *dummies = callee->dummies.items;
    int count = actuals->count < callee->dummies.count ? actuals->count : callee->dummies.count;
    for (int i = 0; i < count && !callee->is_elemental; i++) {
        for (int j = 0; j < count; j++) {
            if (i == j || !is_violation(dummies[i], actuals->items[i], dummies[j], actuals->items[j]))
                continue;
            diag_warn(sema->diags, WARN_ALIASING, actuals->items[j]->range,
                      "the arguments '%s' and '%s' of '%s' overlap, and it may change '%s'", dummies[i]->name,
                      dummies[j]->name, callee->name, dummies[i]->name);
            return;
        }
    }
}
