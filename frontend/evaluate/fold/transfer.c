/* Constants as the bytes that they occupy on a little-endian machine, and so the folding of TRANSFER. */
#include "frontend/evaluate/fold/fold.h"

#include <string.h>

static void store_elements(const Expr *constant, int64_t count, char *bytes);

static void store_scalar(Type type, Scalar value, char *bytes)
{
    switch (type.category) {
    case TYPE_CHARACTER:
        memcpy(bytes, value.string, (size_t)type.length);
        break;
    case TYPE_DERIVED:
        for (int i = 0; i < type.derived->components.count; i++) {
            const Symbol *component = type.derived->components.items[i];
            const Expr *part = value.structure->values.items[i];
            if (is_constant(part) && type_size(part->type) > 0)
                store_elements(part, symbol_storage_size(component) / type_size(part->type), bytes + component->offset);
        }
        break;
    default:
        store_number(type, value, bytes);
    }
}

static void store_elements(const Expr *constant, int64_t count, char *bytes)
{
    for (int64_t i = 0; i < count; i++)
        store_scalar(constant->type, element_at(constant, i), bytes + i * type_size(constant->type));
}

static Expr *load_elements(Sema *sema, const Expr *model, const char *bytes)
{
    Scalar *elements = NULL;
    Expr *result = new_constant(sema, model, &elements);
    for (int64_t i = 0, count = expr_element_count(model); i < count; i++)
        elements[i] = scalar_from_bytes(sema, model->type, bytes + i * type_size(model->type));
    return result;
}

static Expr *load_structure(Sema *sema, Type type, const char *bytes)
{
    Expr *structure = new_expr(sema, EXPR_STRUCTURE, type, type.derived->range);
    for (int i = 0; i < type.derived->components.count; i++) {
        Symbol *component = type.derived->components.items[i];
        Expr *model = make_variable(sema, component, component->range);
        if (symbol_has(component, ATTR_POINTER | ATTR_ALLOCATABLE))
            model->kind = EXPR_NULL;
        else if (!is_invalid(model))
            model = load_elements(sema, model, bytes + component->offset);
        VECTOR_PUSH(sema->arena, &structure->values, model);
    }
    return structure;
}

Scalar scalar_from_bytes(Sema *sema, Type type, const char *bytes)
{
    Unsigned128 bits = 0;
    switch (type.category) {
    case TYPE_REAL:
        return real_scalar(type.kind, load_real(bytes, type.kind));
    case TYPE_COMPLEX:
        return complex_scalar(sema->arena, type.kind, load_real(bytes, type.kind),
                              load_real(bytes + type_size(type) / 2, type.kind));
    case TYPE_CHARACTER:
        return (Scalar){.string = bytes};
    case TYPE_DERIVED:
        return (Scalar){.structure = load_structure(sema, type, bytes)};
    default:
        memcpy(&bits, bytes, (size_t)type.kind);
        return (Scalar){.integer = type.category == TYPE_LOGICAL ? bits != 0 : wrap_integer(bits, type.kind)};
    }
}

/* Some bits cannot be held in a constant: a logical other than 0 or 1, a signalling NaN, padding. Unless a constant is
 * needed, such a TRANSFER is left to run time, so that transferring back gives what there was. */
Expr *fold_transfer(Sema *sema, Expr *call)
{
    Expr *source = call->intrinsic.arguments.items[0];
    int64_t size = product_if_known(expr_element_count(call), type_size(call->type));
    if (!is_constant(source) || size == UNKNOWN_EXTENT)
        return call;
    int64_t source_size = expr_element_count(source) * type_size(source->type);
    if (size + source_size > (int64_t)MAX_CONSTANT_ELEMENTS * CHARACTERS_PER_ELEMENT)
        return sema->needs_constant ? report_too_large(sema, call) : call;
    Expr *refusal = refuse_if_large(sema, call, &source, 1);
    if (refusal)
        return refusal;
    char *bytes = arena_alloc(sema->arena, (size_t)(size > source_size ? size : source_size));
    if (source->constant.bytes)
        memcpy(bytes, source->constant.bytes, (size_t)source_size);
    else
        store_elements(source, expr_element_count(source), bytes);
    Expr *result = load_elements(sema, call, bytes);
    char *stored = arena_alloc(sema->arena, (size_t)size);
    store_elements(result, expr_element_count(result), stored);
    if (memcmp(stored, bytes, (size_t)size) == 0)
        return result;
    result->constant.bytes = bytes;
    return sema->needs_constant ? result : call;
}
