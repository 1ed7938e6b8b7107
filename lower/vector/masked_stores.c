/* On some processors a masked store takes as long as a dozen plain ones. Masks mostly hold in all of a vector's lanes
 * or in none, so there each such store that LLVM has made is tested for those two cases. Otherwise the lanes are
 * stored one by one, the idle ones elsewhere. */
#include "lower/vector/vector.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

static void store_each_lane(Lowering *l, LLVMValueRef value, LLVMValueRef address, LLVMValueRef bits,
                            LLVMValueRef elsewhere)
{
    LLVMBuilderRef b = l->builder;
    for (unsigned lane = 0; lane < LLVMGetVectorSize(LLVMTypeOf(value)); lane++) {
        LLVMValueRef bit = LLVMBuildAnd(b, bits, LLVMConstInt(LLVMTypeOf(bits), 1ULL << lane, false), "");
        LLVMValueRef base = LLVMBuildSelect(b, LLVMBuildIsNotNull(b, bit, ""), address, elsewhere, ""),
                     index = index_constant(l, lane);
        set_metadata(l, base, "unpredictable", metadata_node(l, NULL, 0));
        LLVMValueRef place = LLVMBuildGEP2(b, LLVMGetElementType(LLVMTypeOf(value)), base, &index, 1, "");
        LLVMSetAlignment(LLVMBuildStore(b, LLVMBuildExtractElement(b, value, index, ""), place), 1);
    }
}

/* Its parameters are the value, the address and the mask. */
static void define_tested_store(Lowering *l, LLVMValueRef function)
{
    LLVMBuilderRef b = l->builder;
    l->function = function;
    enter_block(l, new_block(l));
    LLVMValueRef value = LLVMGetParam(function, 0), address = LLVMGetParam(function, 1),
                 mask = LLVMGetParam(function, 2);
    LLVMValueRef bits =
        LLVMBuildBitCast(b, mask, LLVMIntTypeInContext(l->context, LLVMGetVectorSize(LLVMTypeOf(mask))), "");
    LLVMValueRef elsewhere = LLVMBuildAlloca(b, LLVMTypeOf(value), "");
    LLVMBasicBlockRef all = new_block(l), some = new_block(l), none = new_block(l);
    LLVMValueRef choice = LLVMBuildSwitch(b, bits, some, 2);
    LLVMAddCase(choice, LLVMConstAllOnes(LLVMTypeOf(bits)), all);
    LLVMAddCase(choice, LLVMConstNull(LLVMTypeOf(bits)), none);
    enter_block(l, all);
    LLVMSetAlignment(LLVMBuildStore(b, value, address), 1);
    LLVMBuildBr(b, none);
    enter_block(l, some);
    store_each_lane(l, value, address, bits, elsewhere);
    LLVMBuildBr(b, none);
    enter_block(l, none);
    LLVMBuildRetVoid(b);
}

static void test_before(Lowering *l, LLVMValueRef call)
{
    LLVMValueRef arguments[] = {LLVMGetOperand(call, 0), LLVMGetOperand(call, 1),
                                LLVMGetOperand(call, LLVMGetNumArgOperands(call) - 1)};
    LLVMTypeRef types[] = {LLVMTypeOf(arguments[0]), l->ptr, LLVMTypeOf(arguments[2])};
    LLVMTypeRef type = LLVMFunctionType(l->void_type, types, COUNT_OF(types), false);
    LLVMValueRef function = LLVMAddFunction(l->module, "tested.store", type);
    LLVMSetLinkage(function, LLVMInternalLinkage);
    mark_with(l, function, FUNCTION_INDEX, "alwaysinline", 0);
    LLVMSetCurrentDebugLocation2(l->builder, NULL);
    define_tested_store(l, function);
    LLVMPositionBuilderBefore(l->builder, call);
    LLVMSetCurrentDebugLocation2(l->builder, LLVMInstructionGetDebugLoc(call));
    LLVMBuildCall2(l->builder, type, function, arguments, COUNT_OF(arguments), "");
    LLVMInstructionEraseFromParent(call);
}

bool avoid_masked_stores(Lowering *l)
{
    static const char name[] = "llvm.masked.store";
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    ValueList calls = {0};
    for (LLVMValueRef function = LLVMGetFirstFunction(l->module); function; function = LLVMGetNextFunction(function))
        for (LLVMUseRef use = LLVMGetIntrinsicID(function) == id ? LLVMGetFirstUse(function) : NULL; use;
             use = LLVMGetNextUse(use))
            VECTOR_PUSH(l->arena, &calls, LLVMGetUser(use));
    for (int i = 0; i < calls.count; i++)
        test_before(l, calls.items[i]);
    return calls.count;
}
