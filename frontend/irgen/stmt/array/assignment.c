/* Assignment to arrays (F2018 10.2.1): intrinsic and defined, masked or not, and with reallocation. */
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/record.h"
#include "frontend/irgen/expr/values.h"
#include "frontend/irgen/stmt/array/statement.h"
#include "frontend/irgen/stmt/statements.h"

static const char *const RIGHT_HAND_SIDE = "the right-hand side";

static const Expr *defined_call(const Stmt *stmt)
{
    return stmt->kind == STMT_DEFINED_ASSIGN ? stmt->expr : NULL;
}

const Expr *assigned_variable(const Stmt *stmt)
{
    return defined_call(stmt) ? stmt->expr->call.arguments.items[0] : stmt->assign.target;
}

const Expr *assigned_value(const Stmt *stmt)
{
    return defined_call(stmt) ? stmt->expr->call.arguments.items[1] : stmt->assign.value;
}

/* ---- Plain stores, for effects that an update cannot describe */

/* Even a pure subroutine may write through a pointer component. */
static bool may_write_elsewhere(const Expr *call)
{
    for (int i = 0; i < call->call.arguments.count; i++) {
        Type type = call->call.arguments.items[i]->type;
        if (type.category == TYPE_DERIVED && type.derived->has_pointers)
            return true;
    }
    return is_impure_call(call);
}

bool needs_plain_stores(const Stmt *stmt)
{
    const Expr *target = assigned_variable(stmt);
    return has_lifecycle(target->type) || has_lifecycle(assigned_value(stmt)->type) || is_volatile(target) ||
           (defined_call(stmt) && may_write_elsewhere(stmt->expr));
}

/* Can each record be copied straight to its place? No procedure of the program may run, which could see the difference.
 */
static bool copies_distinct_records(Generator *g, const Stmt *stmt)
{
    const Expr *target = assigned_variable(stmt), *value = assigned_value(stmt);
    if (defined_call(stmt) || !has_lifecycle(target->type) || value->type.is_polymorphic ||
        may_finalize(g, target->type) || may_assign(g, target->type))
        return false;
    const Symbol *to = expr_owner(target), *from = expr_owner(value);
    return to && from && to != from && !(to->attributes & from->attributes & ATTR_TARGET) &&
           !expr_has_vector_subscript(value) && !find_substitute(g, target) && !find_substitute(g, value);
}

/* A buffer with the shape of `target`, that holds the value where the mask is true. No one destroys its components. */
static Array *evaluate_for(Generator *g, const Array *target, Array *value, Array *mask)
{
    IrShape shape = {.rank = target->rank, .element_size = element_size(g, value->type, value->length)};
    for (int d = 0; d < shape.rank; d++)
        shape.extents[d] = target->extents[d];
    IrValue *buffer = ir_buffer_alloc(g->b, &shape, IR_FLAG(TEMPORARY), RIGHT_HAND_SIDE);
    Array *copy = temporary_in(g, with_dynamic_type(g, buffer, value->type, value->dynamic_type), value->type);
    construct_elements(g, copy, value, mask);
    return copy;
}

static void store_plainly(Generator *g, Nest *nest, const Consumer *self, Value element, IrValue *const *positions)
{
    (void)nest;
    const Assignment *assignment = self->data;
    Value target = element_in_memory(g, assignment->target, positions);
    Type type = assignment->value->type;
    if (assignment->moves) {
        if (!assignment->is_finalized)
            end_old_value(g, target.address, type, may_assign(g, type));
        take_new_value(g, target.address, element.address, type, may_assign(g, type));
        return;
    }
    store_element(g, assignment, target, element);
    if (assignment->call && has_allocatables(type))
        destroy_components(g, storage_of_value(g, element, type), type);
}

static void store_in_order(Generator *g, const Assignment *assignment)
{
    consume_masked(g, &(Nest){.is_ordered = true}, assignment->target, assignment->value, assignment->mask,
                   &(Consumer){store_plainly, assignment});
}

static void assign_plainly(Generator *g, const Stmt *stmt, Assignment assignment)
{
    bool are_distinct = copies_distinct_records(g, stmt);
    if (assignment.mask) {
        conform(g, assignment.mask, assignment.target);
        assignment.mask = materialize(g, assignment.mask, "the mask");
    }
    if (!are_distinct && (assignment.value->rank > 0 || is_held_in_memory(assignment.value->type) || assignment.call))
        assignment.value = evaluate_for(g, assignment.target, assignment.value, assignment.mask);
    assignment.target = with_fixed_subscripts(g, assignment.target);
    Type type = assignment.target->type;
    assignment.moves = !assignment.call && has_lifecycle(type) && !are_distinct;
    IrValue *whole = assignment.moves && is_finalizable(type) && !assignment.mask ? ref_of(g, assignment.target) : NULL;
    if (whole)
        finalize_storage(g, whole, type);
    assignment.is_finalized = whole;
    /* If only the value was impure, what is left is an ordinary statement, which a pass may remove. */
    (needs_plain_stores(stmt) || assignment.call ? store_in_order : run_assignment)(g, &assignment);
}

/* ---- Reallocation */

static IrShape shape_after_assignment(Generator *g, const Expr *target, IrValue *old, const Array *value)
{
    IrShape shape = value->rank > 0 ? shape_of(g, value) : ir_ref_shape(g->b, old);
    bool keeps_length = is_string(target->type) && !has_deferred_length(expr_whole_symbol(target)->type);
    shape.element_size = element_size(g, target->type, keeps_length ? gen_length(g, target) : value->length);
    return shape;
}

static bool may_reallocate(const Stmt *stmt)
{
    const Symbol *whole = stmt->kind == STMT_ASSIGN ? expr_whole_symbol(stmt->assign.target) : NULL;
    if (!whole || !symbol_has(whole, ATTR_ALLOCATABLE))
        return false;
    return stmt->assign.value->rank > 0 || has_deferred_length(whole->type);
}

static bool keeps_allocation(const Generator *g, const Stmt *stmt)
{
    return g->options->keeps_allocations && !has_deferred_length(expr_whole_symbol(stmt->assign.target)->type);
}

static void finalize_if_allocated(Generator *g, IrValue *ref, Type type)
{
    IrOp *allocated = ir_begin_if(g->b, is_not_null(g, ref));
    finalize_storage(g, ref, type);
    ir_end(g->b, allocated, NULL, 0);
}

/* Components that are assigned one by one need a live record to be assigned in. */
static void renew_if_reallocated(Generator *g, IrValue *old, IrValue *fitted, Type type)
{
    IrValue *address = ir_ref_base(g->b, old);
    IrOp *is_new = ir_begin_if(g->b, ir_binary(g->b, OP_NE, address, ir_ref_base(g->b, fitted)));
    if (!is_finalizable(type))
        finalize_if_allocated(g, old, type);
    initialize_storage(g, fitted, type);
    ir_end(g->b, is_new, NULL, 0);
}

static void assign_allocatable(Generator *g, const Expr *target, const Expr *value_expr, bool are_distinct)
{
    Assignment assignment = {.value = measured(g, prepare_stream(g, value_expr))};
    IrValue *descriptor = gen_descriptor_address(g, target);
    IrValue *old = load_descriptor(g, target, descriptor);
    if (value_expr->rank == 0)
        check_defined(g, target, old);
    IrShape shape = shape_after_assignment(g, target, old, assignment.value);
    bool by_components = may_assign(g, target->type) || are_distinct;
    if (has_lifecycle(target->type) && !are_distinct) {
        assignment.value = evaluate_for(g, assignment.value, assignment.value, NULL);
        assignment.moves = assignment.is_finalized = true;
        if (!by_components || is_finalizable(target->type))
            finalize_if_allocated(g, old, target->type);
    } else if (assignment.value->is_impure) {
        assignment.value = materialize(g, assignment.value, RIGHT_HAND_SIDE);
    }
    IrValue *fitted = ir_fit(g->b, old, &shape, storage_flags(target), designator_name(g, target));
    assignment.target = array_in(g, fitted, target->type);
    for (int d = 0; d < shape.rank; d++)
        assignment.target->extents[d] = shape.extents[d];
    if (by_components)
        renew_if_reallocated(g, old, fitted, target->type);
    (by_components ? store_in_order : run_assignment)(g, &assignment);
    ir_build(g->b, OP_RELEASE, IR_VALUES(old, fitted));
    ir_descriptor_store(g->b, fitted, descriptor, DESCRIPTOR_FULL);
}

/* ---- Statements */

Assignment prepare_assignment(Generator *g, const Stmt *stmt, Array *target, Array *mask)
{
    Array *value = mask ? prepare_masked(g, assigned_value(stmt)) : prepare_stream(g, assigned_value(stmt));
    if (g->options->check_bounds)
        value = measured(g, value);
    conform(g, target, mask);
    conform(g, target, value);
    check_distinct_subscripts(g, target);
    return (Assignment){.target = target, .value = value, .mask = mask, .call = defined_call(stmt)};
}

void gen_masked_assignment(Generator *g, const Stmt *stmt, Array *mask)
{
    if (!mask && may_reallocate(stmt) && !keeps_allocation(g, stmt)) {
        assign_allocatable(g, stmt->assign.target, stmt->assign.value, copies_distinct_records(g, stmt));
        return;
    }
    Assignment assignment = prepare_assignment(g, stmt, prepare_designator(g, assigned_variable(stmt)), mask);
    if (needs_plain_stores(stmt) || assignment.value->is_impure)
        assign_plainly(g, stmt, assignment);
    else
        run_assignment(g, &assignment);
}

void gen_array_assignment(Generator *g, const Stmt *stmt)
{
    gen_masked_assignment(g, stmt, NULL);
}
