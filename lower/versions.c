/* At -O3 with no -march, a function with loops is lowered twice: for any x86-64, and for AVX2 with FMA. Its symbol only
 * chooses between the two, by a flag that the runtime sets when the program loads. Each version calls the same version
 * of others directly, so inlining works as it would with one. */
#include "lower/lowering.h"

static const char plain_mark[] = "situ-plain";

/* Beside a call of the runtime, as for I/O or strings, the width of vectors does not count. */
static bool computes(const IrOp *loop)
{
    bool touches_data = false;
    IR_EACH_OP (op, loop->regions[0]) {
        if (op->callee && op->callee->flags & IR_FLAG(ISOLATED))
            return false;
        touches_data |= op->opcode == OP_ELEMENT || op->opcode == OP_IF ||
                        (op->results.count == 1 && ir_is_real(ir_result(op)->type));
    }
    return touches_data && !(loop->flags & IR_FLAG(COLD));
}

static bool gains_from_avx2(const IrFunction *function)
{
    IR_EACH_NESTED_OP (op, function->body)
        if (op->opcode == OP_DO && computes(op))
            return true;
    return false;
}

void declare_versions(Lowering *l, const IrFunction *function)
{
    static const char *const suffixes[VERSION_COUNT] = {[VERSION_PLAIN] = "plain", [VERSION_AVX2] = "avx2"};
    if (!l->passes->makes_versions || !gains_from_avx2(function))
        return;
    LLVMValueRef *versions = ARENA_ARRAY(l->arena, LLVMValueRef, VERSION_COUNT);
    for (int i = 0; i < VERSION_COUNT; i++) {
        const char *name = arena_format(l->arena, "%s.%s", function->name, suffixes[i]);
        versions[i] = declare_function(l, function, name, FORM_UNPACKED);
        LLVMSetLinkage(versions[i], LLVMInternalLinkage);
    }
    set_attribute(l, versions[VERSION_AVX2], "target-features", "+avx2,+fma,+bmi,+bmi2,+popcnt");
    set_attribute(l, versions[VERSION_AVX2], "tune-cpu", "x86-64-v3");
    /* Few processors run it, so it should cost little to compile: its loops stay scalar. */
    mark_with(l, versions[VERSION_PLAIN], FUNCTION_INDEX, "optsize", 0);
    set_attribute(l, versions[VERSION_PLAIN], plain_mark, "");
    pointer_map_put(l->arena, &l->versions, function, versions);
}

LLVMValueRef version_of(const Lowering *l, const IrFunction *function, Version version)
{
    const LLVMValueRef *versions = version == VERSION_COUNT ? NULL : pointer_map_get(&l->versions, function);
    return versions ? versions[version] : NULL;
}

/* Once it is optimised, the plain version needs only the quick instruction selector. */
void hurry_plain_versions(Lowering *l)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(l->module); function; function = LLVMGetNextFunction(function))
        if (LLVMGetStringAttributeAtIndex(function, FUNCTION_INDEX, plain_mark, sizeof plain_mark - 1))
            mark_with(l, function, FUNCTION_INDEX, "optnone", 0);
}

void lower_tuned(Lowering *l, const IrOp *op)
{
    define_result(l, op, l->version == VERSION_PLAIN ? LLVMConstNull(l->i1) : operand(l, op, 0));
}

static void call_version(Lowering *l, const IrFunction *function, Version version, const Parts *arguments)
{
    LLVMValueRef callee = version_of(l, function, version);
    Parts *results = call_function(l, function, callee, FORM_UNPACKED, arguments);
    /* The newest use is this call. Inlined here, the version would go through LLVM's passes again. */
    mark_with(l, LLVMGetUser(LLVMGetFirstUse(callee)), FUNCTION_INDEX, "noinline", 0);
    return_results(l, function, arguments, results);
}

void choose_version(Lowering *l, const IrFunction *function, const Parts *arguments)
{
    static const char name[] = "situ_has_avx2";
    LLVMValueRef flag = LLVMGetNamedGlobal(l->module, name);
    if (!flag) {
        flag = LLVMAddGlobal(l->module, l->i8, name);
        LLVMSetVisibility(flag, LLVMHiddenVisibility);
    }
    LLVMBasicBlockRef plain = new_block(l), wide = new_block(l);
    branch_rarely(l, LLVMBuildIsNull(l->builder, LLVMBuildLoad2(l->builder, l->i8, flag, ""), ""), plain, wide);
    enter_block(l, wide);
    call_version(l, function, VERSION_AVX2, arguments);
    enter_block(l, plain);
    call_version(l, function, VERSION_PLAIN, arguments);
}
