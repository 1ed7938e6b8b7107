/* Actual arguments: each becomes what its dummy's slot asks for (F2018 15.5.2). */
#include "abi/runtime/copy_back.h"
#include "abi/runtime/descriptors.h"
#include "frontend/irgen/expr/array/expression.h"
#include "frontend/irgen/expr/call.h"
#include "frontend/irgen/expr/checks.h"
#include "frontend/irgen/expr/descriptor.h"
#include "frontend/irgen/expr/designator.h"
#include "frontend/irgen/expr/dynamic_type.h"
#include "frontend/irgen/expr/opaque.h"
#include "frontend/irgen/expr/values.h"
#include "frontend/irgen/expr/variable.h"

typedef struct {
    IrValue *value;
    IrValue *length; /* of a string; its address, for a dummy that has_length_apart; or a dynamic type */
    IrValue *size;   /* in bytes, for -fcheck; or NULL */
} Passed;

static bool may_be_defined(const Symbol *dummy)
{
    return !symbol_has(dummy, ATTR_VALUE) && (symbol_has(dummy, ATTR_INTENT_OUT) || !symbol_has(dummy, ATTR_INTENT_IN));
}

static const char *argument_purpose(Generator *g, const Signature *signature, const Symbol *dummy)
{
    if (!signature->procedure->has_explicit_interface)
        return arena_format(g->arena, "an argument of %s", signature->procedure->name);
    return arena_format(g->arena, "the argument %s of %s", dummy->name, signature->procedure->name);
}

/* ---- What an actual argument supplies, for -fcheck */

static bool has_checked_size(const Generator *g, const Slot *slot)
{
    const Symbol *dummy = slot->symbol;
    if (!g->options->check_bounds || slot->passing != PASS_ADDRESS)
        return false;
    if (dummy->rank > 0)
        return dummy->shape_kind == SHAPE_EXPLICIT && type_size(dummy->type) != 0;
    return is_string(dummy->type) && dummy->type.length_kind != LENGTH_ASSUMED;
}

static IrValue *size_in_bytes(Generator *g, IrValue *ref)
{
    IrShape shape = ir_ref_shape(g->b, ref);
    return ir_mul(g->b, ir_element_count(g->b, &shape), shape.element_size);
}

/* F2018 15.5.2.11: an element, or a substring of one, stands for the rest of its array. NULL if that is not known. */
static IrValue *size_of_sequence(Generator *g, const Expr *actual, Passed start)
{
    const Expr *element = actual->kind == EXPR_SUBSTRING ? expr_base(actual) : actual;
    if (element->kind != EXPR_SUBSCRIPT)
        return is_string(actual->type) ? start.length : NULL;
    const Expr *array = element->subscript.base;
    if (is_assumed_size(array) || !expr_is_simply_contiguous(array) || expr_contains(array, is_impure_call))
        return NULL;
    IrValue *ref = gen_whole_array(g, array);
    IrValue *skipped = ir_sub(g->b, ir_bitcast(g->b, start.value, ir_type(IR_I64)),
                              ir_bitcast(g->b, ir_ref_base(g->b, ref), ir_type(IR_I64)));
    return ir_sub(g->b, size_in_bytes(g, ref), skipped);
}

/* F2018 15.5.2.4: a string dummy that is allocatable, a pointer or of assumed shape has the length of its actual. */
static bool has_checked_length(const Generator *g, const Symbol *dummy)
{
    return g->options->check_bounds && is_string(dummy->type) && dummy->type.length_kind == LENGTH_CONSTANT &&
           !symbol_has(dummy, ATTR_OPTIONAL) && (has_descriptor(dummy) || dummy->shape_kind == SHAPE_ASSUMED);
}

static void check_length(Generator *g, const Signature *signature, const Symbol *dummy, const Expr *actual,
                         IrValue *length)
{
    check_same_length(g, declared_length(g, dummy->type), length,
                      arena_format(g->arena, "%s and %s", argument_purpose(g, signature, dummy), describe(g, actual)));
}

/* ---- Scalars */

static Value copy_if_present(Generator *g, Value value, Type type)
{
    IrValue *is_present = is_not_null(g, value.address);
    if (type.is_polymorphic)
        value.dynamic_type = or_declared_type(g, value.address, value.dynamic_type, type);
    IrValue *address = scalar_storage(g, element_size(g, type, value.length), IR_FLAG(TEMPORARY), "a VALUE argument");
    IrValue *storage = storage_of_value(g, (Value){.address = address, .length = value.length}, type);
    IrOp *present = ir_begin_if(g->b, is_present);
    construct_value(g, (Value){.address = address, .length = value.length}, value, type);
    ir_else(g->b, present, NULL, 0);
    initialize_storage(g, storage, type);
    ir_end(g->b, present, NULL, 0);
    defer_destroy(g, storage, type);
    return (Value){.address = ir_select(g->b, is_present, address, null_address(g)), .length = value.length};
}

static Passed pass_scalar(Generator *g, const Symbol *dummy, const Expr *actual)
{
    Value value;
    /* An element, even of a constant, may be the start of a sequence. */
    if (!expr_is_variable(actual) && !expr_base(actual))
        value = gen_detached_value(g, actual);
    else
        value = symbol_has(dummy, ATTR_OPTIONAL) ? gen_value_or_null(g, actual) : gen_value(g, actual);
    if (symbol_has(dummy, ATTR_VALUE) && value.address) {
        bool is_conditional = symbol_has(dummy, ATTR_OPTIONAL) && may_be_absent(actual);
        value = is_conditional ? copy_if_present(g, value, actual->type)
                               : temporary_copy(g, value, actual->type, "a VALUE argument");
    }
    return (Passed){.value = value_address(g, value, actual->type), .length = value.length};
}

/* As in gfortran, an optional number or logical goes by value, and a flag says whether it is present. */
static void pass_optional_value(Generator *g, const Slot *slot, const Expr *actual, IrValue **arguments)
{
    Type type = slot->symbol->type;
    Value value = {.scalar = zero_of(g, type)};
    IrValue *is_present = ir_bool(g->b, false);
    if (actual && actual->kind != EXPR_NULL) {
        Value given = gen_value_or_null(g, actual);
        is_present = given.address && may_be_absent(actual) ? is_not_null(g, given.address) : ir_bool(g->b, true);
        Choice choice = begin_choice(g, is_present, type);
        choose_otherwise(g, &choice, given);
        value = end_choice(g, &choice, value, NULL);
    }
    split_into_parts(g, slot, value, &arguments[slot->parameter]);
    arguments[slot->presence_parameter] = to_stored(g, is_present, presence_type());
}

/* ---- Arrays */

typedef struct {
    IrValue *copy, *original;
} CopyOut;

static void copy_out(Generator *g, void *data)
{
    const CopyOut *refs = data;
    ir_build(g->b, OP_COPY_OUT, IR_VALUES(refs->copy, refs->original));
}

static IrValue *start_of_column(Generator *g, IrValue *ref, const IrSlice *column)
{
    return ir_ref_base(g->b, ir_section(g->b, ref, column));
}

/* Stores nothing unless the callee did. */
static void copy_out_changes(Generator *g, void *data)
{
    const CopyOut *refs = data;
    IrBuilder *b = g->b;
    IrShape shape = ir_ref_shape(b, refs->original);
    IrOp *was_copied = ir_begin_if(b, ir_binary(b, OP_NE, ir_ref_base(b, refs->copy), ir_ref_base(b, refs->original)));
    IrOp *loops[IR_MAX_RANK];
    IrSlice column[IR_MAX_RANK] = {{ir_index(b, 0), shape.extents[0], ir_index(b, 1)}};
    for (int d = shape.rank - 1; d > 0; d--) {
        loops[d] = ir_begin_do(b, ir_index(b, 0), shape.extents[d], NULL, 0);
        column[d].first = ir_loop_index(loops[d], 0);
    }
    IrValue *original = start_of_column(g, refs->original, column), *copy = start_of_column(g, refs->copy, column);
    IrValue *stride = ir_ref_stride(b, refs->original, 0);
    ir_call_runtime(b, RUNTIME(situ_copy_back),
                    IR_VALUES(original, stride, copy, shape.extents[0], shape.element_size));
    for (int d = 1; d < shape.rank; d++)
        ir_end(b, loops[d], NULL, 0);
    ir_end(b, was_copied, NULL, 0);
}

static IrValue *copy_in_and_out(Generator *g, IrValue *ref, const char *purpose, CleanupAction *copy_back)
{
    IrValue *copy = with_type_of(g, ir_copy_in(g->b, ref, IR_FLAG(TEMPORARY), purpose), ref);
    if (copy != ref && copy_back)
        defer(g, copy_back, arena_copy(g->arena, &(CopyOut){copy, ref}, sizeof(CopyOut)));
    return copy;
}

IrValue *dense_copy(Generator *g, IrValue *ref, const Symbol *dummy, const char *purpose)
{
    CleanupAction *copy_back = symbol_has(dummy, ATTR_INTENT_OUT) ? copy_out : copy_out_changes;
    return copy_in_and_out(g, ref, purpose, may_be_defined(dummy) ? copy_back : NULL);
}

/* An absent array is copied as an empty one. */
static IrValue *copy_array_if_present(Generator *g, const Expr *actual, const char *purpose)
{
    IrValue *ref = gen_array_or_null(g, actual, purpose), *is_present = is_not_null(g, ref);
    IrSlice slices[IR_MAX_RANK];
    for (int d = 0; d < actual->rank; d++) {
        IrValue *count = ir_select(g->b, is_present, ir_ref_extent(g->b, ref, d), ir_index(g->b, 0));
        slices[d] = (IrSlice){ir_index(g->b, 0), count, ir_index(g->b, 1)};
    }
    IrValue *section = ir_section(g->b, ref, slices);
    if (actual->type.is_polymorphic)
        with_dynamic_type(g, section, actual->type,
                          or_declared_type(g, ref, dynamic_type_of_ref(g, ref, actual->type), actual->type));
    IrValue *copy = gen_array_copy(g, variable_for(g, actual, section), purpose);
    return with_type_of(g, ir_select(g->b, is_present, copy, ir_null(g->module, copy->type)), copy);
}

static IrValue *gen_actual_array(Generator *g, const Symbol *dummy, const Expr *actual, const char *purpose)
{
    if (!symbol_has(dummy, ATTR_VALUE))
        return (symbol_has(dummy, ATTR_OPTIONAL) ? gen_array_or_null : gen_array)(g, actual, purpose);
    bool is_conditional = symbol_has(dummy, ATTR_OPTIONAL) && may_be_absent(actual);
    return is_conditional ? copy_array_if_present(g, actual, purpose) : gen_array_copy(g, actual, purpose);
}

/* gfortran's strides count elements. Those of an array of numbers always can, since numbers are aligned. */
static IrValue *with_whole_strides(Generator *g, IrValue *ref, const Symbol *dummy, Type type, const char *purpose)
{
    if (type_size(type) == type_alignment(type))
        return ref;
    IrBuilder *b = g->b;
    IrValue *size = ir_binary(b, OP_MAX, ir_ref_element_size(b, ref), ir_index(b, 1)), *is_misfit = ir_bool(b, false);
    for (int d = 0; d < ref->type.rank; d++) {
        IrValue *has_rest = ir_binary(b, OP_NE, ir_binary(b, OP_REM, ir_ref_stride(b, ref, d), size), ir_index(b, 0));
        IrValue *steps = ir_binary(b, OP_GT, ir_ref_extent(b, ref, d), ir_index(b, 1));
        is_misfit = ir_binary(b, OP_OR, is_misfit, ir_binary(b, OP_AND, has_rest, steps));
    }
    is_misfit = ir_binary(b, OP_AND, is_misfit, is_not_null(g, ref));
    if (symbol_has(dummy, ATTR_ASYNCHRONOUS)) {
        gen_failure_if(g, is_misfit, MISFIT_ASYNCHRONOUS_ARGUMENT, NULL, 0);
        return ref;
    }
    IrValue *copy = dense_copy(g, ir_select(b, is_misfit, ref, ir_null(g->module, ref->type)), dummy, purpose);
    return ir_select(b, is_misfit, copy, ref);
}

static IrValue *gen_array_argument(Generator *g, const Signature *signature, const Symbol *dummy, const Expr *actual)
{
    const char *purpose = argument_purpose(g, signature, dummy);
    IrValue *ref = gen_actual_array(g, dummy, actual, purpose);
    bool is_dense = ref->type.contiguous || expr_is_simply_contiguous(actual);
    if (actual->type.is_polymorphic && !dummy->type.is_polymorphic && dummy->type.category == TYPE_DERIVED) {
        ref = declared_part(g, ref, dummy->type);
        is_dense = false;
    }
    bool must_be_dense = dummy->shape_kind != SHAPE_ASSUMED || symbol_has(dummy, ATTR_CONTIGUOUS);
    if (!must_be_dense && !is_dense && dummy->convention == CONVENTION_GFORTRAN)
        return with_whole_strides(g, ref, dummy, actual->type, purpose);
    if (!must_be_dense || is_dense)
        return ref;
    if (!may_be_defined(dummy) || is_read_only(actual))
        return copy_in_and_out(g, ref, purpose, NULL);
    return may_stand_for_constant(actual) ? dense_copy(g, ref, dummy, purpose)
                                          : copy_in_and_out(g, ref, purpose, copy_out);
}

/* ---- Allocatables and pointers */

/* An actual's descriptor, and the whole one that C is given in its place. */
typedef struct {
    const Expr *actual;
    const Symbol *dummy;
    IrValue *original, *stand_in;
} Relayout;

static void update_original(Generator *g, void *data)
{
    const Relayout *relayout = data;
    const Expr *actual = relayout->actual;
    IrOp *present = ir_begin_if(g->b, is_not_null(g, relayout->original));
    mend_foreign_extents(g, relayout->stand_in, actual->rank);
    IrValue *ref = load_symbol_descriptor(g, relayout->dummy, relayout->stand_in, storage_flags(actual),
                                          designator_name(g, actual));
    store_object(g, ref, actual->type, relayout->original, expr_whole_symbol(actual))->flags |= IR_FLAG(MOVES);
    ir_end(g->b, present, NULL, 0);
}

static void store_field(Generator *g, IrValue *descriptor, DescriptorField field, int64_t value)
{
    ir_store(g->b, ir_integer(g->module, ir_integer_type(descriptor_field_size(field)), value),
             offset_by(g, descriptor, descriptor_field_offset(field, 0)));
}

/* The fields that only C reads. */
static void describe_for_c(Generator *g, IrValue *descriptor, const Symbol *dummy, const Expr *actual)
{
    if (!has_deferred_length(dummy->type) && !dummy->type.is_polymorphic) {
        bool is_assumed = type_size(dummy->type) < 0 && actual->kind != EXPR_NULL;
        ir_store(g->b,
                 is_assumed ? gen_length(g, actual) : ir_not_negative(g->b, ir_index(g->b, type_size(dummy->type))),
                 offset_by(g, descriptor, descriptor_field_offset(FIELD_ELEMENT_SIZE, 0)));
    }
    store_field(g, descriptor, FIELD_VERSION, DESCRIPTOR_VERSION);
    store_field(g, descriptor, FIELD_RANK, dummy->rank);
    store_field(g, descriptor, FIELD_ATTRIBUTE,
                symbol_has(dummy, ATTR_ALLOCATABLE) ? DESCRIBES_ALLOCATABLE : DESCRIBES_POINTER);
    store_field(g, descriptor, FIELD_TYPE, c_type_code(dummy->type));
}

static IrValue *new_descriptor(Generator *g, const Symbol *dummy)
{
    int64_t room_for_type = dummy->type.is_polymorphic ? sizeof(void *) : 0;
    IrValue *size = ir_index(g->b, descriptor_size(DESCRIPTOR_FULL, dummy->rank) + room_for_type);
    return scalar_storage(g, size, IR_FLAG(TEMPORARY), "a descriptor");
}

static IrValue *pass_stand_in(Generator *g, const Symbol *dummy, const Expr *actual, bool is_bind_c)
{
    Relayout relayout = {actual, dummy, gen_descriptor_address_or_null(g, actual), new_descriptor(g, dummy)};
    IrValue *is_present = is_not_null(g, relayout.original);
    IrOp *present = ir_begin_if(g->b, is_present);
    IrValue *ref = load_descriptor(g, actual, relayout.original);
    /* F2018 18.6: the caller deallocates for C. */
    if (is_bind_c && symbol_has(dummy, ATTR_ALLOCATABLE) && symbol_has(dummy, ATTR_INTENT_OUT) &&
        !symbol_has(dummy, ATTR_INTENT_IN)) {
        free_allocation(g, ref, actual->type);
        nullify_descriptor(g, relayout.stand_in, dummy);
    } else {
        store_object(g, ref, actual->type, relayout.stand_in, dummy)->flags |= IR_FLAG(MOVES);
    }
    describe_for_c(g, relayout.stand_in, dummy, actual);
    ir_end(g->b, present, NULL, 0);
    if (may_be_defined(dummy))
        defer(g, update_original, arena_copy(g->arena, &relayout, sizeof relayout));
    return ir_select(g->b, is_present, relayout.stand_in, null_address(g));
}

/* F2018 15.5.2.7: a pointer dummy with INTENT(IN) points to the actual argument, unless that is absent. */
static IrValue *pass_target(Generator *g, const Symbol *dummy, const Expr *actual, bool is_for_c)
{
    IrValue *descriptor = new_descriptor(g, dummy);
    bool is_optional = actual->kind == EXPR_VARIABLE && symbol_has(actual->symbol, ATTR_OPTIONAL);
    IrValue *is_present = is_optional ? gen_is_present(g, actual->symbol) : NULL;
    IrOp *present = is_optional ? ir_begin_if(g->b, is_present) : NULL;
    gen_pointer_assignment(g, descriptor, dummy, actual, NULL);
    if (is_for_c && has_descriptor(dummy))
        describe_for_c(g, descriptor, dummy, actual);
    if (!is_optional)
        return descriptor;
    ir_end(g->b, present, NULL, 0);
    return ir_select(g->b, is_present, descriptor, null_address(g));
}

static Passed descriptor_of(Generator *g, const Symbol *holder, IrValue *address)
{
    return (Passed){.value = address, .length = has_length_apart(holder) ? length_address(g, holder, address) : NULL};
}

static Passed pass_descriptor(Generator *g, const Symbol *dummy, const Expr *actual, bool is_bind_c)
{
    bool is_for_c = is_bind_c || is_fully_described(dummy);
    if (!symbol_has(dummy, ATTR_OPTIONAL))
        check_present(g, actual);
    const Symbol *whole = expr_whole_symbol(actual);
    if (!whole || !symbol_has(whole, dummy->attributes & (ATTR_ALLOCATABLE | ATTR_POINTER)) ||
        (has_length_apart(dummy) && !has_length_apart(whole)) ||
        dummy->type.is_polymorphic != whole->type.is_polymorphic)
        return descriptor_of(g, dummy, pass_target(g, dummy, actual, is_for_c));
    if (has_descriptor(dummy) && is_for_c)
        return (Passed){.value = pass_stand_in(g, dummy, actual, is_bind_c)};
    return descriptor_of(g, whole, gen_descriptor_address_or_null(g, actual));
}

/* ---- Any argument */

/* Of a scalar that travels with a descriptor. */
static IrValue *described_size(Generator *g, const Symbol *dummy, Type type, Passed scalar)
{
    if (type_size(dummy->type) >= 0)
        return ir_index(g->b, type_size(dummy->type));
    return element_size(g, type,
                        type.is_polymorphic ? or_declared_type(g, scalar.value, scalar.length, type) : scalar.length);
}

static Passed pass_by_reference(Generator *g, const Signature *signature, const Slot *slot, const Expr *actual)
{
    const Symbol *dummy = slot->symbol;
    bool needs_length = slot->length_parameter != NO_PARAMETER;
    if (symbol_has(dummy, ATTR_ALLOCATABLE | ATTR_POINTER)) {
        Passed passed = pass_descriptor(g, dummy, actual, signature->procedure->is_bind_c);
        if (has_checked_length(g, dummy) && actual->kind == EXPR_VARIABLE)
            check_length(g, signature, dummy, actual, gen_length(g, actual));
        if (!has_length_apart(dummy))
            passed.length = needs_length && actual->kind != EXPR_NULL ? gen_length(g, actual) : NULL;
        return passed;
    }
    if (slot->passing == PASS_PROCEDURE)
        return (Passed){.value = gen_value(g, actual).scalar,
                        .length = needs_length ? known_result_length(g, actual) : NULL};
    if (actual->rank > 0 && !signature->procedure->is_elemental) {
        IrValue *ref = gen_array_argument(g, signature, dummy, actual);
        if (has_checked_length(g, dummy))
            check_length(g, signature, dummy, actual, ir_ref_element_size(g->b, ref));
        IrValue *length = dummy->type.is_polymorphic ? dynamic_type_of_ref(g, ref, actual->type)
                          : needs_length             ? ir_ref_element_size(g->b, ref)
                                                     : NULL;
        if (slot->passing == PASS_REF)
            return (Passed){.value = ref, .length = length};
        return (Passed){ir_ref_base(g->b, ref), length,
                        has_checked_size(g, slot) && !is_assumed_size(actual) ? size_in_bytes(g, ref) : NULL};
    }
    Passed scalar = pass_scalar(g, dummy, actual);
    if (slot->passing == PASS_REF)
        scalar.value = scalar_ref(g, scalar.value, described_size(g, dummy, actual->type, scalar));
    if (has_checked_size(g, slot))
        scalar.size = dummy->rank > 0 ? size_of_sequence(g, actual, scalar) : scalar.length;
    if (dummy->type.is_polymorphic)
        scalar.length = dynamic_type_of(g, (Value){.length = scalar.length}, actual->type);
    return scalar;
}

IrValue *pass_argument(Generator *g, const Signature *signature, const Slot *slot, const Expr *actual,
                       IrValue **arguments)
{
    if (actual && is_opaque_object(actual)) {
        pass_opaque(g, slot, actual->symbol, arguments);
        return NULL;
    }
    Passed passed = {0};
    if (slot->presence_parameter != NO_PARAMETER) {
        pass_optional_value(g, slot, actual, arguments);
    } else if (slot->passing == PASS_REGISTERS) {
        split_into_parts(g, slot, gen_value(g, actual), &arguments[slot->parameter]);
        passed.length = declared_length(g, slot->symbol->type);
    } else if (!actual || (actual->kind == EXPR_NULL && !symbol_has(slot->symbol, ATTR_ALLOCATABLE | ATTR_POINTER))) {
        arguments[slot->parameter] = ir_null(g->module, signature->parameters.items[slot->parameter].type);
    } else {
        passed = pass_by_reference(g, signature, slot, actual);
        arguments[slot->parameter] = passed.value;
    }
    if (slot->length_parameter != NO_PARAMETER && !passed.length)
        passed.length =
            has_length_apart(slot->symbol) || slot->symbol->type.is_polymorphic ? null_address(g) : ir_index(g->b, 0);
    if (slot->length_parameter != NO_PARAMETER)
        arguments[slot->length_parameter] = passed.length;
    return passed.size;
}
