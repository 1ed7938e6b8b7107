/* Code over which LLVM would take more than linear time. Long blocks are cut. Functions with costly loops get situ's
 * own passes, but not LLVM's; those limits are far beyond what people write by hand. */
#include "lower/lowering.h"

enum { MOST_ENTRIES_TO_A_LOOP = 500, MOST_REDUCED_LOOPS = 40 };

/* Several of LLVM's passes take quadratic time in the length of a block. It would merge blocks that a plain branch
 * joins, so this one depends on a piece of assembly, which always gives 0. */
void cut_block(Lowering *l)
{
    static const char code[] = "xorl $0, $0", constraints[] = "=r,~{flags},~{memory}";
    LLVMTypeRef type = LLVMFunctionType(l->i32, NULL, 0, false);
    LLVMValueRef zero = LLVMGetInlineAsm(type, code, sizeof code - 1, constraints, sizeof constraints - 1, true, false,
                                         LLVMInlineAsmDialectATT, false);
    LLVMValueRef never = LLVMBuildIsNotNull(l->builder, LLVMBuildCall2(l->builder, type, zero, NULL, 0, ""), "");
    Conditional dead_end = begin_conditional(l, never, true);
    call_intrinsic(l, "llvm.trap", NULL, NULL, 0);
    end_conditional(l, dead_end, NULL, NULL, 0);
}

/* Backward GO TOs make a `loop` that carries the number of a label, and tests it for each label in turn. */
static bool is_tangled(const IrOp *loop)
{
    const IrValueList *carried = &loop->regions[0]->arguments;
    for (int i = 0; i < carried->count; i++) {
        int entries = 0;
        IR_EACH_USE (use, carried->items[i])
            entries += use->user->opcode == OP_EQ && ir_operand(use->user, 1)->kind == VALUE_INTEGER;
        if (entries > MOST_ENTRIES_TO_A_LOOP && carried->items[i]->type.kind == IR_I64)
            return true;
    }
    return false;
}

static bool has_costly_loop(const IrRegion *region, int depth)
{
    IR_EACH_OP (op, region) {
        int inner_depth = depth + ir_has_trait(op, IR_LOOP);
        if (inner_depth > DEEPEST_OPTIMIZED_LOOP || (op->opcode == OP_LOOP && is_tangled(op)))
            return true;
        for (int i = 0; i < 2 && op->regions[i]; i++)
            if (has_costly_loop(op->regions[i], inner_depth))
                return true;
    }
    return false;
}

void spare_if_costly(Lowering *l, const IrFunction *function)
{
    if (has_costly_loop(function->body, 0)) {
        mark_with(l, l->function, FUNCTION_INDEX, "optnone", 0);
        mark_with(l, l->function, FUNCTION_INDEX, "noinline", 0);
    }
}

/* Loop strength reduction gains about 1% on x86's addressing, and takes a sixth of the time to compile such a file. */
bool has_many_loops(const IrModule *module)
{
    int count = 0;
    for (int i = 0; i < module->functions.count; i++) {
        const IrFunction *function = module->functions.items[i];
        if (!function->body || function->flags & IR_FLAG(IMPORTED))
            continue;
        IR_EACH_NESTED_OP (op, function->body)
            count += ir_has_trait(op, IR_LOOP);
    }
    return count > MOST_REDUCED_LOOPS;
}

/* The better register allocator is as slow over such loops, and can be turned off only for a whole file. */
bool needs_simple_code_generator(const IrModule *module)
{
    for (int i = 0; i < module->functions.count; i++) {
        const IrFunction *function = module->functions.items[i];
        if (function->body && !(function->flags & IR_FLAG(IMPORTED)) && has_costly_loop(function->body, 0))
            return true;
    }
    return false;
}
