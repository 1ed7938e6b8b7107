/* Records: deep copy, destruction and default initialisation. Each is written inline for a small type, so that passes
 * see through it, and is a function of its own for a type that is large or contains itself. */
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/function.h"
#include "frontend/irgen/expr/values.h"
#include "frontend/irgen/expr/variable.h"
#include "ir/analysis/alias.h"

typedef enum { RECORD_COPY, RECORD_DESTROY, RECORD_INITIALIZE, RECORD_ACTION_COUNT } RecordAction;

/* How many components an action may handle inline. */
static const int inline_limits[RECORD_ACTION_COUNT] = {4, 4, 12};
static const char *const action_names[RECORD_ACTION_COUNT] = {"copy", "destroy", "initialize"};

/* In all that follows, `source` is NULL but for a copy. */
static void apply(Generator *g, RecordAction action, IrValue *target, IrValue *source, Type type);

static bool type_needs(RecordAction action, Type type)
{
    if (action == RECORD_INITIALIZE)
        return type.category == TYPE_DERIVED && type.derived->has_default_value;
    return has_allocatables(type);
}

static bool component_needs(RecordAction action, const Symbol *component)
{
    if (symbol_has(component, ATTR_ALLOCATABLE) || (action == RECORD_INITIALIZE && component->value))
        return true;
    return !symbol_has(component, ATTR_POINTER) && type_needs(action, component->type);
}

/* What is left of a budget after the components that the action handles. A recursive type exhausts any budget. */
static int spend(RecordAction action, const DerivedType *record, int budget)
{
    for (int i = 0; i < record->components.count && budget >= 0; i++) {
        const Symbol *component = record->components.items[i];
        if (!component_needs(action, component))
            continue;
        budget--;
        bool is_leaf = action == RECORD_INITIALIZE && (component->value || has_descriptor(component));
        if (!is_leaf && type_needs(action, component->type))
            budget = spend(action, component->type.derived, budget);
    }
    return budget;
}

static void apply_to_elements(Generator *g, RecordAction action, IrValue *target, IrValue *source, Type type)
{
    int rank = target->type.rank;
    IrOp *loops[IR_MAX_RANK];
    IrValue *positions[IR_MAX_RANK];
    for (int d = rank - 1; d >= 0; d--) {
        loops[d] = ir_begin_do(g->b, ir_index(g->b, 0), ir_ref_extent(g->b, target, d), NULL, 0);
        loops[d]->flags |= IR_FLAG(COLD);
        positions[d] = ir_loop_index(loops[d], 0);
    }
    IrValue *element = ir_element(g->b, target, positions);
    apply(g, action, element, source ? ir_element(g->b, source, positions) : NULL, type);
    for (int d = 0; d < rank; d++)
        ir_end(g->b, loops[d], NULL, 0);
}

IrFlags owner_flags(IrValue *address)
{
    return may_be_target(address) ? IR_FLAG(TARGET) : 0;
}

static IrValue *load_allocatable(Generator *g, const Symbol *component, IrValue *address)
{
    return load_symbol_descriptor(g, component, address, owner_flags(address), component->name);
}

static void copy_allocatable(Generator *g, const Symbol *component, IrValue *target, IrValue *source)
{
    IrValue *original = load_allocatable(g, component, source);
    IrOp *allocated = ir_begin_if(g->b, is_not_null(g, original));
    IrShape shape = ir_ref_shape(g->b, original);
    IrValue *copy = ir_allocate(g->b, &shape, owner_flags(target), component->name);
    if (has_allocatables(component->type)) {
        apply(g, RECORD_COPY, copy, original, component->type);
    } else {
        IrValue *size = ir_mul(g->b, ir_element_count(g->b, &shape), shape.element_size);
        IrValue *destination = ir_ref_base(g->b, copy);
        ir_copy(g->b, destination, ir_ref_base(g->b, original), size);
    }
    store_descriptor(g, copy, target, component);
    ir_else(g->b, allocated, NULL, 0);
    nullify_descriptor(g, target, component);
    ir_end(g->b, allocated, NULL, 0);
}

static IrValue *component_storage(Generator *g, const Symbol *component, IrValue *address)
{
    return address && component->rank > 0 ? binding_at(g, component, address, NULL).ref : address;
}

static void apply_to_component(Generator *g, RecordAction action, const Symbol *component, IrValue *target,
                               IrValue *source)
{
    if (action == RECORD_INITIALIZE && component->value) {
        construct_component(g, target, component, component->value);
    } else if (!symbol_has(component, ATTR_ALLOCATABLE)) {
        IrValue *storage = component_storage(g, component, target);
        apply(g, action, storage, component_storage(g, component, source), component->type);
    } else if (action == RECORD_COPY) {
        copy_allocatable(g, component, target, source);
    } else if (action == RECORD_DESTROY) {
        free_allocation(g, load_allocatable(g, component, target), component->type);
    } else {
        nullify_descriptor(g, target, component);
    }
}

static void copy_plain_bytes(Generator *g, IrValue *target, IrValue *source, int64_t start, int64_t end)
{
    if (!source || start >= end)
        return;
    IrValue *destination = offset_by(g, target, start);
    ir_copy(g->b, destination, offset_by(g, source, start), ir_index(g->b, end - start));
}

static void apply_to_components(Generator *g, RecordAction action, IrValue *target, IrValue *source,
                                const DerivedType *record)
{
    int64_t done = 0;
    for (int i = 0; i < record->components.count; i++) {
        const Symbol *component = record->components.items[i];
        if (!component_needs(action, component))
            continue;
        copy_plain_bytes(g, target, source, done, component->offset);
        IrValue *field = offset_by(g, target, component->offset);
        apply_to_component(g, action, component, field, source ? offset_by(g, source, component->offset) : NULL);
        done = component->offset + symbol_storage_size(component);
    }
    copy_plain_bytes(g, target, source, done, record->size);
}

static IrFunction *helper_for(Generator *g, RecordAction action, const DerivedType *record)
{
    IrFunction **helpers = pointer_map_get(&g->file->helpers, record);
    if (!helpers) {
        helpers = ARENA_ARRAY(g->arena, IrFunction *, RECORD_ACTION_COUNT);
        pointer_map_put(g->arena, &g->file->helpers, record, helpers);
    }
    if (helpers[action])
        return helpers[action];

    const char *name = ir_fresh_name(g->module, arena_format(g->arena, "%s.%s", record->name, action_names[action]));
    IrFunction *helper = ir_function_new(g->module, name, IR_FLAG(INTERNAL) | IR_FLAG(PURE) | IR_FLAG(RECURSIVE));
    helpers[action] = helper;
    IrParameter parameter = {.type = ir_type(IR_PTR), .size = record->size};
    VECTOR_PUSH(g->arena, &helper->parameters, parameter);
    parameter.flags = IR_FLAG(READONLY);
    if (action == RECORD_COPY)
        VECTOR_PUSH(g->arena, &helper->parameters, parameter);

    Generator *inner = begin_function(g, helper, name);
    IrValue *const *arguments = helper->body->arguments.items;
    apply_to_components(inner, action, arguments[0], action == RECORD_COPY ? arguments[1] : NULL, record);
    ir_build(inner->b, OP_RETURN, NULL, 0);
    return helper;
}

static void apply(Generator *g, RecordAction action, IrValue *target, IrValue *source, Type type)
{
    if (target->type.kind == IR_REF)
        apply_to_elements(g, action, target, source, type);
    else if (spend(action, type.derived, inline_limits[action]) >= 0)
        apply_to_components(g, action, target, source, type.derived);
    else
        ir_call(g->b, helper_for(g, action, type.derived), (IrValue *[]){target, source}, source ? 2 : 1);
}

void copy_record(Generator *g, IrValue *target, IrValue *source, Type type)
{
    apply(g, RECORD_COPY, target, source, type);
}

void destroy_components(Generator *g, IrValue *address_or_ref, Type type)
{
    if (type_needs(RECORD_DESTROY, type))
        apply(g, RECORD_DESTROY, address_or_ref, NULL, type);
}

void initialize_storage(Generator *g, IrValue *address_or_ref, Type type)
{
    if (type_needs(RECORD_INITIALIZE, type))
        apply(g, RECORD_INITIALIZE, address_or_ref, NULL, type);
}
