/* The calling convention. It is gfortran's wherever no descriptor is involved, and C's for bind(c). */
#include "frontend/irgen/expr/signature.h"
#include "frontend/irgen/expr/call.h"
#include "frontend/irgen/expr/variable.h"
#include "frontend/tree/mpi.h"

typedef struct {
    Generator *g;
    Signature *signature;
    Registers taken;
} Layout;

/* CFI_type_... as GCC's ISO_Fortran_binding.h has them. */
int c_type_code(Type type)
{
    enum { KIND_SHIFT = 8, STRUCTURE = 6, DATA_POINTER = 7, FUNCTION_POINTER = 8, OTHER = -1 };
    static const int records[] = {
        [BUILTIN_NONE] = STRUCTURE, [BUILTIN_C_PTR] = DATA_POINTER, [BUILTIN_C_FUNPTR] = FUNCTION_POINTER};
    static const int categories[] = {
        [TYPE_INTEGER] = 1, [TYPE_LOGICAL] = 2, [TYPE_REAL] = 3, [TYPE_COMPLEX] = 4, [TYPE_CHARACTER] = 5};
    if (type.category == TYPE_ASSUMED || is_unlimited(type))
        return OTHER;
    if (type.category == TYPE_DERIVED)
        return records[type.derived->builtin];
    return categories[type.category] + (type.kind << KIND_SHIFT);
}

static int add_parameter(Layout *layout, IrParameter parameter)
{
    ir_take_registers(&layout->taken, &parameter);
    VECTOR_PUSH(layout->g->arena, &layout->signature->parameters, parameter);
    return layout->signature->parameters.count - 1;
}

static int add_length(Layout *layout, const Slot *slot)
{
    if (has_length_apart(slot->symbol)) {
        IrParameter address = layout->signature->parameters.items[slot->parameter];
        address.flags &= ~IR_FLAG(RESULT);
        return add_parameter(layout, address);
    }
    if (slot->symbol->type.is_polymorphic)
        return add_parameter(layout,
                             (IrParameter){.type = ir_type(IR_PTR), .flags = IR_FLAG(READONLY) | IR_FLAG(OPTIONAL)});
    return add_parameter(layout, (IrParameter){.type = ir_type(IR_I64)});
}

static IrFlags sharing_flags(const Symbol *symbol)
{
    Symbol as_declared = *symbol;
    as_declared.attributes &= ~(unsigned)ATTR_KEPT;
    return symbol_flags(&as_declared) | (symbol_has(symbol, ATTR_KEPT) ? IR_FLAG(KEPT) : 0);
}

static IrFlags parameter_flags(const Symbol *symbol)
{
    IrFlags flags = sharing_flags(symbol);
    if (symbol_has(symbol, ATTR_INTENT_IN) && !symbol_has(symbol, ATTR_INTENT_OUT))
        flags |= IR_FLAG(READONLY);
    if (symbol_has(symbol, ATTR_INTENT_OUT))
        flags |= IR_FLAG(DEFINABLE);
    if (symbol_has(symbol, ATTR_OPTIONAL))
        flags |= IR_FLAG(OPTIONAL);
    return flags;
}

/* The one parameter of anything that is not passed in registers. */
static void add_reference(Layout *layout, Slot *slot, IrFlags flags)
{
    const Symbol *symbol = slot->symbol;
    const Procedure *procedure = layout->signature->procedure;
    bool is_from_c = (procedure->is_bind_c && symbol->scope == procedure->scope) || is_fully_described(symbol);
    IrParameter parameter = {.type = ir_type(IR_PTR), .flags = flags};
    if (is_opaque(symbol)) {
        parameter.flags |= has_opaque_descriptor(symbol) ? IR_FLAG(TARGET) : 0;
    } else if (slot->passing == PASS_REF) {
        parameter.flags |= symbol->convention == CONVENTION_GFORTRAN ? IR_FLAG(GFORTRAN) : 0;
        bool is_dense = symbol->shape_kind != SHAPE_ASSUMED || (symbol_has(symbol, ATTR_CONTIGUOUS) && !is_from_c);
        parameter.type = ref_type_of(symbol->type, symbol->rank, is_dense);
        parameter.c_type_code = is_from_c ? c_type_code(symbol->type) : 0;
    } else if (slot->passing == PASS_DESCRIPTOR) {
        parameter.size = is_from_c ? 0 : descriptor_size(descriptor_form_of_rank(symbol->rank), symbol->rank);
        parameter.size += symbol->type.is_polymorphic ? (int64_t)sizeof(void *) : 0;
        parameter.flags &= is_from_c ? ~IR_FLAG(READONLY) : ~(IrFlags)0; /* see mend_foreign_extents */
    } else if (slot->passing != PASS_PROCEDURE && symbol->rank == 0 && symbol_storage_size(symbol) > 0) {
        parameter.size = symbol_storage_size(symbol);
    } else if (slot->passing != PASS_PROCEDURE && symbol->rank == 0 && is_string(symbol->type) &&
               layout->signature->procedure->has_explicit_interface) {
        parameter.flags |= IR_FLAG(STRING);
    }
    slot->parameter = add_parameter(layout, parameter);
}

static Slot new_slot(const Symbol *symbol, Passing passing)
{
    return (Slot){.symbol = symbol,
                  .passing = passing,
                  .parameter = NO_PARAMETER,
                  .length_parameter = NO_PARAMETER,
                  .presence_parameter = NO_PARAMETER};
}

static Passing reference_passing(const Symbol *symbol, bool array_is_ref)
{
    if (symbol->type.category == TYPE_PROCEDURE)
        return symbol_has(symbol, ATTR_POINTER) ? PASS_ADDRESS : PASS_PROCEDURE;
    if (has_descriptor(symbol))
        return PASS_DESCRIPTOR;
    return symbol->has_rank_of_actual || (symbol->rank > 0 && array_is_ref && !is_opaque(symbol)) ? PASS_REF
                                                                                                  : PASS_ADDRESS;
}

/* A dynamic type travels as a length does. */
static bool needs_length(const Slot *slot)
{
    if (slot->symbol->type.is_polymorphic)
        return slot->passing != PASS_DESCRIPTOR;
    if (is_fully_described(slot->symbol))
        return slot->symbol->convention == CONVENTION_GFORTRAN && is_string(slot->symbol->type);
    Type type = slot->passing == PASS_PROCEDURE ? result_type(slot->symbol->type) : slot->symbol->type;
    return has_length_apart(slot->symbol) ||
           (is_string(type) && !has_deferred_length(type) && slot->passing != PASS_REF);
}

/* Any other VALUE dummy is given the address of a copy. */
static bool is_passed_by_value(const Symbol *dummy, bool is_bind_c)
{
    if (!symbol_has(dummy, ATTR_VALUE) || dummy->rank > 0)
        return false;
    if (symbol_has(dummy, ATTR_OPTIONAL))
        return !is_bind_c && !is_held_in_memory(dummy->type);
    return is_string(dummy->type) ? type_size(dummy->type) > 0 : !has_allocatables(dummy->type);
}

static bool registers_remain(const Layout *layout, const Slot *slot)
{
    Registers taken = layout->taken;
    for (int i = 0; i < slot->part_count; i++)
        if (!ir_take_registers(&taken, &(IrParameter){.type = slot->parts[i]}))
            return false;
    return true;
}

static Slot lay_out_value(Layout *layout, const Symbol *dummy)
{
    Slot slot = new_slot(dummy, PASS_REGISTERS);
    if (!choose_parts(&slot, dummy->type) || (slot.part_count > 1 && !registers_remain(layout, &slot))) {
        slot.passing = PASS_STACK;
        IrFlags alignment = type_alignment(dummy->type) == WIDEST_KIND ? IR_FLAG(WIDE) : 0;
        add_reference(layout, &slot, IR_FLAG(BY_VALUE) | IR_FLAG(READONLY) | alignment);
        return slot;
    }
    slot.parameter = layout->signature->parameters.count;
    for (int i = 0; i < slot.part_count; i++)
        add_parameter(layout, (IrParameter){.type = slot.parts[i]});
    return slot;
}

static Slot lay_out_dummy(Layout *layout, const Symbol *dummy)
{
    if (is_passed_by_value(dummy, layout->signature->procedure->is_bind_c))
        return lay_out_value(layout, dummy);
    Slot slot = new_slot(dummy, reference_passing(dummy, dummy->shape_kind == SHAPE_ASSUMED));
    /* F2018 18.3.6: C is told an assumed length by a descriptor. */
    if (layout->signature->procedure->is_bind_c && slot.passing == PASS_ADDRESS && type_size(dummy->type) < 0 &&
        dummy->rank == 0 && !is_opaque(dummy))
        slot.passing = PASS_REF;
    add_reference(layout, &slot, parameter_flags(dummy));
    return slot;
}

static bool is_returned_by_value(const Procedure *function)
{
    Type type = function->result->type;
    if (function->result->rank > 0 || symbol_has(function->result, ATTR_ALLOCATABLE | ATTR_POINTER))
        return false;
    return !is_held_in_memory(type) || function->is_bind_c || function->result->convention == CONVENTION_GFORTRAN ||
           (type.derived && type.derived->builtin != BUILTIN_NONE);
}

static Slot lay_out_result(Layout *layout, const Procedure *procedure)
{
    const Symbol *result = procedure->result ? procedure->result : procedure->return_index;
    if (!result)
        return new_slot(NULL, PASS_NOTHING);
    Slot slot = new_slot(result, PASS_REGISTERS);
    /* f2c returns a real as a double, and a complex number through a first argument. */
    bool is_f2c = layout->g->options->calls_as_f2c && !procedure->is_bind_c;
    if ((!procedure->result || is_returned_by_value(procedure)) && !(is_f2c && result->type.category == TYPE_COMPLEX) &&
        choose_parts(&slot, result->type)) {
        if (is_f2c && slot.parts[0].kind == IR_F32)
            slot.parts[0] = ir_type(IR_F64);
        for (int i = 0; i < slot.part_count; i++)
            VECTOR_PUSH(layout->g->arena, &layout->signature->results, slot.parts[i]);
        layout->taken.integers += slot.parts[0].kind == IR_C128; /* it is returned in memory, whose address is passed */
        return slot;
    }
    slot.passing = reference_passing(result, true);
    bool is_address = result->rank == 0 && symbol_has(result, ATTR_ALLOCATABLE | ATTR_POINTER) &&
                      !is_string(result->type) && !result->type.is_polymorphic;
    add_reference(layout, &slot, sharing_flags(result) | IR_FLAG(RESULT) | (is_address ? IR_FLAG(RETURNED) : 0));
    if (needs_length(&slot))
        slot.length_parameter = add_length(layout, &slot);
    if (procedure->is_bind_c && !is_address) /* C returns the address of a large struct too */
        VECTOR_PUSH(layout->g->arena, &layout->signature->results, ir_type(IR_PTR));
    return slot;
}

static void lay_out_host_variables(Layout *layout, const Procedure *internal)
{
    for (int i = 0; i < internal->captured.count; i++) {
        const Symbol *symbol = internal->captured.items[i];
        if (symbol_is_static(symbol))
            continue;
        Slot slot = new_slot(symbol, reference_passing(symbol, true));
        add_reference(layout, &slot, parameter_flags(symbol) | (holds_pointers(symbol) ? IR_FLAG(TARGET) : 0));
        if (needs_length(&slot) && (slot.passing == PASS_PROCEDURE || type_size(symbol->type) < 0))
            slot.length_parameter = add_length(layout, &slot);
        VECTOR_PUSH(layout->g->arena, &layout->signature->captures, slot);
    }
    if (needs_trampolines(internal->host))
        layout->signature->trampolines_parameter =
            add_parameter(layout, (IrParameter){.type = ir_type(IR_PTR), .flags = IR_FLAG(TARGET)});
}

static Signature *lay_out(Generator *g, const Procedure *procedure)
{
    Signature *signature = ARENA_NEW(g->arena, Signature);
    Layout layout = {.g = g, .signature = signature};
    signature->procedure = procedure;
    signature->trampolines_parameter = NO_PARAMETER;
    signature->result = lay_out_result(&layout, procedure);
    if (procedure->result)
        pointer_map_put(g->arena, &signature->slots, procedure->result, &signature->result);

    signature->dummies = ARENA_ARRAY(g->arena, Slot, procedure->dummies.count);
    for (int i = 0; i < procedure->dummies.count; i++) {
        signature->dummies[i] = lay_out_dummy(&layout, procedure->dummies.items[i]);
        pointer_map_put(g->arena, &signature->slots, procedure->dummies.items[i], &signature->dummies[i]);
    }
    for (Slot *slot = signature->dummies; slot < signature->dummies + procedure->dummies.count; slot++)
        if (slot->passing == PASS_REGISTERS && symbol_has(slot->symbol, ATTR_OPTIONAL))
            slot->presence_parameter = add_parameter(&layout, (IrParameter){.type = stored_type(presence_type())});
    for (int i = 0; i < procedure->dummies.count; i++)
        if (needs_length(&signature->dummies[i]) && !procedure->is_bind_c &&
            !(procedure->argument_forms && procedure->argument_forms[i]))
            signature->dummies[i].length_parameter = add_length(&layout, &signature->dummies[i]);

    signature->own_parameter_count = signature->parameters.count;
    if (procedure->kind == PROCEDURE_INTERNAL && procedure->host)
        lay_out_host_variables(&layout, procedure);
    return signature;
}

Signature *signature_of(Generator *g, const Procedure *procedure)
{
    Signature *signature = pointer_map_get(&g->file->signatures, procedure);
    if (!signature) {
        signature = lay_out(g, procedure);
        pointer_map_put(g->arena, &g->file->signatures, procedure, signature);
    }
    return signature;
}

Signature *implied_signature(Generator *g, const Procedure *procedure, const ExprList *actuals)
{
    Procedure *implied = arena_copy(g->arena, procedure, sizeof *procedure);
    implied->dummies = (SymbolList){0};
    for (int i = 0; i < actuals->count; i++) {
        /* Even a scalar may be the start of an array. */
        Symbol dummy = {.kind = SYMBOL_VARIABLE,
                        .name = "an argument",
                        .attributes = ATTR_DUMMY,
                        .type = without_polymorphism(actuals->items[i]->type),
                        .shape_kind = SHAPE_ASSUMED_SIZE,
                        .rank = 1};
        if (has_deferred_length(dummy.type))
            dummy.type.length_kind = LENGTH_ASSUMED;
        ArgumentForm form = procedure->argument_forms ? procedure->argument_forms[i] : ARGUMENT_PLAIN;
        if (form == ARGUMENT_BY_VALUE)
            dummy = (Symbol){SYMBOL_VARIABLE, dummy.name, .attributes = ATTR_DUMMY | ATTR_VALUE, .type = dummy.type};
        VECTOR_PUSH(g->arena, &implied->dummies, arena_copy(g->arena, &dummy, sizeof dummy));
    }
    return lay_out(g, implied);
}

IrFunction *function_with_signature(Generator *g, const Signature *signature, const char *name, IrFlags linkage)
{
    IrFunction *function = ir_function_new(g->module, name, linkage);
    if (signature->procedure->is_pure)
        function->flags |= IR_FLAG(PURE);
    else if (g->options->openmp || mpi_moves_lent_data(signature->procedure))
        function->flags |= IR_FLAG(SYNCHRONISES);
    if (signature->procedure->is_recursive)
        function->flags |= IR_FLAG(RECURSIVE);
    for (int i = 0; i < signature->parameters.count; i++)
        VECTOR_PUSH(g->arena, &function->parameters, signature->parameters.items[i]);
    for (int i = 0; i < signature->results.count; i++)
        VECTOR_PUSH(g->arena, &function->results, signature->results.items[i]);
    return function;
}

static bool parameters_match(IrParameter left, IrParameter right)
{
    return ir_types_match(left.type, right.type) && left.c_type_code == right.c_type_code &&
           !((left.flags ^ right.flags) &
             (IR_FLAG(BY_VALUE) | IR_FLAG(RETURNED) | IR_FLAG(GFORTRAN) | IR_FLAG(ASSUMED_SIZE)));
}

bool function_has_signature(const IrFunction *function, const Signature *signature)
{
    if (function->parameters.count != signature->parameters.count ||
        function->results.count != signature->results.count)
        return false;
    for (int i = 0; i < function->parameters.count; i++)
        if (!parameters_match(function->parameters.items[i], signature->parameters.items[i]))
            return false;
    for (int i = 0; i < function->results.count; i++)
        if (!ir_types_match(function->results.items[i], signature->results.items[i]))
            return false;
    return true;
}
