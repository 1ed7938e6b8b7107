/* Folding of the intrinsics that move the elements of arrays without changing them. */
#include "frontend/evaluate/fold/fold.h"
#include "frontend/evaluate/shapes.h"

Lines lines_of(const Expr *array, int dimension)
{
    Lines lines = {.count = 1, .length = expr_element_count(array), .stride = 1};
    for (int d = 0; dimension >= 0 && d < array->rank; d++) {
        if (d == dimension)
            lines.length = array->extents[d];
        else
            lines.count *= array->extents[d];
        if (d < dimension)
            lines.stride *= array->extents[d];
    }
    return lines;
}

static Scalar default_boundary(Sema *sema, Type type)
{
    if (type.category == TYPE_CHARACTER)
        return resize_string(sema->arena, (Scalar){.string = ""}, 0, type.length);
    return (Scalar){.complex_value = 0}; /* all bits zero, whatever the type */
}

static void fill_shifted(Sema *sema, const Expr *call, Scalar *result)
{
    const Expr *array = intrinsic_argument(call, "array");
    const Expr *shifts = intrinsic_argument(call, "shift");
    const Expr *boundary = intrinsic_argument(call, "boundary");
    Scalar filler = default_boundary(sema, array->type);
    Lines lines = lines_of(array, intrinsic_argument(call, "dim") ? constant_dimension(call) : 0);
    for (int64_t line = 0; line < lines.count; line++) {
        for (int64_t i = 0; i < lines.length; i++) {
            __int128 from = (__int128)i + element_at(shifts, line).integer;
            if (call->intrinsic.row->id == INTRINSIC_CSHIFT)
                from = (from % lines.length + lines.length) % lines.length;
            Scalar *target = &result[line_element(lines, line, i)];
            if (from >= 0 && from < lines.length)
                *target = element_at(array, line_element(lines, line, (int64_t)from));
            else
                *target = boundary ? element_at(boundary, line) : filler;
        }
    }
}

static void fill_packed(const Expr *array, const Expr *mask, const Expr *vector, Scalar *result)
{
    int64_t next = 0;
    for (int64_t i = 0, count = expr_element_count(array); i < count; i++)
        if (element_at(mask, i).integer)
            result[next++] = element_at(array, i);
    for (; vector && next < vector->extents[0]; next++)
        result[next] = element_at(vector, next);
}

static void fill_unpacked(const Expr *vector, const Expr *mask, const Expr *field, Scalar *result)
{
    int64_t next = 0;
    for (int64_t i = 0, count = expr_element_count(mask); i < count; i++)
        result[i] = element_at(mask, i).integer ? element_at(vector, next++) : element_at(field, i);
}

static void fill_reshaped(const Expr *call, const Expr *source, const Expr *pad, const Expr *order, Scalar *result)
{
    int64_t strides[MAX_RANK];
    for (int d = 0; d < call->rank; d++)
        strides[d] = lines_of(call, d).stride;
    int64_t available = expr_element_count(source);
    for (int64_t i = 0, count = expr_element_count(call); i < count; i++) {
        int64_t offset = 0;
        int64_t rest = i;
        for (int place = 0; place < call->rank; place++) {
            int64_t d = order ? element_at(order, place).integer - 1 : place;
            offset += rest % call->extents[d] * strides[d];
            rest /= call->extents[d];
        }
        result[offset] =
            i < available ? element_at(source, i) : element_at(pad, (i - available) % expr_element_count(pad));
    }
}

static void fill_spread(const Expr *call, const Expr *source, Scalar *result)
{
    Lines lines = lines_of(call, constant_dimension(call));
    for (int64_t line = 0; line < lines.count; line++)
        for (int64_t i = 0; i < lines.length; i++)
            result[line_element(lines, line, i)] = element_at(source, line);
}

static void fill_transposed(const Expr *matrix, Scalar *result)
{
    for (int64_t row = 0; row < matrix->extents[0]; row++)
        for (int64_t column = 0; column < matrix->extents[1]; column++)
            *result++ = element_at(matrix, row + column * matrix->extents[0]);
}

Expr *fold_rearrangement(Sema *sema, Expr *call)
{
    Expr *const *arguments = call->intrinsic.arguments.items;
    Scalar *elements = NULL;
    Expr *result = new_constant(sema, call, &elements);
    if (expr_element_count(call) == 0)
        return result;
    switch (call->intrinsic.row->id) {
    case INTRINSIC_PACK:
        fill_packed(arguments[0], arguments[1], arguments[2], elements);
        break;
    case INTRINSIC_UNPACK:
        fill_unpacked(arguments[0], arguments[1], arguments[2], elements);
        break;
    case INTRINSIC_RESHAPE:
        fill_reshaped(call, arguments[0], arguments[2], arguments[3], elements);
        break;
    case INTRINSIC_SPREAD:
        fill_spread(call, arguments[0], elements);
        break;
    case INTRINSIC_TRANSPOSE:
        fill_transposed(arguments[0], elements);
        break;
    default:
        fill_shifted(sema, call, elements);
    }
    return result;
}
