/* Where the elements of a designator with constant subscripts lie in its variable: for DATA and EQUIVALENCE. */
#include "frontend/semantics/declarations/declarations.h"

typedef VECTOR(int64_t) Offsets;

typedef struct {
    Sema *sema;
    Arena scratch;
} Locator;

static bool locate(Locator *locator, const Expr *expr, Offsets *offsets);

static bool fail(Locator *locator, SourceRange range, const char *reason)
{
    diag_error(locator->sema->diags, range, "%s", reason);
    return false;
}

static bool constant_or(Locator *locator, const Expr *expr, int64_t fallback, int64_t *value)
{
    *value = fallback;
    return !expr || expr_integer_value(expr, value) ||
           fail(locator, expr->range, "a subscript must be constant in DATA, EQUIVALENCE or an initial target");
}

static const Symbol *last_symbol(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE ? expr->symbol : expr->kind == EXPR_COMPONENT ? expr->component.symbol : NULL;
}

/* Of the first element of a variable, or of a component in each element of its base. */
static bool locate_start(Locator *locator, const Expr *expr, Offsets *offsets)
{
    const Symbol *symbol = last_symbol(expr);
    if (!symbol || !has_constant_size(symbol))
        return fail(locator, expr->range, "this must be a variable of constant size, or a part of one");
    if (expr->kind == EXPR_VARIABLE) {
        VECTOR_PUSH(&locator->scratch, offsets, 0);
        return true;
    }
    const Symbol *container = last_symbol(expr->component.base);
    if (container && symbol_has(container, ATTR_POINTER | ATTR_ALLOCATABLE))
        return fail(locator, expr->range, "a part of a pointer or an allocatable has no fixed place");
    if (!locate(locator, expr->component.base, offsets))
        return false;
    for (int i = 0; i < offsets->count; i++)
        offsets->items[i] += symbol->offset;
    return true;
}

/* The positions, from zero, that a subscript selects in one dimension. NULL selects all. */
static bool select_positions(Locator *locator, const Symbol *array, int dimension, const Subscript *subscript,
                             SourceRange range, Offsets *positions)
{
    int64_t lower, extent = symbol_extent(array, dimension);
    expr_integer_value(array->bounds[dimension].lower, &lower);
    int64_t first = lower, last = lower + extent - 1, step = 1;
    const Expr *vector = subscript && subscript->kind == SUBSCRIPT_VECTOR ? subscript->value : NULL;
    if (vector) {
        if (vector->kind != EXPR_CONSTANT)
            return constant_or(locator, vector, 0, &first);
        first = 0;
        last = vector->extents[0] - 1;
    } else if (subscript && subscript->kind == SUBSCRIPT_SCALAR) {
        if (!constant_or(locator, subscript->value, 0, &first))
            return false;
        last = first;
    } else if (subscript && !(constant_or(locator, subscript->first, first, &first) &&
                              constant_or(locator, subscript->last, last, &last) &&
                              constant_or(locator, subscript->step, 1, &step))) {
        return false;
    }
    for (int64_t i = first; step != 0 && (step > 0 ? i <= last : i >= last); i += step) {
        int64_t index = vector ? vector->constant.elements[i].integer : i;
        if (index < lower || index - lower >= extent)
            return fail(locator, range, "a subscript is out of bounds");
        VECTOR_PUSH(&locator->scratch, positions, index - lower);
    }
    return true;
}

/* Turns the starts of an array into its selected elements. There are several starts or several
 * selections, never both. */
static bool select_elements(Locator *locator, const Expr *array, const Subscript *subscripts, Offsets *offsets)
{
    const Symbol *symbol = last_symbol(array);
    if (symbol->shape_kind == SHAPE_DEFERRED)
        return !subscripts || fail(locator, array->range, "a part of a pointer or an allocatable has no fixed place");
    int64_t stride = type_size(symbol->type);
    for (int dimension = 0; dimension < symbol->rank; dimension++) {
        Offsets positions = {0}, product = {0};
        if (!select_positions(locator, symbol, dimension, subscripts ? &subscripts[dimension] : NULL, array->range,
                              &positions))
            return false;
        for (int i = 0; i < positions.count; i++)
            for (int j = 0; j < offsets->count; j++)
                VECTOR_PUSH(&locator->scratch, &product, offsets->items[j] + positions.items[i] * stride);
        *offsets = product;
        stride *= symbol_extent(symbol, dimension);
    }
    return true;
}

static bool locate_shifted(Locator *locator, const Expr *base, int64_t shift, Offsets *offsets)
{
    if (!locate(locator, base, offsets))
        return false;
    for (int i = 0; i < offsets->count; i++)
        offsets->items[i] += shift;
    return true;
}

static bool locate_substring(Locator *locator, const Expr *expr, Offsets *offsets)
{
    const Expr *base = expr->substring.base;
    int64_t first, last;
    if (!constant_or(locator, expr->substring.first, 1, &first) ||
        !constant_or(locator, expr->substring.last, base->type.length, &last))
        return false;
    if (first <= last && (first < 1 || last > base->type.length))
        return fail(locator, expr->range, "a substring is out of bounds");
    return locate_shifted(locator, base, first <= last ? first - 1 : 0, offsets);
}

static bool locate(Locator *locator, const Expr *expr, Offsets *offsets)
{
    switch (expr->kind) {
    case EXPR_SUBSCRIPT:
        return locate_start(locator, expr->subscript.base, offsets) &&
               select_elements(locator, expr->subscript.base, expr->subscript.items, offsets);
    case EXPR_SUBSTRING:
        return locate_substring(locator, expr, offsets);
    case EXPR_COMPLEX_PART:
        return locate_shifted(locator, expr->complex_part.base,
                              expr->complex_part.is_imaginary ? type_size(expr->type) : 0, offsets);
    default:
        return locate_start(locator, expr, offsets) && select_elements(locator, expr, NULL, offsets);
    }
}

bool designator_elements(Sema *sema, const Expr *designator, ElementRuns *runs)
{
    if (designator->kind == EXPR_VARIABLE && designator->symbol->shape_kind == SHAPE_EXPLICIT &&
        has_constant_size(designator->symbol)) {
        VECTOR_PUSH(sema->arena, runs, (ElementRun){0, expr_element_count(designator)});
        return true;
    }
    Locator locator = {.sema = sema};
    Offsets offsets = {0};
    bool succeeded = locate(&locator, designator, &offsets);
    int64_t size = type_size(designator->type);
    for (int i = 0; succeeded && i < offsets.count; i++) {
        if (i > 0 && offsets.items[i] == offsets.items[i - 1] + size)
            VECTOR_LAST(runs).count++;
        else
            VECTOR_PUSH(sema->arena, runs, (ElementRun){offsets.items[i], 1});
    }
    arena_release(&locator.scratch);
    return succeeded;
}
