/* Reading, selecting and passing on dummies of assumed rank or assumed type. */
#include "frontend/irgen/expr/opaque.h"
#include "abi/runtime/descriptors.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/variable.h"

/* ---- Reading */

/* C, the runtime and `descriptor_store` all write these, so no type is promised. */
static IrValue *load_field(Generator *g, IrValue *descriptor, DescriptorField field, IrValue *dimension)
{
    IrValue *address = offset_by(g, descriptor, descriptor_field_offset(field, 0));
    if (dimension)
        address = ir_offset(g->b, address, ir_mul(g->b, dimension, ir_index(g->b, sizeof(SituDimension))));
    if (field == FIELD_BASE)
        return ir_load(g->b, address, ir_type(IR_PTR), IR_FLAG(PUNNED));
    return ir_to_index(g->b, ir_load(g->b, address, ir_integer_type(descriptor_field_size(field)), IR_FLAG(PUNNED)));
}

/* Null or zero for an absent argument. */
static IrValue *field_if_present(Generator *g, IrValue *descriptor, DescriptorField field)
{
    IrOp *present = ir_begin_if(g->b, is_not_null(g, descriptor));
    ir_else(g->b, present, IR_VALUES(load_field(g, descriptor, field, NULL)));
    ir_end(g->b, present, IR_VALUES(field == FIELD_BASE ? null_address(g) : ir_index(g->b, 0)));
    return ir_result(present);
}

/* It follows as much of the descriptor as the rank needs. */
static IrValue *dynamic_type_address(Generator *g, IrValue *descriptor)
{
    IrBuilder *b = g->b;
    IrValue *rank = load_field(g, descriptor, FIELD_RANK, NULL);
    IrValue *full =
        ir_add_constant(b, ir_mul(b, rank, ir_index(b, sizeof(SituDimension))), descriptor_size(DESCRIPTOR_FULL, 0));
    IrValue *size = ir_select(b, ir_binary(b, OP_EQ, rank, ir_index(b, 0)),
                              ir_index(b, descriptor_size(DESCRIPTOR_ADDRESS, 0)), full);
    return ir_offset(b, descriptor, size);
}

IrValue *gen_opaque_dynamic_type(Generator *g, const Symbol *object)
{
    Binding binding = binding_of(g, object);
    if (!object->type.is_polymorphic)
        return dynamic_type_of(g, (Value){.length = field_if_present(g, binding.address, FIELD_ELEMENT_SIZE)},
                               object->type);
    IrValue *storage = field_if_present(g, binding.address, FIELD_BASE);
    if (!has_descriptor(object))
        return or_declared_type(g, storage, binding.dynamic_type, object->type);
    IrOp *has_storage = ir_begin_if(g->b, is_not_null(g, storage));
    IrValue *stored = ir_load(g->b, dynamic_type_address(g, binding.address), ir_type(IR_PTR), IR_FLAG(PUNNED));
    ir_else(g->b, has_storage, IR_VALUES(stored));
    ir_end(g->b, has_storage, IR_VALUES(null_address(g)));
    return or_declared_type(g, storage, ir_result(has_storage), object->type);
}

/* The rank, or -1 for an assumed-size array. */
static IrValue *selected_rank(Generator *g, const Symbol *object, IrValue *descriptor)
{
    IrBuilder *b = g->b;
    IrValue *rank = load_field(g, descriptor, FIELD_RANK, NULL);
    if (has_descriptor(object))
        return rank;
    IrOp *is_array = ir_begin_if(b, ir_binary(b, OP_GT, rank, ir_index(b, 0)));
    IrValue *last = load_field(g, descriptor, FIELD_EXTENT, ir_add_constant(b, rank, -1));
    ir_else(b, is_array, IR_VALUES(ir_select(b, ir_binary(b, OP_LT, last, ir_index(b, 0)), ir_index(b, -1), rank)));
    ir_end(b, is_array, IR_VALUES(rank));
    return ir_result(is_array);
}

static void check_dimension(Generator *g, const Symbol *object, IrValue *descriptor, IrValue *dimension)
{
    IrValue *rank = load_field(g, descriptor, FIELD_RANK, NULL);
    IrValue *is_outside = ir_binary(g->b, OP_OR, ir_binary(g->b, OP_LT, dimension, ir_index(g->b, 0)),
                                    ir_binary(g->b, OP_GE, dimension, rank));
    gen_failure_if(g, is_outside, arena_format(g->arena, "DIM is %%ld, but %s has rank %%ld", object->name),
                   IR_VALUES(ir_add_constant(g->b, dimension, 1), rank));
}

IrValue *gen_description_of(Generator *g, const Symbol *object, Description what, IrValue *dimension)
{
    Binding binding = binding_of(g, object);
    IrValue *descriptor = binding.address;
    if (g->options->check_all && symbol_has(object, ATTR_OPTIONAL))
        gen_failure_if(g, ir_is_null(g->b, descriptor), arena_format(g->arena, "%s is absent", object->name), NULL, 0);
    if (g->options->check_bounds && dimension)
        check_dimension(g, object, descriptor, dimension);
    switch (what) {
    case DESCRIBED_ADDRESS:
        return ir_bitcast(g->b,
                          has_opaque_descriptor(object) ? load_field(g, descriptor, FIELD_BASE, NULL) : descriptor,
                          ir_type(IR_I64));
    case DESCRIBED_ELEMENT_SIZE:
        if (object->type.is_polymorphic)
            return dynamic_size(g, gen_opaque_dynamic_type(g, object), object->type);
        return load_field(g, descriptor, FIELD_ELEMENT_SIZE, NULL);
    case DESCRIBED_RANK:
        return load_field(g, descriptor, FIELD_RANK, NULL);
    case DESCRIBED_SELECTED_RANK:
        return selected_rank(g, object, descriptor);
    case DESCRIBED_LOWER:
        return load_field(g, descriptor, FIELD_LOWER, dimension);
    case DESCRIBED_EXTENT:
        return load_field(g, descriptor, FIELD_EXTENT, dimension);
    case DESCRIBED_COUNT:
        return ir_call_runtime(g->b, RUNTIME(situ_element_count), IR_VALUES(descriptor));
    case DESCRIBED_CONTIGUITY:
        break;
    }
    return ir_call_runtime(g->b, RUNTIME(situ_is_contiguous), IR_VALUES(descriptor));
}

/* ---- Selecting. The descriptor of an allocatable or a pointer of any rank is the start of a full one. */

Binding binding_with_rank(Generator *g, const Symbol *name, Binding selector)
{
    if (is_opaque(name))
        return selector;
    IrValue *descriptor = selector.address, *length = selector.length;
    if (is_string(name->type) && !has_deferred_length(name->type))
        length = type_size(name->type) < 0 ? load_field(g, descriptor, FIELD_ELEMENT_SIZE, NULL)
                                           : declared_length(g, name->type);
    if (has_descriptor(name))
        return (Binding){.address = descriptor, .length = length};
    Binding binding;
    if (name->shape_kind == SHAPE_ASSUMED) {
        IrType type = ref_type_of(name->type, name->rank, symbol_has(name, ATTR_CONTIGUOUS));
        binding = (Binding){
            .ref = ir_rebound(g->b, ir_descriptor_load(g->b, descriptor, DESCRIPTOR_FULL, type, 0, name->name), NULL)};
    } else {
        binding = binding_at(g, name, load_field(g, descriptor, FIELD_BASE, NULL), length);
    }
    if (name->type.is_polymorphic)
        binding.dynamic_type = selector.dynamic_type;
    return binding;
}

/* ---- Passing on */

typedef struct {
    IrValue *loan, *original;
} Loan;

static IrValue *new_descriptor_of(Generator *g, int64_t size)
{
    return scalar_storage(g, ir_index(g->b, size), IR_FLAG(TEMPORARY) | IR_FLAG(TARGET), "a descriptor");
}

static void end_loan(Generator *g, void *data)
{
    const Loan *loan = data;
    IrOp *present = ir_begin_if(g->b, is_not_null(g, loan->original));
    ir_call_runtime(g->b, RUNTIME(situ_end_array_loan), IR_VALUES(loan->loan, loan->original));
    ir_end(g->b, present, NULL, 0);
}

static StrideDemand demand_of(const Symbol *dummy)
{
    if (symbol_has(dummy, ATTR_CONTIGUOUS) ||
        !(has_opaque_descriptor(dummy) || dummy->convention == CONVENTION_GFORTRAN))
        return STRIDES_DENSE;
    if (dummy->convention != CONVENTION_GFORTRAN)
        return STRIDES_ANY;
    return symbol_has(dummy, ATTR_ASYNCHRONOUS) ? STRIDES_WHOLE_IN_PLACE : STRIDES_WHOLE;
}

IrValue *lend_described(Generator *g, IrValue *descriptor, IrValue *element_size, const Symbol *dummy)
{
    Loan loan = {new_descriptor_of(g, descriptor_size(DESCRIPTOR_FULL, MAX_RANK)), descriptor};
    IrValue *is_present = is_not_null(g, descriptor);
    IrOp *present = ir_begin_if(g->b, is_present);
    IrValue *size = element_size ? element_size : load_field(g, descriptor, FIELD_ELEMENT_SIZE, NULL);
    ir_call_runtime(g->b, RUNTIME(situ_lend_array),
                    IR_VALUES(loan.loan, descriptor, size, ir_index(g->b, demand_of(dummy))));
    ir_end(g->b, present, NULL, 0);
    if (demand_of(dummy) != STRIDES_ANY)
        defer(g, end_loan, arena_copy(g->arena, &loan, sizeof loan));
    return ir_select(g->b, is_present, loan.loan, null_address(g));
}

static IrValue *describe_for_gfortran(Generator *g, IrValue *descriptor)
{
    IrValue *converted = new_descriptor_of(g, sizeof(GfortranDescriptor)), *is_present = is_not_null(g, descriptor);
    IrOp *present = ir_begin_if(g->b, is_present);
    ir_call_runtime(g->b, RUNTIME(situ_describe_for_gfortran), IR_VALUES(converted, descriptor));
    ir_end(g->b, present, NULL, 0);
    return ir_select(g->b, is_present, converted, null_address(g));
}

/* Of a polymorphic actual argument, a dummy sees either all of each element or the part that has its type. */
static IrValue *size_seen_by(Generator *g, const Symbol *dummy, const Symbol *actual)
{
    if (!actual->type.is_polymorphic)
        return NULL;
    return type_size(dummy->type) >= 0 ? ir_index(g->b, type_size(dummy->type))
                                       : dynamic_size(g, gen_opaque_dynamic_type(g, actual), actual->type);
}

/* F2018 15.5.2.7: a pointer dummy with INTENT(IN) points to the actual argument, unless that is absent. */
static IrValue *pointer_to_opaque(Generator *g, const Symbol *dummy, const Symbol *actual)
{
    IrValue *target = binding_of(g, actual).address, *is_present = is_not_null(g, target);
    IrValue *pointer = new_descriptor_of(g, descriptor_size(DESCRIPTOR_FULL, MAX_RANK) + (int64_t)sizeof(void *));
    IrOp *present = ir_begin_if(g->b, is_present);
    IrValue *size =
        actual->type.is_polymorphic ? size_seen_by(g, dummy, actual) : load_field(g, target, FIELD_ELEMENT_SIZE, NULL);
    ir_call_runtime(g->b, RUNTIME(situ_point_to_array),
                    IR_VALUES(pointer, target, size, ir_index(g->b, has_descriptor(actual))));
    if (dummy->type.is_polymorphic) {
        IrValue *dynamic_type = gen_opaque_dynamic_type(g, actual);
        ir_store(g->b, dynamic_type, dynamic_type_address(g, pointer))->flags |= IR_FLAG(PUNNED);
    }
    ir_end(g->b, present, NULL, 0);
    return ir_select(g->b, is_present, pointer, null_address(g));
}

static IrValue *opaque_argument(Generator *g, const Symbol *dummy, const Symbol *actual)
{
    if (symbol_has(dummy, ATTR_POINTER) &&
        (!symbol_has(actual, ATTR_POINTER) || actual->type.is_polymorphic != dummy->type.is_polymorphic))
        return pointer_to_opaque(g, dummy, actual);
    IrValue *address = binding_of(g, actual).address;
    if (!has_opaque_descriptor(actual) || has_descriptor(dummy))
        return address;
    if (has_descriptor(actual)) /* F2018 15.5.2.12: with no storage, it is absent */
        address = ir_select(g->b, is_not_null(g, field_if_present(g, address, FIELD_BASE)), address, null_address(g));
    if (has_descriptor(actual) || actual->type.is_polymorphic || demand_of(dummy) != STRIDES_ANY)
        address = lend_described(g, address, size_seen_by(g, dummy, actual), dummy);
    if (dummy->convention == CONVENTION_GFORTRAN)
        return describe_for_gfortran(g, address);
    return has_opaque_descriptor(dummy) ? address : field_if_present(g, address, FIELD_BASE);
}

void pass_opaque(Generator *g, const Slot *slot, const Symbol *actual, IrValue **arguments)
{
    arguments[slot->parameter] = opaque_argument(g, slot->symbol, actual);
    if (slot->length_parameter != NO_PARAMETER)
        arguments[slot->length_parameter] =
            slot->symbol->type.is_polymorphic ? gen_opaque_dynamic_type(g, actual)
                                              : field_if_present(g, binding_of(g, actual).address, FIELD_ELEMENT_SIZE);
}

/* ---- Passing what has a known rank */

static bool gains_rank(const Symbol *dummy, const Expr *actual)
{
    return has_opaque_descriptor(dummy) && actual && !is_opaque_object(actual);
}

static Symbol *dummy_with_rank(Generator *g, const Symbol *dummy, int rank)
{
    Symbol *ranked = arena_copy(g->arena, dummy, sizeof *dummy);
    give_rank(g->arena, ranked, rank);
    ranked->has_rank_of_actual = true;
    return ranked;
}

Signature *signature_for_actuals(Generator *g, const Procedure *procedure, const ExprList *actuals)
{
    const SymbolList *dummies = &procedure->dummies;
    bool is_plain = true;
    for (int i = 0; i < actuals->count; i++)
        is_plain &= !gains_rank(dummies->items[i], actuals->items[i]);
    if (is_plain)
        return signature_of(g, procedure);
    Procedure *ranked = arena_copy(g->arena, procedure, sizeof *procedure);
    ranked->dummies.items = arena_copy(g->arena, dummies->items, (size_t)dummies->count * sizeof(Symbol *));
    for (int i = 0; i < actuals->count; i++)
        if (gains_rank(dummies->items[i], actuals->items[i]))
            ranked->dummies.items[i] = dummy_with_rank(g, dummies->items[i], actuals->items[i]->rank);
    Signature *signature = signature_of(g, ranked);
    for (int i = 0; i < actuals->count; i++) {
        Slot *slot = &signature->dummies[i];
        pointer_map_put(g->arena, &signature->slots, dummies->items[i], slot);
        if (slot->symbol == dummies->items[i] || slot->passing != PASS_REF)
            continue;
        IrParameter *parameter = &signature->parameters.items[slot->parameter];
        parameter->c_type_code = c_type_code(actuals->items[i]->type);
        parameter->flags |= is_assumed_size(actuals->items[i]) ? IR_FLAG(ASSUMED_SIZE) : 0;
    }
    return signature;
}

IrValue *descriptor_for_inquiries(Generator *g, IrValue *ref)
{
    IrValue *descriptor = new_descriptor_of(g, descriptor_size(DESCRIPTOR_FULL, ref->type.rank));
    ir_descriptor_store(g->b, ref, descriptor, DESCRIPTOR_FULL);
    return ir_select(g->b, is_not_null(g, ref), descriptor, null_address(g));
}
