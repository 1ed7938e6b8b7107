/* Dummies of assumed rank or assumed type (F2018 8.5.8.7, 7.3.2.2). Little can be done with one but to pass it on and
 * to ask about it, and each question becomes a reading of its descriptor. */
#include "frontend/semantics/intrinsics/check.h"

Expr *report_opaque_use(Sema *sema, const Symbol *symbol, SourceRange range)
{
    if (symbol->type.category == TYPE_ASSUMED)
        return expr_error(sema, range,
                          "'%s' has an assumed type, so it can only be passed to a TYPE(*) dummy or inquired about",
                          symbol->name);
    return expr_error(sema, range,
                      "'%s' has an assumed rank, so it can only be passed to such a dummy, inquired about or named in "
                      "SELECT RANK",
                      symbol->name);
}

/* F2018 C714 and C840. */
bool may_take_opaque(const Intrinsic *row, int position, const Expr *object)
{
    switch (row->id) {
    case INTRINSIC_EXTENDS_TYPE_OF:
    case INTRINSIC_SAME_TYPE_AS:
        return object->type.category != TYPE_ASSUMED;
    case INTRINSIC_C_LOC:
    case INTRINSIC_IS_CONTIGUOUS:
    case INTRINSIC_LBOUND:
    case INTRINSIC_LOC:
    case INTRINSIC_PRESENT:
    case INTRINSIC_RANK:
    case INTRINSIC_SHAPE:
    case INTRINSIC_SIZE:
    case INTRINSIC_SIZEOF:
    case INTRINSIC_UBOUND:
        return position == 0;
    default:
        return position == 0 && row->class == INTRINSIC_INQUIRY && object->type.category != TYPE_ASSUMED;
    }
}

static Type index_type(void)
{
    return intrinsic_type(TYPE_INTEGER, sizeof(int64_t));
}

static Expr *number(Sema *sema, int64_t value, SourceRange range)
{
    return make_integer(sema, value, index_type().kind, range);
}

Expr *make_description(Sema *sema, Expr *object, Description what, Expr *dimension)
{
    Operands operands = {{object, number(sema, what, object->range), dimension}};
    return make_intrinsic(sema, INTRINSIC_DESCRIPTION, index_type(), object->range, operands);
}

/* F2018 16.9.109, 16.9.172, 16.9.196. The last extent of an assumed-size array is -1. */
static Expr *of_dimension(Sema *sema, IntrinsicId id, Expr *object, Expr *dimension)
{
    SourceRange range = object->range;
    Expr *extent = make_description(sema, object, DESCRIBED_EXTENT, dimension), *lower = number(sema, 1, range);
    if (id == INTRINSIC_SIZE || id == INTRINSIC_SHAPE)
        return extent;
    Expr *declared = NULL;
    if (is_whole_with(object, ATTR_POINTER | ATTR_ALLOCATABLE))
        declared = make_description(sema, object, DESCRIBED_LOWER, dimension);
    for (int d = 0; d < object->rank; d++) {
        Operands choice = {{make_conversion(sema, object->symbol->bounds[d].lower, index_type()),
                            declared ? declared : lower,
                            make_binary(sema, OPERATOR_EQ, dimension, number(sema, d + 1, range), range)}};
        declared = make_intrinsic(sema, INTRINSIC_MERGE, index_type(), range, choice);
    }
    if (declared) {
        Expr *is_empty = make_binary(sema, OPERATOR_EQ, extent, number(sema, 0, range), range);
        lower = make_intrinsic(sema, INTRINSIC_MERGE, index_type(), range, (Operands){{lower, declared, is_empty}});
    }
    if (id == INTRINSIC_LBOUND)
        return lower;
    return make_binary(sema, OPERATOR_ADD, make_binary(sema, OPERATOR_SUBTRACT, lower, number(sema, 1, range), range),
                       extent, range);
}

static Expr *rank_of(Sema *sema, Expr *object)
{
    return is_assumed_rank(object) ? make_description(sema, object, DESCRIBED_RANK, NULL)
                                   : number(sema, object->rank, object->range);
}

static Expr *of_each_dimension(Sema *sema, IntrinsicId id, Expr *object)
{
    SourceRange range = object->range;
    Symbol *index = ARENA_NEW(sema->arena, Symbol);
    *index = (Symbol){SYMBOL_VARIABLE, "dim", .scope = sema->scope, .attributes = ATTR_INDEX, .type = index_type()};
    Expr *loop = new_expr(sema, EXPR_IMPLIED_DO, index_type(), range),
         *array = new_expr(sema, EXPR_ARRAY, index_type(), range);
    loop->implied_do.control =
        (LoopControl){index, number(sema, 1, range), rank_of(sema, object), number(sema, 1, range)};
    VECTOR_PUSH(sema->arena, &loop->implied_do.items,
                of_dimension(sema, id, object, make_variable(sema, index, range)));
    VECTOR_PUSH(sema->arena, &array->array.items, loop);
    return complete_expr(sema, array);
}

static Expr *bounds_inquiry(Sema *sema, const Expr *call, Expr *object)
{
    IntrinsicId id = call->intrinsic.row->id;
    Expr *dim = intrinsic_argument(call, "dim");
    if (!has_opaque_descriptor(object->symbol)) {
        Expr *folded = complete_expr(sema, copy_expr(sema, call));
        return is_constant(folded) || is_invalid(folded)
                   ? folded
                   : expr_error(sema, call->range,
                                "not supported: bounds of a TYPE(*) array of assumed size that are not constant");
    }
    int64_t constant = 1;
    if (expr_integer_value(dim, &constant) && (constant < 1 || constant > (object->rank ? object->rank : MAX_RANK)))
        return expr_error(sema, dim->range, "'%s' has no dimension %lld", object->symbol->name, (long long)constant);
    if (dim)
        return of_dimension(sema, id, object, make_conversion(sema, dim, index_type()));
    return id == INTRINSIC_SIZE ? make_description(sema, object, DESCRIBED_COUNT, NULL)
                                : of_each_dimension(sema, id, object);
}

static Expr *is_not_zero(Sema *sema, Expr *object, Description what)
{
    return make_binary(sema, OPERATOR_NE, make_description(sema, object, what, NULL), number(sema, 0, object->range),
                       object->range);
}

static Expr *size_in_units(Sema *sema, Expr *object, Expr *factor)
{
    if (!has_opaque_descriptor(object->symbol))
        return report_opaque_use(sema, object->symbol, object->range);
    return make_binary(sema, OPERATOR_MULTIPLY, make_description(sema, object, DESCRIBED_ELEMENT_SIZE, NULL), factor,
                       object->range);
}

/* In any kind. NULL where the answer does not depend on the rank. */
static Expr *answer_inquiry(Sema *sema, Expr *call, Expr *object)
{
    switch (call->intrinsic.row->id) {
    case INTRINSIC_LBOUND:
    case INTRINSIC_SHAPE:
    case INTRINSIC_SIZE:
    case INTRINSIC_UBOUND:
        return bounds_inquiry(sema, call, object);
    case INTRINSIC_RANK:
        return rank_of(sema, object);
    case INTRINSIC_ASSOCIATED:
        if (intrinsic_argument(call, "target"))
            return expr_error(sema, call->range, "not supported: ASSOCIATED of an assumed-rank pointer with a target");
        /* fall through */
    case INTRINSIC_ALLOCATED:
        return is_not_zero(sema, object, DESCRIBED_ADDRESS);
    case INTRINSIC_IS_CONTIGUOUS:
        return has_opaque_descriptor(object->symbol) ? is_not_zero(sema, object, DESCRIBED_CONTIGUITY) : NULL;
    case INTRINSIC_LEN:
        return has_constant_length(object->type) ? NULL : make_description(sema, object, DESCRIBED_ELEMENT_SIZE, NULL);
    case INTRINSIC_SIZEOF:
        return size_in_units(sema, object, make_description(sema, object, DESCRIBED_COUNT, NULL));
    case INTRINSIC_STORAGE_SIZE:
        return type_size(object->type) >= 0 ? NULL : size_in_units(sema, object, number(sema, 8, object->range));
    default:
        return NULL;
    }
}

Expr *rewrite_opaque_inquiry(Sema *sema, Expr *call)
{
    Expr *object = call->intrinsic.arguments.items[0], *answer = answer_inquiry(sema, call, object);
    return answer ? make_conversion(sema, answer, call->type) : NULL;
}
