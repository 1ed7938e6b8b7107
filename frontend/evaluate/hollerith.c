/* A Hollerith constant is a string that may also give its bytes to a number or a logical. */
#include "frontend/evaluate/fold/fold.h"

#include <string.h>

/* As an argument it is the start of a longer string, since the callee reads whole numbers. */
Expr *make_hollerith(Sema *sema, const char *text, int64_t length, SourceRange range)
{
    int64_t room = length + 2 * (int64_t)WIDEST_KIND;
    char *padded = memcpy(memset(arena_alloc(sema->arena, (size_t)room), ' ', (size_t)room), text, (size_t)length);
    Expr *constant = make_string(sema, padded, length, range),
         *start = new_expr(sema, EXPR_SUBSTRING, constant->type, range);
    start->substring.base = make_string(sema, padded, room, range);
    start->substring.last = make_integer(sema, length, sizeof length, range);
    constant->constant.element = start;
    constant->constant.is_hollerith = start->substring.base->constant.is_hollerith = true;
    return constant;
}

bool is_text_for(const Expr *value, Type type)
{
    return is_constant(value) && value->type.category == TYPE_CHARACTER && value->type.kind == 1 && value->rank == 0 &&
           (type_is_numeric(type) || type.category == TYPE_LOGICAL);
}

bool is_hollerith_for(const Expr *value, Type type)
{
    return is_text_for(value, type) && value->constant.is_hollerith;
}

Expr *hollerith_as(Sema *sema, const Expr *text, Type type, int64_t count)
{
    int64_t size = type_size(type), elements = count ? count : 1, length = text->type.length;
    char *bytes = memset(arena_alloc(sema->arena, (size_t)(size * elements)), ' ', (size_t)(size * elements));
    memcpy(bytes, text->constant.elements->string, (size_t)(length < size * elements ? length : size * elements));
    Scalar *values = ARENA_ARRAY(sema->arena, Scalar, elements);
    for (int64_t i = 0; i < elements; i++)
        values[i] = scalar_from_bytes(sema, type, bytes + i * size);
    Expr *constant = make_scalar(sema, type, values[0], text->range);
    constant->constant.elements = values;
    if (count)
        set_shape(sema, constant, 1, &count);
    return constant;
}
