/* Constructors of expression nodes, and the handling of their shapes and lengths. */
#include "frontend/evaluate/nodes.h"

#include <inttypes.h>

__attribute__((format(printf, 3, 0))) static void report(Sema *sema, SourceRange range, const char *format,
                                                         va_list arguments)
{
    if (sema->diags)
        diag_error(sema->diags, range, "%s", arena_vformat(sema->arena, format, arguments));
}

Expr *expr_error(Sema *sema, SourceRange range, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(sema, range, format, arguments);
    va_end(arguments);
    return invalid_expr(sema, range);
}

bool reject(Sema *sema, SourceRange range, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(sema, range, format, arguments);
    va_end(arguments);
    return false;
}

Expr *invalid_expr(Sema *sema, SourceRange range)
{
    return new_expr(sema, EXPR_INVALID, (Type){.category = TYPE_INVALID}, range);
}

Expr *new_expr(Sema *sema, ExprKind kind, Type type, SourceRange range)
{
    Expr *expr = ARENA_NEW(sema->arena, Expr);
    expr->kind = kind;
    expr->range = range;
    expr->type = type;
    if (type.category == TYPE_CHARACTER)
        set_known_length(expr, known_length(expr));
    return expr;
}

Expr *copy_expr(Sema *sema, const Expr *expr)
{
    return arena_copy(sema->arena, expr, sizeof *expr);
}

void set_shape(Sema *sema, Expr *expr, int rank, const int64_t *extents)
{
    int64_t *copy = rank ? ARENA_ARRAY(sema->arena, int64_t, rank) : NULL;
    for (int d = 0; d < rank; d++)
        copy[d] = extents ? extents[d] : UNKNOWN_EXTENT;
    expr->rank = rank;
    expr->extents = copy;
}

static void set_shape_of_symbol(Sema *sema, Expr *expr, const Symbol *symbol)
{
    int64_t extents[MAX_RANK];
    const Expr *selector = shaping_selector(symbol);
    for (int d = 0; d < symbol->rank; d++)
        extents[d] = selector ? selector->extents[d] : symbol_extent(symbol, d);
    set_shape(sema, expr, symbol->rank, extents);
}

bool check_conformable(Sema *sema, const Expr *left, const Expr *right, const char *role)
{
    if (is_invalid(left) || is_invalid(right) || left->rank == 0 || right->rank == 0)
        return true;
    if (left->rank != right->rank)
        return reject(sema, right->range, "ranks differ in %s: %d and %d", role, left->rank, right->rank);
    for (int d = 0; d < left->rank; d++) {
        int64_t first = left->extents[d];
        int64_t second = right->extents[d];
        if (first != UNKNOWN_EXTENT && second != UNKNOWN_EXTENT && first != second)
            return reject(sema, right->range,
                          "shapes differ in %s: extents %" PRId64 " and %" PRId64 " in dimension %d", role, first,
                          second, d + 1);
    }
    return true;
}

bool set_elementwise_shape(Sema *sema, Expr *expr, Expr *const *operands, int count, const char *role)
{
    int64_t extents[MAX_RANK] = {0};
    Expr shape = {.extents = extents};
    for (int i = 0; i < count; i++) {
        const Expr *operand = operands[i];
        if (!operand || operand->rank == 0)
            continue;
        if (!check_conformable(sema, &shape, operand, role))
            return false;
        for (int d = 0; d < operand->rank; d++)
            if (shape.rank == 0 || extents[d] == UNKNOWN_EXTENT)
                extents[d] = operand->extents[d];
        shape.rank = operand->rank;
    }
    set_shape(sema, expr, shape.rank, extents);
    return true;
}

void set_known_length(Expr *expr, int64_t length)
{
    expr->type.length_kind = length == UNKNOWN_EXTENT ? LENGTH_COMPUTED : LENGTH_CONSTANT;
    expr->type.length = length == UNKNOWN_EXTENT ? 0 : length;
    expr->type.length_expr = NULL;
}

int64_t known_length(const Expr *expr)
{
    return has_constant_length(expr->type) ? expr->type.length : UNKNOWN_EXTENT;
}

bool constant_lower_bound(const Expr *array, int dimension, int64_t *lower)
{
    const Symbol *symbol = expr_whole_symbol(array);
    if (!symbol) {
        *lower = is_constant(array) && array->constant.lowers ? array->constant.lowers[dimension] : 1;
        return true;
    }
    if (!shaping_selector(symbol))
        return symbol->shape_kind != SHAPE_DEFERRED && expr_integer_value(symbol->bounds[dimension].lower, lower);
    /* The selector's LBOUND, which is 1 if the dimension is empty. */
    if (!constant_lower_bound(symbol->value, dimension, lower))
        return false;
    return *lower == 1 || array->extents[dimension] > 0;
}

int64_t count_trips(int64_t first, int64_t last, int64_t step)
{
    __int128 count = ((__int128)last - first + step) / step;
    if (count > INT64_MAX)
        return UNKNOWN_EXTENT;
    return count < 0 ? 0 : (int64_t)count;
}

Type default_type(const Sema *sema, TypeCategory category)
{
    if (category == TYPE_CHARACTER)
        return character_type(1);
    bool is_floating = category == TYPE_REAL || category == TYPE_COMPLEX;
    return intrinsic_type(category, is_floating ? sema->default_real_kind : sema->default_integer_kind);
}

const char *spell_type(Sema *sema, const Expr *expr)
{
    if (expr->type.category == TYPE_CHARACTER)
        return "character";
    return expr->type.category == TYPE_NONE ? "NULL()" : type_spelling(sema->arena, expr->type);
}

const char *spell_rank(Sema *sema, int rank)
{
    return rank ? arena_format(sema->arena, "a rank-%d array", rank) : "a scalar";
}

Expr *make_scalar(Sema *sema, Type type, Scalar value, SourceRange range)
{
    Expr *expr = new_expr(sema, EXPR_CONSTANT, type, range);
    expr->constant.elements = arena_copy(sema->arena, &value, sizeof value);
    return expr;
}

Expr *make_integer(Sema *sema, Int128 value, int kind, SourceRange range)
{
    return make_scalar(sema, intrinsic_type(TYPE_INTEGER, kind), (Scalar){.integer = value}, range);
}

Expr *make_string(Sema *sema, const char *text, int64_t length, SourceRange range)
{
    return make_scalar(sema, character_type(length), (Scalar){.string = text}, range);
}

Expr *make_variable(Sema *sema, Symbol *symbol, SourceRange range)
{
    if (symbol->type.category == TYPE_INVALID)
        return invalid_expr(sema, range);
    Expr *expr = new_expr(sema, EXPR_VARIABLE, symbol->type, range);
    expr->symbol = symbol;
    if (symbol->type.category == TYPE_PROCEDURE && symbol->procedure)
        expr->type.interface = symbol->procedure;
    set_shape_of_symbol(sema, expr, symbol);
    return expr;
}

Expr *make_component(Sema *sema, Expr *base, Symbol *component, SourceRange range)
{
    Expr *expr = make_variable(sema, component, range);
    if (is_invalid(expr))
        return expr;
    expr->kind = EXPR_COMPONENT;
    expr->component.base = base;
    expr->component.symbol = component;
    return complete_expr(sema, expr);
}

Expr *make_parens(Sema *sema, Expr *operand, SourceRange range)
{
    if (is_invalid(operand))
        return operand;
    Expr *expr = new_expr(sema, EXPR_PARENS, operand->type, range);
    expr->operand = operand;
    return complete_expr(sema, expr);
}
