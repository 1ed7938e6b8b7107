/* Folding of the parts of constants: elements, sections, components, substrings and complex parts. */
#include "frontend/evaluate/fold/fold.h"

#include <inttypes.h>
#include <string.h>

/* Outside a constant expression, a reference out of bounds is at fault only if it is executed. */
static Expr *out_of_bounds(Sema *sema, Expr *expr, const char *what, int64_t index, int64_t lower, int64_t upper)
{
    if (!sema->needs_constant)
        return expr;
    return expr_error(sema, expr->range, "%s %" PRId64 " is outside the bounds %" PRId64 ":%" PRId64, what, index,
                      lower, upper);
}

/* The values that one subscript takes. */
typedef struct {
    Triplet triplet;
    const Expr *listed; /* a scalar or a vector; otherwise the triplet gives them */
} Indices;

static bool known_indices(const Expr *array, int dimension, const Subscript *item, Indices *indices)
{
    indices->listed = item->value;
    if (item->kind == SUBSCRIPT_TRIPLET)
        return known_triplet(array, dimension, item, &indices->triplet);
    indices->triplet.count = expr_element_count(item->value);
    return is_constant(item->value);
}

static Expr *fold_section(Sema *sema, Expr *section, Expr *array)
{
    Indices indices[MAX_RANK];
    int64_t lowers[MAX_RANK];
    for (int d = 0; d < array->rank; d++)
        if (!constant_lower_bound(array, d, &lowers[d]) ||
            !known_indices(array, d, &section->subscript.items[d], &indices[d]))
            return section;
    Expr *refusal = refuse_if_large(sema, section, &array, 1);
    if (refusal)
        return refusal;
    Scalar *elements = NULL;
    Expr *result = new_constant(sema, section, &elements);
    for (int64_t i = 0, count = expr_element_count(section); i < count; i++) {
        int64_t rest = i;
        int64_t offset = 0;
        int64_t stride = 1;
        for (int d = 0; d < array->rank; d++) {
            const Triplet *triplet = &indices[d].triplet;
            int64_t place = rest % triplet->count;
            int64_t index = indices[d].listed ? element_at(indices[d].listed, place).integer
                                              : triplet->first + place * triplet->step;
            int64_t upper = lowers[d] + (array->extents[d] - 1);
            if (index < lowers[d] || index > upper)
                return out_of_bounds(sema, section, "subscript", index, lowers[d], upper);
            offset += (index - lowers[d]) * stride;
            stride *= array->extents[d];
            rest /= triplet->count;
        }
        elements[i] = array->constant.elements[offset];
    }
    result->constant.element = section->rank ? NULL : section;
    return result;
}

/* The value that the structure was given, which may be a scalar for an array; NULL unless it is a constant. */
static Expr *stored_value(const Expr *structure, const Symbol *component)
{
    const SymbolList *components = &structure->type.derived->components;
    for (int i = 0; i < components->count; i++)
        if (strcmp(components->items[i]->name, component->name) == 0) /* a SEQUENCE type may be declared twice */
            return is_constant(structure->values.items[i]) ? structure->values.items[i] : NULL;
    return NULL;
}

/* The component of one structure, with its declared shape and bounds; NULL if it has no constant value. */
static Expr *component_of(Sema *sema, const Expr *structure, const Symbol *component, SourceRange range)
{
    Expr *value = stored_value(structure, component);
    int64_t extents[MAX_RANK];
    int64_t lowers[MAX_RANK];
    for (int d = 0; value && d < component->rank; d++) {
        extents[d] = symbol_extent(component, d);
        if (extents[d] == UNKNOWN_EXTENT || !expr_integer_value(component->bounds[d].lower, &lowers[d]))
            return NULL;
    }
    Expr shape = {.rank = component->rank, .extents = extents};
    if (!value || (value->rank == 0 && !sema->needs_constant && expr_element_count(&shape) > SMALL_CONSTANT_ELEMENTS))
        return NULL;
    value = constant_with_shape(sema, value, component->rank, extents, lowers);
    value->range = range;
    return value;
}

/* `a%b`, or `a%b(1)` when `a` is an array: `expr` is then the subscripting. */
static Expr *fold_component(Sema *sema, Expr *expr, const Expr *member)
{
    const Expr *base = member->component.base;
    const Symbol *component = member->component.symbol;
    if (base->rank == 0) {
        Expr *value = component_of(sema, base->constant.elements->structure, component, expr->range);
        return value ? value : expr;
    }
    if (expr == member && component->rank)
        return expr;
    Scalar *elements = NULL;
    Expr *result = new_constant(sema, expr, &elements);
    Expr one_element = *expr;
    one_element.rank = 0;
    for (int64_t i = 0, count = expr_element_count(base); i < count; i++) {
        Expr *value = component_of(sema, base->constant.elements[i].structure, component, expr->range);
        if (is_constant(value) && expr != member)
            value = fold_section(sema, &one_element, value);
        if (!is_constant(value))
            return is_invalid(value) ? value : expr;
        elements[i] = *value->constant.elements;
    }
    return result;
}

static Scalar take_substring(Element *element)
{
    int64_t skipped = element->operands[1] && element->node->type.length ? element->values[1].integer - 1 : 0;
    return (Scalar){.string = element->values[0].string + skipped};
}

static Expr *fold_substring(Sema *sema, Expr *expr)
{
    Expr *operands[] = {expr->substring.base, expr->substring.first, expr->substring.last};
    if (!are_all_constant(operands, COUNT_OF(operands)))
        return expr;
    int64_t length = operands[0]->type.length;
    int64_t first = operands[1] ? operands[1]->constant.elements->integer : 1;
    int64_t last = operands[2] ? operands[2]->constant.elements->integer : length;
    if (first <= last && (first < 1 || last > length))
        return out_of_bounds(sema, expr, "position", first < 1 ? first : last, 1, length);
    Expr *result = fold_elementwise(sema, expr, operands, COUNT_OF(operands), take_substring);
    if (is_constant(result) && operands[0]->constant.element) {
        result->constant.element = copy_expr(sema, expr);
        result->constant.element->substring.base = operands[0]->constant.element;
    }
    return result;
}

static Scalar take_complex_part(Element *element)
{
    Type type = element->operands[0]->type;
    return real_scalar(
        type.kind, (element->node->complex_part.is_imaginary ? imaginary_part : real_part)(type, element->values[0]));
}

Expr *fold_designator(Sema *sema, Expr *expr)
{
    Expr *base = expr_base(expr);
    if (expr->kind == EXPR_SUBSCRIPT && base->kind == EXPR_COMPONENT && is_constant(base->component.base) &&
        base->component.base->rank)
        return fold_component(sema, expr, base);
    if (!is_constant(base))
        return expr;
    switch (expr->kind) {
    case EXPR_COMPONENT:
        return fold_component(sema, expr, expr);
    case EXPR_SUBSCRIPT:
        return fold_section(sema, expr, base);
    case EXPR_SUBSTRING:
        return fold_substring(sema, expr);
    default:
        return fold_elementwise(sema, expr, &base, 1, take_complex_part);
    }
}
