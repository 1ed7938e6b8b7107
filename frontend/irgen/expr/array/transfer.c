/* TRANSFER (F2018 16.9.193): a change of type between integers and reals of one size, otherwise a copy of bytes. Bytes
 * that the source does not provide are zero. */
#include "frontend/irgen/expr/array/intrinsics.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/variable.h"

static const char *const PURPOSE = "the result of transfer";

static bool is_integer_or_real(Type type)
{
    return type.category == TYPE_INTEGER || type.category == TYPE_REAL;
}

typedef struct {
    Array array;
    const Array *source;
} Reinterpreted;

static Value reinterpreted_element(Generator *g, const Array *array, IrValue *const *positions)
{
    IrValue *bits = scalar_at(g, ((const Reinterpreted *)array)->source, positions);
    IrType type = stored_type(array->type);
    return (Value){.scalar = ir_types_match(bits->type, type) ? bits : ir_bitcast(g->b, bits, type)};
}

static Array *reinterpret(Generator *g, const Array *source, Type type)
{
    Reinterpreted *view = ARENA_NEW(g->arena, Reinterpreted);
    *view = (Reinterpreted){array_like(source, source->rank, reinterpreted_element), source};
    view->array.type = type;
    view->array.extents[0] = source->extents[0];
    return &view->array;
}

typedef struct {
    IrValue *address, *size;
} Bytes;

static Bytes source_bytes(Generator *g, const Expr *source)
{
    if (source->rank == 0) {
        Value value = gen_value(g, source);
        return (Bytes){value_address(g, value, source->type), element_size(g, source->type, value.length)};
    }
    Array *array = prepare_stream(g, source);
    IrValue *ref = ir_copy_in(g->b, materialized_ref(g, array, "the source of transfer"), IR_FLAG(TEMPORARY),
                              "the source of transfer");
    IrShape shape = ir_ref_shape(g->b, ref);
    return (Bytes){ir_ref_base(g->b, ref), ir_mul(g->b, shape.element_size, ir_element_count(g->b, &shape))};
}

static void copy_bytes(Generator *g, Bytes destination, Bytes source)
{
    IrValue *common = ir_binary(g->b, OP_MIN, destination.size, source.size);
    ir_copy(g->b, destination.address, source.address, common);
    IrValue *rest = ir_sub(g->b, destination.size, common);
    if (!ir_is_integer_constant(rest, 0))
        ir_fill(g->b, ir_offset(g->b, destination.address, common), 0, rest);
}

/* A logical stays in memory, so that a second TRANSFER finds all its bits. */
static Array *transfer_to_scalar(Generator *g, Bytes source, Type type, IrValue *length)
{
    IrValue *size = element_size(g, type, length);
    IrValue *address = scalar_storage(g, size, IR_FLAG(TEMPORARY), PURPOSE);
    copy_bytes(g, (Bytes){address, size}, source);
    return broadcast(g, (Value){.address = address, .length = length}, type);
}

static Array *transfer_to_vector(Generator *g, Bytes source, const Expr *call, IrValue *length)
{
    IrShape shape = {.rank = 1, .element_size = element_size(g, call->type, length)};
    IrValue *divisor = ir_binary(g->b, OP_MAX, shape.element_size, ir_index(g->b, 1));
    IrValue *enough = ir_binary(g->b, OP_DIV, ir_add(g->b, source.size, ir_add_constant(g->b, divisor, -1)), divisor);
    shape.extents[0] = ir_not_negative(g->b, gen_optional_scalar(g, intrinsic_argument(call, "size"), enough));
    IrValue *result = ir_buffer_alloc(g->b, &shape, IR_FLAG(TEMPORARY), PURPOSE);
    copy_bytes(g, (Bytes){ir_ref_base(g->b, result), ir_mul(g->b, shape.element_size, shape.extents[0])}, source);
    return temporary_in(g, with_dynamic_type(g, result, call->type, length), call->type);
}

Array *prepare_transfer(Generator *g, const Expr *call)
{
    const Expr *source = first_argument(call);
    bool is_same_size =
        is_integer_or_real(source->type) && is_integer_or_real(call->type) && source->type.kind == call->type.kind;
    if (is_same_size && source->rank == call->rank && !intrinsic_argument(call, "size"))
        return reinterpret(g, prepare_operand(g, source), call->type);
    Bytes bytes = source_bytes(g, source);
    const Expr *mold = intrinsic_argument(call, "mold");
    IrValue *length = is_string(call->type)       ? gen_length(g, mold)
                      : call->type.is_polymorphic ? gen_dynamic_type(g, mold)
                                                  : NULL;
    return call->rank == 0 ? transfer_to_scalar(g, bytes, call->type, length)
                           : transfer_to_vector(g, bytes, call, length);
}
