/* Globals and functions. When optimising, a function that takes refs gets an internal body that takes their parts, and
 * its public symbol only reads the descriptors: LLVM can then carry constant extents and strides into the body, and
 * knows that the base addresses do not alias. */
#include "lower/lowering.h"

#include <string.h>

static bool is_internal(const Lowering *l, const char *name, IrFlags flags)
{
    bool may_be_in_library = flags & IR_FLAG(COMMON);
    return (flags & IR_FLAG(INTERNAL)) || (l->passes->whole_program && !may_be_in_library && strcmp(name, "main") != 0);
}

/* ---- Globals */

static bool is_all_zero(const char *bytes, int64_t size)
{
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, (size_t)size - 1) == 0);
}

static LLVMValueRef byte_range(Lowering *l, const IrGlobal *global, int64_t start, int64_t end)
{
    if (!global->bytes || is_all_zero(global->bytes + start, end - start))
        return LLVMConstNull(LLVMArrayType2(l->i8, (uint64_t)(end - start)));
    return LLVMConstStringInContext2(l->context, global->bytes + start, (size_t)(end - start), true);
}

/* Bytes and addresses in turn. Until every symbol is declared, only its type is of use. */
static LLVMValueRef initial_value(Lowering *l, const IrGlobal *global, bool symbols_are_declared)
{
    ValueList pieces = {0};
    int64_t start = 0;
    for (int i = 0; i < global->relocations.count; i++) {
        const IrRelocation *relocation = &global->relocations.items[i];
        LLVMValueRef address = LLVMConstNull(l->ptr), addend = index_constant(l, relocation->addend);
        if (symbols_are_declared)
            address = LLVMConstGEP2(l->i8, parts_of(l, relocation->address)[0], &addend, 1);
        VECTOR_PUSH(l->arena, &pieces, byte_range(l, global, start, relocation->offset));
        VECTOR_PUSH(l->arena, &pieces, address);
        start = relocation->offset + (int64_t)sizeof(void *);
    }
    VECTOR_PUSH(l->arena, &pieces, byte_range(l, global, start, global->size));
    if (global->size == 0) /* distinct variables have distinct addresses */
        return LLVMConstNull(l->i8);
    if (pieces.count == 1)
        return pieces.items[0];
    return LLVMConstStructInContext(l->context, pieces.items, (unsigned)pieces.count, true);
}

static void declare_global(Lowering *l, const IrGlobal *global)
{
    LLVMValueRef variable = LLVMAddGlobal(l->module, LLVMTypeOf(initial_value(l, global, false)), global->name);
    LLVMSetGlobalConstant(variable, (global->flags & IR_FLAG(READONLY)) != 0);
    LLVMSetThreadLocal(variable, (global->flags & IR_FLAG(THREAD_LOCAL)) != 0);
    define_value(l, global->address, &variable);
}

/* Another object's definition may win over a common one, and be less aligned. So the code uses a declaration, which
 * promises nothing, and the storage is a second global for the same symbol: LLVM drops a leading \1 from a name. */
static LLVMValueRef add_common_storage(Lowering *l, const IrGlobal *global, LLVMValueRef declaration)
{
    const char *name = arena_format(l->arena, "\1%s", global->name);
    LLVMValueRef storage = LLVMAddGlobal(l->module, LLVMGlobalGetValueType(declaration), name);
    LLVMSetThreadLocal(storage, LLVMIsThreadLocal(declaration));
    LLVMSetLinkage(storage, LLVMIsThreadLocal(storage) ? LLVMWeakAnyLinkage : LLVMCommonLinkage);
    return storage;
}

static void define_global(Lowering *l, const IrGlobal *global)
{
    LLVMValueRef variable = parts_of(l, global->address)[0];
    LLVMSetAlignment(variable, 1);
    if (global->flags & IR_FLAG(IMPORTED))
        return;
    if (is_internal(l, global->name, global->flags))
        LLVMSetLinkage(variable, LLVMInternalLinkage);
    else if ((global->flags & IR_FLAG(COMMON)) && (global->flags & IR_FLAG(READONLY)))
        LLVMSetLinkage(variable, LLVMLinkOnceODRLinkage);
    else if ((global->flags & IR_FLAG(COMMON)) && !global->bytes && !global->relocations.count)
        variable = add_common_storage(l, global, variable);
    LLVMSetInitializer(variable, initial_value(l, global, true));
    enum { WIDEST_VECTOR = 64 }; /* gfortran's objects take a COMMON block to be aligned for theirs */
    LLVMSetAlignment(variable, global->flags & IR_FLAG(COMMON) ? WIDEST_VECTOR : storage_alignment(l, global->size));
    if (global->flags & IR_FLAG(RETAINED))
        VECTOR_PUSH(l->arena, &l->retained, variable);
}

static void keep_symbols(Lowering *l, const ValueList *symbols, const char *list_name)
{
    if (!symbols->count)
        return;
    LLVMValueRef list = LLVMConstArray2(l->ptr, symbols->items, (uint64_t)symbols->count);
    LLVMValueRef used = LLVMAddGlobal(l->module, LLVMTypeOf(list), list_name);
    LLVMSetInitializer(used, list);
    LLVMSetLinkage(used, LLVMAppendingLinkage);
    LLVMSetSection(used, "llvm.metadata");
}

/* ---- Functions */

static bool is_defined_here(const IrFunction *function)
{
    return function->body && !(function->flags & IR_FLAG(IMPORTED));
}

static bool takes_refs(const IrFunction *function)
{
    for (int i = 0; i < function->parameters.count; i++)
        if (function->parameters.items[i].type.kind == IR_REF)
            return true;
    return false;
}

static void declare_forms(Lowering *l, const IrFunction *function)
{
    LLVMValueRef public_form = declare_function(l, function, function->name, FORM_PUBLIC);
    define_value(l, function->address, &public_form);
    if (!is_defined_here(function))
        return;
    if (is_internal(l, function->name, function->flags))
        LLVMSetLinkage(public_form, LLVMInternalLinkage);
    else if (function->flags & IR_FLAG(COMMON))
        LLVMSetLinkage(public_form, LLVMWeakODRLinkage);
    declare_versions(l, function);
    if (l->optimizes && takes_refs(function)) {
        LLVMValueRef body =
            declare_function(l, function, arena_format(l->arena, "%s.body", function->name), FORM_UNPACKED);
        LLVMSetLinkage(body, LLVMInternalLinkage);
        pointer_map_put(l->arena, &l->unpacked_bodies, function, body);
    }
}

static Parts *begin_function(Lowering *l, const IrFunction *function, LLVMValueRef definition, FunctionForm form)
{
    enum { ASYNCHRONOUS_UNWIND_TABLE = 2 };
    mark_with(l, definition, FUNCTION_INDEX, "uwtable", ASYNCHRONOUS_UNWIND_TABLE);
    l->function = definition;
    LLVMBasicBlockRef allocas = new_block(l), code = new_block(l);
    LLVMSetCurrentDebugLocation2(l->builder, NULL);
    enter_block(l, allocas);
    LLVMPositionBuilderBefore(l->entry_builder, LLVMBuildBr(l->builder, code));
    enter_block(l, code);
    begin_function_debug_info(l, function);
    return receive_arguments(l, function, form);
}

static void define_body(Lowering *l, const IrFunction *function, LLVMValueRef definition, FunctionForm form)
{
    const IrRegion *body = function->body;
    Parts *arguments = begin_function(l, function, definition, form);
    choose_arithmetic(l, function);
    if (l->optimizes)
        spare_if_costly(l, function);
    for (int i = 0; i < body->arguments.count; i++)
        define_value(l, body->arguments.items[i], arguments[i]);
    if (!lower_region(l, body))
        return;
    Parts *results = ARENA_ARRAY(l->arena, Parts, function->results.count);
    for (int i = 0; i < function->results.count; i++)
        results[i] = operand_parts(l, body->last, i);
    set_source_location(l, body->last->source);
    return_results(l, function, arguments, results);
}

static void define_versions(Lowering *l, const IrFunction *function, LLVMValueRef chooser, FunctionForm form)
{
    for (l->version = 0; l->version < VERSION_COUNT; l->version++) {
        l->has_avx2 = l->version == VERSION_AVX2;
        define_body(l, function, version_of(l, function, l->version), FORM_UNPACKED);
    }
    l->has_avx2 = false;
    choose_version(l, function, begin_function(l, function, chooser, form));
}

static void define_function(Lowering *l, const IrFunction *function)
{
    l->version = VERSION_COUNT;
    LLVMValueRef public_form = parts_of(l, function->address)[0];
    LLVMValueRef unpacked = pointer_map_get(&l->unpacked_bodies, function);
    (version_of(l, function, VERSION_PLAIN) ? define_versions : define_body)(
        l, function, unpacked ? unpacked : public_form, unpacked ? FORM_UNPACKED : FORM_PUBLIC);
    if (!unpacked)
        return;
    Parts *arguments = begin_function(l, function, public_form, FORM_PUBLIC);
    return_results(l, function, arguments, call_function(l, function, unpacked, FORM_UNPACKED, arguments));
}

void lower_symbols(Lowering *l)
{
    const IrModule *module = l->source;
    for (int i = 0; i < module->globals.count; i++)
        declare_global(l, module->globals.items[i]);
    for (int i = 0; i < module->functions.count; i++)
        declare_forms(l, module->functions.items[i]);
    for (int i = 0; i < module->globals.count; i++)
        define_global(l, module->globals.items[i]);
    for (int i = 0; i < module->functions.count; i++)
        if (is_defined_here(module->functions.items[i]))
            define_function(l, module->functions.items[i]);
    keep_symbols(l, &l->retained, "llvm.used");
    keep_symbols(l, &l->vector_functions, "llvm.compiler.used");
}
