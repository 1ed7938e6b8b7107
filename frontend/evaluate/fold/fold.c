/* Decides whether a node is folded, and by what; and applies element-wise operations to constant arrays. */
#include "frontend/evaluate/fold/fold.h"

#include "frontend/tree/intrinsic.h"

/* In elements, with long strings counted as several. */
static int64_t weight(const Expr *expr)
{
    int64_t each = has_constant_length(expr->type) ? 1 + expr->type.length / CHARACTERS_PER_ELEMENT : 1;
    int64_t total = product_if_known(expr_element_count(expr), each);
    return total == UNKNOWN_EXTENT ? INT64_MAX : total;
}

Expr *report_too_large(Sema *sema, const Expr *expr)
{
    return expr_error(sema, expr->range, "this constant is too large: the limit is %d elements, or %d MB of text",
                      MAX_CONSTANT_ELEMENTS, (MAX_CONSTANT_ELEMENTS >> 20) * CHARACTERS_PER_ELEMENT);
}

Expr *charge_for_folding(Sema *sema, const Expr *expr, int64_t elements)
{
    int64_t *folded = sema->folded_elements;
    if (elements > MAX_CONSTANT_ELEMENTS)
        return report_too_large(sema, expr);
    if (elements < LARGE_CONSTANT_ELEMENTS)
        return NULL;
    if (*folded + elements > MAX_FOLDED_ELEMENTS)
        return expr_error(sema, expr->range, "this file's large constants have over %d elements in all",
                          MAX_FOLDED_ELEMENTS);
    *folded += elements;
    return NULL;
}

Expr *refuse_if_large(Sema *sema, Expr *expr, Expr *const *operands, int count)
{
    if (sema->needs_constant)
        return charge_for_folding(sema, expr, weight(expr));
    int64_t limit = SMALL_CONSTANT_ELEMENTS;
    for (int i = 0; i < count; i++)
        if (is_constant(operands[i]) && weight(operands[i]) > limit)
            limit = weight(operands[i]);
    return weight(expr) > limit ? expr : NULL;
}

Expr *new_constant(Sema *sema, const Expr *model, Scalar **elements)
{
    Expr *constant = new_expr(sema, EXPR_CONSTANT, model->type, model->range);
    constant->rank = model->rank;
    constant->extents = model->extents;
    constant->constant.elements = *elements = ARENA_ARRAY(sema->arena, Scalar, expr_element_count(model));
    return constant;
}

Expr *constant_with_shape(Sema *sema, Expr *constant, int rank, const int64_t *extents, const int64_t *lowers)
{
    if (!is_constant(constant))
        return constant;
    Expr *result = copy_expr(sema, constant);
    set_shape(sema, result, rank, extents);
    if (constant->rank == 0 && rank != 0) {
        int64_t count = expr_element_count(result);
        Expr *refusal = charge_for_folding(sema, constant, count == UNKNOWN_EXTENT ? INT64_MAX : count);
        if (refusal)
            return refusal;
        Scalar *elements = NULL;
        result = new_constant(sema, result, &elements);
        for (int64_t i = 0; i < count; i++)
            elements[i] = *constant->constant.elements;
    }
    result->constant.element = NULL;
    result->constant.lowers = lowers && rank ? arena_copy(sema->arena, lowers, (size_t)rank * sizeof *lowers) : NULL;
    return result;
}

bool are_all_constant(Expr *const *operands, int count)
{
    for (int i = 0; i < count; i++)
        if (operands[i] && !is_constant(operands[i]))
            return false;
    return true;
}

/* A real overflow is left to run time where it can be, and gives an infinity there. */
Expr *report_fault(Sema *sema, Expr *expr, Fault fault)
{
    if (fault == FAULT_DIVISION_BY_ZERO)
        return expr_error(sema, expr->range, "division by zero");
    if (fault == FAULT_DOMAIN && expr->kind == EXPR_INTRINSIC)
        return expr_error(sema, expr->range, "an argument of '%s' is outside its domain", expr->intrinsic.row->name);
    if (fault == FAULT_DOMAIN)
        return expr_error(sema, expr->range, "the result of this operation is not a number");
    if (expr->type.category != TYPE_INTEGER && !sema->needs_constant)
        return expr;
    return expr_error(sema, expr->range, "this value overflows %s", spell_type(sema, expr));
}

static Fault floating_fault(const Element *element, Scalar result)
{
    Type type = element->node->type;
    if (scalar_is_finite(type, result))
        return FAULT_NONE;
    for (int i = 0; i < element->count; i++)
        if (element->operands[i] && !scalar_is_finite(element->operands[i]->type, element->values[i]))
            return FAULT_NONE;
    return type.category == TYPE_REAL && __builtin_isnan(real_part(type, result)) ? FAULT_DOMAIN : FAULT_OVERFLOW;
}

Expr *fold_elementwise(Sema *sema, Expr *expr, Expr *const *operands, int count, ElementFolder *folder)
{
    Expr *refusal = are_all_constant(operands, count) ? refuse_if_large(sema, expr, operands, count) : expr;
    if (refusal)
        return refusal;
    Scalar *elements = NULL;
    Expr *result = new_constant(sema, expr, &elements);
    Scalar *values = ARENA_ARRAY(sema->arena, Scalar, count);
    Element element = {.arena = sema->arena, .node = expr, .operands = operands, .values = values, .count = count};
    int64_t size = expr_element_count(expr);
    for (int64_t index = 0; index < size; index++) {
        for (int i = 0; i < count; i++)
            if (operands[i])
                values[i] = element_at(operands[i], index);
        elements[index] = scalar_rounded(expr->type, folder(&element));
        Fault fault = element.fault ? element.fault : floating_fault(&element, elements[index]);
        bool has_value =
            fault == FAULT_OVERFLOW || expr->type.category == TYPE_REAL || expr->type.category == TYPE_COMPLEX;
        if (fault && !(sema->options->ignores_ranges && has_value))
            return report_fault(sema, expr, fault);
    }
    return result;
}

#define FOLDING_NEVER .by_element = NULL
#define FOLDING_BY_ELEMENT(folder) .by_element = folder
#define FOLDING_REAL_MATHS(...) .by_element = fold_maths
#define FOLDING_MATHS(...) .by_element = fold_maths
#define FOLDING_FROM_CONSTANTS(folder) .from_constants = folder
#define FOLDING_FROM_ANY(folder) .from_any = folder

static const struct Folding {
    ElementFolder *by_element;
    CallFolder *from_constants, *from_any;
} foldings[] = {
#define INTRINSIC(id, name, class, result, folding, ...) {FOLDING_##folding},
#include "frontend/tree/intrinsics.def"
#undef INTRINSIC
};

static Expr *fold_intrinsic(Sema *sema, Expr *call)
{
    const ExprList *arguments = &call->intrinsic.arguments;
    IntrinsicId id = call->intrinsic.row->id;
    const struct Folding *folding = &foldings[id];
    if (folding->by_element)
        return fold_elementwise(sema, call, arguments->items, arguments->count, folding->by_element);
    if (folding->from_any)
        return folding->from_any(sema, call);
    if (!folding->from_constants || !are_all_constant(arguments->items, arguments->count))
        return call;
    Expr *refusal = id == INTRINSIC_TRIM ? NULL : refuse_if_large(sema, call, arguments->items, arguments->count);
    return refusal ? refusal : folding->from_constants(sema, call);
}

/* An allocatable component that has a value needs storage at run time, and a string may still need padding. */
static bool is_constant_component(const Symbol *component, const Expr *value)
{
    if (!value || value->kind == EXPR_NULL)
        return true;
    return is_constant(value) && !symbol_has(component, ATTR_ALLOCATABLE) &&
           type_size(value->type) == type_size(component->type);
}

static Expr *fold_structure(Sema *sema, Expr *structure)
{
    for (int i = 0; i < structure->values.count; i++) {
        const Symbol *component = structure->type.derived->components.items[i];
        bool is_initial_target = sema->needs_constant && symbol_has(component, ATTR_POINTER); /* checked to be one */
        if (!is_initial_target && !is_constant_component(component, structure->values.items[i]))
            return structure;
    }
    return make_scalar(sema, structure->type, (Scalar){.structure = structure}, structure->range);
}

static Expr *fold_parens(Sema *sema, Expr *parens)
{
    if (!is_constant(parens->operand))
        return parens;
    Expr *value = copy_expr(sema, parens->operand);
    value->range = parens->range;
    value->constant.lowers = NULL;
    value->constant.element = NULL;
    return value;
}

Expr *fold_expr(Sema *sema, Expr *expr)
{
    switch (expr->kind) {
    case EXPR_COMPONENT:
    case EXPR_SUBSCRIPT:
    case EXPR_SUBSTRING:
    case EXPR_COMPLEX_PART:
        return fold_designator(sema, expr);
    case EXPR_UNARY:
    case EXPR_BINARY:
        return fold_elementwise(sema, expr, (Expr *[]){expr->operation.left, expr->operation.right}, 2,
                                fold_operation_element);
    case EXPR_PARENS:
        return fold_parens(sema, expr);
    case EXPR_CONVERT:
        return fold_elementwise(sema, expr, &expr->operand, 1, fold_conversion_element);
    case EXPR_INTRINSIC:
        return fold_intrinsic(sema, expr);
    case EXPR_ARRAY:
        return fold_array_constructor(sema, expr);
    case EXPR_STRUCTURE:
        return fold_structure(sema, expr);
    default:
        return expr;
    }
}
