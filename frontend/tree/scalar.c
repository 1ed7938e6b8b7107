/* One element of a constant: its parts, whatever its kind. */
#include "frontend/tree/scalar.h"

#include <complex.h>

Quad real_part(Type type, Scalar value)
{
    if (!is_wide_floating(type))
        return value.real;
    if (type.category == TYPE_REAL)
        return value.wide_real;
    return value.wide_parts ? value.wide_parts[0] : 0;
}

Quad imaginary_part(Type type, Scalar value)
{
    if (type.category == TYPE_REAL)
        return 0;
    if (!is_wide_floating(type))
        return cimag(value.complex_value);
    return value.wide_parts ? value.wide_parts[1] : 0;
}

Scalar real_scalar(int kind, Quad value)
{
    if (kind > (int)sizeof(double))
        return (Scalar){.wide_real = round_to_kind(value, kind)};
    return (Scalar){.real = kind == sizeof(float) ? (float)value : (double)value};
}

Scalar complex_scalar(Arena *arena, int kind, Quad real, Quad imaginary)
{
    Scalar first = real_scalar(kind, real), second = real_scalar(kind, imaginary);
    if (kind <= (int)sizeof(double))
        return (Scalar){.complex_value = __builtin_complex(first.real, second.real)};
    const Quad parts[] = {first.wide_real, second.wide_real};
    return (Scalar){.wide_parts = arena_copy(arena, parts, sizeof parts)};
}

void store_number(Type type, Scalar value, char *bytes)
{
    if (type.category != TYPE_REAL && type.category != TYPE_COMPLEX) {
        memcpy(bytes, &value.integer, (size_t)type.kind); /* the low bytes come first */
    } else if (type.kind == sizeof(double)) {
        memcpy(bytes, &value.complex_value, (size_t)type_size(type));
    } else {
        store_real(bytes, type.kind, real_part(type, value));
        if (type.category == TYPE_COMPLEX)
            store_real(bytes + type_size(type) / 2, type.kind, imaginary_part(type, value));
    }
}
