/* Allocatables and pointers: their descriptors, pointer assignment and ASSOCIATED. */
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/array/array.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/variable.h"
#include "frontend/tree/intrinsic.h"

IrValue *scalar_ref(Generator *g, IrValue *address, IrValue *size)
{
    return ir_array_ref(g->b, address, &(IrShape){.element_size = size}, NULL);
}

Value value_of_ref(Generator *g, IrValue *ref, Type type)
{
    return (Value){.address = ir_ref_base(g->b, ref), .length = length_or_type_of(g, ref, type)};
}

static bool is_scalar_string(const Symbol *holder)
{
    return holder->rank == 0 && is_string(holder->type) && type_size(holder->type) < 0;
}

static IrType described_type(const Symbol *holder)
{
    return ref_type_of(holder->type, holder->rank,
                       holder->rank == 0 || symbol_has(holder, ATTR_ALLOCATABLE | ATTR_CONTIGUOUS));
}

/* The descriptor of a scalar is only its address. */
static IrType stored_ref_type(const Symbol *holder)
{
    return holder->rank == 0 && type_size(holder->type) < 0 ? ir_ref_type(0, 1, true) : described_type(holder);
}

IrValue *length_address(Generator *g, const Symbol *holder, IrValue *descriptor)
{
    const Binding *binding = find_binding(g, holder);
    if (binding && binding->length_address && binding->address == descriptor)
        return binding->length_address;
    return offset_by(g, descriptor, symbol_length_offset(holder));
}

static IrValue *type_address(Generator *g, const Symbol *holder, IrValue *descriptor)
{
    return offset_by(g, descriptor, symbol_type_offset(holder));
}

IrValue *load_symbol_descriptor(Generator *g, const Symbol *symbol, IrValue *address, IrFlags flags, const char *name)
{
    flags = symbol_has(symbol, ATTR_ALLOCATABLE) ? IR_FLAG(ALLOCATABLE) | (flags & IR_FLAG(TARGET)) : 0;
    IrValue *ref =
        ir_descriptor_load(g->b, address, descriptor_form_of_rank(symbol->rank), stored_ref_type(symbol), flags, name);
    if (symbol->type.is_polymorphic)
        with_dynamic_type(g, ref, symbol->type, ir_load(g->b, type_address(g, symbol, address), ir_type(IR_PTR), 0));
    if (!is_scalar_string(symbol))
        return ref;
    const Binding *binding = find_binding(g, symbol);
    IrValue *length = has_length_apart(symbol) ? ir_load(g->b, length_address(g, symbol, address), ir_type(IR_I64), 0)
                      : binding && binding->length ? binding->length
                                                   : ir_index(g->b, 0);
    return scalar_ref(g, ir_ref_base(g->b, ref), length);
}

IrValue *load_descriptor(Generator *g, const Expr *expr, IrValue *descriptor_address)
{
    const Symbol *symbol = expr->kind == EXPR_COMPONENT ? expr->component.symbol : expr->symbol;
    return load_symbol_descriptor(g, symbol, descriptor_address, storage_flags(expr), designator_name(g, expr));
}

IrValue *load_whole(Generator *g, const Expr *expr)
{
    IrValue *descriptor = gen_descriptor_address_or_null(g, expr);
    if (expr->kind != EXPR_VARIABLE || !symbol_has(expr->symbol, ATTR_OPTIONAL))
        return load_descriptor(g, expr, descriptor);
    IrOp *present = ir_begin_if(g->b, is_not_null(g, descriptor));
    IrValue *ref = load_descriptor(g, expr, descriptor);
    bool has_type = expr->type.is_polymorphic;
    ir_else(g->b, present, (IrValue *[]){ref, has_type ? dynamic_type_of_ref(g, ref, expr->type) : NULL}, 1 + has_type);
    ir_end(g->b, present, (IrValue *[]){ir_null(g->module, described_type(expr->symbol)), null_address(g)},
           1 + has_type);
    return with_dynamic_type(g, ir_result(present), expr->type, VECTOR_LAST(&present->results));
}

IrOp *store_descriptor(Generator *g, IrValue *ref, IrValue *address, const Symbol *holder)
{
    if (has_length_apart(holder))
        ir_store(g->b, ir_ref_element_size(g->b, ref), length_address(g, holder, address));
    return ir_descriptor_store(g->b, ref, address, descriptor_form_of_rank(ref->type.rank));
}

IrOp *store_object(Generator *g, IrValue *ref, Type type, IrValue *address, const Symbol *holder)
{
    if (holder->type.is_polymorphic) {
        IrValue *dynamic_type = dynamic_type_of_ref(g, ref, type);
        /* That of an allocatable is null just if it is not allocated. */
        if (symbol_has(holder, ATTR_ALLOCATABLE) && !type.is_polymorphic)
            dynamic_type = ir_select(g->b, ir_is_null(g->b, ref), null_address(g), dynamic_type);
        ir_store(g->b, dynamic_type, type_address(g, holder, address));
    } else if (type.is_polymorphic && holder->rank > 0) {
        ref = declared_part(g, ref, holder->type);
    }
    return store_descriptor(g, ref, address, holder);
}

void nullify_descriptor(Generator *g, IrValue *address, const Symbol *holder)
{
    if (holder->type.is_polymorphic)
        ir_store(g->b, null_address(g), type_address(g, holder, address));
    if (has_length_apart(holder))
        ir_store(g->b, ir_index(g->b, 0), length_address(g, holder, address));
    IrType type = stored_ref_type(holder);
    type.contiguous = true;
    ir_descriptor_store(g->b, ir_null(g->module, type), address, descriptor_form_of_rank(holder->rank));
}

void mend_foreign_extents(Generator *g, IrValue *descriptor, int rank)
{
    for (int d = 0; d < rank; d++) {
        IrValue *field = offset_by(g, descriptor, descriptor_field_offset(FIELD_EXTENT, d));
        IrValue *extent = ir_load(g->b, field, ir_type(IR_I64), IR_FLAG(PUNNED));
        IrOp *is_negative = ir_begin_if(g->b, ir_binary(g->b, OP_LT, extent, ir_index(g->b, 0)));
        ir_store(g->b, ir_index(g->b, 0), field)->flags |= IR_FLAG(PUNNED);
        ir_end(g->b, is_negative, NULL, 0);
    }
}

IrShape allocation_shape(Generator *g, IrValue *ref, Type type)
{
    IrShape shape = ir_ref_shape(g->b, ref);
    if (type.is_polymorphic)
        shape.element_size = dynamic_size(g, dynamic_type_of_ref(g, ref, type), type);
    return shape;
}

static void end_allocation(Generator *g, IrValue *ref, Type type, void (*end)(Generator *, IrValue *, Type))
{
    if (has_allocatables(type) || is_finalizable(type)) {
        IrOp *allocated = ir_begin_if(g->b, is_not_null(g, ref));
        end(g, ref, type);
        ir_end(g->b, allocated, NULL, 0);
    }
    ir_build(g->b, OP_DEALLOCATE, IR_VALUES(ref));
}

void free_allocation(Generator *g, IrValue *ref, Type type)
{
    end_allocation(g, ref, type, finalize_storage);
}

void discard_allocation(Generator *g, IrValue *ref, Type type)
{
    end_allocation(g, ref, type, destroy_components);
}

/* ---- Pointers */

static IrValue *gen_target(Generator *g, const Expr *target)
{
    if (target->rank > 0)
        return gen_array_or_null(g, target, "the target");
    Value value = gen_value_or_null(g, target);
    /* The dynamic type of a pointer that is disassociated or undefined has no size. */
    IrValue *size = target->type.is_polymorphic ? ir_index(g->b, 1) : element_size(g, target->type, value.length);
    return with_dynamic_type(g, scalar_ref(g, value.address, size), target->type, value.dynamic_type);
}

/* F2018 10.2.2.3: the target is contiguous or has rank 1, so its first stride separates all its elements. */
static IrValue *remap(Generator *g, const Expr *origin, IrValue *target, const Bounds *bounds, int rank)
{
    IrShape shape = shape_of_bounds(g, bounds, rank, ir_ref_element_size(g->b, target));
    if (g->options->check_bounds) {
        IrShape available = ir_ref_shape(g->b, target);
        IrValue *needed = ir_element_count(g->b, &shape), *size = ir_element_count(g->b, &available);
        gen_failure_if(g, ir_binary(g->b, OP_GT, needed, size),
                       arena_format(g->arena, "the pointer needs %%ld elements, but %s has %%ld", describe(g, origin)),
                       IR_VALUES(needed, size));
    }
    if (target->type.rank > 1 && !expr_is_simply_contiguous(origin))
        gen_failure_if(
            g, ir_not(g->b, ir_is_contiguous(g->b, target)),
            arena_format(g->arena, "%s is not contiguous, so its rank cannot be remapped", describe(g, origin)), NULL,
            0);
    if (target->type.contiguous || target->type.rank > 1)
        return ir_array_ref(g->b, ir_ref_base(g->b, target), &shape, NULL);
    IrValue *strides[IR_MAX_RANK] = {ir_ref_stride(g->b, target, 0)};
    for (int d = 1; d < rank; d++)
        strides[d] = ir_mul(g->b, strides[d - 1], shape.extents[d - 1]);
    return ir_array_ref(g->b, ir_ref_base(g->b, target), &shape, strides);
}

static IrValue *gen_procedure_target(Generator *g, const Expr *target)
{
    return target->kind == EXPR_NULL ? null_address(g) : gen_value(g, target).scalar;
}

/* F2018 10.2.2: only a pointer may have no storage, and not if the bounds are remapped. */
static void check_target(Generator *g, const Expr *target, IrValue *ref, Type pointer_type, bool remaps)
{
    const Symbol *whole = expr_whole_symbol(target);
    if (remaps || (whole && !symbol_has(whole, ATTR_POINTER)))
        check_defined(g, target, ref);
    else
        check_present(g, target);
    if (!g->options->check_bounds || !is_string(pointer_type) || pointer_type.length_kind != LENGTH_CONSTANT)
        return;
    IrValue *length = declared_length(g, pointer_type);
    check_same_length(g, length, ir_select(g->b, ir_is_null(g->b, ref), length, ir_ref_element_size(g->b, ref)),
                      "the pointer and its target");
}

void gen_pointer_assignment(Generator *g, IrValue *descriptor_address, const Symbol *pointer, const Expr *target,
                            const Bounds *bounds)
{
    Type type = pointer->type;
    if (type.category == TYPE_PROCEDURE) {
        ir_store(g->b, gen_procedure_target(g, target), descriptor_address);
        return;
    }
    if (target->kind == EXPR_NULL) {
        nullify_descriptor(g, descriptor_address, pointer);
        return;
    }
    IrValue *ref = gen_target(g, target);
    bool remaps = bounds && bounds[0].upper;
    check_target(g, target, ref, type, remaps);
    if (bounds)
        ref = with_type_of(g, remaps ? remap(g, target, ref, bounds, pointer->rank) : rebound_to(g, ref, bounds), ref);
    store_object(g, ref, target->type, descriptor_address, pointer);
}

static IrValue *also(Generator *g, IrValue *so_far, IrOpcode comparison, IrValue *left, IrValue *right)
{
    return ir_binary(g->b, OP_AND, so_far, ir_binary(g->b, comparison, left, right));
}

/* F2018 16.9.16: the same elements in the same order, and neither no elements nor empty ones. */
static IrValue *is_same_target(Generator *g, IrValue *pointer, IrValue *target, Type type)
{
    IrBuilder *b = g->b;
    IrValue *same = also(g, is_not_null(g, pointer), OP_EQ, ir_ref_base(b, pointer), ir_ref_base(b, target));
    if (is_string(type)) {
        same = also(g, same, OP_EQ, ir_ref_element_size(b, pointer), ir_ref_element_size(b, target));
        same = also(g, same, OP_GT, ir_ref_element_size(b, pointer), ir_index(b, 0));
    }
    for (int d = 0; d < pointer->type.rank; d++) {
        IrValue *extent = ir_ref_extent(b, pointer, d);
        same = also(g, same, OP_EQ, extent, ir_ref_extent(b, target, d));
        same = also(g, same, OP_GT, extent, ir_index(b, 0));
        IrValue *same_stride = ir_binary(b, OP_EQ, ir_ref_stride(b, pointer, d), ir_ref_stride(b, target, d));
        IrValue *is_single = ir_binary(b, OP_EQ, extent, ir_index(b, 1));
        same = ir_binary(b, OP_AND, same, ir_binary(b, OP_OR, same_stride, is_single));
    }
    return same;
}

IrValue *gen_is_associated(Generator *g, const Expr *pointer, const Expr *target)
{
    if (pointer->kind == EXPR_NULL || (target && target->kind == EXPR_NULL))
        return ir_bool(g->b, false);
    check_present(g, pointer);
    if (pointer->type.category == TYPE_PROCEDURE) {
        IrValue *procedure = gen_procedure_target(g, pointer), *is_set = is_not_null(g, procedure);
        return target ? also(g, is_set, OP_EQ, procedure, gen_procedure_target(g, target)) : is_set;
    }
    IrValue *ref = gen_target(g, pointer);
    if (!target)
        return is_not_null(g, ref);
    IrValue *same = is_same_target(g, ref, gen_target(g, target), pointer->type);
    if (target->kind != EXPR_VARIABLE || !symbol_has(target->symbol, ATTR_OPTIONAL))
        return same;
    return ir_select(g->b, gen_is_present(g, target->symbol), same, is_not_null(g, ref));
}

/* ---- MOVE_ALLOC (F2018 16.9.137) */

void set_stat(Generator *g, const Expr *stat, int code)
{
    if (stat)
        construct_value(g, gen_value(g, stat), (Value){.scalar = ir_integer(g->module, stored_type(stat->type), code)},
                        stat->type);
}

void gen_move_alloc(Generator *g, const Expr *call)
{
    const Expr *from = intrinsic_argument(call, "from"), *to = intrinsic_argument(call, "to");
    IrValue *source = gen_descriptor_address(g, from), *destination = gen_descriptor_address(g, to);
    /* TO may own FROM, which therefore lets go first. */
    IrValue *moved = load_descriptor(g, from, source);
    nullify_descriptor(g, source, expr_whole_symbol(from));
    free_allocation(g, load_descriptor(g, to, destination), to->type);
    store_object(g, moved, from->type, destination, expr_whole_symbol(to))->flags |= IR_FLAG(MOVES);
    set_stat(g, intrinsic_argument(call, "stat"), STAT_SUCCESS);
}
