/* -ffpe-trap, and IEEE's flags and modes. LLVM takes arithmetic to be free of effects: it folds it, runs it ahead of
 * the test that guards it, and moves it into the arms of a select. An operand that comes out of an empty piece of
 * assembly keeps its op where the program has it, so that the program's own ops trap, and no others. */
#include "lower/lowering.h"

#include <string.h>

/* For the values that fit no one register of the usual two kinds. */
static LLVMValueRef conceal_in_memory(Lowering *l, LLVMValueRef value)
{
    LLVMValueRef slot = stack_slot(l, sizeof(Quad));
    LLVMSetVolatile(LLVMBuildStore(l->builder, value, slot), true);
    LLVMValueRef loaded = LLVMBuildLoad2(l->builder, LLVMTypeOf(value), slot, "");
    LLVMSetVolatile(loaded, true);
    return loaded;
}

static LLVMValueRef conceal(Lowering *l, LLVMValueRef value)
{
    if (LLVMTypeOf(value) == LLVMX86FP80TypeInContext(l->context) ||
        LLVMTypeOf(value) == LLVMInt128TypeInContext(l->context))
        return conceal_in_memory(l, value);
    LLVMTypeRef scalar = LLVMTypeOf(value), type = LLVMFunctionType(scalar, &scalar, 1, false);
    const char *constraints = LLVMGetTypeKind(scalar) == LLVMIntegerTypeKind || scalar == l->ptr ? "=r,0" : "=x,0";
    LLVMValueRef barrier =
        LLVMGetInlineAsm(type, "", 0, constraints, strlen(constraints), true, false, LLVMInlineAsmDialectATT, false);
    return LLVMBuildCall2(l->builder, type, barrier, &value, 1, "");
}

/* Without optimisation nothing moves, but constants are still folded. */
LLVMValueRef pinned(Lowering *l, LLVMValueRef value)
{
    return l->traps && (l->optimizes || LLVMIsConstant(value)) ? conceal(l, value) : value;
}

Parts pinned_parts(Lowering *l, IrType type, Parts parts)
{
    Parts result = new_parts(l, type);
    for (int part = 0; part < part_count(type); part++)
        result[part] = ir_is_integer(type) ? parts[part] : pinned(l, parts[part]);
    return result;
}

void lower_identity(Lowering *l, const IrOp *call)
{
    IrType type = ir_result(call)->type;
    Parts result = new_parts(l, type);
    for (int part = 0; part < part_count(type); part++) {
        LLVMValueRef value = parts_of(l, ir_operand(call, 0))[part];
        if (type.kind == IR_I1) /* no register holds one bit */
            result[part] = LLVMBuildIsNotNull(l->builder, conceal(l, LLVMBuildZExt(l->builder, value, l->i8, "")), "");
        else
            result[part] = conceal(l, value);
    }
    define_value(l, ir_result(call), result);
}

/* This assembly has no effects, so it may be moved and shared like any arithmetic. */
void lower_opaque(Lowering *l, const IrOp *op)
{
    static const char *const attributes[] = {"memory", "nounwind", "willreturn"};
    LLVMTypeRef type = LLVMFunctionType(l->i64, &l->i64, 1, false);
    LLVMValueRef copy =
        LLVMGetInlineAsm(type, "", 0, "=r,0", strlen("=r,0"), false, false, LLVMInlineAsmDialectATT, false);
    LLVMValueRef call = LLVMBuildCall2(l->builder, type, copy, parts_of(l, ir_operand(op, 0)), 1, "");
    for (int i = 0; i < COUNT_OF(attributes); i++) {
        unsigned kind = LLVMGetEnumAttributeKindForName(attributes[i], strlen(attributes[i]));
        LLVMAddCallSiteAttribute(call, FUNCTION_INDEX, LLVMCreateEnumAttribute(l->context, kind, 0));
    }
    define_result(l, op, call);
}

void choose_arithmetic(Lowering *l, const IrFunction *function)
{
    bool uses_environment = function->flags & IR_FLAG(FENV);
    l->traps = l->passes->traps || uses_environment;
    l->relaxed_arithmetic =
        l->passes->optimization_level >= 2 && !l->passes->strict_floating_point && !uses_environment;
    if (uses_environment) /* the caller's operations would mingle with its own */
        mark_with(l, l->function, FUNCTION_INDEX, "noinline", 0);
}

static bool is_floating(IrType type)
{
    return ir_is_real(type) || ir_is_complex(type);
}

Parts operand_parts(Lowering *l, const IrOp *op, int index)
{
    const IrValue *value = ir_operand(op, index);
    Parts parts = parts_of(l, value);
    bool computes = ir_has_trait(op, IR_ARITHMETIC) && !ir_has_trait(op, IR_PARTS) && op->opcode != OP_SELECT &&
                    op->opcode != OP_BITCAST;
    if (!computes || value->type.kind == IR_I1)
        return parts;
    if (is_floating(value->type))
        return l->traps ? pinned_parts(l, value->type, parts) : parts;
    bool is_division = ir_has_trait(op, IR_DIVIDES);
    bool is_rounded = op->opcode == OP_CONVERT && is_floating(ir_result(op)->type);
    LLVMValueRef integer = parts[0];
    /* The processor traps a division by zero with or without the option, but LLVM would make up a result. */
    if (is_division && ir_is_integer_constant(ir_operand(op, 1), 0))
        integer = conceal(l, integer);
    else if (is_rounded || (is_division && !ir_is_constant(ir_operand(op, 1))))
        integer = pinned(l, integer);
    return integer == parts[0] ? parts : arena_copy(l->arena, &integer, sizeof(LLVMValueRef));
}
