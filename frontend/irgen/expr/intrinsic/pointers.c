/* Inquiries about association, and the procedures of ISO_C_BINDING. A C pointer is a record that holds an integer. */
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/intrinsic/recipe.h"
#include "frontend/irgen/expr/opaque.h"

IrValue *gen_allocated(const Call *call)
{
    check_present(call->g, argument(call, 0));
    return has_storage(call->g, argument(call, 0));
}

IrValue *gen_associated(const Call *call)
{
    return gen_is_associated(call->g, argument(call, 0), argument(call, 1));
}

IrValue *gen_present(const Call *call)
{
    return gen_is_present(call->g, argument(call, 0)->symbol);
}

IrValue *gen_same_type(const Call *call)
{
    return gen_same_type_as(call->g, argument(call, 0), argument(call, 1));
}

IrValue *gen_extends_type(const Call *call)
{
    return gen_extends_type_of(call->g, argument(call, 0), argument(call, 1));
}

IrValue *gen_dynamic_size(const Call *call)
{
    return dynamic_size(call->g, gen_dynamic_type(call->g, argument(call, 0)), argument(call, 0)->type);
}

static IrValue *address_of(Generator *g, const Expr *expr)
{
    if (expr->type.category == TYPE_PROCEDURE)
        return gen_value(g, expr).scalar;
    if (expr->rank > 0)
        return ir_ref_base(g->b, gen_array_or_null(g, expr, "the argument"));
    return value_address(g, gen_value_or_null(g, expr), expr->type);
}

IrValue *gen_description(const Call *call)
{
    IrValue *position = argument(call, 2) ? ir_add_constant(call->b, gen_index(call->g, argument(call, 2)), -1) : NULL;
    Description what = (Description)argument(call, 1)->constant.elements->integer;
    return gen_description_of(call->g, argument(call, 0)->symbol, what, position);
}

IrValue *gen_loc(const Call *call)
{
    if (is_opaque_object(argument(call, 0)))
        return gen_description_of(call->g, argument(call, 0)->symbol, DESCRIBED_ADDRESS, NULL);
    return ir_bitcast(call->b, address_of(call->g, argument(call, 0)), ir_type(IR_I64));
}

static void evaluate_c_address(const Call *call, const Expr *c_pointer, IrValue **address)
{
    *address = ir_load(call->b, gen_value(call->g, c_pointer).address, ir_type(IR_I64), 0);
}

static IrValue *first_c_address(const Call *call)
{
    IrValue *address = NULL;
    evaluate_c_address(call, argument(call, 0), &address);
    return address;
}

IrValue *gen_c_associated(const Call *call)
{
    IrBuilder *b = call->b;
    IrValue *first = first_c_address(call);
    IrValue *second = first;
    optional_argument(call, 1, evaluate_c_address, &second, 1);
    IrValue *are_equal = ir_binary(b, OP_EQ, first, second);
    return ir_binary(b, OP_AND, ir_binary(b, OP_NE, first, ir_index(b, 0)), are_equal);
}

void gen_c_f_pointer(const Call *call)
{
    Generator *g = call->g;
    IrBuilder *b = call->b;
    const Expr *pointer = argument(call, 1);
    IrValue *address = ir_bitcast(b, first_c_address(call), ir_type(IR_PTR));
    IrValue *length = pointer->type.category == TYPE_CHARACTER ? gen_length(g, pointer) : NULL;
    IrShape shape = {.rank = pointer->rank, .element_size = element_size(g, pointer->type, length)};
    IrValue *extents = pointer->rank > 0 ? gen_array(g, argument(call, 2), "the shape") : NULL;
    for (int dimension = 0; dimension < pointer->rank; dimension++) {
        IrValue *position = ir_index(b, dimension);
        IrValue *extent = ir_load(b, ir_element(b, extents, &position), stored_type(argument(call, 2)->type), 0);
        shape.extents[dimension] = ir_not_negative(b, ir_to_index(b, extent));
    }
    IrValue *ref = ir_array_ref(b, address, &shape, NULL);
    store_descriptor(g, ref, gen_descriptor_address(g, pointer), expr_whole_symbol(pointer));
}

void gen_c_f_procpointer(const Call *call)
{
    IrValue *address = ir_bitcast(call->b, first_c_address(call), ir_type(IR_PTR));
    ir_store(call->b, address, gen_descriptor_address(call->g, argument(call, 1)));
}
