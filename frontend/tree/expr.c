/* Questions about checked expressions. */
#include "frontend/tree/expr.h"

bool expr_integer_value(const Expr *expr, int64_t *value)
{
    if (!expr || expr->kind != EXPR_CONSTANT || expr->rank != 0 || expr->type.category != TYPE_INTEGER)
        return false;
    *value = saturated(expr->constant.elements[0].integer);
    return true;
}

int64_t expr_element_count(const Expr *expr)
{
    int64_t count = 1;
    bool is_known = true;
    for (int d = 0; d < expr->rank; d++) {
        if (expr->extents[d] == 0)
            return 0;
        if (expr->extents[d] == UNKNOWN_EXTENT || __builtin_mul_overflow(count, expr->extents[d], &count))
            is_known = false;
    }
    return is_known ? count : UNKNOWN_EXTENT;
}

Expr *expr_base(const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_COMPONENT:
        return expr->component.base;
    case EXPR_SUBSCRIPT:
        return expr->subscript.base;
    case EXPR_SUBSTRING:
        return expr->substring.base;
    case EXPR_COMPLEX_PART:
        return expr->complex_part.base;
    default:
        return NULL;
    }
}

static const Expr *innermost_base(const Expr *expr)
{
    while (expr_base(expr))
        expr = expr_base(expr);
    return expr;
}

Procedure *called_procedure(const Expr *call)
{
    const Expr *callee = call->call.callee;
    return callee->kind == EXPR_PROCEDURE && !symbol_has(callee->symbol, ATTR_DUMMY) ? callee->symbol->procedure : NULL;
}

bool expr_is_pointer_call(const Expr *expr)
{
    if (expr->kind != EXPR_CALL)
        return false;
    const Symbol *result = expr->call.callee->type.interface->result;
    return result && symbol_has(result, ATTR_POINTER);
}

bool expr_is_variable(const Expr *expr)
{
    const Expr *root = innermost_base(expr);
    if (root->kind == EXPR_VARIABLE)
        return !symbol_has(root->symbol, ATTR_INDEX);
    return expr_is_pointer_call(root);
}

bool expr_is_same_variable(const Expr *left, const Expr *right)
{
    return left && right && left->kind == EXPR_VARIABLE && right->kind == EXPR_VARIABLE &&
           left->symbol == right->symbol;
}

Symbol *expr_root_symbol(const Expr *expr)
{
    const Expr *root = innermost_base(expr);
    return root->kind == EXPR_VARIABLE ? root->symbol : NULL;
}

const Symbol *expr_owner(const Expr *expr)
{
    while (expr->kind == EXPR_SUBSCRIPT ||
           (expr->kind == EXPR_COMPONENT && !symbol_has(expr->component.symbol, ATTR_POINTER)))
        expr = expr_base(expr);
    const Symbol *symbol = expr->kind == EXPR_VARIABLE ? expr->symbol : NULL;
    if (!symbol || symbol_has(symbol, ATTR_POINTER | ATTR_VOLATILE | ATTR_SHARED) || symbol->storage ||
        symbol->cray_pointer)
        return NULL;
    return symbol_has(symbol, ATTR_ASSOCIATE_NAME) ? expr_owner(symbol->value) : symbol;
}

Symbol *expr_whole_symbol(const Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE)
        return expr->symbol;
    if (expr->kind == EXPR_COMPONENT && expr->component.base->rank == 0)
        return expr->component.symbol;
    return NULL;
}

bool expr_has_vector_subscript(const Expr *expr)
{
    for (; expr; expr = expr_base(expr))
        for (int i = 0; expr->kind == EXPR_SUBSCRIPT && i < expr->subscript.count; i++)
            if (expr->subscript.items[i].kind == SUBSCRIPT_VECTOR)
                return true;
    return false;
}

static bool symbol_is_contiguous(const Symbol *symbol)
{
    if (shaping_selector(symbol))
        return !expr_is_variable(symbol->value) || expr_is_simply_contiguous(symbol->value);
    if (symbol_has(symbol, ATTR_CONTIGUOUS))
        return true;
    return !symbol_has(symbol, ATTR_POINTER) && symbol->shape_kind != SHAPE_ASSUMED;
}

/* Bare colons, then at most one triplet with no stride, then scalars. */
static bool section_is_contiguous(const Expr *section)
{
    bool only_scalars_may_follow = false;
    for (int i = 0; i < section->subscript.count; i++) {
        const Subscript *item = &section->subscript.items[i];
        int64_t step = 1;
        if (item->kind == SUBSCRIPT_VECTOR || (item->kind == SUBSCRIPT_TRIPLET && only_scalars_may_follow))
            return false;
        if (item->step && !(expr_integer_value(item->step, &step) && step == 1))
            return false;
        only_scalars_may_follow = item->kind == SUBSCRIPT_SCALAR || item->first || item->last;
    }
    return true;
}

bool expr_is_simply_contiguous(const Expr *expr)
{
    if (expr->rank == 0 || expr->kind == EXPR_CONSTANT)
        return true;
    if (expr_whole_symbol(expr))
        return symbol_is_contiguous(expr_whole_symbol(expr));
    if (expr->kind == EXPR_SUBSCRIPT)
        return expr_is_simply_contiguous(expr->subscript.base) && section_is_contiguous(expr);
    return expr_is_pointer_call(expr) && symbol_has(expr->call.callee->type.interface->result, ATTR_CONTIGUOUS);
}

typedef bool Visitor(const Expr *expr, void *context);

static void walk_list(const ExprList *list, Visitor *visit, void *context)
{
    for (int i = 0; i < list->count; i++)
        expr_walk(list->items[i], visit, context);
}

static void walk_triplet(const Expr *first, const Expr *last, const Expr *step, Visitor *visit, void *context)
{
    expr_walk(first, visit, context);
    expr_walk(last, visit, context);
    expr_walk(step, visit, context);
}

void expr_walk(const Expr *expr, Visitor *visit, void *context)
{
    if (!expr || !visit(expr, context))
        return;
    expr_walk(expr_base(expr), visit, context);
    switch (expr->kind) {
    case EXPR_SUBSCRIPT:
        for (int i = 0; i < expr->subscript.count; i++) {
            const Subscript *item = &expr->subscript.items[i];
            expr_walk(item->value, visit, context);
            walk_triplet(item->first, item->last, item->step, visit, context);
        }
        break;
    case EXPR_SUBSTRING:
        walk_triplet(expr->substring.first, expr->substring.last, NULL, visit, context);
        break;
    case EXPR_UNARY:
    case EXPR_BINARY:
        expr_walk(expr->operation.left, visit, context);
        expr_walk(expr->operation.right, visit, context);
        break;
    case EXPR_PARENS:
    case EXPR_CONVERT:
        expr_walk(expr->operand, visit, context);
        break;
    case EXPR_BINDING:
        expr_walk(expr->binding.object, visit, context);
        break;
    case EXPR_CALL:
        expr_walk(expr->call.callee, visit, context);
        walk_list(&expr->call.arguments, visit, context);
        break;
    case EXPR_INTRINSIC:
        walk_list(&expr->intrinsic.arguments, visit, context);
        break;
    case EXPR_ARRAY:
        if (expr->array.has_type_spec && expr->type.length_kind == LENGTH_COMPUTED)
            expr_walk(expr->type.length_expr, visit, context);
        walk_list(&expr->array.items, visit, context);
        break;
    case EXPR_IMPLIED_DO: {
        const LoopControl *control = &expr->implied_do.control;
        walk_triplet(control->first, control->last, control->step, visit, context);
        walk_list(&expr->implied_do.items, visit, context);
        break;
    }
    case EXPR_STRUCTURE:
        walk_list(&expr->values, visit, context);
        break;
    default:
        break;
    }
}

bool is_whole_with(const Expr *expr, unsigned any_of_attributes)
{
    const Symbol *symbol = expr_whole_symbol(expr);
    return symbol && symbol_has(symbol, any_of_attributes);
}

bool is_whole_assumed_size(const Expr *expr)
{
    return expr->kind == EXPR_VARIABLE && expr->symbol->shape_kind == SHAPE_ASSUMED_SIZE;
}
