/* Powers and the functions of libm, with their vector variants from glibc's libmvec. */
#include "lower/lowering.h"

#include <string.h>

/* ---- Real functions */

typedef struct {
    const char *name;
    bool is_intrinsic;       /* LLVM 19 has llvm.NAME */
    bool has_vector_variant; /* in glibc 2.35 */
} MathFunction;

static const MathFunction math_functions[] = {
    {"fabs", true, false},  {"sqrt", true, false},  {"copysign", true, false},  {"floor", true, false},
    {"ceil", true, false},  {"trunc", true, false}, {"nearbyint", true, false}, {"rint", true, false},
    {"round", true, false}, {"fma", true, false},   {"exp", true, true},        {"exp2", true, true},
    {"log", true, true},    {"log2", true, true},   {"log10", true, true},      {"pow", true, true},
    {"sin", true, true},    {"cos", true, true},    {"tan", false, true},       {"asin", false, true},
    {"acos", false, true},  {"atan", false, true},  {"atan2", false, true},     {"sinh", false, true},
    {"cosh", false, true},  {"tanh", false, true},  {"asinh", false, true},     {"acosh", false, true},
    {"atanh", false, true}, {"erf", false, true},   {"erfc", false, true},      {"hypot", false, true},
    {"expm1", false, true}, {"log1p", false, true}, {"cbrt", false, true},
};

static MathFunction find_math_function(const char *name)
{
    for (int i = 0; i < COUNT_OF(math_functions); i++)
        if (strcmp(math_functions[i].name, name) == 0)
            return math_functions[i];
    return (MathFunction){.name = name};
}

/* No Fortran program reads errno, so these have no effects. */
static void mark_effect_free(Lowering *l, LLVMValueRef function)
{
    if (!LLVMIsDeclaration(function))
        return;
    mark_with(l, function, FUNCTION_INDEX, "memory", 0);
    mark_with(l, function, FUNCTION_INDEX, "nounwind", 0);
    mark_with(l, function, FUNCTION_INDEX, "willreturn", 0);
    if (!l->passes->traps)
        mark_with(l, function, FUNCTION_INDEX, "speculatable", 0);
}

/* Declares one variant, and gives its entry for the attribute. `isa` is its letter in the vector function ABI. */
static const char *vector_variant(Lowering *l, LLVMValueRef call, const char *scalar_name, char isa, unsigned bytes)
{
    LLVMTypeRef scalar = LLVMTypeOf(call);
    unsigned count = LLVMGetNumArgOperands(call),
             lanes = bytes / (LLVMGetTypeKind(scalar) == LLVMDoubleTypeKind ? 8 : 4);
    const char *shape = arena_format(l->arena, "N%u%s", lanes, count == 1 ? "v" : "vv");
    const char *name = arena_format(l->arena, "_ZGV%c%s_%s", isa, shape, scalar_name);
    if (!LLVMGetNamedFunction(l->module, name)) {
        LLVMTypeRef vector = LLVMVectorType(scalar, lanes), parameters[] = {vector, vector};
        LLVMValueRef variant = LLVMAddFunction(l->module, name, LLVMFunctionType(vector, parameters, count, false));
        mark_effect_free(l, variant);
        VECTOR_PUSH(l->arena, &l->vector_functions, variant);
    }
    size_t length = 0;
    return arena_format(l->arena, "_ZGV_LLVM_%s_%s(%s)", shape, LLVMGetValueName2(LLVMGetCalledValue(call), &length),
                        name);
}

static void offer_variants(Lowering *l, LLVMValueRef call, const char *variants)
{
    static const char key[] = "vector-function-abi-variant";
    attach_attribute(call, FUNCTION_INDEX,
                     LLVMCreateStringAttribute(l->context, key, sizeof key - 1, variants, (unsigned)strlen(variants)));
}

static void offer_libmvec(Lowering *l, LLVMValueRef call, const char *scalar_name)
{
    const char *variants = vector_variant(l, call, scalar_name, 'b', 16);
    if (l->has_avx2)
        variants = arena_format(l->arena, "%s,%s", variants, vector_variant(l, call, scalar_name, 'd', 32));
    offer_variants(l, call, variants);
}

LLVMValueRef call_real_math(Lowering *l, const char *name, LLVMValueRef *arguments, int count)
{
    MathFunction function = find_math_function(name);
    LLVMTypeRef type = LLVMTypeOf(arguments[0]);
    const char *c_name = LLVMGetTypeKind(type) == LLVMDoubleTypeKind ? name : arena_format(l->arena, "%sf", name);
    /* Those with a vector variant are not correctly rounded, so LLVM's rewriting of them could change the last bit. */
    bool must_call_libm = l->passes->strict_floating_point && function.has_vector_variant;
    LLVMValueRef call = NULL;
    if (function.is_intrinsic && !must_call_libm) {
        call = call_intrinsic(l, arena_format(l->arena, "llvm.%s", name), type, arguments, count);
    } else {
        call = call_external(l, c_name, type, arguments, count);
        mark_effect_free(l, LLVMGetCalledValue(call));
        if (must_call_libm)
            mark_with(l, call, FUNCTION_INDEX, "nobuiltin", 0);
    }
    if (function.has_vector_variant && l->relaxed_arithmetic)
        offer_libmvec(l, call, c_name);
    return call;
}

/* The runtime's gives the same values as libm's several times faster, but may signal. */
LLVMValueRef real_remainder(Lowering *l, LLVMValueRef value, LLVMValueRef divisor)
{
    if (!l->optimizes || l->passes->traps)
        return LLVMBuildFRem(l->builder, value, divisor, "");
    LLVMTypeRef type = LLVMTypeOf(value);
    const char *name = LLVMGetTypeKind(type) == LLVMDoubleTypeKind ? "situ_fmod" : "situ_fmodf";
    LLVMValueRef call = call_external(l, name, type, ARGUMENTS(value, divisor));
    mark_effect_free(l, LLVMGetCalledValue(call));
    if (l->has_avx2)
        offer_variants(l, call, vector_variant(l, call, name, 'd', 32));
    return call;
}

/* ---- Complex and integer functions */

static Parts call_complex_math(Lowering *l, const char *name, const IrOp *op)
{
    IrType type = ir_result(op)->type;
    IrParameter parameters[] = {{.type = type}, {.type = type}};
    IrFunction prototype = {.parameters = {parameters, op->operands.count, 0}, .results = {&type, 1, 0}};
    const char *c_name = arena_format(l->arena, "c%s%s", name, type.kind == IR_C32 ? "f" : "");
    LLVMValueRef callee = LLVMGetNamedFunction(l->module, c_name);
    if (!callee) {
        callee = declare_function(l, &prototype, c_name, FORM_PUBLIC);
        mark_effect_free(l, callee);
    }
    Parts arguments[] = {operand_parts(l, op, 0), operand_parts(l, op, op->operands.count - 1)};
    return call_function(l, &prototype, callee, FORM_PUBLIC, arguments)[0];
}

static LLVMValueRef count_bits(Lowering *l, const char *name, LLVMValueRef value)
{
    if (strcmp(name, "popcount") == 0)
        return call_intrinsic(l, "llvm.ctpop", LLVMTypeOf(value), &value, 1);
    const char *intrinsic = strcmp(name, "leading_zeros") == 0 ? "llvm.ctlz" : "llvm.cttz";
    return call_intrinsic(l, intrinsic, LLVMTypeOf(value), ARGUMENTS(value, LLVMConstNull(l->i1)));
}

static void call_math(Lowering *l, const char *name, const IrOp *op)
{
    IrType type = ir_result(op)->type;
    if (ir_is_complex(type)) {
        bool is_inline = strcmp(name, "exp") == 0 && l->relaxed_arithmetic && !l->passes->traps;
        define_value(l, ir_result(op), is_inline ? complex_exponential(l, op) : call_complex_math(l, name, op));
        return;
    }
    LLVMValueRef *arguments = ARENA_ARRAY(l->arena, LLVMValueRef, op->operands.count);
    for (int i = 0; i < op->operands.count; i++)
        arguments[i] = operand(l, op, i);
    define_result(l, op,
                  ir_is_real(type) ? call_real_math(l, name, arguments, op->operands.count)
                                   : count_bits(l, name, arguments[0]));
}

void lower_math(Lowering *l, const IrOp *op)
{
    call_math(l, op->name, op);
}

/* ---- Integer powers, by repeated squaring. A constant exponent gives the same products in the same order as the loop
 * does, so the result does not depend on what was folded. */

static Parts product(Lowering *l, const IrOp *op, Parts left, Parts right)
{
    IrType type = ir_result(op)->type;
    right = pinned_parts(l, type, right);
    if (ir_is_complex(type))
        return complex_arithmetic(l, op, OP_MUL, left, right);
    Parts result = new_parts(l, type);
    result[0] = ir_is_real(type) ? real_arithmetic(l, op, LLVMFMul, left[0], right[0])
                                 : LLVMBuildMul(l->builder, left[0], right[0], "");
    return result;
}

static Parts unit(Lowering *l, IrType type)
{
    LLVMTypeRef part = part_type(l, type, 0);
    Parts one = new_parts(l, type);
    one[0] = ir_is_integer(type) ? LLVMConstInt(part, 1, false) : LLVMConstReal(part, 1);
    if (ir_is_complex(type))
        one[PART_IMAGINARY] = LLVMConstNull(part);
    return one;
}

static Parts choose(Lowering *l, IrType type, LLVMValueRef condition, Parts if_true, Parts if_false)
{
    Parts chosen = new_parts(l, type);
    for (int part = 0; part < part_count(type); part++)
        chosen[part] = LLVMBuildSelect(l->builder, condition, if_true[part], if_false[part], "");
    return chosen;
}

static Parts reciprocal(Lowering *l, const IrOp *op, Parts power)
{
    IrType type = ir_result(op)->type;
    Parts result = unit(l, type);
    power = pinned_parts(l, type, power);
    if (ir_is_complex(type))
        return complex_arithmetic(l, op, OP_DIV, result, power);
    if (ir_is_real(type)) {
        result[0] = LLVMBuildFDiv(l->builder, result[0], power[0], "");
        return result;
    }
    /* Only the powers of 1 and -1 are their own reciprocals; the others round to 0. */
    LLVMValueRef one = result[0], shifted = LLVMBuildAdd(l->builder, operand(l, op, 0), one, "");
    LLVMValueRef is_small = LLVMBuildICmp(l->builder, LLVMIntULE, shifted, LLVMConstAdd(one, one), "");
    result[0] = LLVMBuildSelect(l->builder, is_small, power[0], LLVMConstNull(LLVMTypeOf(one)), "");
    return result;
}

static Parts constant_power(Lowering *l, const IrOp *op, int64_t exponent)
{
    Parts result = NULL, square = operand_parts(l, op, 0);
    for (uint64_t bits = exponent < 0 ? -(uint64_t)exponent : (uint64_t)exponent; bits; bits >>= 1) {
        if (bits & 1)
            result = result ? product(l, op, result, square) : square;
        if (bits > 1)
            square = product(l, op, square, square);
    }
    if (!result)
        return unit(l, ir_result(op)->type);
    return exponent < 0 ? reciprocal(l, op, result) : result;
}

static Parts new_phis(Lowering *l, IrType type)
{
    Parts phis = new_parts(l, type);
    for (int part = 0; part < part_count(type); part++)
        phis[part] = LLVMBuildPhi(l->builder, part_type(l, type, part), "");
    return phis;
}

static void feed_phis(IrType type, Parts phis, Parts first, Parts next, LLVMBasicBlockRef *sources)
{
    for (int part = 0; part < part_count(type); part++)
        LLVMAddIncoming(phis[part], (LLVMValueRef[]){first[part], next[part]}, sources, 2);
}

static Parts variable_power(Lowering *l, const IrOp *op)
{
    LLVMBuilderRef b = l->builder;
    IrType type = ir_result(op)->type, index = ir_type(IR_I64);
    LLVMValueRef exponent = LLVMBuildIntCast2(b, operand(l, op, 1), l->i64, true, ""), one = index_constant(l, 1);
    LLVMValueRef is_negative = LLVMBuildICmp(b, LLVMIntSLT, exponent, index_constant(l, 0), "");
    LLVMValueRef all_bits = LLVMBuildSelect(b, is_negative, LLVMBuildNeg(b, exponent, ""), exponent, "");
    Parts base = operand_parts(l, op, 0);
    Parts first = choose(l, type, LLVMBuildTrunc(b, all_bits, l->i1, ""), base, unit(l, type));

    Conditional repeats = begin_conditional(l, LLVMBuildICmp(b, LLVMIntUGT, all_bits, one, ""), false);
    LLVMBasicBlockRef sources[] = {repeats.before, LLVMGetInsertBlock(b)}, done = new_block(l);
    Parts bits = new_phis(l, index), square = new_phis(l, type), partial = new_phis(l, type);
    LLVMValueRef next_bits = LLVMBuildLShr(b, bits[0], one, "");
    Parts next_square = product(l, op, square, square);
    Parts result =
        choose(l, type, LLVMBuildTrunc(b, next_bits, l->i1, ""), product(l, op, partial, next_square), partial);
    feed_phis(index, bits, &all_bits, &next_bits, sources);
    feed_phis(type, square, base, next_square, sources);
    feed_phis(type, partial, first, result, sources);
    LLVMBuildCondBr(b, LLVMBuildICmp(b, LLVMIntUGT, next_bits, one, ""), sources[1], done);
    enter_block(l, done);
    end_conditional(l, repeats, result, first, part_count(type));

    Conditional inverts = begin_conditional(l, is_negative, false);
    Parts inverse = reciprocal(l, op, result);
    end_conditional(l, inverts, inverse, result, part_count(type));
    return inverse;
}

void lower_power(Lowering *l, const IrOp *op)
{
    const IrValue *exponent = ir_operand(op, 1);
    if (exponent->kind == VALUE_INTEGER)
        define_value(l, ir_result(op), constant_power(l, op, exponent->integer));
    else if (ir_is_integer(exponent->type))
        define_value(l, ir_result(op), variable_power(l, op));
    else
        call_math(l, "pow", op);
}
