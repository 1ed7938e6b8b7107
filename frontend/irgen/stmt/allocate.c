/* ALLOCATE and DEALLOCATE (F2018 9.7). */
#include "abi/runtime/seal.h"
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/values.h"
#include "frontend/irgen/expr/variable.h"
#include "frontend/irgen/stmt/statements.h"
#include "frontend/tree/intrinsic.h"

typedef struct {
    const Expr *stat, *errmsg;
    Exit *failed;
} Status;

/* What the objects of one ALLOCATE have in common. */
typedef struct {
    Status status;
    const Expr *source; /* or NULL */
    const Expr *model;  /* SOURCE= or MOLD=, or NULL */
    IrValue *length;    /* from the type-spec, if it gives one */
    const Type *type;   /* of the type-spec or the model, or NULL */
} Request;

static Status begin_status(Generator *g, const Stmt *stmt)
{
    return (Status){stmt->allocate.stat, stmt->allocate.errmsg, begin_exit(g)};
}

static void end_status(Generator *g, const Status *status)
{
    set_stat(g, status->stat, STAT_SUCCESS);
    end_exit(g, status->failed);
}

static void report_if(Generator *g, const Status *status, IrValue *failed, int code, const char *message)
{
    IrOp *branch = ir_begin_if(g->b, failed);
    branch->flags |= IR_FLAG(COLD);
    int level = begin_cleanup_level(g);
    set_stat(g, status->stat, code);
    if (status->errmsg)
        assign_string(g, gen_value(g, status->errmsg), string_constant(g, message));
    end_cleanup_level(g, level);
    take_exit(g, status->failed);
    ir_end(g->b, branch, NULL, 0);
}

static void stop_if(Generator *g, IrValue *failed, const char *verb, const Expr *object, const char *state)
{
    gen_failure_if(g, failed, arena_format(g->arena, "cannot %s %s, which is %s", verb, describe(g, object), state),
                   NULL, 0);
}

/* ---- ALLOCATE */

static Type allocated_type(const Request *request, const Expr *object)
{
    return object->type.is_polymorphic && request->type ? *request->type : without_polymorphism(object->type);
}

/* Or its dynamic type. NULL if it has neither, or takes the length of SOURCE= or MOLD=. */
static IrValue *object_length(Generator *g, const Request *request, const Expr *object, Type type)
{
    if (type.is_polymorphic)
        return gen_dynamic_type(g, request->model);
    if (!is_string(type))
        return NULL;
    bool is_deferred = object->type.is_polymorphic || has_deferred_length(expr_whole_symbol(object)->type);
    return is_deferred ? request->length : gen_length(g, object);
}

static IrShape object_shape(Generator *g, const Request *request, const Allocation *allocation, Type type,
                            IrValue *length)
{
    const Expr *object = allocation->object;
    if (object->rank > 0 && !allocation->bounds) {
        IrShape shape = gen_shape(g, request->model);
        if (length || !is_string(type))
            shape.element_size = element_size(g, type, length);
        return shape;
    }
    if (is_string(type) && !length)
        length = gen_length(g, request->model);
    return shape_of_bounds(g, allocation->bounds, object->rank, element_size(g, type, length));
}

static IrValue *allocate_object(Generator *g, const Request *request, const Allocation *allocation, Type type)
{
    const Expr *object = allocation->object, *source = request->source;
    const char *name = designator_name(g, object);
    if (source && source->rank > 0 && source->type.is_polymorphic && !type.is_polymorphic) {
        Expr part = {.type = type, .rank = source->rank};
        source = variable_for(g, &part, declared_part(g, gen_whole_array(g, source), type));
    }
    IrValue *length = object_length(g, request, object, type);
    const Symbol *whole = expr_whole_symbol(object);
    IrFlags flags = storage_flags(object) | (source && object->rank > 0 ? IR_FLAG(FILLED) : filled_flag(whole)) |
                    (symbol_has(whole, ATTR_POINTER) ? IR_FLAG(SEALED) : 0);
    if (source && object->rank > 0 && !allocation->bounds && !request->status.stat)
        return construct_allocation(g, source, length, flags, name);

    IrShape shape = object_shape(g, request, allocation, type, length);
    IrValue *ref = ir_allocate(g->b, &shape, flags | (request->status.stat ? IR_FLAG(MAY_FAIL) : 0), name);
    if (request->status.stat)
        report_if(g, &request->status, ir_is_null(g->b, ref), STAT_NO_MEMORY, "Insufficient virtual memory");
    if (!source)
        poison_allocation(g, ref, object->type);
    with_dynamic_type(g, ref, type, length);
    if (!source)
        initialize_storage(g, ref, type);
    else if (object->rank > 0)
        construct_array(g, ref, source);
    else
        construct_value(g, value_of_ref(g, ref, type), gen_value(g, source), type);
    return ref;
}

static void gen_allocation(Generator *g, const Request *request, const Allocation *allocation)
{
    const Expr *object = allocation->object;
    int level = begin_cleanup_level(g);
    IrValue *descriptor = gen_descriptor_address(g, object);
    if (symbol_has(expr_whole_symbol(object), ATTR_ALLOCATABLE)) {
        IrValue *is_allocated = is_not_null(g, load_descriptor(g, object, descriptor));
        if (request->status.stat)
            report_if(g, &request->status, is_allocated, STAT_CANNOT_ALLOCATE,
                      "Attempt to allocate an allocated object");
        else
            stop_if(g, is_allocated, "allocate", object, "already allocated");
    }
    Type type = allocated_type(request, object);
    store_object(g, allocate_object(g, request, allocation, type), type, descriptor, expr_whole_symbol(object));
    end_cleanup_level(g, level);
}

void gen_allocate(Generator *g, const Stmt *stmt)
{
    const Expr *source = stmt->allocate.source;
    bool is_scalar_source = source && source->rank == 0;
    if (is_scalar_source) {
        Value value = is_held_in_memory(source->type) ? gen_value(g, source) : gen_detached_value(g, source);
        value.owner = NULL; /* it may be needed more than once */
        substitute(g, source, value);
    } else if (source && (stmt->allocate.objects.count > 1 || stmt->allocate.stat || type_size(source->type) < 0 ||
                          is_string(source->type))) {
        source = variable_for(g, source, gen_bounded_array(g, source, "the source"));
    }
    Request request = {.source = source, .model = source ? source : stmt->allocate.mold};
    const Expr *mold = stmt->allocate.mold;
    if (mold && mold->rank > 0 && mold->type.is_polymorphic && !expr_whole_symbol(mold))
        request.model = variable_for(g, mold, gen_bounded_array(g, mold, "the mold"));
    request.type = request.model ? &request.model->type : stmt->allocate.type_spec;
    if (stmt->allocate.type_spec)
        request.length = declared_length(g, *stmt->allocate.type_spec);

    request.status = begin_status(g, stmt);
    for (int i = 0; i < stmt->allocate.objects.count; i++)
        gen_allocation(g, &request, &stmt->allocate.objects.items[i]);
    end_status(g, &request.status);
    if (is_scalar_source)
        remove_substitute(g, source);
}

/* ---- DEALLOCATE */

static void check_whole_target(Generator *g, const Status *status, const Expr *pointer, IrValue *ref)
{
    IrBuilder *b = g->b;
    IrShape shape = allocation_shape(g, ref, pointer->type);
    IrOp *is_dense = ir_begin_if(b, ir_is_contiguous(b, ref));
    IrValue *size = ir_mul(b, ir_element_count(b, &shape), shape.element_size),
            *no = ir_integer(g->module, ir_type(IR_I32), 0);
    IrValue *answer = ir_call_runtime(b, RUNTIME(situ_is_whole_target), IR_VALUES(ir_ref_base(b, ref), size));
    ir_else(b, is_dense, &answer, 1);
    ir_end(b, is_dense, &no, 1);
    IrValue *is_part = ir_binary(b, OP_EQ, ir_result(is_dense), no);
    if (status->stat)
        report_if(g, status, is_part, STAT_NOT_ALLOCATED, "Attempt to deallocate what was not allocated whole");
    else
        stop_if(g, is_part, "deallocate", pointer, "not associated with the whole of an allocation");
}

static void gen_deallocation(Generator *g, const Status *status, const Expr *object)
{
    int level = begin_cleanup_level(g);
    IrValue *descriptor = gen_descriptor_address(g, object);
    IrValue *ref = load_descriptor(g, object, descriptor);
    IrValue *is_null = ir_is_null(g->b, ref);
    bool is_pointer = symbol_has(expr_whole_symbol(object), ATTR_POINTER);
    if (status->stat)
        report_if(g, status, is_null, STAT_NOT_ALLOCATED, "Attempt to deallocate an unallocated object");
    else
        stop_if(g, is_null, "deallocate", object, is_pointer ? "not associated" : "not allocated");
    if (is_pointer && (status->stat || g->options->check_all))
        check_whole_target(g, status, object, ref);
    /* A pointer may be part of its own target. */
    nullify_descriptor(g, descriptor, expr_whole_symbol(object));
    finalize_storage(g, ref, object->type);
    ir_build(g->b, OP_DEALLOCATE, IR_VALUES(ref));
    end_cleanup_level(g, level);
}

void gen_deallocate(Generator *g, const Stmt *stmt)
{
    Status status = begin_status(g, stmt);
    for (int i = 0; i < stmt->allocate.objects.count; i++)
        gen_deallocation(g, &status, stmt->allocate.objects.items[i].object);
    end_status(g, &status);
}
