/* Variables: their storage, their start and end, and what their names stand for in the IR. */
#include "frontend/irgen/expr/variable.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/static_data.h"

/* A larger scalar is a buffer, which need not be on the stack. */
enum { LARGEST_LOCAL = 4096 };

IrFlags symbol_flags(const Symbol *symbol)
{
    bool is_shared_pointer = (symbol_has(symbol, ATTR_POINTER) && symbol_has(symbol, ATTR_DUMMY)) ||
                             (symbol_is_static(symbol) && holds_pointers(symbol));
    bool is_target = is_shared_pointer || symbol_has(symbol, ATTRS_OF_TARGETS);
    return (is_target ? IR_FLAG(TARGET) : 0) | (symbol->storage ? IR_FLAG(PUNNED) : 0);
}

IrFlags shared_storage_flags(const SharedStorage *storage)
{
    IrFlags flags = 0;
    for (int i = 0; i < storage->members.count; i++)
        flags |= symbol_flags(storage->members.items[i]);
    return flags;
}

IrValue *scalar_storage(Generator *g, IrValue *size, IrFlags flags, const char *name)
{
    if (size->kind != VALUE_INTEGER || size->integer > LARGEST_LOCAL)
        return ir_ref_base(g->b, ir_buffer_alloc(g->b, &(IrShape){.element_size = size}, flags, name));
    IrValue *address = ir_local(g->b, size->integer, flags);
    address->op->name = name;
    return address;
}

/* ---- Specifications */

IrValue *declared_length(Generator *g, Type type)
{
    if (!is_string(type))
        return NULL;
    if (type.length_kind == LENGTH_CONSTANT)
        return ir_index(g->b, type.length);
    return type.length_kind == LENGTH_COMPUTED ? ir_not_negative(g->b, gen_index(g, type.length_expr)) : NULL;
}

static IrValue *gen_lower_bound(Generator *g, const Bounds *bounds)
{
    return bounds->lower ? gen_index(g, bounds->lower) : ir_index(g->b, 1);
}

static IrValue *assumed_extent(Generator *g)
{
    return ir_add_result(ir_build(g->b, OP_ASSUMED_EXTENT, NULL, 0), ir_type(IR_I64));
}

IrShape shape_of_bounds(Generator *g, const Bounds *bounds, int rank, IrValue *size_of_element)
{
    IrShape shape = {.rank = rank, .element_size = size_of_element};
    for (int d = 0; d < rank; d++) {
        shape.lowers[d] = gen_lower_bound(g, &bounds[d]);
        shape.extents[d] = bounds[d].upper
                               ? gen_trip_count(g, shape.lowers[d], gen_index(g, bounds[d].upper), ir_index(g->b, 1))
                               : assumed_extent(g);
    }
    return shape;
}

IrValue *as_assumed_size(Generator *g, IrValue *ref)
{
    IrShape shape = ir_ref_shape(g->b, ref);
    shape.extents[shape.rank - 1] = assumed_extent(g);
    return ir_array_ref(g->b, ir_ref_base(g->b, ref), &shape, NULL);
}

IrValue *rebound_to(Generator *g, IrValue *ref, const Bounds *bounds)
{
    IrValue *lowers[IR_MAX_RANK] = {0};
    for (int d = 0; bounds && d < ref->type.rank; d++)
        lowers[d] = gen_lower_bound(g, &bounds[d]);
    return ir_rebound(g->b, ref, lowers);
}

Binding binding_at(Generator *g, const Symbol *symbol, IrValue *address, IrValue *length)
{
    if (symbol->rank == 0 || has_descriptor(symbol))
        return (Binding){.address = address, .length = length};
    IrShape shape = shape_of_bounds(g, symbol->bounds, symbol->rank, element_size(g, symbol->type, length));
    return (Binding){.ref = ir_array_ref(g->b, address, &shape, NULL)};
}

/* ---- Names */

void bind_symbol(Generator *g, const Symbol *symbol, Binding binding)
{
    if (binding.ref && binding.dynamic_type)
        with_dynamic_type(g, binding.ref, symbol->type, binding.dynamic_type);
    pointer_map_put(g->arena, &g->procedure->frame->bindings, symbol, arena_copy(g->arena, &binding, sizeof binding));
}

void bind_index(Generator *g, const Symbol *index, IrValue *value)
{
    bind_symbol(g, index, (Binding){.scalar = value});
}

void declare_symbol(Generator *g, const Symbol *symbol, Binding binding)
{
    bind_symbol(g, symbol, binding);
    if (symbol->type.category == TYPE_PROCEDURE || is_opaque(symbol))
        return;
    IrValue *storage = binding.ref ? binding.ref : binding.address;
    if (!ir_is_constant(storage) && !storage->name)
        storage->name = symbol->name;
    /* A debugger learns a length that is not constant from a ref. */
    if (g->options->debug_info && !binding.ref && is_string(symbol->type) && binding.length &&
        !ir_is_constant(binding.length))
        storage = ir_array_ref(g->b, storage, &(IrShape){.element_size = binding.length}, NULL);
    IrOp *declare = ir_build(g->b, OP_DECLARE, IR_VALUES(storage, ir_result(g->procedure->activation)));
    declare->name = symbol->name;
    declare->text = type_with_layout(g, symbol->type);
    if (has_descriptor(symbol)) {
        declare->flags = symbol_has(symbol, ATTR_POINTER) ? IR_FLAG(POINTER) : IR_FLAG(ALLOCATABLE);
        declare->immediate = symbol->rank;
    }
    if (symbol_has(symbol, ATTR_DUMMY))
        declare->flags |= IR_FLAG(DUMMY);
}

/* A static variable is bound at the procedure's entry, when it is first needed, so that all its uses share one ref. */
static Binding bind_static(Generator *g, const Symbol *symbol)
{
    ProcedureContext *context = g->procedure;
    Frame *frame = context->frame;
    IrBuilder entry = ir_builder_after(context->activation);
    Generator at_entry = *g;
    at_entry.b = &entry;
    context->frame = &context->own_frame;
    IrValue *address = offset_by(&at_entry, static_global(g, symbol)->address, symbol->storage ? symbol->offset : 0);
    Binding binding = binding_at(&at_entry, symbol, address, declared_length(&at_entry, symbol->type));
    declare_symbol(&at_entry, symbol, binding);
    context->frame = frame;
    return binding;
}

const Binding *find_binding(Generator *g, const Symbol *symbol)
{
    for (const Frame *frame = g->procedure->frame; frame; frame = frame->outer) {
        const Binding *binding = pointer_map_get(&frame->bindings, symbol);
        if (binding)
            return binding;
    }
    return NULL;
}

Binding binding_of(Generator *g, const Symbol *symbol)
{
    if (symbol->cray_pointer)
        return binding_of_pointee(g, symbol);
    const Binding *binding = find_binding(g, symbol);
    if (binding)
        return *binding;
    if (!symbol_is_static(symbol))
        internal_error("'%s' has no storage in '%s'", symbol->name, g->procedure->activation->name);
    return bind_static(g, symbol);
}

const Expr *variable_for(Generator *g, const Expr *array, IrValue *ref)
{
    Symbol *symbol = ARENA_NEW(g->arena, Symbol);
    *symbol = (Symbol){.kind = SYMBOL_VARIABLE,
                       .name = designator_name(g, array),
                       .type = array->type,
                       .shape_kind = SHAPE_ASSUMED,
                       .rank = array->rank};
    bind_symbol(g, symbol, (Binding){.ref = ref});
    Expr *variable = arena_copy(g->arena, array, sizeof *array);
    variable->kind = EXPR_VARIABLE;
    variable->symbol = symbol;
    int64_t *extents = ARENA_ARRAY(g->arena, int64_t, array->rank);
    for (int d = 0; d < array->rank; d++)
        extents[d] = UNKNOWN_EXTENT;
    variable->extents = extents;
    return variable;
}

IrValue *gen_is_present(Generator *g, const Symbol *dummy)
{
    Binding binding = binding_of(g, dummy);
    if (binding.scalar)
        return is_not_null(g, binding.scalar);
    return is_not_null(g, binding.ref ? binding.ref : binding.address);
}

/* ---- Local variables */

IrValue *storage_of_variable(Generator *g, const Symbol *symbol, Binding binding)
{
    Value scalar = {.address = binding.address, .dynamic_type = binding.dynamic_type};
    return binding.ref ? binding.ref : storage_of_value(g, scalar, symbol->type);
}

void initialize_variable(Generator *g, const Symbol *symbol, Binding binding)
{
    if (has_descriptor(symbol))
        nullify_descriptor(g, binding.address, symbol);
    else if (symbol->type.category == TYPE_PROCEDURE)
        ir_store(g->b, null_address(g), binding.address);
    else
        initialize_storage(g, storage_of_variable(g, symbol, binding), symbol->type);
}

static IrValue *equivalence_address(Generator *g, const Symbol *symbol)
{
    const SharedStorage *storage = symbol->storage;
    IrValue *address = pointer_map_get(&g->procedure->shared_storage, storage);
    if (!address) {
        address = scalar_storage(g, ir_index(g->b, storage->size), shared_storage_flags(storage), symbol->name);
        pointer_map_put(g->arena, &g->procedure->shared_storage, storage, address);
    }
    return offset_by(g, address, symbol->offset);
}

static Binding allocate_local(Generator *g, const Symbol *symbol)
{
    IrValue *length = declared_length(g, symbol->type);
    if (symbol->storage)
        return binding_at(g, symbol, equivalence_address(g, symbol), length);
    IrValue *size =
        has_descriptor(symbol) ? ir_index(g->b, symbol_storage_size(symbol)) : element_size(g, symbol->type, length);
    if (symbol->rank == 0 || has_descriptor(symbol))
        return (Binding){.address = scalar_storage(g, size, symbol_flags(symbol), symbol->name), .length = length};
    IrShape shape = shape_of_bounds(g, symbol->bounds, symbol->rank, size);
    return (Binding){.ref = ir_buffer_alloc(g->b, &shape, symbol_flags(symbol) | filled_flag(symbol), symbol->name)};
}

static bool is_in_main(const Symbol *symbol)
{
    return symbol->scope->kind == SCOPE_PROCEDURE && symbol->scope->procedure->kind == PROCEDURE_MAIN;
}

/* Other compilers give the main program's variables static storage, and programs rely on its zeros. */
static void clear_if_in_main(Generator *g, const Symbol *symbol, Binding binding)
{
    if (!is_in_main(symbol) || has_descriptor(symbol) || symbol->type.category == TYPE_PROCEDURE)
        return;
    if (binding.address && !is_held_in_memory(symbol->type)) {
        ir_store(g->b, ir_number(g->module, stored_type(symbol->type), 0), binding.address);
        return;
    }
    IrValue *size = ir_index(g->b, symbol_storage_size(symbol));
    if (size->integer > 0)
        ir_fill(g->b, binding.ref ? ir_ref_base(g->b, binding.ref) : binding.address, 0, size)->flags |=
            IR_FLAG(INITIAL);
}

/* F2018 7.5.6.4: what is left when the program ends is not finalised. */
static void free_variable(Generator *g, void *variable)
{
    const Symbol *symbol = variable;
    IrValue *descriptor = binding_of(g, symbol).address;
    IrValue *ref = load_symbol_descriptor(g, symbol, descriptor, symbol_flags(symbol), symbol->name);
    (is_in_main(symbol) ? discard_allocation : free_allocation)(g, ref, symbol->type);
}

void create_variable(Generator *g, const Symbol *symbol)
{
    if (symbol->cray_pointer) {
        create_pointee(g, symbol);
        return;
    }
    if (!needs_storage(symbol))
        return;
    if (symbol_is_static(symbol)) {
        binding_of(g, symbol);
        return;
    }
    g->b->source = statement_source(g, symbol->range);
    int level = begin_cleanup_level(g);
    Binding binding = allocate_local(g, symbol);
    end_cleanup_level(g, level);
    declare_symbol(g, symbol, binding);
    clear_if_in_main(g, symbol, binding);
    preset_variable(g, symbol, binding);
    initialize_variable(g, symbol, binding);
    defer_end_of_variable(g, symbol);
}

void defer_end_of_variable(Generator *g, const Symbol *symbol)
{
    Binding binding = binding_of(g, symbol);
    if (symbol_has(symbol, ATTR_ALLOCATABLE))
        defer(g, free_variable, (void *)symbol);
    else if (!symbol_has(symbol, ATTR_POINTER))
        (is_in_main(symbol) ? defer_destroy : defer_finalize)(g, storage_of_variable(g, symbol, binding), symbol->type);
}
