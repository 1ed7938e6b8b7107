/* IR values as LLVM scalars, and the small pieces of LLVM IR that every part of lowering builds. */
#include "lower/lowering.h"

#include <string.h>

int part_count(IrType type)
{
    if (type.kind == IR_REF)
        return lower_part(type.rank);
    if (type.kind == IR_VOID || type.kind == IR_TOKEN)
        return 0;
    return ir_is_complex(type) ? 2 : 1;
}

LLVMTypeRef part_type(Lowering *l, IrType type, int part)
{
    switch (type.kind) {
    case IR_I1:
        return l->i1;
    case IR_F32:
    case IR_C32:
        return LLVMFloatTypeInContext(l->context);
    case IR_F64:
    case IR_C64:
        return LLVMDoubleTypeInContext(l->context);
    case IR_F80:
    case IR_C80:
        return LLVMX86FP80TypeInContext(l->context);
    case IR_F128:
    case IR_C128:
        return LLVMFP128TypeInContext(l->context);
    case IR_PTR:
        return l->ptr;
    case IR_REF:
        return part == PART_BASE ? l->ptr : l->i64;
    default:
        return LLVMIntTypeInContext(l->context, 8 * (unsigned)ir_type_size(type));
    }
}

Parts new_parts(Lowering *l, IrType type)
{
    return ARENA_ARRAY(l->arena, LLVMValueRef, part_count(type) + 1);
}

static LLVMValueRef wide_constant(Lowering *l, const IrValue *value, LLVMTypeRef type)
{
    uint64_t words[2] = {0};
    bool is_real = ir_is_real(value->type);
    int size = is_real ? ir_real_kind(value->type) : (int)sizeof words;
    if (is_real)
        store_real(words, size, value->wide_real);
    else
        memcpy(words, &value->wide_integer, sizeof words);
    LLVMTypeRef bits = LLVMIntTypeInContext(l->context, 8 * (unsigned)size);
    return LLVMConstBitCast(LLVMConstIntOfArbitraryPrecision(bits, COUNT_OF(words), words), type);
}

static LLVMValueRef constant_part(Lowering *l, const IrValue *value, int part)
{
    LLVMTypeRef type = part_type(l, value->type, part);
    switch (value->kind) {
    case VALUE_INTEGER:
        return LLVMConstInt(type, (uint64_t)value->integer, value->type.kind != IR_I1);
    case VALUE_REAL:
    case VALUE_COMPLEX:
        return LLVMConstReal(type, part == PART_REAL ? value->real : value->imaginary);
    case VALUE_WIDE:
        return wide_constant(l, value, type);
    case VALUE_NULL:
        return LLVMConstNull(type);
    case VALUE_UNDEFINED: /* passes bound loops and choose among versions by integers that may never be used */
        return ir_is_integer(value->type) ? LLVMConstNull(type) : LLVMGetUndef(type);
    default:
        internal_error("lowering met a value before its definition");
    }
}

Parts parts_of(Lowering *l, const IrValue *value)
{
    if (!l->values[value->id]) {
        Parts parts = new_parts(l, value->type);
        for (int part = 0; part < part_count(value->type); part++)
            parts[part] = constant_part(l, value, part);
        define_value(l, value, parts);
    }
    return l->values[value->id];
}

LLVMValueRef operand(Lowering *l, const IrOp *op, int index)
{
    return operand_parts(l, op, index)[0];
}

void complete_ref(Lowering *l, IrType type, Parts ref)
{
    if (type.element_size != IR_DYNAMIC_SIZE)
        ref[PART_ELEMENT_SIZE] = index_constant(l, type.element_size);
    if (!type.contiguous || type.rank == 0)
        return;
    ref[stride_part(0)] = ref[PART_ELEMENT_SIZE];
    for (int d = 1; d < type.rank; d++)
        ref[stride_part(d)] = LLVMBuildNSWMul(l->builder, ref[extent_part(d - 1)], ref[stride_part(d - 1)], "");
}

void define_value(Lowering *l, const IrValue *value, const LLVMValueRef *parts)
{
    Parts copy = new_parts(l, value->type);
    for (int part = 0; part < part_count(value->type); part++)
        copy[part] = parts[part];
    if (value->type.kind == IR_REF)
        complete_ref(l, value->type, copy);
    l->values[value->id] = copy;
}

void define_result(Lowering *l, const IrOp *op, LLVMValueRef scalar)
{
    Parts parts = new_parts(l, ir_result(op)->type);
    parts[0] = scalar;
    l->values[ir_result(op)->id] = parts;
}

const char *source_path(const Lowering *l, const IrSource *source)
{
    if (source && source->path)
        return source->path;
    return l->source->source_path ? l->source->source_path : "-";
}

LLVMValueRef index_constant(Lowering *l, int64_t value)
{
    return LLVMConstInt(l->i64, (uint64_t)value, true);
}

LLVMValueRef text_constant(Lowering *l, const char *text)
{
    LLVMValueRef global = string_map_get(&l->texts, text);
    if (global)
        return global;
    LLVMValueRef bytes = LLVMConstStringInContext2(l->context, text, strlen(text), false);
    global = LLVMAddGlobal(l->module, LLVMTypeOf(bytes), "text");
    LLVMSetInitializer(global, bytes);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
    LLVMSetAlignment(global, 1);
    string_map_put(l->arena, &l->texts, text, global);
    return global;
}

LLVMValueRef byte_offset(Lowering *l, LLVMValueRef address, LLVMValueRef bytes, bool in_bounds)
{
    if (LLVMIsAConstantInt(bytes) && LLVMIsNull(bytes))
        return address;
    return (in_bounds ? LLVMBuildInBoundsGEP2 : LLVMBuildGEP2)(l->builder, l->i8, address, &bytes, 1, "");
}

LLVMValueRef field_address(Lowering *l, LLVMValueRef address, int64_t offset)
{
    return byte_offset(l, address, index_constant(l, offset), true);
}

/* Memory has no types, so this is enough for anything of that size, and for a vector where one fits. */
unsigned storage_alignment(const Lowering *l, int64_t size)
{
    unsigned alignment = 1;
    while (alignment < 16 && alignment < size)
        alignment *= 2;
    /* No vector should straddle two cache lines, but the sanitizer ignores a global that is aligned to one. */
    return size < 256 ? alignment : l->options->checks_addresses ? 32 : 64;
}

LLVMValueRef stack_slot(Lowering *l, int64_t size)
{
    LLVMValueRef slot = LLVMBuildAlloca(l->entry_builder, LLVMArrayType2(l->i8, size > 0 ? (uint64_t)size : 1), "");
    LLVMSetAlignment(slot, storage_alignment(l, size));
    return slot;
}

LLVMValueRef call_intrinsic(Lowering *l, const char *name, LLVMTypeRef type, LLVMValueRef *arguments, int count)
{
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    if (!id)
        internal_error("LLVM has no intrinsic %s", name);
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(l->module, id, &type, type ? 1 : 0);
    return LLVMBuildCall2(l->builder, LLVMGlobalGetValueType(callee), callee, arguments, (unsigned)count, "");
}

LLVMValueRef call_external(Lowering *l, const char *name, LLVMTypeRef result, LLVMValueRef *arguments, int count)
{
    LLVMTypeRef *types = ARENA_ARRAY(l->arena, LLVMTypeRef, count);
    for (int i = 0; i < count; i++)
        types[i] = LLVMTypeOf(arguments[i]);
    LLVMTypeRef type = LLVMFunctionType(result, types, (unsigned)count, false);
    LLVMValueRef callee = LLVMGetNamedFunction(l->module, name);
    if (!callee) {
        callee = LLVMAddFunction(l->module, name, type);
        mark_with(l, callee, FUNCTION_INDEX, "nounwind", 0);
    }
    return LLVMBuildCall2(l->builder, type, callee, arguments, (unsigned)count, "");
}

static LLVMTypeRef runtime_type(Lowering *l, RuntimeType type)
{
    LLVMTypeRef types[RUNTIME_EXTENT + 1] = {[RUNTIME_VOID] = l->void_type,
                                             [RUNTIME_I32] = l->i32,
                                             [RUNTIME_I64] = l->i64,
                                             [RUNTIME_F32] = LLVMFloatTypeInContext(l->context),
                                             [RUNTIME_F64] = LLVMDoubleTypeInContext(l->context),
                                             [RUNTIME_POINTER] = l->ptr};
    return types[type];
}

LLVMValueRef call_runtime(Lowering *l, const RuntimeFunction *function, LLVMValueRef *arguments, int count)
{
    for (int i = 0; i <= count; i++)
        if (runtime_type(l, function->parameters[i].type) != (i < count ? LLVMTypeOf(arguments[i]) : l->void_type))
            internal_error("a call does not match the signature of %s", function->name);
    return call_external(l, function->name, runtime_type(l, function->result), arguments, count);
}

void attach_attribute(LLVMValueRef holder, LLVMAttributeIndex index, LLVMAttributeRef attribute)
{
    (LLVMIsAFunction(holder) ? LLVMAddAttributeAtIndex : LLVMAddCallSiteAttribute)(holder, index, attribute);
}

void mark_with(Lowering *l, LLVMValueRef holder, LLVMAttributeIndex index, const char *name, uint64_t value)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    if (!kind)
        internal_error("LLVM has no attribute %s", name);
    attach_attribute(holder, index, LLVMCreateEnumAttribute(l->context, kind, value));
}

void set_attribute(Lowering *l, LLVMValueRef function, const char *key, const char *value)
{
    attach_attribute(function, FUNCTION_INDEX,
                     LLVMCreateStringAttribute(l->context, key, (unsigned)strlen(key), value, (unsigned)strlen(value)));
}
