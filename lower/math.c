/* Powers and elementary functions: libm's, or where loops may become vector code, those of runtime/maths. */
#include "lower/lowering.h"

#include <string.h>

/* ---- Real functions */

static const char *const runtime_functions[] = {
#define FUNCTION(name, count) #name,
#include "abi/runtime/maths.def"
#undef FUNCTION
};

/* No Fortran program reads errno, so these have no effects. */
static void mark_effect_free(Lowering *l, LLVMValueRef function)
{
    if (!LLVMIsDeclaration(function))
        return;
    mark_with(l, function, FUNCTION_INDEX, "memory", 0);
    mark_with(l, function, FUNCTION_INDEX, "nounwind", 0);
    mark_with(l, function, FUNCTION_INDEX, "willreturn", 0);
    if (!l->traps)
        mark_with(l, function, FUNCTION_INDEX, "speculatable", 0);
}

enum { SSE_BYTES = 16, AVX2_BYTES = 32, AVX512_BYTES = 64, MOST_ARGUMENTS = 2 };

static unsigned lanes_in(unsigned bytes, LLVMTypeRef real)
{
    return bytes / (LLVMGetTypeKind(real) == LLVMDoubleTypeKind ? sizeof(double) : sizeof(float));
}

static unsigned widest_form(const Lowering *l)
{
    return l->source->target.vector_bytes == AVX512_BYTES ? AVX512_BYTES : l->has_avx2 ? AVX2_BYTES : SSE_BYTES;
}

/* These two follow the vector function ABI. */
static const char *variant_shape(Lowering *l, unsigned lanes, unsigned count)
{
    return arena_format(l->arena, "N%u%s", lanes, count == 1 ? "v" : "vv");
}

static const char *variant_name(Lowering *l, const char *scalar_name, unsigned bytes, const char *shape)
{
    return arena_format(l->arena, "_ZGV%c%s_%s",
                        bytes == SSE_BYTES    ? 'b'
                        : bytes == AVX2_BYTES ? 'd'
                                              : 'e',
                        shape, scalar_name);
}

/* Declares one variant, and gives its entry for the attribute. */
static const char *vector_variant(Lowering *l, LLVMValueRef call, const char *scalar_name, unsigned bytes)
{
    LLVMTypeRef scalar = LLVMTypeOf(call);
    unsigned count = LLVMGetNumArgOperands(call), lanes = lanes_in(bytes, scalar);
    const char *shape = variant_shape(l, lanes, count), *name = variant_name(l, scalar_name, bytes, shape);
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

static void offer_vector_forms(Lowering *l, LLVMValueRef call, const char *scalar_name)
{
    const char *variants = vector_variant(l, call, scalar_name, SSE_BYTES);
    for (unsigned bytes = AVX2_BYTES; bytes <= widest_form(l); bytes *= 2)
        variants = arena_format(l->arena, "%s,%s", variants, vector_variant(l, call, scalar_name, bytes));
    offer_variants(l, call, variants);
}

static bool fits_vectors(LLVMTypeRef real)
{
    return LLVMGetTypeKind(real) == LLVMFloatTypeKind || LLVMGetTypeKind(real) == LLVMDoubleTypeKind;
}

/* What C adds to a function's name for this type. */
static const char *c_suffix(LLVMTypeRef real)
{
    static const char *const suffixes[] = {[LLVMFloatTypeKind] = "f",
                                           [LLVMDoubleTypeKind] = "",
                                           [LLVMX86_FP80TypeKind] = "l",
                                           [LLVMFP128TypeKind] = "f128"};
    return suffixes[LLVMGetTypeKind(real)];
}

/* For an f128, some versions of LLVM call the function of long double, but for those that only touch the sign. */
static bool has_intrinsic(const char *name, LLVMTypeRef real)
{
    if (LLVMGetTypeKind(real) == LLVMFP128TypeKind)
        return strcmp(name, "fabs") == 0 || strcmp(name, "copysign") == 0;
    return ir_is_exact_function(name);
}

static bool is_in_runtime(const Lowering *l, const char *name, LLVMTypeRef real)
{
    return l->relaxed_arithmetic && !l->traps && fits_vectors(real) &&
           is_among(name, runtime_functions, COUNT_OF(runtime_functions));
}

static LLVMValueRef call_variant(Lowering *l, const char *name, unsigned bytes, LLVMValueRef *arguments, int count)
{
    LLVMTypeRef type = LLVMTypeOf(arguments[0]);
    const char *scalar_name = arena_format(l->arena, "situ_%s%s", name, c_suffix(LLVMGetElementType(type)));
    const char *shape = variant_shape(l, LLVMGetVectorSize(type), (unsigned)count);
    LLVMValueRef call = call_external(l, variant_name(l, scalar_name, bytes, shape), type, arguments, count);
    mark_effect_free(l, LLVMGetCalledValue(call));
    return call;
}

/* A register's worth of lanes at a time, or one if the function has no variants. LLVM joins the moves of lanes. */
static LLVMValueRef call_on_lanes(Lowering *l, const char *name, LLVMValueRef *arguments, int count)
{
    LLVMBuilderRef b = l->builder;
    LLVMTypeRef type = LLVMTypeOf(arguments[0]), real = LLVMGetElementType(type);
    unsigned bytes = widest_form(l), width = LLVMGetVectorSize(type);
    while (bytes > SSE_BYTES && width % lanes_in(bytes, real))
        bytes /= 2;
    unsigned step = is_in_runtime(l, name, real) && width % lanes_in(bytes, real) == 0 ? lanes_in(bytes, real) : 1;
    LLVMValueRef result = LLVMGetPoison(type), pieces[MOST_ARGUMENTS] = {0};
    for (unsigned first = 0; first < width; first += step) {
        for (int i = 0; i < count; i++) {
            pieces[i] = LLVMGetPoison(LLVMVectorType(real, step));
            for (unsigned k = 0; k < step; k++) {
                LLVMValueRef lane = LLVMBuildExtractElement(b, arguments[i], index_constant(l, first + k), "");
                pieces[i] = step > 1 ? LLVMBuildInsertElement(b, pieces[i], lane, index_constant(l, k), "") : lane;
            }
        }
        LLVMValueRef piece =
            step > 1 ? call_variant(l, name, bytes, pieces, count) : call_real_math(l, name, pieces, count);
        for (unsigned k = 0; k < step; k++) {
            LLVMValueRef lane = step > 1 ? LLVMBuildExtractElement(b, piece, index_constant(l, k), "") : piece;
            result = LLVMBuildInsertElement(b, result, lane, index_constant(l, first + k), "");
        }
    }
    return result;
}

/* LLVM may not fold or rewrite the inexact ones: one argument would then have two values. */
LLVMValueRef call_real_math(Lowering *l, const char *name, LLVMValueRef *arguments, int count)
{
    LLVMTypeRef type = LLVMTypeOf(arguments[0]);
    bool would_signal = l->traps && strcmp(name, "round") == 0; /* LLVM adds a half, which is inexact */
    if (has_intrinsic(name, type) && !would_signal)
        return call_intrinsic(l, arena_format(l->arena, "llvm.%s", name), type, arguments, count);
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
        return call_on_lanes(l, name, arguments, count);
    bool is_ours = is_in_runtime(l, name, type);
    const char *c_name = arena_format(l->arena, "%s%s%s", is_ours ? "situ_" : "", name, c_suffix(type));
    LLVMValueRef call = call_external(l, c_name, type, arguments, count);
    mark_effect_free(l, LLVMGetCalledValue(call));
    if (is_ours)
        offer_vector_forms(l, call, c_name);
    else
        mark_with(l, call, FUNCTION_INDEX, "nobuiltin", 0);
    return call;
}

/* The runtime's gives the same values as libm's several times faster, but may signal. */
LLVMValueRef real_remainder(Lowering *l, LLVMValueRef value, LLVMValueRef divisor)
{
    if (!fits_vectors(LLVMTypeOf(value)))
        return call_real_math(l, "fmod", ARGUMENTS(value, divisor));
    if (!l->optimizes || l->traps)
        return LLVMBuildFRem(l->builder, value, divisor, "");
    LLVMTypeRef type = LLVMTypeOf(value);
    const char *name = LLVMGetTypeKind(type) == LLVMDoubleTypeKind ? "situ_fmod" : "situ_fmodf";
    LLVMValueRef call = call_external(l, name, type, ARGUMENTS(value, divisor));
    mark_effect_free(l, LLVMGetCalledValue(call));
    if (l->has_avx2)
        offer_variants(l, call, vector_variant(l, call, name, AVX2_BYTES));
    return call;
}

/* ---- Complex and integer functions */

static Parts call_complex_math(Lowering *l, const char *name, const IrOp *op)
{
    IrType type = ir_result(op)->type;
    IrParameter parameters[] = {{.type = type}, {.type = type}};
    IrFunction prototype = {.parameters = {parameters, op->operands.count, 0}, .results = {&type, 1, 0}};
    const char *c_name = arena_format(l->arena, "c%s%s", name, c_suffix(part_type(l, type, 0)));
    LLVMValueRef callee = LLVMGetNamedFunction(l->module, c_name);
    if (!callee) {
        callee = declare_function(l, &prototype, c_name, FORM_PUBLIC);
        if (!ir_is_wide(type)) /* those travel in memory */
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
        bool is_inline = strcmp(name, "exp") == 0 && !ir_is_wide(type) && l->relaxed_arithmetic && !l->traps;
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

Parts unit_parts(Lowering *l, IrType type)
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
    Parts result = unit_parts(l, type);
    power = pinned_parts(l, type, power);
    if (ir_is_complex(type))
        return complex_arithmetic(l, op, OP_DIV, result, power);
    if (ir_is_real(type)) {
        result[0] = LLVMBuildFDiv(l->builder, LLVMConstReal(LLVMTypeOf(power[0]), 1), power[0], "");
        return result;
    }
    /* Only the powers of 1 and -1 are their own reciprocals; the others round to 0. */
    LLVMValueRef one = result[0], shifted = LLVMBuildAdd(l->builder, operand(l, op, 0), one, "");
    LLVMValueRef is_small = LLVMBuildICmp(l->builder, LLVMIntULE, shifted, LLVMConstAdd(one, one), "");
    result[0] = LLVMBuildSelect(l->builder, is_small, power[0], LLVMConstNull(LLVMTypeOf(one)), "");
    return result;
}

/* A complex power that overflows is no use as a divisor, so there the base is inverted instead. */
static bool inverts_base(const IrOp *op)
{
    return ir_is_complex(ir_result(op)->type);
}

static Parts reciprocal_if(Lowering *l, const IrOp *op, LLVMValueRef condition, Parts value)
{
    Conditional inverts = begin_conditional(l, condition, false);
    Parts inverse = reciprocal(l, op, value);
    end_conditional(l, inverts, inverse, value, part_count(ir_result(op)->type));
    return inverse;
}

static Parts constant_power(Lowering *l, const IrOp *op, int64_t exponent)
{
    Parts result = NULL, square = operand_parts(l, op, 0);
    if (exponent < 0 && inverts_base(op))
        square = reciprocal(l, op, square);
    for (uint64_t bits = exponent < 0 ? -(uint64_t)exponent : (uint64_t)exponent; bits; bits >>= 1) {
        if (bits & 1)
            result = result ? product(l, op, result, square) : square;
        if (bits > 1)
            square = product(l, op, square, square);
    }
    if (!result)
        return unit_parts(l, ir_result(op)->type);
    return exponent < 0 && !inverts_base(op) ? reciprocal(l, op, result) : result;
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
    IrType type = ir_result(op)->type, index = ir_type(ir_is_wide(ir_operand(op, 1)->type) ? IR_I128 : IR_I64);
    LLVMValueRef one = unit_parts(l, index)[0],
                 exponent = LLVMBuildIntCast2(b, operand(l, op, 1), LLVMTypeOf(one), true, "");
    LLVMValueRef is_negative = LLVMBuildICmp(b, LLVMIntSLT, exponent, LLVMConstNull(LLVMTypeOf(one)), "");
    LLVMValueRef all_bits = LLVMBuildSelect(b, is_negative, LLVMBuildNeg(b, exponent, ""), exponent, "");
    Parts base = operand_parts(l, op, 0);
    if (inverts_base(op))
        base = reciprocal_if(l, op, is_negative, base);
    Parts first = choose(l, type, LLVMBuildTrunc(b, all_bits, l->i1, ""), base, unit_parts(l, type));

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
    return inverts_base(op) ? result : reciprocal_if(l, op, is_negative, result);
}

/* LLVM makes one exact operation of these powers. */
static bool is_simple_exponent(const Lowering *l, const IrValue *exponent)
{
    return l->relaxed_arithmetic && exponent->kind == VALUE_REAL && !ir_is_wide(exponent->type) &&
           (exponent->real == 2 || exponent->real == 1 || exponent->real == 0.5 || exponent->real == -1);
}

void lower_power(Lowering *l, const IrOp *op)
{
    const IrValue *exponent = ir_operand(op, 1);
    if (exponent->kind == VALUE_INTEGER)
        define_value(l, ir_result(op), constant_power(l, op, exponent->integer));
    else if (ir_is_integer(exponent->type))
        define_value(l, ir_result(op), variable_power(l, op));
    else if (is_simple_exponent(l, exponent))
        define_result(l, op,
                      call_intrinsic(l, "llvm.pow", LLVMTypeOf(operand(l, op, 0)),
                                     ARGUMENTS(operand(l, op, 0), operand(l, op, 1))));
    else
        call_math(l, "pow", op);
}
