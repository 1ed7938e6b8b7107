/* Intrinsic assignment to a polymorphic allocatable (F2018 10.2.1.3). The value may be made of what the variable owns,
 * so it is completed in a new allocation before anything happens to the variable. */
#include "frontend/irgen/expr/array/storage.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/record.h"
#include "frontend/irgen/stmt/statements.h"

static void clone_value(Generator *g, Value target, Value value, Type type)
{
    if (!may_assign(g, type)) {
        construct_value(g, target, value, type);
        return;
    }
    if (type.is_polymorphic)
        value.dynamic_type = target.dynamic_type;
    IrValue *storage = storage_of_value(g, target, type);
    apply_action(g, RECORD_CLONE, storage, storage_of_value(g, value, type), type);
}

/* A temporary gives up its components if no procedure can tell, and is left with none to free. */
static void move_or_clone(Generator *g, Value target, Value temporary, Type type)
{
    IrOp *moves = ir_begin_if(g->b, is_movable(g, temporary.dynamic_type, type));
    ir_copy(g->b, target.address, temporary.address, element_size(g, type, temporary.dynamic_type))->flags |=
        IR_FLAG(MOVES);
    initialize_storage(g, storage_of_value(g, temporary, type), type);
    ir_else(g->b, moves, NULL, 0);
    clone_value(g, target, temporary, type);
    ir_end(g->b, moves, NULL, 0);
}

static IrValue *allocate_for(Generator *g, const Expr *target, IrShape shape, const Array *value)
{
    shape.element_size = element_size(g, value->type, value->length);
    IrValue *ref = ir_allocate(g->b, &shape, storage_flags(target), designator_name(g, target));
    return with_dynamic_type(g, ref, value->type, value->dynamic_type);
}

static IrValue *new_scalar(Generator *g, const Expr *target, const Array *value)
{
    IrValue *ref = allocate_for(g, target, (IrShape){0}, value);
    Value place = value_of_ref(g, ref, value->type), scalar = element_at(g, value, NULL);
    if (value->type.is_polymorphic && scalar.owner)
        move_or_clone(g, place, scalar, value->type);
    else
        clone_value(g, place, scalar, value->type);
    return ref;
}

static void clone_element(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    (void)nest;
    const Array *target = self->data;
    clone_value(g, element_in_memory(g, target, positions), element, target->type);
}

static IrValue *new_array(Generator *g, const Expr *target, IrValue *old, Array *value)
{
    if (value->rank == 0)
        check_defined(g, target, old);
    IrValue *ref = allocate_for(g, target, value->rank > 0 ? shape_of(g, value) : ir_ref_shape(g->b, old), value);
    Array *elements = array_in(g, ref, value->type);
    if (may_assign(g, value->type))
        consume_masked(g, &(Nest){.is_ordered = true}, elements, value, NULL, &(Consumer){clone_element, elements});
    else
        construct_elements(g, elements, value, NULL);
    return ref;
}

static IrValue *has_same_type_and_shape(Generator *g, IrValue *old, Type declared, IrValue *fresh, Type type)
{
    IrBuilder *b = g->b;
    IrValue *same = ir_binary(b, OP_EQ, dynamic_type_of_ref(g, old, declared), dynamic_type_of_ref(g, fresh, type));
    for (int d = 0; d < old->type.rank; d++) {
        IrValue *extent = ir_ref_extent(b, old, d);
        same = ir_binary(b, OP_AND, same, ir_binary(b, OP_EQ, extent, ir_ref_extent(b, fresh, d)));
    }
    return same;
}

/* The variable keeps its bounds, and the pointers to it stay associated. */
static void move_into_old(Generator *g, IrValue *old, IrValue *fresh, Type type)
{
    IrShape shape = ir_ref_shape(g->b, fresh);
    IrValue *address = ir_ref_base(g->b, old);
    finalize_storage(g, with_type_of(g, ir_array_ref(g->b, address, &shape, NULL), old), type);
    IrValue *size = ir_mul(g->b, ir_element_count(g->b, &shape), shape.element_size);
    ir_copy(g->b, address, ir_ref_base(g->b, fresh), size)->flags |= IR_FLAG(MOVES);
    ir_build(g->b, OP_DEALLOCATE, IR_VALUES(fresh));
}

static void replace_value(Generator *g, const Expr *target, IrValue *descriptor, IrValue *old, Array *value)
{
    IrValue *fresh = target->rank > 0 ? new_array(g, target, old, value) : new_scalar(g, target, value);
    IrOp *stays = ir_begin_if(g->b, has_same_type_and_shape(g, old, target->type, fresh, value->type));
    move_into_old(g, old, fresh, value->type);
    ir_else(g->b, stays, NULL, 0);
    free_allocation(g, old, target->type);
    store_object(g, fresh, value->type, descriptor, expr_whole_symbol(target));
    ir_end(g->b, stays, NULL, 0);
}

static bool is_allocatable_result(const Expr *value)
{
    return value->kind == EXPR_CALL && value->type.is_polymorphic &&
           symbol_has(value->call.callee->type.interface->result, ATTR_ALLOCATABLE);
}

/* The standard forbids an unallocated result, but functions that make an object do return one when they fail. It leaves
 * the variable unallocated. */
void gen_polymorphic_assignment(Generator *g, const Expr *target, const Expr *value_expr)
{
    Array *value = measured(g, prepare_stream(g, value_expr));
    IrValue *descriptor = gen_descriptor_address(g, target), *old = load_descriptor(g, target, descriptor);
    if (target->rank > 0 || !is_allocatable_result(value_expr)) {
        replace_value(g, target, descriptor, old, value);
        return;
    }
    IrOp *was_made = ir_begin_if(g->b, is_not_null(g, element_at(g, value, NULL).address));
    replace_value(g, target, descriptor, old, value);
    ir_else(g->b, was_made, NULL, 0);
    free_allocation(g, old, target->type);
    nullify_descriptor(g, descriptor, expr_whole_symbol(target));
    ir_end(g->b, was_made, NULL, 0);
}
