/* Intrinsic assignment to scalars, and structure constructors, which assign to each component. */
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/record.h"
#include "frontend/irgen/expr/values.h"
#include "frontend/irgen/expr/variable.h"

static void move_record(Generator *g, Value target, IrValue *source, Type type)
{
    ir_copy(g->b, target.address, source, element_size(g, type, target.dynamic_type))->flags |= IR_FLAG(MOVES);
}

static bool take_over(Generator *g, Value value)
{
    return value.owner && cancel_cleanup(g, value.owner);
}

void construct_value(Generator *g, Value target, Value value, Type type)
{
    if (is_string(type)) {
        assign_string(g, target, value);
    } else if (type.category != TYPE_DERIVED) {
        IrOp *store = ir_store(g->b, to_stored(g, value_scalar(g, value, type), type), target.address);
        store->flags |= access_flags(target);
    } else if ((target.is_volatile || value.is_volatile) && !has_allocatables(type)) {
        ir_copy(g->b, target.address, value.address, element_size(g, type, NULL))->flags |= IR_FLAG(VOLATILE);
    } else if (take_over(g, value)) {
        move_record(g, target, value.address, type);
    } else {
        IrValue *storage = storage_of_value(g, target, type);
        value.dynamic_type = target.dynamic_type;
        apply_action(g, RECORD_COPY, storage, storage_of_value(g, value, type), type);
    }
}

/* A record whose allocatable components have no other owner. */
static IrValue *movable_record(Generator *g, Value value, Type type, IrFlags flags)
{
    bool clones = !type.derived->assigns_components && may_assign(g, type);
    if (!clones && take_over(g, value))
        return value.address;
    IrValue *copy = scalar_storage(g, element_size(g, type, NULL), IR_FLAG(TEMPORARY) | flags, "the assigned record");
    apply_action(g, clones ? RECORD_CLONE : RECORD_COPY, copy, value.address, type);
    return copy;
}

void end_old_value(Generator *g, IrValue *address_or_ref, Type type, bool by_components)
{
    if (!by_components || is_finalizable(type))
        finalize_storage(g, address_or_ref, type);
}

void take_new_value(Generator *g, IrValue *target, IrValue *source, Type type, bool by_components)
{
    if (!by_components) {
        move_record(g, (Value){.address = target}, source, type);
        return;
    }
    apply_action(g, RECORD_ASSIGN, target, source, type);
    destroy_components(g, source, type);
}

void assign_value(Generator *g, Value target, Value value, Type type)
{
    if (!has_lifecycle(type)) {
        construct_value(g, target, value, type);
        return;
    }
    /* The value may be among the things that the target owns, so it is copied before those go. */
    IrValue *source = movable_record(g, value, type, owner_flags(target.address));
    end_old_value(g, target.address, type, type.derived->assigns_components);
    take_new_value(g, target.address, source, type, type.derived->assigns_components);
}

/* ---- Allocatable scalars (F2018 10.2.1.3) */

static void assign_deferred_length(Generator *g, const Expr *target, Value value)
{
    IrValue *descriptor = gen_descriptor_address(g, target);
    IrValue *old = load_descriptor(g, target, descriptor);
    IrShape shape = {.element_size = value.length};
    IrValue *fitted = ir_fit(g->b, old, &shape, storage_flags(target), designator_name(g, target));
    ir_copy(g->b, ir_ref_base(g->b, fitted), value.address, value.length);
    store_descriptor(g, fitted, descriptor, expr_whole_symbol(target));
    ir_build(g->b, OP_RELEASE, IR_VALUES(old, fitted));
}

/* A finalisable one is finalised if it was allocated already. */
static Value allocated_target(Generator *g, const Expr *target, IrValue *descriptor)
{
    IrOp *unallocated = ir_begin_if(g->b, ir_is_null(g->b, load_descriptor(g, target, descriptor)));
    IrShape shape = {.element_size =
                         element_size(g, target->type, is_string(target->type) ? gen_length(g, target) : NULL)};
    IrValue *ref = ir_allocate(g->b, &shape, storage_flags(target), designator_name(g, target));
    if (has_lifecycle(target->type))
        initialize_storage(g, ref, target->type);
    store_descriptor(g, ref, descriptor, expr_whole_symbol(target));
    if (is_finalizable(target->type)) {
        ir_else(g->b, unallocated, NULL, 0);
        finalize_storage(g, load_descriptor(g, target, descriptor), target->type);
    }
    ir_end(g->b, unallocated, NULL, 0);
    return value_of_ref(g, load_descriptor(g, target, descriptor), target->type);
}

static void assign_allocatable(Generator *g, const Expr *target, Value value)
{
    Type type = target->type;
    IrValue *descriptor = gen_descriptor_address(g, target);
    if (!has_lifecycle(type)) {
        construct_value(g, allocated_target(g, target, descriptor), value, type);
        return;
    }
    /* The value may own the target, as in `x%next = x`, so it is copied before that is allocated. */
    IrValue *source = movable_record(g, value, type, storage_flags(target) | owner_flags(descriptor));
    IrValue *address = allocated_target(g, target, descriptor).address;
    if (!is_finalizable(type))
        end_old_value(g, address, type, type.derived->assigns_components);
    take_new_value(g, address, source, type, type.derived->assigns_components);
}

void gen_scalar_assignment(Generator *g, const Expr *target, const Expr *value)
{
    Type type = target->type;
    Value result = is_held_in_memory(type) ? gen_value(g, value) : gen_next_value(g, target, value);
    const Symbol *whole = find_substitute(g, target) ? NULL : expr_whole_symbol(target);
    if (!whole || !symbol_has(whole, ATTR_ALLOCATABLE))
        assign_value(g, gen_value(g, target), result, type);
    else if (has_deferred_length(whole->type))
        assign_deferred_length(g, target, result);
    else
        assign_allocatable(g, target, result);
}

/* ---- Structure constructors (F2018 7.5.10) */

static IrValue *construct_allocatable(Generator *g, const Symbol *component, const Expr *value, Type type)
{
    IrValue *length = declared_length(g, component->type);
    if (component->rank > 0)
        return construct_allocation(g, value, length, 0, component->name);
    Value scalar = gen_value(g, value);
    IrShape shape = {.element_size = element_size(g, type, length ? length : scalar.length)};
    IrValue *ref = with_dynamic_type(g, ir_allocate(g->b, &shape, 0, component->name), type, scalar.dynamic_type);
    construct_value(g, value_of_ref(g, ref, type), scalar, type);
    return ref;
}

/* An allocatable that is not allocated leaves the component so too. */
static void construct_allocatable_component(Generator *g, IrValue *descriptor, const Symbol *component,
                                            const Expr *value)
{
    const Expr *source = value->kind == EXPR_CONVERT ? value->operand : value;
    const Symbol *whole = expr_whole_symbol(source);
    IrOp *allocated = NULL;
    if (whole && symbol_has(whole, ATTR_ALLOCATABLE) && !find_substitute(g, value) && !find_substitute(g, source))
        allocated = ir_begin_if(g->b, is_not_null(g, load_whole(g, source)));
    int level = begin_cleanup_level(g);
    Type type = component->type.is_polymorphic ? value->type : component->type;
    store_object(g, construct_allocatable(g, component, value, type), type, descriptor, component);
    end_cleanup_level(g, level);
    if (allocated) {
        ir_else(g->b, allocated, NULL, 0);
        nullify_descriptor(g, descriptor, component);
        ir_end(g->b, allocated, NULL, 0);
    }
}

void construct_component(Generator *g, IrValue *address, const Symbol *component, const Expr *value)
{
    Type type = component->type;
    int64_t size = symbol_storage_size(component);
    if (symbol_has(component, ATTR_POINTER) || value->kind == EXPR_NULL) {
        gen_pointer_assignment(g, address, component, value, NULL);
    } else if (symbol_has(component, ATTR_ALLOCATABLE)) {
        construct_allocatable_component(g, address, component, value);
    } else if (component->rank == 0) {
        construct_value(g, (Value){.address = address, .length = declared_length(g, type)}, gen_value(g, value), type);
    } else if (value->kind == EXPR_CONSTANT && value->rank > 0 && type_size(value->type) == type_size(type)) {
        ir_copy(g->b, address, constant_address(g, value), ir_index(g->b, size));
    } else {
        construct_array(g, binding_at(g, component, address, NULL).ref, value);
    }
}

Value gen_structure(Generator *g, const Expr *expr)
{
    const DerivedType *record = expr->type.derived;
    IrValue *address = scalar_storage(g, ir_index(g->b, record->size), IR_FLAG(TEMPORARY), "a structure constructor");
    for (int i = 0; i < record->components.count; i++) {
        const Symbol *component = record->components.items[i];
        IrValue *field = offset_by(g, address, component->offset);
        if (expr->values.items[i])
            construct_component(g, field, component, expr->values.items[i]);
        else
            initialize_variable(g, component, binding_at(g, component, field, NULL));
    }
    return (Value){.address = address, .owner = defer_destroy(g, address, expr->type)};
}
