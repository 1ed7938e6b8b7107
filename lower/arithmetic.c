/* Integer and real arithmetic, comparisons and conversions. */
#include "ir/analysis/positions.h"
#include "ir/analysis/reductions.h"
#include "ir/builder.h"
#include "ir/linear.h"
#include "lower/lowering.h"

/* ---- Integers */

static const LLVMOpcode integer_opcodes[OP_COUNT] = {
    [OP_ADD] = LLVMAdd,  [OP_SUB] = LLVMSub,   [OP_MUL] = LLVMMul,   [OP_DIV] = LLVMSDiv,
    [OP_REM] = LLVMSRem, [OP_AND] = LLVMAnd,   [OP_OR] = LLVMOr,     [OP_XOR] = LLVMXor,
    [OP_SHL] = LLVMShl,  [OP_LSHR] = LLVMLShr, [OP_ASHR] = LLVMAShr,
};

static LLVMValueRef integer_modulo(Lowering *l, LLVMValueRef value, LLVMValueRef divisor)
{
    LLVMBuilderRef b = l->builder;
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMValueRef zero = LLVMConstNull(type);
    int64_t constant =
        LLVMIsAConstantInt(divisor) && LLVMGetIntTypeWidth(type) <= 64 ? LLVMConstIntGetSExtValue(divisor) : 0;
    if (constant > 0 && (constant & (constant - 1)) == 0)
        return LLVMBuildAnd(b, value, LLVMConstInt(type, (uint64_t)constant - 1, false), "");
    LLVMValueRef remainder = LLVMBuildSRem(b, value, divisor, "");
    LLVMValueRef has_wrong_sign = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntSLT, divisor, zero, ""),
                                                  LLVMBuildICmp(b, LLVMIntSGT, remainder, zero, ""),
                                                  LLVMBuildICmp(b, LLVMIntSLT, remainder, zero, ""), "");
    return LLVMBuildNSWAdd(b, remainder, LLVMBuildSelect(b, has_wrong_sign, divisor, zero, ""), "");
}

/* A subscript that wraps round an array is seldom more than one turn away, and that needs no division. */
static LLVMValueRef wrapped_subscript(Lowering *l, LLVMValueRef value, LLVMValueRef period)
{
    LLVMBuilderRef b = l->builder;
    LLVMValueRef zero = LLVMConstNull(LLVMTypeOf(value));
    LLVMValueRef near = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntSLT, value, zero, ""),
                                        LLVMBuildAdd(b, value, period, ""), value, "");
    near = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntSGE, value, period, ""), LLVMBuildSub(b, value, period, ""), near,
                           "");
    LLVMValueRef limit = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntSLT, period, zero, ""), zero, period, "");
    Conditional is_far =
        begin_conditional(l, LLVMBuildFreeze(b, LLVMBuildICmp(b, LLVMIntUGE, near, limit, ""), ""), true);
    LLVMValueRef result = integer_modulo(l, value, period);
    end_conditional(l, is_far, &result, &near, 1);
    return result;
}

/* Elsewhere LLVM makes a product of it, or moves it out of the loop. */
static bool divides_in_every_trip(const Lowering *l, const IrOp *op)
{
    const IrOp *loop = ir_parent(op);
    return l->optimizes && loop && loop->opcode == OP_DO && !ir_is_constant(ir_operand(op, 1)) &&
           depends_on(ir_operand(op, 0), ir_loop_index(loop, 0), true);
}

static bool is_sum(const IrOp *op)
{
    return op->opcode == OP_ADD || op->opcode == OP_SUB;
}

/* Folding regroups sums of i64: (x - 1) + y becomes (x + y) - 1. A step may then overflow where the program's did not,
 * and the total is right if all the steps wrap. */
static bool may_overflow_on_the_way(const IrOp *op)
{
    bool is_step = false;
    IR_EACH_USE (use, ir_result(op))
        is_step |= is_sum(use->user);
    for (int i = 0; is_sum(op) && i < op->operands.count; i++)
        is_step |= ir_defined_with(ir_operand(op, i), IR_MAY_OVERFLOW) != NULL;
    return is_step && may_be_near_limit(ir_result(op));
}

static LLVMValueRef integer_operation(Lowering *l, const IrOp *op, LLVMValueRef left, LLVMValueRef right)
{
    LLVMTypeRef type = LLVMTypeOf(left);
    bool is_logical = ir_result(op)->type.kind == IR_I1;
    bool wraps = (op->flags & IR_FLAG(WRAPS)) || is_logical ||
                 (ir_has_trait(op, IR_MAY_OVERFLOW) && may_overflow_on_the_way(op));
    bool is_unsigned = (op->flags & IR_FLAG(UNSIGNED)) || is_logical;
    switch (op->opcode) {
    case OP_ADD:
        return (wraps ? LLVMBuildAdd : LLVMBuildNSWAdd)(l->builder, left, right, "");
    case OP_SUB:
        return (wraps ? LLVMBuildSub : LLVMBuildNSWSub)(l->builder, left, right, "");
    case OP_MUL:
        return (wraps ? LLVMBuildMul : LLVMBuildNSWMul)(l->builder, left, right, "");
    case OP_NEG:
        return (wraps ? LLVMBuildNeg : LLVMBuildNSWNeg)(l->builder, left, "");
    case OP_AND:
    case OP_OR:
        /* Programs take the first operand of .AND. to guard the second, which may overflow. A select ignores it. */
        if (is_logical)
            return op->opcode == OP_AND ? LLVMBuildSelect(l->builder, left, right, LLVMConstNull(type), "")
                                        : LLVMBuildSelect(l->builder, left, LLVMConstAllOnes(type), right, "");
        return LLVMBuildBinOp(l->builder, integer_opcodes[op->opcode], left, right, "");
    case OP_MODULO:
        return (divides_in_every_trip(l, op) ? wrapped_subscript : integer_modulo)(l, left, right);
    case OP_ABS:
        return call_intrinsic(l, "llvm.abs", type, ARGUMENTS(left, LLVMConstNull(l->i1)));
    case OP_MIN:
    case OP_MAX: {
        /* Not the intrinsics, which the fast instruction selector does not know. LLVM turns this into them. */
        LLVMValueRef is_less = LLVMBuildICmp(l->builder, is_unsigned ? LLVMIntULT : LLVMIntSLT, left, right, "");
        bool is_min = op->opcode == OP_MIN;
        return LLVMBuildSelect(l->builder, is_less, is_min ? left : right, is_min ? right : left, "");
    }
    default:
        return LLVMBuildBinOp(l->builder, integer_opcodes[op->opcode], left, right, "");
    }
}

/* ---- Reals. NaNs and infinities are always kept. */

static LLVMValueRef grant(LLVMValueRef value, LLVMFastMathFlags freedom)
{
    if (freedom && LLVMIsAInstruction(value))
        LLVMSetFastMathFlags(value, freedom);
    return value;
}

/* Is it the only step of a sum or a product that a loop carries? No parentheses can then stand in the way. */
static bool is_step_of_loop(const Lowering *l, const IrOp *op)
{
    for (int i = 0; i < op->operands.count && ir_is_real(ir_result(op)->type); i++) {
        const IrValue *total = ir_operand(op, i);
        const IrOp *loop = total->kind == VALUE_ARGUMENT ? total->region->parent : NULL;
        if (loop && loop->opcode == OP_DO && total->index &&
            find_reduction(l->arena, loop, total->index - 1).steps.count == 1)
            return true;
    }
    return false;
}

/* Only under -march: the version for AVX2 would round otherwise than the plain one and the procedures that have none,
 * and programs that are tested without -march compare such values exactly, even at -Ofast. */
bool may_contract(const Lowering *l, const IrOp *op)
{
    return l->relaxed_arithmetic && !(op->flags & IR_FLAG(EXACT)) && l->options->cpu;
}

static LLVMFastMathFlags freedom_of(const Lowering *l, const IrOp *op)
{
    const LLVMFastMathFlags any_order = LLVMFastMathAllowReassoc | LLVMFastMathNoSignedZeros;
    if (!l->relaxed_arithmetic || (op->flags & IR_FLAG(EXACT)))
        return LLVMFastMathNone;
    /* A complex step is several instructions, and only those of a sum are each a step of a reduction. */
    bool is_step = (op->flags & IR_FLAG(REASSOCIATE)) && (ir_is_real(ir_result(op)->type) || op->opcode == OP_ADD);
    if (l->options->fast_math)
        is_step |= l->options->ignores_parentheses || is_step_of_loop(l, op);
    /* An addition alone is done sooner than one with a product. */
    return (may_contract(l, op) && !is_awaited_sum(l, op) ? LLVMFastMathAllowContract : 0) | (is_step ? any_order : 0) |
           (l->options->fast_math ? LLVMFastMathAllowReciprocal : 0);
}

LLVMOpcode real_opcode(IrOpcode opcode)
{
    static const LLVMOpcode opcodes[OP_COUNT] = {
        [OP_ADD] = LLVMFAdd, [OP_SUB] = LLVMFSub, [OP_MUL] = LLVMFMul, [OP_DIV] = LLVMFDiv};
    return opcodes[opcode];
}

LLVMValueRef real_arithmetic(Lowering *l, const IrOp *op, LLVMOpcode opcode, LLVMValueRef left, LLVMValueRef right)
{
    return grant(LLVMBuildBinOp(l->builder, opcode, left, right, ""), freedom_of(l, op));
}

static LLVMValueRef real_modulo(Lowering *l, LLVMValueRef value, LLVMValueRef divisor)
{
    LLVMBuilderRef b = l->builder;
    LLVMValueRef zero = LLVMConstNull(LLVMTypeOf(value)), remainder = real_remainder(l, value, divisor);
    LLVMValueRef signs_differ = LLVMBuildXor(b, LLVMBuildFCmp(b, LLVMRealOLT, remainder, zero, ""),
                                             LLVMBuildFCmp(b, LLVMRealOLT, divisor, zero, ""), "");
    LLVMValueRef adjusted =
        LLVMBuildFAdd(b, remainder, pinned(l, LLVMBuildSelect(b, signs_differ, divisor, zero, "")), "");
    return LLVMBuildSelect(b, LLVMBuildFCmp(b, LLVMRealOEQ, remainder, zero, ""),
                           call_real_math(l, "copysign", ARGUMENTS(zero, divisor)), adjusted, "");
}

static LLVMValueRef is_nan(Lowering *l, LLVMValueRef value)
{
    return LLVMBuildFCmp(l->builder, LLVMRealUNO, value, value, "");
}

static LLVMValueRef unless_nan(Lowering *l, LLVMValueRef value, LLVMValueRef otherwise)
{
    return LLVMBuildSelect(l->builder, is_nan(l, value), otherwise, value, "");
}

/* Comparing a NaN may signal, and MAXVAL starts from one: a part of it that meets no element ends with one too. */
static LLVMValueRef quiet_extremum(Lowering *l, LLVMRealPredicate beats, LLVMValueRef left, LLVMValueRef right)
{
    LLVMValueRef zero = LLVMConstNull(LLVMTypeOf(left));
    LLVMValueRef so_far = unless_nan(l, left, right), number = pinned(l, unless_nan(l, so_far, zero));
    LLVMValueRef rival = pinned(l, unless_nan(l, right, number));
    return LLVMBuildSelect(l->builder, LLVMBuildFCmp(l->builder, beats, rival, number, ""), right, so_far, "");
}

static LLVMValueRef real_extremum(Lowering *l, const IrOp *op, LLVMValueRef left, LLVMValueRef right)
{
    bool is_min = op->opcode == OP_MIN;
    LLVMRealPredicate beats = is_min ? LLVMRealOLT : LLVMRealOGT;
    if (l->traps)
        return quiet_extremum(l, beats, left, right);
    if (l->relaxed_arithmetic && !ir_is_wide(ir_result(op)->type) &&
        ((op->flags & IR_FLAG(NO_NAN)) || LLVMIsConstant(left) || LLVMIsConstant(right))) {
        const char *name = is_min ? "llvm.minnum" : "llvm.maxnum";
        return grant(call_intrinsic(l, name, LLVMTypeOf(left), ARGUMENTS(left, right)),
                     LLVMFastMathNoSignedZeros | (op->flags & IR_FLAG(NO_NAN) ? LLVMFastMathNoNaNs : 0));
    }
    /* The intrinsics may return either of two zeros. This gives the same zero at every level. */
    LLVMValueRef so_far = unless_nan(l, left, right);
    return LLVMBuildSelect(l->builder, LLVMBuildFCmp(l->builder, beats, right, so_far, ""), right, so_far, "");
}

static LLVMValueRef real_operation(Lowering *l, const IrOp *op, LLVMValueRef left, LLVMValueRef right)
{
    switch (op->opcode) {
    case OP_NEG:
        return LLVMBuildFNeg(l->builder, left, "");
    case OP_ABS:
        return call_real_math(l, "fabs", &left, 1);
    case OP_REM:
        return real_remainder(l, left, right);
    case OP_MODULO:
        return real_modulo(l, left, right);
    case OP_MIN:
    case OP_MAX:
        return real_extremum(l, op, left, right);
    default:
        return real_arithmetic(l, op, real_opcode(op->opcode), left, right);
    }
}

void lower_arithmetic(Lowering *l, const IrOp *op)
{
    IrType type = ir_operand(op, 0)->type;
    Parts left = operand_parts(l, op, 0), right = operand_parts(l, op, op->operands.count - 1);
    if (ir_is_integer(type))
        define_result(l, op, integer_operation(l, op, left[0], right[0]));
    else if (ir_is_real(type))
        define_result(l, op, real_operation(l, op, left[0], right[0]));
    else if (op->opcode == OP_ABS)
        define_result(l, op, complex_magnitude(l, op, left));
    else
        define_value(l, ir_result(op), complex_arithmetic(l, op, op->opcode, left, right));
}

/* ---- Comparisons */

static const struct {
    LLVMIntPredicate if_signed, if_unsigned;
    LLVMRealPredicate if_real;
} predicates[OP_COUNT] = {
    [OP_EQ] = {LLVMIntEQ, LLVMIntEQ, LLVMRealOEQ},   [OP_NE] = {LLVMIntNE, LLVMIntNE, LLVMRealUNE},
    [OP_LT] = {LLVMIntSLT, LLVMIntULT, LLVMRealOLT}, [OP_LE] = {LLVMIntSLE, LLVMIntULE, LLVMRealOLE},
    [OP_GT] = {LLVMIntSGT, LLVMIntUGT, LLVMRealOGT}, [OP_GE] = {LLVMIntSGE, LLVMIntUGE, LLVMRealOGE},
};

void lower_comparison(Lowering *l, const IrOp *op)
{
    IrType type = ir_operand(op, 0)->type;
    Parts left = operand_parts(l, op, 0), right = operand_parts(l, op, 1);
    if (!ir_is_real(type) && !ir_is_complex(type)) {
        bool is_unsigned = (op->flags & IR_FLAG(UNSIGNED)) || type.kind == IR_I1;
        LLVMIntPredicate predicate =
            is_unsigned ? predicates[op->opcode].if_unsigned : predicates[op->opcode].if_signed;
        define_result(l, op, LLVMBuildICmp(l->builder, predicate, left[0], right[0], ""));
        return;
    }
    LLVMRealPredicate predicate = predicates[op->opcode].if_real;
    LLVMValueRef result = LLVMBuildFCmp(l->builder, predicate, left[PART_REAL], right[PART_REAL], "");
    if (ir_is_complex(type))
        result =
            LLVMBuildBinOp(l->builder, op->opcode == OP_EQ ? LLVMAnd : LLVMOr, result,
                           LLVMBuildFCmp(l->builder, predicate, left[PART_IMAGINARY], right[PART_IMAGINARY], ""), "");
    define_result(l, op, result);
}

/* ---- Conversions */

static LLVMValueRef convert_part(Lowering *l, const IrOp *op, LLVMValueRef value, LLVMTypeRef type)
{
    IrType from = ir_operand(op, 0)->type;
    bool is_signed = from.kind != IR_I1 && !(op->flags & IR_FLAG(UNSIGNED));
    LLVMOpcode cast = LLVMGetCastOpcode(value, is_signed, type, true);
    LLVMValueRef converted = LLVMBuildCast(l->builder, cast, value, type, "");
    /* Out of range it is some integer, where LLVM's poison would spread to the test that guards it. */
    return cast == LLVMFPToSI && l->optimizes ? LLVMBuildFreeze(l->builder, converted, "") : converted;
}

static LLVMValueRef resize_extended(Lowering *l, LLVMValueRef value, IrType to)
{
    LLVMTypeRef extended = LLVMIntTypeInContext(l->context, 8 * EXTENDED_KIND);
    LLVMTypeRef padded = LLVMInt128TypeInContext(l->context);
    bool pads = to.kind != IR_F80;
    value = LLVMBuildBitCast(l->builder, value, pads ? extended : padded, "");
    return LLVMBuildIntCast2(l->builder, value, pads ? padded : extended, false, "");
}

void lower_conversion(Lowering *l, const IrOp *op)
{
    IrType from = ir_operand(op, 0)->type, to = ir_result(op)->type;
    Parts value = operand_parts(l, op, 0);
    LLVMTypeRef type = part_type(l, to, 0);
    if (LLVMGetTypeKind(LLVMTypeOf(value[0])) == LLVMVectorTypeKind)
        type = LLVMVectorType(type, LLVMGetVectorSize(LLVMTypeOf(value[0])));
    if (op->opcode == OP_CONVERT) {
        LLVMValueRef real = convert_part(l, op, value[PART_REAL], type), imaginary = LLVMConstNull(type);
        if (ir_is_complex(from) && ir_is_complex(to))
            imaginary = convert_part(l, op, value[PART_IMAGINARY], type);
        define_value(l, ir_result(op), (LLVMValueRef[]){real, imaginary});
        return;
    }
    LLVMValueRef bits = from.kind == IR_PTR ? LLVMBuildPtrToInt(l->builder, value[0], l->i64, "") : value[0];
    if (from.kind == IR_F80 || to.kind == IR_F80) /* the padding has no bits */
        bits = resize_extended(l, bits, to);
    bits = LLVMBuildBitCast(l->builder, bits, to.kind == IR_PTR ? l->i64 : type, "");
    define_result(l, op, to.kind == IR_PTR ? LLVMBuildIntToPtr(l->builder, bits, type, "") : bits);
}

void lower_selection(Lowering *l, const IrOp *op)
{
    Parts result = new_parts(l, ir_result(op)->type);
    for (int part = 0; part < part_count(ir_result(op)->type); part++) {
        if (op->opcode == OP_SELECT)
            result[part] = LLVMBuildSelect(l->builder, operand(l, op, 0), operand_parts(l, op, 1)[part],
                                           operand_parts(l, op, 2)[part], "");
        else if (op->opcode == OP_COMPLEX)
            result[part] = operand(l, op, part);
        else
            result[part] = operand_parts(l, op, 0)[op->opcode == OP_REAL_PART ? PART_REAL : PART_IMAGINARY];
    }
    define_value(l, ir_result(op), result);
}
