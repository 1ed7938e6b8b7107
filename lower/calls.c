/* The ops that call something or prepare a call: call, call_indirect, trampoline and matmul. */
#include "abi/runtime/matmul.h"
#include "lower/lowering.h"

void lower_call(Lowering *l, const IrOp *op)
{
    if (op->callee->flags & IR_FLAG(IDENTITY)) {
        lower_identity(l, op);
        return;
    }
    if (lower_atomic(l, op))
        return;
    bool is_indirect = op->opcode == OP_CALL_INDIRECT;
    Parts *arguments = ARENA_ARRAY(l->arena, Parts, op->operands.count);
    for (int i = is_indirect; i < op->operands.count; i++)
        arguments[i - is_indirect] = operand_parts(l, op, i);
    LLVMValueRef callee = is_indirect ? operand(l, op, 0) : parts_of(l, op->callee->address)[0];
    LLVMValueRef unpacked = is_indirect ? NULL : version_of(l, op->callee, l->version) ?: pointer_map_get(&l->unpacked_bodies, op->callee);
    Parts *results = unpacked ? call_function(l, op->callee, unpacked, FORM_UNPACKED, arguments)
                              : call_function(l, op->callee, callee, FORM_PUBLIC, arguments);
    for (int i = 0; i < op->results.count; i++)
        define_value(l, op->results.items[i], results[i]);
}

/* Not LLVM's intrinsic, which would mark the whole stack as executable. */
void lower_trampoline(Lowering *l, const IrOp *op)
{
    LLVMValueRef code[] = {
        LLVMConstStringInContext2(l->context, "\x49\xBA", 2, true), /* movabs CHAIN, %r10 */
        operand(l, op, 1),
        LLVMConstStringInContext2(l->context, "\x49\xBB", 2, true), /* movabs CALLEE, %r11 */
        parts_of(l, op->callee->address)[0],
        LLVMConstStringInContext2(l->context, "\x41\xFF\xE3", 3, true), /* jmp *%r11 */
    };
    static const int64_t offsets[] = {0, 2, 10, 12, 20};
    for (int i = 0; i < COUNT_OF(code); i++) {
        LLVMValueRef store = LLVMBuildStore(l->builder, code[i], field_address(l, operand(l, op, 0), offsets[i]));
        LLVMSetAlignment(store, 1);
        LLVMSetVolatile(store, true); /* LLVM does not count running the code as reading it */
    }
    define_result(l, op, operand(l, op, 0));
}

static const RuntimeFunction *matmul_function(const Lowering *l, bool is_single)
{
    if (l->passes->external_blas)
        return is_single ? RUNTIME(situ_matmul_blas_f32) : RUNTIME(situ_matmul_blas_f64);
    if (l->passes->strict_floating_point)
        return is_single ? RUNTIME(situ_matmul_strict_f32) : RUNTIME(situ_matmul_strict_f64);
    return is_single ? RUNTIME(situ_matmul_f32) : RUNTIME(situ_matmul_f64);
}

void lower_matmul(Lowering *l, const IrOp *op)
{
    Parts c = operand_parts(l, op, 0), a = operand_parts(l, op, 1), b = operand_parts(l, op, 2);
    const int rows = stride_part(0), columns = stride_part(1);
    call_runtime(l, matmul_function(l, ir_operand(op, 3)->type.kind == IR_F32),
                 ARGUMENTS(c[extent_part(0)], c[extent_part(1)], a[extent_part(1)], operand(l, op, 3), a[PART_BASE],
                           a[rows], a[columns], b[PART_BASE], b[rows], b[columns], operand(l, op, 4), c[PART_BASE],
                           c[rows], c[columns]));
}
