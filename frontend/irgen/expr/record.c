/* What is done to records, component by component. Each action is written inline for a small type, so that passes see
 * through it, and is a function of its own for a type that is large or contains itself. */
#include "frontend/irgen/expr/record.h"
#include "frontend/irgen/expr/array/storage.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/function.h"
#include "frontend/irgen/expr/values.h"
#include "frontend/irgen/expr/variable.h"
#include "ir/analysis/alias.h"

static const struct {
    const char *verb;
    int inline_limit; /* how many components it may handle inline */
    bool copies, is_pure;
} ACTIONS[RECORD_ACTION_COUNT] = {
    [RECORD_INITIALIZE] = {"initialize", 12, .is_pure = true},
    [RECORD_COPY] = {"copy", 4, .copies = true, .is_pure = true},
    [RECORD_DESTROY] = {"destroy", 4, .is_pure = true},
    [RECORD_CLONE] = {"clone", 4, .copies = true},
    [RECORD_ASSIGN] = {"assign", 4, .copies = true},
    [RECORD_RELEASE] = {"release", 4, .copies = false},
};

/* ---- What a type needs */

static bool is_assignment(RecordAction action)
{
    return action == RECORD_CLONE || action == RECORD_ASSIGN;
}

bool type_needs(RecordAction action, Type type)
{
    if (type.category != TYPE_DERIVED)
        return false;
    if (action == RECORD_INITIALIZE)
        return type.is_polymorphic || type.derived->has_default_value;
    return has_allocatables(type) || (is_assignment(action) && type.derived->assigns_components) ||
           (action == RECORD_RELEASE && is_finalizable(type));
}

static const SpecificBinding *defined_assignment(RecordAction action, const Symbol *component)
{
    const DerivedType *record = component->type.derived;
    const SpecificBinding *binding =
        is_assignment(action) && record ? component_assignment(record, component->rank) : NULL;
    /* The part of an abstract parent has no procedure for a deferred binding. */
    return binding && binding->is_deferred && !component->type.is_polymorphic ? NULL : binding;
}

static bool component_needs(RecordAction action, const Symbol *component)
{
    if (symbol_has(component, ATTR_ALLOCATABLE) || (action == RECORD_INITIALIZE && component->value))
        return true;
    return !symbol_has(component, ATTR_POINTER) &&
           (type_needs(action, component->type) || defined_assignment(action, component));
}

/* What is left of a budget after the components that the action handles. A recursive type exhausts any budget. */
static int spend(RecordAction action, const DerivedType *record, int budget)
{
    for (int i = 0; i < record->components.count && budget >= 0; i++) {
        const Symbol *component = record->components.items[i];
        if (!component_needs(action, component))
            continue;
        budget--;
        bool is_leaf = component->type.is_polymorphic ||
                       (action == RECORD_INITIALIZE && (component->value || has_descriptor(component)));
        if (!is_leaf && type_needs(action, component->type))
            budget = spend(action, component->type.derived, budget);
    }
    return budget;
}

/* Which of the program's procedures an object of some type, and all that it owns, may bring into play. */
typedef struct {
    bool finalizes, assigns;
} Callbacks;

static void gather_callbacks(Arena *scratch, PointerMap *visited, const DerivedType *record, Callbacks *callbacks)
{
    pointer_map_put(scratch, visited, record, callbacks);
    callbacks->finalizes |= record->is_finalizable;
    for (int i = 0; i < record->components.count; i++) {
        const Symbol *component = record->components.items[i];
        if (!component->type.derived || symbol_has(component, ATTR_POINTER))
            continue;
        callbacks->finalizes |= component->type.is_polymorphic;
        callbacks->assigns |= component->type.is_polymorphic || defined_assignment(RECORD_ASSIGN, component);
        if (!pointer_map_get(visited, component->type.derived))
            gather_callbacks(scratch, visited, component->type.derived, callbacks);
    }
}

static Callbacks callbacks_of(Generator *g, Type type)
{
    if (type.is_polymorphic || !has_lifecycle(type))
        return (Callbacks){type.is_polymorphic, type.is_polymorphic};
    Callbacks *callbacks = pointer_map_get(&g->file->callbacks, type.derived);
    if (!callbacks) {
        Arena scratch = {0};
        callbacks = ARENA_NEW(g->arena, Callbacks);
        gather_callbacks(&scratch, &(PointerMap){0}, type.derived, callbacks);
        arena_release(&scratch);
        pointer_map_put(g->arena, &g->file->callbacks, type.derived, callbacks);
    }
    return *callbacks;
}

bool may_finalize(Generator *g, Type type)
{
    return callbacks_of(g, type).finalizes;
}

bool may_assign(Generator *g, Type type)
{
    return callbacks_of(g, type).assigns;
}

/* ---- Elements */

ElementLoops begin_element_loops(Generator *g, IrValue *storage)
{
    ElementLoops loops = {.rank = storage->type.kind == IR_REF ? storage->type.rank : 0};
    for (int d = loops.rank - 1; d >= 0; d--) {
        loops.loops[d] = ir_begin_do(g->b, ir_index(g->b, 0), ir_ref_extent(g->b, storage, d), NULL, 0);
        loops.loops[d]->flags |= IR_FLAG(COLD);
        loops.positions[d] = ir_loop_index(loops.loops[d], 0);
    }
    return loops;
}

IrValue *current_element(Generator *g, const ElementLoops *loops, IrValue *storage)
{
    return storage && storage->type.kind == IR_REF ? ir_element(g->b, storage, loops->positions) : storage;
}

void end_element_loops(Generator *g, const ElementLoops *loops)
{
    for (int d = 0; d < loops->rank; d++)
        ir_end(g->b, loops->loops[d], NULL, 0);
}

/* ---- Components */

IrFlags owner_flags(IrValue *address)
{
    return may_be_target(address) ? IR_FLAG(TARGET) : 0;
}

static IrValue *load_allocatable(Generator *g, const Symbol *component, IrValue *address)
{
    return load_symbol_descriptor(g, component, address, owner_flags(address), component->name);
}

/* F2018 10.2.1.3: a new allocation with the same type and bounds is assigned to. */
static void copy_allocatable(Generator *g, RecordAction action, const Symbol *component, IrValue *target,
                             IrValue *source)
{
    Type type = component->type;
    IrValue *original = load_allocatable(g, component, source);
    IrOp *allocated = ir_begin_if(g->b, is_not_null(g, original));
    IrShape shape = allocation_shape(g, original, type);
    IrValue *copy = with_type_of(g, ir_allocate(g->b, &shape, owner_flags(target), component->name), original);
    const SpecificBinding *assignment = defined_assignment(action, component);
    if (assignment) {
        initialize_storage(g, copy, type);
        call_assignment(g, assignment, copy, original, type);
    } else if (type_needs(action, type)) {
        apply_action(g, action, copy, original, type);
    } else if (type_is_numeric(type) && component->rank > 0 && g->procedure->procedure && g->options->shares_bodies) {
        /* As a statement, which the passes can join to those that define and use it. */
        construct_elements(g, array_in(g, copy, type), array_in(g, original, type), NULL);
    } else {
        IrValue *size = ir_mul(g->b, ir_element_count(g->b, &shape), shape.element_size);
        IrValue *destination = ir_ref_base(g->b, copy);
        ir_copy(g->b, destination, ir_ref_base(g->b, original), size);
    }
    store_object(g, copy, type, target, component);
    ir_else(g->b, allocated, NULL, 0);
    nullify_descriptor(g, target, component);
    ir_end(g->b, allocated, NULL, 0);
}

static void apply_to_allocatable(Generator *g, RecordAction action, const Symbol *component, IrValue *target,
                                 IrValue *source)
{
    if (action == RECORD_DESTROY)
        discard_allocation(g, load_allocatable(g, component, target), component->type);
    if (action == RECORD_ASSIGN || action == RECORD_RELEASE)
        free_allocation(g, load_allocatable(g, component, target), component->type);
    if (source)
        copy_allocatable(g, action == RECORD_ASSIGN ? RECORD_CLONE : action, component, target, source);
    else if (action != RECORD_DESTROY)
        nullify_descriptor(g, target, component);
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
        return;
    }
    if (symbol_has(component, ATTR_ALLOCATABLE)) {
        apply_to_allocatable(g, action, component, target, source);
        return;
    }
    IrValue *storage = component_storage(g, component, target);
    const SpecificBinding *assignment = defined_assignment(action, component);
    if (assignment)
        call_assignment(g, assignment, storage, component_storage(g, component, source), component->type);
    else if (action == RECORD_RELEASE)
        finalize_and_reset(g, storage, component->type);
    else
        apply_action(g, action, storage, component_storage(g, component, source), component->type);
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
    /* A defined assignment may look at its variable. */
    if (action == RECORD_CLONE && record->assigns_components) {
        initialize_storage(g, target, (Type){.category = TYPE_DERIVED, .derived = (DerivedType *)record});
        action = RECORD_ASSIGN;
    }
    int64_t done = 0;
    for (int i = action == RECORD_RELEASE && record->parent; i < record->components.count; i++) {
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

/* ---- Records */

IrFunction *record_helper(Generator *g, RecordAction action, const DerivedType *record)
{
    IrFunction **helpers = pointer_map_get(&g->file->helpers, record);
    if (!helpers) {
        helpers = ARENA_ARRAY(g->arena, IrFunction *, RECORD_ACTION_COUNT);
        pointer_map_put(g->arena, &g->file->helpers, record, helpers);
    }
    if (helpers[action])
        return helpers[action];
    bool copies = ACTIONS[action].copies;
    IrFunction *helper = declare_record_function(g, record, ACTIONS[action].verb, copies, ACTIONS[action].is_pure);
    helpers[action] = helper;
    Generator *inner = begin_function(g, helper, helper->name);
    IrValue *const *arguments = helper->body->arguments.items;
    apply_to_components(inner, action, arguments[0], copies ? arguments[1] : NULL, record);
    ir_build(inner->b, OP_RETURN, NULL, 0);
    return helper;
}

void apply_action(Generator *g, RecordAction action, IrValue *storage, IrValue *source, Type type)
{
    if (action == RECORD_CLONE && !may_assign(g, type))
        action = RECORD_COPY;
    if (type.is_polymorphic) {
        apply_by_dynamic_type(g, action, storage, source, type);
        return;
    }
    ElementLoops loops = begin_element_loops(g, storage);
    IrValue *target = current_element(g, &loops, storage);
    source = current_element(g, &loops, source);
    if (spend(action, type.derived, ACTIONS[action].inline_limit) >= 0)
        apply_to_components(g, action, target, source, type.derived);
    else
        ir_call(g->b, record_helper(g, action, type.derived), (IrValue *[]){target, source}, source ? 2 : 1);
    end_element_loops(g, &loops);
}

void destroy_components(Generator *g, IrValue *address_or_ref, Type type)
{
    if (type_needs(RECORD_DESTROY, type))
        apply_action(g, RECORD_DESTROY, address_or_ref, NULL, type);
}

void initialize_storage(Generator *g, IrValue *address_or_ref, Type type)
{
    if (type_needs(RECORD_INITIALIZE, type))
        apply_action(g, RECORD_INITIALIZE, address_or_ref, NULL, type);
}
