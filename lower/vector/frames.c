/* Aligns the frames of functions that spill wide vectors. LLVM finds spills too late to do so itself, and half of them
 * would then straddle cache lines. */
#include "lower/vector/vector.h"

#include <llvm-c/Target.h>

enum { STACK_BYTES = 16, CACHE_LINE = 64 };

static bool is_wide_vector(const Lowering *l, LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind &&
           LLVMStoreSizeOfType(LLVMGetModuleDataLayout(l->module), type) > STACK_BYTES;
}

/* No vector register survives a call, so a vector form of an elementary function spills all that are live. */
static bool calls_with_wide_vectors(const Lowering *l, LLVMValueRef function)
{
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef op = LLVMGetFirstInstruction(block); op; op = LLVMGetNextInstruction(op))
            if (LLVMIsACallInst(op) && !LLVMIsAIntrinsicInst(op) && is_wide_vector(l, LLVMTypeOf(op)))
                return true;
    return false;
}

void align_frames_for_spills(Lowering *l)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(l->module); function; function = LLVMGetNextFunction(function))
        if (calls_with_wide_vectors(l, function))
            mark_with(l, function, FUNCTION_INDEX, "alignstack", CACHE_LINE);
}
