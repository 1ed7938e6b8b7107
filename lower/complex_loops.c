/* Vector code for inner loops that multiply complex numbers. LLVM would part the real and imaginary lanes after each
 * load, and join them before each store. Here they stay as they lie in memory, and a real value fills both lanes. */
#include "ir/analysis/positions.h"
#include "lower/lowering.h"

enum { VECTOR_BYTES = 32, MOST_LANES = VECTOR_BYTES / sizeof(float), MOST_OPS = 400 };

typedef struct {
    Lowering *l;
    const IrOp *loop;
    IrType complex_type;
    PointerMap vectors; /* of the values that differ from trip to trip */
    int lanes;          /* two for each trip */
} Vectorizer;

/* ---- Which loops */

static bool is_floating(const Vectorizer *v, IrType type)
{
    return type.kind == v->complex_type.kind || type.kind == ir_part_type(v->complex_type).kind;
}

/* By how many elements the access moves in each trip: 0 or 1, or -1 for anything else. */
static int step_of(const Vectorizer *v, const IrOp *access)
{
    const IrOp *element = ir_defined_by(ir_last_operand(access), OP_ELEMENT);
    if (access->flags || !is_floating(v, accessed_type(access)))
        return -1;
    if (!ir_is_defined_inside(ir_last_operand(access), v->loop))
        return 0;
    const IrValue *ref = element ? ir_operand(element, 0) : NULL;
    int64_t slope = 0;
    if (!ref || !ref->type.rank || stride_in(v->loop, element) != STRIDE_UNIT ||
        !slope_in(v->loop, ir_operand(element, 1), &slope) || slope != 1)
        return -1;
    LLVMValueRef stride = parts_of(v->l, ref)[stride_part(0)];
    return LLVMIsAConstantInt(stride) && LLVMConstIntGetSExtValue(stride) == ir_type_size(accessed_type(access)) ? 1
                                                                                                                 : -1;
}

static bool is_lane_arithmetic(const Vectorizer *v, const IrOp *op)
{
    for (int i = 0; i < op->operands.count; i++)
        if (!is_floating(v, ir_operand(op, i)->type))
            return false;
    IrOpcode opcode = op->opcode;
    return opcode == OP_ADD || opcode == OP_SUB || opcode == OP_MUL || opcode == OP_NEG || opcode == OP_COMPLEX ||
           opcode == OP_REAL_PART || opcode == OP_IMAGINARY_PART ||
           (opcode == OP_CONVERT && is_floating(v, ir_result(op)->type));
}

/* It is computed for the first trip of a vector alone, which is all that an address needs. */
static bool serves_addresses(const IrOp *op)
{
    IrOpcode opcode = op->opcode;
    return opcode == OP_ELEMENT ||
           ((opcode == OP_ADD || opcode == OP_SUB || opcode == OP_MUL) && ir_result(op)->type.kind == IR_I64);
}

static const IrOp *first_complex_product(const IrOp *loop)
{
    IR_EACH_OP (op, loop->regions[0])
        if (op->opcode == OP_MUL && ir_is_complex(ir_result(op)->type) && !ir_is_wide(ir_result(op)->type))
            return op;
    return NULL;
}

static bool suits(const Vectorizer *v)
{
    int count = 0;
    IR_EACH_OP (op, v->loop->regions[0]) {
        bool is_known = op->opcode == OP_LOAD    ? step_of(v, op) >= 0
                        : op->opcode == OP_STORE ? step_of(v, op) == 1 && ir_is_complex(accessed_type(op))
                                                 : ir_has_trait(op, IR_DEBUG | IR_TERMINATOR) || serves_addresses(op) ||
                                                       is_lane_arithmetic(v, op);
        if (!is_known || ++count > MOST_OPS)
            return false;
    }
    return true;
}

/* ---- One vector of trips */

typedef enum { EVEN_LANES, ODD_LANES, SWAPPED, BLENDED, FIRST_PAIR, DOUBLED } Pattern;

static LLVMValueRef shuffle(const Vectorizer *v, LLVMValueRef first, LLVMValueRef second, Pattern pattern)
{
    LLVMValueRef mask[MOST_LANES];
    for (int i = 0; i < v->lanes; i++) {
        const int sources[] = {i & ~1, i | 1, i ^ 1, i + (i & 1) * v->lanes, i & 1, i / 2};
        mask[i] = LLVMConstInt(v->l->i32, (uint64_t)sources[pattern], false);
    }
    return LLVMBuildShuffleVector(v->l->builder, first, second ?: first, LLVMConstVector(mask, (unsigned)v->lanes), "");
}

static LLVMTypeRef vector_type(const Vectorizer *v, int lanes)
{
    return LLVMVectorType(part_type(v->l, v->complex_type, PART_REAL), (unsigned)lanes);
}

static LLVMValueRef vector_of(const Vectorizer *v, const IrValue *value)
{
    LLVMValueRef vector = pointer_map_get(&v->vectors, value);
    if (vector)
        return vector;
    vector = LLVMGetPoison(vector_type(v, 2));
    for (int i = 0; i < 2; i++)
        vector = LLVMBuildInsertElement(v->l->builder, vector, parts_of(v->l, value)[i * ir_is_complex(value->type)],
                                        index_constant(v->l, i), "");
    return shuffle(v, vector, NULL, FIRST_PAIR);
}

/* The same products as in scalar code, fused in the same way. */
static LLVMValueRef multiply(const Vectorizer *v, const IrOp *op, LLVMValueRef left, LLVMValueRef right)
{
    Lowering *l = v->l;
    LLVMValueRef by_real = real_arithmetic(l, op, LLVMFMul, shuffle(v, left, NULL, EVEN_LANES), right);
    LLVMValueRef imaginary = shuffle(v, left, NULL, ODD_LANES);
    LLVMValueRef with_signs = shuffle(v, LLVMBuildFNeg(l->builder, imaginary, ""), imaginary, BLENDED);
    return add_product(l, op, LLVMFAdd, by_real, with_signs, shuffle(v, right, NULL, SWAPPED));
}

static LLVMValueRef compute(const Vectorizer *v, const IrOp *op)
{
    LLVMValueRef left = vector_of(v, ir_operand(op, 0)), right = vector_of(v, ir_last_operand(op));
    switch (op->opcode) {
    case OP_NEG:
        return LLVMBuildFNeg(v->l->builder, left, "");
    case OP_COMPLEX:
        return shuffle(v, left, right, BLENDED);
    case OP_CONVERT:
        if (ir_result(op)->type.kind == ir_operand(op, 0)->type.kind)
            return left;
        return ir_is_complex(ir_result(op)->type) ? shuffle(v, left, LLVMConstNull(LLVMTypeOf(left)), BLENDED)
                                                  : shuffle(v, left, NULL, EVEN_LANES);
    case OP_REAL_PART:
    case OP_IMAGINARY_PART:
        return shuffle(v, left, NULL, op->opcode == OP_REAL_PART ? EVEN_LANES : ODD_LANES);
    case OP_MUL:
        return ir_is_complex(ir_result(op)->type) ? multiply(v, op, left, right)
                                                  : real_arithmetic(v->l, op, LLVMFMul, left, right);
    default:
        return real_arithmetic(v->l, op, op->opcode == OP_ADD ? LLVMFAdd : LLVMFSub, left, right);
    }
}

static LLVMValueRef aligned_as_a_part(const Vectorizer *v, LLVMValueRef access)
{
    LLVMSetAlignment(access, (unsigned)ir_type_size(v->complex_type) / 2);
    return access;
}

static LLVMValueRef load(const Vectorizer *v, const IrOp *op)
{
    bool is_complex = ir_is_complex(ir_result(op)->type);
    LLVMTypeRef type = vector_type(v, is_complex ? v->lanes : v->lanes / 2);
    LLVMValueRef vector = aligned_as_a_part(v, LLVMBuildLoad2(v->l->builder, type, operand(v->l, op, 0), ""));
    return is_complex ? vector : shuffle(v, vector, NULL, DOUBLED);
}

static void lower_trips(Vectorizer *v)
{
    Lowering *l = v->l;
    v->vectors = (PointerMap){0};
    IR_EACH_OP (op, v->loop->regions[0]) {
        set_source_location(l, op->source);
        if (op->opcode == OP_STORE)
            aligned_as_a_part(v, LLVMBuildStore(l->builder, vector_of(v, ir_operand(op, 0)), operand(l, op, 1)));
        else if (ir_has_trait(op, IR_DEBUG | IR_TERMINATOR))
            continue;
        else if (serves_addresses(op) || (op->opcode == OP_LOAD && !step_of(v, op)))
            lower_op(l, op);
        else
            pointer_map_put(l->arena, &v->vectors, ir_result(op), op->opcode == OP_LOAD ? load(v, op) : compute(v, op));
    }
}

/* Runs whole vectors from `first` on, and returns the index that it has reached. */
static LLVMValueRef lower_vectors(Vectorizer *v, LLVMValueRef first, LLVMValueRef end)
{
    Lowering *l = v->l;
    LLVMValueRef trips = index_constant(l, v->lanes / 2);
    LLVMBasicBlockRef before = LLVMGetInsertBlock(l->builder), test = new_block(l), body = new_block(l),
                      after = new_block(l);
    LLVMBuildBr(l->builder, test);
    enter_block(l, test);
    LLVMValueRef index = LLVMBuildPhi(l->builder, l->i64, "");
    LLVMBuildCondBr(l->builder,
                    LLVMBuildICmp(l->builder, LLVMIntSGE, LLVMBuildNSWSub(l->builder, end, index, ""), trips, ""), body,
                    after);
    enter_block(l, body);
    define_value(l, ir_loop_index(v->loop, 0), &index);
    lower_trips(v);
    LLVMAddIncoming(index, (LLVMValueRef[]){first, LLVMBuildNSWAdd(l->builder, index, trips, "")},
                    (LLVMBasicBlockRef[]){before, LLVMGetInsertBlock(l->builder)}, 2);
    LLVMBuildBr(l->builder, test);
    enter_block(l, after);
    return index;
}

bool lower_complex_loop(Lowering *l, const IrOp *loop)
{
    bool may_be_vector_code = l->passes->optimization_level >= 2 && l->has_avx2 && !l->traps && !loop->results.count &&
                              (loop->flags & (IR_FLAG(INDEPENDENT) | IR_FLAG(COLD))) == IR_FLAG(INDEPENDENT);
    const IrOp *product = may_be_vector_code ? first_complex_product(loop) : NULL;
    Vectorizer v = {l, loop, .complex_type = product ? ir_result(product)->type : ir_type(IR_VOID)};
    if (!product || !suits(&v))
        return false;
    LLVMValueRef first = operand(l, loop, 0), end = operand(l, loop, 1);
    end = LLVMBuildSelect(l->builder, LLVMBuildICmp(l->builder, LLVMIntSLT, end, first, ""), first, end, "");
    v.lanes = (int)(VECTOR_BYTES / ir_type_size(v.complex_type)) * 2;
    first = lower_vectors(&v, first, end);
    v.lanes = 2;
    lower_vectors(&v, first, end);
    l->loop_count++;
    return true;
}
