/* Finalisation, in the order of F2018 7.5.6.2: a type's final subroutine, then its components, then its parent. */
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/function.h"
#include "frontend/irgen/expr/record.h"

/* No final subroutine has it, so only elemental ones apply. */
enum { OTHER_RANK = MAX_RANK + 1 };

static void finalize_as_rank(Generator *g, IrValue *storage, Type type, int rank)
{
    if (!type_needs(RECORD_RELEASE, type))
        return;
    Symbol *final = final_subroutine(type.derived, rank);
    if (final)
        call_final_subroutine(g, final, storage, type);
    apply_action(g, RECORD_RELEASE, storage, NULL, type);
    if (!type.derived->parent)
        return;
    Type parent = type.derived->components.items[0]->type;
    finalize_as_rank(g, storage->type.kind == IR_REF ? declared_part(g, storage, parent) : storage, parent, rank);
}

void finalize_and_reset(Generator *g, IrValue *storage, Type type)
{
    int rank = storage->type.kind == IR_REF ? storage->type.rank : 0;
    if (type.is_polymorphic)
        finalize_by_dynamic_type(g, storage, type);
    else
        finalize_as_rank(g, storage->type.kind == IR_REF && rank == 0 ? ir_ref_base(g->b, storage) : storage, type,
                         rank);
}

void finalize_storage(Generator *g, IrValue *address_or_ref, Type type)
{
    if (may_finalize(g, type))
        finalize_and_reset(g, address_or_ref, type);
    else
        destroy_components(g, address_or_ref, type);
}

/* ---- For type descriptors */

IrFunction *scalar_finalizer(Generator *g, Type type)
{
    IrFunction *function = declare_record_function(g, type.derived, "finalize", false, false);
    Generator *inner = begin_function(g, function, function->name);
    finalize_as_rank(inner, function->body->arguments.items[0], type, 0);
    ir_build(inner->b, OP_RETURN, NULL, 0);
    return function;
}

static bool has_final_for_rank(const DerivedType *record, int rank)
{
    for (; record; record = record->parent)
        if (final_subroutine(record, rank) != final_subroutine(record, OTHER_RANK))
            return true;
    return false;
}

static void finalize_dense_array(Generator *g, IrValue *address, IrValue *extents, Type type, int rank)
{
    IrShape shape = {.rank = rank, .element_size = element_size(g, type, NULL)};
    for (int d = 0; d < rank; d++)
        shape.extents[d] = ir_load(g->b, offset_by(g, extents, d * (int64_t)sizeof(int64_t)), ir_type(IR_I64), 0);
    finalize_as_rank(g, ir_array_ref(g->b, address, &shape, NULL), type, rank);
}

IrFunction *array_finalizer(Generator *g, Type type)
{
    IrFunction *function = declare_record_function(g, type.derived, "finalize_array", false, false);
    add_array_parameters(g, function);
    g = begin_function(g, function, function->name);
    IrValue *const *arguments = function->body->arguments.items;
    IrValue *address = arguments[0], *count = arguments[1], *actual_rank = arguments[2], *extents = arguments[3];
    IrOp *done = ir_begin_scope(g->b);
    for (int rank = 1; rank <= MAX_RANK; rank++) {
        if (!has_final_for_rank(type.derived, rank))
            continue;
        IrOp *has_rank = ir_begin_if(g->b, ir_binary(g->b, OP_EQ, actual_rank, ir_index(g->b, rank)));
        finalize_dense_array(g, address, extents, type, rank);
        ir_leave(g->b, done, NULL, 0);
        ir_end(g->b, has_rank, NULL, 0);
    }
    IrShape flat = {.rank = 1, .element_size = element_size(g, type, NULL), .extents = {count}};
    finalize_as_rank(g, ir_array_ref(g->b, address, &flat, NULL), type, OTHER_RANK);
    ir_end(g->b, done, NULL, 0);
    ir_build(g->b, OP_RETURN, NULL, 0);
    return function;
}
