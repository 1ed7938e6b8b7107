/* Calls: finding the callee, and making room for a function's result. */
#include "frontend/irgen/expr/call.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/function.h"
#include "frontend/irgen/expr/intrinsic/intrinsic.h"
#include "frontend/irgen/expr/opaque.h"
#include "frontend/irgen/expr/results.h"
#include "frontend/irgen/expr/static_data.h"
#include "frontend/irgen/expr/variable.h"
#include "frontend/tree/bindings.h"
#include "frontend/tree/intrinsic.h"

typedef struct {
    Generator *g;
    const Expr *expr;
    Signature *signature;
    IrValue **arguments;
} Call;

/* An internal procedure may lend its interface to a pointer. What is called then takes no host variables. */
static const Procedure *without_host(Generator *g, const Procedure *internal)
{
    Procedure *interface = arena_copy(g->arena, internal, sizeof *internal);
    interface->kind = PROCEDURE_INTERFACE;
    return interface;
}

static Call begin_call(Generator *g, const Expr *expr)
{
    const Procedure *named = called_procedure(expr), *interface = expr->call.callee->type.interface;
    Call call = {.g = g, .expr = expr};
    if (named && named->kind == PROCEDURE_INTERNAL)
        call.signature = signature_for_actuals(g, named, &expr->call.arguments);
    else if (interface->kind == PROCEDURE_INTERNAL)
        call.signature = signature_for_actuals(g, without_host(g, interface), &expr->call.arguments);
    else if (interface->has_explicit_interface)
        call.signature = signature_for_actuals(g, interface, &expr->call.arguments);
    else
        call.signature = implied_signature(g, interface, &expr->call.arguments);
    call.arguments = ARENA_ARRAY(g->arena, IrValue *, call.signature->parameters.count);
    return call;
}

static const Expr *actual_of(const Call *call, int index)
{
    return index < call->expr->call.arguments.count ? call->expr->call.arguments.items[index] : NULL;
}

static void check_argument_size(Call *call, int index, IrValue *available);

static void pass_arguments(Call *call)
{
    const Signature *signature = call->signature;
    int count = signature->procedure->dummies.count;
    IrValue **sizes = ARENA_ARRAY(call->g->arena, IrValue *, count);
    for (int i = 0; i < count; i++)
        sizes[i] = pass_argument(call->g, signature, &signature->dummies[i], actual_of(call, i), call->arguments);
    pass_host_variables(call->g, signature, call->arguments);
    for (int i = 0; i < count; i++)
        if (sizes[i])
            check_argument_size(call, i, sizes[i]);
}

static IrValue *dispatch(const Call *call, const Expr *callee)
{
    const SpecificBinding *binding = callee->binding.specific;
    int passed = passed_position(binding->object, callee->type.interface);
    IrValue *dynamic_type = passed == NOT_PASSED ? gen_dynamic_type(call->g, callee->binding.object)
                                                 : call->arguments[call->signature->dummies[passed].length_parameter];
    return bound_procedure(call->g, dynamic_type, binding->slot);
}

/* A procedure pointer component is read from the object that is passed, whose subscripts are evaluated only once. */
static IrValue *pointed_procedure(const Call *call, const Expr *callee)
{
    Generator *g = call->g;
    int64_t offset = 0;
    for (const Expr *part = callee; part->kind == EXPR_COMPONENT; part = part->component.base) {
        offset += part->component.symbol->offset;
        for (int i = 0; i < call->signature->procedure->dummies.count; i++) {
            const Slot *slot = &call->signature->dummies[i];
            if (actual_of(call, i) == part->component.base && !symbol_has(slot->symbol, ATTR_VALUE))
                return ir_load(g->b, ir_offset(g->b, call->arguments[slot->parameter], ir_index(g->b, offset)),
                               ir_type(IR_PTR), IR_FLAG(PUNNED));
        }
    }
    return gen_value(g, callee).scalar;
}

static IrValue *callee_address(const Call *call)
{
    Generator *g = call->g;
    const Expr *callee = call->expr->call.callee;
    const Procedure *named = called_procedure(call->expr);
    if (named && !named->has_explicit_interface && !ir_find_symbol(g->module, named->link_name))
        return function_with_signature(g, call->signature, named->link_name, 0)->address;
    if (named)
        return procedure_address(g, named);
    IrValue *address = callee->kind == EXPR_BINDING ? dispatch(call, callee) : pointed_procedure(call, callee);
    if (g->options->check_all)
        gen_failure_if(g, ir_is_null(g->b, address), "the procedure that is called is absent or not associated", NULL,
                       0);
    return address;
}

static IrOp *emit_call(const Call *call)
{
    Generator *g = call->g;
    Signature *signature = call->signature;
    IrValue *address = callee_address(call);
    if (address->kind == VALUE_FUNCTION && function_has_signature(address->function, signature))
        return ir_call(g->b, address->function, call->arguments, signature->parameters.count);
    if (!signature->prototype) {
        const char *stem = arena_format(g->arena, "%s.prototype", signature->procedure->name);
        signature->prototype = function_with_signature(g, signature, ir_fresh_name(g->module, stem), 0);
    }
    IrOp *op = ir_call_indirect(g->b, signature->prototype, address, call->arguments, signature->parameters.count);
    const Expr *callee = call->expr->call.callee;
    if (callee->kind == EXPR_BINDING && g->options->shares_bodies)
        op->text = likely_types(g, callee->binding.declared);
    return op;
}

void gen_procedure_call(Generator *g, const Expr *expr)
{
    Call call = begin_call(g, expr);
    int level = begin_cleanup_level(g);
    const MpiProcedure *mpi = mpi_procedure_keeping_addresses(expr);
    if (mpi)
        pass_mpi_arguments(g, mpi, call.signature, &expr->call.arguments, call.arguments);
    else
        pass_arguments(&call);
    emit_call(&call);
    end_cleanup_level(g, level);
}

/* ---- The callee's specifications, which the caller evaluates with the dummies standing for its arguments */

static bool bind_mentioned(const Expr *expr, void *data);

static void bind_specification(Call *call, const Symbol *symbol)
{
    if (is_string(symbol->type) && symbol->type.length_kind == LENGTH_COMPUTED)
        expr_walk(symbol->type.length_expr, bind_mentioned, call);
    for (int d = 0; symbol->bounds && d < symbol->rank; d++) {
        expr_walk(symbol->bounds[d].lower, bind_mentioned, call);
        expr_walk(symbol->bounds[d].upper, bind_mentioned, call);
    }
}

static bool bind_mentioned(const Expr *expr, void *data)
{
    Call *call = data;
    Generator *g = call->g;
    if (expr->kind != EXPR_VARIABLE && expr->kind != EXPR_PROCEDURE)
        return true;
    const Symbol *symbol = expr->symbol;
    const Slot *slot = pointer_map_get(&call->signature->slots, symbol);
    bool is_local = symbol->scope == call->signature->procedure->scope && needs_storage(symbol) &&
                    !symbol_is_static(symbol) && call->signature->procedure->has_explicit_interface;
    if ((!slot && !is_local) || pointer_map_get(&g->procedure->frame->bindings, symbol))
        return true;
    if (symbol == call->signature->result.symbol) { /* its bounds may ask for its length */
        if (symbol->type.length_kind == LENGTH_COMPUTED)
            expr_walk(symbol->type.length_expr, bind_mentioned, call);
        bind_symbol(g, symbol, (Binding){.length = declared_length(g, symbol->type)});
        return true;
    }
    bind_specification(call, symbol);
    if (slot) {
        bind_symbol(g, symbol, receive_dummy(g, slot, call->arguments));
    } else { /* only its bounds and length can be asked for */
        IrValue *nowhere = ir_undefined(g->module, ir_type(IR_PTR));
        bind_symbol(g, symbol, binding_at(g, symbol, nowhere, declared_length(g, symbol->type)));
    }
    return true;
}

/* F2018 15.5.2.4 and 15.5.2.11: a dummy must not reach beyond its actual argument, which has `available` bytes. */
static void check_argument_size(Call *call, int index, IrValue *available)
{
    Generator *g = call->g;
    const Slot *slot = &call->signature->dummies[index];
    const Symbol *dummy = slot->symbol;
    /* An interface may mention variables that the caller cannot reach. */
    const Procedure *named = called_procedure(call->expr);
    if (symbol_storage_size(dummy) < 0 && (!named || named->kind == PROCEDURE_INTERFACE))
        return;
    Frame frame = {.outer = g->procedure->frame};
    g->procedure->frame = &frame;
    bind_specification(call, dummy);
    Binding binding = receive_dummy(g, slot, call->arguments);
    g->procedure->frame = frame.outer;

    IrShape shape = binding.ref ? ir_ref_shape(g->b, binding.ref) : (IrShape){.element_size = binding.length};
    if (dummy->type.is_polymorphic) /* its elements may be empty */
        shape.element_size = ir_binary(g->b, OP_MAX, shape.element_size, ir_index(g->b, 1));
    IrValue *needed = ir_element_count(g->b, &shape);
    if (is_string(dummy->type))
        needed = ir_mul(g->b, needed, shape.element_size);
    else
        available = ir_binary(g->b, OP_DIV, available, shape.element_size);
    IrValue *is_present = is_not_null(g, call->arguments[slot->parameter]);
    gen_failure_if(g, ir_binary(g->b, OP_AND, is_present, ir_binary(g->b, OP_GT, needed, available)),
                   arena_format(g->arena, "the argument '%s' of %s needs %%ld %s, but %s supplies %%ld", dummy->name,
                                call->signature->procedure->name, is_string(dummy->type) ? "characters" : "elements",
                                describe(g, actual_of(call, index))),
                   IR_VALUES(needed, available));
}

/* F2018 7.4.4.2: a dummy function of assumed length has that of the function that is passed. */
IrValue *known_result_length(Generator *g, const Expr *function)
{
    Type type = result_type(function->type);
    if (type.length_kind == LENGTH_CONSTANT)
        return declared_length(g, type);
    bool is_dummy = function->kind == EXPR_PROCEDURE && symbol_has(function->symbol, ATTR_DUMMY);
    return is_dummy ? binding_of(g, function->symbol).length : NULL;
}

/* The element size is NULL for a deferred length, and the rank is 0 for a deferred shape. */
static IrShape declared_result_shape(Call *call)
{
    Generator *g = call->g;
    const Symbol *result = call->signature->result.symbol;
    Frame frame = {.outer = g->procedure->frame};
    g->procedure->frame = &frame;
    bind_specification(call, result);
    IrShape shape = shape_of_bounds(g, result->bounds, has_descriptor(result) ? 0 : result->rank, NULL);
    IrValue *size =
        is_string(result->type) ? declared_length(g, result->type) : ir_index(g->b, type_size(result->type));
    g->procedure->frame = frame.outer;
    if (!size && result->type.length_kind == LENGTH_ASSUMED)
        size = known_result_length(g, call->expr->call.callee);
    shape.element_size = size;
    for (int d = 0; d < shape.rank; d++)
        shape.lowers[d] = NULL;
    return shape;
}

/* F2018 15.8.1: an elemental function's length cannot depend on the values of its array arguments. */
IrValue *gen_result_length(Generator *g, const Expr *expr)
{
    Call call = begin_call(g, expr);
    const Signature *signature = call.signature;
    int level = begin_cleanup_level(g);
    for (int i = 0; i < signature->parameters.count; i++)
        call.arguments[i] = ir_undefined(g->module, signature->parameters.items[i].type);
    for (int i = 0; i < signature->procedure->dummies.count; i++) {
        const Slot *slot = &signature->dummies[i];
        const Expr *actual = actual_of(&call, i);
        if (!actual || actual->rank == 0)
            pass_argument(g, signature, slot, actual, call.arguments);
        else if (is_string(slot->symbol->type) && slot->length_parameter != NO_PARAMETER)
            call.arguments[slot->length_parameter] = gen_length(g, actual);
    }
    IrValue *length = declared_result_shape(&call).element_size;
    end_cleanup_level(g, level);
    return length;
}

/* ---- Functions */

static const char *result_purpose(const Call *call)
{
    return arena_format(call->g->arena, "the result of %s", call->signature->procedure->name);
}

/* Storage for a result that does not come back in registers. */
static Binding pass_result(Call *call)
{
    Generator *g = call->g;
    const Slot *slot = &call->signature->result;
    IrShape shape = declared_result_shape(call);
    IrFlags flags = IR_FLAG(TEMPORARY) | symbol_flags(slot->symbol);
    Binding result = {.length = is_string(slot->symbol->type) ? shape.element_size : NULL};
    if (needs_listing(g, call->signature->procedure)) {
        result = listed_result(g, slot->symbol, &shape, result_purpose(call));
    } else if (slot->passing == PASS_REF) {
        result.ref = ir_buffer_alloc(g->b, &shape, flags, result_purpose(call));
    } else {
        bool is_descriptor = slot->passing == PASS_DESCRIPTOR;
        IrValue *size = is_descriptor ? ir_index(g->b, symbol_storage_size(slot->symbol)) : shape.element_size;
        result.address = scalar_storage(g, size, flags, result_purpose(call));
    }
    if (slot->parameter != NO_PARAMETER)
        call->arguments[slot->parameter] = result.ref ? result.ref : result.address;
    if (slot->length_parameter != NO_PARAMETER)
        call->arguments[slot->length_parameter] =
            has_length_apart(slot->symbol) ? length_address(g, slot->symbol, result.address) : result.length;
    return result;
}

/* An allocatable or pointer result comes as `ref`, whatever its rank. */
static Binding call_function(Call *call)
{
    Generator *g = call->g;
    const Slot *slot = &call->signature->result;
    const Symbol *symbol = slot->symbol;
    bool is_plain = slot->passing == PASS_REGISTERS && !is_held_in_memory(symbol->type);
    int level = begin_cleanup_level(g);
    pass_arguments(call);
    Binding result = is_plain ? (Binding){0} : pass_result(call);
    IrOp *op = emit_call(call);
    end_cleanup_level(g, level);

    if (is_plain)
        result.scalar = from_stored(g, ir_convert(g->b, ir_result(op), stored_type(symbol->type), 0), symbol->type);
    else if (slot->passing == PASS_REGISTERS)
        join_parts(g, slot, op->results.items, result.address);
    else if (slot->passing == PASS_DESCRIPTOR)
        result.ref = load_symbol_descriptor(g, symbol, result.address,
                                            needs_listing(g, call->signature->procedure) ? IR_FLAG(TARGET) : 0,
                                            result_purpose(call));
    if (symbol_has(symbol, ATTR_ALLOCATABLE))
        check_defined(g, call->expr, result.ref);
    return result;
}

/* Returns what owns the result's components. */
static Cleanup *defer_end_of_result(const Call *call, IrValue *ref, IrValue *storage)
{
    Generator *g = call->g;
    const Symbol *symbol = call->signature->result.symbol;
    if (symbol_has(symbol, ATTR_POINTER) || needs_listing(g, call->signature->procedure))
        return NULL;
    Cleanup *allocation = symbol_has(symbol, ATTR_ALLOCATABLE) ? defer_deallocate(g, ref) : NULL;
    Cleanup *contents = defer_finalize(g, storage, symbol->type);
    if (!is_finalized_result(g, symbol))
        return contents;
    if (allocation)
        until_construct_ends(g, allocation);
    return until_construct_ends(g, contents);
}

Value gen_function(Generator *g, const Expr *expr)
{
    Call call = begin_call(g, expr);
    const Symbol *symbol = call.signature->result.symbol;
    Binding result = call_function(&call);
    if (symbol->type.category == TYPE_PROCEDURE)
        return (Value){.scalar = ir_load(g->b, result.address, ir_type(IR_PTR), 0)};
    Value value = {.scalar = result.scalar, .address = result.address, .length = result.length};
    if (result.ref)
        value = value_of_ref(g, result.ref, symbol->type);
    if (result.length)
        value.length = result.length;
    value.owner = defer_end_of_result(&call, result.ref, symbol->type.is_polymorphic ? result.ref : value.address);
    return value;
}

IrValue *gen_array_function(Generator *g, const Expr *expr)
{
    Call call = begin_call(g, expr);
    const Symbol *symbol = call.signature->result.symbol;
    IrValue *ref = call_function(&call).ref;
    if (symbol_has(symbol, ATTR_POINTER))
        return ref;
    defer_end_of_result(&call, ref, ref);
    return with_type_of(g, ir_rebound(g->b, ref, NULL), ref);
}

void gen_subroutine_call(Generator *g, const Expr *call)
{
    if (call->kind == EXPR_CALL)
        gen_procedure_call(g, call);
    else if (call->intrinsic.row->id == INTRINSIC_MOVE_ALLOC)
        gen_move_alloc(g, call);
    else
        gen_intrinsic_subroutine(g, call);
}
