/* What a dummy argument stands for, given the arguments of a call: in the callee, and in a caller that evaluates its
 * specification. */
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/opaque.h"
#include "frontend/irgen/expr/variable.h"

/* The length that the caller gave, unless it is a constant. */
static IrValue *received_length(Generator *g, const Slot *slot, IrValue *const *arguments)
{
    Type type = slot->symbol->type;
    if (is_string(type) && type.length_kind == LENGTH_CONSTANT)
        return declared_length(g, type);
    return slot->length_parameter == NO_PARAMETER || has_length_apart(slot->symbol) ? NULL
                                                                                    : arguments[slot->length_parameter];
}

static IrValue *received_length_address(const Slot *slot, IrValue *const *arguments)
{
    return slot->length_parameter != NO_PARAMETER && has_length_apart(slot->symbol) ? arguments[slot->length_parameter]
                                                                                    : NULL;
}

static Binding receive_value(Generator *g, const Slot *slot, IrValue *const *arguments)
{
    const Symbol *dummy = slot->symbol;
    IrValue *size = ir_index(g->b, type_size(dummy->type));
    IrValue *address = scalar_storage(g, size, symbol_flags(dummy), dummy->name);
    if (slot->passing == PASS_STACK)
        ir_copy(g->b, address, arguments[slot->parameter], size);
    else
        join_parts(g, slot, &arguments[slot->parameter], address);
    if (slot->presence_parameter != NO_PARAMETER)
        address = ir_select(g->b, from_stored(g, arguments[slot->presence_parameter], presence_type()), address,
                            null_address(g));
    return (Binding){.address = address, .length = declared_length(g, dummy->type)};
}

static Binding receive_polymorphic(Generator *g, const Slot *slot, IrValue *const *arguments)
{
    const Symbol *dummy = slot->symbol;
    IrValue *argument = arguments[slot->parameter], *dynamic_type = arguments[slot->length_parameter];
    if (slot->passing == PASS_ADDRESS && dummy->rank > 0 && symbol_has(dummy, ATTR_OPTIONAL))
        dynamic_type = or_declared_type(g, argument, dynamic_type, dummy->type);
    Binding binding = slot->passing == PASS_REF ? (Binding){.ref = rebound_to(g, argument, dummy->bounds)}
                                                : binding_at(g, dummy, argument, dynamic_type);
    binding.dynamic_type = dynamic_type;
    return binding;
}

Binding receive_dummy(Generator *g, const Slot *slot, IrValue *const *arguments)
{
    const Symbol *dummy = slot->symbol;
    if (slot->passing == PASS_REGISTERS || slot->passing == PASS_STACK)
        return receive_value(g, slot, arguments);
    IrValue *argument = arguments[slot->parameter];
    if (slot->passing == PASS_PROCEDURE)
        return (Binding){.scalar = argument, .length = received_length(g, slot, arguments)};
    if (is_opaque(dummy) || (dummy->has_rank_of_actual && slot->passing == PASS_REF))
        return (Binding){.address = is_opaque(dummy) ? argument : descriptor_for_inquiries(g, argument),
                         .dynamic_type =
                             slot->length_parameter == NO_PARAMETER ? NULL : arguments[slot->length_parameter]};
    if (dummy->type.is_polymorphic && !has_descriptor(dummy))
        return receive_polymorphic(g, slot, arguments);
    if (slot->passing == PASS_REF && dummy->rank > 0)
        return (Binding){.ref = rebound_to(g, argument, dummy->bounds)};
    if (slot->passing == PASS_REF)
        return (Binding){.address = ir_ref_base(g->b, argument), .length = ir_ref_element_size(g->b, argument)};
    bool is_declared = dummy->type.length_kind == LENGTH_COMPUTED && !symbol_has(dummy, ATTR_RESULT);
    Binding binding = binding_at(g, dummy, argument,
                                 is_declared ? declared_length(g, dummy->type) : received_length(g, slot, arguments));
    binding.length_address = received_length_address(slot, arguments);
    return binding;
}

/* Restores what the declaration says, and a ref parameter does not. */
static IrValue *with_constant_bounds(Generator *g, const Symbol *array, IrValue *ref)
{
    if (array->shape_kind == SHAPE_ASSUMED_SIZE)
        return as_assumed_size(g, ref);
    if (array->shape_kind != SHAPE_EXPLICIT || symbol_storage_size(array) < 0)
        return ref;
    IrShape shape = shape_of_bounds(g, array->bounds, array->rank, NULL);
    for (int d = 0; d < shape.rank && !symbol_has(array, ATTR_OPTIONAL); d++)
        ir_assume(g->b, ir_binary(g->b, OP_EQ, ir_ref_extent(g->b, ref, d), shape.extents[d]));
    return ir_rebound(g->b, ref, shape.lowers);
}

void receive_host_variable(Generator *g, const Slot *slot, IrValue *const *arguments)
{
    IrValue *argument = arguments[slot->parameter];
    Binding binding = {.length = received_length(g, slot, arguments),
                       .length_address = received_length_address(slot, arguments)};
    if (slot->passing == PASS_PROCEDURE)
        binding.scalar = argument;
    else if (slot->passing == PASS_REF)
        binding.ref = with_constant_bounds(g, slot->symbol, argument);
    else
        binding.address = argument;
    declare_symbol(g, slot->symbol, binding);
}
