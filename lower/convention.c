/* How arguments and results travel: the System V x86-64 convention for C, with a ref as the address of a descriptor.
 * In a function's unpacked form a ref travels as its parts instead. */
#include "abi/runtime/descriptors.h"
#include "ir/analysis/effects.h"
#include "ir/registers.h"
#include "lower/lowering.h"
#include "support/integers.h"

#include <llvm/Config/llvm-config.h>

enum { LARGEST_SCALAR = 16 };

/* ---- Results. One plain scalar is returned as it is. Anything else is returned as C returns a struct. */

typedef struct {
    enum { RETURNS_NOTHING, RETURNS_SCALAR, RETURNS_PARAMETER, RETURNS_IN_REGISTERS, RETURNS_IN_MEMORY } way;
    LLVMTypeRef type; /* what the LLVM function returns */
    int64_t size, *offsets;
} ResultLayout;

static int64_t alignment_of(IrType type)
{
    return type.kind == IR_REF ? EIGHTBYTE : ir_type_size(type) / part_count(type);
}

static LLVMTypeRef float_pair_type(Lowering *l)
{
    return LLVMVectorType(LLVMFloatTypeInContext(l->context), 2);
}

static LLVMTypeRef register_type(Lowering *l, RegisterClass class)
{
    return class == REGISTER_INTEGER ? l->i64 : LLVMDoubleTypeInContext(l->context);
}

static bool returns_first_parameter(const IrFunction *function)
{
    return function->parameters.count && function->parameters.items[0].flags & IR_FLAG(RETURNED);
}

static ResultLayout result_layout(Lowering *l, const IrFunction *function)
{
    const IrType *results = function->results.items;
    if (returns_first_parameter(function))
        return (ResultLayout){.way = RETURNS_PARAMETER, .type = l->ptr};
    if (function->results.count == 0)
        return (ResultLayout){.way = RETURNS_NOTHING, .type = l->void_type};
    if (function->results.count == 1 && part_count(results[0]) == 1)
        return (ResultLayout){.way = RETURNS_SCALAR, .type = part_type(l, results[0], 0)};

    ResultLayout layout = {RETURNS_IN_MEMORY, l->void_type, 0, ARENA_ARRAY(l->arena, int64_t, function->results.count)};
    for (int i = 0; i < function->results.count; i++) {
        layout.offsets[i] = align_up(layout.size, alignment_of(results[i]));
        layout.size = layout.offsets[i] + ir_type_size(results[i]);
    }
    layout.size = align_up(layout.size, EIGHTBYTE);
    if (function->results.count == 1 && results[0].kind == IR_C80) { /* on the x87's stack */
        LLVMTypeRef parts[] = {part_type(l, results[0], PART_REAL), part_type(l, results[0], PART_IMAGINARY)};
        layout.way = RETURNS_IN_REGISTERS;
        layout.type = LLVMStructTypeInContext(l->context, parts, COUNT_OF(parts), false);
        return layout;
    }
    Eightbytes value = eightbytes_of_size(layout.size);
    if (value.count == 0)
        return layout;
    for (int i = 0; i < function->results.count; i++)
        classify_field(&value, layout.offsets[i], ir_type_size(results[i]), ir_register_class(results[i]));
    LLVMTypeRef registers[] = {register_type(l, value.classes[0]), register_type(l, value.classes[1])};
    layout.way = RETURNS_IN_REGISTERS;
    layout.type = value.count == 1 ? registers[0] : LLVMStructTypeInContext(l->context, registers, 2, false);
    return layout;
}

void return_results(Lowering *l, const IrFunction *function, const Parts *arguments, const Parts *results)
{
    ResultLayout layout = result_layout(l, function);
    if (layout.way == RETURNS_PARAMETER) {
        LLVMBuildRet(l->builder, LLVMBuildLoad2(l->builder, l->ptr, arguments[0][0], ""));
        return;
    }
    if (layout.way == RETURNS_SCALAR) {
        LLVMBuildRet(l->builder, results[0][0]);
        return;
    }
    bool in_registers = layout.way == RETURNS_IN_REGISTERS;
    LLVMValueRef memory = in_registers ? stack_slot(l, layout.size) : LLVMGetFirstParam(l->function);
    for (int i = 0; layout.offsets && i < function->results.count; i++)
        store_parts(l, function->results.items[i], results[i], field_address(l, memory, layout.offsets[i]), NULL);
    if (in_registers)
        LLVMBuildRet(l->builder, LLVMBuildLoad2(l->builder, layout.type, memory, ""));
    else
        LLVMBuildRetVoid(l->builder);
}

/* ---- Signatures */

static bool is_in_descriptor(IrType type, FunctionForm form)
{
    return type.kind == IR_REF && form == FORM_PUBLIC;
}

/* A wide complex value goes on the stack. So does a value of two registers that would get only the last: LLVM splits a
 * double complex, and some versions waste that register after an i128. */
static bool is_spilled(const IrFunction *function, int index)
{
    IrType own = function->parameters.items[index].type;
    if (own.kind != IR_C64 && own.kind != IR_I128)
        return ir_is_complex(own) && ir_is_wide(own);
    Registers taken = {.integers = function->results.count == 1 && function->results.items[0].kind == IR_C128};
    for (int i = returns_first_parameter(function); i < index; i++)
        ir_take_registers(&taken, &function->parameters.items[i]);
    return own.kind == IR_C64 ? taken.vectors == VECTOR_REGISTERS - 1 : taken.integers >= INTEGER_REGISTERS - 1;
}

/* The parameter as it travels. */
static IrParameter passed_parameter(const IrFunction *function, int index)
{
    IrType type = function->parameters.items[index].type;
    if (is_spilled(function, index))
        return (IrParameter){.type = ir_type(IR_PTR),
                             .flags = IR_FLAG(BY_VALUE) | (ir_is_wide(type) ? IR_FLAG(WIDE) : 0),
                             .size = ir_type_size(type)};
    return function->parameters.items[index];
}

/* On the stack, LLVM would give a vector of two floats 16 bytes. */
static LLVMTypeRef packed_pair_type(Lowering *l)
{
    return LLVMDoubleTypeInContext(l->context);
}

/* How many LLVM parameters stand for one of the IR. */
static int slot_count(IrType type, FunctionForm form)
{
    return is_in_descriptor(type, form) || type.kind == IR_C32 ? 1 : part_count(type);
}

static LLVMTypeRef function_type(Lowering *l, const IrFunction *function, FunctionForm form, const ResultLayout *layout)
{
    TypeList types = {0};
    if (layout->way == RETURNS_IN_MEMORY)
        VECTOR_PUSH(l->arena, &types, l->ptr);
    for (int i = returns_first_parameter(function); i < function->parameters.count; i++) {
        IrType type = passed_parameter(function, i).type;
        for (int slot = 0; slot < slot_count(type, form); slot++)
            VECTOR_PUSH(l->arena, &types, type.kind == IR_C32 ? packed_pair_type(l) : part_type(l, type, slot));
    }
    return LLVMFunctionType(layout->type, types.items, (unsigned)types.count, false);
}

static void pass_in_memory(Lowering *l, LLVMValueRef holder, unsigned index, const char *way, size_t length,
                           int64_t size, bool is_wide)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(way, length);
    attach_attribute(holder, index, LLVMCreateTypeAttribute(l->context, kind, LLVMArrayType2(l->i8, (uint64_t)size)));
    mark_with(l, holder, index, "align", is_wide ? 2 * EIGHTBYTE : EIGHTBYTE);
}

/* What a call and its callee must agree on. A caller extends a small integer, but the psABI lets no callee rely on it.
 */
static void describe_passing(Lowering *l, LLVMValueRef holder, unsigned index, const IrParameter *parameter)
{
    if (parameter->type.kind == IR_I1)
        mark_with(l, holder, index, "zeroext", 0);
    else if ((parameter->type.kind == IR_I8 || parameter->type.kind == IR_I16) && !LLVMIsAFunction(holder))
        mark_with(l, holder, index, "signext", 0);
    else if (parameter->flags & IR_FLAG(CHAIN))
        mark_with(l, holder, index, "nest", 0);
    else if (parameter->flags & IR_FLAG(BY_VALUE))
        pass_in_memory(l, holder, index, "byval", sizeof "byval" - 1, parameter->size,
                       parameter->flags & IR_FLAG(WIDE));
}

/* What Fortran's rules for dummy arguments promise about an address (F2018 15.5.2.13). */
static void describe_address(Lowering *l, LLVMValueRef declaration, unsigned index, const IrFunction *function,
                             const IrParameter *parameter)
{
    const IrFlags shared = IR_FLAG(TARGET) | IR_FLAG(CAPTURED) | IR_FLAG(VOLATILE) | IR_FLAG(CHAIN) | IR_FLAG(BY_VALUE);
    if (parameter->flags & shared)
        return;
    if (parameter->flags & IR_FLAG(READONLY))
        mark_with(l, declaration, index, "readonly", 0);
    const EffectSummary *summary = function->body ? effect_summary(function->address->function) : NULL;
    if (summary && !summary->synchronises && !(summary->may_transfer && parameter->type.kind == IR_REF))
        mark_with(l, declaration, index, "noalias", 0);
    if (function->body && parameter->size > 0 && parameter->size <= LARGEST_SCALAR &&
        !(parameter->flags & IR_FLAG(OPTIONAL)))
        mark_with(l, declaration, index, "dereferenceable", (uint64_t)parameter->size);
    bool may_return_it = function->results.count && !ir_is_integer(function->results.items[0]);
    if ((function->flags & IR_FLAG(ISOLATED)) && !may_return_it)
        mark_with(l, declaration, index, LLVM_VERSION_MAJOR >= 21 ? "captures" : "nocapture", 0);
}

static void describe_parameters(Lowering *l, LLVMValueRef holder, const IrFunction *function, FunctionForm form,
                                const ResultLayout *layout)
{
    unsigned index = 1;
    if (layout->way == RETURNS_IN_MEMORY)
        pass_in_memory(l, holder, index++, "sret", sizeof "sret" - 1, layout->size, false);
    if (layout->type == l->i1)
        mark_with(l, holder, LLVMAttributeReturnIndex, "zeroext", 0);
    for (int i = returns_first_parameter(function); i < function->parameters.count; i++) {
        const IrParameter passed = passed_parameter(function, i), *parameter = &passed;
        IrTypeKind kind = parameter->type.kind;
        describe_passing(l, holder, index, parameter);
        if (l->optimizes && LLVMIsAFunction(holder) && (kind == IR_PTR || (kind == IR_REF && form == FORM_UNPACKED)))
            describe_address(l, holder, index, function, parameter);
        index += (unsigned)slot_count(parameter->type, form);
    }
}

LLVMValueRef declare_function(Lowering *l, const IrFunction *function, const char *name, FunctionForm form)
{
    ResultLayout layout = result_layout(l, function);
    LLVMValueRef declaration = LLVMAddFunction(l->module, name, function_type(l, function, form, &layout));
    describe_parameters(l, declaration, function, form, &layout);
    mark_with(l, declaration, FUNCTION_INDEX, "nounwind", 0);
    if (function->flags & IR_FLAG(NORETURN))
        mark_with(l, declaration, FUNCTION_INDEX, "noreturn", 0);
    if (function->flags & IR_FLAG(NORETURN) && l->passes->debug_info) /* or a backtrace would show line 0 */
        mark_with(l, declaration, FUNCTION_INDEX, "nomerge", 0);
    return declaration;
}

/* ---- Arguments, as the callee receives them */

/* Others describe an empty array by a negative extent, or give it no address. */
static Parts load_received(Lowering *l, const IrParameter *parameter, LLVMValueRef address)
{
    Parts ref = load_parts(l, parameter->type, address, NULL);
    if (!parameter->c_type_code)
        return ref;
    LLVMValueRef has_no_address = LLVMBuildIsNull(l->builder, ref[PART_BASE], "");
    ref[PART_BASE] = LLVMBuildSelect(l->builder, has_no_address, address, ref[PART_BASE], "");
    for (int d = 0; d < parameter->type.rank; d++)
        ref[extent_part(d)] =
            call_intrinsic(l, "llvm.smax", l->i64, ARGUMENTS(ref[extent_part(d)], index_constant(l, 0)));
    return ref;
}

static Parts receive_descriptor(Lowering *l, const IrParameter *parameter, LLVMValueRef address)
{
    if (!(parameter->flags & IR_FLAG(OPTIONAL)))
        return load_received(l, parameter, address);
    Parts absent = new_parts(l, parameter->type);
    for (int part = 0; part < part_count(parameter->type); part++)
        absent[part] = LLVMConstNull(part_type(l, parameter->type, part));
    Conditional present = begin_conditional(l, LLVMBuildIsNotNull(l->builder, address, ""), false);
    Parts ref = load_received(l, parameter, address);
    end_conditional(l, present, ref, absent, part_count(parameter->type));
    return ref;
}

Parts *receive_arguments(Lowering *l, const IrFunction *function, FunctionForm form)
{
    Parts *arguments = ARENA_ARRAY(l->arena, Parts, function->parameters.count);
    unsigned next = result_layout(l, function).way == RETURNS_IN_MEMORY;
    for (int i = 0; i < function->parameters.count; i++) {
        const IrParameter passed = passed_parameter(function, i), *parameter = &passed;
        Parts parts = new_parts(l, parameter->type);
        for (int slot = 0; slot < slot_count(parameter->type, form); slot++)
            parts[slot] =
                parameter->flags & IR_FLAG(RETURNED) ? stack_slot(l, EIGHTBYTE) : LLVMGetParam(l->function, next++);
        LLVMValueRef first = parts[0];
        if (parameter->type.kind == IR_C32)
            first = LLVMBuildBitCast(l->builder, first, float_pair_type(l), "");
        if (is_in_descriptor(parameter->type, form))
            parts = receive_descriptor(l, parameter, first);
        else if (is_spilled(function, i))
            parts = load_parts(l, function->parameters.items[i].type, first, NULL);
        for (int part = 0; parameter->type.kind == IR_C32 && part < 2; part++)
            parts[part] = LLVMBuildExtractElement(l->builder, first, index_constant(l, part), "");
        arguments[i] = parts;
    }
    return arguments;
}

/* ---- Arguments, as the caller sends them */

static void store_field(Lowering *l, LLVMValueRef descriptor, DescriptorField field, int dimension, int64_t value)
{
    LLVMTypeRef type = part_type(l, ir_integer_type(descriptor_field_size(field)), 0);
    LLVMBuildStore(l->builder, LLVMConstInt(type, (uint64_t)value, true),
                   field_address(l, descriptor, descriptor_field_offset(field, dimension)));
}

/* F2018 18.5.3: C's view of an assumed-shape array says what it holds, and counts from 0. */
static void adapt_descriptor_to_c(Lowering *l, const IrParameter *parameter, LLVMValueRef descriptor)
{
    store_field(l, descriptor, FIELD_VERSION, 0, DESCRIPTOR_VERSION);
    store_field(l, descriptor, FIELD_ATTRIBUTE, 0, DESCRIBES_OTHER);
    store_field(l, descriptor, FIELD_TYPE, 0, parameter->c_type_code);
    for (int d = 0; d < parameter->type.rank; d++)
        store_field(l, descriptor, FIELD_LOWER, d, 0);
}

static LLVMValueRef send_descriptor(Lowering *l, const IrParameter *parameter, Parts ref)
{
    IrType whole = ir_ref_type(parameter->type.rank, IR_DYNAMIC_SIZE, false);
    LLVMValueRef descriptor = copy_to_frame(l, whole, ref);
    if (parameter->c_type_code)
        adapt_descriptor_to_c(l, parameter, descriptor);
    if ((parameter->flags & IR_FLAG(ASSUMED_SIZE)) && whole.rank > 0)
        store_field(l, descriptor, FIELD_EXTENT, whole.rank - 1, -1);
    if (parameter->flags & IR_FLAG(GFORTRAN)) {
        LLVMValueRef converted = stack_slot(l, sizeof(GfortranDescriptor));
        call_runtime(l, RUNTIME(situ_describe_for_gfortran), ARGUMENTS(converted, descriptor));
        descriptor = converted;
    }
    if (!(parameter->flags & IR_FLAG(OPTIONAL)))
        return descriptor;
    LLVMValueRef is_absent = LLVMBuildIsNull(l->builder, ref[PART_BASE], "");
    return LLVMBuildSelect(l->builder, is_absent, LLVMConstNull(l->ptr), descriptor, "");
}

static void send_argument(Lowering *l, ValueList *slots, const IrParameter *parameter, FunctionForm form, Parts parts)
{
    if (is_in_descriptor(parameter->type, form)) {
        VECTOR_PUSH(l->arena, slots, send_descriptor(l, parameter, parts));
    } else if (parameter->type.kind == IR_C32) {
        LLVMValueRef pair = LLVMGetPoison(float_pair_type(l));
        for (int part = 0; part < 2; part++)
            pair = LLVMBuildInsertElement(l->builder, pair, parts[part], index_constant(l, part), "");
        VECTOR_PUSH(l->arena, slots, LLVMBuildBitCast(l->builder, pair, packed_pair_type(l), ""));
    } else {
        for (int part = 0; part < part_count(parameter->type); part++)
            VECTOR_PUSH(l->arena, slots, parts[part]);
    }
}

Parts *call_function(Lowering *l, const IrFunction *prototype, LLVMValueRef callee, FunctionForm form,
                     const Parts *arguments)
{
    ResultLayout layout = result_layout(l, prototype);
    LLVMValueRef memory = layout.size ? stack_slot(l, layout.size) : NULL;
    ValueList slots = {0};
    if (layout.way == RETURNS_IN_MEMORY)
        VECTOR_PUSH(l->arena, &slots, memory);
    for (int i = returns_first_parameter(prototype); i < prototype->parameters.count; i++) {
        if (is_spilled(prototype, i))
            VECTOR_PUSH(l->arena, &slots, copy_to_frame(l, prototype->parameters.items[i].type, arguments[i]));
        else
            send_argument(l, &slots, &prototype->parameters.items[i], form, arguments[i]);
    }
    LLVMTypeRef type = function_type(l, prototype, form, &layout);
    LLVMValueRef call = LLVMBuildCall2(l->builder, type, callee, slots.items, (unsigned)slots.count, "");
    describe_parameters(l, call, prototype, form, &layout);

    if (layout.way == RETURNS_IN_REGISTERS || layout.way == RETURNS_PARAMETER)
        LLVMBuildStore(l->builder, call, memory ? memory : arguments[0][0]);
    Parts *results = ARENA_ARRAY(l->arena, Parts, prototype->results.count);
    for (int i = 0; i < prototype->results.count; i++)
        results[i] = memory
                         ? load_parts(l, prototype->results.items[i], field_address(l, memory, layout.offsets[i]), NULL)
                         : arena_copy(l->arena, &call, sizeof(LLVMValueRef));
    return results;
}
