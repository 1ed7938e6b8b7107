/* Finding dynamic types, and asking about them. */
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/opaque.h"

/* The fields of the number that stands for an intrinsic type. CLASS(*) with no storage has only the lowest bit. */
enum { IS_INTRINSIC = 1, CATEGORY_SHIFT = 1, KIND_SHIFT = 8, SIZE_SHIFT = 16 };

static IrValue *as_number(Generator *g, IrValue *dynamic_type)
{
    return ir_bitcast(g->b, dynamic_type, ir_type(IR_I64));
}

static IrValue *masked(Generator *g, IrValue *dynamic_type, int64_t mask)
{
    return ir_binary(g->b, OP_AND, as_number(g, dynamic_type), ir_index(g->b, mask));
}

static bool may_be_intrinsic(Type type)
{
    return type.category != TYPE_DERIVED || is_unlimited(type);
}

static IrValue *is_intrinsic(Generator *g, IrValue *dynamic_type)
{
    return ir_binary(g->b, OP_NE, masked(g, dynamic_type, IS_INTRINSIC), ir_index(g->b, 0));
}

/* ---- Finding one */

int64_t intrinsic_type_number(Type type, int64_t size)
{
    return size << SIZE_SHIFT | type.kind << KIND_SHIFT | (int)type.category << CATEGORY_SHIFT | IS_INTRINSIC;
}

static IrValue *declared_type(Generator *g, Type type, IrValue *length)
{
    if (!may_be_intrinsic(type))
        return type_descriptor(g, type.derived);
    IrValue *number = ir_index(g->b, IS_INTRINSIC);
    if (!is_unlimited(type)) {
        IrValue *size = ir_mul(g->b, element_size(g, type, length), ir_index(g->b, 1 << SIZE_SHIFT));
        number = ir_add_constant(g->b, size, intrinsic_type_number(type, 0));
    }
    return ir_bitcast(g->b, number, ir_type(IR_PTR));
}

IrValue *dynamic_type_of(Generator *g, Value value, Type type)
{
    if (!type.is_polymorphic)
        return declared_type(g, type, value.length);
    return value.dynamic_type ? value.dynamic_type : null_address(g);
}

IrValue *dynamic_type_of_ref(Generator *g, IrValue *ref, Type type)
{
    if (!type.is_polymorphic)
        return declared_type(g, type, ir_ref_element_size(g->b, ref));
    IrValue *dynamic_type = ir_is_constant(ref) ? null_address(g) : pointer_map_get(&g->file->dynamic_types, ref);
    if (!dynamic_type)
        internal_error("an array of %s has lost its dynamic type", type_spelling(g->arena, type));
    return dynamic_type;
}

IrValue *length_or_type_of(Generator *g, IrValue *ref, Type type)
{
    if (type.is_polymorphic)
        return dynamic_type_of_ref(g, ref, type);
    return is_string(type) ? ir_ref_element_size(g->b, ref) : NULL;
}

IrValue *or_declared_type(Generator *g, IrValue *storage, IrValue *dynamic_type, Type type)
{
    return ir_select(g->b, ir_is_null(g->b, storage), declared_type(g, type, NULL), dynamic_type);
}

IrValue *gen_dynamic_type(Generator *g, const Expr *expr)
{
    Type type = expr->type;
    if (is_opaque_object(expr))
        return gen_opaque_dynamic_type(g, expr->symbol);
    if (!type.is_polymorphic || expr->kind == EXPR_NULL)
        return declared_type(g, type, ir_index(g->b, 0));
    Value value = expr->rank == 0 ? gen_value_or_null(g, expr) : (Value){0};
    IrValue *storage = expr->rank == 0 ? value.address : gen_array_or_null(g, expr, "an array whose type is needed");
    IrValue *dynamic_type = expr->rank == 0 ? dynamic_type_of(g, value, type) : dynamic_type_of_ref(g, storage, type);
    return may_be_absent(expr) ? or_declared_type(g, storage, dynamic_type, type) : dynamic_type;
}

/* ---- Refs */

IrValue *with_dynamic_type(Generator *g, IrValue *ref, Type type, IrValue *dynamic_type)
{
    if (type.is_polymorphic)
        pointer_map_put(g->arena, &g->file->dynamic_types, ref, dynamic_type);
    return ref;
}

IrValue *with_type_of(Generator *g, IrValue *ref, const IrValue *original)
{
    IrValue *dynamic_type = pointer_map_get(&g->file->dynamic_types, original);
    if (dynamic_type)
        pointer_map_put(g->arena, &g->file->dynamic_types, ref, dynamic_type);
    return ref;
}

IrValue *storage_of_value(Generator *g, Value value, Type type)
{
    if (!type.is_polymorphic)
        return value.address;
    IrValue *ref = scalar_ref(g, value.address, dynamic_size(g, value.dynamic_type, type));
    return with_dynamic_type(g, ref, type, value.dynamic_type);
}

IrValue *declared_part(Generator *g, IrValue *ref, Type type)
{
    IrShape shape = ir_ref_shape(g->b, ref);
    IrValue *size = ir_index(g->b, type_size(without_polymorphism(type)));
    return ir_rebound(g->b, ir_component(g->b, ref, ir_index(g->b, 0), size), shape.lowers);
}

IrValue *as_exact_type(Generator *g, IrValue *ref, Type type)
{
    if (is_string(type))
        return ref;
    if (!ref->type.contiguous)
        return declared_part(g, ref, type);
    IrShape shape = ir_ref_shape(g->b, ref);
    shape.element_size = ir_index(g->b, type_size(type));
    return ir_array_ref(g->b, ir_ref_base(g->b, ref), &shape, NULL);
}

/* ---- Questions */

static IrValue *descriptor_of(Generator *g, IrValue *dynamic_type, Type type)
{
    if (!may_be_intrinsic(type))
        return dynamic_type;
    return ir_select(g->b, is_intrinsic(g, dynamic_type), type_descriptor(g, NULL), dynamic_type);
}

static IrValue *load_field(Generator *g, IrValue *descriptor, size_t offset, IrTypeKind kind)
{
    return ir_load(g->b, offset_by(g, descriptor, (int64_t)offset), ir_type(kind), 0);
}

IrValue *dynamic_size(Generator *g, IrValue *dynamic_type, Type type)
{
    IrValue *size = load_field(g, descriptor_of(g, dynamic_type, type), offsetof(TypeDescriptor, size), IR_I64);
    if (!may_be_intrinsic(type))
        return size;
    IrValue *held = ir_binary(g->b, OP_LSHR, as_number(g, dynamic_type), ir_index(g->b, SIZE_SHIFT));
    return ir_select(g->b, is_intrinsic(g, dynamic_type), held, size);
}

IrValue *descriptor_entry(Generator *g, IrValue *dynamic_type, Type type, size_t offset)
{
    return load_field(g, descriptor_of(g, dynamic_type, type), offset, IR_PTR);
}

IrValue *is_movable(Generator *g, IrValue *dynamic_type, Type type)
{
    IrValue *flag = load_field(g, descriptor_of(g, dynamic_type, type), offsetof(TypeDescriptor, is_movable), IR_I64);
    return ir_binary(g->b, OP_NE, flag, ir_index(g->b, 0));
}

IrValue *bound_procedure(Generator *g, IrValue *dynamic_type, int slot)
{
    return load_field(g, dynamic_type, offsetof(TypeDescriptor, bindings) + (size_t)slot * sizeof(void *), IR_PTR);
}

/* A string's length is no part of its type. */
static IrValue *are_same_intrinsic_type(Generator *g, IrValue *first, IrValue *second)
{
    int64_t mask = (1 << SIZE_SHIFT) - 1;
    IrValue *are_alike = ir_binary(g->b, OP_EQ, masked(g, first, mask), masked(g, second, mask));
    return ir_binary(g->b, OP_AND, are_alike, is_intrinsic(g, second));
}

IrValue *gen_same_type_as(Generator *g, const Expr *first, const Expr *second)
{
    IrValue *left = gen_dynamic_type(g, first), *right = gen_dynamic_type(g, second);
    if (!may_be_intrinsic(first->type) || !may_be_intrinsic(second->type))
        return ir_binary(g->b, OP_EQ, left, right);
    IrValue *are_same = are_same_intrinsic_type(g, left, right);
    return is_unlimited(second->type) ? ir_binary(g->b, OP_OR, are_same, ir_binary(g->b, OP_EQ, left, right))
                                      : are_same;
}

/* F2018 16.9.76. At the depth of the mold, the object's type has the mold's as its ancestor. */
IrValue *gen_extends_type_of(Generator *g, const Expr *object, const Expr *mold)
{
    IrBuilder *b = g->b;
    IrValue *type = gen_dynamic_type(g, object), *sought = gen_dynamic_type(g, mold);
    IrValue *descriptor = descriptor_of(g, type, object->type);
    IrValue *own_depth = load_field(g, descriptor, offsetof(TypeDescriptor, depth), IR_I64);
    IrValue *depth = load_field(g, descriptor_of(g, sought, mold->type), offsetof(TypeDescriptor, depth), IR_I64);
    IrValue *offset = ir_mul(b, ir_binary(b, OP_MIN, own_depth, depth), ir_index(b, sizeof(void *)));
    IrValue *ancestors = load_field(g, descriptor, offsetof(TypeDescriptor, ancestors), IR_PTR);
    IrValue *extends = ir_binary(b, OP_EQ, load_field(g, ir_offset(b, ancestors, offset), 0, IR_PTR), sought);
    if (!is_unlimited(mold->type))
        return extends;
    IrValue *has_no_type = ir_binary(b, OP_EQ, as_number(g, sought), ir_index(b, IS_INTRINSIC));
    return ir_binary(b, OP_OR, ir_binary(b, OP_OR, extends, has_no_type), are_same_intrinsic_type(g, type, sought));
}
