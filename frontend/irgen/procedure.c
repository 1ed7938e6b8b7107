/* A procedure's entry and exit: its dummies, its result, its host's variables and its own. */
#include "frontend/irgen/signature.h"

Generator *begin_function(const Generator *g, IrFunction *function, const char *name)
{
    Generator *inner = arena_copy(g->arena, g, sizeof *g);
    IrBuilder builder = ir_builder_at_end(ir_function_define(function));
    builder.source = function->source;
    inner->b = arena_copy(g->arena, &builder, sizeof builder);

    ProcedureContext *context = ARENA_NEW(g->arena, ProcedureContext);
    context->frame = &context->own_frame;
    context->activation = ir_build(inner->b, OP_DUMMY_SCOPE, NULL, 0);
    context->activation->name = name;
    ir_add_result(context->activation, ir_type(IR_TOKEN));
    inner->procedure = context;
    return inner;
}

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

Binding receive_dummy(Generator *g, const Slot *slot, IrValue *const *arguments)
{
    const Symbol *dummy = slot->symbol;
    if (slot->passing == PASS_REGISTERS || slot->passing == PASS_STACK)
        return receive_value(g, slot, arguments);
    IrValue *argument = arguments[slot->parameter];
    if (slot->passing == PASS_PROCEDURE)
        return (Binding){.scalar = argument, .length = received_length(g, slot, arguments)};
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

/* F2018 18.3.6: what C passes need not be as the dummy is declared. A copy lasts until the procedure returns. */
static void adapt_argument_from_c(Generator *g, const Symbol *dummy, Binding *binding)
{
    if (binding->ref && dummy->shape_kind == SHAPE_ASSUMED && symbol_has(dummy, ATTR_CONTIGUOUS))
        binding->ref = rebound_to(g, dense_copy(g, binding->ref, dummy, dummy->name), dummy->bounds);
    if (!has_descriptor(dummy))
        return;
    IrOp *present = ir_begin_if(g->b, is_not_null(g, binding->address));
    mend_foreign_extents(g, binding->address, dummy->rank);
    IrValue *length = ir_index(g->b, 0), *none = length;
    if (dummy->type.length_kind == LENGTH_ASSUMED)
        length = ir_load(g->b, length_address(g, dummy, binding->address), ir_type(IR_I64), IR_FLAG(PUNNED));
    ir_else(g->b, present, &length, 1);
    ir_end(g->b, present, &none, 1);
    if (dummy->type.length_kind == LENGTH_ASSUMED)
        binding->length = ir_result(present);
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

static void receive_host_variable(Generator *g, const Slot *slot, IrValue *const *arguments)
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

/* F2018 8.5.10 and 9.7.3.2: an INTENT(OUT) dummy loses its allocations, and takes its type's default values. */
static void reset_output(Generator *g, const Symbol *dummy, Binding binding)
{
    bool is_allocatable = symbol_has(dummy, ATTR_ALLOCATABLE);
    bool has_defaults = dummy->type.category == TYPE_DERIVED && dummy->type.derived->has_default_value &&
                        !symbol_has(dummy, ATTR_POINTER) && dummy->shape_kind != SHAPE_ASSUMED_SIZE;
    if (!is_allocatable && !has_defaults)
        return;
    IrValue *storage = binding.ref ? binding.ref : binding.address;
    IrOp *present = symbol_has(dummy, ATTR_OPTIONAL) ? ir_begin_if(g->b, is_not_null(g, storage)) : NULL;
    if (is_allocatable)
        free_allocation(g, load_symbol_descriptor(g, dummy, storage, symbol_flags(dummy), dummy->name), dummy->type);
    else
        destroy_components(g, storage, dummy->type);
    initialize_variable(g, dummy, binding);
    if (present)
        ir_end(g->b, present, NULL, 0);
}

static void enter_symbol(Generator *g, const Signature *signature, const Symbol *symbol, IrValue *const *arguments)
{
    const Slot *slot = pointer_map_get(&signature->slots, symbol);
    if (!slot || slot->parameter == NO_PARAMETER) {
        create_variable(g, symbol);
        return;
    }
    int level = begin_cleanup_level(g);
    Binding binding = receive_dummy(g, slot, arguments);
    end_cleanup_level(g, level);
    if (signature->procedure->is_bind_c && slot != &signature->result)
        adapt_argument_from_c(g, symbol, &binding);
    declare_symbol(g, symbol, binding);
    if (slot == &signature->result)
        initialize_variable(g, symbol, binding);
    else if (symbol_has(symbol, ATTR_INTENT_OUT) && !symbol_has(symbol, ATTR_INTENT_IN))
        reset_output(g, symbol, binding);
}

static void gen_return(Generator *g, const Signature *signature)
{
    IrValue *values[MOST_PARTS] = {0};
    if (signature->results.count > 0) {
        Value result = {.address = binding_of(g, signature->result.symbol).address};
        if (signature->result.passing == PASS_REGISTERS)
            split_into_parts(g, &signature->result, result, values);
        else
            values[0] = result.address;
    }
    ir_build(g->b, OP_RETURN, values, signature->results.count);
}

void gen_procedure(const Generator *file_generator, const Procedure *procedure)
{
    Generator outer = *file_generator;
    IrFunction *function = procedure_address(&outer, procedure)->function;
    const Signature *signature = signature_of(&outer, procedure);
    function->source = statement_source(&outer, procedure->range);
    Generator *g = begin_function(&outer, function, procedure->name);
    IrValue *const *arguments = function->body->arguments.items;
    g->procedure->procedure = procedure;

    int level = begin_cleanup_level(g);
    for (int i = 0; i < signature->captures.count; i++)
        receive_host_variable(g, &signature->captures.items[i], arguments);
    if (signature->trampolines_parameter != NO_PARAMETER)
        g->procedure->trampolines = arguments[signature->trampolines_parameter];
    for (int i = 0; i < procedure->scope->symbols.count; i++)
        enter_symbol(g, signature, procedure->scope->symbols.items[i], arguments);
    g->b->source = function->source;
    create_trampolines(g, procedure);

    survey_jumps(g, &procedure->body);
    g->procedure->return_exit = begin_exit(g);
    gen_block(g, &procedure->body);
    end_exit(g, g->procedure->return_exit);
    end_cleanup_level(g, level);
    gen_return(g, signature);

    /* One that is never called may still define saved variables, or initialise a COMMON block. */
    for (int i = 0; i < procedure->internals.count; i++)
        procedure_address(g, procedure->internals.items[i]);
}
