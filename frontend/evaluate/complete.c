/* Derives the shape and length of a node from those of its operands, then hands it to folding. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/evaluate/shapes.h"

#include <inttypes.h>

static int64_t sum_if_known(int64_t left, int64_t right)
{
    int64_t sum = 0;
    bool is_known = left != UNKNOWN_EXTENT && right != UNKNOWN_EXTENT && !__builtin_add_overflow(left, right, &sum);
    return is_known ? sum : UNKNOWN_EXTENT;
}

int64_t product_if_known(int64_t left, int64_t right)
{
    const int64_t extents[] = {left, right};
    return expr_element_count(&(Expr){.rank = 2, .extents = extents});
}

bool known_triplet(const Expr *array, int dimension, const Subscript *triplet, Triplet *values)
{
    int64_t lower = 0;
    int64_t extent = array->extents[dimension];
    bool knows_lower = constant_lower_bound(array, dimension, &lower);
    int64_t last = lower + (extent - 1);
    *values = (Triplet){.first = lower, .step = 1};
    if (!(triplet->first ? expr_integer_value(triplet->first, &values->first) : knows_lower) ||
        !(triplet->last ? expr_integer_value(triplet->last, &last) : knows_lower && extent != UNKNOWN_EXTENT) ||
        (triplet->step && !expr_integer_value(triplet->step, &values->step)) || values->step == 0)
        return false;
    values->count = count_trips(values->first, last, values->step);
    return values->count != UNKNOWN_EXTENT;
}

static void derive_section(Sema *sema, Expr *section)
{
    const Expr *base = section->subscript.base;
    if (base->kind == EXPR_COMPONENT && base->component.base->rank) {
        set_shape(sema, section, base->rank, base->extents);
        return;
    }
    int64_t extents[MAX_RANK];
    int rank = 0;
    for (int d = 0; d < section->subscript.count; d++) {
        const Subscript *item = &section->subscript.items[d];
        Triplet triplet;
        if (item->kind == SUBSCRIPT_VECTOR)
            extents[rank++] = item->value->extents[0];
        else if (item->kind == SUBSCRIPT_TRIPLET && !item->first && !item->last && !item->step)
            extents[rank++] = base->extents[d];
        else if (item->kind == SUBSCRIPT_TRIPLET)
            extents[rank++] = known_triplet(base, d, item, &triplet) ? triplet.count : UNKNOWN_EXTENT;
    }
    set_shape(sema, section, rank, extents);
}

static int64_t substring_length(const Expr *substring)
{
    const Expr *first = substring->substring.first;
    const Expr *last = substring->substring.last;
    int64_t start = 1;
    int64_t end = known_length(substring->substring.base);
    if (expr_is_same_variable(first, last))
        return 1;
    if ((first && !expr_integer_value(first, &start)) || !(last ? expr_integer_value(last, &end) : end >= 0))
        return UNKNOWN_EXTENT;
    return count_trips(start, end, 1);
}

static int64_t count_values(const ExprList *items)
{
    int64_t total = 0;
    for (int i = 0; i < items->count; i++) {
        const Expr *item = items->items[i];
        int64_t count = expr_element_count(item);
        if (item->kind == EXPR_IMPLIED_DO) {
            Triplet loop;
            int64_t trips = known_loop(&item->implied_do.control, &loop) ? loop.count : UNKNOWN_EXTENT;
            count = product_if_known(trips, count_values(&item->implied_do.items));
        }
        total = sum_if_known(total, count);
    }
    return total;
}

static bool has_exact_value(const Expr *expr, int64_t *value)
{
    return expr_integer_value(expr, value) && *value == expr->constant.elements->integer;
}

bool known_loop(const LoopControl *control, Triplet *values)
{
    int64_t last = 0;
    if (!has_exact_value(control->first, &values->first) || !has_exact_value(control->last, &last) ||
        !has_exact_value(control->step, &values->step) || values->step == 0)
        return false;
    values->count = count_trips(values->first, last, values->step);
    return values->count != UNKNOWN_EXTENT;
}

/* F2018 7.8: without a type-spec all values have one length, so any that is constant is the constructor's. */
static bool derive_item_length(Sema *sema, Expr *array, const ExprList *items)
{
    for (int i = 0; i < items->count; i++) {
        const Expr *item = items->items[i];
        if (item->kind == EXPR_IMPLIED_DO) {
            if (!derive_item_length(sema, array, &item->implied_do.items))
                return false;
        } else if (!has_constant_length(array->type)) {
            set_known_length(array, known_length(item));
        } else if (has_constant_length(item->type) && item->type.length != array->type.length) {
            return reject(sema, item->range,
                          "the strings in an array constructor with no type must have one length, not %" PRId64
                          " and %" PRId64,
                          array->type.length, item->type.length);
        }
    }
    return true;
}

static bool derive_constructor(Sema *sema, Expr *array)
{
    int64_t count = count_values(&array->array.items);
    set_shape(sema, array, 1, &count);
    if (array->type.category != TYPE_CHARACTER || array->array.has_type_spec)
        return true;
    return derive_item_length(sema, array, &array->array.items);
}

static bool derive_operation(Sema *sema, Expr *expr)
{
    Expr *operands[] = {expr->operation.left, expr->operation.right};
    if (expr->operation.op == OPERATOR_CONCAT)
        set_known_length(expr, sum_if_known(known_length(operands[0]), known_length(operands[1])));
    if (operands[1]->rank == 0 && (!operands[0] || operands[0]->rank == 0))
        return true;
    const char *role = arena_format(sema->arena, "the operands of '%s'", operator_spelling(expr->operation.op));
    return set_elementwise_shape(sema, expr, operands, 2, role);
}

static bool derive_call(Sema *sema, Expr *call)
{
    const Procedure *procedure = call->call.callee->type.interface;
    if (!procedure->is_elemental)
        return true;
    const char *role = arena_format(sema->arena, "the arguments of the elemental procedure '%s'", procedure->name);
    return set_elementwise_shape(sema, call, call->call.arguments.items, call->call.arguments.count, role);
}

static bool derive(Sema *sema, Expr *expr)
{
    const Expr *base = expr_base(expr);
    if (base && base->rank && expr->kind != EXPR_SUBSCRIPT)
        set_shape(sema, expr, base->rank, base->extents);
    switch (expr->kind) {
    case EXPR_SUBSCRIPT:
        derive_section(sema, expr);
        return true;
    case EXPR_SUBSTRING:
        set_known_length(expr, substring_length(expr));
        return true;
    case EXPR_PARENS:
        expr->type = expr->operand->type;
        /* fall through */
    case EXPR_CONVERT:
        set_shape(sema, expr, expr->operand->rank, expr->operand->extents);
        return true;
    case EXPR_UNARY:
    case EXPR_BINARY:
        return derive_operation(sema, expr);
    case EXPR_CALL:
        return derive_call(sema, expr);
    case EXPR_INTRINSIC:
        return derive_intrinsic_shape(sema, expr);
    case EXPR_ARRAY:
        return derive_constructor(sema, expr);
    default:
        return true;
    }
}

Expr *complete_expr(Sema *sema, Expr *expr)
{
    return derive(sema, expr) ? fold_expr(sema, expr) : invalid_expr(sema, expr->range);
}
