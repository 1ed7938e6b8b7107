/* The runtime's atomic operations, as instructions where the processor has one of that size. */
#include "abi/runtime/openmp.h"
#include "lower/lowering.h"

#include <string.h>

enum { VARIABLE, OLD_VALUE, NEW_VALUE };

static bool calls(const IrOp *call, const RuntimeFunction *function)
{
    return call->opcode == OP_CALL && strcmp(call->callee->name, function->name) == 0;
}

/* NULL if the size, which comes last, needs a lock. */
static LLVMTypeRef word_type(const Lowering *l, const IrOp *call)
{
    for (unsigned size = 1; size <= sizeof(int64_t); size *= 2)
        if (ir_is_integer_constant(ir_operand(call, call->operands.count - 1), size))
            return LLVMIntTypeInContext(l->context, size * 8);
    return NULL;
}

static LLVMValueRef load_word(Lowering *l, const IrOp *call, int index, LLVMTypeRef type)
{
    LLVMValueRef load = LLVMBuildLoad2(l->builder, type, operand(l, call, index), "");
    if (index == VARIABLE)
        LLVMSetOrdering(load, LLVMAtomicOrderingSequentiallyConsistent);
    else
        LLVMSetAlignment(load, 1);
    return load;
}

static void store_old_value(Lowering *l, const IrOp *call, LLVMValueRef word)
{
    LLVMSetAlignment(LLVMBuildStore(l->builder, word, operand(l, call, OLD_VALUE)), 1);
}

static void replace(Lowering *l, const IrOp *call, LLVMTypeRef type)
{
    const LLVMAtomicOrdering order = LLVMAtomicOrderingSequentiallyConsistent;
    LLVMValueRef old = load_word(l, call, OLD_VALUE, type), new = load_word(l, call, NEW_VALUE, type);
    LLVMValueRef outcome =
        LLVMBuildAtomicCmpXchg(l->builder, operand(l, call, VARIABLE), old, new, order, order, false);
    store_old_value(l, call, LLVMBuildExtractValue(l->builder, outcome, 0, ""));
    define_result(l, call, LLVMBuildZExt(l->builder, LLVMBuildExtractValue(l->builder, outcome, 1, ""), l->i64, ""));
}

bool lower_atomic(Lowering *l, const IrOp *call)
{
    bool reads = calls(call, RUNTIME(situ_omp_atomic_read)) && call->operands.count == 3;
    bool replaces = calls(call, RUNTIME(situ_omp_atomic_replace)) && call->operands.count == 4;
    LLVMTypeRef type = reads || replaces ? word_type(l, call) : NULL;
    if (type && reads)
        store_old_value(l, call, load_word(l, call, VARIABLE, type));
    else if (type)
        replace(l, call, type);
    return type != NULL;
}
